# The closed word classes and fixed phrases of English that the patterns consult.

classes:
  negators: not n't nt never no
  # These negate too, but only within a scope: Stanford's `neg` relation never held them.
  scope_negators: nothing none nobody without hardly barely neither nor cannot zero non
  # After a negator, these cancel it: "not only fast".
  not_negating: only just
  intensifiers: >-
    very really so too extremely quite highly absolutely pretty totally completely truly incredibly rather exactly
    slightly somewhat fairly definitely more most much super
  # Kept in a phrase: "too small".
  excess: too
  contrasts: but however although though except despite yet otherwise apart unfortunately whereas
  coordinators: and & because
  # A negator reaches past these: "no dents or scratches".
  alternatives: or nor
  # After these, an opinion may be a wish, a condition or a fear, and not a report.
  moods: >-
    if unless wish wished hope hoped hoping hopefully would 'd could should might expected expecting thought supposed
    worried afraid maybe needs need until claimed said says
  linking_verbs: >-
    look looks looked looking seem seems seemed appear appears appeared feel feels felt taste tastes tasted smell smells
    smelled sound sounds get gets got became become stay stays remain remains make makes made find found keep keeps kept
  not_heads: thanks thank lot bit way one ones thing things problem problems issue issues have has had do did
  function_words: >-
    a an the this that these those i me my we us our you your he him his she her it its they them their is am are was
    were be been being 's 'm 're 've 'll 'd do does did have has had will wo ca can would of to in on at for from with
    by as and or but if than then when which who what there here also just all any some about because into
  # No negator reaches the word after these: "I can't believe how quick it was".
  exclamatives: how
  # Universal Dependencies calls these adverbs, but their Penn tag is WRB, and the paper's Table 2 asks for RB.
  wh_adverbs: when how where why whenever wherever whereby wherein
  # A sentence that is too long to parse is cut before one of these.
  clause_starts: and but so because although though however which when then i we
  # A line that ends in one of these was only wrapped.
  unfinished: ", a an the and but is was were not n't no never very as of"

negating_pairs: [less than, far from]  # Before an adjective.
negator_reach: [-1, -2, -3, -4]  # Where to look for one, from the modifier.

phrases: |  # Regular expressions over a sentence's words, one a line.
  as (?:it was |was )?(?:described|advertised|pictured|listed|stated|shown|specified)
  as (?:i |we )?(?:expected|promised|ordered|requested)
  what (?:i|we) (?:wanted|needed|ordered|expected|(?:was|were) looking for)
  on time
  ahead of (?:schedule|time)
  (?:like|as)(?: brand)?(?: -)? new
  brand(?: -)? new
  (?:five|5)(?: -)? stars?
  (?:stopped|stops|quit) working
  (?:fell|falls?|falling|fallen|came) apart
  (?:took|takes?|taking) (?:forever|ages|a while)
  (?:went|go|goes|gone|going) off
  top(?: -)? notch
  aaa
  (?:buy|buying|order|ordering|purchase|purchasing|shop|deal|do business|use|using|stay|staying)(?: (?:from|with|here|there|this|the|them|you|him|her|it|seller|company|hotel))* again
