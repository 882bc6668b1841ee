# How days are written.

# Each month's names, in English, Hindi, German, French, Spanish, Italian, Portuguese and Dutch.
months:
  - january jan जनवरी januar jänner janvier janv enero ene gennaio gen janeiro januari
  - february feb फरवरी फ़रवरी februar février févr febrero febbraio fevereiro fev februari
  - march mar मार्च märz mär mars marzo março maart
  - april apr अप्रैल avril avr abril abr aprile
  - may मई mai mayo maggio mag maio mei
  - june jun जून juni juin junio giugno giu junho
  - july jul जुलाई juli juillet juil julio luglio lug julho
  - august aug अगस्त août agosto ago augustus
  - september sep sept सितंबर septembre septiembre settembre set setembro
  - october oct अक्टूबर अक्तूबर oktober okt octobre octubre ottobre ott outubro out
  - november nov नवंबर novembre noviembre novembro
  - december dec दिसंबर dezember dez décembre déc diciembre dic dicembre dezembro

# {month}, {day} and {year} stand for these:
pieces:
  day: (?P<day>\d\d?)(?:st|nd|rd|th|er|º)?
  year: (?P<year>\d{4}|\d\d)(?![\d:])

spellings:
  - (?P<year>\d\d\d\d)[-/.年년] ?(?P<month>\d\d?)[-/.月월] ?(?P<day>\d\d?)  # 2024-06-12T10:00
  - (?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)(?!\d)  # 20240612
  - (?P<day>\d\d?)\.(?P<month>\d\d?)\.{year}  # 12.06.2024
  - (?P<month>\d\d?) (?P<day>\d\d?), {year}  # 06 12, 2024
  - '{month}[- /]{day}(?:, ?|[- /]){year}'  # June 12, 2024 and Jun-12-24
  - '{day}(?: of[ ]| de[ ]|\.[ ]|[- /])?{month},?(?: de[ ]|[- /])?{year}'  # 12th June 2024 and 12-Jun-24
  - '{month},?(?: de[ ]|[- ])(?P<year>\d\d\d\d)\b'  # June 2024, which counts as the first of the month
  - (?P<year>\d\d\d\d)-(?P<month>\d\d)$  # 2024-06

# A buyer's name, and then a date.
byline: (.+?)(?:,| on)? (?:[a-z]{3,9}\.? \d\d?,?[ ]|\d\d? [a-z]{3,9},?[ ]|\d+[-/.]\d+[-/.])\d\d
