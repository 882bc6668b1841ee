"""What marks a comment, in lower case, as automatic, as left for a buyer, or as not English."""

import re
from functools import lru_cache

from commtrust.languages.en.spelling import FOLDER, feedback_words, is_word
from commtrust.languages.en.tokens import INFORMAL

AUTOMATIC = r"""
    \W*(automat(ed|ic) feedback\W*)?
    (order (was )?delivered on time\W+with no issues
    |order completed successfully\W+tracked and on time
    |feedback was revised on [\w:-]+ [\d:]+
    |this seller successfully completed an order)\W*
"""

REPLY = r"(reply|response) (by|from) \S+ \("  # The seller's answer, which a scraper took for a comment.

_PRAISE = r"""
    (good|great|excellent|awesome|wonderful|perfect|fantastic|super|superb|outstanding|amazing|terrific|ideal|best
    |top|nice|solid|valued|valuable|honest|reliable|recommended|star|a1|a ?\++|courteous|fast|quick|prompt)
"""
_QUICK = "(fast|fastest|quick|prompt|speedy|swift|rapid|instant|immediate|lightning|timely)"

TO_BUYER = rf"""
    \b{_PRAISE}[ !]*(e-?bay(er)? |e-?)?(buyer|bidder|customer|purchaser|payer)\b
    |\b{_QUICK}t* ?(paypal )?(pay|payments?|payer|paying|pmt|pymt)\b
    |\b(paid|pays|payment( was)?) (very |super |so )?({_QUICK}(ly)?|right away|on time)\b
    |\b{_QUICK} to pay\b
    |\b(thanks?|thankful|thx|appreciates?|values?|forward to)\b[^.!?]{{0,30}}
        \byour (\w+ )?(purchase|business|order|custom|payment|bid|visit)\b
    |\bthank[^.!?]{{0,25}} for (the )?(shopping|buying|purchas(e|ing)|choosing|bidding|ordering|paying|stopping by)\b
    |\b(buyers?|customers?) like you\b|\bthis (buyer|customer)\b|\bleave us (a )?(5|five|positive)
    |\bsell to (you )?again\b
    |\bplease (come|shop|visit) (back|again|us|with us)\b|\b(come|welcome) back any ?time\b
    |(^|[.!] |hope you )enjoy your\b|\bwelcome to (my|our) (store|shop)\b
"""

# Phrases that hold a cue and mean something else.
LOOKALIKES = r"""
    \b(customers?|buyers?)[ -]?(\w+ )?(serv|svc|care|support|relation
        |exper|satisf|focus|orient|protect|assist|be ?ware)
    |\bcustomer[ -](comm|friendly)|\b(as|like|am|i.?m) an? (\w+ )?(customer|buyer)
    |\bpay(ment)? (process|system|option|method|plan|page|and go|at)
"""

# A buyer's words, and complaints, which sellers seldom write, outweigh any cue.
BY_BUYER = r"""
    \b(sellers?|vendor|arrived|delivered|delivery|refund\w*|as (described|advertised)|be ?ware|but|never|despite|yet)\b
    |\b(i|we)( have| had|.ve)? (paid|made|sent|bought|ordered|received|got|been)\b
    |\bmy (order|payment|money|item|part|end|side)\b
    |\b(broken|damaged|defective|faulty|wrong|missing|late|still|no (item|reply|response|tracking))\b
    |\b(not|nothing|cannot|(do|does|did|is|was|has|wo|ca)n.?t)\b|\b(item|product|goods) (is|was|are|were)\b
    |\b(junk|rubbish|garbage|trash|crap\w*|fake|liars?|lie[sd]|scam\w*|fraud\w*|thie(f|ves)|crook\w*|cheat\w*|rip\W?off
        |bad|poor\w*|awful|terrible|horrible|worst|useless|rude|dishonest|disappoint\w*|avoid|slow|cancell?ed)\b
    |\b(fast|quick|prompt) (ship|postage|dispatch)|\b(will|would) (buy|order|shop)\b
"""

_FOREIGN_WORDS = frozenset((FOLDER / "foreign_words.txt").read_text(encoding="utf-8").split())
_SHARED_WORDS = {"no", "me", "on", "in", "so", "an", "ok", "super", "top", "excellent", "service", "transaction"}
_WORD = re.compile(r"&#?\w+;|<[^<>]{1,9}>|https?://\S+|((?:[^\W\d_]|[\u0900-\u0963]){2,})")


def is_foreign(comment: str) -> bool:
    """More of its words speak for another language than for English. Unknown words alone take several to do so."""
    votes = list(map(_vote, _WORD.findall(comment)))
    english, foreign, unknown = votes.count("english"), votes.count("foreign"), votes.count("unknown")
    if foreign:
        return foreign + unknown / 2 > english
    return unknown >= 4 and unknown > 3 * english


@lru_cache(maxsize=2**17)
def _vote(word: str) -> str | None:
    if word in _FOREIGN_WORDS or min(word, default="") >= "\N{GREEK CAPITAL LETTER ALPHA}":  # Or in another script.
        return "foreign"
    if word in _SHARED_WORDS or len(set(word)) < 2:
        return None
    if word in feedback_words() or word in INFORMAL:
        return "english"
    return None if is_word(word) else "unknown"
