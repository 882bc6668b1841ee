"""Hindi tokens: one spelling for each word, however it was typed. English words follow the English rules."""

import re
import unicodedata

from commtrust import languages
from commtrust.languages.en import tokens as english

DEVANAGARI = re.compile("[\u0904-\u0939]")

WORDS = rf"(?:डॉ|रु|रू)\. | {english.WORDS}"

_LETTERS = str.maketrans(
    {"\N{DEVANAGARI SIGN NUKTA}": "", "\N{ZERO WIDTH JOINER}": "", "\N{ZERO WIDTH NON-JOINER}": ""}
    | dict(zip("ँॉऑ०१२३४५६७८९", "ंाआ0123456789", strict=True))
)
# A half nasal before a consonant of its own class is also written as a dot: हिन्दी, हिंदी.
_HALF_NASAL = re.compile("ङ्(?=[क-घ])|ञ्(?=[च-झ])|ण्(?=[ट-ढ])|न्(?=[च-झट-ढत-धस])|म्(?=[प-भ])")
# The glide is optional in endings: गयी, गई; लिये, लिए.
_GLIDE = re.compile("(?:(?<=[आ-औा-ौ])|(?<=^[गन]))य([ीे])")
VARIANTS = languages.spellings("hi", "variants")


def normalise(word: str) -> str:
    """The standard form of one token: no nukta or joiner, a dot for each nasal, and Western digits."""
    if word.isascii():
        return english.normalise(word)
    plain = unicodedata.normalize("NFC", unicodedata.normalize("NFD", word).translate(_LETTERS))
    plain = _HALF_NASAL.sub("ं", plain)
    plain = _GLIDE.sub(lambda ending: "ई" if ending[1] == "ी" else "ए", plain)
    return VARIANTS.get(plain) or english.normalise(plain or word)
