// Finds the file or folder that was typed, and the records that bear on it.

/** Returns a typed path without its line, its symbol or the start of a forge's address. */
function plainPath(typed) {
  return typed
    .replaceAll("\\", "/")
    .replace(/^https?:\/\/.*?\/(?:blob|tree|blame)\/[^/]+\//, "")
    .replace(/(?<=.)(?:#.*|\?\w+=.*|::?[\w.:,-]+)$/, "")
    .replace(/^(?:\.{0,2}\/)+|\/(?:\*\*?)?$/g, "");
}

/** Returns the places that a path names: exactly, by its end or, for an absolute one, by theirs. */
function placesAt(typed) {
  const path = plainPath(typed);
  if (!path) return [];
  if (places.has(path)) return [places.get(path)];
  if (!/[/.\\]/.test(typed)) return [];
  const lowered = `/${path.toLowerCase()}`;
  const ending = [...places.values()].filter((place) => `/${place.path.toLowerCase()}`.endsWith(lowered));
  if (ending.length || !/^(?:[/~]|\.\.|\w:)/.test(typed)) return ending;
  const names = path.split("/");
  return names.map((_, at) => places.get(names.slice(at).join("/"))).filter(Boolean).slice(0, 1);
}

/** Returns the topmost places whose path holds a text. */
function placesHolding(text) {
  const holds = (place) => place.path.toLowerCase().includes(text.toLowerCase());
  return text ? [...places.values()].filter((place) => holds(place) && !holds(place.folder)) : [];
}

/** Returns whether something that is not in the tree is written as a path. "CI/CD" and "Node.js" are not. */
function looksLikePath(typed) {
  const path = plainPath(typed);
  if (!/[/\\]/.test(typed) || /:\/\/|\]\(/.test(path) || !/\p{L}/u.test(path)) return false;
  // A space is part of a path only inside a folder that exists.
  if (/\s/.test(path.slice(nearestFolder(path).path.length))) return false;
  const top = path.split("/")[0];
  const isInScope = (record) => record.rules.some((rule) => rule.parts[0] === top);
  return places.has(top) || records.some(isInScope) || /\/$|\.[a-z]\w*$/i.test(path) || typed.endsWith("/");
}

/** Returns how many of some items a pattern's parts can use up, as text/globs.py does, with no backtracking. */
function reachedBy(parts, items, wildcard, fits) {
  let reached = [0];
  for (const part of parts) {
    if (part === wildcard) reached = [...items.keys(), items.length].filter((at) => at >= reached[0]);
    else reached = reached.filter((at) => at < items.length && fits(part, items[at])).map((at) => at + 1);
  }
  return reached;
}

function nameFits(pattern, name) {
  const fits = (part, character) => {
    if (part.length <= 2) return part === "?" || part === character;
    const listed = part.slice(1, -1).replace(/^!/, "").match(/.-.|./gsu) ?? [];
    return listed.some((range) => range[0] <= character && character <= range.at(-1)) !== (part[1] === "!");
  };
  return reachedBy(pattern.match(/\[!?\]?[^\]]*\]|./gsu), [...name], "*", fits).includes([...name].length);
}

/** Returns the link of each record whose scope would take in a file that is not in the tree. */
function linksOfNewFile(path) {
  const names = path.split("/");
  const matches = (rule) => reachedBy(rule.parts, rule.only_folders ? names.slice(0, -1) : names, "**", nameFits).length > 0;
  return records.flatMap((record) => {
    const rules = record.rules.filter(matches);
    if (!rules.length || rules.at(-1).excludes) return [];
    const [specificity] = rules.filter((rule) => !rule.excludes).map((rule) => rule.specificity).sort(highestFirst);
    return { record, kind: record.states[0] === "in force" ? "governs" : "names", specificity, files: [{ path }], isNew: true };
  });
}

/** Compares two lists of numbers. */
function highestFirst(one, other) {
  return one.map((number, at) => other[at] - number).find(Boolean) ?? 0;
}

/** Returns links in the command line's order. For a folder, the scopes that cover all of it come before those inside it. */
function mostRelevantFirst(links, place) {
  const folderDepth = place?.children ? place.path.split("/").filter(Boolean).length : Infinity;
  const keyOf = ({ kind, specificity: [depth, spelled], files }) => {
    const coversAll = depth <= folderDepth;
    return [-LINK_KINDS.indexOf(kind), Number(coversAll), coversAll ? depth : -depth, spelled, files.length];
  };
  return links.toSorted((one, other) => highestFirst(keyOf(one), keyOf(other)));
}

/** Returns the records that bear on a typed path, the most relevant first. `found` is what `placesAt` gave for it. */
function linksOfPath(typed, found) {
  if (found.length) return mostRelevantFirst(linksOf(found.flatMap(filesIn)), found[0]);
  return mostRelevantFirst(linksOfNewFile(plainPath(typed) + (typed.endsWith("/") ? "/" : "")));
}
