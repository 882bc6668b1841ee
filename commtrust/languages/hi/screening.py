"""What marks a comment, in lower case, as left for a buyer. Hindi comments hold English too, so these cover both."""

from commtrust.languages.en import screening as english

REPLY = english.REPLY
TO_BUYER = english.TO_BUYER + "|(आपकी खरीद|आपकी खरीदारी|हमसे खरीदने) के लिए धन्यवाद"
COMPLIMENTS = english.COMPLIMENTS + "|(अच्छ[ाे]|बढ़?िया|शानदार|बेहतरीन) (खरीदार|ख़रीदार|खरीददार|ग्राहक)"
EITHER = english.EITHER + "|(तुरंत|तेज़?|शीघ्र|समय पर) (भुगतान|पेमेंट)"
COURTESIES = english.COURTESIES + "|धन्यवाद|शुक्रिया|बहुत|के लिए|आपका|आपके|किया|अच्छा|बढ़?िया|शानदार|लेन-?देन|और"
LOOKALIKES = english.LOOKALIKES + "|ग्राहक (सेवा|सहायता|सपोर्ट|सर्विस|अनुभव)|(भुगतान|पेमेंट) (प्रक्रिया|विकल्प|सुविधा)"
BY_BUYER = english.BY_BUYER + r"|विक्रेता|सेलर|मैंने|हमने|मुझे|लेकिन|नहीं|डिलीवरी|\b(nahi|nhi|lekin|maine|mujhe|kharab)\b"
