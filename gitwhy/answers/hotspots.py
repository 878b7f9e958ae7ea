"""Where the code changes most."""

import re
from collections import defaultdict
from typing import NamedTuple

from gitwhy import limits
from gitwhy.answers.rows import Rows
from gitwhy.answers.types import Hotspot
from gitwhy.git.objects import read_blobs
from gitwhy.git.people import Person
from gitwhy.history.lineage import by_name_today
from gitwhy.history.model import Act, Commit
from gitwhy.history.significance import SWEEPING, is_noise
from gitwhy.ledger.view import View
from gitwhy.text.filenames import is_authored, is_program, is_source, is_test, name_of, says_generated

_FEWEST_COMMITS = 2
_CHECKED = 300
# These change whenever something else does.
_BOOKKEEPING = re.compile(
    r"(?i)(?:gnu)?makefile|cmakelists\.txt|.*\.mk|_*version_*\.\w+|setup\.py|change(?:log|s)\b.*|history\.\w+"
)
_VERSION = re.compile(rb"(?i)version_*\W{1,6}\d+\.\d")


class Churn(NamedTuple):
    path: str
    commits: int
    authors: list[Person]
    last_changed: str


def churn(view: View) -> list[Churn]:
    """Existing source files by how many recent commits changed them, through renames; most first."""
    return view.remember(list[Churn], "churn", None, lambda: _count(view))


def ungoverned_hotspots(rows: Rows, cap: int) -> list[Hotspot]:
    files = [each for each in churn(rows.view) if each.commits >= _FEWEST_COMMITS]
    found: list[Churn] = []
    for each in [each for each in files if is_program(each.path)] or files:
        if len(found) == cap and not rows.full:
            break
        if not rows.ledger.governed(each.path):
            found.append(each)
    people = rows.people(person for each in found for person in each.authors)
    return [
        {
            "path": each.path,
            "commits": each.commits,
            "authors": len({people[p].name for p in each.authors}),
            "last_changed": each.last_changed,
        }
        for each in found
    ]


def _count(view: View) -> list[Churn]:
    commits: dict[str, list[Commit]] = defaultdict(list)
    for path, change in by_name_today(view.history.recent()):
        commit = change.commit
        sweeping = commit.width > SWEEPING and change.act != Act.ADDED
        if not (sweeping or is_noise(commit, view.ignored) or commit.oid in view.repo.shallow):
            commits[path].append(commit)
    ranked = [
        path
        for path in sorted(commits, key=lambda path: (-len(commits[path]), path))
        if is_source(path)
        and is_authored(path)
        and not is_test(path)
        and not path.startswith("docs/")
        and not _BOOKKEEPING.fullmatch(name_of(path))
    ]
    blobs = {path: entry.oid for path, entry in view.tree.under(ranked).items() if entry.is_file}
    ranked = [path for path in ranked if path in blobs]

    def mechanical(missing: list[str]) -> dict[str, bool]:
        return {
            blob: content is None or says_generated(content) or bool(len(content) < 500 and _VERSION.search(content))
            for blob, content in read_blobs(view.repo, missing, limits.SOURCE_BYTES)
        }

    made = view.memo.each(bool, "mechanical", (blobs[path] for path in ranked[:_CHECKED]), mechanical)
    return [
        Churn(
            path, len(commits[path]), sorted({Person(c.author, c.email) for c in commits[path]}), commits[path][0].date
        )
        for path in ranked
        if not made.get(blobs[path])
    ]
