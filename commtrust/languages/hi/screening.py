"""What marks a comment, in lower case, as automatic, as left for a buyer, or as not Hindi."""

import re

from commtrust.languages.en import screening as english

AUTOMATIC, REPLY = english.AUTOMATIC, english.REPLY
TO_BUYER = rf"""{english.TO_BUYER}
    |(अच्छ[ाे]|बढ़?िया|शानदार|बेहतरीन) (खरीदार|ख़रीदार|खरीददार|ग्राहक)($|[ ,.!।])
    |(तुरंत|तेज़?|शीघ्र|समय पर) (भुगतान|पेमेंट)
    |(आपकी खरीद|आपकी खरीदारी|हमसे खरीदने) के लिए धन्यवाद
"""
LOOKALIKES = english.LOOKALIKES + "|ग्राहक (सेवा|सहायता|सपोर्ट|सर्विस|अनुभव)|(भुगतान|पेमेंट) (प्रक्रिया|विकल्प|सुविधा)"
BY_BUYER = english.BY_BUYER + "|विक्रेता|सेलर|मैंने|हमने|मुझे|लेकिन|नहीं|डिलीवरी"


def is_foreign(comment: str) -> bool:
    """It has words, and none in Devanagari. A+++ and emoji belong to every language."""
    return not re.search("[\u0904-\u0939]", comment) and bool(re.search(r"(?!a+\b)\b[^\W\d_]{3}", comment))
