# The closed word classes and fixed phrases of Hindi, in the spelling of tokens.py. The English ones are added to them.

classes:
  negators: नहीं न ना मत
  scope_negators: बिना बगैर
  not_negating: केवल सिर्फ
  intensifiers: बहुत काफी बेहद अत्यधिक अत्यंत एकदम बिल्कुल इतना इतनी इतने सबसे तरीन
  excess: ज्यादा
  contrasts: लेकिन मगर परंतु किंतु हालांकि जबकि सिवाय बल्कि
  # A finite verb ends its clause too.
  coordinators: और तथा एवं क्योंकि इसलिए है हैं था थी थे
  alternatives: या
  moods: अगर यदि काश उम्मीद आशा शायद सोचा डर
  linking_verbs: निकला निकली निकले लगा लगी लगे लगता लगती लगते दिखता दिखती दिखते रहा रही हुआ हुई हो होता होती
  not_heads: धन्यवाद शुक्रिया तरह रूप बात समस्या दिक्कत किया की करता करती करते कर है हैं था थी
  function_words: >-
    है हैं हूं था थी थे के का की को से में पर ने और या कि यह वह ये वे इस उस इसे उसे इसमें इसका इसकी इसके मैं मैंने मुझे
    मेरा मेरी मेरे हम आप आपको आपके आपका आपकी अपने अपना अपनी एक भी ही तो जो लिए तक साथ क्योंकि इसलिए लेकिन रहा रही रहे
    गया गई गए हुआ हुई हुए कोई कुछ किसी जब जैसा जैसी जैसे वैसा वैसी वैसे वही यही वाला वाली वाले गा गी गे जी मगर मुझ हमने
    हमें उसका उसकी उसके इसको अब अभी फिर हो
  clause_starts: और लेकिन मगर परंतु किंतु क्योंकि इसलिए हालांकि जबकि तो कि जो aur lekin lakin magar kyunki kyuki isliye
  unfinished: >-
    बहुत का की के को ने में से पर
    और लेकिन मगर परंतु किंतु क्योंकि इसलिए हालांकि जबकि तो कि जो aur lekin lakin magar kyunki kyuki isliye

negator_reach: [1, -1, 2, -2, 3]  # It usually follows an adjective (अच्छा नहीं) and precedes a verb (नहीं मिला).

phrases: |
  (?:समय|वक्त|टाइम|time) पर
  (?:समय|वक्त|टाइम|time) से पहले
  (?:विवरण|वर्णन|विज्ञापन|फोटो|तस्वीर|description|photo|pic|picture) के (?:अनुसार|मुताबिक|अनुरूप)
  (?:पैसा|पैसे) वसूल
