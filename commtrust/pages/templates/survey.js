// Each judge has a sheet of answers under a storage key of its own, so that no judge or tab overwrites another's.
const PREFIX = `commtrust-${data.id}-${data.parts.length}`, LATEST = `latest-${PREFIX}`;
const LOOK = 500; // Milliseconds that a pair must have been on the screen before it can be answered.
const unstored = new Map(); // The sheets that storage refused.
let key = stored(() => sessionStorage.getItem(LATEST) ?? localStorage.getItem(LATEST)) ?? PREFIX;
let sheet = read(key); // { judge, number, pairs, answers, stopped }, once started
let at = sheet?.answers.length; // The pair in view. Going back moves this, and erases nothing.
let shownAt = 0, looking;

// Some browsers deny storage to a local file. The survey still works there, and says what is missing.
function stored(action) {
  try {
    return action();
  } catch {
    $("forgetful").hidden = false;
    return null;
  }
}

function read(name) {
  return unstored.get(name) ?? stored(() => JSON.parse(localStorage.getItem(name)));
}

function write(name, value) {
  unstored.set(name, value);
  stored(() => {
    localStorage.setItem(name, JSON.stringify(value));
    unstored.delete(name);
  });
}

function sheets() {
  const names = new Set([...stored(() => Object.keys(localStorage)) ?? [], ...unstored.keys()]);
  return [...names].filter(name => name.split(":")[0] === PREFIX).sort().map(name => [name, read(name)]);
}

// A change is made to the stored sheet and not to this tab's copy, which another tab may have left behind.
function change(edit) {
  sheet = read(key);
  if (sheet) {
    edit(sheet);
    write(key, sheet);
  }
  show();
}

function turnTo(name) {
  key = name;
  for (const storage of ["sessionStorage", "localStorage"]) stored(() => window[storage].setItem(LATEST, key));
  at = read(key)?.answers.length;
  $("renaming").hidden = true;
  change(sheet => sheet.stopped = false);
  scrollTo(0, 0);
}

function move(to) {
  at = to;
  change(sheet => sheet.stopped = false);
  scrollTo(0, 0);
}

const shuffled = items => items.map(item => [Math.random(), item]).sort((a, b) => a[0] - b[0]).map(([, item]) => item);
const partOf = number => data.parts[(number - 1) % data.parts.length];
const samePair = (one, other) => one.every(code => other.includes(code));
// A sheet begun in an earlier version's page has no number, but its pairs tell its part.
const numberOf = ({ number, pairs }) => number ?? 1 + data.parts.findIndex(part => part.some(pair => samePair(pair, pairs[0])));

// The answers so far stay, and the pairs to come are this number's.
function deal(sheet, number) {
  const judged = sheet.pairs.slice(0, sheet.answers.length);
  const left = partOf(number).filter(pair => !judged.some(other => samePair(pair, other)));
  return Object.assign(sheet, { number, pairs: [...judged, ...shuffled(left).map(shuffled)] });
}

function show() {
  const screen = !sheet ? "start" : sheet.stopped || at === sheet.pairs.length ? "end" : "pair";
  for (const id of ["start", "pair", "end"]) $(id).hidden = id !== screen;
  $("who").hidden = !sheet;
  $("others").hidden = Boolean(sheet) || !sheets().length;
  if (!sheet) return $("sheets").replaceChildren(...sheets().map(kept));
  $("name").textContent = sheet.judge;
  $("place-in-class").textContent = data.parts.length > 1 ? `, number ${numberOf(sheet)}` : "";
  if (screen === "pair") return showPair();
  $("thanks").textContent = `Thank you, ${sheet.judge}. You judged ${progress(sheet)}. Save your answers, and hand in the file.`;
  $("text").value = csv();
  $("file").textContent = fileName();
  $("copied").textContent = "";
}

const fileName = () => `judgements-${(sheet.judge.match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["judge"]).join("-")}.csv`;
const progress = ({ answers, pairs }) => `${answers.length} of ${count(pairs.length, "pair")}`;

function showPair() {
  const done = sheet.answers.length, all = sheet.pairs.length, pair = sheet.pairs[at];
  Object.assign($("progress"), { max: all, value: done });
  $("place").textContent = `Pair ${at + 1} of ${all}`;
  $("back").disabled = !at;
  $("next").hidden = at >= done;
  Object.assign($("stop"), { disabled: !done, textContent: done === all ? "Finish" : "Stop early" });
  const sides = pair.map(code => data.cards[code]), buttons = [$("left"), $("right")];
  $("cards").replaceChildren(element("h2", "Seller A"), element("h2", "Seller B"), ...cells(sides));
  buttons.forEach((button, side) => {
    button.setAttribute("aria-pressed", sheet.answers[at] === pair[side]);
    button.setAttribute("aria-disabled", true);
  });
  shownAt = performance.now();
  clearTimeout(looking);
  looking = setTimeout(() => buttons.forEach(button => button.setAttribute("aria-disabled", false)), LOOK);
}

// The question is asked in the page, because JupyterLab's frame answers every confirm() with no.
function kept([name, other]) {
  const [resume, erase, sure, keep] = ["Continue", "Erase", "Yes, erase", "Keep"].map(label => element("button", label));
  const choices = element("span", resume, " ", erase);
  resume.onclick = () => turnTo(name);
  erase.onclick = () => {
    choices.replaceChildren("Have they been saved? ", sure, " ", keep);
    keep.focus();
  };
  keep.onclick = show;
  sure.onclick = () => {
    unstored.delete(name);
    stored(() => localStorage.removeItem(name));
    show();
  };
  return element("li.status", element("span", element("b", said(other.judge)), `: ${progress(other)}`), choices);
}

