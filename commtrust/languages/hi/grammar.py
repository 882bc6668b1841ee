"""The closed word classes and fixed phrases of Hindi that the patterns consult, with the English ones it borrows."""

from commtrust import languages
from commtrust.languages.en import grammar as english
from commtrust.languages.hi.tokens import normalise


def _words(text: str) -> frozenset[str]:
    return frozenset(map(normalise, text.split()))


NEGATORS = _words("नहीं न ना मत") | english.NEGATORS
SCOPE_NEGATORS = NEGATORS | _words("बिना बगैर") | english.SCOPE_NEGATORS
NEGATING_PAIRS = english.NEGATING_PAIRS
NEGATOR_REACH = (1, -1, 2, -2, 3)  # It usually follows an adjective (अच्छा नहीं) and precedes a verb (नहीं मिला).
NOT_NEGATING = _words("केवल सिर्फ") | english.NOT_NEGATING

INTENSIFIERS = _words("बहुत काफी बेहद अत्यधिक अत्यंत एकदम बिल्कुल इतना इतनी इतने सबसे तरीन") | english.INTENSIFIERS
EXCESS = _words("ज्यादा") | english.EXCESS
CONTRASTS = _words("लेकिन मगर परंतु किंतु हालांकि जबकि सिवाय बल्कि") | english.CONTRASTS
COORDINATORS = _words("और तथा एवं क्योंकि इसलिए है हैं था थी थे") | english.COORDINATORS  # A finite verb ends its clause too.
ALTERNATIVES = _words("या")
MOODS = _words("अगर यदि काश उम्मीद आशा शायद सोचा डर") | english.MOODS
LINKING_VERBS = _words("निकला निकली निकले लगा लगी लगे लगता लगती लगते दिखता दिखती दिखते रहा रही हुआ हुई हो होता होती")
NOT_HEADS = _words("धन्यवाद शुक्रिया तरह रूप बात समस्या दिक्कत किया की करता करती करते कर है हैं था थी") | english.NOT_HEADS
FUNCTION_WORDS = english.FUNCTION_WORDS | _words(
    "है हैं हूं था थी थे के का की को से में पर ने और या कि यह वह ये वे इस उस इसे उसे इसमें इसका इसकी इसके मैं मैंने मुझे "
    "मेरा मेरी मेरे हम आप आपको आपके आपका आपकी अपने अपना अपनी एक भी ही तो जो लिए तक साथ क्योंकि इसलिए लेकिन रहा रही रहे "
    "गया गई गए हुआ हुई हुए कोई कुछ किसी जब "
    "जैसा जैसी जैसे वैसा वैसी वैसे वही यही वाला वाली वाले गा गी गे जी मगर मुझ हमने हमें उसका उसकी उसके इसको अब अभी फिर हो"
)

PHRASES = english.PHRASES | {
    "समय पर": "(?:समय|वक्त|टाइम|time) पर",
    "समय से पहले": "(?:समय|वक्त|टाइम|time) से पहले",
    "विवरण के अनुसार": "(?:विवरण|वर्णन|विज्ञापन|फोटो|तस्वीर|description|photo|pic|picture) के (?:अनुसार|मुताबिक|अनुरूप)",
    "पैसा वसूल": "(?:पैसा|पैसे) वसूल",
}

_ENDINGS = "(?<=..)(?:ियों|ियां|ाओं|ूंगा|ूंगी|ेंगे|ेगा|ेगी|ों|ें|या|[ाीेईए])$|(?<=^आ)(?:या|ई|ए)$"


def stem(word: str) -> str:
    """Without the ending for gender, number and case: अच्छा, अच्छी and अच्छे are one word."""
    return languages.stemmer(_ENDINGS)(english.stem(word))
