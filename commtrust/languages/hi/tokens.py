"""Hindi tokens: one spelling for each word, however it was typed. English words follow the English rules."""

import re
import unicodedata

from commtrust.languages.en import tokens as english

DEVANAGARI = re.compile("[\u0904-\u0939]")

CLAUSE_STARTS = {"और", "लेकिन", "मगर", "परंतु", "किंतु", "क्योंकि", "इसलिए", "हालांकि", "जबकि", "तो", "कि", "जो"}
CLAUSE_STARTS |= {"aur", "lekin", "lakin", "magar", "kyunki", "kyuki", "isliye"}
UNFINISHED = CLAUSE_STARTS | {",", "बहुत", "का", "की", "के", "को", "ने", "में", "से", "पर"}

WORDS = rf"(?:डॉ|रु|रू)\. | {english.WORDS}"

_LETTERS = str.maketrans(
    {"\N{DEVANAGARI SIGN NUKTA}": "", "\N{ZERO WIDTH JOINER}": "", "\N{ZERO WIDTH NON-JOINER}": ""}
    | dict(zip("ँॉऑ०१२३४५६७८९", "ंाआ0123456789", strict=True))
)
# A half nasal before a consonant of its own class is also written as a dot: हिन्दी, हिंदी.
_HALF_NASAL = re.compile("ङ्(?=[क-घ])|ञ्(?=[च-झ])|ण्(?=[ट-ढ])|न्(?=[च-झट-ढत-धस])|म्(?=[प-भ])")
# The glide is optional in endings: गयी, गई; लिये, लिए.
_GLIDE = re.compile("(?:(?<=[आ-औा-ौ])|(?<=^[गन]))य([ीे])")
_SPELLINGS = {
    "नहीं": "नही नहि नहिं नहींं नंही",
    "अच्छा": "अछा अच्चा अछ्छा",
    "अच्छी": "अछी अच्छि",
    "बहुत": "बहोत बहूत बोहोत",
    "बढिया": "बडिया बढियां बढीया",
    "महंगा": "मंहगा मेहंगा",
    "महंगी": "मंहगी",
    "महंगे": "मंहगे",
    "बिल्कुल": "बिलकुल",
    "डिलीवरी": "डिलिवरी डेलिवरी डिलेवरी डीलीवरी",
    "।": "॥",
}
VARIANTS = {form: word for word, forms in _SPELLINGS.items() for form in forms.split()}


def normalise(word: str) -> str:
    """The standard form of one token: no nukta or joiner, a dot for each nasal, and Western digits."""
    plain = unicodedata.normalize("NFC", unicodedata.normalize("NFD", word).translate(_LETTERS))
    plain = _HALF_NASAL.sub("ं", plain)
    plain = _GLIDE.sub(lambda ending: "ई" if ending[1] == "ी" else "ए", plain)
    return VARIANTS.get(plain) or english.normalise(plain or word)
