"""What the parts of one answer share."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from gitwhy.answers.describing import CommitDescriber, People
from gitwhy.answers.explaining import Explainer
from gitwhy.answers.rows import decision_row, mined_row
from gitwhy.answers.types import DecisionRow
from gitwhy.context.snapshot import Snapshot
from gitwhy.decisions.currency import Drift
from gitwhy.decisions.standing import Standing
from gitwhy.discussions.store import open_store
from gitwhy.git.people import Person
from gitwhy.lazy import cached_property
from gitwhy.ledger.drift import DriftMeter
from gitwhy.ledger.ledger import Ledger
from gitwhy.ledger.mining import Mined
from gitwhy.reasons.files import SourceFile, source_files
from gitwhy.reasons.passage import PassageKind
from gitwhy.reasons.question import Question
from gitwhy.reasons.search import Findings, search
from gitwhy.reasons.sources.notes import commit_notes
from gitwhy.reasons.threads.library import Library

T = TypeVar("T")
_MINED_FILES = 10


class Inquiry:
    """One question put to one revision: its ledger, and the means to describe what is found there.

    With `full`, nothing is capped and every fallback is used.
    """

    def __init__(self, snapshot: Snapshot, full: bool = False) -> None:
        self.snapshot = snapshot
        self.history = snapshot.history
        self.deadline = snapshot.deadline
        self.full = full
        self.ledger = Ledger(snapshot)
        self.meter = DriftMeter(snapshot)
        self.people = People(snapshot.repo)
        self.commits = CommitDescriber(snapshot, self.people)
        store = open_store(snapshot.repo)
        self.library = Library(store, snapshot.tree) if store else None
        """The fetched discussions, if there are any."""
        self.explainer = Explainer(snapshot.history, self.commits, self.library)

    def capped(self, items: Iterable[T], cap: int) -> list[T]:
        """The first `cap` items, or all of them for a full answer."""
        return list(items) if self.full else list(items)[:cap]

    @property
    def has_records(self) -> bool:
        """Whether the repository has any record, or may have one that there was no time to read."""
        return not self.ledger.is_whole or bool(self.ledger.ids)

    @cached_property
    def record_files(self) -> list[SourceFile]:
        """The records, as their working files have them."""
        return [SourceFile(PassageKind.RECORD, path, each.latest.blob) for path, each in self.snapshot.records.items()]

    @cached_property
    def source_files(self) -> list[SourceFile]:
        """All that a question is looked up in, apart from commit messages."""
        snapshot = self.snapshot
        records = {each.path: each.blob for each in self.record_files}
        notes = (each for each in commit_notes(snapshot.repo).items() if self.history.number(each[0]) is not None)
        in_tree = source_files(snapshot.tree, snapshot.worktree, records, snapshot.settings.wiki)
        return [*in_tree, *(SourceFile(PassageKind.NOTE, commit, blob) for commit, blob in notes)]

    def search(self, question: Question, files: Sequence[SourceFile], *, with_commits: bool = False) -> Findings:
        """Looks a question up in some of those files."""
        return search(self.history, files, self.snapshot.worktree, question, with_commits=with_commits)

    def decision_rows(self, standings: Iterable[Standing]) -> list[DecisionRow]:
        """The rows of some records, for which their staleness is measured together."""
        listed = list(standings)
        self.meter.measure(listed)
        acceptors = [_acceptor(standing) for standing in listed]
        people = self.people.canonical(filter(None, acceptors))
        return [
            decision_row(standing, self.meter.drift(standing), acceptor and people[acceptor])
            for standing, acceptor in zip(listed, acceptors, strict=True)
        ]

    def decision_row(self, standing: Standing) -> DecisionRow:
        """The row of one record."""
        return self.decision_rows([standing])[0]

    def decision_row_with(self, standing: Standing, drift: Drift) -> DecisionRow:
        """The row of one record, with a drift that was measured elsewhere."""
        acceptor = _acceptor(standing)
        return decision_row(standing, drift, acceptor and self.people.canonical([acceptor])[acceptor])

    def mined_rows(self, candidates: Iterable[Mined]) -> list[DecisionRow]:
        """The rows of some mined candidates."""
        return [mined_row(mined, self.capped(mined.files, _MINED_FILES)) for mined in candidates]


def _acceptor(standing: Standing) -> Person | None:
    acceptance = standing.acceptance
    if acceptance is None or acceptance.name is None:
        return None
    return Person(acceptance.name, acceptance.email or "")
