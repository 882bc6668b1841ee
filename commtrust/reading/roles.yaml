# How a column gets its role. Its header and its cells give clues, each role gives points for clues, and the column
# with the most points wins. The roles choose in the order of `roles`, from the columns that are left.

# The clues of a header: the kind of each of its words. A plural needs no entry, nor do two words run together.
# A word that is not here is `unknown`. "+buyer" is the clue that some header of the table has a word of that kind.
words:
  seller: >-
    seller shop store company vendor merchant retailer supplier business hotel restaurant gmap offering
    विक्रेता दुकान vendeur vendedor verkäufer магазин 店铺 商家 酒店 餐厅 店名
  firm: >-
    airline airport lounge bank insurer lender firm outlet branch dealer dealership trader provider agency employer
    organisation organization establishment cafe hostel resort hospital clinic doctor physician dentist professor
    teacher instructor university college school gym salon attraction venue museum businessunit empresa entreprise
    tienda loja toko restaurante restoran org corporation institute institution motel supermarket pharmacy bakery
    agent broker courier carrier contractor operator lawyer tutor surgeon winery brewery roaster banque
    magasin unternehmen azienda agence
  brand: brand manufacturer
  product: >-
    product listing app application place property asin drug medicine movie film game book course recipe tour package
    producto produto produit produkt produk lugar anime album wine beer prodotto ürün товар 商品 产品 상품
  item: item sku model phone laptop car
  location: location
  buyer: >-
    buyer reviewer author customer consumer guest member commenter rater contributor client passenger patient shopper
    nickname critic student autor auteur usuario usuário cliente utilisateur pengguna kullanıcı खरीदार ग्राहक автор
    пользователь 用户 작성자
  user: user profile
  by: by from
  sold: sold
  review: >-
    review comment feedback testimonial avis commentaire comentario comentário reseña resena opinión avaliação
    recensione commento kommentar rezension ulasan komentar yorum opinia отзыв комментарий 评论 评价 評論 리뷰 レビュー
    टिप्पणी समीक्षा
  text: >-
    text content body message remark opinion caption paragraph quote texto texte testo contenido contenu conteúdo inhalt
    isi текст 内容 本文 내용
  description: description desc
  side: pro con liked disliked like dislike positive negative advantage disadvantage
  title: title titre titulo título titel titolo judul başlık заголовок 标题 제목
  headline: headline heading header head subject शीर्षक
  summary: summary
  rating: >-
    rating star rated bubble bewertung sterne calificacion calificación puntuacion puntuación valoracion valoración
    estrella nota étoile bintang оценка voto puan ocena рейтинг 评分 評分 星级 評価 평점 별점 रेटिंग
  score: score rate quality grade point note satisfaction
  overall: overall
  sentiment: sentiment polarity type
  date: date time datetime timestamp when at dated fecha datum tanggal waktu tarih дата 日期 时间 날짜 작성일 तारीख दिनांक
  posted: created create creation posted post published publish publication submitted submission written reviewed added
  name: name handle slug nom nombre nome nama имя
  email: email
  id: id no number code uuid identifier steamid
  key: key
  url: url link uri href domain
  status: status state curated approved moderation
  copy: clean cleaned processed preprocessed lemmatized stemmed token translated translation snippet preview short html
  column: column
  holder: holder
  address: address latitude longitude lat lng
  # What is said about a row or its parties, and is none of the roles.
  detail: >-
    category country city town region province nationality language lang locale territory colour color size
    style variant variation version month year day week topic aspect theme tag keyword gender age recommend recommended
    recommendation helpful helpfulness useful vote badge verified verification split class trip travel traveller
    traveler room seat cabin route aircraft origin destination device os industry sector cuisine duration night length
    sort order filter page count total num average avg mean price cost currency image photo picture pic avatar video
    job position role occupation employment department level condition purpose mode method channel platform marketplace
    emotion flag option meal genre season segment tier rank word difficulty ciudad pais país pays ville idioma
    neighborhood neighbourhood district county zone service food comfort cleanliness staff wifi money entertainment
    beverage legroom ambience priority quantity
  # What is not the review at all.
  aside: >-
    reply replies replied response resp answer owner developer respuesta réponse balasan scrape scraped crawl crawled
    fetched retrieved extracted collected synced joined since birth release launch error predicted
  filler: >-
    the of on for and out to in data result record row entry entries list array info detail meta metadata attribute
    properties node edge field label value display full raw source utc iso unix ms given left your first
    unnamed index

