// Why is this seller low? A dimension against the market, then its themes, then whole comments.
async function sellerPage() {
  const seller = byName.get(state.name);
  if (!seller) return [element("h1", "No such seller"), element("p", "This report has no seller of that name. ", link("market", {}, "See them all."))];
  const details = await detailsOf(seller), { profiles, history } = details;
  const chosen = profiles.find(profile => profile.dimension === state.dimension);
  const heading = element("div.title", element("h1", said(seller.name)),
    seller.evidence && ranked.length > 1 && link("compare", { a: seller.name }, { class: "button" }, "Compare with another"));
  if (!seller.evidence) {
    return [heading, element("p.lead", "No praise or complaint was found about this seller, so it is not ranked. That is neither good nor bad."),
      commentsCard(seller, details)];
  }
  const others = (market.complaining - seller.complaining) / (market.comments - seller.comments);
  const line = trend(seller, history, chosen?.dimension ?? OVERALL);
  const changed = seller.changes.filter(change => !chosen || change.dimension === chosen.dimension);
  return [
    heading,
    element("p.lead", sellerLead(seller, details)),
    element("ul.facts",
      fact("Trust score", points(seller.trust), `Likely ${likely(seller)}`),
      ranked.length > 1 && fact("Rank", `${number(seller.rank)} of ${number(ranked.length)}`, `Likely ${ranks(seller)}`),
      fact("Comments with a complaint", complaintShare(seller),
        `${number(seller.complaining)} of ${number(seller.comments)}${Number.isFinite(others) ? `; others ${percent(others)}` : ""}`),
      data.scale && fact(platformName, platform(seller), "Buyers' own ratings")),
    element("p.soft.prior", `${percent(seller.prior)} of this score is the `, link("about", {}, "starting value"),
      ", and the rest comes from its own comments.",
      seller.repeats.length > 0 && [" Some of its feedback ", link("repeats", { q: seller.name }, "repeats"), ", and counts for less."],
      " ", gradedNote()),
    element("div.pair.even", dimensionsCard(seller, profiles, chosen), themesCard(seller, details, chosen)),
    (line || changed.length > 0) && card(chosen ? ["Over time: ", said(titleOf(chosen.dimension, chosen))] : "Over time",
      element(line && changed.length ? "div.pair.apart" : "div", line, element("div", changeList(seller, changed, profiles)))),
    commentsCard(seller, details),
  ];
}

const averageOn = profile => data.shared && ranked.length > 1 ? dimensions.get(profile.dimension).average : undefined;

function sellerLead(seller, { profiles, themes }) {
  const gap = seller.trust - market.trust, unsure = seller.lower <= market.trust && market.trust <= seller.upper;
  const standing = ranked.length === 1 ? `It scores ${points(seller.trust)}. There is no other score to compare it with. `
    : Math.abs(gap) < 0.05 ? "Its score is the average seller's. "
      : `It scores ${points(Math.abs(gap))} points ${gap < 0 ? "below" : "above"} the average seller${unsure ? ", which could be chance" : ""}. `;
  // What costs it most is how far a dimension falls short, times its weight. To name "other" would explain nothing.
  const cost = profile => profile.weight * ((averageOn(profile) ?? seller.trust) - profile.trust);
  const [weakest] = profiles.filter(profile => profile.dimension !== "other" && profile.complaining && cost(profile) > 0)
    .sort((a, b) => cost(b) - cost(a));
  const complaints = themes.filter(({ rating, theme, dimension }) => rating < 0 && theme !== null && (!weakest || dimension === weakest.dimension));
  const recurring = complaints.filter(({ comments }) => comments > 1);
  const open = (choice, text) => link("seller", { name: seller.name, ...choice }, said(text));
  return [standing,
    weakest && ["It loses most on “", open({ dimension: weakest.dimension, go: "themes" }, titleOf(weakest.dimension, weakest)),
      `”, where it scores ${points(weakest.trust)}`, averageOn(weakest) !== undefined && ` against an average of ${points(averageOn(weakest))}`, ". "],
    !complaints.length ? "No complaint was found." : !recurring.length ? `No complaint${weakest ? " there" : ""} is in more than one comment.`
      : [`Complaints${weakest ? " there" : ""}, commonest first: `, recurring.slice(0, 3).map(({ dimension, theme, own, comments }, at) =>
        [at > 0 && ", ", "“", open({ dimension, theme, rating: -1, go: "comments" }, own), `” (${number(comments)})`]), "."]];
}

