"""What history says about a file that no decision governs."""

from collections.abc import Sequence

from gitwhy.answers.rows import Rows
from gitwhy.answers.target import Target
from gitwhy.answers.types import Archaeology
from gitwhy.history.model import Commit
from gitwhy.history.significance import is_noise, most_telling
from gitwhy.text.filenames import name_of

_FILE_COMMITS = 6
_CROSS_REFERENCES = 3
_LOG = 3


def archaeology(rows: Rows, target: Target, significant: Sequence[Commit]) -> Archaeology:
    view = rows.view
    own = target.lineage.commits
    shown = sorted(rows.capped(significant, _FILE_COMMITS), key=lambda commit: commit.order, reverse=True)
    naming = [
        commit
        for commit in _naming(rows, target)
        if not is_noise(commit, view.ignored) and commit.oid not in view.repo.shallow
    ]
    elsewhere = rows.capped(most_telling(set(naming) - set(own)), _CROSS_REFERENCES)
    rest = sorted({*own, *naming} - {*shown, *elsewhere}, key=lambda commit: commit.order, reverse=True)
    latest = rows.capped((commit for commit in rest if rows.full or not is_noise(commit, view.ignored)), _LOG)
    rows.messages(commit.oid for commit in (*shown, *elsewhere, *latest))
    return {
        "file_commits": rows.commits(commit.oid for commit in shown),
        "cross_references": rows.commits(commit.oid for commit in elsewhere),
        "git_log": [rows.commits([commit.oid], explained=not is_noise(commit, view.ignored))[0] for commit in latest],
        "timed_out": False,
    }


def unknown_archaeology() -> Archaeology:
    """What is said of a file whose history there was no time to read."""
    return {"file_commits": [], "cross_references": [], "git_log": [], "timed_out": True}


def _naming(rows: Rows, target: Target) -> list[Commit]:
    """The commits whose message names this very file. A name that several files share names none of them."""
    name = name_of(target.path)
    if not name:
        return []
    paths = [target.path, *target.lineage.former_paths]
    mentions = [(commit, written.strip("/")) for commit, written in rows.view.history.mentioning(name, name)]
    partial = {written for _, written in mentions if written not in paths and f"/{target.path}".endswith(f"/{written}")}
    if partial and not target.is_folder:
        namesakes = [f"/{path}" for path in rows.view.tree.named(name) if path != target.path]
        paths += (written for written in partial if not any(other.endswith(f"/{written}") for other in namesakes))
    return list(dict.fromkeys(commit for commit, written in mentions if written in paths))
