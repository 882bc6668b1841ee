// A seller's comments, whole, with the opinion words marked. A piece of one is a text, or a pair of text and theme.
const LONG = 420; // Characters. A longer comment opens at its first marked word, and can be read on.
const textOf = piece => typeof piece === "string" ? piece : piece[0];
const wholeText = comment => comment.text ??= comment.pieces.map(textOf).join("");

function commentsCard(seller, { comments, themes, profiles }) {
  const profile = profiles.find(profile => profile.dimension === state.dimension);
  const change = seller.changes.find(change => String(change.at) === state.change);
  const wanted = theme => state.theme ? isChosen(theme)
    : (!profile || theme.dimension === profile.dimension) && (!state.rating || theme.rating === Number(state.rating));
  let chosen = profile || state.rating ? comments.filter(comment => comment.themes.some(at => wanted(themes[at]))) : comments;
  if (state.repeat) chosen = chosen.filter(comment => comment.repeat).sort((a, b) => b.copies - a.copies);
  if (change) chosen = behind(change, chosen);

  const list = element("ul.comments"), foot = element("div"), status = element("span.soft", { role: "status" });
  const refresh = () => {
    const typed = (state.find ?? "").trim().toLowerCase();
    const found = typed ? chosen.filter(comment => wholeText(comment).toLowerCase().includes(typed)) : chosen;
    const order = change ? ", the most telling first" : data.dates && !state.repeat ? ", newest first" : "";
    status.textContent = count(sum(found.map(comment => comment.copies)), "comment") + (found.length > 1 ? order : "");
    foot.replaceChildren(paged(list, found, comment => quote(comment, themes, wanted), 10));
  };
  refresh();

  const clear = (label, cleared) => element("button.chip", { "aria-pressed": true, onclick: () => update({ ...cleared, shown: null }, "comments") }, label, " ✕");
  const sign = (rating, label) => element("button.chip", {
    id: `sign ${rating}`, "aria-pressed": (state.rating ?? null) === rating,
    onclick: () => update({ rating, theme: null, change: null, shown: null }),
  }, label);
  return card("Comments", { id: "comments" },
    element("div.controls", searchBox("Find words", "find", refresh), sign(null, "All"), sign("-1", "Complaints"), sign("1", "Praise"),
      profile && clear(said(titleOf(profile.dimension, profile)), { dimension: null, theme: null }),
      state.theme && clear(state.theme === RARER ? "rarer themes" : said(themes.find(isChosen)?.own ?? state.theme), { theme: null }),
      change && clear(`Behind the change of ${day(change.date)}`, { change: null }),
      state.repeat && clear("Repeats", { repeat: null }), status),
    seller.quoted < seller.comments && hint(`To stay small, this report holds ${number(seller.quoted)} of this seller's `,
      `${count(seller.comments, "comment")}: the newest on each theme, and complaints before praise. Scores and themes count them all.`),
    list, foot);
}

const behind = (change, comments) => comments.filter(comment => change.rows.includes(comment.row))
  .sort((a, b) => change.rows.indexOf(a.row) - change.rows.indexOf(b.row));

function quote(comment, themes, wanted = () => true) {
  const text = wholeText(comment), isMarked = piece => typeof piece !== "string" && wanted(themes[piece[1]]);
  const between = (from, to) => {
    let end = 0;
    return comment.pieces.map(piece => {
      const start = end, part = textOf(piece).slice(Math.max(from - start, 0), Math.max(to - start, 0));
      end += textOf(piece).length;
      if (!part || !isMarked(piece)) return part;
      const { rating, own, dimension } = themes[piece[1]];
      return element(rating < 0 ? "mark.against" : "mark.for", { title: `${rating < 0 ? "Complaint" : "Praise"}: ${own ?? dimension}` }, part);
    });
  };
  const paragraph = (...children) => element("p.said", { dir: "auto", lang: languageOf(text, comment.language) }, children);
  let shown = paragraph(between(0, text.length)), more = null;
  if (text.length > LONG) {
    const whole = shown, unmarked = comment.pieces.slice(0, Math.max(comment.pieces.findIndex(isMarked), 0));
    const first = sum(unmarked.map(piece => textOf(piece).length));
    const from = first < 160 ? 0 : Math.max(text.lastIndexOf(" ", first - 100) + 1, first - 160), limit = from + LONG - 80;
    const to = limit >= text.length ? text.length : Math.max(text.lastIndexOf(" ", limit), limit - 30);
    const brief = shown = paragraph(from > 0 && "… ", between(from, to), to < text.length && " …");
    more = element("button.plain", { "aria-expanded": false }, "Read the whole comment");
    more.onclick = () => {
      const opening = brief.isConnected;
      (opening ? brief : whole).replaceWith(opening ? whole : brief);
      more.setAttribute("aria-expanded", opening);
      more.textContent = opening ? "Show less" : "Read the whole comment";
    };
  }
  const rating = comment.rating === null ? null
    : data.scale === "stars" ? `${+comment.rating.toFixed(1)}\u00a0★` : `${["negative", "neutral", "positive"][comment.rating + 1]} feedback`;
  const notes = [comment.date && day(comment.date), rating, comment.copies > 1 && `written ${number(comment.copies)} times`,
    comment.repeat && `counts for less: ${comment.repeat}`].filter(Boolean);
  return element("li", shown, element("div.notes.soft", notes.length > 0 && element("span", notes.join(" · ")), more));
}
