"""The commits and comments behind a range of lines."""

from collections import Counter

from gitwhy.answers.comments import code_rationale
from gitwhy.answers.rows import Rows
from gitwhy.answers.target import Target
from gitwhy.answers.timing import COMMENTS, HISTORY
from gitwhy.answers.types import CommentRow, Lines
from gitwhy.errors import GitWhyError
from gitwhy.git.blame import blame
from gitwhy.git.process import GitFailedError
from gitwhy.history.model import Kind

_COMMITS = 6
_LOOKS_PAST = 3
_MOST_IGNORED = 500


def lines_of(rows: Rows, target: Target, asked: tuple[int, int]) -> Lines:
    if target.is_folder or not target.exists:
        raise GitWhyError(
            f"{target.shown} is not an existing file, so it has no lines", f"ask without them: git why {target.shown}"
        )
    start, end = asked
    if target.source:
        length = len(target.source[1].splitlines())
        if start > length:
            raise GitWhyError(
                f"{target.path} has {length} lines, so there is no line {start}", f"give a range within 1-{length}"
            )
        end = min(end, length)
    deadline = rows.view.project.deadline
    counts: Counter[str] = Counter()
    comments: list[CommentRow] = []
    with deadline.part(HISTORY):
        if target.source and target.files:
            counts = _shaping(rows, target, (start, end))
    with deadline.part(COMMENTS):
        comments = code_rationale(rows, target, lines=(start, end))
    commits = rows.commits(
        rows.capped((oid for oid, _ in counts.most_common() if oid not in rows.view.repo.shallow), _COMMITS)
    )
    return {
        "start": start,
        "end": end,
        "commits": commits,
        "comments": comments,
    }


def _shaping(rows: Rows, target: Target, lines: tuple[int, int]) -> Counter[str]:
    """Blames again, past any commit that turns out to be a reformatting or a typo fix."""
    view, history = rows.view, rows.view.history
    edited = target.source is not None and target.source[0] != target.files[target.path].oid
    ignored = sorted(oid for oid in view.ignored if history.number(oid) is not None)[:_MOST_IGNORED]
    counts: Counter[str] = Counter()
    for _ in range(_LOOKS_PAST):
        try:
            found = blame(view.repo, None if edited else view.tip, target.path, lines, ignored, view.project.deadline)
        except GitFailedError as error:
            view.warn(
                [
                    f"the lines of {target.path} can't be "
                    f"traced: {error.stderr.splitlines()[-1] if error.stderr else 'git blame failed'}"
                ]
            )
            break
        counts = found or counts
        commits = history.commits(seq for oid in found if (seq := history.number(oid)) is not None).values()
        noise = [commit.oid for commit in commits if commit.kind == Kind.NOISE and commit.oid not in ignored]
        if not noise:
            break
        ignored += sorted(noise)
    return Counter(dict(sorted(counts.items())))
