// Is A really better than B?
async function comparePage() {
  const known = name => byName.get(name)?.evidence ? byName.get(name) : null;
  const unknown = [state.a, state.b].filter(name => name && !known(name));
  const a = known(state.a) ?? ranked[0];
  const b = known(state.b) ?? ranked[a?.at === 0 ? 1 : a?.at - 1];
  if (!a || !b) return [element("h1", "There are not two ranked sellers to compare")];
  const both = [a, b], styles = ["own", "rival"], details = await Promise.all(both.map(detailsOf));
  const key = at => element(`i.key.${styles[at]}`);
  const row = (label, value) => [label, ...both.map(value)];
  const lines = both.map((seller, at) => ({ label: seller.name, style: styles[at], points: pointsOf(details[at].history, OVERALL) }));
  return [
    element("h1", "Is one really better than the other?"),
    unknown.map(name => element("p.notice", "No ranked seller is called ", quoted(name), ", so another stands in its place.")),
    element("div.pickers", picker("a", "First seller", key(0), a, { b: b.name }), picker("b", "Second seller", key(1), b, { a: a.name })),
    element("p.lead", { role: "status" }, verdict(a, b)),
    element("div.pair.even",
      card("Scores", contrast(both, details), legend(...both.map((seller, at) => [styles[at], said(seller.name)]),
        borrowedKey([...both, ...data.shared ? details.flatMap(({ profiles }) => profiles) : []]))),
      card("Side by side", table([element("span.unseen", "Measure"), ...both.map((seller, at) => [key(at), sellerLink(seller)])], [
        row("Trust score", seller => element("b", scored(seller))),
        row("Rank", seller => number(seller.rank)),
        ...data.own ? [] : [row("Likely range", likely), row("Likely ranks", ranks), row("Borrowed", seller => percent(seller.borrowed))],
        row("Comments", seller => number(seller.comments)),
        row("With a complaint", complaintShare),
        ...data.scale ? [row(platformName, platform)] : [],
      ]), neutralNote && hint(neutralNote))),
    lines.every(line => line.points.length > 1) && card("Over time", timeline(lines)),
    element("div.pair.even", both.map((seller, at) => card(["Complaints about ", said(seller.name)],
      !data.own && hint("With the points of trust that each costs."), ownThemes(seller, -1, null, `more ${at}`)))),
  ];
}

function verdict(a, b) {
  if (a === b) return "Choose two different sellers.";
  if (data.own) return [said(a.name), ` scores ${points(a.trust)} and `, said(b.name), ` ${points(b.trust)}. ${NO_RANGE}`];
  if (a.a === b.a && a.b === b.b) return [element("b", "Too close to call."), " Their comments give the very same score."];
  const first = probabilityBetter(a, b), [better, worse] = first >= 0.5 ? [a, b] : [b, a], sure = Math.max(first, 1 - first);
  return [element("b", sure >= SURE ? "The difference is clear." : "Too close to call."), " The probability that ", said(better.name),
    " is better than ", said(worse.name), " is ", element("b", chance(sure)), `. Their scores are ${points(better.trust)} and ${points(worse.trust)}.`];
}

// A large market gets a box that suggests twenty names, since a list of ten thousand is slow and no help.
function picker(side, label, key, seller, kept) {
  const choose = name => update({ ...kept, [side]: name });
  if (ranked.length <= 100) {
    const names = ranked.map(({ name }) => name).sort(alphabet.compare).map(name => [name, name]);
    return element("label", element("span", key, label),
      element("select", { id: `seller ${side}`, onchange: event => choose(event.target.value) }, options(names, seller.name)));
  }
  const found = element("ul.suggestions", { "aria-live": "polite" });
  const input = element("input", { id: `seller ${side}`, type: "search", value: seller.name, autocomplete: "off", onclick: () => input.select() });
  // While the box holds another name the old verdict is hidden, and a name that was not chosen does not stay.
  const choosing = () => input.closest(".pickers").classList.toggle("choosing", input.value !== seller.name);
  input.onblur = () => {
    input.value = seller.name;
    choosing();
  };
  found.onmousedown = event => event.preventDefault(); // Or the box would lose the focus before a suggestion is chosen.
  input.oninput = () => {
    choosing();
    const names = matching(ranked, input.value).map(({ name }) => name)
      .sort((x, y) => (y === input.value) - (x === input.value) || x.length - y.length).slice(0, 20);
    found.replaceChildren(...names.map(name => element("li", element("button", { onclick: () => choose(name) }, said(name)))));
    if (!names.length) found.append(element("li.soft", "No ranked seller has that name."));
  };
  input.onkeydown = event => {
    if (event.key === "Enter") found.querySelector("button")?.click();
  };
  return element("div", element("label", element("span", key, label), input), found);
}

function contrast(both, details) {
  const on = name => details.map(({ profiles }) => profiles.find(profile => profile.dimension === name));
  const rows = [["Overall", both], ...data.shared ? [...dimensions.keys()].map(name => [titleOf(name), on(name)]) : []]
    .filter(([, scores]) => scores.some(score => score.comments) || scores === both);
  const axis = axisFor(ends(rows.flatMap(([, scores]) => scores)));
  const call = scores => {
    const silent = scores !== both && both.find((_, at) => !scores[at].comments);
    if (silent) return ["nobody rated it for ", said(silent.name)];
    if (data.own) return null;
    const first = probabilityBetter(...scores), sure = Math.max(first, 1 - first);
    return sure >= SURE ? [said(both[first > 0.5 ? 0 : 1].name), ` is better (${chance(sure)} sure)`] : "too close to call";
  };
  return [element("div.dimension.heading", element("span.range", ruler(axis))), rows.map(([title, scores]) => element("div.dimension",
    element("span.name", element("b", said(title)), element("small.soft", call(scores))),
    element("span.score.number", scores.map((score, at) => element(`small.${at ? "rival" : "own"}`, scored(score)))),
    element("span.range", scores.map((score, at) => range(axis, score, undefined, at ? "rival" : "own")))))];
}
