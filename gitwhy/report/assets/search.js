// Takes a query apart into record numbers, paths, "phrases" and words, and puts what each finds in one order.

const MOST_PIECES = 30;
const PIECE = /`[^`]+`|"[^"]+"|(?:(?!\]\()\S)+/g; // A Markdown link is two pieces.
const WRAPPING = /^[`"'([<*]+|[`"')\]>*,.;:?!]+$/g;

/** Returns a text with plain quotes and hyphens in place of the typographic ones, letter for letter. */
function straightened(text) {
  return text.replace(/[“”„«»]/g, '"').replace(/[‘’]/g, "'").replace(/[\u2010-\u2013]/g, "-");
}

/** Returns a record's text with single spaces, and then the values of its front matter. */
function textOf(record) {
  const parts = () => [".body", ".front-matter dd"].flatMap((part) => [...record.article.querySelectorAll(part)]);
  return (record.text ??= parts().map((part) => part.textContent).join(" ").replace(/\s{2,}|[^\S ]/g, " ").trim());
}

/** Returns the pattern that matches just this text, with either kind of apostrophe. */
function literal(text) {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replaceAll("'", "['’]").replace(/\s+/g, "\\s+");
}

function recordsMatching(source) {
  const pattern = new RegExp(source, "i");
  return records.filter((record) => pattern.test(record.title) || pattern.test(textOf(record)));
}

/** Returns the record that a file is, or that has a folder to itself. */
function recordAt(place) {
  return place.record ?? place.children?.map((file) => file.record).find((record) => record?.id.split("/").at(-1) === place.name);
}

/** Returns each piece of a query that is a record's id or a path, with the records that it names and its places. */
function namesIn(query) {
  const read = (piece, isWhole) => {
    const forms = [piece, piece.replace(WRAPPING, "")];
    const typed = forms.find((form) => placesAt(form).length) ?? forms[1];
    const found = placesAt(typed);
    const hasId = (record) => record.id.toLowerCase() === typed.toLowerCase();
    const named = [...records.filter(hasId), ...found.map(recordAt).filter(Boolean)];
    const isNewPath = !found.length && looksLikePath(typed);
    // "Node.js" may be a new file's name, and a plain word that of a folder or a record, by chance.
    const isBareName = !found.length && /^[\w.-]+\.[a-z]\w*$/i.test(typed) && linksOfNewFile(typed).length > 0;
    const isPlain = (isBareName || /^\p{L}+$/u.test(typed)) && !piece.startsWith("`");
    const isPath = found.length > 0 || isNewPath || isBareName;
    return (isPath || named.length) && (isWhole || !isPlain) ? [{ piece, typed, named, found, isPath, isPlain }] : [];
  };
  const whole = read(query, true);
  return whole.length ? whole : query.match(PIECE).slice(0, MOST_PIECES).flatMap((piece) => read(piece, false));
}

/** Returns each record number in a text, with the records that have it and the pattern by which others mention it. */
function numbersIn(text) {
  const prefixOf = (record) => record.label.toLowerCase().replace(/ \d+$/, "");
  const prefixes = [...new Set(["adr", "decision", "record", ...records.map(prefixOf)])].filter(Boolean).map(literal);
  const pattern = new RegExp(`(?:\\b(${prefixes.join("|")})[-_ #:]*|^\\W*(?=\\d+\\W*$))0*(\\d{1,9})(?!\\w|\\.\\d)`, "gi");
  return [...text.matchAll(pattern)].slice(0, MOST_PIECES).map(([piece, typedPrefix, number]) => {
    const prefix = /^(?:decision|record|)$/i.test(typedPrefix ?? "") ? "adr" : typedPrefix.toLowerCase();
    const numbered = records.filter((record) => record.number === Number(number));
    const inSeries = numbered.filter((record) => prefixOf(record) === prefix);
    const mention = `\\b${literal(prefix)}[-_ #]*0*${number}\\b${typedPrefix ? "" : `|\\b${number}\\b`}`;
    return { piece, named: inSeries.length || prefix !== "adr" ? inSeries : numbered, mention };
  });
}

/** Returns the records for some words, with the patterns to highlight. Only those that have its "phrases" are kept. */
function searchWords(text) {
  const { ranked, isWeak, topic } = rankRecords(completed(text));
  const quoted = [...text.matchAll(/"([^"]*[^"\s])\s*"/g)].map((match) => literal(match[1].trim()));
  // What has no term that the index knows, such as `=>`, may still be there letter for letter.
  const phrases = ranked.length || quoted.length ? quoted : [literal(text.trim())];
  const patterns = [...phrases, ...spellingPatterns(topic.terms.flatMap(({ term, kin }) => [term, ...kin]))];
  const [first = [], ...others] = phrases.map(recordsMatching);
  const having = new Set(first.filter((record) => others.every((list) => list.includes(record))));
  if (having.size) return { ranked: [...new Set([...ranked, ...having])].filter((record) => having.has(record)), patterns };
  if (!ranked.length) return { ranked, patterns };
  if (isWeak) return { ranked, patterns, caveat: "No record is about this. These have some of its words." };
  return { ranked, patterns, caveat: quoted.length > 0 && "No record has that exact phrase. These have its words." };
}

/** Returns the hits of a query, the best first, with the places that it names and the pattern to highlight. */
function search(typed) {
  const query = straightened(typed).trimStart();
  if (!query) return { hits: records.map((record) => ({ record })), places: [] };
  const without = (text, found) => found.reduce((rest, { piece }) => rest.replace(piece, " "), text);
  const names = namesIn(query.trim());
  const sure = names.filter((name) => !name.isPlain);
  const numbers = numbersIn(without(query, sure));
  const hasWords = sure.length + numbers.length === 0 || termsOf(without(without(query, sure), numbers)).length > 0;
  const words = hasWords ? searchWords(without(query, numbers)) : { ranked: [], patterns: [] };
  const paths = names.filter((name) => name.isPath);
  const links = paths.flatMap(({ typed, found }) => linksOfPath(typed, found));
  const linkOf = new Map(links.toReversed().map((link) => [link.record, link]));
  const mentions = [...numbers.map(({ mention }) => mention), ...sure.map(({ typed }) => literal(plainPath(typed)))].filter(Boolean);
  const named = [...names, ...numbers].flatMap((each) => each.named);
  const order = new Set([
    ...named,
    ...words.ranked.filter((record) => !words.caveat && linkOf.get(record)?.kind === "governs"),
    ...links.filter((link) => link.kind === "governs" && sure.length).map((link) => link.record),
    ...words.ranked,
    ...links.map((link) => link.record),
    ...mentions.flatMap(recordsMatching),
  ]);
  const patterns = [...mentions, ...words.patterns];
  return {
    hits: [...order].map((record) => ({ record, link: named.includes(record) ? null : linkOf.get(record) })),
    places: paths.some(({ found }) => found.length) ? paths.flatMap(({ found }) => found) : placesHolding(plainPath(query.trim())),
    absentPath: paths.filter(({ found }) => !found.length).map(({ typed }) => plainPath(typed))[0],
    isPath: paths.length > 0,
    caveat: !named.length && !links.length && words.caveat,
    pattern: patterns.length ? new RegExp(patterns.join("|"), "gi") : null,
  };
}
