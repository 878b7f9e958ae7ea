"""Gathers the quotes for each labelled case as the product does, and says which of them are right."""

import json
import random
from typing import NamedTuple

from evaluation.labels import cases_in, holds_quote

from gitwhy import limits
from gitwhy.git.objects import read_blob
from gitwhy.history.lineage import follow
from gitwhy.reasons.asking import Search
from gitwhy.reasons.code import about_lines
from gitwhy.reasons.hazards import hazards_in
from gitwhy.reasons.passage import FileText
from gitwhy.reasons.question import question_of
from gitwhy.text.words import letters
from gitwhy.tracing.lines.surviving import surviving_work
from gitwhy.tracing.lines.trace import trace_lines

_WRITTEN_QUESTIONS = 64
_FOREIGN_QUESTIONS = 20


class Gathered(NamedTuple):
    """One case with its quotes, and whether each is right."""

    case: dict
    quotes: list
    right: list[bool]


def questions(inquiry, cases, weights):
    """Yields the quotes for each question. `weights` say which of its words matter."""
    inquiry.history.make_searchable()
    for case in cases:
        search = Search(inquiry.history, inquiry.source_files, None, question_of(case["question"], weights))
        quotes = search.quotes()
        yield Gathered(case, quotes, [holds_quote(quote.text, case) for quote in quotes])


def records(inquiry, cases, weights):
    """Yields the quotes that a search of the records alone finds for each question."""
    for case in cases:
        question = question_of(case["question"], weights)
        yield Gathered(
            case, Search(inquiry.history, inquiry.record_files, None, question, with_commits=False).quotes(), []
        )


def written_questions(labelled):
    """Returns as cases an even sample of the questions that were written for a passage."""
    cases = [
        {
            "question": each.question,
            "quotes": [letters(text)[:60] for text, flags in each.sentences if "r" in flags],
            "written for a passage": True,
        }
        for each in labelled
        if each.question
    ]
    most = min(len(cases), _WRITTEN_QUESTIONS)
    return [cases[index * len(cases) // most] for index in range(most)]


def foreign_questions(folder, folders):
    """Returns as cases with no answer a seeded sample of the questions that were asked of other repositories."""
    files = (each / "asked.jsonl" for each in folders if each != folder)
    rows = [row for file in files if file.exists() for row in file.read_text(encoding="utf-8").splitlines()]
    sample = random.Random(folder.name).sample(rows, _FOREIGN_QUESTIONS)
    return [{"question": json.loads(row)["question"], "quotes": [], "foreign": True} for row in sample]


def lines(snapshot, folder, clone):
    """Yields the quotes for each odd passage or setting."""
    for case in cases_in(folder, "reasons.jsonl", clone):
        quotes = list(about_lines(snapshot.history, *traced(snapshot, case)))
        yield Gathered(case, quotes, [holds_quote(quote.text, case) for quote in quotes])


def traced(snapshot, case):
    """Returns a case's file, its lines, and the commits that wrote them."""
    file, span = _file(snapshot, case), (case["start"], case["end"])
    return file, span, trace_lines(snapshot.history, file.path, file.content, span, ignored=snapshot.ignored).commits


def hazards(snapshot, folder, clone):
    """Yields the quotes for each file."""
    for case in cases_in(folder, "hazards.jsonl", clone):
        file, history = _file(snapshot, case), snapshot.history
        runs = surviving_work(history, file.path, file.content).runs
        quotes = list(hazards_in(history, file, runs, follow(history, file.path).commits))
        yield Gathered(case, quotes, [any(_tells(quote, each) for each in case["hazards"]) for quote in quotes])


def _tells(quote, hazard):
    is_of_its_commit = (quote.passage.commit or "-").startswith(tuple(hazard["commits"]))
    return is_of_its_commit or holds_quote(quote.text, hazard)


def _file(snapshot, case):
    blob = snapshot.tree.entry(case["file"]).oid
    return FileText(case["file"], blob, read_blob(snapshot.repo, blob, limits.SOURCE_BYTES))
