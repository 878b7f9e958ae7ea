"""The records' terms and the command line's weights, in the form that `assets/terms.js` and `ranking.js` read."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from gitwhy.answers.sections.records_found import WITHDRAWN_PENALTY
from gitwhy.context.snapshot import Snapshot
from gitwhy.decisions.standing import Standing
from gitwhy.reasons import about, asked, in_files, question, topic
from gitwhy.reasons.files import SourceFile, passages_in
from gitwhy.reasons.judge import Task, fitted_weights
from gitwhy.reasons.passage import Passage, PassageKind, passage_terms
from gitwhy.reasons.quotes import sentences_of
from gitwhy.reasons.vocabulary import kin_of
from gitwhy.text.filenames import stem_of
from gitwhy.text.wording import fitted_wording
from gitwhy.text.words import STOP_WORDS, letters, plain_words, terms


class _IndexedPassage(NamedTuple):
    """A passage in which each term is its position in the vocabulary."""

    half_count: float
    """The count at which BM25 gives a term half of its full worth, which depends on the passage's length."""
    heading: list[int]
    title: list[int]
    sentences: list[list[int]]
    unquoted: list[int]
    """The terms of its text that no sentence has, such as those of a link's address."""


def search_index(snapshot: Snapshot, standings: Sequence[Standing]) -> dict[str, object]:
    """Returns the index of the texts that the page shows, which leaves out an uncommitted edit to a ruling."""
    files = [SourceFile(PassageKind.RECORD, standing.path, standing.blob) for standing in standings]
    read = passages_in(snapshot.repo, files, snapshot.worktree)
    records = [[(passage, passage_terms(passage)) for passage in read.get(file, [])] for file in files]
    counts = Counter(term for _, held in chain(*records) for term in held)
    # The commonest terms get the shortest numbers.
    numbers = {term: number for number, (term, _) in enumerate(counts.most_common())}
    spellings = _spellings([passage for passage, _ in chain(*records)])
    return {
        "vocabulary": [" ".join([term, *spellings.get(term, [])]) for term in numbers],
        "records": [
            {
                "half_count": _half_count(
                    sum(len(held) for _, held in record) / in_files.USUAL_FILE, *in_files.FOR_LONG_TEXTS
                ),
                "passages": [_indexed(passage, held, numbers) for passage, held in record],
            }
            for record in records
        ],
        "texts": sum(bool(held) for _, held in chain(*records)) + asked.IMAGINED_TEXTS,
        "stop_words": sorted(STOP_WORDS | question.ASKING_WORDS),
        "kin": {term: sorted(kin_of(term)) for term in topic.with_kin(numbers) if kin_of(term)},
        "term_weights": fitted_wording().asked,
        "record_weights": fitted_weights()[Task.DOCUMENT],
        "alternative": question.ALTERNATIVE.pattern.removeprefix("(?i)"),
        "most_terms": question.MOST_TERMS,
        "fewest_holders": asked.FEWEST_HOLDERS,
        "kin_share": topic.KIN_SHARE,
        "words_apart": topic.WORDS_APART,
        "best_passages": in_files.BEST_PASSAGES,
        "best_records": in_files.BEST_RECORDS,
        "passages_of_a_record": in_files.PASSAGES_OF_A_RECORD,
        "most_of_it": about.MOST_OF_IT,
        "far_behind": about.FAR_BEHIND,
        "withdrawn_penalty": WITHDRAWN_PENALTY,
    }


def _indexed(passage: Passage, held: list[str], numbers: dict[str, int]) -> _IndexedPassage:
    def numbered(found: list[str]) -> list[int]:
        return [numbers[term] for term in found if term in numbers]

    heading, title = terms(passage.heading), terms(f"{passage.label} {stem_of(passage.file or '')}")
    sentences = list(map(terms, sentences_of(passage)))
    unquoted = Counter(held) - Counter(chain({*heading, *title}, *sentences))
    return _IndexedPassage(
        _half_count(len(held) / in_files.USUAL_PASSAGE),
        numbered(heading),
        numbered(title),
        list(map(numbered, sentences)),
        numbered(list(unquoted.elements())),
    )


def _half_count(relative_length: float, *settings: float) -> float:
    return round(1 / in_files.bm25(1.0, relative_length, *settings) - 1, 3)


def _spellings(passages: Sequence[Passage]) -> dict[str, list[str]]:
    """Returns the words that have each term as their stem. With these, the page needs no stemmer."""
    text = " ".join(f"{each.text} {each.heading} {each.label} {stem_of(each.file or '')}" for each in passages)
    words = set(re.findall(r"\w+", text))
    found: dict[str, list[str]] = {}
    for word in sorted({*map(letters, words), *plain_words(" ".join(words)).split()}):
        if len(own := terms(word)) == 1 and own != [word]:
            found.setdefault(own[0], []).append(word)
    return found
