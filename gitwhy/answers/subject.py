"""The targets of a question about paths, with what several sections need to know of them."""

from collections.abc import Sequence

from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.target import Target
from gitwhy.answers.types import DecisionRow
from gitwhy.decisions.scope import Link
from gitwhy.decisions.standing import Authority, Standing
from gitwhy.git.people import Person
from gitwhy.history.commit import Commit
from gitwhy.history.significance import significant, significant_today
from gitwhy.lazy import cached_property
from gitwhy.ledger.ledger import RULINGS, Matched
from gitwhy.ledger.mining import Mined
from gitwhy.linking.inference import Inference, Inferred

OTHER_RECORDS = 3
"""How many rows a section of records has that bind nobody."""
_LINK_ORDER = list(Link)


class Subject:
    """One or more targets. The records are those of any of them, and the story is the first one's."""

    def __init__(self, inquiry: Inquiry, targets: Sequence[Target], inference: Inference) -> None:
        self.inquiry = inquiry
        self.targets = targets
        self.target: Target = targets[0]
        self.inference = inference
        matched = self._matched()
        self.matched_ids = {standing.id for standing, _ in matched}
        self.governing = _with_authority(matched, Authority.ACCEPTED)
        self.candidates = _with_authority(matched, Authority.CANDIDATE)
        self.withdrawn = _with_authority(matched, Authority.WITHDRAWN)
        self.span: tuple[int, int] | None = None
        """The lines that are asked about, or that the symbol has. Their sections set it."""
        # These two are guesses. Their sections set them, if there is time.
        self.mined: list[Mined] = []
        self.related: list[tuple[Standing, Inferred]] = []

    @property
    def needs_digging(self) -> bool:
        """Whether the commits and comments have to answer, since no decision does."""
        return not self.governing or self.inquiry.full

    @cached_property
    def significant_commits(self) -> list[Commit]:
        """The first target's commits that are worth reading, best first. In a file, their work is still there."""
        inquiry, lineage = self.inquiry, self.target.lineage
        # One call for the authors, where each section would make its own.
        inquiry.people.canonical(Person(commit.author, commit.email) for commit in lineage.commits)
        snapshot, surviving = inquiry.snapshot, self.target.surviving.lines
        alive = significant_today(lineage, surviving, snapshot.ignored)
        if alive and not inquiry.full:
            return alive
        return list(dict.fromkeys([*alive, *significant(snapshot.repo, lineage, snapshot.ignored)]))

    def matched_rows(self, matched: Sequence[Matched], cap: int) -> list[DecisionRow]:
        """The rows of the first few records, each saying how its scope takes in the target."""
        shown = self.inquiry.capped(matched, cap)
        rows = self.inquiry.decision_rows(standing for standing, _ in shown)
        return [{**row, "matched_by": match.link.value} for row, (_, match) in zip(rows, shown, strict=True)]

    def _matched(self) -> list[Matched]:
        """The records whose scope takes in any target, each once, the most specific first."""
        pairs = [pair for target in self.targets for pair in _matching(self.inquiry, target)]
        pairs.sort(key=lambda pair: (_LINK_ORDER.index(pair[1].link), pair[0].id))
        best: dict[str, Matched] = {}
        for pair in sorted(pairs, key=lambda pair: pair[1].specificity, reverse=True):
            best.setdefault(pair[0].id, pair)
        return list(best.values())


def _matching(inquiry: Inquiry, target: Target) -> list[Matched]:
    if not target.is_folder:
        return inquiry.ledger.matching(target.path)
    files = list(target.files)
    with inquiry.deadline.part(RULINGS):
        # A folder that is gone is matched by the files that it had.
        files = files or [change.path for change in target.lineage.changes]
    return inquiry.ledger.matching_folder(target.path, files)


def _with_authority(matched: Sequence[Matched], authority: Authority) -> list[Matched]:
    return [(standing, match) for standing, match in matched if standing.authority is authority]
