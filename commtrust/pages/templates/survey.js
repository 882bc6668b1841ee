const KEY = `commtrust-${data.id}-${data.parts.length}`;
let state = stored(() => JSON.parse(localStorage.getItem(KEY))); // { judge, pairs, answers, stopped }, once started

// Some browsers deny storage to a local file. The survey still works there, and says what is missing.
function stored(action) {
  try {
    return action();
  } catch {
    $("forgetful").hidden = false;
    return null;
  }
}

function update(next) {
  state = next;
  stored(() => localStorage.setItem(KEY, JSON.stringify(state)));
  show();
  scrollTo(0, 0);
}

const shuffled = items => items.map(item => [Math.random(), item]).sort((a, b) => a[0] - b[0]).map(([, item]) => item);

function show() {
  const screen = !state ? "start" : state.stopped || state.answers.length === state.pairs.length ? "end" : "pair";
  for (const id of ["start", "pair", "end"]) $(id).hidden = id !== screen;
  if (screen === "start") return;
  const done = state.answers.length, all = state.pairs.length;
  $("back").disabled = $("stop").disabled = !done;
  Object.assign($("progress"), { max: all, value: done });
  if (screen === "pair") {
    $("place").textContent = `Pair ${done + 1} of ${all}`;
    const sides = state.pairs[done].map(code => data.cards[code]);
    $("cards").replaceChildren(element("h2", "Seller A"), element("h2", "Seller B"), ...cells(sides));
  } else {
    $("thanks").textContent =
      `Thank you, ${state.judge}. You judged ${done} of ${count(all, "pair")}. Save your answers, and hand in the file.`;
    $("text").value = csv();
  }
}

function cells(sides) {
  const nothing = text => element("div.cell.soft", text);
  if (sides.every(side => !side.length)) return sides.map(() => nothing("Nothing to show"));
  if (data.shows === "comments") {
    const column = side => element("div", ...side.map(comment => element("div.cell.comment", comment)));
    return sides.map(side => side.length ? column(side) : nothing("No comments"));
  }
  // Named dimensions face each other. Discovered ones may differ by seller, and go from the largest down.
  const rows = data.dimensions
    ? data.dimensions.map(name => sides.map(side => side.find(summary => summary.dimension === name)))
    : Array.from({ length: Math.max(...sides.map(side => side.length)) }, (_, i) => sides.map(side => side[i]));
  return rows.filter(row => row.some(Boolean)).flat().map(found => found ? summary(found) : nothing("Not mentioned"));
}

function summary({ dimension, about, count: opinions, percent, positive, negative }) {
  const line = ([phrase, times]) => element("li", element("span", phrase), element("span.number", times.toLocaleString("en")));
  const list = (style, title, phrases) =>
    element("div", element(`h4.${style}`, title), element("ul", ...phrases.map(line), !phrases.length && element("li.soft", "none")));
  return element("div.cell",
    element("h3", about ?? dimension),
    element("div.soft", `${count(opinions, "opinion")}, `, element("b.number", `${percent.toFixed(1)}% positive`)),
    element("div.signs", list("praise", "Praise", positive), list("complaint", "Complaints", negative)));
}

function csv() {
  // An apostrophe keeps a spreadsheet from running a name such as =1+1.
  const judge = `"${state.judge.replace(/^[=+\-@]/, "'$&").replaceAll('"', '""')}"`;
  const rows = state.answers.map((preferred, i) => [judge, ...state.pairs[i], preferred].join(","));
  return ["judge,left,right,preferred", ...rows, ""].join("\n");
}

const choose = side => update({ ...state, answers: [...state.answers, state.pairs[state.answers.length][side]] });
const back = () => update({ ...state, answers: state.answers.slice(0, -1) });

$("start").onsubmit = event => {
  event.preventDefault();
  const part = data.parts[(($("number")?.valueAsNumber ?? 1) - 1) % data.parts.length];
  update({ judge: $("judge").value.trim(), pairs: shuffled(part).map(shuffled), answers: [] });
  $("start").reset();
};
$("left").onclick = () => choose(0);
$("right").onclick = () => choose(1);
$("back").onclick = back;
$("stop").onclick = () => update({ ...state, stopped: true });
$("resume").onclick = () => state.stopped ? update({ ...state, stopped: false }) : back();
$("again").onclick = () => confirm(`This erases the answers of ${state.judge}. Have they been saved?`) && update(null);
$("save").onclick = () => {
  const mark = /[^\0-\x7f]/.test(state.judge) ? "\ufeff" : ""; // Without it, Excel misreads UTF-8.
  const href = URL.createObjectURL(new Blob([mark, csv()], { type: "text/csv" }));
  const name = state.judge.match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["judge"];
  Object.assign(element("a"), { href, download: `judgements-${name.join("-")}.csv` }).click();
};
show();
