# What the reader knows about other people's files.
# A header is matched whole, in lower case, without spaces or punctuation. Everything else ignores case.

# For each role, its headers from the best fit to the worst. {shop} and the like stand for these:
words:
  shop: (seller|shop|store|company|vendor|merchant|retailer|supplier|business|hotel|restaurant)s?
  review: (buyer|customer|user|full|verified)?(comment|review|feedback)s?
  person: (buyer|reviewer|author|customer|consumer|user|guest|member|commenter|profile)s?
  dated: (date|time|datetime|timestamp)s?
  posted: (created|creation|posted|published|publish|publication|submitted|submission|written|reviewed|added)

headers:
  seller:
    - sellers?
    - (ebay)?{shop}(name|user|username|displayname|title)?|soldby|विक्रेता|दुकान
    - "{shop}(user)?id"
    - (airline|bank|insurer|firm|outlet|branch|dealer|trader|businessunit)(name|displayname)?
  comment:
    - comments?
    - "{review}(text|content|body|message|comments?|description|paragraph|desc|details?|full)?|टिप्पणी|समीक्षा"
    - (text|content|body|message|remark|opinion)s?|(text|full)(review|text)
    - &numbered (review|comment|feedback)(text)?\d+
  title:
    - "{review}(title|headline|heading|header|head|summary|subject)|शीर्षक"
    - (title|headline|heading|summary)s?
  rating:
    - ratings?
    - ({review}|overall|star|{person})?(rating|star)s?(type|value|score|given)?(outof\d+)?|(feedback|comment)type|रेटिंग
    - (review|reviewer|overall)?scores?(outof\d+)?|overall|rate|reviewratingratingvalue
    - sentiment
  date:
    - dates?
    - "{review}{posted}?({dated}|at|on)|dateof{review}|unixreviewtime|तारीख|दिनांक"
    - ({dated})?{posted}(at|on)?({dated})?(utc)?
    - when|at|{dated}|customerdate
    - dateof(experience|stay|visit)|(experienced?|stay|visit)date
  buyer:
    - buyers?
    - "{person}(user)?id"
    - "{person}(user|display|nick|full|profile)?(names?)?|nickname|reviewedby|from|खरीदार|ग्राहक"
    - "{person}?email|customerdate"
    - names?
  id: ["{review}(id|no|number)", id]
  # What is reviewed stands in for the seller in a file that names none.
  product:
    - brand(name)?|manufacturer
    - (product|listing|app|place|property|location)(id|handle|asin)
    - (product|listing|app|place|property)(name|title)?|locationname
    - ({shop}|product|listing)(url|link|domain)
  head: ["heads?", "(noun|aspect|target)s?"]
  criterion: [criterion, criteria|category|aspect|dimension]
  stars: ["stars?", "(star|average|mean)?(rating|stars)"]
  count: [count, "n|number|votes|(numberof|num)ratings|ratings?count"]

# Review 1, Review 2...: a row for each seller, and a comment in each cell.
numbered: *numbered
# Headers that are also used for something else: a Name may be the shop's, and a Title the product's.
ambiguous: (name|title)s?
# Columns whose values repeat, and are no sellers.
attributes: >-
  .*(categor|countr|location|city|state|region|verif|colou?r|size|style|varia|lang|status|type|label|sentiment|version
  |month|year|date|time|source|topic|item|gender|recommend|helpful|badge|split|class|repl|respon|rating|page
  |trip|travell?er|room|device|industry|sector).*
