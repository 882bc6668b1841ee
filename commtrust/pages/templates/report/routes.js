// The address holds the page and all that was chosen on it, so that any view can be linked to and Back returns to it.
const PAGES = new Map([["market", marketPage], ["search", searchPage], ["theme", themePage], ["seller", sellerPage],
  ["compare", comparePage], ["changes", changesPage], ["repeats", repeatsPage], ["about", aboutPage]]);
const TITLE = document.title;
let page, state, drawing = 0;
let touched = null; // The section that the reader last used. As `go` in the address, it is where a copied link opens.

function record(method, hash, scrolled) {
  try {
    history[method]({ scrolled }, "", location.href.split("#")[0] + hash);
  } catch {
    // A sandboxed frame, such as JupyterLab's, may refuse. The page works on, without Back.
  }
}

function remember(chosen, isStep) {
  const given = Object.entries({ ...state, ...chosen }).filter(([, value]) => value !== null);
  state = Object.fromEntries(given.map(([key, value]) => [key, String(value)]));
  record(isStep ? "pushState" : "replaceState", address(page, state), isStep ? undefined : scrollY);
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
  heading?.setAttribute("tabindex", -1);
  heading?.focus({ preventScroll: true });
  if (target.id !== "view") target.scrollIntoView();
}

// A choice within a page is a step for Back. It keeps the reader's place and focus, unless it names a section to go to.
async function update(chosen, section) {
  const focused = document.activeElement.id, scrolled = scrollY;
  remember({});
  remember({ ...chosen, go: section ?? touched }, true);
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
  if (!await draw()) return;
  document.title = page === "market" ? TITLE : `${$("view").querySelector("h1").textContent} · ${TITLE}`;
  for (const tab of document.querySelectorAll("nav a")) tab.setAttribute("aria-current", tab.hash === `#${page}` ? "page" : false);
  if (!isFirst) reveal($("view"));
  if (scrolled === undefined && $(state.go)?.matches("section")) return reveal($(state.go));
  // Cards that wait for a pack must fill in first, to make the page as long as it was.
  if (scrolled && packs.size) await Promise.all(packs.values()).then(() => new Promise(done => setTimeout(done)));
  scrollTo(0, scrolled ?? 0);
}

history.scrollRestoration = "manual";
addEventListener("popstate", () => navigate(location.hash, history.state?.scrolled));
for (const type of ["click", "input"]) addEventListener(type, event => touched = event.target.closest("section[id]")?.id ?? null, true);
// Links are followed by hand, because JupyterLab gives a page a base address that would lead them out of it.
addEventListener("click", event => {
  const target = event.target.closest("a");
  if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  remember({});
  record("pushState", target.hash);
  navigate(target.hash);
});
if (!window.DecompressionStream || !Intl.Segmenter) $("view").before(element("p.notice", "This browser is too old to open a seller. Use one from 2024 or later."));
if (market.stretches.length) $("dates").textContent = ` · ${between(market.stretches[0].since, market.stretches.at(-1).until)}`;
navigate(location.hash, history.state?.scrolled);
