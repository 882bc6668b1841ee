# Sellers on eBay, Amazon and the like. A seed word pulls an expression into its dimension, as head or as modifier.
en:
  item: [item, product, quality, condition, size, colour, color, material, as described, works, broken, faulty]
  delivery: [delivery, shipping, shipment, ship, shipped, postage, dispatch, delivered, arrived, courier, tracking, on time, late]
  communication: [communication, comms, response, reply, message, email, support, refund, responsive, helpful, rude]
  price: [price, priced, cost, value, bargain, fee, discount, expensive, overpriced, affordable]
  packaging: [packaging, packing, packed, packaged, wrapped, wrapping]
  seller: [seller, ebayer, vendor, company, shop, store, transaction, experience, recommend, buy again, aaa]
hi:
  item: [उत्पाद, प्रोडक्ट, सामान, आइटम, गुणवत्ता, क्वालिटी, स्थिति, रंग, टूटा, नकली, product, quality]
  delivery: [डिलीवरी, डिलिवरी, शिपिंग, वितरण, कूरियर, पहुंचा, देर, देरी, समय पर, delivery, shipping]
  communication: [संचार, संवाद, जवाब, प्रतिक्रिया, संपर्क, बातचीत, व्यवहार, रिफंड, मददगार, response]
  price: [कीमत, दाम, मूल्य, शुल्क, छूट, महंगा, किफायती, वसूल, price]
  packaging: [पैकिंग, पैकेजिंग, पैक, डिब्बा, packing, packaging]
  seller: [विक्रेता, सेलर, दुकान, कंपनी, लेनदेन, अनुभव, सिफारिश, seller, aaa]
