// Why is this seller low, and what should it fix first? Its dimensions, then its themes, then whole comments.
async function sellerPage() {
  const seller = byName.get(state.name);
  if (!seller) return [element("h1", "No such seller"), element("p", "This report has no seller of that name. ", link("market", {}, "See them all."))];
  const { profiles, history, stretches } = await detailsOf(seller);
  const chosen = profiles.find(profile => profile.dimension === state.dimension);
  const heading = element("div.title", element("h1", said(seller.name)),
    seller.evidence && ranked.length > 1 && link("compare", { a: seller.name }, { class: "button" }, "Compare with another"));
  if (!seller.evidence) {
    const why = data.own ? "This seller has no score" : "No praise or complaint was found about this seller";
    return [heading, element("p.lead", why, ", so it is not ranked. That is neither good nor bad."), commentsCard(seller, chosen)];
  }
  const others = (market.complaining - seller.complaining) / (market.comments - seller.comments);
  const line = trend(seller, history, chosen?.dimension ?? OVERALL), on = chosen && [": ", said(titleOf(chosen.dimension, chosen))];
  const changed = seller.changes.filter(change => !chosen || change.dimension === chosen.dimension);
  return [
    heading,
    element("p.lead", sellerLead(seller)),
    element("ul.facts",
      fact("Trust score", scored(seller), !data.own && `Likely ${likely(seller)}`),
      ranked.length > 1 && fact("Rank", `${number(seller.rank)} of ${number(ranked.length)}`, !data.own && `Likely ${ranks(seller)}`),
      fact("Comments with a complaint", complaintShare(seller),
        `${number(seller.complaining)} of ${number(seller.comments)}${Number.isFinite(others) ? `; others ${percent(others)}` : ""}`),
      data.scale && fact(platformName, platform(seller), neutralNote ? "Neutral ratings are left out" : "Buyers' own ratings")),
    element("p.soft.prior", data.own ? NO_RANGE
      : [`${percent(seller.borrowed)} of this score is borrowed from the `, link("about", {}, "starting value"), ", and the rest comes from its own buyers."],
    seller.repeats.length > 0 && [" Some of its feedback ", link("repeats", { q: seller.name }, "repeats"), ", and counts for less."],
    " ", gradedNote()),
    element("div.pair.even", dimensionsCard(seller, chosen),
      card(chosen ? ["Complaints", on] : "What to fix first", { id: "themes" },
        chosen ? hint("As a share of this seller's comments. ", element("button.plain", { onclick: () => update({ ...EVERY_COMMENT, dimension: null }) }, "Show every dimension"))
          : hint(data.own ? "The commonest first, since what a complaint costs under this run's own score is not known. "
            : "Each complaint, with the points of trust that it costs. ",
          sellers.length > 1 && "Themes are named for the whole market, and the quotations are about this seller. ", trendNote(stretches)),
        ownThemes(seller, -1, chosen?.dimension, "complaint"))),
    element("div.pair.even",
      (line || changed.length > 0) && card(["Over time", on], line, changeList(seller, changed)),
      card(["Praise", on], { id: "praise" }, hint("As a share of this seller's comments."), ownThemes(seller, 1, chosen?.dimension, "praise"))),
    commentsCard(seller, chosen),
  ];
}

const averageOn = profile => data.shared && ranked.length > 1 ? dimensions.get(profile.dimension).average ?? undefined : undefined;

