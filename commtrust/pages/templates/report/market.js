// How does the market look, and who is worst?
const FEW = 12; // So few sellers are their own distribution.

function marketPage() {
  const changed = sellers.filter(seller => seller.changes.some(change => change.lasting)).length;
  const repeating = sellers.filter(seller => seller.repeats.length).length;
  return [
    element("h1", `What buyers say about ${count(sellers.length, "seller")}`),
    element("p.lead", marketLead()),
    data.uncomplaining && element("p.soft.graded", gradedNote()),
    ranked.length > 0 && element("ul.facts",
      fact(ranked.length > 1 ? "The average seller" : "Trust score", points(market.trust), link("about", {}, "What does the score mean?")),
      fact("Comments with a complaint", percent(market.complaining / market.comments), `${number(market.complaining)} of ${number(market.comments)}`),
      fact("Sellers that clearly changed", data.untimed ? "–" : number(changed), link("changes", {}, data.untimed ? "Why is this not known?" : "What changed?")),
      repeating || data.discounts ? fact("Sellers with repeats", number(repeating), link("repeats", {}, "Whose feedback repeats?"))
        : fact("Sellers with repeats", "–", "Not looked for")),
    ranked.length > FEW && element("div.overview",
      card("How the scores are spread", hint("Sellers by trust score, orange below the average. Choose a bar to list them."),
        histogram(ranked.map(seller => seller.trust), (from, to) => update({ from, to, q: null, shown: null }, "sellers"))),
      extremes("Lowest", sorted(ranked, "-trust").slice(0, 5), "-"), extremes("Highest", sorted(ranked, "trust").slice(0, 5), "")),
    sellerTable(),
    themes.length > 0 && marketThemes(),
  ];
}

function marketLead() {
  if (!ranked.length) return "No praise or complaint was found in these comments, so no seller can be ranked.";
  const [first, second] = ranked, last = ranked.at(-1);
  if (!second) {
    return [sellerLink(first), ` scores ${points(first.trust)}${data.own ? "" : `, and probably deserves ${likely(first)}`}. `,
      "There is no other score to compare it with."];
  }
  const sharing = ({ rank }) => ranked.filter(seller => seller.rank === rank).length;
  const clear = probabilityBetter(first, second) >= SURE;
  const top = sharing(first) > 1
    ? `${number(sharing(first))} sellers share the highest trust score, ${scored(first)}. `
    : [sellerLink(first), ` has the highest trust score, ${scored(first)}. `, !data.own && ["Its lead over ", sellerLink(second),
      " is ", link("compare", { a: first.name, b: second.name }, clear ? "clear" : "too close to call"), ". "]];
  if (last.rank === 1 || ranked.length === 2) return top;
  return [top, sharing(last) > 1 ? `${number(sharing(last))} share` : [sellerLink(last), " has"], ` the lowest, ${scored(last)}.`];
}

function extremes(title, some, direction) {
  const why = seller => direction && seller.complaint !== null ? quoted(themes[seller.complaint].theme) : `${complaintShare(seller)} with a complaint`;
  return card(title, element("ol.extremes", some.map(seller => element("li",
    element("span", sellerLink(seller), element("small.soft", count(seller.comments, "comment"), " · ", why(seller))),
    element("b.number", scored(seller))))),
  element("button.plain", { onclick: () => update({ sort: `${direction}trust`, from: null, to: null, q: null, shown: null }, "sellers") },
    `All sellers, ${title.toLowerCase()} first`));
}

// Each order puts the highest first, or the lowest if its key starts with "-". Sellers with no value come last.
const ORDERS = new Map([
  ["trust", ["Trust", seller => seller.evidence ? -seller.rank : null]],
  ["complaints", ["Complaints", seller => seller.complaints]],
  ...data.scale ? [["stars", [platformName, seller => seller.stars]]] : [],
  ["comments", ["Comments", seller => seller.comments]],
  ["name", ["Name", seller => seller.name]],
  ...heat.map(({ name, cells }) => [`on ${name}`, [titleOf(name), ({ at }) => cells[at].comments ? cells[at].trust : null]]),
]);
const alphabet = new Intl.Collator("en", { numeric: true });

