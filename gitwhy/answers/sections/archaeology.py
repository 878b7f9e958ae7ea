"""What history says about a file that no decision governs."""

from collections.abc import Iterable, Sequence

from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.subject import Subject
from gitwhy.answers.target import Target
from gitwhy.answers.timing import HISTORY
from gitwhy.answers.types import Archaeology, CommitRow, PathAnswer
from gitwhy.context.snapshot import Snapshot
from gitwhy.history.commit import Commit
from gitwhy.history.significance import by_score, is_noise
from gitwhy.text.filenames import name_of

_FILE_COMMITS = 6
_CROSS_REFERENCES = 3
_OTHER_COMMITS = 3
_EXPLAINED = 3


def add_archaeology(answer: PathAnswer, subject: Subject) -> None:
    """Sets `git_archaeology`, unless a decision answers."""
    if subject.needs_digging:
        answer["git_archaeology"] = archaeology(subject)


def archaeology(subject: Subject) -> Archaeology:
    """The first target's own telling commits, those elsewhere that name it, and the latest of the rest."""
    deadline = subject.inquiry.deadline
    with deadline.part(HISTORY):
        return _dug_up(subject.inquiry, subject.target, subject.significant_commits, is_led_by_them=not subject.span)
    return {"file_commits": [], "cross_references": [], "git_log": [], "timed_out": True}


def _dug_up(inquiry: Inquiry, target: Target, significant: Sequence[Commit], *, is_led_by_them: bool) -> Archaeology:
    ignored, describer = inquiry.snapshot.ignored, inquiry.commits
    own = target.lineage.commits
    surviving = target.surviving.lines
    best = inquiry.capped(significant, _FILE_COMMITS)
    shown = sorted(_newest_first(best), key=lambda commit: commit.oid not in surviving)
    naming = [commit for commit in _naming(inquiry.snapshot, target) if not is_noise(commit, ignored)]
    elsewhere = inquiry.capped(by_score(set(naming) - set(own)), _CROSS_REFERENCES)
    rest = _newest_first({*own, *naming} - {*shown, *elsewhere})
    latest = inquiry.capped(
        (commit for commit in rest if inquiry.full or not is_noise(commit, ignored)), _OTHER_COMMITS
    )
    describer.messages(commit.oid for commit in (*shown, *elsewhere, *latest))
    leading = {commit.oid for commit in best[:_EXPLAINED] if is_led_by_them}
    rows = [
        inquiry.explainer.row(row["commit"]) if row["commit"] in leading else row
        for row in _each_quote_once(describer.rows(commit.oid for commit in shown))
    ]
    return {
        "file_commits": [
            {**row, "surviving_lines": surviving.get(row["commit"], 0)} if surviving else row for row in rows
        ],
        "cross_references": describer.rows(commit.oid for commit in elsewhere),
        "git_log": [describer.rows([commit.oid], explained=not is_noise(commit, ignored))[0] for commit in latest],
        "timed_out": False,
    }


def _each_quote_once(rows: Sequence[CommitRow]) -> list[CommitRow]:
    """Leaves out a commit that repeats another's reason, as one that was picked or applied again does."""
    firsts: dict[str, CommitRow] = {}
    for row in rows:
        firsts.setdefault(row["reason"] or row["commit"], row)
    return list(firsts.values())


def _newest_first(commits: Iterable[Commit]) -> list[Commit]:
    return sorted(commits, key=lambda commit: commit.order, reverse=True)


def _naming(snapshot: Snapshot, target: Target) -> list[Commit]:
    """The commits whose message names this very file. A name that several files share names none of them."""
    name = name_of(target.path)
    if not name:
        return []
    paths = [target.path, *target.lineage.former_paths]
    mentions = [(commit, written.strip("/")) for commit, written in snapshot.history.mentioning(name, name)]
    tails = {written for _, written in mentions if written not in paths and f"/{target.path}".endswith(f"/{written}")}
    if tails and not target.is_folder:
        namesakes = [f"/{path}" for path in snapshot.tree.named(name) if path != target.path]
        paths += (tail for tail in tails if not any(other.endswith(f"/{tail}") for other in namesakes))
    return list(dict.fromkeys(commit for commit, written in mentions if written in paths))
