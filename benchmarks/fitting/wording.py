"""Fits how a reason, a hazard and an objection sound, and which words of a question its answer will have."""

import zlib
from typing import NamedTuple

from evaluation.labels import cases_in
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from gitwhy.reasons.files import passages_in
from gitwhy.reasons.passage import Passage, passage_terms
from gitwhy.reasons.question import clues_of_terms
from gitwhy.reasons.quotes import sentences_of
from gitwhy.reasons.sources.messages import message_passages
from gitwhy.reasons.threads.posts import thread_passages
from gitwhy.text.wording import Wording, clues_in
from gitwhy.text.words import letters

_LETTERS_CHECKED = 100
_FEWEST_USES = 4
_LIGHTEST = 0.02


class Labelled(NamedTuple):
    """Some sentences of a passage, each with its flags: `r` for a reason, `h` for a hazard, `a` for one against."""

    passage: Passage
    sentences: list[tuple[str, str]]
    question: str | None


def labelled_passages(inquiry, folder, clone):
    """Returns the passages of `sentences.jsonl`, which knows a sentence by the CRC-32 of its first letters."""
    repo, by_path, found = inquiry.snapshot.repo, {file.path: file for file in inquiry.source_files}, []
    for row in cases_in(folder, "sentences.jsonl", clone):
        if "commit" in row:
            (passages,) = message_passages(repo, [repo.object_starting(row["commit"], "commit")]).values()
        elif "thread" in row:
            passages = thread_passages(inquiry.library.thread(row["thread"]))
        else:
            passages = passages_in(repo, [by_path[row["file"]]])[by_path[row["file"]]] if row["file"] in by_path else []
        flags = {each[:8]: each[8:] for each in row["sentences"].split()}
        for passage in passages:
            known = [(each, flags[key]) for each in sentences_of(passage) if (key := _key_of(each)) in flags]
            if 2 * len(known) > len(flags):
                found.append(Labelled(passage, known, row.get("question")))
                break
    return found


def _key_of(sentence):
    return f"{zlib.crc32(letters(sentence)[:_LETTERS_CHECKED].encode()):08x}"


def fit_wording(labelled):
    """Returns the weights that fit some labelled passages."""
    sentences = [(clues_in(text), flags) for each in labelled for text, flags in each.sentences]
    words = [
        (clues, term in passage_terms(each.passage))
        for each in labelled
        if each.question
        for term, clues in clues_of_terms(each.question).items()
    ]
    return Wording(
        reason=_fit([(clues, "r" in flags) for clues, flags in sentences], 0.18),
        hazard=_fit([(clues, "h" in flags) for clues, flags in sentences], 0.18),
        against=_fit([(clues, "a" in flags) for clues, flags in sentences], 0.18),
        asked=_fit(words, 0.4),
    )


def _fit(examples, looseness):
    vectorizer = CountVectorizer(analyzer=lambda example: example[0] - {""}, min_df=_FEWEST_USES)
    model = LogisticRegression(C=looseness, tol=1e-7, max_iter=1000)
    model.fit(vectorizer.fit_transform(examples), [label for _, label in examples])
    weights = zip(["", *vectorizer.get_feature_names_out()], [*model.intercept_, *model.coef_[0]], strict=True)
    return {clue: round(float(weight), 2) for clue, weight in weights if abs(weight) >= _LIGHTEST}
