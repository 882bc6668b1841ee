// What changed? Whose feedback repeats?
function changesPage() {
  const title = element("h1", "What changed?");
  if (data.undated) return [title, element("p.lead", "Nothing can be said about change. ", data.undated)];
  const fell = change => change.after < change.before;
  const isKept = change => !state.only || fell(change) === (state.only === "falls");
  const changed = [...new Set(changes.filter(isKept).map(change => sellers[change.seller]))];
  const steady = ranked.length <= FEW && !state.only ? ranked.filter(seller => !seller.changes.length) : [];
  const average = pointsOf(market.history, OVERALL);

  const list = element("div.pair.even"), foot = element("div");
  const refresh = () => foot.replaceChildren(paged(list, matching([...changed, ...steady], state.q ?? ""),
    seller => changeCard(seller, seller.changes.filter(isKept)), FEW));
  refresh();
  const only = (value, label) => element("button.chip",
    { id: `only ${value}`, "aria-pressed": (state.only ?? null) === value, onclick: () => update({ only: value, shown: null }) }, label);
  return [title,
    element("p.lead", changes.length
      ? `${number(new Set(changes.map(change => change.seller)).size)} of ${count(sellers.length, "seller")} clearly changed. The latest to change come first.`
      : "No seller has clearly changed, overall or on any dimension."),
    hint("A change is listed only if chance would seldom produce it: of the sellers who never changed, about one in twenty at most is listed."),
    element("section", changes.length > 0 && element("div.controls", (changed.length > FEW || state.q) && searchBox("Find a seller", "q", refresh),
      only(null, "All"), only("falls", "Falls"), only("rises", "Rises")), list, foot),
    ranked.length > 1 && average.length > 1 && card(`The average seller, by ${data.period}`,
      hint(`Each ${data.period} counts the sellers who had comments in it, so the line also moves as sellers come and go.`),
      timeline([{ label: "the average seller", style: "own", points: average }])),
  ];
}

function changeCard(seller, own) {
  const made = card(sellerLink(seller));
  detailsOf(seller).then(({ history, profiles, comments, themes }) => {
    const dimension = !own.length || own.some(change => change.dimension === OVERALL) ? OVERALL : own[0].dimension;
    const latest = own.find(change => change.dimension === dimension), [telling] = latest ? behind(latest, comments) : [];
    const profile = profiles.find(profile => profile.dimension === dimension);
    const agrees = theme => theme.rating === Math.sign(latest.after - latest.before);
    made.append(element("div", dimension !== OVERALL && hint("Trust on “", said(titleOf(dimension, profile)), "”"), trend(seller, history, dimension),
      changeList(seller, own, profiles),
      telling && [element("h3", `A comment behind the change of ${day(latest.date)}`), element("ul.comments", quote(telling, themes, agrees))]));
  });
  return made;
}

// Overall changes lead, and the first three are in view.
function changeList(seller, own, profiles) {
  if (!own.length) return hint("No change is clear. Ups and downs like these can be chance.");
  const title = name => said(titleOf(name, profiles.find(profile => profile.dimension === name)));
  const line = ({ at, dimension, date, before, after, probability, mainly }) => {
    const overall = dimension === OVERALL, fell = after < before;
    const choice = { name: seller.name, dimension: overall ? null : dimension, change: at, go: "comments" };
    return element("li", element(fell ? "b.complaint" : "b.praise", { "aria-hidden": true }, fell ? "▼" : "▲"), element("span",
      element("b.capital", overall ? "Overall trust" : title(dimension)), ` ${fell ? "fell" : "rose"} from ${points(before)} to ${points(after)} around ${day(date)}`,
      overall && mainly && [", mainly on “", title(mainly), "”"], ". ",
      element("small.soft", `${chance(probability)} sure · `, link("seller", choice, "Read the comments behind it"))));
  };
  const lines = [...own].sort((a, b) => (b.dimension === OVERALL) - (a.dimension === OVERALL)).map(line);
  return [element("ul.changes", lines.slice(0, 3)), lines.length > 3
    && element("details", element("summary.soft", count(lines.length - 3, "more change")), element("ul.changes", lines.slice(3)))];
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
    detailsOf(seller).then(({ comments, themes }) => {
      const [most] = comments.filter(comment => comment.repeat).sort((a, b) => b.copies - a.copies);
      if (most) example.append(quote(most, themes));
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
