# The phrases of the simulated marketplace. (a|b) picks one, and {name} is a slot. The shops do not exist.
sellers:
  - Snail & Sons
  - Steady Otter Supply
  - Wobbly Widget Outlet
  - Silent Clam Trading
  - Golden Gryphon Goods
  - Butterfingers Bazaar
  - Posh Peacock Emporium
  - Grumpy Goblin Garage
  - Middling Moose Market
  - Tiny Tadpole Shop

slots:
  thing: [item, item, item, item, product, product, camera, lamp, phone, watch, jacket, kettle, keyboard, bag, charger, radio]
  great: [great, great, great, good, good, excellent, excellent, nice, perfect, awesome, fantastic, wonderful, amazing, superb]
  very: ["", "", "", "", "very ", "very ", "really ", "super "]
  bit: ["", "", "a bit ", "a little ", "very ", "rather ", "kind of "]
  fast: [fast, fast, fast, quick, quick, speedy, prompt]
  shipping: [shipping, shipping, shipping, delivery, delivery, postage, dispatch, shipment]
  poor: [poor, poor, bad, terrible, disappointing]

praise:
  item:
    - "{great} {thing}"
    - "{great} {thing}"
    - "{very}(nice|good|beautiful|sturdy|lovely) {thing}"
    - "(the |){thing} (is|was|looks) {great}"
    - "{great} (quality|condition)"
    - "{thing} (exactly |just ||)as (described|described|pictured|advertised)"
    - "({thing} |it |)works (great|perfectly|well|fine|like a charm)"
    - "(love|I love|my son loves|we really like) (it|the {thing}|this {thing})"
    - "{thing} (is|came) in {great} condition"
    - "(very |)(happy|pleased) with the {thing}"
    - "(no problems with the {thing}|not a scratch on it|{thing} is better than expected|just what I needed)"
  delivery:
    - "{very}{fast} {shipping}"
    - "{very}{fast} {shipping}"
    - "{fast} {shipping}"
    - "{shipping} was {very}{fast}"
    - "({thing} |order ||)(arrived|came|shipped) (quickly|fast|early|on time|promptly)"
    - "{great} {shipping}"
    - "(got here in two days|came sooner than expected|sent out the same day|did not have to wait long)"
  communication:
    - "{great} (communication|communication|customer service)"
    - "{fast} (response|reply|replies|answers)"
    - "communication was {great}"
    - "{very}(helpful|friendly|polite|clear) (messages|replies|communication)"
    - "(answered my questions|replied|responded) (quickly|promptly|within the hour)"
    - "(kept me updated all the way|easy to reach|sorted out my refund quickly)"
  price:
    - "{great} (price|price|value|deal)"
    - "(fair|low|reasonable|unbeatable) price"
    - "(the |)price (was|is) (right|fair|{great})"
    - "(a real bargain|worth every penny|good value for money|much cheaper than the shops)"
  packaging:
    - "{very}well (packed|packaged|wrapped)"
    - "({great}|secure|careful|sturdy) (packaging|packing)"
    - "(packed|packaged|wrapped) (securely|carefully|nicely|with care)"
    - "(the |)packaging was {great}"
  seller:
    - "{great} (seller|seller|seller|vendor|store)"
    - "{very}(honest|reliable|professional|trustworthy) seller"
    - "(smooth|easy|{great}) transaction"
    - "(would|will|would happily) (buy|order) (from them |here ||)again"
    - "(highly recommended|recommend this seller|a pleasure to deal with|couldn't ask for a better seller)"

complaint:
  item:
    - "(the |){thing} (was|is|arrived|came) (damaged|broken|scratched|dirty|faulty|defective)"
    - "({poor}|low|cheap) quality"
    - "{thing} (is |was |)not (quite ||)as (described|pictured)"
    - "(wrong|wrong|faulty) (size|color|model|part)( sent|)"
    - "(the {thing}|it) (stopped working after a week|doesn't work|does not fit|feels flimsy|smells of smoke)"
    - "(the cable|a screw|the manual|one part) was missing"
    - "(the |)quality (is not great|could be better|was {poor})"
  delivery:
    - "(very |super ||)slow {shipping}"
    - "{shipping} (was|was|is) {bit}slow"
    - "({thing} |order ||)(arrived|came|shipped) (a week |very |ten days ||)late"
    - "(late|delayed|{poor}) (delivery|shipment)"
    - "took (forever|three weeks|too long|almost a month) to (arrive|ship|get here)"
    - "({shipping} was not fast|long wait|wish it had come sooner|tracking never updated)"
  communication:
    - "({poor}|no) communication"
    - "(slow|rude|unhelpful|no) (response|reply|replies)"
    - "communication (was {poor}|could be better|was not good)"
    - "(never answered|ignored|did not reply to) my (messages|questions|email)"
    - "(hard to reach|had to ask three times for an answer|{poor} customer service)"
  price:
    - "{bit}(expensive|overpriced|pricey)"
    - "(the |)price (was|is) (too|a bit|rather) (high|steep)"
    - "(high|steep) (price|fees)"
    - "(not worth the money|poor value|found it cheaper elsewhere)"
  packaging:
    - "({poor}|flimsy|careless) (packaging|packing)"
    - "(poorly|badly|not well) (packed|packaged|wrapped)"
    - "(the |)box (was|arrived|came) (crushed|torn|dented|wet)"
    - "(no padding at all|packaging could be better|just thrown in a thin envelope)"
  seller:
    - "(unreliable|careless|dishonest|{poor}) seller"
    - "(would not|won't|probably won't) (buy|order) (here |from them |)again"
    - "(can't|do not|would not) recommend( this seller|)"
    - "(frustrating|{poor}) (transaction|experience)"

opening:
  - "(bought as a birthday present|second order from this shop|got it on Tuesday|needed it for a trip). "
  - "(haven't set it all up yet|was nervous about buying used|my old one broke last month). "
  - "(wow|thanks|received)(!|,) "
joins: [[", "], [", ", ". "], [". "], [". ", "! "], [", ", " and "], ["! ", "!! "], [" ", ", "], [" - ", "... ", ". "]]
contrast: [" but ", ", but ", ", but ", ". However, ", ", although "]
ending: ["", "", "", "", ".", ".", ".", "!", "!", "!!", ". Thanks(!|.|)", ", thank you(!|)", ". A(+|++|+++|+++++)", "( thankx| thx| 👍)"]
bare:
  - "(Thanks|Thank you|Many thanks|thx|Cheers)(!|.|)"
  - "A(+|++|+++|++++++)"
  - "(Received|Got it|ok|All good|Perfect|As expected|👍|Not opened yet)"
automatic: ["Order delivered on time with no issues"]
as buyer:
  - "(Great|Good|Excellent|Valued) (buyer|buyer|customer), (fast|quick|prompt) payment(.|!|, thanks!)"
  - "(Paid right away|Speedy payment). (Welcome back any time|Thank you for your purchase)(.|!)"
misspellings:
  shipping: shiping
  delivery: delivry
  excellent: excellant
  described: discribed
  communication: comunication
  recommend: reccomend
  packaging: packageing
  arrived: arived
  quality: qualty
  doesn't: doesnt
  won't: wont
