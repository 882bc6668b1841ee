# What marks a comment, in lower case, as left for a buyer, or as the seller's reply.
# These are regular expressions without lookarounds, which Arrow's linear engine can run. Line breaks are ignored.

# The seller's answer, which a scraper took for a comment.
reply: (reply|response) (by|from) \S+ \(

# Parts of the patterns below, as {praise} and {quick}.
praise: |
  (good|great|excellent|awesome|wonderful|perfect|fantastic|super|superb|outstanding|amazing|terrific|ideal|best
  |top|nice|solid|valued|valuable|honest|reliable|recommended|star|a1|a ?\++|courteous|fast|quick|prompt)
quick: (fast|fastest|quick|prompt|speedy|swift|rapid|instant|immediate|lightning|timely)

to_buyer: |
  \b(thanks?|thankful|thx|appreciates?|values?|forward to)\b[^.!?]{0,30}
      \byour (\w+ )?(purchase|business|order|custom|payment|bid|visit)\b
  |\bthank[^.!?]{0,25} for (the )?(shopping|buying|purchas(e|ing)|choosing|bidding|ordering|paying|stopping by)\b
  |\bleave us (a )?(5|five|positive)|\bwelcome to (my|our) (store|shop)\b

# A buyer can turn these against a seller: "You lost a good customer". They count only in a clause of courtesies.
compliments: |
  \b{praise}[ !]*(e-?bay(er)? |e-?)?(buyer|bidder|customer|purchaser|payer)\b
  |\b(buyers?|customers?) like you\b|\bthis (buyer|customer)\b|\bsell to (you )?again\b
  |\bplease (come|shop|visit) (back|again|us|with us)\b|\bwelcome back any ?time\b
  |\benjoy your\b

# Either party could write these: "Paid quickly, got an empty box". They count only in a comment of courtesies.
either: |
  \b{quick}t* ?(paypal )?(pay|payments?|payer|paying|pmt|pymt)\b
  |\b(paid|pays|payment( was)?) (very |super |so )?({quick}(ly)?|right away|on time)\b
  |\b{quick} to pay\b|\bcome back any ?time\b

courtesies: |
  \b({praise}|{quick}(ly)?|thank\w*|th?n?x|ty|tks|many|much|very|so|super|really|highly|always|all|a+|an|the|at
  |and|for|to|with|of|in|on|is|was|it|be|you|your|u|our|us|we|from|this|as|again|soon|future|hope|look(ing)?
  |forward|please|come|back|any ?time|welcome|enjoy\w*|appreciat\w+|recommend\w*|pleasure|pleasant|smooth|easy
  |friendly|happy|glad|lovely|brilliant|transactions?|deal(ing)?|do(ing)?|work(ing)?|business|purchase|order|sale
  |comm(unication|s)?s?|response|e-?bay(er)?|asset|credit|community|member|stars?|five|cheers|regards|wishes|have
  |day|no (problems?|issues?|hassles?)|trouble free|would|will|definitely|extremely|amazingly|greatly|flawless
  |feedback|e-?mails?|love|god|bless|lightning|lightening|received|person|being|are|re|\d+)\b

# Phrases that hold a cue and mean something else.
lookalikes: |
  \b(customers?|buyers?)[ -]?(\w+ )?(serv|svc|care|support|relation
      |exper|satisf|focus|orient|protect|assist|help|assoc|rep|be ?ware)
  |\bcustomer[ -](comm|friendly)|\b(as|like|am|i.?m) an? (\w+ )?(customer|buyer)
  |\bpay(ment)? (process|system|option|method|plan|page|and go|at)

# A buyer's words, and complaints, which sellers seldom write, outweigh any cue.
by_buyer: |
  \b(sellers?|vendor|arrived|delivered|delivery|refund\w*|as (described|advertised)|be ?ware|but|never|despite|yet)\b
  |\b(i|we)( have| had|.ve)? (paid|made|sent|bought|ordered|received|got|been)\b
  |\b(got|sent|gave|told|ghosted|ignored|charged|blocked|cost|left|treat\w*) (me|an?|the|no)\b
  |\b(he|she|they|then|silence)\b
  |\bmy (order|payment|money|item|part|end|side)\b
  |\b(broken|damaged|defective|faulty|wrong|missing|empty|cracked|dirty|late|still
      |no (item|reply|response|tracking))\b
  |\b(not|nothing|cannot|(do|does|did|is|was|has|wo|ca)n.?t)\b|\b(item|product|goods) (is|was|are|were)\b
  |\b(junk|rubbish|garbage|trash|crap\w*|fake|liars?|lie[sd]|scam\w*|fraud\w*|thie(f|ves)|crook\w*|cheat\w*|rip\W?off
      |bad|poor\w*|awful|terrible|horrible|worst|useless|rude|dishonest|disappoint\w*|avoid|slow|cancell?ed)\b
  |\b(fast|quick|prompt) (ship|postage|dispatch)|\b(will|would) (buy|order|shop)\b
