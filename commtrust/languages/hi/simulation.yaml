# The phrases of the simulated marketplace. (a|b) picks one. The shops do not exist.
sellers:
  - कछुआ एंड संस
  - पक्का हाथी भंडार
  - डगमग जुगाड़ घर
  - मौनी बगुला ट्रेडर्स
  - सुनहरा गरुड़ स्टोर
  - फिसलू बंदर बाज़ार
  - नवाबी मोर एम्पोरियम
  - खड़ूस भालू गोदाम
  - मझोला ऊँट मार्ट
  - नन्ही गिलहरी दुकान

slots: {}
automatic: ["Order delivered on time with no issues"]
misspellings:
  डिलीवरी: डिलिवरी
  अच्छा: अछा
  बढ़िया: बढिया
  नहीं: नही
  क्वालिटी: क्वॉलिटी
  quality: quailty
  bahut: bhut
  hai: hy

forms: # Each comment is written in one. The Hindi ones borrow English words and phrases.
  - share: 60 # Romanised Hindi
    praise:
      item:
        - "(saman|product|phone|kapda|bag) (||bahut |bohot |bht |kafi )(accha|acha|achha|badhiya|mast|zabardast) (hai|h|nikla)"
        - "(quality|ghadi|battery|fitting) (||bahut |bohot |bht |kafi )(acchi|achi|badhiya|mast|best) (hai|hai|h)"
        - "(product bahut pasand aaya|charger sahi kaam karta hai|good quality|nice product|ekdum original hai)"
      delivery:
        - "delivery (||bahut |bohot |bht |kafi )(fast|tez|acchi) thi"
        - "(parcel|order|saman) (time pe|jaldi|time se pehle) (aaya|mila|mil gaya)"
        - "(fast|quick|super fast) (delivery|shipping)"
      communication:
        - "(seller ne |)(turant|jaldi) (jawab|reply) diya"
        - "(service|customer service) (||bahut |bohot |bht |kafi )(acchi|achi|badhiya|mast|best) (hai|thi)"
        - "response (||bahut |bohot |bht |kafi )(accha|acha|achha|badhiya|mast|zabardast) tha"
      price:
        - "(price|daam|keemat) (sahi|kam|reasonable) (hai|hai|h)"
        - "(paisa vasool|paisa wasool|full paisa vasool)"
        - "(value for money|price ke hisab se best) (hai|hai|h)"
      packaging:
        - "(packing|packaging) (||bahut |bohot |bht |kafi )(acchi|achi|badhiya|mast|best) thi"
        - "(acchi|mazboot|safe) packing"
        - "(acche se pack kiya tha|good packaging)"
      seller:
        - "seller (||bahut |bohot |bht |kafi )(accha|imandar|genuine) (hai|hai|h)"
        - "(phir se|dobara) (kharidunga|order karunga)"
        - "experience (||bahut |bohot |bht |kafi )(accha|acha|achha|badhiya|mast|zabardast) raha"
    complaint:
      item:
        - "(saman|product|charger|kapda) (kharab|ghatiya|nakli|bekar|toota hua) (nikla|hai|tha)"
        - "quality (acchi|achi|theek|good) (nahi|nahi|nhi|nai) (hai|hai|h)"
        - "(ghatiya quality|bakwas product|galat size bheja|phone kaam nahi karta)"
      delivery:
        - "delivery (||bahut |bohot |bht |kafi )(slow|late) thi"
        - "(parcel|order) (bahut late aaya|der se mila|time pe nahi aaya)"
        - "(late|very slow) delivery"
      communication:
        - "(seller ne |koi )(jawab|reply) (nahi|nahi|nhi|nai) diya"
        - "(service|customer service) (bekar|kharab|bakwas) (hai|hai|h)"
        - "response accha (nahi|nahi|nhi|nai) tha"
      price:
        - "(price|daam) (||bahut |bohot |bht |kafi )(zyada|jyada) (hai|hai|h)"
        - "value for money (nahi|nahi|nhi|nai) (hai|hai|h)"
        - "(bahut mehnga hai|thoda mehnga hai|paisa barbad)"
      packaging:
        - "(packing|packaging) (kharab|bekar|acchi nahi) thi"
        - "(ghatiya|kamzor) packing"
        - "(dabba|box) (phata|khula) hua tha"
      seller:
        - "(bekar|fraud|ghatiya) seller"
        - "(dobara|phir kabhi) (nahi|nahi|nhi|nai) (kharidunga|lunga)"
        - "experience (kharab|bura) raha"
    joins: [[", "], [", ", ". "], [". "], [". ", "! "], [", ", "( aur | and )"], [" ", ", "]]
    opening: ["(mummy ke liye mangaya tha|is shop se dusra order hai|diwali pe kharida). "]
    contrast: ["( lekin |, lekin |, par | but |, but )"]
    ending: ["(||||.|.|!|. thanks|, shukriya| 👍)"]
    bare: ["(shukriya|mil gaya|theek hai|badhiya|abhi khola nahi)(.|!|)"]
    as buyer: ["(Good|Great) buyer, (fast|quick) payment(.|!|)"]

  - share: 25 # Devanagari
    praise:
      item:
        - "(सामान|उत्पाद|प्रोडक्ट|फ़ोन|बैग) (||बहुत |काफ़ी )(अच्छा|अच्छा|बढ़िया|शानदार|बेहतरीन) (है|निकला|लगा)"
        - "(गुणवत्ता|क्वालिटी|quality|घड़ी|बैटरी) (||बहुत |काफ़ी )(अच्छी|अच्छी|बढ़िया|शानदार) है"
        - "(चार्जर|फोन|सामान) (ठीक से काम करता है|विवरण के अनुसार है|बहुत पसंद आया)"
      delivery:
        - "(||बहुत |काफ़ी )(तेज़|तेज|फास्ट) (डिलीवरी|शिपिंग|delivery)"
        - "(डिलीवरी|delivery) (||बहुत |काफ़ी )(तेज़|अच्छी|fast) (थी|रही)"
        - "(पार्सल|ऑर्डर|सामान) (समय पर|जल्दी|समय से पहले|२ दिन में) (आया|मिला|पहुँचा)"
      communication:
        - "(अच्छा|अच्छा|बढ़िया|शानदार|बेहतरीन) (संवाद|व्यवहार)"
        - "(सवालों का |संदेश का |)जवाब (तुरंत|जल्दी) (मिला|दिया)"
        - "(ग्राहक सेवा|सर्विस) (||बहुत |काफ़ी )(अच्छी|अच्छी|बढ़िया|शानदार) (है|थी)"
      price:
        - "(उचित|सही|कम) (कीमत|क़ीमत)"
        - "(कीमत|दाम|शिपिंग शुल्क) (उचित|वाजिब|कम) है"
        - "(पैसा वसूल|बढ़िया सौदा|किफ़ायती दाम)"
      packaging:
        - "(अच्छी|सुरक्षित|मज़बूत) (पैकिंग|पैकेजिंग)"
        - "(पैकिंग|packing) (||बहुत |काफ़ी )(अच्छी|अच्छी|बढ़िया|शानदार) थी"
        - "अच्छी तरह से पैक किया (था|गया)"
      seller:
        - "(अच्छा|भरोसेमंद|ईमानदार) (विक्रेता|सेलर|दुकानदार)"
        - "(फिर से|दोबारा) (खरीदूँगा|खरीदूंगी)"
        - "अनुभव (||बहुत |काफ़ी )(अच्छा|अच्छा|बढ़िया|शानदार|बेहतरीन) रहा"
    complaint:
      item:
        - "(सामान|प्रोडक्ट|चार्जर) (खराब|घटिया|नकली|टूटा हुआ) (निकला|है|था)"
        - "(क्वालिटी|quality|बैटरी) (अच्छी नहीं|ख़राब|ठीक नहीं) है"
        - "(फोन काम नहीं करता|गलत रंग भेजा|गलत साइज़ भेजा)"
      delivery:
        - "(||बहुत |काफ़ी )धीमी (डिलीवरी|शिपिंग)"
        - "(डिलीवरी|delivery) (बहुत |थोड़ी |)(धीमी थी|देर से हुई|लेट थी)"
        - "(पार्सल|ऑर्डर) (बहुत देर से आया|समय पर नहीं मिला|१० दिन देर से पहुँचा)"
      communication:
        - "(खराब|ख़राब|घटिया|बेकार) (ग्राहक सेवा|व्यवहार)"
        - "(संदेश का |सवालों का |कोई )जवाब नहीं (मिला|दिया)"
        - "(ग्राहक सेवा|सर्विस) (अच्छी नहीं|खराब) (है|थी)"
      price:
        - "कीमत (बहुत |थोड़ी |)(ज़्यादा|अधिक) है"
        - "(दाम|शिपिंग शुल्क) (||बहुत |काफ़ी )ज्यादा (है|था)"
        - "(बहुत महँगा है|थोड़ा महंगा है|पैसे की बर्बादी)"
      packaging:
        - "(खराब|घटिया|कमज़ोर) (पैकिंग|पैकेजिंग)"
        - "पैकिंग (अच्छी नहीं|बेकार|ढीली) थी"
        - "(डिब्बा|बॉक्स) (फटा|दबा|खुला) हुआ था"
      seller:
        - "(बेकार|लापरवाह|बेईमान) (विक्रेता|सेलर)"
        - "(दोबारा|फिर कभी) नहीं (खरीदूँगा|खरीदूंगी)"
        - "अनुभव (खराब|ख़राब|घटिया|बेकार) रहा"
    joins: [[", "], [", ", "। "], ["। "], ["। ", "! "], [", ", " और "], [" ", ", "]]
    opening: ["(माँ के लिए मँगाया था|इस दुकान से दूसरा ऑर्डर है|दिवाली पर खरीदा)। "]
    contrast: ["( लेकिन |, लेकिन |, पर | मगर )"]
    ending: ["(|||।|।|।|!|। धन्यवाद|, शुक्रिया| 👍)"]
    bare: ["(धन्यवाद|शुक्रिया|मिल गया|ठीक है|बढ़िया|अभी खोला नहीं)(।|!|)"]
    as buyer: ["(अच्छा|बढ़िया|शानदार) खरीदार, (तुरंत|तेज़) भुगतान(।|!|, धन्यवाद)"]

  - share: 15 # English
    praise:
      item:
        - "(||very |really )(good|nice|excellent) (product|quality|phone)"
        - "the (fabric|battery|watch|bag) is (||very |really )(good|superb)"
        - "(works perfectly|exactly as described|genuine product)"
      delivery:
        - "(||very |really )(fast|quick) delivery"
        - "(delivered|arrived) (on time|early|quickly)"
        - "shipping was (||very |really )fast"
      communication:
        - "(quick|helpful|polite) (reply|response)"
        - "(good|excellent) customer service"
        - "seller replied (quickly|promptly)"
      price:
        - "(good|fair|reasonable) price"
        - "(great|good) value for money"
        - "price is (low|reasonable)"
      packaging:
        - "(good|safe|neat) (packing|packaging)"
        - "(well|nicely) packed"
        - "packing was (||very |really )good"
      seller:
        - "(good|honest|trusted) seller"
        - "will (buy|order) again"
        - "(great|good) experience"
    complaint:
      item:
        - "(poor|bad|worst) (quality|product)"
        - "the (charger|watch|zip) (stopped working|was broken)"
        - "(wrong size|wrong colour|fake product)"
      delivery:
        - "(||very |really )(slow|late) delivery"
        - "(delivered|arrived) (late|a week late)"
        - "shipping was (slow|too slow)"
      communication:
        - "no (reply|response) from the seller"
        - "(poor|bad) customer service"
        - "seller never replied"
      price:
        - "(overpriced|too costly|too expensive)"
        - "price is (high|too high)"
        - "not worth the money"
      packaging:
        - "(poor|bad|flimsy) (packing|packaging)"
        - "the box was (torn|crushed)"
        - "packing was not good"
      seller:
        - "(careless|dishonest|worst) seller"
        - "will not buy again"
        - "(bad|terrible) experience"
    joins: [[", "], [", ", ". "], [". "], [". ", "! "], [", ", " and "], [" ", ", "]]
    opening: ["(bought it for my mother|second order from this shop). "]
    contrast: ["( but |, but )"]
    ending: ["(|||.|.|!|. thanks| 👍)"]
    bare: ["(thanks|received|ok|👍|A+++)"]
    as buyer: ["(Good|Great) buyer, (fast|quick) payment(.|!|)"]
