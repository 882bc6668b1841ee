// Charts are placed in percentages, so they fit any width and their labels stay ordinary text.

// An axis between round numbers that holds all these values, in at most five steps.
function axisFor(values) {
  const low = values.reduce((a, b) => Math.min(a, b)), high = values.reduce((a, b) => Math.max(a, b));
  const power = 10 ** Math.floor(Math.log10(Math.max((high - low) / 5, POINT)));
  const step = [1, 2, 5, 10, 20].map(times => times * power).find(step => Math.ceil(high / step) - Math.floor(low / step) <= 5);
  const last = Math.ceil(high / step) || 1, first = Math.min(Math.floor(low / step), last - 1);
  const ticks = Array.from({ length: last - first + 1 }, (_, at) => +points((first + at) * step)), start = ticks[0], end = ticks.at(-1);
  return { start, end, step, ticks, place: value => 100 * (value - start) / (end - start) };
}

const ends = scores => scores.flatMap(({ lower, upper, trust }) => [lower ?? trust, upper ?? trust]).filter(end => end !== null);
const ruler = axis => element("span.ruler", { "aria-hidden": true },
  axis.ticks.map(tick => element("span", { style: `left:${axis.place(tick)}%` }, String(tick))));

// A score as a dot in its likely range, with a tick for what it is compared with.
function range(axis, score, against, style = "own") {
  const { trust, lower, upper } = score;
  return element(`span.track.${style}`, { "aria-hidden": true, style: `--steps:${axis.ticks.length - 1}` },
    against !== undefined && element("u", { style: `left:${axis.place(against)}%` }),
    lower !== null && element("i", { style: `left:${axis.place(lower)}%;right:${100 - axis.place(upper)}%` }),
    trust !== null && element(isBorrowed(score) ? "b.borrowed" : "b", { style: `left:${axis.place(trust)}%` }));
}

const legend = (...entries) => element("p.legend.soft",
  entries.filter(Boolean).map(([style, label]) => element("span", element(`i.key.${style}`), label)));

// Orange below the average and blue above it, pale enough for dark text. A guess is paler still.
function shade(difference, reach, isGuess) {
  const strength = (isGuess ? 0.2 : 0.62) * Math.min(Math.abs(difference) / reach, 1);
  return `background:rgba(${difference < 0 ? "230,115,20" : "40,135,200"},${strength.toFixed(2)})`;
}

function histogram(scores, choose) {
  const axis = axisFor(scores), width = axis.step / 5;
  const bins = Array.from({ length: Math.round((axis.end - axis.start) / width) }, (_, at) =>
    ({ from: +points(axis.start + at * width), to: +points(axis.start + (at + 1) * width), sellers: 0 }));
  bins.at(-1).last = true;
  for (const score of scores) bins.find(bin => score < bin.to || bin.last).sellers++;
  const most = Math.max(...bins.map(bin => bin.sellers));
  const bar = ({ from, to, sellers, last }) => {
    const label = `${count(sellers, "seller")} from ${from} to ${to}`;
    return !sellers ? element("span") : element(to <= market.trust ? "button.below" : "button",
      { "aria-label": label, title: label, onclick: () => choose(from, last ? to : +points(to - POINT / 10)) },
      element("small", sellers < 1000 ? String(sellers) : `${(sellers / 1000).toFixed(1)}k`),
      element("i", { style: `height:${88 * sellers / most}%` }));
  };
  return element("div.histogram", element("div.bars", bins.map(bar)), ruler(axis));
}

