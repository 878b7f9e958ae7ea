// A file or a folder: the records that relate to it and, for a folder, a map and a list of what it holds.

/** What may cover a file, the strongest first, with the words of the legend. */
const COVERAGE = { stale: "governed, needs review", governed: "governed", related: "related, not governed", none: "no record" };
const LINK_HEADINGS = { governs: "Governed by", names: "Named by records that are not in force", guess: "May relate to" };
const LINKS_UNFOLDED = 12;
// In square pixels. No tile is too small for a name or a finger, so a small map has fewer of them.
const ROOM_PER_TILE = 13_000;
const LEAST_TILE = 4_200;

function coverageOf(file) {
  const governing = file.links.filter((link) => link.kind === "governs");
  if (governing.some((link) => link.record.states.includes("needs review"))) return "stale";
  return governing.length ? "governed" : file.links.length ? "related" : "none";
}

/** Returns how many of a place's files have each cover. */
function countsOf(place) {
  if (!place.counts) {
    place.counts = { stale: 0, governed: 0, related: 0, none: 0, files: filesIn(place).length };
    for (const file of filesIn(place)) place.counts[coverageOf(file)] += 1;
  }
  return place.counts;
}

function coverageText(place) {
  if (!place.children) return COVERAGE[coverageOf(place)];
  const { stale, governed, related, files } = countsOf(place);
  const parts = [count(files, "file"), stale + governed && `${stale + governed} governed`, related && `${related} related`];
  return parts.filter(Boolean).join(", ");
}

/** Returns a bar in which each cover has its share of a place's files. */
function coverageBar(place) {
  const counts = countsOf(place);
  const share = (cover) => counts[cover] > 0 && element("i", { "data-cover": cover, style: `flex:${counts[cover]}` });
  return element("span", { class: "bar" }, Object.keys(COVERAGE).map(share));
}

/** Returns the place itself or, if it is a folder that holds only one folder, the first place below with a choice. */
function skipLoneFolders(place) {
  const [first, second] = place.children ?? [];
  return first?.children && !second ? skipLoneFolders(first) : place;
}

function nameIn(folder, place) {
  return place.path.slice(folder.path ? folder.path.length + 1 : 0);
}

function mapOf(folder, children, width) {
  const height = Math.min(380, Math.max(260, width * 0.45));
  const weightOf = (place) => place.commits + 1;
  const most = Math.floor((width * height) / ROOM_PER_TILE);
  const shown = children.toSorted((one, other) => weightOf(other) - weightOf(one)).slice(0, Math.max(most, 1));
  const total = sum(shown, weightOf);
  const shared = Math.max(width * height - LEAST_TILE * shown.length, 1);
  const boxes = squarify(shown.map((place) => LEAST_TILE + (shared * weightOf(place)) / total), width, height);
  const tiles = shown.map((place, position) => {
    const box = boxes[position];
    const percent = (length, whole) => `${(100 * length) / whole}%`;
    const tile = placeLink(place, nameIn(folder, place));
    tile.title = tile.ariaLabel = `${tile.textContent}: ${coverageText(place)}`;
    Object.assign(tile.style, {
      left: percent(box.x, width),
      top: percent(box.y, height),
      width: percent(box.width, width),
      height: percent(box.height, height),
    });
    return fill(tile, coverageBar(place), element("span", {}, tile.textContent));
  });
  const legend = Object.entries(COVERAGE).map(([cover, words]) => element("span", {}, element("i", { "data-cover": cover }), words));
  const some = shown.length < children.length ? ` It has ${shown.length} of the ${children.length} entries listed below.` : "";
  return [
    element("nav", { class: "map", "aria-label": "Map of this folder", style: `height:${height}px` }, tiles),
    element("p", { class: "legend muted" }, legend, `The map's larger tiles have changed more.${some}`),
  ];
}

function listOf(folder, children) {
  const foldersFirst = children.toSorted((one, other) => !one.children - !other.children || one.name.localeCompare(other.name));
  const linkTo = (record) => element("a", { href: recordAddress(record) }, record.label || "a record");
  const about = (place) => (place.record ? linkTo(place.record) : coverageText(place));
  const item = (place) =>
    element("li", {}, placeLink(place, nameIn(folder, place)), element("small", {}, about(place)), coverageBar(place));
  return [element("h2", {}, "In this folder"), element("ul", { class: "entries" }, foldersFirst.map(item))];
}

/** Returns the records that relate to a place, under a heading for each kind of link. */
function recordsOf(place) {
  const links = mostRelevantFirst(linksOf(filesIn(place)), place);
  const item = ({ record, reason, files }) => {
    const which = files.length === 1 ? placeLink(files[0], nameIn(place, files[0])) : `${count(files.length, "file")} here`;
    return element("li", {}, recordLink(record), " ", badges(record), element("small", {}, place.children ? which : reason));
  };
  const group = (kind) => {
    const listed = links.filter((link) => link.kind === kind);
    const list = () => element("ul", { class: "linked" }, listed.map(item));
    if (!listed.length) return null;
    return element(
      "section",
      { "data-kind": kind },
      element("h2", {}, LINK_HEADINGS[kind], kind === "guess" && element("small", {}, " a guess, which binds nobody")),
      listed.length <= LINKS_UNFOLDED || !place.children ? list() : folded(count(listed.length, "record"), list),
    );
  };
  const isGoverned = links.some((link) => link.kind === "governs");
  return [!isGoverned && muted(`No record governs ${place.children ? "a file here" : "this file"}.`), LINK_KINDS.map(group)];
}

function breadcrumbs(place, siteName) {
  const steps = [];
  for (let folder = place.folder; folder; folder = folder.folder) {
    steps.unshift(placeLink(folder, folder.name || `${siteName}/`));
  }
  return element("nav", { class: "trail", "aria-label": "The folders above" }, steps);
}

/** Returns the picture in a file, if a record shows it or links to it. */
function pictureOf(place) {
  const copy = document.querySelector(`[data-path="${CSS.escape(place.path)}"]`)?.cloneNode(true);
  copy?.classList.remove("dark-only", "light-only");
  copy?.removeAttribute("data-path");
  if (copy?.alt === "") copy.alt = place.name;
  return copy && element("figure", { class: "picture" }, copy);
}

/** Fills the view of a file or a folder, and returns its title. */
function showPlace(section, { path }, siteName) {
  const place = places.get(path) ?? nearestFolder(path);
  const children = (place.children ?? []).map(skipLoneFolders);
  const source = data.files_url + place.path.split("/").map(encodeURIComponent).join("/");
  fill(
    section,
    breadcrumbs(place, siteName),
    heading(place.name || "Files"),
    place.path !== path && element("p", { class: "notice" }, `This page has no “${path}”. This is the nearest folder.`),
    data.files.left_out > 0 && !place.path && element("p", { class: "notice" }, `The page leaves out ${count(data.files.left_out, "file")}.`),
    muted(
      place.children && `${coverageText(place)}. `,
      place.commits > 0 && `${count(place.commits, "recent commit")}. `,
      place.path ? [element("code", {}, `git why ${place.path}`), " tells its history. "] : null,
      data.files_url && !place.children && element("a", { href: source, rel: "noreferrer" }, "See the source."),
    ),
    place.record && element("p", { class: "notice" }, "This file is the record ", recordLink(place.record), " ", badges(place.record)),
    pictureOf(place),
    children.length > 0 && mapOf(place, children, section.clientWidth),
    recordsOf(place),
    children.length > 0 && listOf(place, children),
  );
  offerToEnlarge(section);
  return place.path || "Files";
}
