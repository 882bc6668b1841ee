# Romanised spellings of two common words. The rarer is meant after or before these words; ^ starts a sentence.
- {spellings: kam, word: काम, after: का की के किसी कोई, before: नहीं कर करता करती करते करना किया का की चल}
- {spellings: bad, word: बाद, after: के दिन दिनों हफ्ते महीने घंटे साल इसके उसके, before: में}
- {spellings: he, word: ही, after: बहुत वैसा वैसी वैसे ऐसा ऐसी पहले में, before: है हैं था थी नहीं}
- {spellings: use, word: उसे, after: मैंने हमने, before: ""}
- {spellings: main mai mein me ma mn m may, word: मैं, after: "^ , लेकिन और", before: ने}
