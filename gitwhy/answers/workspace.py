"""Searching the records of several repositories at once."""

import os

from gitwhy.answers.rows import Rows
from gitwhy.answers.search import record_hits
from gitwhy.answers.types import DecisionRow, SearchAnswer
from gitwhy.errors import GitWhyError
from gitwhy.git.registry import registered, top_of
from gitwhy.ledger.book import Ledger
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
        rows = Rows(Ledger(project.view(at)), full)
        return record_hits(rows, Corpus.of(rows.ledger), query, _HITS, semantic=False), project.all_warnings()

    hits: list[tuple[float, DecisionRow]] = []
    warnings: list[str] = []
    for name, folder in folders.items():
        try:
            found, problems = open_project(search, cwd=folder, timeout=timeout)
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
    if warnings:
        answer["warnings"] = warnings
    return answer
