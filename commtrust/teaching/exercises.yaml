# For each coding exercise, by its function's name: arguments, the right answer, and a hint for a wrong one.
# The cases run in order, each adding one idea, so that the first failure names the likely mistake.
positive_percentage:
  - {given: [[1, 1, 1, -1]], expect: 75, hint: "Count the 1s, divide by the 1s and -1s together, and multiply by 100."}
  - {given: [[1, 0, 0, -1]], expect: 50, hint: "A neutral rating is in neither the numerator nor the denominator."}
  - {given: [[1, -1, -1, 0]], expect: 33.333, hint: "Keep the fraction: do not round, or divide with //."}
  - {given: [[-1, 0]], expect: 0, hint: "A seller may have no positive ratings at all."}
bracket:
  - {given: [fast shiping, [[5, 12]]], expect: "fast [shiping]", hint: "Join comment[:start], the span in brackets, and comment[end:]."}
  - given: [fast shiping, [[0, 4], [5, 12]]]
    expect: "[fast] [shiping]"
    hint: Each bracket that you insert moves everything after it. What if you started from the right?
  - {given: [so so, [[3, 5]]], expect: "so [so]", hint: "Use the offsets. Searching for the word finds its other occurrences too."}
  - {given: [" Ok,  FAST ship!", [[1, 3], [6, 10], [11, 15]]], expect: " [Ok],  [FAST] [ship]!", hint: "Keep all the text outside the spans exactly as it is, however many spans there are."}
  - {given: [thanks, []], expect: thanks, hint: "With no spans, the comment comes back unchanged."}
normalise_grade:
  - {given: [A+++], expect: AAA, hint: 'In a regular expression + means "one or more", and \+ is a plus sign.'}
  - {given: [aa+], expect: AAA, hint: "There may be several letters, in either case."}
  - {given: [a], expect: a, hint: "The word 'a' is not a grade: ask for at least one plus."}
  - {given: [A+B], expect: A+B, hint: "The whole token must match. re.match and re.search accept a part of it."}
  - {given: [C++], expect: C++, hint: "Only the letter A makes a grade."}
  - {given: [B+], expect: B+, hint: "Only the letter A makes a grade."}
  - {given: [Visa+], expect: Visa+, hint: "The whole token must match, from its first letter. Other tokens keep their case."}
  - {given: [Aha+], expect: Aha+, hint: "Every letter must be an A."}
  - {given: ["++"], expect: "++", hint: "Ask for at least one A."}
  - {given: [A+A+], expect: A+A+, hint: "All the letters come first, and then all the pluses."}
  - {given: [aAaAaA+++++++], expect: AAA, hint: "Any number of letters, in any mix of cases, and any number of pluses."}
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
  - given: [[worth, the, money], [ADJ, DET, NOUN], [-1, 2, 0], [root, det, obj]]
    expect: []
    hint: A noun can depend on an adjective without being its subject. Check the relation.
  - given: [[good, was, the, price, for, kids], [ADJ, AUX, DET, NOUN, ADP, NOUN], [-1, 0, 3, 0, 5, 0], [root, cop, det, nsubj, case, obl]]
    expect: [[good, price]]
    hint: Follow the governor, which may come before its subject, and keep only the relation nsubj.
  - given: [[price, is, a, steal], [NOUN, AUX, DET, NOUN], [3, 3, 3, -1], [nsubj, cop, det, root]]
    expect: []
    hint: The governor's tag must be ADJ, and no other.
  - given: [[Sony, is, good], [PROPN, AUX, ADJ], [2, 2, -1], [nsubj, cop, root]]
    expect: []
    hint: The dependent's tag must be NOUN, and no other.
  - given: [[box, in, box, is, neat], [NOUN, ADP, NOUN, AUX, ADJ], [4, 2, 0, 4, -1], [nsubj, case, nmod, cop, root]]
    expect: [[neat, box]]
    hint: Go by position. A word can occur twice, and tokens.index finds only the first.
