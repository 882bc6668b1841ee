# What is taken out of a comment. Patterns ignore case, and those that start with (?x) ignore their own layout.

# An address is looked for only in a text that has one of these.
email clues: ["@", "&#", "&commat", "%40", at), "at]", AT), "AT]", gmail, yahoo, hotmail]
email: |
  (?x) [\w.%+-]{1,64} (?:
      (?:[ ]?@[ ]?|[ ]at[ ]) (?:gmail|yahoo|hotmail|outlook|icloud|rediffmail)    # ann at gmail dot com
      (?:[.,][ ]?|[ ]dot[ ]) com?\b (?:\.[a-z]{2}\b)?
    | (?:@|&\#0*64;|&\#x0*40;|&commat;|%40|[ ]?[(\[]at[)\]][ ]?)
      (?!(?:rs|inr)?[\d.]+k?\.(?!com?\b|net\b|org\b)[a-z])                        # A price is no domain: product@499.Worst
      (?:[\w-]{1,63}(?:\.|&\#46;)){1,4}
      (?:com|net|org|(?-i:[a-z]{2,12}|[A-Z]{2,12}))\b                             # A capitalised word starts a sentence.
  )
# A run of seven digits or more, in which phone numbers are looked for once its dashes and spaces are plain.
digits: '[+(\d](?<![\d$£€₹].)(?:\d|[ .()\u2010-\u2014\u2212\xa0\u2009\u202f-]{1,3}(?=\d)){5,}\d'
phone: |
  (?x) (?<!\d)(?<!\d-) (?:
      (?:\+|00(?=[1-9]))\d(?:[ .()-]{0,3}\d){7,13}                                # +44 20 7946 0958
    | (?:1[ .-]?)?\(?\d{3}[) .-]{1,3}\d{3}[ .-]{0,3}\d{4}                         # (800) 555-0199
    | (?<!\d{4}[ ])\(?0[1-9]\d{0,3}\)?[ -]?\d{3,4}[ -]?\d{3,4}(?<=[\d ()-]{10})   # 07700 900123
    | 0\d(?:[ .]\d\d){4}                                                          # 01 23 45 67 89
    | 1[ -]?800[ -]?\d{3}[ -]?\d{3,4}                                             # 1800 123 4567
    | (?:91[ -]?|0)?[^\D01]\d{4}[ -]?\d{5}                                        # 98765 43210
  ) (?!-?\d)
# After words of calling, a run of any shape is a phone number, unless it is short or a date: "Call me on 555-0199".
calling: '\b(call(ed)?|phone|ph|tel|mob(ile)?|cell|whats ?app|contact|फोन|कॉल)(\W+(number|num|no|is|was|me|us|them|him|her|on|at|नंबर))*\W*$'
callable: '(?!\d{4}-\d\d-\d\d|\d\d?[ .-]\d\d?[ .-]\d{4}|\d{2,4}20[0-3]\d$)(?=.*\d{4})(\D*\d){7}'
# After these, unbroken digits are no phone number: "Order no. 9876543210".
ordering: '\b(order|tracking|invoice|ref(erence)?|claim|policy|item|awb|serial|booking|ticket|ऑर्डर) ?(number|num|no|id|#|नंबर)( is| was)?[ .:#-]*$'

# What stands for no comment among the pros or the cons.
nothing: no (negative|positive|pros|cons)|n ?/?a|nil|no|none|-*|nothing( at all| really| to (dislike|report|mention))?

# Titles that the platform writes from the stars.
automatic titles: (one|two|three|four|five|[1-5]) stars?

# What a scraper copies along with a comment: the exact words that show it, and the pattern to remove.
clutter:
  "...": ^(.{20,500}?) ?\.\.\.\s*(read more\s*)?(?=\1)  # Amazon's seller pages have the opening, and then the whole.
  READ MORE: READ MORE\s*$
  Read more: Read more\s*$
  Read less: Read less\s*$
  The media could: ^\s*The media could not be loaded\.\s*
  Message from Amazon: \s*Message from Amazon:.*
  Verified: ^\W*((Trip|Not) Verified|Verified (Review|Purchase))\s*(\||\n)\s*
  Unprompted review: (\w{3,9} \d\d?, \d{4})?\s*Unprompted review\s*$
  Date of experience: \s*Date of experience:.{0,30}$
  found this: \s*\w+ (people|person) found this (review )?helpful\.?\s*$
  Reply from: \n\s*Reply from .*
  Response from: \s*Response from the owner.*
  (Translated by Google): ^\(Translated by Google\)\s*|\(Original\).*
