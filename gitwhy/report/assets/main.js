// Keeps the view, the address, the title and the search box in step.
// An entry of the browser's history holds its scroll, its open folds, its focus and, for a record, the search that led to it.

const searchBox = document.querySelector(".search");
const siteName = document.querySelector(".site").textContent;
const sectionOf = (view) => document.querySelector(`main > [data-view="${view}"]`);
let shown = sectionOf("overview");

/** Shows what the address asks for. */
function show({ isTyping = false } = {}) {
  const route = readAddress(location.hash);
  const query = route.query ?? history.state?.query ?? "";
  viewer.close();
  shown.hidden = true;
  shown = route.record?.article ?? sectionOf(route.view);
  shown.hidden = false;
  const title = {
    overview: () => null,
    results: () => showResults(shown, route, isTyping),
    files: () => showPlace(shown, route, siteName),
    record: () => showRecord(shown, route, query),
  }[route.view]();
  document.title = title ? `${title} · ${siteName}` : `${siteName}: decisions`;
  if (searchBox.value !== query) searchBox.value = query;
  markCurrent(route);
  shown.querySelectorAll("details").forEach((details, at) => setOpen(details, history.state?.unfolded?.[at] ?? details.open));
  const target = route.anchor && document.getElementById(route.anchor);
  if (target) reveal(target);
  if (target && history.state?.scrolled === undefined) target.scrollIntoView();
  else scrollTo(0, history.state?.scrolled ?? 0);
}

function markCurrent({ view, record }) {
  for (const link of document.querySelectorAll(".top [aria-current], .index [aria-current]")) link.ariaCurrent = null;
  const link = record ? document.querySelectorAll(".index a")[record.position] : document.querySelector(`.top [data-view="${view}"]`);
  link.ariaCurrent = "page";
  if (record) link.scrollIntoView({ block: "nearest" });
}

/** Returns what can have the focus, in an order that is the same each time that a view is shown. */
function focusables() {
  return [...document.querySelectorAll(".top a, .search, .index a"), ...shown.querySelectorAll("a, summary, [tabindex]")];
}

/** `clicked` stands in for the focus, which Safari doesn't give to a link. */
function rememberPlace(clicked) {
  const focus = document.activeElement === searchBox ? searchBox : (clicked ?? document.activeElement);
  const unfolded = [...shown.querySelectorAll("details")].map((details) => details.open);
  history.replaceState({ ...history.state, scrolled: scrollY, unfolded, focused: focusables().indexOf(focus) }, "");
}

function returnToPlace() {
  show();
  (focusables()[history.state?.focused] ?? shown.querySelector("h1")).focus({ preventScroll: true });
}

function focusHeading() {
  shown.querySelector("h1").focus({ preventScroll: true });
}

/** Goes to an address inside the page. A record that is opened from a search keeps that search's words. */
function go(address) {
  const [from, to] = [readAddress(location.hash), readAddress(address)];
  const keepsQuery = to.record && (from.view === "results" || from.record === to.record);
  history.pushState({ query: keepsQuery ? searchBox.value : "" }, "", address);
  show();
  focusHeading();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (link) rememberPlace(link);
  if (!link?.matches('[href^="#"]') || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  go(link.getAttribute("href"));
});

// A whole search is one step of history, however many keys it takes.
searchBox.addEventListener("input", () => {
  const { view, state } = readAddress(location.hash);
  if (view === "results") {
    history.replaceState(null, "", listAddress(searchBox.value, state));
  } else {
    rememberPlace();
    history.pushState(null, "", listAddress(searchBox.value));
  }
  show({ isTyping: true });
});

searchBox.addEventListener("keydown", (event) => {
  const first = shown.querySelector(".results a") ?? shown.querySelector(".paths a");
  if (event.isComposing || shown.dataset.view !== "results" || !first) return;
  if (event.key === "Enter") first.click();
  else if (event.key === "ArrowDown") first.focus();
  else return;
  event.preventDefault();
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === searchBox || viewer.open || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  searchBox.focus();
  searchBox.select();
});

// The index and the texts are read while the reader is still reaching for the keys.
searchBox.addEventListener("focus", () => setTimeout(() => [postings(), records.forEach(textOf)]));

document.querySelector(".skip").addEventListener("click", focusHeading);
history.scrollRestoration = "manual";
addEventListener("scrollend", () => rememberPlace());
addEventListener("toggle", ({ target }) => target.contains(document.activeElement) && rememberPlace(), { capture: true });
addEventListener("popstate", returnToPlace);
if (history.state) returnToPlace();
else show();
