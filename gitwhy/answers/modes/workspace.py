"""Searching the records of several repositories at once."""

import os
import time
from typing import NamedTuple

from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.sections.records_found import record_hits
from gitwhy.answers.timing import cut_short_warning
from gitwhy.answers.types import DecisionRow, SearchAnswer, WhyRow
from gitwhy.answers.warning import warnings_of
from gitwhy.answers.why import why_rows
from gitwhy.context.opening import open_repository, problems_of
from gitwhy.context.snapshot import snapshot_at
from gitwhy.errors import GitWhyError
from gitwhy.git.registry import registered, top_of
from gitwhy.git.repository import Repository
from gitwhy.ledger.ledger import RULINGS
from gitwhy.reasons.judge import MOST_REASONS
from gitwhy.reasons.question import question_of

_HITS = 15


class _Searched(NamedTuple):
    """What one repository gave."""

    hits: list[tuple[float, DecisionRow]]
    why: list[tuple[float, WhyRow]]
    warnings: list[str]
    left_out: list[str]


def workspace_answer(query: str, *, cwd: str | None, at: str | None, full: bool, timeout: float) -> SearchAnswer:
    """The best records of the current repository and the workspace's, which share the deadline."""
    hits: list[tuple[float, DecisionRow]] = []
    warnings: list[str] = []
    why: list[tuple[float, WhyRow]] = []
    left_out: list[str] = []
    end = time.monotonic() + timeout
    for name, folder in _folders(cwd).items():
        # Once one repository has been cut short, the rest wait for the next question.
        searched = _Searched([], [], [], [RULINGS]) if left_out else _search(folder, query, at, full, end)
        hits += ((score, {**row, "repo": name}) for score, row in searched.hits)
        why += ((score, {**row, "repo": name}) for score, row in searched.why)
        warnings += (f"{name}: {warning}" for warning in searched.warnings)
        left_out += (f"{name}: {part}" for part in searched.left_out)
    ranked = [row for _, row in sorted(hits, key=lambda hit: -hit[0])]
    answer: SearchAnswer = {
        "mode": "search",
        "query": query,
        "workspace": True,
        "why": [row for _, row in sorted(why, key=lambda hit: -hit[0])[:MOST_REASONS]],
        "decisions": ranked if full else ranked[:_HITS],
        "related_documentation": [],
    }
    if left_out:
        answer["incomplete"] = left_out
        warnings.append(cut_short_warning(left_out, timeout))
    if warnings:
        answer["warnings"] = warnings
    return answer


def _folders(cwd: str | None) -> dict[str, str]:
    """Each repository's folder by its name, the current one first unless it is registered."""
    folders = registered()
    here = top_of(cwd)
    if here and here not in folders.values():
        name = os.path.basename(here)
        folders = {name if name not in folders else here: here, **folders}
    if not folders:
        raise GitWhyError(
            "this is not a repository, and the workspace is empty", "add repositories with `git why workspace add PATH`"
        )
    return folders


def _search(folder: str, query: str, at: str | None, full: bool, end: float) -> _Searched:
    def work(repo: Repository) -> _Searched:
        deadline = repo.deadline
        hits: list[tuple[float, DecisionRow]] = []
        why: list[tuple[float, WhyRow]] = []
        warnings: list[str] = []
        with deadline.part(RULINGS):
            inquiry = Inquiry(snapshot_at(repo, at), full)
            inquiry.ledger.require_whole()
            found = inquiry.search(question_of(query), inquiry.record_files)
            hits = record_hits(inquiry, found, _HITS)
            why = [(found.rated[0].score, row) for row in why_rows(inquiry, found.rated)[:1]]
            warnings = warnings_of({"decisions": [row for _, row in hits]}, problems_of(repo), inquiry.ledger)
        return _Searched(hits, why, warnings, deadline.left_out)

    try:
        return open_repository(work, cwd=folder, timeout=max(0, end - time.monotonic()))
    except GitWhyError as error:
        return _Searched([], [], [f"can't be read: {error.message}"], [])
