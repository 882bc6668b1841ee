# Hotels. A seed word pulls an expression into its dimension, as head or as modifier.
en:
  hotel: [hotel, resort, stay, place, property, experience, pool, lobby, recommend]
  rooms: [room, bed, bathroom, suite, shower, pillow]
  cleanliness: [clean, cleanliness, spotless, dirty, filthy, stained]
  location: [location, located, area, neighborhood, distance, beach]
  service: [service, staff, desk, reception, concierge, manager, friendly, helpful, rude]
  value: [value, price, rate, cost, deal, fee, expensive, overpriced]
  food: [food, breakfast, restaurant, buffet, dinner, coffee]
hi:
  hotel: [होटल, अनुभव, जगह, पूल, सिफारिश]
  rooms: [कमरा, रूम, बिस्तर, बाथरूम]
  cleanliness: [साफ, सफाई, स्वच्छ, गंदा]
  location: [लोकेशन, स्थान, इलाका, दूरी]
  service: [सेवा, सर्विस, स्टाफ, कर्मचारी, व्यवहार]
  value: [कीमत, दाम, किराया, महंगा, किफायती]
  food: [खाना, भोजन, नाश्ता, रेस्टोरेंट]
