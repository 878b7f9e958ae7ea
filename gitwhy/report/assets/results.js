// The list of records: all of them, those in one state, or those that a search finds.

const AUTHORITIES = ["in force", "not accepted", "withdrawn"];
const EXCERPT_BEFORE = 50;
const EXCERPT_AFTER = 170;
const EXCERPTS_AT_ONCE = 20;
const TYPING_PAUSE_MS = 300;
const PLACES_UNFOLDED = 3;
const MOST_MATCHES = 60;

/** Returns as many of a pattern's matches as can matter to an excerpt. */
function firstMatches(pattern, text) {
  const found = [];
  for (const match of text.matchAll(pattern)) {
    if (found.push(match) === MOST_MATCHES) break;
  }
  return found;
}

/** Returns where the match stands that has the most different words of the query close after it; -1 if none does. */
function bestMatch(text, pattern) {
  const matches = firstMatches(pattern, text);
  const wordsAfter = matches.map(({ index }) => {
    return new Set(text.slice(index, index + EXCERPT_AFTER / 2).toLowerCase().match(pattern)).size;
  });
  return matches[wordsAfter.indexOf(Math.max(...wordsAfter))]?.index ?? -1;
}

/** Returns the stretch of a record around its best match, or its decision if its text has none. */
function excerptOf(record, pattern) {
  const at = pattern ? bestMatch(textOf(record), pattern) : -1;
  if (at < 0) return record.decision;
  const text = textOf(record);
  const [start, stop] = [Math.max(0, at - EXCERPT_BEFORE), at + EXCERPT_AFTER];
  const before = start ? text.slice(start, at).replace(/^\S{0,30} /, "… ") : text.slice(0, at);
  return before + (stop < text.length ? text.slice(at, stop).replace(/ \S{0,30}$/, " …") : text.slice(at));
}

/** Returns the sentence that says how a record relates to some files. */
function linkSentence({ kind, reason, files, isNew }) {
  const what = files.length === 1 ? files[0].path : count(files.length, "file");
  if (kind === "governs") return `${isNew ? "Would govern" : "Governs"} ${what}.`;
  if (kind === "names") return `Names ${what}, but is not in force.`;
  return `May relate to ${what}. This is a guess${files.length === 1 ? `: ${reason}` : ""}.`;
}

// An excerpt is only made when it comes near the screen. Its height is fixed, so nothing moves when it does.
const excerptFillers = new WeakMap();
const excerptWatcher = new IntersectionObserver(
  (entries) => entries.filter((entry) => entry.isIntersecting).forEach((entry) => excerptFillers.get(entry.target)()),
  { rootMargin: "100%" },
);

function resultItem({ record, link }, pattern, position) {
  const excerpt = element("p", { class: "excerpt" });
  excerptFillers.set(excerpt, () => highlight(fill(excerpt, excerptOf(record, link ? null : pattern)), pattern));
  if (position < EXCERPTS_AT_ONCE) excerptFillers.get(excerpt)();
  else excerptWatcher.observe(excerpt);
  return element(
    "li",
    {},
    element("h2", {}, highlight(recordLink(record), pattern), " ", badges(record)),
    link && element("p", { "data-kind": link.kind }, linkSentence(link)),
    excerpt,
  );
}

/** Returns the links that narrow a list to one state, each with the number of records that it leads to. */
function stateChoices(hits, query, chosen) {
  const states = ["", ...AUTHORITIES, ...(chosen && !AUTHORITIES.includes(chosen) ? [chosen] : [])];
  const choice = (state) => {
    const number = hits.filter(({ record }) => !state || record.states.includes(state)).length;
    const attributes = { href: listAddress(query, state), "aria-current": state === chosen && "true" };
    return element("a", attributes, `${number} ${state || "in all"}`);
  };
  return element("nav", { class: "choices", "aria-label": "Filter by state" }, states.map(choice));
}

function filterNotice(query, state, hidden) {
  const all = element("a", { href: listAddress(query) }, "Show all states.");
  return element("p", { class: "notice" }, `The filter “${state}” hides ${count(hidden, "matching record")}. `, all);
}

function placesFound({ places: found, absentPath }) {
  if (absentPath && !found.length) {
    const nearest = nearestFolder(absentPath);
    return muted(`This commit has no “${absentPath}”.`, nearest.path ? [" The nearest folder is ", placeLink(nearest), "."] : null);
  }
  if (!found.length) return null;
  const list = () => element("ul", { class: "paths" }, found.map((place) => element("li", {}, placeLink(place))));
  return folded(`${count(found.length, "matching path")}`, list, found.length <= PLACES_UNFOLDED);
}

/** Returns the list. While someone types, all but its first screens wait for a pause. */
function resultList(hits, pattern, isTyping) {
  const item = (hit, position) => resultItem(hit, pattern, position);
  const list = element("ol", { class: "results" }, (isTyping ? hits.slice(0, EXCERPTS_AT_ONCE) : hits).map(item));
  const finish = () => list.isConnected && hits.slice(list.children.length).forEach((hit) => list.append(item(hit, Infinity)));
  setTimeout(finish, TYPING_PAUSE_MS);
  return list;
}

/** Fills the view of a list, and returns its title. */
function showResults(section, { query, state, isMissing }, isTyping) {
  const found = search(query);
  const hits = found.hits.filter(({ record }) => !state || record.states.includes(state));
  const hidden = query.trim() ? found.hits.length - hits.length : 0;
  const title = (query.trim() ? `Records for “${query.trim()}”` : "Records") + (state ? `: ${state}` : "");
  excerptWatcher.disconnect();
  fill(
    section,
    heading(title),
    isMissing && element("p", { class: "notice" }, `No record has the id “${query}”, so the page was searched for it.`),
    stateChoices(found.hits, query, state),
    placesFound(found),
    found.caveat && muted(found.caveat),
    hidden > 0 && filterNotice(query, state, hidden),
    !hits.length && !hidden && muted(found.isPath ? "No record bears on this path." : "No record matches."),
    resultList(hits, found.pattern, isTyping),
  );
  document.querySelector(".announcement").textContent = count(hits.length, "record") + (hidden ? `, and ${hidden} hidden by the filter` : "");
  return title;
}
