"""The JSON of the answers. Fields may be added; none is ever removed or given another meaning."""

from typing import Literal, NotRequired, TypedDict

Provenance = Literal["adr", "note", "commit", "comment", "doc"]
Basis = Literal["decision", "episode", "rationale", "archaeology", "documentation", "candidate"]


class EvidenceRef(TypedDict):
    """Something checkable. `git why ID` shows it."""

    id: str
    kind: Provenance
    commit: NotRequired[str]
    file: NotRequired[str]
    blob: NotRequired[str]
    lines: NotRequired[list[int]]


class Evidence(EvidenceRef):
    """A reference with the text that it points at."""

    text: str


class Row(TypedDict):
    """What every row has: where it comes from, and how to check it. `repo` is set in a workspace search."""

    provenance: Provenance
    evidence_refs: list[EvidenceRef]
    repo: NotRequired[str]


class AcceptanceRow(TypedDict):
    """Who and when are null where a shallow clone can't tell."""

    via: Literal["commit", "confirm"]
    by: str | None
    email: str | None
    at: str | None
    commit: str | None


class DecisionRow(Row):
    """A record or a mined candidate. It binds only if its authority is `accepted`."""

    id: str
    title: str
    file: str | None
    status: Literal["accepted", "proposed", "rejected", "deprecated", "superseded", "none"]
    authority: Literal["accepted", "candidate", "withdrawn"]
    currency: NotRequired[
        Literal["active", "needs_review", "uncheckable", "unknown", "superseded", "deprecated", "rejected"]
    ]
    review_state: NotRequired[Literal["open"]]
    confidence: NotRequired[float]
    acceptance: NotRequired[AcceptanceRow]
    decision: str
    rationale: str
    scope: list[str]
    staleness: NotRequired[float | None]
    review_reason: NotRequired[str]
    superseded_by: NotRequired[str]
    matched_by: NotRequired[Literal["declared", "named", "cited", "inferred"]]
    match_reason: NotRequired[str]
    still_true: NotRequired[str]
    excerpt: NotRequired[str]
    section: NotRequired[str]
    files: NotRequired[list[str]]
    uncommitted: NotRequired[bool]
    unshared: NotRequired[bool]


class CommitRow(Row):
    """A commit. `reason` quotes the sentences of its message that say why, and may be empty."""

    commit: str
    subject: str
    author: str
    date: str
    reason: str
    excerpt: NotRequired[str]


class CommentRow(Row):
    """A comment that gives a reason."""

    file: str
    line: int
    text: str


class EpisodeRow(Row):
    """A dated fact about some files. It binds nobody."""

    text: str
    date: str
    paths: list[str]
    by: str


class DocRow(Row):
    """A passage of a document that is not a record."""

    file: str
    title: str
    excerpt: str
    section: str


class ChangePatterns(TypedDict):
    """Over the year up to the file's last change."""

    commits: int
    fixes: int
    reverts: int
    last_changed: str | None


class OriginStory(TypedDict):
    """Where a file or folder came from, and who has changed it. `created` is null if that can't be told."""

    summary: str
    created: CommitRow | None
    former_paths: list[str]
    authors: list[str]
    author_count: int
    commit_count: int
    recent: ChangePatterns
    key_commits: NotRequired[list[CommitRow]]
    matching_commits: NotRequired[list[CommitRow]]


class Alignment(TypedDict):
    """How well a path is covered. `active_count` is the number of records that govern it, stale or not."""

    score: Literal["none", "low", "medium", "high", "unknown"]
    governing_count: int
    active_count: int
    deprecated_count: int
    uncheckable_count: int
    candidate_count: int
    stale_count: int
    sibling_coverage: float | None


class Archaeology(TypedDict):
    """What the commits say about a path. `timed_out` is true if there was no time to read them."""

    file_commits: list[CommitRow]
    cross_references: list[CommitRow]
    git_log: list[CommitRow]
    timed_out: bool


