# Each public data set's own columns or categories, and our names for them.
ebay:  # The rows with a criterion's mean stars, and with their number.
  item: [Item Described Rating, "# Item Described Ratings"]
  communication: [Communication Rating, "# Communication Ratings"]
  shipping: [Shipping Time Rating, "# Shipping Time Ratings"]
  cost: [Shipping and Handling Charges Rating, "# Shipping and Handling Charges Rating"]
lounges:
  comfort: comfort
  cleanliness: cleanliness
  bar_beverages: drinks
  catering: food
  washrooms: washrooms
  wifi_connectivity: wifi
  staff_service: staff
apps:
  company-brand: company
  online-experience: app
  purchase-booking-experience: app
  staff-support: support
  logistics-rides: speed
  value: price
  account-management: account

# From here on, a category belongs to the dimension of the first entry that it holds.
phones:
  Lost and Damaged: null  # The item or the delivery: the label does not say.
  "Logistics#": delivery
  "#Shipping": delivery
  "Service#": communication
  "Price#": price
  "Packaging#": packaging
  "Buyer Attitude#": seller
  "#": item
oats:
  cleanliness: cleanliness
  prices: value
  room: rooms
  location: location
  service: service
  food: food
  hotel: hotel
  facilities: hotel
Books: {Plot: plot, Characters: characters, Author: author, "": book}
Clothing: {Quality: quality, Size: size, Looking: looks, Prices: price, Service: service, "": clothes}