# The clues of its cells: the share of each kind. A cell is a `date` or a `stamp` (a date as a number) if it reads as
# one, and otherwise of the first kind that it matches. Of the column as a whole there are:
#   filled, empty       the share of cells that are not blank, and whether all are
#   prose, long         the share of sentences that differ, and how long they are
#   groups, together    whether a few values repeat, and whether each one's rows stand together
#   constant, steady    whether it has one value throughout, or one for each seller
#   fives               whether it holds the whole numbers up to 5, again and again
cells:
  flags: true|false|yes|no|y|n|oui|non|ja|nein|s[ií]|sim|não|ya|tidak|(not |un)?verified( \w+)?
  stated: '\D{0,12}\d\d?([.,]\d+)? ?(stars?\b|(/|out of|of|von|sur|de) ?(5|10)\b).{0,20}|[★☆⭐️ ]+'
  signs: (positive|neutral|negative)( feedback)?( rating)?
  scale: '[-+]?(10|\d)([.,]\d+)?(e\+?0[01]?)?'
  numbers: '\W*\d[\W\d]*'
  pages: 'http\S*(page\w*[=/]\d+|-or\d+-|_P\d+\.htm)\S*'
  records: '\[?\{["''].*'
  links: (https?:|www\.|/)\S+
  stores: (google )?play( ?store)?|(apple )?app ?store|ios|android
  initials: ([a-z]\. ?){1,3}
  measures: (?-i:(\d[\d.,]*|an?) [a-z]+( [a-z]+)?)
  codes: '[!-~]*\d[!-~]*'
  sentences: (\S+\s+){3}.+|.*[\u0e00-\u0e7f\u3040-\u9fff]{6}.*
  places: >-
    (?-i:[A-Z]{2})|(.*, )?((new|north|south) )?(u\.?s\.?a?\.?|uk|uae|united (kingdom|states|arab).*|hong kong
    |saudi arabia|sri lanka|czech republic|africa|argentina|australia|austria|bangladesh|belgium|brazil|bulgaria|canada
    |chile|china|colombia|croatia|denmark|egypt|england|finland|france|germany|greece|hungary|iceland|india|indonesia
    |iran|ireland|israel|italy|japan|kenya|korea|malaysia|mexico|morocco|nepal|netherlands|nigeria|norway|pakistan
    |philippines|poland|portugal|qatar|romania|russia|scotland|singapore|spain|sweden|switzerland|taiwan|thailand|turkey
    |ukraine|vietnam|wales|zealand|arizona|california|carolina|colorado|florida|georgia|illinois|michigan|ohio|ontario
    |pennsylvania|texas|virginia|washington|amsterdam|atlanta|bangalore|bangkok|barcelona|beijing|bengaluru|berlin
    |birmingham|boston|cairo|chennai|chicago|dallas|delhi|dubai|dublin|edinburgh|glasgow|houston|hyderabad|istanbul
    |jakarta|karachi|kolkata|lahore|lisbon|london|los angeles|madrid|manchester|melbourne|miami|montreal|moscow|mumbai
    |munich|paris|pune|rome|san francisco|seattle|shanghai|sydney|tokyo|toronto|vancouver|vienna|york)
  words: .*

