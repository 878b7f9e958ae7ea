// Turns typed words into search terms and weighs them, as text/words.py and reasons/question.py do.
// The terms and the weights come from search_index.py.

const UNSPACED = /[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+/g;
const WORD = /[\p{L}\p{N}_]+(?:\+\+|#(?![\p{L}\p{N}_]))?/gu;
const WORD_PART = /[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+/g;
const QUESTION_WORD = /[\p{L}\p{N}_`./+#-]*[\p{L}\p{N}_`+#]/gu;
const LONGEST_WORD = 60;
// What is taken off a word or changed, one step at a time, to find its stem. A short word keeps what only looks like an ending.
const ENDINGS = [
  [/(?<=.[^s])s$/, ""],
  [/(?<=.[^aeiou])(?:y|ie|ied|ying)$/, "i"],
  [/(?<=..[^e])(?:ed|ing)$/, "e"],
  [/biliti$/, "bl"],
  [/(?<=...)(?:e|li)$|(?<=.{4})(?:ful|ness|at|i[sz])$/, ""],
  [/(?<=.{5})(?:al|ic|er|or|ion|iv|iti|ment|[ae]n[ct]i?|[ai]bl|ous|i)$/, ""],
  [/(?<=..)(.)\1$/, "$1"],
];

/** Returns the index, which is read when it is first needed. */
const searchIndex = once(() => {
  const index = JSON.parse(document.querySelector("script.search-index").textContent);
  const entries = index.vocabulary.map((entry) => entry.split(" "));
  return {
    ...index,
    terms: entries.map(([term]) => term),
    spellings: new Map(entries.map((entry) => [entry[0], entry])),
    termOfWord: new Map([
      ...[...Object.keys(index.kin), ...entries.map(([term]) => term)].map((term) => [term, term]),
      ...entries.flatMap(([term, ...words]) => words.map((word) => [withoutAccents(word), term])),
    ]),
    stopWords: new Set(index.stop_words),
    kin: new Map(Object.entries(index.kin)),
    termWeights: new Map(Object.entries(index.term_weights)),
  };
});

function withoutAccents(text) {
  return text.normalize("NFKD").replace(/[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]/g, "");
}

/** Returns a word's term. For a form that no record has, it looks for another form of the same word. */
function stemOf(word) {
  const { termOfWord } = searchIndex();
  let form = word;
  while (!termOfWord.has(form)) {
    const rule = ENDINGS.find(([ending]) => ending.test(form));
    if (!rule) return word;
    form = form.replace(...rule);
  }
  return termOfWord.get(form);
}

/** Returns the terms of a text. `retryBudget` gives those of its parts, and of the whole name. */
function termsOf(text) {
  return (text.match(WORD) ?? []).flatMap((word) => {
    const pairsOf = (run) => Array.from({ length: Math.max(1, run.length - 1) }, (_, at) => run.slice(at, at + 2));
    const runs = word.match(UNSPACED);
    if (runs) return [...runs.flatMap(pairsOf), ...termsOf(word.replace(UNSPACED, " "))];
    const plain = withoutAccents(word).replace("++", "pp").replace("#", "sharp");
    const parts = /^\w*$/.test(plain) ? (plain.match(WORD_PART) ?? []) : plain.split("_");
    return (parts.length > 1 ? [...parts, parts.join("")] : parts)
      .map((part) => part.toLowerCase())
      .filter((part) => part.length > 1 && part.length <= LONGEST_WORD && !searchIndex().stopWords.has(part))
      .map(stemOf);
  });
}

/** Returns a text with its last word completed, if no record has that word and one has a word that starts so. */
function completed(text) {
  const { spellings, kin } = searchIndex();
  return text.replace(/\p{L}+$/u, (word) => {
    if (termsOf(word).every((term) => spellings.has(term) || kin.has(term))) return word;
    return [...spellings.values()].flat().find((spelling) => spelling.startsWith(word.toLowerCase())) ?? word;
  });
}

/** Returns a question's terms, each with the chance that an answer has it, and the terms of each name in it. */
function questionOf(text) {
  const { termWeights, most_terms: mostTerms, alternative } = searchIndex();
  // Capitals mark a name only where the other words have none.
  const isAllCapitals = !/\p{Ll}/u.test(text) || !/(?<!\p{L})\p{Ll}|\p{L}\p{Lu}/u.test(text);
  const words = (isAllCapitals ? text.toLowerCase() : text).match(QUESTION_WORD) ?? [];
  const isName = (word, position) => position > 0 && /[A-Z_`./]|[a-z]\d|^-/.test(word);
  const needed = new Map();
  words.forEach((word, position) => {
    const spelling = isName(word, position) ? "<name>" : `<${Math.floor(Math.min(word.length, 10) / 2)}>`;
    const neighbours = [`${words[position - 1] ?? "^"} _`, `_ ${words[position + 1] ?? "$"}`].map((clue) => clue.toLowerCase());
    for (const term of termsOf(word)) {
      const odds = sum(["", term, spelling, ...neighbours], (clue) => termWeights.get(clue) ?? 0);
      if (!needed.has(term) && needed.size < mostTerms) needed.set(term, 1 / (1 + Math.exp(-odds)));
    }
  });
  const alternatives = [...text.matchAll(new RegExp(alternative, "gi"))].map((match) => match[1]);
  return { needed, names: [...words.filter(isName), ...alternatives].map(termsOf).filter((terms) => terms.length) };
}

/** Returns a pattern for each way in which the records spell some terms. A short one must be a whole word. */
function spellingPatterns(terms) {
  const words = terms.flatMap((term) => searchIndex().spellings.get(term) ?? []).sort((one, other) => other.length - one.length);
  return words.map((word) => (/^\w{1,5}$/.test(word) ? `(?<![a-z])${word}(?![a-z])` : `${literal(word)}[a-z]*`));
}