const EVERY_COMMENT = { theme: null, rating: null, change: null, repeat: null, find: null, shown: null };
const RARER = "…"; // Stands in the address for the themes that are too rare to name.

function dimensionsCard(seller, profiles, chosen) {
  const averages = profiles.map(averageOn).filter(average => average !== undefined);
  const axis = axisFor([...ends(profiles), ...averages]);
  const row = profile => element("button.dimension", {
    id: `on ${profile.dimension}`, "aria-pressed": profile === chosen,
    onclick: () => update({ ...EVERY_COMMENT, dimension: profile === chosen ? null : profile.dimension }, profile !== chosen && innerWidth < 900 && "themes"),
  },
  element("span.name", element("b", said(titleOf(profile.dimension, profile))),
    element("small.soft", `${percent(profile.weight)} of the score · ${number(profile.complaining)} of ${number(profile.comments)} complain`)),
  element("span.score.number", element("b", points(profile.trust)), element("span.unseen", `, likely ${likely(profile)}`),
    averageOn(profile) !== undefined && element(profile.trust < averageOn(profile) ? "small.complaint" : "small.praise",
      signed(profile.trust - averageOn(profile)), element("span.unseen", " against the average"))),
  element("span.range", range(axis, profile, averageOn(profile))));
  const silent = [...dimensions.keys()].filter(name => !profiles.some(profile => profile.dimension === name));
  return card("Dimensions", hint("Choose one to see its themes and comments."),
    element("div.dimension.heading", element("span.range", ruler(axis))), profiles.map(row),
    legend(["own", "score, in its likely range"], averages.length && ["tick", "the average seller"]),
    seller.prior > 0.2 && hint("With so few comments, each score owes much to the starting value. The counts do not."),
    data.shared && silent.length > 0 && hint("Not mentioned: ", said(silent.map(name => titleOf(name)).join("; ")), "."));
}

const isChosen = ({ theme, dimension, rating }) => (theme ?? RARER) === state.theme && rating === Number(state.rating)
  && (!state.dimension || dimension === state.dimension);

function themesCard(seller, { themes, profiles }, chosen) {
  const column = (rating, style, title) => {
    const all = themes.filter(theme => theme.rating === rating && (chosen ? theme.dimension === chosen.dimension : theme.theme !== null));
    const some = chosen ? all : all.slice(0, 8);
    const line = found => {
      const { theme, own, dimension, comments, others } = found;
      const where = !chosen && [said(titleOf(dimension, profiles.find(profile => profile.dimension === dimension))), " · "];
      const shares = [percent(comments / seller.comments), data.shared && others !== null && `; others ${percent(others)}`];
      return element("button.theme", {
        id: `theme ${themes.indexOf(found)}`, "aria-pressed": isChosen(found),
        onclick: () => update({ ...EVERY_COMMENT, dimension, theme: theme ?? RARER, rating }, "comments"),
      }, theme === null ? themeLine(element("em", "all rarer themes"), shares, comments, 0).slice(0, 2)
        : themeLine(said(own), [where, shares], comments, comments / some[0].comments));
    };
    return element(`div.${style}s`, element(`h3.${style}`, title), some.length ? some.map(line) : hint("None found."));
  };
  return card(chosen ? ["Themes: ", said(titleOf(chosen.dimension, chosen))] : "Themes", { id: "themes" },
    hint(`Percentages are of this seller's comments${data.shared && sellers.length > 1 ? " and of the others'" : ""}. Choose one to read. `,
      chosen && element("button.plain", { onclick: () => update({ ...EVERY_COMMENT, dimension: null }) }, "Show every dimension")),
    element("div.signs", column(-1, "complaint", "Complaints"), column(1, "praise", "Praise")));
}
