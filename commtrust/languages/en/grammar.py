"""The closed word classes and fixed phrases of English that the patterns consult."""

from commtrust import languages


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


NEGATORS = _words("not n't nt never no")
# These negate too, but only within a scope: Stanford's `neg` relation never held them.
SCOPE_NEGATORS = NEGATORS | _words("nothing none nobody without hardly barely neither nor cannot zero non")
NEGATING_PAIRS = {("less", "than"), ("far", "from")}  # Before an adjective.
NEGATOR_REACH = (-1, -2, -3, -4)  # Where to look for one, from the modifier.
NOT_NEGATING = _words("only just")  # "not only fast"

INTENSIFIERS = _words(
    "very really so too extremely quite highly absolutely pretty totally completely truly incredibly rather "
    "exactly slightly somewhat fairly definitely more most much super"
)
EXCESS = _words("too")
CONTRASTS = _words("but however although though except despite yet otherwise apart unfortunately whereas")
COORDINATORS = _words("and & because")
ALTERNATIVES = _words("or nor")  # "no dents or scratches"
# After these, an opinion may be a wish, a condition or a fear, and not a report.
MOODS = _words(
    "if unless wish wished hope hoped hoping hopefully would 'd could should might expected expecting thought "
    "supposed worried afraid maybe needs need until claimed said says"
)
LINKING_VERBS = _words(
    "look looks looked looking seem seems seemed appear appears appeared feel feels felt taste tastes tasted smell "
    "smells smelled sound sounds get gets got became become stay stays remain remains make makes made find found "
    "keep keeps kept"
)
NOT_HEADS = _words("thanks thank lot bit way one ones thing things problem problems issue issues have has had do did")
FUNCTION_WORDS = _words(
    "a an the this that these those i me my we us our you your he him his she her it its they them their is am are "
    "was were be been being 's 'm 're 've 'll 'd do does did have has had will wo ca can would of to in on at for from "
    "with by as and or but if than then when which who what there here also just all any some about because into"
)

_WHOM = r"(?: (?:from|with|here|there|this|the|them|you|him|her|it|seller|company|hotel))*"
PHRASES = {
    "as described": r"as (?:it was |was )?(?:described|advertised|pictured|listed|stated|shown|specified)",
    "as expected": r"as (?:i |we )?(?:expected|promised|ordered|requested)",
    "what i wanted": r"what (?:i|we) (?:wanted|needed|ordered|expected|(?:was|were) looking for)",
    "on time": r"on time",
    "ahead of schedule": r"ahead of (?:schedule|time)",
    "buy again": rf"(?:buy|buying|order|ordering|purchase|purchasing|shop|deal|do business|use|using){_WHOM} again",
    "stay again": rf"(?:stay|staying){_WHOM} again",
    "like new": r"(?:like|as)(?: brand)?(?: -)? new",
    "brand new": r"brand(?: -)? new",
    "five stars": r"(?:five|5)(?: -)? stars?",
    "stopped working": r"(?:stopped|stops|quit) working",
    "fell apart": r"(?:fell|falls?|falling|fallen|came) apart",
    "took forever": r"(?:took|takes?|taking) (?:forever|ages|a while)",
    "went off": r"(?:went|go|goes|gone|going) off",
    "top notch": r"top(?: -)? notch",
    "aaa": r"aaa",
}


def stem(word: str) -> str:
    """Singular and plural count as one word."""
    return languages.stemmer("(?<=..[^siu])(?<!^good)s$")(word)
