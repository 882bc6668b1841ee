# What the reader knows about other people's files.
# Each pattern must match a whole text, in any case. roles.yaml says how columns are chosen.

# Review 1, Review 2...: a row for each seller, and a comment in each cell.
numbered: (review|comment|feedback)(text)?\d+
# A cell that is no header: seven words, or three and a full stop. A survey's header may be a long question.
sentence: '\s*([^\s?]+\s+){6}[^\s?][^?]*|\s*(\S+\s+){2}.*[^.\s]{4}[.!]+\s*'
# What a column of statuses says of a row that the platform or the shop did not publish.
rejected: rejected|spam|trash(ed)?|declined|denied|disapproved|removed|deleted
# A file or a key with such a word in its name is a part of an export, and not a seller.
parts: >-
  (jan|feb)(r?uary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|(sept?|nov|dec)(ember)?|oct(ober)?
  |(19|20)\d\d([-_. ]?\d\d?){0,2}|\d\d?[-_.](\d\d?[-_.])?20\d\d|q[1-4]|(page|part|batch|chunk|week|month)[-_ ]?\d+

# Names that many buyers share. A masked name tells buyers apart only with a feedback score beside it.
anonymous: >-
  \W*(|0|n/?a|nan|none|null|lass|.?\*+.?|([a-z]\. ?){1,3}|(anon(ymous)?|unknown|private|deleted|removed|inactive|hidden)([ _]?[a-z]+)?
  |(?!(one|same|test|fake) )([a-z.]+[ ]){0,4}(customer|user|buyer|member|shopper|reviewer|consumer|purchaser?
  |travell?er|guest|visitor|account|kunde|client)|(guest|amazon|google|verified)_?(user|customer|buyer)
  |cliente( de)? amazon|client d.amazon|no name|name withheld|(current|former) employee - .*)\W*

# Only what a file cannot show. It is from the first platform whose `known by` headers it has.
#   columns: a role and its header, where that misleads; null if no column has the role
#   out of: the best rating              day first: how it writes 03/04/2024
#   titles: those it offers ready-made   repairs: a pattern, and what replaces it
#   statuses: a status, and the header and value that give it      notices: its own comments, in a file of any layout
platforms:
  Amazon, McAuley 2023:  # An asin is one colour or size of the product.
    {known by: [parent_asin, user_id, text], columns: {product: parent_asin}}
  Amazon, US customer reviews:
    {known by: [product_parent, review_body], columns: {product: product_id}}
  Amazon, books:
    {known by: [Id, profileName, review/text], columns: {product: Id}}
  Amazon, other dumps:
    {known by: [asin], columns: {product: asin}}
  Datafiniti:
    {known by: [name, reviews.text, reviews.username], columns: {product: name}}
  Google Maps, Apify:
    {known by: [title, publishedAtDate, totalScore], columns: {product: title}}
  Airbnb, Inside Airbnb:
    known by: [listing_id, reviewer_id, comments]
    columns: {product: listing_id}
    notices:
      - (the host (has )?cancell?ed \w+ \w+|th(e|is) reservation was cancell?ed)[^.]*\.\s+(this is )?an automated posting
  Booking.com, 515K reviews:
    known by: [Negative_Review, Positive_Review, Reviewer_Score]
    out of: 10
    day first: false
    notices: [there are no comments available for this review]
    repairs:  # Its punctuation was stripped.
      \b((?:is|are|was|were|do|does|did|has|have|had|ca|wo|could|would|should)n) t\b: \1't
  Booking.com, scraped:
    {known by: [review_text_liked, review_text_disliked], out of: 10}
  eBay, Feedback API:  # A role is that of whoever left the feedback.
    known by: [feedbackEnteredDate, commentType]
    columns: {seller: null, product: null, rating: commentType, buyer: providerUserDetail.userId}
    statuses: {as buyer: [providerUserDetail.role, seller], automatic: [automatedFeedback, "true"]}
  eBay, GetFeedback:  # A role is that of whoever got it.
    known by: [CommentText, CommentType]
    columns: {product: null, comment: CommentText, rating: CommentType, buyer: CommentingUser}
    statuses: {as buyer: [Role, buyer], withdrawn: [CommentType, "(independently)?withdrawn"]}
    notices:
      - order (was )?delivered on time\W+with no issues
      - order completed successfully\W+tracked and on time
      - feedback was revised on [\w:-]+ [\d:]+
      - this seller successfully completed an order
  eBay, feedback page:
    {known by: [From, When], columns: {product: null}, statuses: {as buyer: [From, "seller:.*"]}}
  Etsy, a shop's download:
    {known by: [reviewer, date_reviewed, star_rating, message], day first: false}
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
  Flipkart, products:
    {known by: [product_name, Rate, Review, Summary], columns: {comment: Summary, title: Review}, titles: *flipkart}
  Yotpo:  # Its comment is the shop's reply.
    {known by: [Review Content, Comment Content], columns: {comment: Review Content, date: Review Creation Date}}