function sorted(list, order) {
  const [, value] = ORDERS.get(order.replace(/^-/, "")), sign = order[0] === "-" ? 1 : -1;
  const compare = (a, b) => typeof a === "string" ? alphabet.compare(a, b) : a - b;
  return list.map(seller => [value(seller), seller])
    .sort(([a, one], [b, other]) => (a === null) - (b === null) || (a !== null && sign * compare(a, b)) || other.comments - one.comments)
    .map(([, seller]) => seller);
}

function sellerTable() {
  // Where a screenful of sellers all but tie for first place, it is the other end that has something to show.
  const nearTop = seller => ranked[0].trust - seller.trust < POINT / 2;
  const usual = ranked.length > FEW && nearTop(ranked[FEW]) && !nearTop(ranked.at(-1)) ? "-trust" : "trust";
  const order = ORDERS.has(state.sort?.replace(/^-/, "")) ? state.sort : usual;
  const axis = axisFor(ends(ranked.length ? ranked : [{ trust: 50 }]));
  // A cell is fully coloured as far from its average as the furthest twentieth are, and at 10 points at the least.
  const gaps = heat.flatMap(({ name, cells }) =>
    cells.filter(cell => cell.comments && cell.trust !== null).map(cell => Math.abs(cell.trust - dimensions.get(name).average)));
  const reach = +points(POINT * Math.max(10, Math.round((Float64Array.from(gaps).sort()[Math.floor(0.95 * gaps.length)] ?? 0) / POINT)));
  const within = state.from ? ranked.filter(({ trust }) => +state.from <= trust && trust <= +state.to) : sellers;
  const inOrder = sorted(within, order);

  const body = element("div", { role: "rowgroup" }), foot = element("div"), status = element("span.soft", { role: "status" });
  const refresh = () => {
    const found = matching(inOrder, state.q ?? "");
    status.textContent = found.length < sellers.length ? `${number(found.length)} of ${count(sellers.length, "seller")}` : "";
    foot.replaceChildren(paged(body, found, seller => sellerRow(seller, axis, reach), 20), found.length ? "" : hint("No seller here has that name. ", link("search", { q: state.q }, "Look for it in the comments")));
  };
  refresh();

  const heading = (key, style, label = ORDERS.get(key)[0]) => {
    const sort = order === key ? "descending" : order === `-${key}` ? "ascending" : null;
    const next = sort ? (order === key ? `-${key}` : key) : key === "name" || key.startsWith("on ") ? `-${key}` : key;
    return element(`span.${style}`, { role: "columnheader", "aria-sort": sort },
      element("button", { id: `sort ${key}`, title: `Sort by ${label}`, onclick: () => update({ sort: next, shown: null }) }, said(label.replaceAll("/", "/\u200b"))));
  };
  const choices = [...ORDERS].flatMap(([key, [label]]) => {
    const name = label.replace(/^./, letter => letter.toUpperCase());
    return key === "name" ? [["-name", "Name, A to Z"], ["name", "Name, Z to A"]] : [[key, `${name}, highest first`], [`-${key}`, `${name}, lowest first`]];
  });
  return element("section.card", { id: "sellers" },
    element("h2", heat.length ? "Every seller, overall and by dimension" : "Every seller"),
    legend(scoreKey, ranked.length > 1 && ["tick", "the average seller"],
      ...heat.length && ranked.length > 1 ? [["low", `${reach} or more below a dimension's average`], ["high", "as far above it"]] : [],
      borrowedKey([...ranked, ...heat.flatMap(({ cells }) => cells)]),
      heat.some(({ cells }) => cells.some(cell => !cell.comments)) && ["silent", "nobody rated it"]),
    (data.own || neutralNote) && hint(data.own && NO_RANGE, " ", neutralNote),
    !data.shared && hint("Dimensions were discovered for each seller alone, so they cannot be set side by side. Open a seller to see its own."),
    heat.length > 0 && heat.length < dimensions.size && hint(`These are the ${heat.length} most mentioned of ${dimensions.size} dimensions.`),
    sellers.length > 1 && element("div.controls", searchBox("Find a seller", "q", refresh),
      element("select", { id: "order", "aria-label": "Sort by", onchange: event => update({ sort: event.target.value, shown: null }) }, options(choices, order)),
      state.from && element("button.chip", { onclick: () => update({ from: null, to: null, shown: null }) }, `Scores from ${state.from} to ${state.to} ✕`),
      status),
    element(`div.grid${data.scale ? ".rated" : ""}`, { role: "table", "aria-label": "Sellers", style: columnWidths() },
      element("div.row.heading", { role: "row" },
        element("span.rank", { role: "columnheader" }, "Rank"), heading("name", "name", "Seller"), heading("trust", "score"),
        element("span.range", { role: "columnheader" }, element("span.unseen", scoreKey[1]), ruler(axis)),
        heading("complaints", "share"), data.scale && heading("stars", "stars"),
        element("span.heat", { role: "none" }, heat.map(({ name }) => heading(`on ${name}`, "cell")))),
      body),
    foot);
}

