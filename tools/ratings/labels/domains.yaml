# The words by which training matches an opinion to the dimensions that our labels name.
marketplace:
  item: [item, product, quality, condition, size, colour, material, description, performance, taste, design, selection]
  delivery: [delivery, shipping, dispatch, courier, tracking, arrival]
  communication: [communication, support, response, refund, returns, staff, cancellation]
  price: [price, value, cost, fees, discount, billing]
  packaging: [packaging, packing, wrapping]
  seller: [seller, overall, company, shop, transaction, experience, recommend, honesty]
hotel:
  hotel: [hotel, overall, stay, experience, facilities, pool, recommend]
  rooms: [rooms, room, bed, bathroom, amenities, view, noise]
  cleanliness: [cleanliness, clean, hygiene, dirty]
  location: [location, area, neighborhood, transport]
  service: [service, staff, reception, management]
  value: [value, price, cost, fees]
  food: [food, breakfast, restaurant, drinks]
