"""Where the code changes most."""

import re
from collections import defaultdict
from typing import NamedTuple

from gitwhy import limits
from gitwhy.answers.rows import Rows
from gitwhy.answers.types import Hotspot
from gitwhy.git.objects import read_blobs
from gitwhy.git.people import Person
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


def _recent_commits(view: View) -> dict[str, list[Commit]]:
    """The recent commits that are about each file, newest first, by the name that the file has today."""
    commits: dict[str, list[Commit]] = defaultdict(list)
    today: dict[str, str] = {}
    added, moved_here, ending = Act.ADDED.value, Act.MOVED_HERE.value, (Act.DELETED.value, Act.MOVED_AWAY.value)
    for commit, changes in view.history.recent():
        counts = not is_noise(commit, view.ignored) and commit.oid not in view.repo.shallow
        is_sweeping = commit.width > SWEEPING
        for act, path, other in reversed(changes):
            if act == moved_here:
                today[other] = today.get(path, path)
            if counts and act not in ending and (act == added or not is_sweeping):
                commits[today.get(path, path)].append(commit)
    return commits


def _may_be_hotspot(path: str) -> bool:
    if not is_source(path) or path.startswith("docs/") or _BOOKKEEPING.fullmatch(name_of(path)):
        return False
    return is_authored(path) and not is_test(path)


def _count(view: View) -> list[Churn]:
    commits = _recent_commits(view)
    blobs = {path: entry.oid for path, entry in view.tree.under(commits).items() if entry.is_file and path in commits}
    ranked = sorted(filter(_may_be_hotspot, blobs), key=lambda path: (-len(commits[path]), path))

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
