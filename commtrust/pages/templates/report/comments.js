// A seller's comments, whole, with the opinion words marked. A piece of one is a text, or a text and its kind of opinion.
const LONG = 420; // Characters. A longer comment opens at the words that it was chosen for, and can be read on.

// A comment with its `text`, and the `marks` in it.
function read(comment) {
  if (comment.marks) return comment;
  Object.assign(comment, { text: "", marks: [] });
  for (const [words, kind] of comment.pieces.map(piece => [piece].flat())) {
    const start = comment.text.length;
    comment.text += words;
    if (kind !== undefined) comment.marks.push({ start, end: comment.text.length, opinion: kinds[kind] });
  }
  return comment;
}

function commentsCard(seller, profile) {
  const { comments, stretches } = seller.details, theme = chosenTheme(), rating = Number(state.rating);
  const change = seller.changes.find(change => String(change.at) === state.change);
  const wanted = opinion => (!profile || opinion.dimension === profile.dimension) && (theme ? opinion.theme === theme : !rating || opinion.theme.rating === rating);
  let chosen = profile || rating ? comments.filter(comment => comment.kinds.some(at => wanted(kinds[at]))) : comments;
  if (state.repeat) chosen = chosen.filter(comment => comment.repeat).sort((a, b) => b.copies - a.copies);
  if (change) chosen = behind(change, chosen);
  // A large report holds only some of a theme's comments.
  const heard = theme && heardBy(seller, rating, profile?.dimension).find(heard => heard.theme === theme);

  const list = element("ul.comments"), foot = element("div"), status = element("span.soft", { role: "status" });
  const refresh = () => {
    // Among complaints, the words must be in one: "clean, but slow" is no complaint about being clean.
    const pattern = patternOf(state.find), counts = ({ opinion }) => theme || !rating || opinion?.theme.rating === rating;
    const matches = comment => pattern ? matchesIn(comment, pattern).filter(counts) : [];
    const found = pattern ? chosen.filter(comment => matches(comment).length) : chosen;
    const order = change ? ", the most telling first" : stretches.length && !state.repeat ? ", newest first" : "";
    const held = sum(found.map(comment => comment.copies)), all = !pattern && !change && !state.repeat && heard?.comments || held;
    status.textContent = (held < all ? `${number(held)} of ` : "") + count(all, "comment") + (found.length > 1 ? order : "");
    foot.replaceChildren(paged(list, found, comment => quote(comment, wanted, matches(comment)), 10));
  };
  refresh();

  const clear = (label, cleared) => chip(null, [label, " ✕"], true, cleared, "comments");
  const sign = (rating, label) => chip(`sign ${rating}`, label, (state.rating ?? null) === rating, { rating, theme: null, change: null });
  return card(theme ? ["Comments: ", quoted(theme.theme)] : "Comments", { id: "comments" },
    theme && sellers.length > 1 && hint(element("a", { href: themeAddress(theme) }, "Who else hears it?")),
    heard && trendChart(theme, heard.trend, stretches),
    element("div.controls", searchBox("Find words", "find", refresh), sign(null, "All"), sign("-1", "Complaints"), sign("1", "Praise"),
      profile && clear(said(titleOf(profile.dimension, profile)), { dimension: null }),
      theme && clear(said(theme.theme), { theme: null }),
      change && clear(`Behind the ${change.lasting ? "change" : "blip"} of ${day(change.date)}`, { change: null }),
      state.repeat && clear("Repeats", { repeat: null }), status),
    state.theme && !theme && element("p.notice", "This report has no theme called ", quoted(state.theme), "."),
    seller.quoted < seller.comments && hint(`To stay small, this report holds ${number(seller.quoted)} of this seller's `,
      `${count(seller.comments, "comment")}: the newest on each theme, and complaints before praise. Scores and themes count them all.`),
    !chosen.length && heard?.example && element("p", "From one of them: ", quoted(heard.example)),
    list, foot);
}

const behind = (change, comments) => comments.filter(comment => change.rows.includes(comment.row))
  .sort((a, b) => change.rows.indexOf(a.row) - change.rows.indexOf(b.row));

// Part of a text as nodes, with its marks, and the matches of a search inside or across them.
function marked(text, from, to, marks, matches) {
  const inner = [...marks, ...matches].flatMap(({ start, end }) => [start, end]).filter(at => from < at && at < to);
  const edges = [...new Set([from, ...inner, to])].sort((a, b) => a - b);
  return edges.slice(0, -1).map((at, step) => {
    const holds = ({ start, end }) => start <= at && at < end, words = text.slice(at, edges[step + 1]);
    const part = matches.some(holds) ? element("b.found", words) : words, theme = marks.find(holds)?.opinion.theme;
    return theme ? element(theme.rating < 0 ? "mark.against" : "mark.for", { title: `${theme.rating < 0 ? "Complaint" : "Praise"}: ${theme.theme}` }, part) : part;
  });
}

// The ends of an excerpt that holds this place: at spaces if any are near, and never inside an emoji or a syllable.
function excerpt(text, place) {
  const letters = new Intl.Segmenter().segment(text);
  const cut = at => at >= text.length ? text.length : letters.containing(Math.max(text.lastIndexOf(" ", at), at - 30)).index;
  const from = place < 160 ? 0 : cut(place - 100);
  return [from, cut(from + LONG - 80)];
}

function quote(comment, wanted = () => true, matches = []) {
  const { text } = read(comment), marks = comment.marks.filter(({ opinion }) => wanted(opinion));
  const paragraph = (from, to) => element("p.said", { dir: "auto", lang: languageOf(text, comment.language) },
    from > 0 && "… ", marked(text, from, to, marks, matches), to < text.length && " …");
  const whole = paragraph(0, text.length), brief = text.length > LONG && paragraph(...excerpt(text, (matches[0] ?? marks[0])?.start ?? 0));
  const more = brief && element("button.plain", { "aria-expanded": false, onclick: () => {
    const opening = brief.isConnected;
    (opening ? brief : whole).replaceWith(opening ? whole : brief);
    more.setAttribute("aria-expanded", opening);
    more.textContent = opening ? "Show less" : "Read the whole comment";
  } }, "Read the whole comment");
  const rating = comment.rating === null ? null
    : data.scale === "stars" ? `${+comment.rating.toFixed(1)}\u00a0★` : `${["negative", "neutral", "positive"][comment.rating + 1]} feedback`;
  const notes = [comment.date && day(comment.date), rating, comment.copies > 1 && `written ${number(comment.copies)} times`,
    comment.repeat && `counts for less: ${comment.repeat}`].filter(Boolean);
  return element("li", brief || whole, element("div.notes.soft", notes.length > 0 && element("span", notes.join(" · ")), more));
}
