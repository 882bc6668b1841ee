// Words and pieces that several pages use.
const number = n => n.toLocaleString("en");
const points = value => value.toFixed(1);
const signed = value => `${value < 0 ? "−" : "+"}${points(Math.abs(value))}`;

// A share that is neither none nor all is never shown as 0% or 100%.
function percent(share) {
  if (share > 0 && share < 0.005) return "<1%";
  return share < 1 && share >= 0.995 ? ">99%" : `${Math.round(100 * share)}%`;
}

const chance = probability => probability > 0.99 ? "over 99%" : `${Math.floor(100 * probability + 1e-6)}%`;
const DAY = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", year: "numeric", timeZone: "UTC" });
const day = date => DAY.format(new Date(date));
const month = date => day(date).replace(/^\d+ /, "");

function periodName(date) {
  if (data.period === "year") return date.slice(0, 4);
  if (data.period === "quarter") return `Q${Math.ceil(date.slice(5, 7) / 3)} ${date.slice(0, 4)}`;
  return data.period === "month" ? month(date) : day(date);
}

const ranks = ({ best, worst }) => best === worst ? number(best) : `${number(best)}–${number(worst)}`;
const likely = ({ lower, upper }) => `${points(lower)} to ${points(upper)}`;
const platformName = data.scale === "stars" ? "Stars" : "Positive feedback";
const platform = ({ stars }) => stars === null ? "–" : data.scale === "stars" ? `${stars.toFixed(2)}\u00a0★` : `${points(100 * stars)}%`;
const complaintShare = ({ complaints }) => complaints === null ? "–" : percent(complaints);

// Readers take a score for a percentage, and then a good seller looks poor.
const gradedNote = () => data.uncomplaining &&
  `Praise is graded by its warmth, so a seller with no complaints would score about ${data.uncomplaining} here, not 100.`;

// A dimension that has only a number goes by its commonest words.
const titleOf = (name, profile) => (data.shared ? dimensions.get(name)?.about : profile?.about) ?? name;

function address(page, state = {}) {
  const given = Object.entries(state).filter(([, value]) => value !== null && value !== undefined && value !== "");
  return `#${page}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}

const link = (page, state, ...children) => element("a", { href: address(page, state) }, children);
const sellerLink = (seller, state) => link("seller", { name: seller.name, ...state }, said(seller.name));
const card = (title, ...children) => element("section.card", element("h2", title), children);
const hint = (...children) => element("p.soft", children);
const fact = (label, value, note) => element("li", element("span", label), element("b", value), element("span", note));
const options = (choices, chosen) =>
  choices.map(([value, label]) => element("option", { value, selected: value === chosen ? "" : null }, label));

function table(headings, rows) {
  return element("table", element("thead", element("tr", headings.map(heading => element("th", { scope: "col" }, heading)))),
    element("tbody", rows.map(([first, ...rest]) =>
      element("tr", element("th", { scope: "row" }, first), rest.map(cell => element("td", cell))))));
}

// A theme with its count of comments, and a bar whose length is from 0 to 1.
const themeLine = (name, note, comments, length) => [
  element("span.words", name, note && element("small.soft", note)),
  element("span.number", number(comments), element("span.unseen", " comments")),
  element("i.bar", { style: `width:${100 * length}%` }),
];

// Only the items in view are built. How many that is goes into the address, so that Back finds them again.
function paged(list, items, build, step) {
  const more = element("button.more");
  const grow = to => {
    list.append(...items.slice(list.children.length, to).map(build));
    more.hidden = list.children.length >= items.length;
    more.textContent = `Show more (${number(items.length - list.children.length)} left)`;
  };
  more.onclick = () => {
    const first = list.children.length;
    grow(first + 2 * step);
    remember({ shown: list.children.length });
    list.children[first].tabIndex = -1;
    list.children[first].focus({ preventScroll: true });
  };
  list.replaceChildren();
  grow(Number(state.shown) || step);
  return more;
}

// On a phone the keyboard covers half the screen, so a search box goes to the top and its results follow it.
function searchBox(label, key, refresh) {
  const input = element("input", { type: "search", placeholder: label, "aria-label": label, value: state[key], autocomplete: "off" });
  input.classList.toggle("used", Boolean(state[key]));
  input.oninput = () => {
    remember({ [key]: input.value, shown: null });
    input.classList.add("used");
    refresh();
    if (innerWidth < 800 || input.getBoundingClientRect().top > innerHeight / 2) input.scrollIntoView();
  };
  return input;
}
