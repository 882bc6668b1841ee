# For each coding exercise, by its function's name: arguments, the right answer, and a hint for a wrong one.
# The cases run in order, each adding one idea, so that the first failure names the likely mistake.
positive_percentage:
  - {given: [[1, 1, 1, -1]], expect: 75, hint: "Count the 1s, divide by the 1s and -1s together, and multiply by 100."}
  - {given: [[1, 0, 0, -1]], expect: 50, hint: "A neutral rating is in neither the numerator nor the denominator."}
bracket:
  - {given: [fast shiping, [[5, 12]]], expect: "fast [shiping]", hint: "Join comment[:start], the span in brackets, and comment[end:]."}
  - given: [fast shiping, [[0, 4], [5, 12]]]
    expect: "[fast] [shiping]"
    hint: Each bracket that you insert moves everything after it. What if you started from the right?
  - {given: [so so, [[3, 5]]], expect: "so [so]", hint: "Use the offsets. Searching for the word finds its other occurrences too."}
normalise_grade:
  - {given: [A+++], expect: AAA, hint: 'In a regular expression + means "one or more", and \+ is a plus sign.'}
  - {given: [aa+], expect: AAA, hint: "There may be several letters, in either case."}
  - {given: [a], expect: a, hint: "The word 'a' is not a grade: ask for at least one plus."}
  - {given: [A+B], expect: A+B, hint: "The whole token must match. re.match and re.search accept a part of it."}
nsubj_pairs:
  - given: [[product, was, excellent], [NOUN, AUX, ADJ], [2, 2, -1], [nsubj, cop, root]]
    expect: [[excellent, product]]
    hint: The relation is stored with the dependent, here the noun. Its governor is the modifier, and comes first.
  - given: [[parcel, arrived], [NOUN, VERB], [1, -1], [nsubj, root]]
    expect: []
    hint: Verbs have subjects too. Check the governor's tag.
  - given: [[it, is, good], [PRON, AUX, ADJ], [2, 2, -1], [nsubj, cop, root]]
    expect: []
    hint: A pronoun names no dimension. Check the dependent's tag.
  - given: [[box, big, lid, small], [NOUN, ADJ, NOUN, ADJ], [1, -1, 3, 1], [nsubj, root, nsubj, conj]]
    expect: [[big, box], [small, lid]]
    hint: A sentence may hold several pairs. Return them all, in order.
paper_rating:
  - {given: [[[0.75, 0]], false], expect: 1, hint: "Return the sign of positive minus negative, not the score."}
  - {given: [[[0.25, 0], [0.125, 0], [0, 0.75]], false], expect: -1, hint: "Average the scores of all the senses, then take the sign."}
  - {given: [[[0, 0.5]], true], expect: 1, hint: "Negation reverses the sign: 'not bad' is praise."}
  - {given: [[[0.25, 0.25]], true], expect: 0, hint: "A score of zero is neutral, negated or not."}
  - {given: [[], false], expect: 0, hint: "A word with no senses is neutral. Do not divide by their number."}
vote_balance:
  - {given: [[30, 10, 0]], expect: [-0.5, 0.5, 1], hint: "Voters outside k count for it and those in k against it. Divide by all the voters."}
  - {given: [[0, 0]], expect: [0, 0], hint: "With no voters, f is 0 for every topic."}
conditional:
  - given: [[1, 1], [5, 5], [2, 2], [0, 0], 4, 0.1, 0.01, 0.5]
    expect: [0.5, 0.5]
    hint: Eq. 5 gives weights in proportion. Divide by their sum to make probabilities.
  - given: [[3, 0], [4, 10], [1, 1], [0, 0], 6, 0.1, 0.5, 0.5]
    expect: [0.9286, 0.0714]
    hint: The head's factor is (n_tk + beta) / (n_k + V * beta). Note the V.
  - given: [[1, 1], [5, 5], [3, 0], [0, 0], 4, 0.5, 0.01, 0.5]
    expect: [0.875, 0.125]
    hint: The modifier's factor is n_mk + alpha.
  - given: [[1, 1], [5, 5], [2, 2], [-1, 1], 4, 0.1, 0.01, 0.5]
    expect: [0.25, 0.75]
    hint: Multiply by the vote, 1 + strength * f. The strength is not alpha.
paper_score:
  - {given: [[4], [1], 6], expect: 0.6364, hint: "With one dimension T is Eq. 3. Half of the m imaginary ratings are positive."}
  - {given: [[3, 1, 1, 0], [0, 2, 1, 1], 6], expect: 0.5291, hint: "Weigh each dimension by its share of all ratings, positive and negative."}
  - {given: [[8, 0], [2, 0], 2], expect: 0.75, hint: "Use the m that is given. A dimension with no ratings weighs nothing."}
comment_value:
  - {given: [[0.7], []], expect: 0.7, hint: "One praise alone gives its own warmth."}
  - {given: [[0.75, 0.75, 0.9], []], expect: 0.9286, hint: "The odds start at 1, and each praise adds w / (1 - w) - 1."}
  - {given: [[], [0.4]], expect: 0.4, hint: "With no praise the odds stay even, so the liking is 1/2."}
  - {given: [[0.8], [0.4, 0.1]], expect: 0.128, hint: "Every complaint multiplies what is left by twice its warmth."}
tau_by_pairs:
  - {given: [[1, 2, 3], [1, 2, 3]], expect: 1, hint: "Count each pair once: three sellers make three pairs."}
  - {given: [[1, 2, 3], [3, 2, 1]], expect: -1, hint: "A pair that disagrees counts -1, not 0."}
  - {given: [[2, 1, 4, 3], [1, 2, 4, 3]], expect: 0.6667, hint: "Neither list need be in order: compare each pair in both."}
rating_from_stars:
  - {given: [5, 0], expect: 0.5, hint: "With no buyers only the four imaginary ratings remain, and two are positive."}
  - {given: [4.5, 40], expect: 0.8636, hint: "The positive ratings are count * stars / 5."}
points:
  - {given: [[[3, 2], [5, 0], [1, 4]]], expect: 2, hint: "Count the pairs won, not the votes. A narrow win is a whole point."}
  - {given: [[[2, 2], [3, 1]]], expect: 1.5, hint: "A tied pair gives each seller half a point."}
  - {given: [[[0, 0], [0, 1]]], expect: 0.5, hint: "An unjudged pair is a tie at no votes each."}
rank_diff:
  - {given: [[1, 2, 3], [3, 2, 1]], expect: 1.3333, hint: "Take absolute values, or the differences cancel. Then divide by the number of sellers."}
  - {given: [[1, 2, 3, 4], [2, 1, 4, 3]], expect: 1, hint: "Compare each seller's two ranks, position by position."}
precision_at:
  - {given: [0.3, 0.8, 0.97], expect: 0.9195, hint: "False alarms come only from the comments that praise, a share of 1 - rate."}
  - {given: [0.03, 0.8, 0.97], expect: 0.452, hint: "Divide the complaints caught by all that is flagged, rightly or not."}