class Lines(TypedDict):
    """What is behind a range of lines."""

    start: int
    end: int
    commits: list[CommitRow]
    comments: list[CommentRow]


class TargetContext(TypedDict):
    """One target's own records and story."""

    exists: bool
    governing_decisions: list[DecisionRow]
    candidate_decisions: list[DecisionRow]
    related: NotRequired[list[DecisionRow]]
    origin_story: NotRequired[OriginStory]
    git_archaeology: NotRequired[Archaeology]


class Common(TypedDict, total=False):
    """What any answer may have. `omitted` names what a budget cut, and `incomplete` what there was no time for."""

    answer_basis: Basis
    warnings: list[str]
    omitted: list[str]
    incomplete: list[str]


class PathAnswer(Common):
    """The answer about files or folders. Only the rows in `decisions` are rulings."""

    mode: Literal["path"]
    path: str
    exists: bool
    did_you_mean: NotRequired[list[str]]
    decisions: list[DecisionRow]
    decisions_total: NotRequired[int]
    decisions_omitted: NotRequired[int]
    candidates: NotRequired[list[DecisionRow]]
    candidates_note: NotRequired[str]
    history: NotRequired[list[DecisionRow]]
    history_note: NotRequired[str]
    related: NotRequired[list[DecisionRow]]
    origin_story: NotRequired[OriginStory]
    alignment: Alignment
    git_archaeology: NotRequired[Archaeology]
    code_rationale: NotRequired[list[CommentRow]]
    episodes: NotRequired[list[EpisodeRow]]
    lines: NotRequired[Lines]
    target_context: NotRequired[dict[str, TargetContext]]


class SearchAnswer(Common):
    """The answer to a question in words. A row in `decisions` binds only if its authority is `accepted`."""

    mode: Literal["search"]
    query: str
    decisions: list[DecisionRow]
    related_documentation: list[DocRow]
    commits: NotRequired[list[CommitRow]]
    target_context: NotRequired[dict[str, TargetContext]]
    code_rationale: NotRequired[list[CommentRow]]
    episodes: NotRequired[list[EpisodeRow]]
    workspace: NotRequired[bool]


class Counts(TypedDict):
    """How many records are in each state. `unknown` counts those whose state could not be told."""

    active: int
    needs_review: int
    uncheckable: int
    proposed: int
    withdrawn: int
    unknown: NotRequired[int]


class Hotspot(TypedDict):
    """A file that changes often."""

    path: str
    commits: int
    authors: int
    last_changed: str


class Conflict(TypedDict):
    """Records that disagree, with a cause that can be quoted."""

    decisions: list[str]
    kind: str
    files: list[str]
    reason: str


class HealthAnswer(Common):
    """The dashboard."""

    mode: Literal["health"]
    summary: str
    counts: Counts
    stale_decisions: list[DecisionRow]
    proposed_awaiting_review: list[DecisionRow]
    proposed_total: int
    ungoverned_hotspots: list[Hotspot]
    conflicts: list[Conflict]
    unshared_events: NotRequired[int]


class ReferenceAnswer(Common):
    """The evidence behind an id, and the records that it is evidence for."""

    mode: Literal["reference"]
    id: str
    evidence: Evidence
    decisions: list[DecisionRow]


class DecisionChange(TypedDict):
    """What a change does to one decision."""

    id: str
    change: Literal["added", "accepted", "amended", "rescoped", "withdrawn", "deleted"]
    title: str
    file: str


class ReviewAnswer(Common):
    """What a change means for the decisions."""

    mode: Literal["review"]
    base: str
    head: str
    staged: NotRequired[bool]
    changed_files: int
    decisions: list[DecisionRow]
    decision_changes: list[DecisionChange]
    going_stale: list[DecisionRow]
    related: list[DecisionRow]
    ungoverned_hotspots: list[Hotspot]


Answer = PathAnswer | SearchAnswer | HealthAnswer | ReferenceAnswer