// Lines through time. Each series is {label, style, points}; points with a likely range get a band.
function timeline(series, marks = []) {
  const axis = axisFor(ends(series.flatMap(one => one.points)));
  const periods = [...new Set(series.flatMap(one => one.points.map(point => point.period)))].sort();
  const [first, last] = [periods[0], periods.at(-1)].map(Date.parse);
  // A period's score is drawn at its middle, so that a change falls between the right two points.
  const half = { week: 3.5, month: 15, quarter: 45, year: 182 }[data.period] * 864e5;
  const across = time => 100 * (time - first) / (last - first + 2 * half);
  const x = period => across(Date.parse(period) + half), y = value => 100 - axis.place(value);
  const through = (points, value) => points.map(point => `${x(point.period).toFixed(2)},${y(point[value]).toFixed(2)}`).join("L");
  const paths = series.map(({ style, points }) => [
    Number.isFinite(points[0].lower) && element(`path.band.${style}`, { d: `M${through(points, "upper")}L${through([...points].reverse(), "lower")}Z` }),
    element(`path.line.${style}`, { d: `M${through(points, "trust")}` }),
  ]);
  const dots = series.filter(one => one.style !== "average").map(({ style, points }) => points.map(point =>
    element(`b.dot.${style}${isBorrowed(point) ? ".borrowed" : ""}`, { style: `left:${x(point.period)}%;top:${y(point.trust)}%` })));
  const labels = [], apart = data.period === "year" ? 13 : 26;
  for (const period of periods) if (!labels.length || x(period) - x(labels.at(-1)) > apart) labels.push(period);

  const valueAt = (one, period) => {
    const point = one.points.find(point => point.period === period);
    return point ? `${scored(point)} (${count(point.comments, "comment")})` : "–";
  };
  const cursor = element("u.cursor", { hidden: "" }), readout = element("div.readout", { hidden: "" });
  const point = event => {
    const box = plot.getBoundingClientRect(), at = 100 * (event.clientX - box.left) / box.width;
    const nearest = periods.reduce((a, b) => Math.abs(x(b) - at) < Math.abs(x(a) - at) ? b : a);
    cursor.style.left = `${x(nearest)}%`;
    readout.style.cssText = at < 50 ? "right:0" : "left:0";
    readout.replaceChildren(element("b", periodName(nearest)),
      ...series.map(one => element("div", element(`i.key.${one.style}`), valueAt(one, nearest))));
    cursor.hidden = readout.hidden = false;
  };
  const plot = element("div.plot", {
    role: "img", "aria-label": `Trust by ${data.period}. The table below has the figures.`,
    onpointermove: point, onpointerdown: point,
    onpointerleave: event => cursor.hidden = readout.hidden = event.pointerType === "mouse",
  },
  axis.ticks.map(tick => element("span.level", { style: `top:${y(tick)}%` }, element("span", String(tick)))),
  marks.filter(mark => Date.parse(mark.date) >= first).map(mark =>
    element(mark.after < mark.before ? "u.mark.complaint" : "u.mark.praise", { style: `left:${across(Date.parse(mark.date))}%` })),
  element("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, paths), dots, cursor, readout,
  element("span.ruler", labels.map(period => element("span", { style: `left:${x(period)}%` }, periodName(period)))));

  const figures = element("details.figures", element("summary.soft", "As a table"));
  figures.addEventListener("toggle", () => figures.append(table(["Period", ...series.map(one => said(one.label))],
    periods.map(period => [periodName(period), ...series.map(one => valueAt(one, period))]))), { once: true });
  return element("div.timeline", plot,
    legend(...series.map(one => [one.style, said(one.label)]), borrowedKey(series.flatMap(one => one.points)),
      marks.length && ["change", "a lasting change"]), figures);
}

const pointsOf = (history, dimension) => history.filter(point => point.dimension === dimension && point.trust !== null);

// A seller's line, against the average seller's over the same periods.
function trend(seller, history, dimension) {
  const own = pointsOf(history, dimension);
  if (own.length < 2) return null;
  const usual = pointsOf(market.history, dimension).filter(({ period }) => own[0].period <= period && period <= own.at(-1).period);
  const series = [{ label: seller.name, style: "own", points: own }];
  if (ranked.length > 1 && usual.length) series.push({ label: "the average seller", style: "average", points: usual });
  return timeline(series, seller.changes.filter(change => change.lasting && change.dimension === dimension));
}
