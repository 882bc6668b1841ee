// Who hears these words? They are looked for in every comment that the report holds.
const SEARCH_HELP = "Put commas between words to find any of them. “Hygiene” also finds “unhygienic”, unless it is in quotes.";

// One apostrophe, one Hindi nasal and no accents. No letter moves, so a match here is a match in the comment.
const plain = text => text.replace(/[’‘ʼ`´]/g, "'").replace(/[“”]/g, '"').replaceAll("\u0901", "\u0902")
  .replace(/[À-ɏ\u0958-\u095f]/g, letter => letter.normalize("NFD")[0]);

// A long word is found inside others, and without its last "e" or "s". A short one must start them, or "hair" would find "chair".
function patternOf(typed = "") {
  const letter = "[\\p{L}\\p{M}\\p{N}]", edge = `(?<!${letter}(?=${letter}))`;
  const terms = plain(typed).split(",").map(term => term.trim()).filter(term => /[^"\s]/.test(term)).map(term => {
    const words = term.replace(/^"|"$/g, "").replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+")
      .replace(/([क-ह])\u093c?/g, "$1\u093c?"); // Writers put in or leave out the dot under a Hindi letter.
    if (/^".+"$/.test(term)) return edge + words + edge;
    return `${/^\p{L}{5,}$/u.test(words) ? words.replace(/(?<=.{5})e?s?$/i, "") : edge + words}${letter}*`;
  });
  return terms.length ? new RegExp(terms.join("|"), "giu") : null;
}

// Where the words are in a comment, each with the `opinion` that is nearest in its sentence, and not past a "but".
function matchesIn(comment, pattern) {
  const { text, marks } = read(comment);
  return [...(comment.plain ??= plain(text)).matchAll(pattern)].map(({ 0: words, index: start }) => {
    const end = start + words.length, gap = mark => text.slice(Math.min(mark.end, end), Math.max(mark.start, start));
    const near = marks.filter(mark => !/[.!?।\n]|\bbut\b/i.test(gap(mark))).sort((a, b) => gap(a).length - gap(b).length);
    return { start, end, opinion: near[0]?.opinion };
  });
}

async function searchPage() {
  await Promise.all(sellers.map(detailsOf));
  const results = element("div"), held = sum(sellers.map(seller => seller.quoted));
  const refresh = () => results.replaceChildren(...(state.q ?? "").trim().length > 1 && patternOf(state.q) ? searchResults(state.q)
    : [card("Every theme", hint(trendNote(market.stretches)), bothSigns(themes, 15))]);
  refresh();
  return [element("h1", "Who hears what?"),
    element("section", element("div.controls.wide", searchBox("Words or a theme, such as: dirty, hygiene", "q", refresh)),
      hint(SEARCH_HELP, held < market.comments && ` Words are counted in the ${number(held)} comments that this report holds, of ${number(market.comments)}. Themes count them all.`),
      results)];
}

function searchResults(typed) {
  const pattern = patternOf(typed), beside = new Map();
  const counted = sellers.map(seller => {
    const counts = { seller, mentions: 0, complaints: 0 };
    for (const comment of seller.details.comments) {
      const found = new Set(matchesIn(comment, pattern).map(({ opinion }) => opinion?.theme));
      if (found.size) counts.mentions += comment.copies;
      if ([...found].some(theme => theme?.rating < 0)) counts.complaints += comment.copies;
      for (const theme of found) beside.set(theme, (beside.get(theme) ?? 0) + comment.copies);
    }
    return counts;
  }).filter(({ mentions }) => mentions).sort((a, b) => b.complaints - a.complaints || b.mentions - a.mentions || a.seller.comments - b.seller.comments);

  // A theme is about the words if its name has them, or if they are in a fair part of its comments.
  const fit = theme => plain(theme.theme).search(pattern) >= 0 ? Infinity : beside.get(theme) ?? 0;
  const about = themes.filter(theme => fit(theme) > Math.max(1, theme.comments / 20)).sort((a, b) => fit(b) - fit(a) || 0);
  const total = column => sum(counted.map(counts => counts[column]));
  const cell = (seller, comments, rating) => !comments ? "–"
    : link("seller", { name: seller.name, find: typed, rating, go: "comments" }, element("span.tally", number(comments)));
  return [element("p.lead", { role: "status" }, !counted.length ? "No comment has these words."
    : `Found in ${count(total("mentions"), "comment")} about ${count(counted.length, "seller")}. In ${count(total("complaints"), "comment")} it is part of a complaint.`),
  element("div.pair",
    counted.length > 0 && card("By seller", longTable(["Seller", "In a complaint", "Mentioned", "All its comments"], counted,
      ({ seller, mentions, complaints }) => [sellerLink(seller), cell(seller, complaints, -1), cell(seller, mentions), number(seller.quoted)])),
    about.length > 0 && card("Themes with these words", hint("A theme also holds the comments that say it in other words."), bothSigns(about, 6)))];
}
