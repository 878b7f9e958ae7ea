// A record. Its text is already in the page, and this adds its files and its neighbours.

const FILES_HEADINGS = { governs: "Governs", names: "Names, without binding,", guess: "A guess: may relate to" };
const FILES_UNFOLDED = 4;

function filesOfRecord(record) {
  const linked = filesIn(places.get("")).flatMap((file) =>
    file.links.filter((link) => link.record === record).map((link) => ({ ...link, file })),
  );
  const item = ({ file, kind, reason }) => element("li", {}, placeLink(file), kind === "guess" && element("small", {}, reason));
  const group = (kind) => {
    const listed = linked.filter((link) => link.kind === kind);
    const list = () => element("ul", { class: "paths" }, listed.map(item));
    const isOpen = kind === "governs" && listed.length <= FILES_UNFOLDED;
    return listed.length > 0 && folded(`${FILES_HEADINGS[kind]} ${count(listed.length, "file")}`, list, isOpen);
  };
  // A scope that only lists files says nothing that the lists below don't.
  const patterns = record.scope.filter((entry) => !places.get(entry)?.links);
  const entry = (text) => {
    const folder = places.get(text.replace(/^\/|\/(?:\*\*)?$/g, ""));
    const code = element("code", {}, text);
    return [folder ? element("a", { href: viewAddress({ path: folder.path }) }, code) : code, " "];
  };
  const none = record.scope.length ? "Its scope matches no file at this commit." : "It names no files.";
  return [element("div", {}, patterns.map(entry)), linked.every((link) => link.kind === "guess") && none, LINK_KINDS.map(group)];
}

/** Completes a record's article, marks the words of the query in it, and returns its title. */
function showRecord(article, { record }, query) {
  if (!record.isComplete) {
    const neighbour = (step, word) => {
      const other = records[record.position + step];
      return element("div", {}, other && [element("small", {}, word), recordLink(other)]);
    };
    fill(article.querySelector(".record-files"), filesOfRecord(record));
    fill(article.querySelector(".neighbours"), neighbour(-1, "Previous"), neighbour(1, "Next"));
    offerToEnlarge(article);
    record.isComplete = true;
  }
  const text = article.querySelector(".text");
  removeHighlights(text);
  for (const mark of highlight(text, search(query).pattern).querySelectorAll("details mark")) reveal(mark);
  return record.label ? `${record.label}: ${record.title}` : record.title;
}

/** Opens whatever folds an element away. */
function reveal(target) {
  for (let above = target.closest("details"); above; above = above.parentElement.closest("details")) above.open = true;
}