# A role takes the best column that has the points it `needs`. One that has `sure` asks first if the column has fewer
# than that, or has a rival. `only if` is a clue without which few points are no reason to ask, and `or else` ends
# the question.
# "a b" gives points for both clues together. `exact` is a header that is the role's own name.
# A kind of word that a role does not list costs it 6 points.
roles:
  seller:
    needs: 4
    sure: 4
    or else: &by_file ", or seller_column='file name' if each file is of one seller"
    points:
      {exact: 5, filler: 0, unknown: -1.5, aside: -20, flags: -10, empty: -7,
       seller: 8, firm: 6, sold by: 8, name: 0.5, id: 0, url: -2, title: 0, text: 0, user: -1.5, product: 0, posted: 0,
       holder name: 4.5, holder title: 4.6, holder id: 4.6, holder key: 5, holder url: 6.5,
       codes: -0.3, scale: -3, id scale: 3, key scale: 3, stated: -10, dates: -6, stores: -6, prose: -2, long: -6}
  # Pros and cons: every such column is taken.
  side:
    needs: 4
    points:
      {filler: 0, unknown: -1.5, aside: -20, side: 1, review: 0, text: 0, description: 0, user: 0, buyer: 0,
       side sentences: 4, side words: 4, side review: 1}
  comment:
    needs: 3
    sure: 4
    or else: ", or to a list of columns to join"
    points:
      {exact: 6, filler: 0, unknown: 0, aside: -20, flags: -10, empty: -5.5,
       review: 5, text: 3.5, description: -2.5, summary: -2.5, score: -1, copy: -3, column: 0, posted: 0,
       description long: -3, summary long: -3, copy long: -3, review description: 5, description +buyer: 5,
       buyer: -4, buyer review: 4, buyer text: 4, review text empty: 1,
       user: 0, seller: -1.5, firm: -1.5, product: -1.5, item: -1.5, brand: -1.5,
       seller description: -10, firm description: -10, product description: -10, item description: -10,
       prose: 5, long: 3, filled: 1, steady: -2, scale: -7, stated: -7, signs: -5, numbers: -7, stamps: -7,
       dates: -7, links: -10, records: -20, measures: -4, codes: -2}
  # What is reviewed stands in for the seller in a file that names none.
  product:
    needs: 3.75
    sure: 5.75
    or else: *by_file
    points:
      {filler: 0, unknown: 1.5, aside: -20, flags: -10, empty: -20, constant: -20,
       brand: 9, product: 7, seller: 7, firm: 7, item: 2.5, location: 0, location name: 4.5, location id: 6.5,
       name +address: 3, name +address groups: -2.5, unknown name +address: -3,
       name: 2, id: 1.5, url: 1.5, url groups: 2, product url: -2.5, unknown name: -1.5, unknown id: -0.5,
       unknown url: -2.5, unknown text: -1, product unknown: -3, product location: -5,
       title: 1, text: 0, holder: 0, groups: 2.5, together: 0.5, sparse: -3,
       numbers: -1, stamps: -1, scale: -1, stated: -10, signs: -10, dates: -10, measures: -5, initials: -2,
       pages: -10, stores: -10, places: -10, name places: 10, prose: -2, long: -6}
  title:
    needs: 3.5
    points:
      {filler: 0, unknown: -1.5, aside: -20, flags: -10, empty: -10, title: 4, headline: 5.5, summary: 4, review: 3, text: 0,
       buyer: -3, user: -3, title groups: -2, steady: -2,
       scale: -10, numbers: -10, dates: -10, stated: -2}
  rating:
    needs: 4.4
    sure: 6
    only if: scale
    or else: ", or rating_column='none'"
    points:
      {exact: 5, filler: 0, unknown: -1.5, aside: -20, flags: -10, empty: -10,
       rating: 6, score: 4, overall: 4, sentiment: -3, sentiment signs: 6, sentiment score: -4, review: 1.5, buyer: 0.5, user: 0.5,
       posted: 0, text: -1, id: -4, seller: -2, firm: -2, product: -2, item: -2, column: 0,
       scale: 4, fives: 2, rating fives: -2, score fives: -2, column scale groups: 3, sentences: -5,
       signs: 4, stated: 8, dates: -10, long: -10,
       steady: -1.9, exact steady: -4.2, seller steady: -4, firm steady: -4, product steady: -4}
  date:
    needs: 3.5
    sure: 6
    only if: dates
    or else: ", or date_column='none'"
    points:
      {exact: 5, filler: 0, unknown: -1, aside: -20, flags: -10, empty: -10,
       date: 5, posted: 1, review: 2, buyer: -1, user: -1, column: 0, text: 0,
       dates: 10, date stamps: 10.5, posted stamps: 5, filled: 1, steady: -3}
  buyer:
    needs: 2.5
    points:
      {exact: 5, filler: 0, unknown: -2, aside: -20, flags: -10, empty: -20,
       buyer: 6, user: 6, by: 4, name: 3, email: 3, id: 0, buyer id: 7, user id: 7, review: -2, posted: 0,
       scale: -6, numbers: -3, stamps: -3, stated: -10, dates: -6, measures: -6, links: -4, places: -3, long: -10,
       initials: -10, groups: -1, steady: -7}
  id:
    needs: 4
    points: {filler: 0, unknown: -2, id: 4, review id: 4, groups: -5, empty: -10}
  status:
    needs: 4
    points: {filler: 0, unknown: -2, status: 4, review status: 1, posted: 0}

# The other tables' columns are known by header alone: the role's name, or one of these.
headers:
  head: noun aspect target
  criterion: criteria category aspect dimension
  stars: star rating starrating averagerating meanrating averagestars meanstars
  count: n number vote numberofratings numratings ratingcount ratingscount
