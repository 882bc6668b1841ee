// What changed? Whose feedback repeats?
const fell = change => change.after < change.before;

function changesPage() {
  const title = element("h1", "What changed?");
  if (data.untimed) return [title, element("p.lead", "Nothing can be said about change. ", data.untimed)];
  const isKept = change => !state.only || state.only === (!change.lasting ? "blips" : fell(change) ? "falls" : "rises");
  const whose = some => [...new Set(some.map(change => sellers[change.seller]))];
  const lasting = changes.filter(change => change.lasting), blips = changes.filter(change => !change.lasting);
  const changed = whose([...lasting, ...blips].filter(isKept));
  const steady = ranked.length <= FEW && !state.only ? ranked.filter(seller => !seller.changes.length) : [];
  const average = pointsOf(market.history, OVERALL);

  const list = element("div.pair.even"), foot = element("div");
  const refresh = () => foot.replaceChildren(paged(list, matching([...changed, ...steady], state.q ?? ""),
    seller => changeCard(seller, seller.changes.find(change => isKept(change) && state.only)), FEW));
  refresh();
  const only = (value, label) => chip(`only ${value}`, label, (state.only ?? null) === value, { only: value });
  return [title,
    element("p.lead", lasting.length
      ? `${number(whose(lasting).length)} of ${count(sellers.length, "seller")} clearly changed. The latest to change come first.`
      : "No seller has changed for good, overall or on any dimension.",
    blips.length > 0 && ` ${count(whose(blips).length, "seller")} had a blip: a few comments or a few weeks unlike the rest.`),
    hint("A change is listed only if chance would seldom produce it: of the sellers who never changed, about one in twenty at most is listed."),
    element("section", changes.length > 0 && element("div.controls", (changed.length > FEW || state.q) && searchBox("Find a seller", "q", refresh),
      only(null, "All"), only("falls", "Falls"), only("rises", "Rises"), blips.length > 0 && only("blips", "Blips")), list, foot),
    ranked.length > 1 && average.length > 1 && card(`The average seller, by ${data.period}`,
      hint(`Each ${data.period} counts the sellers who had comments in it, so the line also moves as sellers come and go.`),
      timeline([{ label: "the average seller", style: "own", points: average }])),
  ];
}

// Where its overall trust has gone for good. A blip has no part in it.
function badge(seller) {
  const lasting = seller.changes.filter(change => change.lasting && change.dimension === OVERALL);
  if (!lasting.length) return null;
  const latest = lasting[0], first = lasting.at(-1), whole = { before: first.before, after: latest.after };
  return [" · ", element(fell(whole) ? "span.badge.complaint" : "span.badge.praise",
    `${fell(whole) ? "▼ down" : "▲ up"} ${points(Math.abs(whole.after - whole.before))} since ${month(first.date)}`,
    fell(latest) !== fell(whole) && `, but ${fell(latest) ? "fell" : "rose"} in ${month(latest.date)}`)];
}

// What lasted leads, and overall trust before a dimension's. Otherwise the newest stay first.
const weightiest = some => [...some].sort((a, b) => b.lasting - a.lasting || (b.dimension === OVERALL) - (a.dimension === OVERALL));

function changeCard(seller, wanted = weightiest(seller.changes)[0]) {
  const made = card(sellerLink(seller)), dimension = wanted?.dimension ?? OVERALL;
  detailsOf(seller).then(({ history, profiles, comments }) => {
    const [telling] = wanted ? behind(wanted, comments) : [], profile = profiles.find(profile => profile.dimension === dimension);
    made.append(element("div", dimension !== OVERALL && hint("Trust on ", quoted(titleOf(dimension, profile))), trend(seller, history, dimension),
      changeList(seller, seller.changes, wanted),
      telling && [element("h3", `A comment behind the ${wanted.lasting ? "change" : "blip"} of ${day(wanted.date)}`),
        element("ul.comments", quote(telling, opinion => opinion.theme.rating < 0 === fell(wanted) && [OVERALL, opinion.dimension].includes(dimension)))]));
  });
  return made;
}

