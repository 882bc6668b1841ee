# Holiday lets and rooms in private homes. Six of these are the aspects that Airbnb's guests give stars for.
stay: [overall, home, apartment, house, experience, recommend]
comfort: [bed, kitchen, bathroom, amenities, decor, space, heating, wifi, cozy]
cleanliness: [clean, spotless, tidy, dirty, dusty, stained, smell]
accuracy: [description, listing, photos, described, advertised, misleading]
checkin: [check-in, checkout, arrival, keys, lockbox, entry, instructions]
communication: [host, response, messages, responsive, helpful]
location: [neighborhood, area, street, walkable, nearby, parking, safe]
value: [price, cost, fees, affordable, overpriced]
