"""Searching the records of several repositories at once."""

import os
import time

from gitwhy.answers.rows import Rows
from gitwhy.answers.search import record_hits
from gitwhy.answers.timing import cut_short_warning, overtime_for
from gitwhy.answers.types import DecisionRow, SearchAnswer
from gitwhy.errors import GitWhyError
from gitwhy.git.registry import registered, top_of
from gitwhy.ledger.book import RULINGS, Ledger
from gitwhy.ledger.view import Project, open_project
from gitwhy.search.corpus import Corpus

_HITS = 15


def workspace_answer(query: str, *, cwd: str | None, at: str | None, full: bool, timeout: float) -> SearchAnswer:
    folders = registered()
    here = top_of(cwd)
    if here and here not in folders.values():
        name = os.path.basename(here)
        folders = {name if name not in folders else here: here, **folders}
    if not folders:
        raise GitWhyError(
            "this is not a repository, and the workspace is empty", "add repositories with `git why workspace add PATH`"
        )

    def search(project: Project) -> tuple[list[tuple[float, DecisionRow]], list[str]]:
        found: list[tuple[float, DecisionRow]] = []
        with overtime_for((query, at), project.deadline, project.memo), project.deadline.part(RULINGS):
            rows = Rows(Ledger(project.view(at)), full)
            rows.ledger.require_whole()
            found = record_hits(rows, Corpus.of(rows.ledger), query, _HITS, semantic=False)
        left_out.extend(f"{name}: {part}" for part in project.deadline.left_out)
        return found, project.all_warnings()

    hits: list[tuple[float, DecisionRow]] = []
    warnings: list[str] = []
    left_out: list[str] = []
    end = time.monotonic() + timeout
    for name, folder in folders.items():
        # The repositories share the deadline. Once one has been cut short, the rest wait for the next question.
        if left_out:
            left_out.append(f"{name}: {RULINGS}")
            continue
        try:
            found, problems = open_project(search, cwd=folder, timeout=max(0, end - time.monotonic()))
        except GitWhyError as error:
            found, problems = [], [f"can't be read: {error.message}"]
        hits += ((score, {**row, "repo": name}) for score, row in found)
        warnings += (f"{name}: {problem}" for problem in problems)
    ranked = [row for _, row in sorted(hits, key=lambda hit: -hit[0])]
    answer: SearchAnswer = {
        "mode": "search",
        "query": query,
        "workspace": True,
        "decisions": ranked[: None if full else _HITS],
        "related_documentation": [],
    }
    if left_out:
        answer["incomplete"] = left_out
        warnings.append(cut_short_warning(left_out, timeout))
    if warnings:
        answer["warnings"] = warnings
    return answer