paper_rating:
  - {given: [[[0.75, 0]], false], expect: 1, hint: "Return the sign of positive minus negative, not the score."}
  - {given: [[[0.25, 0], [0.125, 0], [0, 0.75]], false], expect: -1, hint: "Average the scores of all the senses, then take the sign."}
  - {given: [[[0, 0.5]], true], expect: 1, hint: "Negation reverses the sign: 'not bad' is praise."}
  - {given: [[[0.25, 0.25]], true], expect: 0, hint: "A score of zero is neutral, negated or not."}
  - {given: [[], false], expect: 0, hint: "A word with no senses is neutral. Do not divide by their number."}
  - {given: [[[0.75, 0], [0, 0.125], [0, 0.25]], false], expect: 1, hint: "Every sense counts, and by its scores: not the last alone, nor the side with more senses."}
  - {given: [[[0, 0.5], [0.375, 0], [0.375, 0]], false], expect: 1, hint: "Every sense counts, not the strongest alone."}
  - {given: [[[0.125, 0], [0, 0], [0, 0]], false], expect: 1, hint: "However small a score is, it has a sign. Do not round it."}
  - {given: [[[0.5, 0]], true], expect: -1, hint: "Negation reverses praise as well: 'not good' is a complaint."}
  - {given: [[], true], expect: 0, hint: "A word with no senses stays neutral when it is negated."}
rival_balance:
  - {given: [[30, 10, 0]], expect: [-0.5, 0.5, 1], hint: "Rivals outside k count for it and those in k against it. Divide by all the rivals."}
  - {given: [[0, 0]], expect: [0, 0], hint: "With no rivals, f is 0 for every topic."}
  - {given: [[1, 2, 3, 0]], expect: [0.6667, 0.3333, 0, 1], hint: "The rivals outside k are those of all the other topics together."}
  - {given: [[1, 0]], expect: [-1, 1], hint: "One rival is enough to give -1 and 1. Add nothing to the denominator."}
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
    hint: Multiply by the cannot-link factor, 1 + strength * f. The strength is not alpha.
  - given: [[1, 1], [5, 5], [2, 2], [-1, 1], 4, 0.1, 0.01, 0.2]
    expect: [0.4, 0.6]
    hint: Use the strength that is given.
  - given: [[2, 0, 1], [3, 9, 4], [0, 4, 1], [0.5, -0.25, 0.75], 5, 0.7, 0.3, 0.8]
    expect: [0.4003, 0.0859, 0.5138]
    hint: There may be any number of topics, and f may be a fraction. Use the V, alpha and beta that are given.
paper_score:
  - {given: [[4], [1], 6], expect: 0.6364, hint: "With one dimension T is Eq. 3. Half of the m imaginary ratings are positive."}
  - {given: [[3, 1, 1, 0], [0, 2, 1, 1], 6], expect: 0.5291, hint: "Weigh each dimension by its share of all ratings, positive and negative."}
  - {given: [[8, 0], [2, 0], 2], expect: 0.75, hint: "Use the m that is given. A dimension with no ratings weighs nothing."}
  - {given: [[0, 9], [4, 1], 5], expect: 0.627, hint: "m may be odd, and a dimension with only complaints still counts."}
tau_by_pairs:
  - {given: [[1, 2, 3], [1, 2, 3]], expect: 1, hint: "Count each pair once: three sellers make three pairs."}
  - {given: [[1, 2, 3], [3, 2, 1]], expect: -1, hint: "A pair that disagrees counts -1, not 0."}
  - {given: [[2, 1, 4, 3], [1, 2, 4, 3]], expect: 0.6667, hint: "Neither list need be in order: compare each pair in both."}
  - {given: [[1, 2, 3, 4, 5], [2, 3, 4, 5, 1]], expect: 0.2, hint: "Compare every pair, not only neighbours."}
  - {given: [[3, 1, 4, 2], [1, 3, 4, 2]], expect: 0, hint: "Position i is one seller in both lists, and the numbers are its ranks."}
rating_from_stars:
  - {given: [5, 0], expect: 0.5, hint: "With no buyers only the four imaginary ratings remain, and two are positive."}
  - {given: [4.5, 40], expect: 0.8636, hint: "The positive ratings are count * stars / 5."}
  - {given: [2, 6], expect: 0.44, hint: "Each buyer gives stars / 5 of a positive rating, and count is the number of buyers."}
