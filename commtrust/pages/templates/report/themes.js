// Lists of themes, the market's and a seller's, and their trends.
const chosenTheme = () => themes.find(({ theme, rating }) => theme === state.theme && rating === Number(state.rating));
const themeAddress = ({ theme, rating }) => address("theme", { theme, rating });
const commentsAddress = (seller, { theme, rating }, dimension) => address("seller", { name: seller.name, dimension, theme, rating, go: "comments" });
const trendNote = stretches => stretches.length > 1 && "The small bars are a theme's share of the comments, from the oldest to the newest.";

// 1 if a theme is clearly heard more as time goes on, -1 if less. It is Cochran and Armitage's test, made strict since a list has many themes.
function drift(counts, stretches) {
  const total = weigh => sum(stretches.map(({ stretch, comments }, at) => weigh(counts[stretch], comments, at)));
  const all = total((_, n) => n), share = total(held => held) / all, middle = total((_, n, at) => n * at) / all;
  const z = total((held, _, at) => held * (at - middle)) / Math.sqrt(share * (1 - share) * total((_, n, at) => n * (at - middle) ** 2));
  return Math.abs(z) > 2.8 ? Math.sign(z) : 0;
}

// Bars for a theme's share of each stretch. Labelled, they are a chart, and otherwise as small as a word.
function trendBars(counts, stretches, labelled) {
  if (!counts || stretches.length < 2) return null;
  const shares = stretches.map(({ stretch, comments }) => counts[stretch] / comments), most = Math.max(...shares);
  return element(labelled ? "span.stretches" : "span.spark", stretches.map(({ stretch, since, until, comments }, at) => element("span",
    element("span.column", labelled && element("b", percent(shares[at])), element("i", { style: `height:calc(var(--tall) * ${shares[at] / most || 0})` })),
    labelled && element("small.soft", element("b", `${number(counts[stretch])} of ${number(comments)}`), between(since, until, month)))));
}

function trendChart(theme, counts, stretches) {
  const bars = trendBars(counts, stretches, true);
  return bars && element(theme.rating < 0 ? "div.trend.complaints" : "div.trend",
    element("p", ["It is heard clearly less than it was.", "It shows no clear trend.", "It is heard clearly more than it was."][drift(counts, stretches) + 1]), bars);
}

// A theme leads to its comments. Its `figure` stands at the right, and its bar's `length` is from 0 to 1.
function themeLine(href, theme, { comments, trend, example }, stretches, figure, length, note) {
  const bars = trendBars(trend, stretches), way = bars && drift(trend, stretches);
  return element("a.theme", { href, "aria-current": page === "seller" && theme === chosenTheme() },
    element("span.words", element(theme.verdict ? "em" : "span", said(theme.theme)), example && folded(example) !== folded(theme.theme) && element("small", quoted(example)),
      element("small.soft", tally(comments), note, way && [" · ", element(way === theme.rating ? "b.praise" : "b.complaint", way > 0 ? "▲\u00a0rising" : "▼\u00a0falling")])),
    bars ?? element("span"), element("b.number", figure), !theme.verdict && element("i.bar", { style: `width:${100 * length}%` }));
}

// Bare verdicts say nothing to act on, so they follow a list and never lead it.
function themeList(rating, items, line, step, key) {
  const list = element("div"), reasons = items.filter(item => !item.theme.verdict);
  const more = paged(list, reasons, line, step, key);
  return element(rating < 0 ? "div.complaints" : "div", list, more, items.filter(item => item.theme.verdict).map(line), !items.length && hint("None found."));
}

function bothSigns(some, step) {
  return element("div.signs", [[-1, "complaint", "Complaints"], [1, "praise", "Praise"]].map(([rating, style, title]) => {
    const items = some.filter(theme => theme.rating === rating).map(theme => ({ theme }));
    const most = Math.max(...items.map(({ theme }) => theme.verdict ? 0 : theme.comments));
    const line = ({ theme }) => themeLine(themeAddress(theme), theme, { ...theme, example: null }, market.stretches,
      percent(theme.comments / market.comments), theme.comments / most, data.shared && !theme.verdict && [" · ", said(titleOf(theme.dimension))]);
    return element("div", element(`h3.${style}`, title), themeList(rating, items, line, step, style));
  }));
}

// A seller's themes of one sign, the costliest first. On one dimension, only what was said of it counts.
function heardBy({ details }, rating, dimension) {
  const some = !dimension ? details.themes.map(heard => ({ ...heard, theme: themes[heard.number] }))
    : details.kinds.map(({ kind, comments }) => ({ ...kinds[kind], comments }))
      .filter(kind => kind.dimension === dimension).sort((a, b) => b.comments - a.comments);
  return some.filter(({ theme }) => theme.rating === rating);
}

function ownThemes(seller, rating, dimension, key) {
  const items = heardBy(seller, rating, dimension), costed = !data.own && rating < 0 && !dimension && items.length > 0;
  const size = item => costed ? item.cost : item.comments, most = Math.max(...items.map(item => item.theme.verdict ? 0 : size(item)));
  const tenths = costed ? apportion(items.map(({ cost }) => 10 * cost)) : [];
  const line = item => {
    const { theme, comments } = item, share = percent(comments / seller.comments), others = (theme.comments - comments) / (market.comments - seller.comments);
    return themeLine(commentsAddress(seller, theme, dimension), theme, item, seller.details.stretches,
      costed ? points(tenths[items.indexOf(item)] / 10) : share, size(item) / most,
      [costed && ` · ${share}`, !dimension && Number.isFinite(others) && ` · others ${percent(others)}`]);
  };
  return [themeList(rating, items, line, 5, key),
    costed && element("p.total", element("span", items.length > 1 ? `All ${number(items.length)} together cost` : "It costs"), element("b.number", points(sum(tenths) / 10)))];
}

async function themePage() {
  const theme = chosenTheme();
  if (!theme) return [element("h1", "No such theme"), element("p", "This report has no theme of that name. ", link("search", {}, "See them all."))];
  await Promise.all(sellers.map(detailsOf));
  const hearing = sellers.flatMap(seller => heardBy(seller, theme.rating).filter(heard => heard.theme === theme).map(heard => [seller, heard]))
    .sort(([one, a], [other, b]) => b.comments - a.comments || one.comments - other.comments);
  const costed = !data.own && theme.rating < 0, chart = trendChart(theme, theme.trend, market.stretches);
  return [element("h1", quoted(theme.theme)),
    element("p.lead", `This ${theme.rating < 0 ? "complaint" : "praise"} is in `, tally(theme.comments), `, about ${number(hearing.length)} of `,
      `${count(sellers.length, "seller")}. For example: `, quoted(theme.example)),
    element("div.pair",
      card("Who hears it", { id: "sellers" }, longTable(["Seller", "Comments", "Of its comments", ...costed ? ["Points it costs"] : []], hearing,
        ([seller, { comments, cost }]) => [sellerLink(seller), element("a", { href: commentsAddress(seller, theme) }, element("span.tally", number(comments))),
          percent(comments / seller.comments), ...costed ? [points(cost)] : []])),
      chart && card("Over time", chart, sellers.length > 1 && hint("These are all sellers' comments, so the share also moves as sellers come and go.")))];
}
