# Words that matching needs in every domain. They are English, which serves for Hindi too.

# Anything can be said of these, so they are no clue: "helpful seller" is about communication.
broad: [item, product, quality, thing, purchase, order, seller, company, shop, store, brand, place, hotel, restaurant,
  experience]

# A dimension with one of these among its words is about the thing as a whole. The earlier the word, the surer that is.
verdicts: [overall, general, experience, recommend, satisfaction]

# Failing that, so is one with such a name, or a first dimension that lists one.
wholes: [company, business, brand, seller, shop, store, place, restaurant, hotel, stay, visit, product, item]

# What reviews of any kind talk about. An opinion much nearer to one of these than to any dimension is "other".
circumstances: [price, value, fees, billing, refund, returns, payment, discount, delivery, shipping, courier,
  punctuality, packaging, staff, service, support, communication, honesty, advertising, website, app, booking, account,
  cancellation, availability, location, room, bed, bathroom, cleanliness, ambience, noise, parking, facilities, safety,
  coverage, claims, wait]

# These are parts of the thing itself, so an opinion on one that has no dimension stays with the whole.
qualities: [overall, seller, product, quality, description, condition, size, colour, material, appearance, design,
  comfort, durability, performance, features, accessories, battery, screen, camera, sound, software, taste, smell,
  freshness, portions, range, content, writing, food, drinks, menu]
