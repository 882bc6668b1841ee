# Themes that recur in many kinds of business. Labels may name others, which then stand for themselves.
bad-overall: 'a bare verdict with no reason: terrible, disappointed, one star, worst company'
would-not-return: 'a bare verdict: avoid, never again, would not recommend, going elsewhere'
too-expensive: the price is too high, poor value for money
price-rise: the price went up, a steep increase at renewal
hidden-fees: extra charges and fees that were not mentioned
overcharged: charged the wrong amount or twice, a billing mistake
unwanted-charge: charged without consent, after cancelling, or by automatic renewal
discount-not-honoured: a voucher, offer or promised price was not applied
payment-trouble: a payment failed or the way of paying is awkward
refund-missing: a refund is refused, partial or has not come
return-difficult: returning or exchanging is hard or refused
claim-refused: a claim, warranty or compensation was denied
claim-slow: a claim or payout takes too long
payout-low: paid out much less than expected
cover-limited: exclusions, limits and small print leave things uncovered
cancelling-hard: it is hard to cancel, pause or close an account
cancelled-by-seller: the firm cancelled the order, booking or policy
terms-changed: terms or the plan were changed without notice
misled: lied to, false advertising, broken promises
scam: fraud, theft, a scam
paperwork: too many forms, asked again and again for documents
records-wrong: they lost or got wrong my details or booking
unreachable: cannot get through to anyone, long hold, only a bot
no-reply: messages are ignored, nobody calls back
not-informed: no updates or notice, kept in the dark
conflicting-information: wrong, confusing or contradictory information
support-unhelpful: customer service did not help or solve the problem
staff-rude: staff were rude, uncaring or dismissive
staff-incompetent: staff are untrained and make mistakes
staff-inattentive: staff ignored us, or there were too few
long-wait: a long wait, queue or slow service
pushy-selling: pushy sales, spam emails and calls, adverts
privacy: personal data misused or leaked
delivery-late: delivery was late or slow
never-arrived: the order never arrived or was lost
courier-careless: left in the wrong place, thrown, a careless driver
tracking-poor: tracking is wrong or missing
delivery-inflexible: no choice of delivery day, time or area
delivery-cost: delivery costs too much
items-missing: items or parts were missing from the order
wrong-item: the wrong item or an unwanted substitute was sent
out-of-stock: things are unavailable or sold out
little-choice: poor range, the same things again and again
arrived-damaged: it arrived broken, crushed or leaking
packaging-poor: badly packed
packaging-wasteful: too much packaging or plastic
not-as-described: unlike the description or the picture
fake-item: counterfeit, not genuine
used-item: second-hand, opened or worn but sold as new
poor-quality: cheaply made, flimsy, poor material
broke-quickly: broke, wore out or stopped working soon
does-not-work: faulty, dead or does not do its job
hard-to-use: awkward, fiddly or hard to set up
instructions-poor: instructions are missing or unclear
wrong-size: does not fit, too small or too large
small-quantity: small portion, too little in it
uncomfortable: uncomfortable, it hurts
looks-bad: ugly, a bad colour or design
smells-bad: a bad smell
made-ill: caused illness, a rash or an injury
unsafe: dangerous or insecure
feature-missing: lacks a feature or is incompatible
runs-slow: slow, lags or hangs
battery-poor: the battery drains or charges badly
overheats: gets too hot
connection-poor: poor signal, wifi or pairing
sound-poor: poor sound
screen-poor: a poor or faulty screen
camera-poor: poor photos
app-buggy: the app or website crashes or has errors
site-confusing: the app or website is hard to find things in
login-trouble: cannot log in, account locked
food-spoiled: rotten, mouldy, stale or expired food
tastes-bad: bland or bad taste
badly-cooked: overcooked, undercooked, dry or greasy
food-cold: food came at the wrong temperature
dirty: dirty, unhygienic
pests: insects, mice or bed bugs
noisy: too noisy
cramped: cramped or crowded
run-down: dated, shabby, in need of repair
facility-broken: equipment or facilities were broken or closed
temperature: too hot or cold indoors, heating or air conditioning
location-poor: a bad or inconvenient location
parking: parking is hard
opening-hours: closed, or poor opening hours
delayed: a journey or appointment was delayed
no-show: nobody turned up
poor-workmanship: the job was done badly or left unfinished
damaged-property: they damaged or lost my belongings
boring: dull, predictable or drawn out
good-overall: 'a bare verdict with no reason: great, love it, five stars, happy'
would-return: 'a bare verdict: recommended, will buy again'
good-value: a good price, good value, saves money
delivery-fast: delivery was fast or on time
well-packed: well packed, arrived safely
as-described: just as described, genuine
good-quality: well made, good quality
lasts: durable, still going strong
works-well: does its job, performs well
easy-to-use: easy to use or set up
easy-process: ordering, booking or signing up was easy
fits-well: the right size
comfortable: comfortable
looks-good: beautiful, a good colour or design
smells-good: a good smell
tastes-good: delicious
fresh: fresh food
generous: large portions, extras and gifts
good-choice: a wide range
staff-friendly: friendly, kind and polite staff
staff-helpful: helpful, knowledgeable staff, good service
responsive: quick replies, kept informed
problem-solved: put a problem right, an easy refund or exchange
claim-paid: claims are paid quickly and without fuss
good-cover: good cover or terms
quick-service: no waiting, punctual
flexible: easy to change, skip or cancel
honest: honest, transparent and reliable
ethical: green, less waste, a good cause
clean: clean
quiet: quiet and peaceful
spacious: roomy
good-atmosphere: a lovely atmosphere, decor or view
good-location: a good location
good-facilities: well equipped, good facilities or features
good-app: a good app or website
good-workmanship: the job was done well
gripping: entertaining, absorbing
battery-good: a good battery
sound-good: good sound
screen-good: a good screen
camera-good: good photos