points:
  - {given: [[[3, 2], [5, 0], [1, 4]]], expect: 2, hint: "Count the pairs won, not the judges. A narrow win is a whole point."}
  - {given: [[[2, 2], [3, 1]]], expect: 1.5, hint: "A tied pair gives each seller half a point."}
  - {given: [[[0, 0], [0, 1]]], expect: 0.5, hint: "An unjudged pair is a tie with no judge on either side."}
  - {given: [[[0, 3], [1, 0], [2, 2], [1, 1], [1, 2]]], expect: 2, hint: "A lost pair gives nothing, and every tie gives a half."}
rank_diff:
  - {given: [[1, 2, 3], [3, 2, 1]], expect: 1.3333, hint: "Take absolute values, or the differences cancel. Then divide by the number of sellers."}
  - {given: [[1, 2, 3, 4], [2, 1, 4, 3]], expect: 1, hint: "Compare each seller's two ranks, position by position."}
  - {given: [[2, 3, 1, 4, 5], [3, 1, 5, 2, 4]], expect: 2, hint: "Neither list need be in order. Take the mean of all the moves."}
  - {given: [[1, 3, 2], [2, 3, 1]], expect: 0.6667, hint: "Position i is one seller in both lists, and the numbers are its ranks."}
precision_at:
  - {given: [0.3, 0.8, 0.97], expect: 0.9195, hint: "False alarms come only from the comments that praise, a share of 1 - rate."}
  - {given: [0.03, 0.8, 0.97], expect: 0.452, hint: "Divide the complaints caught by all that is flagged, rightly or not."}
  - {given: [0.2, 0.5, 0.9], expect: 0.5556, hint: "Use the recall and the clean praise that are given."}
shuffle_chance:
  - {given: [[1, 1, 1, 0], 1], expect: 0.25, hint: "A complaint is a 0, and the newest comments are at the end of the list."}
  - {given: [[1, 1, 1, 0, 0], 2], expect: 0.1, hint: "A card that has been dealt is not put back. Count sets of places with comb."}
  - {given: [[0, 1, 1, 1, 0], 2], expect: 0.7, hint: "At least as many: add the ways of getting more complaints than now."}
  - {given: [[0, 0, 1, 1, 1, 0, 1, 0], 3], expect: 0.5, hint: "Count the ways to choose the complaints, times the ways to choose the compliments."}
  - {given: [[0, 0, 1, 0, 1, 0, 1, 0, 0], 4], expect: 0.5952, hint: "Add every number of complaints from the present one up to last."}
  - {given: [[0, 1, 1], 2], expect: 1, hint: "Every shuffle gives at least no complaints."}
faded_trust:
  - {given: [[1, 1, 0], [0, 0, 0], 90, 6, 0.5], expect: 0.5556, hint: "New votes count in full, so this is plain Eq. 3."}
  - {given: [[1], [90], 90, 2, 0.5], expect: 0.6, hint: "After one half-life a vote weighs exactly a half, in n as well as in y. The imaginary votes do not fade."}
  - {given: [[0, 1], [15, 120], 30, 1, 0.8], expect: 0.4874, hint: "Weights fall smoothly, by the half-life that is given, and mu is the prior's share."}
  - {given: [[], [], 90, 6, 0.8], expect: 0.8, hint: "With no votes, only the prior is left."}
comment_value:
  - {given: [[0.8], []], expect: 0.65, hint: "Add the imaginary remark: a half for, and a half against."}
  - {given: [[0.8, 0.8, 0.6], []], expect: 0.675, hint: "Every praise counts its warmth for, and the rest against."}
  - {given: [[], []], expect: 0.5, hint: "With nothing said, only the imaginary remark is left."}
  - {given: [[0.8], [0.4]], expect: 0.5, hint: "A complaint counts 1 - h against, and nothing for."}
  - {given: [[0.9, 0.9], [0.4, 0.1]], expect: 0, hint: "One serious complaint, of 0.1 or less, leaves nothing."}
