"""Scores every pair of record and source file, and keeps the few that stand out."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize

from gitwhy.search.corpus import Page
from gitwhy.search.inference import LIKELY, Inferred, Source, Topic
from gitwhy.text.filenames import folder_of, is_program, is_test, stem_of
from gitwhy.text.prose import shorten
from gitwhy.text.words import spellings, terms

# What each sign adds to a pair's score: round numbers near those of a logistic fit (docs/evaluation.md).
_TEXT = 3.0
_TITLE_IN_PATH = 3.0
_TITLE_IN_TEXT = 3.0
_TITLE_IN_SUBJECT = 3.0
_RARE_NAMES = 0.7
_COMPANION = 1.5
_TEST, _PROGRAM, _SIZE = -2.0, 0.5, -0.2

_LEAST_COSINE = 0.08
_LEAST_SHARE_OF_BEST = 0.3
_PER_RECORD = 60
_LEAST_SCORE = -1.0
_SHARE_OF_FILES = 0.06
_RUNNER_UP = 1.8
_IDENTIFIER = re.compile(r"\b(?:[A-Za-z]\w{0,40}[a-z][A-Z]\w{1,40}|[A-Za-z]\w{0,40}_\w{1,40})\b")


def link(topics: Mapping[str, Topic], sources: Mapping[str, Source]) -> dict[str, list[Inferred]]:
    """No fixed threshold carries between repositories, so the cut leaves all but a few files without a link."""
    if not sources:
        return {}
    pairs: dict[str, list[Inferred]] = defaultdict(list)
    for path, found in _Scorer(topics, sources).pairs():
        pairs[path].append(found)
    best = sorted((max(found.strength for found in links) for links in pairs.values()), reverse=True)
    allowed = int(_SHARE_OF_FILES * len(sources)) + len(topics)
    cut = min(LIKELY, max([_LEAST_SCORE, *best[allowed : allowed + 1]]))
    return {
        path: sorted(
            (found for found in links if found.strength >= cut - _RUNNER_UP), key=lambda found: -found.strength
        )
        for path, links in sorted(pairs.items())
        if max(found.strength for found in links) >= cut
    }


class _Scorer:
    def __init__(self, topics: Mapping[str, Topic], sources: Mapping[str, Source]) -> None:
        self._topics = topics
        self._sources = sources
        self._paths = list(sources)
        self._titles = [
            terms(f"{topic.page.title} {stem_of(path).lstrip('0123456789')}") for path, topic in topics.items()
        ]
        self._subjects = sorted({subject for source in sources.values() for subject in source.subjects})
        self._in_path = _cosines([terms(path) for path in sources], self._titles)
        self._in_subject = _cosines([terms(subject) for subject in self._subjects], self._titles)
        self._subject_numbers = {subject: at for at, subject in enumerate(self._subjects)}
        self._fit_texts()

    def _fit_texts(self) -> None:
        """TF-IDF with sublinear counts. Words of a path or title count extra; a long file is only partly damped."""
        names = [Counter([*set(terms(folder_of(path))), *set(terms(stem_of(path)))]) for path in self._paths]
        files = [_weighted(source.words, name) for source, name in zip(self._sources.values(), names, strict=True)]
        records = [
            _weighted(Counter(terms(_text(topic.page))), Counter(set(title)))
            for topic, title in zip(self._topics.values(), self._titles, strict=True)
        ]
        vectorizer = DictVectorizer()
        matrix = vectorizer.fit_transform([*files, *records]).tocsr()
        self._terms, self._columns = vectorizer.feature_names_, vectorizer.vocabulary_
        self._held = matrix[: len(files)].getnnz(axis=0)
        in_records = matrix[len(files) :].getnnz(axis=0)
        idf = numpy.log((1 + matrix.shape[0]) / (1 + self._held + in_records)) + 0.1
        weighted = matrix[: len(files)].multiply(idf).tocsr()
        lengths = numpy.sqrt(numpy.asarray(weighted.multiply(weighted).sum(axis=1)).ravel())
        self._files = weighted.multiply((1 / (lengths**0.7 * numpy.median(lengths) ** 0.3))[:, None]).tocsr()
        distinct = numpy.sqrt(numpy.log((2 + len(records)) / (1 + in_records)) + 0.3)
        self._records = normalize(matrix[len(files) :].multiply(idf * distinct).tocsr())

    def pairs(self) -> Iterator[tuple[str, Inferred]]:
        for index, (record, topic) in enumerate(self._topics.items()):
            vector = self._records[index].toarray().ravel()
            cosines = self._files @ vector
            floor = max(_LEAST_COSINE, _LEAST_SHARE_OF_BEST * cosines.max())
            ranked = [at for at in numpy.argsort(-cosines, kind="stable")[:_PER_RECORD] if cosines[at] >= floor]
            text = _text(topic.page)
            names = {parts[-1]: name for name in sorted(set(_IDENTIFIER.findall(text))) if (parts := terms(name))}
            words = spellings(f"{topic.page.title} {text}") if ranked else {}
            by_subject = self._in_subject[:, index].toarray().ravel()
            for rank, at in enumerate(ranked):
                path = self._paths[at]
                source = self._sources[path]
                shared = sorted(
                    (term for term in names if term in source.words), key=lambda term: (self._holding(term), term)
                )
                subject = max(source.subjects, key=lambda each: by_subject[self._subject_numbers[each]], default="")
                likeness = by_subject[self._subject_numbers[subject]] if subject else 0.0
                signs = (
                    _TEXT * cosines[at]
                    + _TITLE_IN_PATH * self._in_path[at, index]
                    + _TITLE_IN_TEXT * self._title_share(self._titles[index], source.words)
                    + _TITLE_IN_SUBJECT * likeness
                    + _RARE_NAMES * math.log1p(sum(1 / self._holding(term) for term in shared))
                    + _COMPANION * (path in topic.companions)
                )
                prior = (
                    _TEST * is_test(path) + _PROGRAM * is_program(path) + _SIZE * math.log(sum(source.words.values()))
                )
                rare = [names[term] for term in shared[:3] if self._holding(term) <= 5]
                reasons = [
                    f"both name {', '.join(rare)}"
                    if rare
                    else f"shares the words {', '.join(self._shared_words(at, vector, words))}",
                    topic.companions.get(path) or (f'changed by "{shorten(subject, 70)}"' if likeness >= 0.4 else ""),
                ]
                yield (
                    path,
                    Inferred(
                        record, round(float(signs + prior - math.log1p(rank)), 3), "; ".join(filter(None, reasons))
                    ),
                )

    def _holding(self, term: str) -> int:
        return int(self._held[self._columns[term]]) if term in self._columns else 0

    def _title_share(self, title: Sequence[str], words: Mapping[str, int]) -> float:
        """How much of the title the file dwells on, rare words counting more."""
        idf = {
            term: math.log((len(self._paths) + 1) / (held + 1))
            for term in sorted(set(title))
            if (held := self._holding(term))
        }
        return sum(weight * min(1, math.log1p(words.get(term, 0)) / 3) for term, weight in idf.items()) / (
            1 + sum(idf.values())
        )

    def _shared_words(self, file: int, vector: Any, words: Mapping[str, str]) -> list[str]:
        row = self._files[file]
        parts = row.data * vector[row.indices]
        strongest = (self._terms[row.indices[at]] for at in numpy.argsort(-parts, kind="stable")[:4] if parts[at] > 0)
        return list(dict.fromkeys(words.get(term, term) for term in strongest))


def _text(page: Page) -> str:
    return " ".join([*(part.text for part in page.parts), page.code])


def _weighted(counts: Mapping[str, int], prominent: Mapping[str, int]) -> dict[str, float]:
    weights = {term: 1 + math.log(times) for term, times in counts.items()}
    return weights | {
        term: 2 + math.log(counts.get(term, 0) + 3 * times) + math.log(times) for term, times in prominent.items()
    }


def _cosines(texts: Sequence[list[str]], titles: Sequence[list[str]]) -> Any:
    """A sparse matrix with a row for each text and a column for each title."""
    # The extra text keeps the vocabulary from being empty.
    matrix = TfidfVectorizer(analyzer=iter, sublinear_tf=True).fit_transform([*titles, *texts, [""]])
    return (matrix[len(titles) :] @ matrix[: len(titles)].T).tocsc()
