"""What `decision confirm` does beside changing a status: refusing an unfilled template, marking what is replaced."""

from collections.abc import Iterator, Sequence

from gitwhy.actions.applying import PlannedEdit, current_content, editing
from gitwhy.decisions.standing import Authority, Standing
from gitwhy.errors import GitWhyError
from gitwhy.events.event import RecordState
from gitwhy.git.worktree import Worktree
from gitwhy.records.document import Document, Status
from gitwhy.records.edit.status import with_status
from gitwhy.records.parse import parse_header
from gitwhy.settings import Settings


def require_filled(standing: Standing, document: Document) -> None:
    """Refuses to accept a record that states no decision. One that is accepted already can be confirmed again."""
    if document.is_unfilled and standing.authority is not Authority.ACCEPTED:
        raise GitWhyError(
            f"{standing.id} can't be accepted: its template is unfilled",
            f"write the decision into {standing.path}, then confirm it",
        )


def mark_superseded(worktree: Worktree, confirmed: Sequence[RecordState], settings: Settings) -> Iterator[PlannedEdit]:
    """Yields an edit for each record that a confirmed one supersedes, unless its file says so already."""
    successors = {path: subject.path for subject in confirmed for path in subject.supersedes}
    for path in sorted(successors.keys() - {subject.path for subject in confirmed}):
        before = current_content(worktree, path)
        if not parse_header(path, before, settings).status.withdraws:
            with editing(path, f"write by hand that {successors[path]} supersedes it, then confirm again"):
                after = with_status(path, before, Status.SUPERSEDED, settings, successors[path])
            yield PlannedEdit(path, before, after)
