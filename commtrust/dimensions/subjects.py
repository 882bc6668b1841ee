"""Words that matching needs in every domain. They are English, which serves for Hindi too."""

# Anything can be said of these, so they are no clue: "helpful seller" is about communication.
BROAD = "item product quality thing purchase order seller company shop store brand place hotel restaurant experience"

# A dimension with one of these words is about the whole. The earlier the word, the surer that is.
WHOLES = """overall general experience recommend satisfaction company business brand seller shop store place
restaurant hotel stay visit product item"""

# What reviews of any kind talk about. An opinion much nearer to one of these than to the domain is "other".
EVERYDAY = """price value fees billing refund returns payment discount delivery shipping courier punctuality packaging
staff service support communication honesty advertising website app booking account cancellation availability location
room bed bathroom cleanliness ambience noise parking facilities safety coverage claims wait"""

# So are these, unless the domain has a dimension about the whole.
QUALITIES = """overall seller product quality description condition size colour material appearance design comfort
durability performance features accessories battery screen camera sound software taste smell freshness portions range
content writing food drinks menu"""

# What a dimension with one of the names on the left usually covers, so that the name alone is enough.
COVERS = {
    "service staff": "service staff support manner crew wait",
    "support communication": "support communication response staff",
    "delivery shipping logistics": "delivery shipping courier dispatch punctuality tracking",
    "price pricing value cost money": "price value fees billing discount",
    "product item quality": "product quality description condition durability performance",
    "food meal": "food taste freshness portions menu ingredients",
    "drink beverage": "drinks coffee wine",
    "ambience ambiance atmosphere": "ambience atmosphere decor music noise seating",
    "room": "room bed bathroom",
    "cleanliness hygiene": "cleanliness hygiene cleaning",
    "facilities amenities": "facilities amenities pool parking",
    "app website software": "app website software usability features bugs",
    "design appearance look style": "design appearance look colour",
    "battery": "battery charging",
    "screen display": "screen display touchscreen",
    "camera": "camera photos",
    "sound audio": "sound speaker",
    "signal network connectivity": "network connectivity",
    "size fit": "size fit",
    "honesty": "honesty accuracy transparency authenticity advertising",
    "availability stock": "availability stock range",
    "return refund": "returns refund replacement exchange",
}
