// Finds records by number, by path and by the words in them.

// A record that is asked for by name comes first, then those linked to a path, then those that only have the words.
const SCORE_BY_NAME = 10_000;
const SCORE_BY_LINK = { governs: 3_000, names: 2_000, guess: 1_000 };
const TITLE_WEIGHT = 3;
const WEIGHT_INSIDE_A_WORD = 0.2;
const MOST_WORDS = 30;
const MOST_MATCHES = 20;
const NUMBER_QUERY = /^(\p{L}*)[-_ #]*0*(\d{1,9})$/u; // "ADR-9", "adr 0009", "#9", "9"
const STOP_WORDS = new Set("a an and are do does how in is it of or the to was we what why".split(" "));

/** Returns a record's text with single spaces, and then the values of its front matter. */
function textOf(record) {
  const parts = () => [".body", ".front-matter dd"].flatMap((part) => [...record.article.querySelectorAll(part)]);
  return (record.text ??= parts().map((part) => part.textContent).join(" ").replace(/\s{2,}|[^\S ]/g, " ").trim());
}

function literal(text) {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}

/** Returns the pattern of each word in a query. A plural also finds its singular. */
function wordPatterns(query) {
  const typed = query.toLowerCase().match(/"[^"]+"|[^\s"]+/g) ?? [];
  const words = typed.map((word) => word.replace(/^"|"$|(?<=\p{L})[?,;!]$/gu, ""));
  const keywords = words.filter((word) => !STOP_WORDS.has(word));
  return (keywords.length ? keywords : words)
    .slice(0, MOST_WORDS)
    .map((word) => literal(word) + (/^\p{L}{3,}[^s]s$/u.test(word) ? "?" : ""));
}

/** Returns the records that a query names by id, file or number, and the pattern by which others mention them. */
function recordsNamed(query) {
  const lowered = query.toLowerCase();
  const [, typedPrefix, number] = lowered.match(NUMBER_QUERY) ?? [];
  const hasNumber = (record) =>
    record.number === Number(number) &&
    (["", "adr"].includes(typedPrefix) || record.label.toLowerCase().startsWith(`${typedPrefix} `));
  const hasName = (record) => record.id.toLowerCase() === lowered || `/${record.path.toLowerCase()}`.endsWith(`/${lowered}`);
  const named = records.filter((record) => hasNumber(record) || hasName(record));
  const isNumber = named.some(hasNumber) || typedPrefix === "adr";
  return { named, mention: isNumber ? `\\b${typedPrefix || "adr"}[-_ #]*0*${number}\\b` : null };
}

/** Returns the files and folders that a query names, and those whose path only holds it. */
function placesNamed(query) {
  const typed = query.replaceAll("\\", "/").replace(/^\.?\/|\/$|:\d+(?:[-:]\d+)?$/g, "");
  if (!typed) return { named: [], similar: [] };
  const lowered = typed.toLowerCase();
  const holding = [...places.values()].filter((place) => place.path.toLowerCase().includes(lowered));
  const looksLikePath = /[/.\\]/.test(query);
  const ending = holding.filter((place) => looksLikePath && `/${place.path.toLowerCase()}`.endsWith(`/${lowered}`));
  const named = places.has(typed) ? [places.get(typed)] : ending;
  if (named.length) return { named, similar: [], looksLikePath };
  const similar = holding.filter((place) => !place.folder.path.toLowerCase().includes(lowered));
  const folder = nearestFolder(typed);
  return { named, similar, nearest: !similar.length && folder.path ? folder : null };
}

/** Returns as many of a pattern's matches as can matter to a rank or an excerpt. */
function firstMatches(pattern, text) {
  const found = [];
  for (const match of text.matchAll(pattern)) {
    if (found.push(match) === MOST_MATCHES) break;
  }
  return found;
}

/** Returns how often a pattern occurs in a text. An occurrence inside a word counts for little. */
function frequency(pattern, text) {
  const weightOf = ({ index }) => (/[a-z0-9]/i.test(text[index - 1] ?? "") ? WEIGHT_INSIDE_A_WORD : 1);
  return firstMatches(pattern, text).reduce((total, match) => total + weightOf(match), 0);
}

/** Scores the records that have the most of the words, by BM25 with a bonus for the title. */
function scoresByWords(patterns) {
  const usualLength = records.reduce((sum, record) => sum + textOf(record).length, 1) / records.length;
  const hits = records.map((record) => ({ record, score: 0, words: 0 }));
  for (const source of patterns) {
    const pattern = new RegExp(source, "gi");
    const counted = hits.map((hit) => {
      const { title, id } = hit.record;
      return { hit, inTitle: frequency(pattern, `${title} ${id}`), inText: frequency(pattern, textOf(hit.record)) };
    });
    const having = counted.filter(({ inTitle, inText }) => inTitle || inText);
    const rarity = Math.log(1 + records.length / (having.length + 1));
    for (const { hit, inTitle, inText } of having) {
      const saturation = 0.6 + (0.6 * textOf(hit.record).length) / usualLength;
      hit.score += rarity * (TITLE_WEIGHT * Math.min(inTitle, 1) + (2 * inText) / (inText + saturation));
      hit.words += 1;
    }
  }
  const most = hits.reduce((best, hit) => Math.max(best, hit.words), 1);
  return { hits: hits.filter((hit) => hit.words === most), hasEveryWord: most === patterns.length };
}

/** Returns the records that a query names, the patterns that it looks for in texts, and one that matches them all. */
function readQuery(query) {
  const { named, mention } = recordsNamed(query);
  const patterns = mention && /^\d+$/.test(query) ? [`${mention}|\\b${query}\\b`] : mention ? [mention] : wordPatterns(query);
  return { named, patterns, pattern: patterns.length ? new RegExp(patterns.join("|"), "gi") : null };
}

/** Returns the hits of a query, the best first, with the places that it names and the pattern to highlight. */
function search(typed) {
  const query = typed.trim();
  if (!query) return { hits: records.map((record) => ({ record })), hasEveryWord: true, named: [], similar: [] };
  const { named, patterns, pattern } = readQuery(query);
  const found = placesNamed(query);
  const byWords = scoresByWords(patterns);
  const hits = new Map(byWords.hits.map((hit) => [hit.record, hit]));
  const raise = (record, score, details) => {
    hits.set(record, { record, ...hits.get(record), ...details, score: (hits.get(record)?.score ?? 0) + score });
  };
  linksOf(found.named.flatMap(filesIn)).forEach((link, rank) => {
    // A plain word may be a folder's name by chance, so then the records that have the word stay in front.
    raise(link.record, found.looksLikePath ? SCORE_BY_LINK[link.kind] - Math.min(rank, 900) : 0, { link });
  });
  for (const record of named) raise(record, SCORE_BY_NAME);
  const isWithdrawn = (hit) => hit.record.states[0] === "withdrawn";
  const worth = (hit) => (hit.score < SCORE_BY_LINK.guess / 10 && isWithdrawn(hit) ? hit.score * 0.8 : hit.score);
  return {
    ...found,
    hits: [...hits.values()].sort((one, other) => worth(other) - worth(one)),
    hasEveryWord: byWords.hasEveryWord || !byWords.hits.length,
    pattern,
  };
}
