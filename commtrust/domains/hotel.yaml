# Hotels, guest houses and the like.
hotel: [overall, stay, experience, facilities, pool, recommend]
rooms: [bed, bathroom, amenities, view, noise]
cleanliness: [clean, hygiene, dirty, filthy, spotless, stained]
location: [area, neighborhood, transport]
service: [staff, reception, management]
value: [price, cost, fees]
food: [breakfast, restaurant, drinks]
