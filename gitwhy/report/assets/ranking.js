// Ranks the records for a question, as the command line does. The features have the names that they have in
// reasons/about.py, and tests/report/test_ranking.py compares the two.

const MUCH_OF_THE_QUESTION = 0.25;

/** Returns the passages that hold each term, with how often each does. */
const postings = once(() => {
  const index = searchIndex();
  const holders = index.terms.map(() => new Map());
  index.records.forEach((indexed, position) => {
    indexed.passages = indexed.passages.map(([halfCount, heading, title, sentences, unquoted]) => {
      const passage = { record: records[position], halfCount, heading, title, sentences };
      for (const terms of [...sentences, unquoted, new Set([...heading, ...title])]) {
        for (const term of terms) holders[term].set(passage, (holders[term].get(passage) ?? 0) + 1);
      }
      return passage;
    });
  });
  return new Map(index.terms.map((term, number) => [term, holders[number]]));
});

function holdersOf(term) {
  return postings().get(term) ?? new Map();
}

/** Returns a question's terms, each with its kin and its share of the whole, and their total weight. */
function topicOf({ needed }) {
  const index = searchIndex();
  const weightOf = (term) => {
    const rarity = Math.log((index.texts + 1) / (Math.max(holdersOf(term).size, index.fewest_holders) + 1));
    return rarity * Math.sqrt(needed.get(term));
  };
  const weight = sum([...needed.keys()], weightOf);
  const terms = [...needed.keys()].map((term) => ({ term, kin: index.kin.get(term) ?? [], share: weightOf(term) / weight }));
  return { terms, weight };
}

/** Returns how much of a topic there is where `holds` tells which terms there are, from 0 to 1. */
function shareIn(topic, holds) {
  return sum(topic.terms, ({ term, kin, share }) => (holds(term) ? share : kin.some(holds) ? searchIndex().kin_share * share : 0));
}

/** Returns the share of the topic's neighbouring terms that stand close together in one of some lists of terms. */
function together(topic, lists) {
  const asked = new Set(topic.terms.map(({ term }) => term));
  const close = new Set();
  for (const list of lists) {
    const places = [...list.entries()].filter(([, term]) => asked.has(term));
    places.slice(1).forEach(([place, term], at) => {
      const [earlierPlace, earlier] = places[at];
      if (place - earlierPlace <= searchIndex().words_apart) close.add(`${earlier} ${term}`).add(`${term} ${earlier}`);
    });
  }
  return sum(topic.terms.slice(1), (next, at) => {
    const one = topic.terms[at];
    return close.has(`${one.term} ${next.term}`) ? (one.share + next.share) / 2 : 0;
  });
}

/** Returns the passages and the records that hold any of a topic, each with its counts and its BM25, the best first. */
function scoredByWords(topic) {
  const index = searchIndex();
  const [passages, files] = [new Map(), new Map()];
  const add = (found, item, column, count) => {
    if (!found.has(item)) found.set(item, topic.terms.map(() => 0));
    found.get(item)[column] += count;
  };
  topic.terms.forEach(({ term, kin }, column) => {
    for (const each of [term, ...kin]) {
      for (const [passage, count] of holdersOf(each)) {
        const worth = each === term ? count : index.kin_share * count;
        add(passages, passage, column, worth);
        add(files, passage.record, column, worth);
      }
    }
  });
  const scored = (found, halfCountOf) => {
    const bm25 = (item, counts) => sum(counts, (count, column) => (topic.terms[column].share * count) / (count + halfCountOf(item)));
    return [...found].map(([item, counts]) => ({ item, counts, bm25: bm25(item, counts) })).sort((one, other) => other.bm25 - one.bm25);
  };
  return {
    passages: scored(passages, (passage) => passage.halfCount),
    files: scored(files, (record) => index.records[record.position].half_count),
  };
}

/** Returns the best passages of all, and the best few of each of the best records. */
function passagesToJudge({ passages, files }) {
  const index = searchIndex();
  const room = new Map(files.slice(0, index.best_records).map(({ item }) => [item, index.passages_of_a_record]));
  return passages.filter(({ item: { record } }, rank) => {
    room.set(record, (room.get(record) ?? 0) - 1);
    return rank < index.best_passages || room.get(record) >= 0;
  });
}