// The leading change is in view with all that lasted on its dimension, so that no fall is shown without its recovery.
function changeList(seller, own, leading = weightiest(own)[0]) {
  if (!own.length) return hint("No change is clear. Ups and downs like these can be chance.");
  const title = name => titleOf(name, seller.details.profiles.find(profile => profile.dimension === name));
  const line = change => {
    const { at, dimension, date, until, before, after, probability, mainly, lasting, size, ended, rows } = change, overall = dimension === OVERALL;
    const what = lasting ? ` ${fell(change) ? "fell" : "rose"} from ${points(before)} to ${points(after)} around ${day(date)}`
      : ` had a ${fell(change) ? "dip" : "peak"} of ${count(size, "comment")}, ${between(date, until)}: ${points(after)} against its usual ${points(before)}`;
    return element("li", element(!lasting ? "b.soft" : fell(change) ? "b.complaint" : "b.praise", { "aria-hidden": true }, !lasting ? "◆" : fell(change) ? "▼" : "▲"),
      element("span", element("b.capital", overall ? "Overall trust" : said(title(dimension))), what,
        overall && mainly && mainly !== OVERALL && [", mainly on ", quoted(title(mainly))], ". ",
        !lasting && (ended ? "It is over." : "It is too soon to say whether it will last."),
        element("small.soft", `${chance(probability)} sure`, rows.length > 0 && [" · ", link("seller",
          { name: seller.name, dimension: overall ? null : dimension, change: at, go: "comments" }, "Read ", tally(rows.length), " behind it")])));
  };
  const inView = change => change === leading || change.dimension === leading.dimension && (change.lasting || !change.ended) || own.length < 4;
  const rest = weightiest(own.filter(change => !inView(change)));
  return [element("ul.changes", weightiest(own.filter(inView)).map(line)),
    rest.length > 0 && element("details", element("summary.soft", `${number(rest.length)} more`), element("ul.changes", rest.map(line)))];
}

const REASONS = {
  "same buyer": "from buyers who wrote more than once",
  "copied text": "with a copied text",
  "duplicate": "saved a second time",
  "repeated id": "with a feedback id that was already read",
};

function repeatsPage() {
  const lost = seller => sum(seller.repeats.map(({ comments, counted }) => comments - counted));
  const repeating = sellers.filter(seller => seller.repeats.length).sort((a, b) => lost(b) - lost(a));
  const title = element("h1", "Whose feedback repeats?");
  if (!repeating.length) {
    return [title, element("p.lead", data.discounts ? "No seller's feedback repeats more than chance explains."
      : "This analysis did not look for repeats, so every comment counts in full.")];
  }
  const item = seller => {
    const example = element("ul.comments"), isRead = seller.repeats.some(({ counted }) => counted > 0);
    detailsOf(seller).then(({ comments }) => {
      const [most] = comments.filter(comment => comment.repeat).sort((a, b) => b.copies - a.copies);
      if (most) example.append(quote(most));
    });
    return element("li.repeat",
      element("div", element("h3", sellerLink(seller)), element("small.soft", count(seller.comments, "comment"), " read"),
        seller.repeats.map(({ reason, comments, counted }) => element("p", element("b", count(comments, "comment")),
          ` ${REASONS[reason] ?? reason}: ${counted ? `counted as ${number(counted)}` : "left out"}.`)),
        isRead && link("seller", { name: seller.name, repeat: 1, go: "comments" }, "Read them")),
      example);
  };
  const list = element("ul"), foot = element("div");
  const refresh = () => foot.replaceChildren(paged(list, matching(repeating, state.q ?? ""), item, 15));
  refresh();
  return [title,
    element("p.lead", `Feedback repeats for ${number(repeating.length)} of ${count(sellers.length, "seller")}. `
      + (data.discounts ? "The scores already allow for it." : "This analysis left out rows that were read twice, and looked for no other repeats.")),
    hint("A text counts as copied only if it recurs more than chance explains. A repeat is no proof of cheating: a buyer of ten items may leave ten comments, and a page may be saved twice."),
    card("Most repeats first", (repeating.length > 15 || state.q) && element("div.controls", searchBox("Find a seller", "q", refresh)), list, foot)];
}