function cells(sides) {
  const nothing = text => element("div.cell.soft", text);
  if (sides.every(side => !side.length)) return sides.map(() => nothing("Nothing to show"));
  if (data.shows === "comments") {
    const column = side => element("div", ...side.map(comment => element("div.cell.comment", said(...comment))));
    return sides.map(side => side.length ? column(side) : nothing("No comments"));
  }
  // Named dimensions face each other. Discovered ones may differ by seller, and go from the largest down.
  const rows = data.dimensions
    ? data.dimensions.map(name => sides.map(side => side.find(summary => summary.dimension === name)))
    : Array.from({ length: Math.max(...sides.map(side => side.length)) }, (_, i) => sides.map(side => side[i]));
  return rows.filter(row => row.some(Boolean)).flat().map(found => found ? summary(found) : nothing("Not mentioned"));
}

function summary({ dimension, count: opinions, percent, positive, negative }) {
  const line = ([phrase, times]) => element("li", said(phrase), element("span.number", times.toLocaleString("en")));
  const list = (style, title, phrases) =>
    element("div", element(`h4.${style}`, title), element("ul", ...phrases.map(line), !phrases.length && element("li.soft", "none")));
  return element("div.cell",
    element("h3", said(dimension)),
    element("div.soft", `${count(opinions, "opinion")}, `, element("b.number", `${percent.toFixed(1)}% positive`)),
    element("div.signs", list("praise", "Praise", positive), list("complaint", "Complaints", negative)));
}

function csv() {
  // An apostrophe keeps a spreadsheet from running a name such as =1+1.
  const judge = `"${sheet.judge.replace(/^[=+\-@]/, "'$&").replaceAll('"', '""')}"`;
  const rows = sheet.answers.map((preferred, i) => [judge, ...sheet.pairs[i], preferred].join(","));
  return ["judge,left,right,preferred", ...rows, ""].join("\n");
}

function choose(side) {
  if (performance.now() - shownAt < LOOK - 1) return;
  const answered = at++;
  change(sheet => sheet.answers[answered] = sheet.pairs[answered][side]);
  scrollTo(0, 0);
}

// Two files under one name would be refused when they are read.
function isFree(input, own) {
  const wanted = input.value.trim().toLowerCase();
  const taken = sheets().some(([name, { judge }]) => name !== own && judge.toLowerCase() === wanted);
  input.setCustomValidity(taken ? "This browser already has answers under that name. Continue those, or use another name." : "");
  input.oninput = () => input.setCustomValidity("");
  return input.form.reportValidity();
}

// The second half of a double click, or a key held down, would land on a screen that the judge has not seen.
addEventListener("click", event => {
  if (event.detail < 2 || !event.target.closest("button")) return;
  event.preventDefault();
  event.stopPropagation();
}, true);
addEventListener("keydown", event => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});
addEventListener("storage", event => {
  if (sheet && event.key !== key) return;
  sheet = read(key);
  at = sheet?.answers.length;
  show();
});

// These answer the button and not the form, because JupyterLab's frame submits no form.
$("start").querySelector("button").onclick = event => {
  event.preventDefault();
  if (!isFree($("judge"))) return;
  const name = `${PREFIX}:${Date.now()}${Math.random()}`;
  write(name, deal({ judge: $("judge").value.trim(), pairs: [], answers: [] }, $("number")?.valueAsNumber ?? 1));
  $("start").reset();
  turnTo(name);
};
$("rename").onclick = () => {
  $("renaming").hidden = !$("renaming").hidden;
  $("corrected").value = sheet.judge;
  if ($("renumbered")) $("renumbered").value = numberOf(sheet);
  $("corrected").select();
};
$("renaming").querySelector("button").onclick = event => {
  event.preventDefault();
  if (!isFree($("corrected"), key)) return;
  $("renaming").hidden = true;
  change(sheet => {
    const number = $("renumbered")?.valueAsNumber ?? 1;
    if (number !== numberOf(sheet)) deal(sheet, number).stopped = false;
    sheet.judge = $("corrected").value.trim();
  });
};
$("left").onclick = () => choose(0);
$("right").onclick = () => choose(1);
$("back").onclick = () => move(at - 1);
$("next").onclick = () => move(at + 1);
$("stop").onclick = () => change(sheet => sheet.stopped = true);
$("resume").onclick = () => move(Math.min(sheet.answers.length, sheet.pairs.length - 1));
$("again").onclick = () => turnTo("");
$("save").onclick = () => {
  const mark = /[^\0-\x7f]/.test(sheet.judge) ? "\ufeff" : ""; // Without it, Excel misreads UTF-8.
  const href = URL.createObjectURL(new Blob([mark, csv()], { type: "text/csv" }));
  Object.assign(element("a"), { href, download: fileName() }).click();
};
// A sandboxed frame drops a download without a word, and may deny navigator.clipboard too.
$("copy").onclick = () => {
  $("text").select();
  $("copied").textContent = document.execCommand("copy") ? "Copied." : "The text is selected: copy it with your keyboard or menu.";
};
show();
