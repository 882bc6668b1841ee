// Only the rows in view are built, and a seller's panel only when it is opened.
const PAGE = 50;
const sellers = data.sellers.map(([name, rank, trust, lower, upper, comments, rating, profile, phrases, close], at) =>
  ({ name, rank, trust, lower, upper, comments, rating, profile, phrases, close, at }));
const ranked = sellers.slice(0, data.ranked), unranked = sellers.slice(data.ranked);
const points = value => (100 * value).toFixed(1);

function styled(made, style) {
  Object.assign(made.style, style);
  return made;
}

// An axis that ends at 100, starts at a round number below every range, and has at most five steps.
function scale(lowest) {
  const step = [1, 2, 5, 10, 20].find(step => 100 - 5 * step <= 100 * lowest);
  const start = Math.min(Math.floor(100 * lowest / step) * step, 100 - step);
  const place = value => 100 * (100 * value - start) / (100 - start);
  const ticks = Array.from({ length: (100 - start) / step + 1 }, (_, i) => start + i * step);
  return {
    ticks: ticks.map(tick => styled(element("span", String(tick)), { left: `${place(tick / 100)}%` })),
    estimate: (trust, lower, upper, color = "") => [
      element("span.score.number", element("b", points(trust)), element("small.soft", `${points(lower)} to ${points(upper)}`)),
      styled(element("span.range.track",
        styled(element("i"), { left: `${place(lower)}%`, right: `${100 - place(upper)}%` }),
        styled(element("b"), { left: `${place(trust)}%` })), { color }),
    ],
  };
}

function platform({ rating }) {
  if (rating === null) return data.scale && "not rated";
  return data.scale === "stars" ? `${rating.toFixed(2)} stars` : `${points(rating)}% positive`;
}

function row(seller) {
  const close = seller.close.includes(seller.at + 1);
  const made = element("details.seller", element(ranked.length > 99 ? "summary.row.long" : "summary.row",
    element("span.rank.number", String(seller.rank)),
    element("span.name", element("b", element("bdi", seller.name)),
      element("small.soft", count(seller.comments, "comment")),
      close && element("small.close",
        sellers[seller.at + 1].rank === seller.rank ? "≈ tied with the next" : "≈ lead too small to call")),
    element("span.rating.number", platform(seller)),
    ...axis.estimate(seller.trust, seller.lower, seller.upper)));
  made.addEventListener("toggle", () => made.append(panel(seller)), { once: true });
  made.open = seller.at === 0 && ranked.length === 1;
  return made;
}

function panel({ profile, phrases, close }) {
  const own = scale(Math.min(0.5, ...profile.map(([, , , lower]) => lower)));
  const topic = ([dimension, about, trust, lower, upper, weight]) => element("div.row.profile",
    element("div.name", about || dimension, element("small.soft", `${Math.round(100 * weight)}% of the score`)),
    ...own.estimate(trust, lower, upper, data.colours[dimension]));
  const silent = Object.keys(data.colours).length - profile.length;
  const left = Math.round(100 - 100 * profile.reduce((sum, topic) => sum + topic.at(-1), 0));
  const rest = left > 0 ? `, so ${left}% of the score is the starting value that every seller gets` : "";
  return element("div.panel",
    ranked.length > 1 && rivals(close),
    element("div.row.profile", element("h3.name", "Trust by topic"), element("span.range.axis.soft", ...own.ticks)),
    ...profile.map(topic),
    silent > 0 && element("p.soft", `No opinion was found on ${count(silent, "other topic")}${rest}.`),
    signs(phrases));
}

function rivals(close) {
  const names = close.slice(0, 8).map(at => sellers[at].name).join("; ");
  const more = close.length > 8 ? `; and ${close.length - 8} more` : "";
  const among = data.reach < ranked.length - 1 ? ` within ${count(data.reach, "place")}` : "";
  return element("p.soft", close.length
    ? `Sellers${among} too close to this one to call: ${names}${more}.`
    : `Every other seller${among} is clearly better or clearly worse.`);
}

function signs(phrases) {
  const column = (sign, style, title) => {
    const found = phrases.filter(([rating]) => rating === sign).map(phrase);
    return element("div", element(`h3.${style}`, title), ...found, !found.length && element("p.soft", "None found."));
  };
  return element("div.signs", column(1, "praise", "Commonest praise"), column(-1, "complaint", "Commonest complaints"));
}

function phrase([rating, words, comments, quotes]) {
  const mark = text => styled(element("mark", text), { background: data.marks[rating] });
  const quote = ([seller, ...pieces]) => element("li", ...pieces.map((piece, i) => i % 2 ? mark(piece) : piece),
    seller && element("div.soft", "about ", element("bdi", seller)));
  return element("details.phrase",
    element("summary", element("span", words), element("span.number.soft", count(comments, "comment"))),
    element("ul", ...quotes.map(quote)),
    quotes.length < comments && element("p.soft", `${quotes.length} of the ${comments.toLocaleString("en")}, drawn at random.`));
}

function list(parent, items, build, start = 0) {
  parent.append(...items.slice(start, start + PAGE).map(build));
  if (!items.length) parent.append(element("p.soft", "No seller here has that name."));
  const left = items.length - start - PAGE;
  if (left <= 0) return;
  const more = parent.appendChild(element("p", element("button", `Show more (${left.toLocaleString("en")} left)`)));
  more.firstChild.onclick = () => {
    more.remove();
    list(parent, items, build, start + PAGE);
  };
}

function show() {
  const wanted = $("search").value.trim().toLowerCase();
  const bare = seller => element("div.unranked", element("bdi", seller.name),
    element("span.soft", [`${count(seller.comments, "comment")} read`, platform(seller)].filter(Boolean).join(", ")));
  for (const [id, items, build] of [["ranking", ranked, row], ["unranked", unranked, bare]]) {
    $(id).replaceChildren();
    list($(id), items.filter(seller => seller.name.toLowerCase().includes(wanted)), build);
  }
}

const axis = scale(ranked.reduce((lowest, seller) => Math.min(lowest, seller.lower), 1));
$("axis").append(...axis.ticks);
$("axis").parentNode.classList.toggle("long", ranked.length > 99);
$("market").append(signs(data.market));
$("search").oninput = show;
show();
