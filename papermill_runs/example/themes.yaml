# Each theme, with examples. Rename one, merge two by joining their lists, or add your own.
# Then pass this file as the parameter `themes`. Opinions that fit none of these still find themes of their own.
shipping was slow:
- shipping was slow
- Delivery was rather slow
- Delivery was very slow
- Shipment was very slow
- Shipping was very slow
- shipping was a little slow
- shipment was very slow
- SHIPPING WAS NOT FAST
packaging could be better:
- packaging could be better
- the box was torn
- Packaging could be better
- packaging could be better 👍
- just thrown in a thin envelope
- The box came torn
- The box was torn
quality is not great:
- quality is not great
- Quality is not great 👍
- Quality is not great
- the quality is not great
- The quality is not great
- The qualty is not great
- the quality was poor thankx
price is a bit steep:
- price is a bit steep
- the price is a bit steep
- Price is a bit high
- The price is a bit steep
- the price is a bit high
- price is rather steep
- Price is too high
communication was not good:
- communication was not good
- Communication was not good
- Communication could be better
- Communication was not good 👍
- communication could be better
- Communication was terrible fast postage
- Communication was disappointing
slow reply:
- slow reply
- Never answered my email
- did not reply to my questions
- Never answered my questions
- never answered my messages
- Never answered my messages
- had to ask three times for an answer
- Packaging was great unhelpful response superb transaction
the cable was missing:
- the cable was missing
- A screw was missing
- One part was missing
- one part was missing
- one part was missing 👍
- The cable was missing
- a screw was missing
it doesn't work:
- it doesn't work
- the item doesn't work
- the lamp arrived defective
- The bag doesn't work
- the phone doesn't work
- the item stopped working after a week
- The item is defective
- It stopped working after a week
product not quite as described:
- product not quite as described
- product is not as pictured
- Item is not as described
- Item not as described
- Item is not as pictured
- Product was not quite as discribed
- bag not as pictured 👍
- item was not as described
long wait:
- long wait
- Took too long to get here
- Long wait
wrong size:
- wrong size
- the item does not fit
- it does not fit
- It does not fit
- The radio does not fit
- Wrong size
- wrong size sent
charger was damaged:
- charger was damaged
- The item is damaged
- THE JACKET WAS BROKEN GOOD SELLER
- The phone came damaged
- the item arrived scratched
- The jacket arrived scratched
- The camera is damaged
- Charger was damaged
faulty color sent:
- faulty color sent
- wrong model sent
- Wrong part sent
- wrong part
- Wrong model
- faulty color
- wrong part 👍
tracking never updated:
- tracking never updated
- tracking never updated the cable was missing
- Tracking never updated
dishonest seller:
- dishonest seller
- Dishonest seller
- Careless seller
- unreliable seller
poor customer service:
- poor customer service
- disappointing customer service
- Poor customer service
- bad customer service
- Disappointing customer service
no padding at all:
- no padding at all
- No padding at all
item arrived dirty:
- item arrived dirty
- can't recommend this seller
- the radio was dirty
- Item came dirty
frustrating transaction:
- frustrating transaction
- FRUSTRATING TRANSACTION
- disappointing shipment
keyboard shipped very late:
- keyboard shipped very late
- wish it had come sooner
- can't recommend this seller
- Keyboard shipped very late
- Keyboard arrived late
the bag smells of smoke:
- the bag smells of smoke
- it smells of smoke
- The bag smells of smoke
shipping was fast:
- shipping was fast
- no problems with the product
- Delivery was really fast thx
- delivery was super fast thx
- Would happily order again
- Shipping was super quick
- shipping was very quick
- Shipping was very quick
price is fair:
- price is fair
- just what i needed
- The price is right
- Good item price is great
- the price is excellent
- The price is fair
- THE PRICE IS EXCELLENT
- The price is great
well packaged:
- well packaged
- The packaging was good
- The packaging was great
- the packaging was great
- the packaging was excellent
- The packaging was excellent
- we really like it
- the packaging was awesome
communication was great:
- communication was great
- Will order here again
- Pleased with the bag
- would happily buy again
- would buy here again
- pleased with the product
- happy with the product
- communication was good thankx
reliable seller:
- reliable seller
- REALLY HONEST SELLER 👍
- Very trustworthy seller quick delivery
- trustworthy seller clear replies
- The item was great
- honest seller quick shipment
- Really reliable seller the price was right
- Trustworthy seller awesome packing
responded quickly:
- responded quickly
- couldn't ask for a better seller
- Quick replies a real bargain
- we really like this bag
- Replied within the hour
- answered my questions quickly
- Responded quickly the quality is not great
- replied within the hour
excellent condition:
- excellent condition
- Item is in superb condition
- Item is in great condition
- Item came in great condition
- Item is in wonderful condition
- Item is in amazing condition
- item came in fantastic condition
- Item came in fantastic condition
item as described:
- item as described
- item exactly as described
- item just as described
- Item just as described
- would order here again
- item just as advertised
- Item exactly as advertised
- Item as discribed thankx
works great:
- works great
- Would happily order here again
- it works like a charm
- works like a charm
- Works like a charm
- It works like a charm
- Watch works like a charm
- Item works like a charm
easy transaction:
- easy transaction
- We really like it
- great condition easy transaction
- very pleased with the radio
- Smooth transaction bag was great
- love the camera easy transaction
- did not have to wait long smooth transaction
- Responded promptly easy transaction
excellent quality:
- excellent quality
- great shipment would happily buy here again
- Super sturdy item arrived fast
- Well packaged excellent quality
- couldn't ask for a better seller
- Super well packed very sturdy phone
- Super prompt shipment sturdy watch great communication
- Sturdy product packaged carefully
good camera:
- good camera
- a pleasure to deal with
- Very pleased with the camera
- Pleased with the camera
- Very happy with the camera
- Happy with the camera
- pleased with the camera
- The camera was superb
the item looks great:
- the item looks great
- The item looks amazing
- The item looks great
- The item looks good
- The item looks awesome
- The product looks superb
- the item looks perfect
- the item looks excellent
did not have to wait long:
- did not have to wait long
- Did not have to wait long
- just what I needed
- did not have to wait long smooth transaction
- DID NOT HAVE TO WAIT LONG
- Excellent seller communication was excellent did not have to wait long
- Got here in two days
great keyboard:
- great keyboard
- Very pleased with the keyboard
- the keyboard is wonderful
- happy with the keyboard
- Happy with the keyboard
- The keyboard looks awesome
- The keyboard was amazing
- The keyboard looks excellent
excellent charger:
- excellent charger
- The charger is excellent
- Very happy with the charger
- The charger was nice
- The charger was wonderful
- very happy with the charger
- pleased with the charger
- Pleased with the charger
not a scratch on it:
- not a scratch on it
- Not a scratch on it
- NOT A SCRATCH ON IT
- will order from them again
- not a scratch on it thx
- Not a scratch on it excellent deal
- Not a scratch on it sent out the same day
excellent postage:
- excellent postage
- we really like it
- happy with the item
- No problems with the item
- Careful packaging shipped on time price is fair
- amazing postage
- Amazing postage
kept me updated all the way:
- kept me updated all the way
- Kept me updated all the way
- Kept me updated all the way thankx
- very pleased with the item
- KEPT ME UPDATED ALL THE WAY
- Very pleased with the phone
- great packing kept me updated all the way
pleased with the kettle:
- pleased with the kettle
- Very pleased with the kettle 👍
- Pleased with the kettle
- Very happy with the kettle
- Happy with the kettle
- would happily buy here again
- happy with the kettle thankx
sorted out my refund quickly:
- sorted out my refund quickly
- Sorted out my refund quickly
- would happily order here again
- SORTED OUT MY REFUND QUICKLY
- sorted out my refund quickly dispatch was very fast
- The price was right fast postage sorted out my refund quickly I love this phone
- very quick shipping
easy to reach:
- easy to reach
- we really like it
- Easy to reach
awesome seller:
- awesome seller
- Phone is in good condition awesome seller
- Friendly communication perfect item
- AWESOME SELLER
- worth every penny
- perfect value
- Awesome seller
- wonderful seller
amazing customer service:
- amazing customer service
- Good customer service item is good arrived on time
- Great customer service
- Fantastic customer service
- excellent customer service
- Excellent customer service
- Amazing customer service
- Awesome customer service
excellent dispatch:
- excellent dispatch
- My son loves it
- The packaging was great good dispatch
- Awesome dispatch
- Excellent dispatch
- good dispatch
- great dispatch
- nice dispatch
love the bag:
- love the bag
- I love the bag
- the bag was great
- bag arrived fast super nice bag
- my son loves the bag
- My son loves this bag
- Smooth transaction bag was great
- great transaction my son loves it replied within the hour
keyboard as described:
- keyboard as described
- Keyboard exactly as discribed
- Keyboard just as described
- Keyboard as described 👍
- Keyboard exactly as described keyboard arrived fast
- Keyboard exactly as advertised
- KEYBOARD JUST AS PICTURED
- keyboard exactly as advertised
radio was awesome:
- radio was awesome
- the radio looks great
- No problems with the radio
- Fast replies no problems with the radio
- Radio exactly as advertised
- radio is in great condition nice seller
- Superb radio
no problems with the bag:
- no problems with the bag
- No problems with the bag
- NO PROBLEMS WITH THE WATCH
- no problems with the watch
- No problems with the watch
- no problems with the phone
- The bag is good
wrapped with care a pleasure to deal with:
- wrapped with care a pleasure to deal with
- a pleasure to deal with
- A PLEASURE TO DEAL WITH
kettle arrived quickly:
- kettle arrived quickly
- Keyboard exactly as described keyboard arrived fast
- keyboard arived on time
- Kettle arrived quickly
- Fast dispatch
keyboard came in excellent condition:
- keyboard came in excellent condition
- keyboard came in good condition
- Keyboard came in great condition
- Keyboard came in excellent condition
- Keyboard is in wonderful condition
