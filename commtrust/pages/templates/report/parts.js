// Words and pieces that several pages use.
const number = n => n.toLocaleString("en");
const points = value => value.toFixed(data.digits);
const signed = value => `${value < 0 ? "−" : "+"}${points(Math.abs(value))}`;

// A share that is neither none nor all is never shown as 0% or 100%.
function percent(share) {
  if (share > 0 && share < 0.005) return "<1%";
  return share < 1 && share >= 0.995 ? ">99%" : `${Math.round(100 * share)}%`;
}

// Whole numbers near these values that add up as they do: the largest remainders are rounded up.
function apportion(values) {
  const whole = values.map(Math.floor), left = Math.round(sum(values)) - sum(whole);
  const order = [...values.keys()].sort((a, b) => values[b] % 1 - values[a] % 1);
  for (const at of order.slice(0, left)) whole[at]++;
  return whole;
}

// A score that owes little to its own comments is marked wherever it is shown.
const isBorrowed = score => score.borrowed > 0.75;
const scored = (score, digits = data.digits) => score.trust === null ? "–" : `${isBorrowed(score) ? "≈" : ""}${score.trust.toFixed(digits)}`;
const borrowedKey = scores => scores.some(isBorrowed) && ["own.borrowed", "≈ mostly borrowed, for want of comments"];

const chance = probability => probability > 0.99 ? "over 99%" : `${Math.floor(100 * probability + 1e-6)}%`;
const DAY = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", year: "numeric", timeZone: "UTC" });
const day = date => DAY.format(new Date(date));
const month = date => day(date).replace(/^\d+ (\S+) /, "$1\u00a0");
const between = (since, until, name = day) => [...new Set([since, until].map(name))].join(" to ");

function periodName(date) {
  if (data.period === "year") return date.slice(0, 4);
  if (data.period === "quarter") return `Q${Math.ceil(date.slice(5, 7) / 3)} ${date.slice(0, 4)}`;
  return data.period === "month" ? month(date) : day(date);
}

// A user's own score has no intervals, and then these give nothing.
const ranks = ({ best, worst }) => best && (best === worst ? number(best) : `${number(best)}–${number(worst)}`);
const likely = ({ lower, upper }) => !data.own && `${points(lower)} to ${points(upper)}`;
const scoreKey = ["own", data.own ? "score" : "score, in its likely range"];
const NO_RANGE = "This run was scored by its own function, which gives no likely range, so chance cannot be ruled out.";
const neutralNote = data.scale === "feedback" && "Positive feedback is the share of positive and negative ratings, with neutral ones left out.";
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
const quoted = (text, to) => ["“", to ? element("a", { href: to }, said(text)) : said(text), "”"];
const tally = comments => element("span.tally", count(comments, "comment"));
const chip = (id, label, pressed, chosen, section) =>
  element("button.chip", { id, "aria-pressed": pressed, onclick: () => update({ ...chosen, shown: null }, section) }, label);

const tableRow = ([first, ...rest]) => element("tr", element("th", { scope: "row" }, first), rest.map(cell => element("td", cell)));
const table = (headings, rows) => element("table",
  element("thead", element("tr", headings.map(heading => element("th", { scope: "col" }, heading)))), element("tbody", rows.map(tableRow)));

function longTable(headings, items, cells) {
  const made = table(headings, []);
  return [made, paged(made.tBodies[0], items, item => tableRow(cells(item)), 25)];
}

// Only the items in view are built. How many that is goes into the address, so that Back finds them again.
function paged(list, items, build, step, key = "shown") {
  const more = element("button.more");
  const grow = to => {
    list.append(...items.slice(list.children.length, to).map(build));
    more.hidden = list.children.length >= items.length;
    more.textContent = `Show more (${number(items.length - list.children.length)} left)`;
  };
  more.onclick = () => {
    const first = list.children.length;
    grow(first + 2 * step);
    remember({ [key]: list.children.length, go: touched });
    list.children[first].tabIndex = -1;
    list.children[first].focus({ preventScroll: true });
  };
  list.replaceChildren();
  grow(Number(state[key]) || step);
  return more;
}

// On a phone the keyboard covers half the screen, so a search box goes to the top and its results follow it.
function searchBox(label, key, refresh) {
  const input = element("input", { type: "search", placeholder: label, "aria-label": label, value: state[key], autocomplete: "off" });
  input.classList.toggle("used", Boolean(state[key]));
  input.oninput = () => {
    remember({ [key]: input.value, shown: null, go: touched });
    input.classList.add("used");
    refresh();
    if (innerWidth < 800 || input.getBoundingClientRect().top > innerHeight / 2) input.scrollIntoView();
  };
  return input;
}