function sellerLead(seller) {
  const gap = seller.trust - market.trust, unsure = !data.own && seller.lower <= market.trust && market.trust <= seller.upper;
  const standing = ranked.length === 1 ? `It scores ${points(seller.trust)}. There is no other score to compare it with. `
    : Math.abs(gap) < POINT / 20 ? "Its score is the average seller's. "
      : `It scores ${points(Math.abs(gap))} ${gap < 0 ? "below" : "above"} the average seller${unsure ? ", which could be chance" : ""}. `;
  if (!seller.details.themes.length) return [standing, "The score rests on ratings alone, since no opinion could be read."];
  if (!seller.complaining) return [standing, "No complaint was found."];

  // Only what buyers complained of is named, and never "other", which would explain nothing.
  const profiles = seller.details.profiles.filter(profile => profile.complaining).sort((a, b) => b.complaining - a.complaining);
  const named = profile => quoted(titleOf(profile.dimension, profile), address("seller", { name: seller.name, dimension: profile.dimension, go: "themes" }));
  const shortfall = profile => averageOn(profile) - profile.trust, [commonest] = profiles;
  const [weakest] = profiles.filter(profile => profile.dimension !== "other" && !isBorrowed(profile) && (profile.upper ?? profile.trust) < averageOn(profile))
    .sort((a, b) => shortfall(b) - shortfall(a));
  const recurring = heardBy(seller, -1).filter(({ theme, comments }) => !theme.verdict && comments > 1).slice(0, 3);
  return [standing,
    commonest.dimension !== "other" && ["Complaints are most often about ", named(commonest),
      `: ${number(commonest.complaining)} of the ${count(seller.complaining, "comment")} with one. `],
    weakest && ["It is furthest behind other sellers on ", named(weakest), `, with ${points(weakest.trust)} against ${points(averageOn(weakest))}. `],
    !recurring.length ? "No one reason is in more than one comment." : ["Fix first: ", recurring.map(({ theme, comments }, at) => [at > 0 && ", ",
      element("a", { href: commentsAddress(seller, theme) }, quoted(theme.theme), " (", element("span.tally", number(comments)), ")")]), "."]];
}

const EVERY_COMMENT = { theme: null, rating: null, change: null, repeat: null, find: null, shown: null };

function dimensionsCard(seller, chosen) {
  const { profiles } = seller.details, rated = profiles.filter(profile => profile.comments), silent = profiles.filter(profile => !profile.comments);
  const averages = rated.map(averageOn).filter(average => average !== undefined), axis = axisFor([seller.trust, ...ends(rated), ...averages]);
  const shares = apportion([...rated.map(({ weight }) => 100 * weight), 100 * sum(silent.map(({ weight }) => weight))]);
  const share = at => [element("span.share-of", `${shares[at]}%`), " of the votes · "];
  const row = (profile, at) => element("button.dimension", {
    id: `on ${profile.dimension}`, "aria-pressed": profile === chosen,
    onclick: () => update({ ...EVERY_COMMENT, dimension: profile === chosen ? null : profile.dimension }, profile !== chosen && innerWidth < 900 ? "themes" : null),
  },
  element("span.name", element("b", said(titleOf(profile.dimension, profile))),
    element("small.soft", share(at), `${number(profile.complaining)} of ${number(profile.comments)} complain`, !data.own && ` · ${percent(profile.borrowed)}\u00a0borrowed`)),
  element("span.score.number", element("b", scored(profile)), !data.own && element("span.unseen", `, likely ${likely(profile)}`),
    averageOn(profile) !== undefined && profile.trust !== null && element(profile.trust < averageOn(profile) ? "small.complaint" : "small.praise",
      signed(profile.trust - averageOn(profile)), element("span.unseen", " against the average"))),
  element("span.range", range(axis, profile, averageOn(profile))));
  return card("Dimensions", { id: "dimensions" }, hint("Choose one to see its themes and comments."),
    element("div.dimension.heading", element("span.range", ruler(axis))), rated.map(row),
    silent.length > 0 && element("div.dimension", element("span.name", { style: "grid-column:1/-1" }, element("b.soft", "Nobody rated"),
      element("small.soft", share(rated.length), !data.own && "all borrowed: ",
        silent.map((profile, at) => [at > 0 && "; ", said(titleOf(profile.dimension, profile)), !data.own && `\u00a0${scored(profile)}`])))),
    legend(scoreKey, averages.length && ["tick", "the average seller"], borrowedKey(rated)));
}