// Rows are separate grids, so the widths that depend on the data are set once, in letters.
function columnWidths() {
  const letters = heat.map(({ name }) => Math.min(Math.max(7, ...titleOf(name).split(/[ /]/).map(word => word.length + 1)), 14));
  return `--cells:${letters.map(width => `minmax(0,${width}fr)`).join(" ")};--heat:${sum(letters)};--rank:${9 + 2 * number(ranked.length).length}`;
}

function sellerRow(seller, axis, reach) {
  const cell = (style, ...children) => element(`span.${style}`, { role: "cell" }, children);
  const tile = ({ name, cells }) => {
    const score = cells[seller.at], { average } = dimensions.get(name), text = scored(score, Math.max(data.digits - 1, 0));
    if (!seller.evidence || score.trust === null) return cell("cell.soft", "–");
    // No colour where nobody spoke, lest a guess be read as a strength or a weakness.
    if (!score.comments) return cell("cell.silent", { title: `${titleOf(name)}: nobody rated it, so all of this score is borrowed` }, text);
    const title = `${titleOf(name)}: ${points(score.trust)}, against an average of ${points(average)}. `
      + `${count(score.comments, "comment")}${score.borrowed ? `, ${percent(score.borrowed)} borrowed` : ""}.`;
    return cell(isBorrowed(score) ? "cell.borrowed" : "cell",
      link("seller", { name: seller.name, dimension: name }, { style: shade(score.trust - average, reach, isBorrowed(score)), title }, text));
  };
  return element("div.row.seller", { role: "row" },
    cell("rank.number", seller.evidence ? [element("b", number(seller.rank)), ranked.length > 1 && !data.own && element("small.soft", `likely ${ranks(seller)}`)] : "–"),
    element("span.name", { role: "rowheader" }, sellerLink(seller), element("small.soft", count(seller.comments, "comment"), badge(seller))),
    cell("score.number", seller.evidence ? [element("b", scored(seller)), element("small.soft", likely(seller))] : element("small.soft", "no evidence")),
    cell("range", seller.evidence && [range(axis, seller, ranked.length > 1 ? market.trust : undefined), ruler(axis)]),
    cell("share.number", complaintShare(seller), element("span.narrow", " complain")),
    data.scale && cell("stars.number", platform(seller), data.scale !== "stars" && element("span.narrow", " positive")),
    element("span.heat", { role: "none" }, heat.map(tile)));
}

function marketThemes() {
  const chosen = data.shared && dimensions.has(state.dimension) ? state.dimension : null, about = dimensions.get(chosen);
  const choice = (name, label) => chip(`about ${name}`, said(label), name === chosen, { dimension: name });
  return card("What buyers say most", { id: "themes" },
    hint("Open a theme to see which sellers hear it, or ", link("search", {}, "search for your own words"), ". ", trendNote(market.stretches)),
    data.shared && element("div.controls", choice(null, "Everything"), [...dimensions.keys()].map(name => choice(name, titleOf(name)))),
    about && element("p", `${count(about.comments, "comment")} on this, ${percent(about.complaining / about.comments)} of them with a complaint.`,
      about.average !== null && ` The average seller scores ${points(about.average)}.`),
    bothSigns(themes.filter(theme => !chosen || theme.dimension === chosen), 8));
}

function aboutPage() {
  const page = $("explanation").content.cloneNode(true);
  const some = [...new Set([ranked[0], ranked[Math.floor(ranked.length / 2)], ranked.at(-1)])].filter(Boolean);
  if (some.length && !data.own) {
    page.getElementById("examples").append(table(
      ["For example", "Trust score", "From the starting value", "With a complaint", ...data.scale ? [platformName] : []],
      some.map(seller => [[sellerLink(seller), element("small.soft", count(seller.comments, "comment"))],
        scored(seller), percent(seller.borrowed), complaintShare(seller), ...data.scale ? [platform(seller)] : []])));
  }
  return [page];
}