/** Returns the features of one passage. */
function passageFeatures(passage, question, topic) {
  const index = searchIndex();
  const spelled = (numbers) => numbers.map((number) => index.terms[number]);
  const [heading, title, sentences] = [spelled(passage.heading), spelled(passage.title), passage.sentences.map(spelled)];
  const [first, second] = index.records[passage.record.position].passages;
  const quoted = new Set([...heading, ...sentences.flat()]);
  const holds = (term) => holdersOf(term).has(passage);
  return {
    "in passage": shareIn(topic, (term) => quoted.has(term)),
    "in one sentence": Math.max(0, ...sentences.map((sentence) => shareIn(topic, (term) => sentence.includes(term)))),
    "in title": shareIn(topic, (term) => title.includes(term)),
    "in opening": shareIn(topic, (term) => title.includes(term) || holdersOf(term).has(first) || holdersOf(term).has(second)),
    "terms in passage": Math.log1p(topic.terms.filter(({ term }) => quoted.has(term)).length),
    together: together(topic, [...sentences, heading]),
    "needed but lacking": -sum([...question.needed], ([term, chance]) => (holds(term) ? 0 : Math.log1p(-chance))),
    "lacks a name": Number(question.names.some((terms) => !holds(terms.at(-1)))),
    "has the names": Number(question.names.length > 0 && question.names.every((terms) => terms.every(holds))),
  };
}

/** Returns each record that has one of the best passages, with its features and its score, the best first. */
function judgedRecords(question, topic, scored) {
  const index = searchIndex();
  const hits = passagesToJudge(scored).map((hit, rank) => ({ ...hit, support: 1 / (rank + 5) }));
  hits.forEach((hit) => (hit.features = passageFeatures(hit.item, question, topic)));
  const ofQuestion = {
    "": 1,
    "terms asked": Math.log(topic.terms.length),
    "weight asked": Math.log(topic.weight),
    nowhere: sum(topic.terms, ({ term, share }) => (holdersOf(term).size ? 0 : share)),
    "most in any passage": Math.max(...hits.map((hit) => hit.features["in passage"])),
  };
  const judged = scored.files.flatMap(({ item: record, counts, bm25 }) => {
    const own = hits.filter((hit) => hit.item.record === record);
    if (!own.length) return [];
    const highest = Object.keys(own[0].features).map((name) => [name, Math.max(...own.map((hit) => hit.features[name]))]);
    const features = {
      ...ofQuestion,
      ...Object.fromEntries(highest),
      bm25: own[0].bm25,
      "share of best": own[0].bm25 / hits[0].bm25,
      "hits beside it": sum(own.slice(0, -1), (hit) => hit.support),
      "bm25 of file": bm25,
      "in file": sum(counts, (count, column) => (count ? topic.terms[column].share : 0)),
      "passages of file": Math.log(index.records[record.position].passages.length),
    };
    return { record, features, score: sum(Object.entries(features), ([name, value]) => value * (index.record_weights[name] ?? 0)) };
  });
  return judged.sort((one, other) => other.score - one.score);
}

/** Returns whether no record has a name, given as its terms: neither whole, nor each of its parts. */
function isNowhere(terms) {
  const held = terms.map((term) => holdersOf(term).size > 0);
  return !held.pop() && !(held.length > 0 && held.every(Boolean));
}

/**
 * Returns the records for a question, the best first: those that the judge puts near the best, and then any others that
 * have every term, or much of it in their title. `isWeak` says that none is about it.
 */
function rankRecords(text) {
  const index = searchIndex();
  const question = questionOf(text);
  const topic = topicOf(question);
  const scored = scoredByWords(topic);
  const judged = judgedRecords(question, topic, scored);
  const [best] = judged;
  const isJudgedSo = best?.score >= 0 && !question.names.some(isNowhere);
  const isAbout = isJudgedSo || best?.features["in passage"] >= index.most_of_it;
  const worth = ({ record, score }) => score - (record.states[0] === "withdrawn" ? index.withdrawn_penalty : 0);
  const near = judged.filter(({ score }) => score >= best.score - index.far_behind).sort((one, other) => worth(other) - worth(one));
  const withEveryTerm = scored.files.filter(({ counts }) => counts.every((count) => count >= 1)).map(({ item }) => item);
  const byTitle = judged.filter(({ features }) => features["in title"] >= MUCH_OF_THE_QUESTION).map(({ record }) => record);
  // A record in force comes just before the one that it replaced.
  const ranked = near.flatMap(({ record }) => [recordsById.get(record.heir), record]).filter(Boolean);
  return { ranked: [...new Set([...ranked, ...withEveryTerm, ...byTitle])], isWeak: !isAbout && !withEveryTerm.length, topic };
}
