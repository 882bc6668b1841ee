# Restaurants, cafés and takeaways.
restaurant: [overall, place, experience, visit, recommend]
food: [dish, meal, taste, menu, portion, dessert, freshness, ingredients]
drinks: [drink, wine, beer, cocktail, coffee, tea]
service: [staff, waiter, manager, wait, reservation, delivery]
ambience: [atmosphere, decor, music, seating, view, noise, cleanliness]
price: [value, cost, bill, expensive, overpriced, affordable]
