// The address holds the page and all that was chosen on it, so that any view can be linked to and Back returns to it.
const PAGES = new Map([["market", marketPage], ["seller", sellerPage], ["compare", comparePage], ["changes", changesPage],
  ["repeats", repeatsPage], ["about", aboutPage]]);
const TITLE = document.title;
let page, state, drawing = 0;

function record(method, hash, scrolled) {
  try {
    history[method]({ scrolled }, "", location.href.split("#")[0] + hash);
  } catch {
    // A sandboxed frame, such as JupyterLab's, may refuse. The page works on, without Back.
  }
}

function remember(chosen) {
  const given = Object.entries({ ...state, ...chosen }).filter(([, value]) => value !== null);
  state = Object.fromEntries(given.map(([key, value]) => [key, String(value)]));
  record("replaceState", address(page, state), scrollY);
}

async function draw() {
  const turn = ++drawing;
  const parts = await PAGES.get(page)();
  if (turn !== drawing) return false; // The reader has moved on while a pack was opened.
  $("view").replaceChildren(element("div", parts));
  return true;
}

function reveal(target) {
  const heading = target.querySelector("h1, h2");
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
  if (target.id !== "view") target.scrollIntoView();
}

// A choice within a page. It keeps the reader's place and focus, unless it names a section to go to.
async function update(chosen, section) {
  const focused = document.activeElement.id, scrolled = scrollY;
  remember(chosen);
  if (!await draw()) return;
  if (section) return reveal($(section));
  scrollTo(0, scrolled);
  $(focused)?.focus({ preventScroll: true });
}

async function navigate(hash, scrolled) {
  const [name, query] = hash.slice(1).split(/\?(.*)/), isFirst = !page;
  // With one seller there is no market to show first.
  const alone = !name && sellers.length === 1 && ranked.length === 1;
  page = alone ? "seller" : PAGES.has(name) ? name : "market";
  state = alone ? { name: sellers[0].name } : Object.fromEntries(new URLSearchParams(query));
  const { go } = state;
  delete state.go;
  if (!await draw()) return;
  document.title = page === "market" ? TITLE : `${$("view").querySelector("h1").textContent} · ${TITLE}`;
  for (const tab of document.querySelectorAll("nav a")) tab.setAttribute("aria-current", tab.hash === `#${page}` ? "page" : false);
  if (!isFirst) reveal($("view"));
  if (scrolled === undefined && ["themes", "comments"].includes(go) && $(go)) return reveal($(go));
  // Cards that wait for a pack must fill in first, to make the page as long as it was.
  if (scrolled && packs.size) await Promise.all(packs.values()).then(() => new Promise(done => setTimeout(done)));
  scrollTo(0, scrolled ?? 0);
}

history.scrollRestoration = "manual";
addEventListener("popstate", () => navigate(location.hash, history.state?.scrolled));
// Links are followed by hand, because JupyterLab gives a page a base address that would lead them out of it.
addEventListener("click", event => {
  const target = event.target.closest("a");
  if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  remember({});
  record("pushState", target.hash);
  navigate(target.hash);
});
if (!window.DecompressionStream) $("view").before(element("p.notice", "This browser is too old to open a seller. Use one from 2023 or later."));
if (data.dates) $("dates").textContent = ` · ${[...new Set(data.dates)].map(day).join(" to ")}`;
navigate(location.hash, history.state?.scrolled);
