# The domains of the public checks, as a user would write them: the labels' names, and a few words each.
apps:
  company: [company, brand, experience, recommend]
  app: [app, website, update, easy, navigate]
  support: [support, staff, agent, email, phone]
  speed: [delivery, arrived, driver, late]
  price: [price, fee, discount, expensive]
  account: [account, login, password, verification]
books:
  book: [novel, read, recommend]
  plot: [storyline, twist, ending]
  characters: [protagonist, villain]
  author: [writer, prose]
clothes:
  clothes: [shoes, shirt, recommend]
  quality: [fabric, stitching, comfortable]
  size: [fit, tight, loose]
  looks: [color, design, pretty]
  price: [cost, bargain]
  service: [shipping, return]
lounges:
  lounge: [visit, recommend]
  comfort: [seats, quiet, busy]
  cleanliness: [tidy, grubby]
  drinks: [beer, champagne, tea]
  food: [meal, sandwiches]
  washrooms: [restroom, showers]
  wifi: [internet, connection]
  staff: [attendant, welcome]
