"""The closed word classes and fixed phrases of Hindi that the patterns consult."""

import re

from commtrust.languages.en import grammar as english
from commtrust.languages.hi.tokens import normalise


def _words(text: str) -> frozenset[str]:
    return frozenset(map(normalise, text.split()))


NEGATORS = _words("नहीं न ना मत")
SCOPE_NEGATORS = NEGATORS | _words("बिना बगैर not no")
NEGATING_PAIRS = english.NEGATING_PAIRS
NEGATOR_REACH = (1, -1, 2, -2, 3)  # It usually follows an adjective (अच्छा नहीं) and precedes a verb (नहीं मिला).
NOT_NEGATING = _words("केवल सिर्फ")

INTENSIFIERS = _words("बहुत काफी बेहद अत्यधिक अत्यंत एकदम बिल्कुल इतना इतनी इतने सबसे very")
EXCESS = _words("ज्यादा")
CONTRASTS = _words("लेकिन मगर परंतु किंतु हालांकि जबकि सिवाय")
COORDINATORS = _words("और तथा एवं क्योंकि इसलिए है हैं था थी थे")  # A finite verb ends its clause too.
ALTERNATIVES = _words("या")
MOODS = _words("अगर यदि काश उम्मीद आशा शायद सोचा डर")
CONDITIONS = _words("अगर यदि काश")
LINKING_VERBS = _words("निकला निकली निकले लगा लगी लगे लगता लगती लगते दिखता दिखती दिखते रहा रही हुआ हुई हो होता होती")
NOT_HEADS = _words("धन्यवाद शुक्रिया तरह रूप बात समस्या दिक्कत किया की करता करती करते कर है हैं था थी")
FUNCTION_WORDS = _words(
    "है हैं हूं था थी थे के का की को से में पर ने और या कि यह वह ये वे इस उस इसे उसे इसमें इसका इसकी इसके मैं मैंने मुझे "
    "मेरा मेरी मेरे हम आप आपको आपके आपका आपकी अपने अपना अपनी एक भी ही तो जो लिए तक साथ क्योंकि इसलिए लेकिन रहा रही रहे "
    "गया गई गए हुआ हुई हुए कोई कुछ किसी जब"
)

PHRASES = {
    "समय पर": "समय पर",
    "समय से पहले": "समय से पहले",
    "विवरण के अनुसार": "(?:विवरण|वर्णन|विज्ञापन|फोटो|तस्वीर) के (?:अनुसार|मुताबिक|अनुरूप)",
    "पैसा वसूल": "(?:पैसा|पैसे) वसूल",
    "aaa": "aaa",
}

_ENDING = re.compile("(?<=..)(?:ियों|ियां|ाओं|ूंगा|ूंगी|ेंगे|ेगा|ेगी|ों|ें|या|[ाीेईए])$|(?<=^आ)(?:या|ई|ए)$")


def stem(word: str) -> str:
    """Without the ending for gender, number and case: अच्छा, अच्छी and अच्छे are one word."""
    return _ENDING.sub("", english.stem(word), count=1)