# Parts of a nested record that are not the review: reply.text is no comment, and user.name no seller.
asides: .*(repl(y|ies)|responses?|answers?|owner|{person}|product|item|images?|photos?|videos?)
# Keys that hold a document's parts, and are no sellers.
wrappers: data|results?|items|records|rows|errors?|meta(data)?
# A file or a key with such a word in its name is a part of an export, and not a seller.
parts: >-
  (jan|feb)(r?uary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|(sept?|nov|dec)(ember)?|oct(ober)?
  |(19|20)\d\d([-_. ]?\d\d?){0,2}|\d\d?[-_.](\d\d?[-_.])?20\d\d|q[1-4]|(page|part|batch|chunk|week|month)[-_ ]?\d+

# Names that many buyers share. A masked name tells buyers apart only with a feedback score beside it.
anonymous: >-
  \W*(|0|n/?a|nan|none|null|lass|.?\*+.?|(anon(ymous)?|unknown|private|deleted|removed|inactive|hidden)([ _]?[a-z]+)?
  |([a-z.]+[ _]){0,4}(customer|user|buyer|member|shopper|reviewer|consumer|purchaser?|travell?er|guest|visitor|account
  |kunde|client)|guestuser|cliente( de)? amazon|client d.amazon|no name|name withheld)\W*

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
  (Translated by Google): ^\(Translated by Google\)\s*|\(Original\).*

# A file is from the first platform whose `known by` headers it has. Roles that an entry leaves out are found as above.
#   seller, comment, title, rating, date, buyer, id: the header; a list of comment headers is joined
#   out of: the best rating              day first: how it writes 03/04/2024
#   blank: what stands for no comment    titles: those it offers ready-made     repairs: a pattern, and what replaces it
#   statuses: a status, and the header and value that give it      notices: its own comments, in a file of any layout
platforms:
  Amazon, McAuley 2014 and 2018:
    {known by: [asin, reviewerID, overall], seller: asin, comment: reviewText, title: summary, rating: overall,
     date: unixReviewTime, buyer: reviewerID, out of: 5}
  Amazon, McAuley 2023:
    {known by: [parent_asin, user_id, text], seller: parent_asin, title: title, date: timestamp, buyer: user_id, out of: 5}
  Amazon, US customer reviews:
    {known by: [product_parent, review_body], seller: product_id, title: review_headline, buyer: customer_id, out of: 5}
  Amazon, fine foods:
    {known by: [ProductId, ProfileName, Score], seller: ProductId, title: Summary, buyer: UserId, out of: 5}
  Amazon, books:
    {known by: [Id, profileName, review/text], seller: Id, title: review/summary, buyer: User_id, out of: 5}
  Amazon, product pages:
    {known by: [asin], seller: asin}
  Datafiniti:
    {known by: [name, reviews.text, reviews.username], seller: name, buyer: reviews.username, date: reviews.date}
  Airbnb, Inside Airbnb:
    known by: [listing_id, reviewer_id, comments]
    seller: listing_id
    id: id
    notices:
      - (the host cancell?ed (this|my) reservation|th(e|is) reservation was cancell?ed)[^.]*\.\s+(this is )?an automated posting
  Booking.com, 515K reviews:
    known by: [Negative_Review, Positive_Review]
    comment: [Negative_Review, Positive_Review]
    rating: Reviewer_Score
    out of: 10
    day first: false
    blank: &nothing no (negative|positive)|n ?/?a|nil|no|none|nothing( at all| really| to (dislike|report|mention))?
    notices: [there are no comments available for this review]
    repairs:  # Its punctuation was stripped.
      \b((?:is|are|was|were|do|does|did|has|have|had|ca|wo|could|would|should)n) t\b: \1't
  Booking.com, scraped:
    {known by: [likedText, dislikedText], comment: [likedText, dislikedText], out of: 10, blank: *nothing}
  Booking.com, extranet:
    {known by: [review_text_liked, review_text_disliked], comment: [review_text_liked, review_text_disliked],
     out of: 10, blank: *nothing}
  eBay, GetFeedback:
    known by: [CommentText, CommentType]
    buyer: CommentingUser
    statuses:
      withdrawn: [CommentType, "(independently)?withdrawn"]
      as buyer: [Role, buyer]
    notices:
      - order (was )?delivered on time\W+with no issues
      - order completed successfully\W+tracked and on time
      - feedback was revised on [\w:-]+ [\d:]+
      - this seller successfully completed an order
  eBay, feedback page:
    known by: [From, When]
    statuses: {as buyer: [From, "seller:.*"]}
  Etsy, a shop's download:
    {known by: [reviewer, date_reviewed, star_rating, message], day first: false, out of: 5}
  Etsy, API:
    {known by: [shop_id, buyer_user_id, review], date: create_timestamp, id: transaction_id, out of: 5}
  Flipkart:
    known by: [Review Title, Review Paragraph]
    titles: &flipkart >-
      wonderful|awesome|excellent|perfect product|terrific( purchase)?|must buy|worth every penny|great product|super
      |simply awesome|highly recommended|fabulous|just wow|classy product|brilliant|mind-blowing purchase
      |best in the market|very good|pretty good|good( quality product| choice)?|nice( product)?|really nice
      |worth the money|value-for-money|delightful|fair|just okay|does the job|decent product|moderate|not good
      |could be way better|expected a better product|slightly disappointed|bad quality|not recommended at all
      |don't waste your money|waste of money|terrible product|utterly disappointed|worst experience ever
      |absolute rubbish|unsatisfactory|did not meet expectations|useless product|worthless|very poor|horrible|hated it
  Flipkart, products:  # Its Review is the title.
    {known by: [product_name, Rate, Review, Summary], comment: Summary, title: Review, titles: *flipkart}
  Olist:
    {known by: [review_comment_message], title: review_comment_title, comment: review_comment_message, out of: 5}
  Judge.me:
    {known by: [product_handle, body], title: title}
  Yotpo:
    {known by: [review_content, review_score, display_name], buyer: display_name, id: id, out of: 5}
  WooCommerce:
    {known by: [comment_post_ID, comment_content], buyer: comment_author, date: comment_date}
  Trustpilot, companies:
    {known by: [name, company_url], seller: name, out of: 5}
  Trustpilot, pages:
    {known by: [filtered, pending, text], title: title, id: id, out of: 5}
  Yelp:
    {known by: [business_id, user_id, stars, text], buyer: user_id, out of: 5}
  Google Local, McAuley:
    {known by: [gmap_id], seller: gmap_id, buyer: user_id, out of: 5}
  Google Maps, Apify:
    {known by: [title, publishedAtDate], seller: title, rating: stars, date: publishedAtDate, out of: 5}
  Google Maps, Outscraper:
    {known by: [name, author_title, review_text], seller: name, rating: review_rating, date: review_timestamp}
  Google Business Profile:
    {known by: [starRating, createTime], date: createTime, buyer: reviewer.displayName, out of: 5}
  TripAdvisor, Wang, Lu and Zhai:
    {known by: [Ratings.Overall, Content], seller: HotelInfo.HotelID, rating: Ratings.Overall, out of: 5}
  TripAdvisor, Li, Ott and Cardie:
    {known by: [offering_id, text], seller: offering_id, title: title, id: id}
  TripAdvisor, Apify:
    {known by: [placeInfo.name, text], seller: placeInfo.name, title: title, id: id, out of: 5}
  Google Play:
    {known by: [content, thumbsUpCount], date: at, out of: 5}
  Google Play Console:
    {known by: [Package Name, Review Text], seller: Package Name, date: Review Submit Date and Time, out of: 5}
  App Store:
    {known by: [isEdited, review], title: title, out of: 5}
  Steam:
    {known by: [review, timestamp_created], date: timestamp_created, buyer: author.steamid}
