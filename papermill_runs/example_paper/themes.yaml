# Each theme, with examples. Rename one, merge two by joining their lists, or add your own.
# Then pass this file as the parameter `themes`. Opinions that fit none of these still find themes of their own.
shipping was slow:
- shipping was slow
- shipping was a little slow
- Great deal slow delivery
- SHIPPING WAS NOT FAST
- Delivery was rather slow
- Shipping was very slow
- Delivery was very slow
- SHIPPING WAS VERY SLOW
steep price:
- steep price
- Low price superb vendor
- Good seller unbeatable price
- very happy with the watch low price
- the lamp was wonderful unbeatable price
- The price is a bit steep
- price is too steep 👍
- the price is a bit steep
sent out the same day:
- sent out the same day
- Sent out the same day
- SENT OUT THE SAME DAY
- The packaging was amazing sent out the same day
- sent out the same day easy transaction
- arrived promptly very pleased with the kettle
- The price was fair sent out the same day
poorly wrapped:
- poorly wrapped
- Sturdy product packaged carefully
- just thrown in a thin envelope
- the box was torn
- Just thrown in a thin envelope
- The box was torn
- Badly wrapped sent out the same day product as described
- The box came torn
cheap quality:
- cheap quality
- quality is not great
- Quality is not great 👍
- Quality is not great
- the quality is not great
- The quality is not great
- the quality was poor thankx
- the quality was poor
slow replies:
- slow replies
- Smooth transaction replied promptly
- Responded promptly easy transaction
- Answered my questions promptly
- Replied promptly
- responded promptly
- Responded promptly
- replied promptly
paid right away:
- paid right away
- Paid right away
the cable was missing:
- the cable was missing
- A screw was missing
- One part was missing
- one part was missing
- one part was missing 👍
- The cable was missing
- a screw was missing
long wait:
- long wait
- Highly recommended dispatch was not fast
- dispatch is a bit slow
- Did not have to wait long
- Long wait
- DISPATCH IS SLOW
- dispatch was slow
communication was terrible:
- communication was terrible
- Communication was not good
- communication was not good
- Communication was not good 👍
- Communication was terrible fast postage
- Communication was terrible
- Communication was disappointing
- communication was bad
wrong size sent:
- wrong size sent
- Wrong part sent
- wrong model sent
- wrong part
- Wrong size
- faulty color sent
- wrong size
poor customer service:
- poor customer service
- wish it had come sooner rude reply
- Packaging was great unhelpful response superb transaction
- bad customer service
- Disappointing customer service
- disappointing customer service
- Poor customer service
watch was faulty:
- watch was faulty
- The phone came damaged
- Watch came faulty
- Watch was faulty
- bag arrived faulty
- Faulty part
- Radio arrived faulty
- Faulty model sent
dishonest seller:
- dishonest seller
- Dishonest seller
- Careless seller
- unreliable seller
item arrived dirty:
- item arrived dirty
- the radio was dirty
- Item came dirty
poor shipment:
- poor shipment
- Poor shipment
- poor shipment thx
- disappointing shipment
keyboard shipped very late:
- keyboard shipped very late
- Keyboard shipped very late
- Keyboard arrived late
- Phone came late
shipping was fast:
- shipping was fast
- Shipping was really fast
- Really fast delivery great seller
- shipping was really fast
- Delivery was really fast thx
- a pleasure to deal with we really like it
- Shipping was very fast 👍
- shipping was very fast
price is fair:
- price is fair
- the price was fair
- Quick delivery the price was fair
- Good item price is great
- The price is right
- the price is excellent
- THE PRICE IS EXCELLENT
- The price is great
well packaged:
- well packaged
- The packaging was good
- The packaging was great
- the packaging was great
- the packaging was excellent
- The packaging was excellent
- The packaging was excellant
- The packageing was excellent
communication was great:
- communication was great
- would happily buy again
- The bag is good
- Great comunication worth every penny
- Would happily order again
- communication was great watch is in excellent condition thankx
- Excellent communication very speedy dispatch
- PERFECT COMMUNICATION THE PACKAGING WAS GREAT
reliable seller:
- reliable seller
- Very trustworthy seller quick delivery
- REALLY HONEST SELLER 👍
- The item was great
- trustworthy seller clear replies
- honest seller quick shipment
- wish it had come sooner
- Really reliable seller the price was right
easy transaction:
- easy transaction
- did not have to wait long smooth transaction
- great condition easy transaction
- Smooth transaction replied promptly
- We really like it
- sent out the same day easy transaction
- Smooth transaction bag was great
- Responded promptly easy transaction
excellent condition:
- excellent condition
- Item is in superb condition
- Item is in great condition
- Item came in great condition
- Item is in wonderful condition
- Item is in amazing condition
- item came in fantastic condition
- Item came in fantastic condition
excellent quality:
- excellent quality
- Super sturdy item arrived fast
- great shipment would happily buy here again
- Sturdy product packaged carefully
- Well packaged excellent quality
- couldn't ask for a better seller
- Super well packed very sturdy phone
- Super prompt shipment sturdy watch great communication
works great:
- works great
- Would happily order here again
- Works fine good value for money
- fast shipment careful packing lamp works fine
- Works great
- It works great
- Works well
the item looks great:
- the item looks great
- The item looks amazing
- the radio looks great
- The item looks great
- The product looks superb
- The item looks good
- the item looks perfect
- The product looks great
fast response:
- fast response
- couldn't ask for a better seller
- happy with the item fast answers
- We really like this lamp
- would happily order from them again
- Fast replies no problems with the radio
- Fast response superb shipping
- good seller
item just as described:
- item just as described
- item exactly as described
- Item just as described
- Item exactly as advertised
- Product exactly as described
- item just as advertised
- product just as described
good camera:
- good camera
- Low price superb vendor
- the camera is great
- Superb camera good seller came quickly
- The camera was superb
- the camera looks fantastic
- we really like this camera
- Camera is better than expected
keyboard is great:
- keyboard is great
- the keyboard is wonderful
- The keyboard looks awesome
- The keyboard was amazing
- The keyboard looks excellent
- Keyboard is better than expected
- We really like the keyboard
- delivery was fast super good keyboard
excellent charger:
- excellent charger
- The charger is excellent
- The charger was wonderful
- The charger was nice
- Recommend this seller the charger was nice
- we really like the charger
- the charger was wonderful
- Charger is better than expected
bag was fantastic:
- bag was fantastic
- bag arrived fast super nice bag
- the bag was great
- we really like it
- Smooth transaction bag was great
- Friendly communication perfect item
- nice bag
- awesome jacket
excellent dispatch:
- excellent dispatch
- The packaging was great good dispatch
- Excellent dispatch
- Awesome dispatch
- good dispatch
- great dispatch
- nice dispatch
- superb dispatch
amazing customer service:
- amazing customer service
- Good customer service item is good arrived on time
- Great customer service
- Fantastic customer service
- excellent customer service
- Excellent customer service
- Amazing customer service
- Awesome customer service
not opened yet:
- not opened yet
- Not opened yet
price is a bit high:
- price is a bit high
- Price is too high
- Price is a bit high
- Price is a bit high thx
- the price is too high
- Price was a bit high
- the price is a bit high
- High price
the kettle was awesome:
- the kettle was awesome
- would happily order again
- We really like the kettle
- the kettle looks superb
- the kettle looks excellent
- The kettle was awesome
- Kettle is better than expected
- couldn't ask for a better seller we really like the kettle
communication could be better:
- communication could be better
- Communication could be better
keyboard came in excellent condition:
- keyboard came in excellent condition
- keyboard came in good condition
- Keyboard came in great condition
- Keyboard came in excellent condition
- Keyboard is in wonderful condition
frustrating transaction:
- frustrating transaction
- FRUSTRATING TRANSACTION
wish it had come sooner:
- wish it had come sooner
sorted out my refund quickly dispatch was very fast:
- sorted out my refund quickly dispatch was very fast
- Fast dispatch
super beautiful keyboard:
- super beautiful keyboard
- Super beautiful keyboard
- secure packaging
- really well packed
