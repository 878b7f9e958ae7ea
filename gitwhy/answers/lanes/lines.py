"""The commits and comments behind a range of lines."""

from collections import Counter

from gitwhy.answers.lanes.comments import comment_rows
from gitwhy.answers.lanes.subject import Subject
from gitwhy.answers.target import Target
from gitwhy.answers.timing import COMMENTS
from gitwhy.answers.types import Lines, PathAnswer
from gitwhy.context.snapshot import Snapshot
from gitwhy.errors import GitWhyError
from gitwhy.git.blame import blame
from gitwhy.git.process import GitFailedError
from gitwhy.history.commit import Kind
from gitwhy.problems import Problem, ProblemKind

_SHOWN = 6
_LOOKS_PAST = 3
_MOST_IGNORED = 500


def fill(answer: PathAnswer, subject: Subject) -> None:
    """Sets `lines`, if the first target has a range."""
    inquiry, target = subject.inquiry, subject.target
    if target.lines is None:
        return
    start, end = _checked_range(target, *target.lines)
    lines: Lines = {"start": start, "end": end, "commits": [], "comments": []}
    answer["lines"] = lines
    with inquiry.deadline.part(COMMENTS):
        lines["comments"] = comment_rows(inquiry, target, lines=(start, end))
    if target.source and target.files:
        lines["commits"] = inquiry.commits.rows(
            inquiry.capped(_shaping(inquiry.snapshot, target, (start, end)), _SHOWN)
        )


def _checked_range(target: Target, start: int, end: int) -> tuple[int, int]:
    if target.is_folder or not target.exists:
        raise GitWhyError(
            f"{target.shown} is not an existing file, so it has no lines", f"ask without them: git why {target.shown}"
        )
    if target.source is None:
        return start, end
    length = len(target.source.content.splitlines())
    if start > length:
        raise GitWhyError(
            f"{target.path} has {length} lines, so there is no line {start}", f"give a range within 1-{length}"
        )
    return start, min(end, length)


def _shaping(snapshot: Snapshot, target: Target, lines: tuple[int, int]) -> list[str]:
    """The commits that wrote the lines, most first. It blames again past any that turns out to be a chore."""
    history, repo = snapshot.history, snapshot.repo
    is_edited = target.source is not None and target.source.blob != target.files[target.path].oid
    ignored = sorted(oid for oid in snapshot.ignored if history.number(oid) is not None)[:_MOST_IGNORED]
    counts: Counter[str] = Counter()
    for _ in range(_LOOKS_PAST):
        try:
            found = blame(repo, None if is_edited else snapshot.tip, target.path, lines, ignored, snapshot.deadline)
        except GitFailedError as error:
            cause = error.stderr.splitlines()[-1] if error.stderr else "git blame failed"
            warning = f"the lines of {target.path} can't be traced: {cause}"
            snapshot.warn(Problem(ProblemKind.SKIPPED_INPUT, target.path, warning))
            break
        counts = found or counts
        commits = history.commits(seq for oid in found if (seq := history.number(oid)) is not None).values()
        noise = [commit.oid for commit in commits if commit.kind == Kind.NOISE and commit.oid not in ignored]
        if not noise:
            break
        ignored += sorted(noise)
    return sorted(counts.keys() - repo.shallow, key=lambda oid: (-counts[oid], oid))
