"""The JSON of the answers. Fields may be added; none is ever removed or given another meaning."""

from typing import Literal, NotRequired, TypedDict

Provenance = Literal["adr", "note", "commit", "comment", "doc", "discussion"]
Basis = Literal["decision", "episode", "rationale", "archaeology", "documentation", "candidate"]


class EvidenceRef(TypedDict):
    """Something checkable. `git why ID` shows it. A post has its `thread`, such as `#12`, and who wrote it when."""

    id: str
    kind: Provenance
    commit: NotRequired[str]
    file: NotRequired[str]
    blob: NotRequired[str]
    lines: NotRequired[list[int]]
    thread: NotRequired[str]
    url: NotRequired[str | None]
    author: NotRequired[str]
    is_maintainer: NotRequired[bool]
    date: NotRequired[str]


class Evidence(EvidenceRef):
    """A reference with the text that it points at."""

    text: str


class Row(TypedDict):
    """What every row has: where it comes from, and how to check it. `repo` is set in a workspace search."""

    provenance: Provenance
    evidence_refs: list[EvidenceRef]
    repo: NotRequired[str]


class AcceptanceRow(TypedDict):
    """Who and when are null where a shallow clone can't tell. `reason` is what a confirm gave with `-m`.

    `signed_by` lists the approvers whose signatures count. `edited_at` is when a later commit last changed the text.
    """

    via: Literal["commit", "confirm"]
    by: str | None
    email: str | None
    at: str | None
    commit: str | None
    reason: NotRequired[str]
    signed_by: NotRequired[list[str]]
    edited_at: NotRequired[str]


class EventRow(TypedDict):
    """An event that changes no ruling. Unless it is signed, `by` is only the name that it gives."""

    type: str
    by: str
    at: str


class CheckRow(TypedDict):
    """An RE2 pattern that a record forbids or requires in `paths`. It has one of the two keys."""

    forbid: NotRequired[str]
    require: NotRequired[str]
    paths: list[str]
    message: str


class BindingCheckRow(CheckRow):
    """A check that applies to the path asked about, with the id of its record."""

    id: str


class DecisionRow(Row):
    """A record or a mined candidate. It binds only if its authority is `accepted`.

    Nothing vouches for the events in `unverified`, and too few approvers have signed those in `pending`.
    With `local_only`, it stands otherwise for the team until the edit is committed or an approver signs.
    """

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
    checks: NotRequired[list[CheckRow]]
    staleness: NotRequired[float | None]
    review_reason: NotRequired[str]
    superseded_by: NotRequired[str]
    withdrawal_reason: NotRequired[str]
    matched_by: NotRequired[Literal["declared", "named", "cited", "inferred"]]
    match_reason: NotRequired[str]
    still_true: NotRequired[str]
    excerpt: NotRequired[str]
    section: NotRequired[str]
    answers_question: NotRequired[bool]
    files: NotRequired[list[str]]
    uncommitted: NotRequired[bool]
    unshared: NotRequired[bool]
    local_only: NotRequired[bool]
    unverified: NotRequired[list[EventRow]]
    unverified_total: NotRequired[int]
    pending: NotRequired[list[EventRow]]
    approvals_required: NotRequired[int]


class ReferenceRow(TypedDict):
    """An issue, a pull request, an advisory or a ticket. `url` is null where no remote's address tells it."""

    id: str
    url: str | None


class WhyRow(Row):
    """A quote that gives the reason: word for word but for markup, with `…` at each cut.

    `where` is what a person would open. A commit's words have its `date` and `author`, and a changelog's its `version`.
    A record's words have its id in `record`, its `state`, and whether that text `binds`.
    A discussion's have the `outcome` of their thread, whether the forge lists their author as a maintainer, and what
    they are `in_reply_to`.
    """

    text: str
    kind: Literal["record", "doc", "changelog", "comment", "test", "commit", "merge", "note", "discussion"]
    where: str
    commit: str | None
    file: str | None
    line: int | None
    url: str | None
    date: NotRequired[str]
    author: NotRequired[str]
    references: NotRequired[list[ReferenceRow]]
    version: NotRequired[str]
    record: NotRequired[str]
    state: NotRequired[str]
    binds: NotRequired[bool]
    outcome: NotRequired[str]
    is_maintainer: NotRequired[bool]
    in_reply_to: NotRequired[str]


class DiscussionRow(TypedDict):
    """A fetched pull request or issue. It binds nobody. `id` is `#12`, or `!12` for a merge request on GitLab."""

    id: str
    number: int
    kind: Literal["pull", "issue"]
    title: str
    state: Literal["open", "merged", "closed"]
    outcome: str
    closed: str | None
    url: str


QuoteKind = Literal["message", "merge", "changelog", "test", "comment", "note", "discussion"]


class QuoteRow(Row):
    """Somebody's words about a commit, and where they stand. `commit` is null for a comment found in today's file."""

    kind: QuoteKind
    text: str
    file: str | None
    commit: str | None


Aspect = Literal["introduced", "body", "signature", "renamed", "moved", "doc", "format"]


class CodeLineRow(TypedDict):
    """A line of a committed file."""

    file: str
    line: int
    text: str


class CommitRow(Row):
    """A commit. `reason` quotes the sentences of its message that say why, and may be empty.

    The rows that lead an answer also have `came_with`, and in `quotes` the best one or two of all that was written.
    If `states_reason` is false, those only tell what was done.
    In a search, `wrote` is the line that the question is about, on a commit that was found by tracing it.
    """

    commit: str
    subject: str
    author: str
    date: str
    reason: str
    excerpt: NotRequired[str]
    wrote: NotRequired[CodeLineRow]
    references: NotRequired[list[ReferenceRow]]
    came_with: NotRequired[list[QuoteRow]]
    quotes: NotRequired[list[QuoteRow]]
    states_reason: NotRequired[bool]
    role: NotRequired[Literal["introduced", "changed"]]
    before_origin: NotRequired[bool]
    changes: NotRequired[list[Aspect]]
    surviving_lines: NotRequired[int]


class PassedOverRow(CommitRow):
    """A commit that touched some lines and left their behaviour alone. `detail` is a former path or name."""

    why: Literal["restored", "moved", "copied", "ignored", "renamed", "annotated", "reformatted"]
    detail: str


class Place(TypedDict):
    """A line of a file."""

    file: str
    line: int


class CautionRow(Row):
    """Lines that someone would regret removing, with a quote that says why. It binds nobody.

    In a review they are the lines before the change, or if it `restored` some, those that it added. `text` is the most
    telling of them, and `at` the nearest place after the change, unless that deletes the file.
    """

    file: str
    start: int
    end: int
    reason: str
    commit: CommitRow | None
    change: NotRequired[Literal["removed", "changed", "restored"]]
    text: NotRequired[str]
    at: NotRequired[Place]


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


class SplitFrom(TypedDict):
    """The file that held most of a new file's code, and that share. After a copy, the code stayed there too."""

    file: str
    share: float
    is_copy: bool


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
    split_from: NotRequired[SplitFrom]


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
    """What is behind a range of lines. `commits` has the origin first, and `notes` says what can't be traced.

    For a setting, `value_set_by` is the one of `commits` that gave it today's value.
    """

    start: int
    end: int
    commits: list[CommitRow]
    comments: list[CommentRow]
    passed_over: NotRequired[list[PassedOverRow]]
    within: NotRequired[str]
    value_set_by: NotRequired[str]
    notes: NotRequired[list[str]]


class SymbolRow(Row):
    """A function, method, class, type or constant. `introduced` is null where its origin can't be told."""

    name: str
    kind: str
    file: str
    start: int
    end: int
    doc: str
    introduced: CommitRow | None
    removed: NotRequired[CommitRow]
    notes: NotRequired[list[str]]


class SymbolStory(SymbolRow):
    """A symbol with its comments and its commits, newest first. `built_on` wrote its code before it existed."""

    comments: list[CommentRow]
    history: list[CommitRow]
    history_total: int
    built_on: list[CommitRow]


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
    """The answer about files or folders. Only the rows in `decisions` are rulings.

    If the file is in a `submodule`, its commits and their evidence ids are that repository's.
    """

    mode: Literal["path"]
    path: str
    exists: bool
    submodule: NotRequired[str]
    why: NotRequired[list[WhyRow]]
    discussions: NotRequired[list[DiscussionRow]]
    did_you_mean: NotRequired[list[str]]
    decisions: list[DecisionRow]
    decisions_total: NotRequired[int]
    decisions_omitted: NotRequired[int]
    checks: NotRequired[list[BindingCheckRow]]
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
    symbol: NotRequired[SymbolStory]
    cautions: NotRequired[list[CautionRow]]
    has_records: NotRequired[bool]
    target_context: NotRequired[dict[str, TargetContext]]


class PassageRow(TypedDict):
    """Neighbouring lines with one origin. `commit` is null if they are not committed, or `untraced` says why else."""

    start: int
    end: int
    commit: CommitRow | None
    why: list[WhyRow]
    untraced: NotRequired[Literal["shallow", "missing", "unreadable", "time"]]


class AnnotatedAnswer(Common):
    """A file's lines from `start` to `end`, in `text`. The `passages` cover each that isn't blank, in order."""

    mode: Literal["annotate"]
    path: str
    submodule: NotRequired[str]
    start: int
    end: int
    text: str
    passages: list[PassageRow]
    cautions: list[CautionRow]


class SearchAnswer(Common):
    """The answer to a question in words. A row in `decisions` binds only if its authority is `accepted`."""

    mode: Literal["search"]
    query: str
    why: list[WhyRow]
    discussions: NotRequired[list[DiscussionRow]]
    unknown_words: NotRequired[list[str]]
    symbols: NotRequired[list[SymbolRow]]
    decisions: list[DecisionRow]
    has_records: NotRequired[bool]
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
    unverified_decisions: NotRequired[list[DecisionRow]]


class ReferenceAnswer(Common):
    """The evidence behind an id, and the records that it is evidence for or, having `files`, that a commit touches.

    For a pull request or an issue, the first of `discussions` is that thread, `evidence` is its description, and
    `commit` and `files` are what it was merged as.
    """

    mode: Literal["reference"]
    id: str
    why: NotRequired[list[WhyRow]]
    discussions: NotRequired[list[DiscussionRow]]
    evidence: Evidence
    commit: NotRequired[CommitRow]
    files: NotRequired[list[str]]
    decisions: list[DecisionRow]


class DecisionChange(TypedDict):
    """What a change does to one decision."""

    id: str
    change: Literal["added", "accepted", "amended", "rescoped", "withdrawn", "deleted"]
    title: str
    file: str
    takes_away: NotRequired[list[str]]
    """What a record that stays accepted loses: its whole scope, a check, or some of a check's files."""


class StalenessReset(EventRow):
    """A confirm, made for this change, from which the staleness of the record `id` now counts."""

    id: str


class Violation(TypedDict):
    """A line that breaks a check of the record `id`. For a file that lacks what is required, `text` may be empty."""

    id: str
    file: str
    line: int
    text: str
    message: str


class Waiver(Violation):
    """A violation that a `why-allow` comment excuses, with the reason that it gives."""

    reason: str


class CheckProblem(TypedDict):
    """A check of the record `id` that could not be run, and the place that is to blame."""

    id: str
    file: str
    line: int
    message: str


class CheckAnswer(Common):
    """What the checks of the accepted records find in the working tree."""

    checks: int
    checked_files: int
    violations: list[Violation]
    waived: list[Waiver]
    check_problems: list[CheckProblem]


class ReviewAnswer(Common):
    """What a change means for the decisions, and for code that had a reason."""

    mode: Literal["review"]
    base: str
    head: str
    staged: NotRequired[bool]
    worktree: NotRequired[bool]
    changed_files: int
    has_records: NotRequired[bool]
    violations: list[Violation]
    waived: list[Waiver]
    check_problems: list[CheckProblem]
    cautions: list[CautionRow]
    decisions: list[DecisionRow]
    decision_changes: list[DecisionChange]
    going_stale: list[DecisionRow]
    staleness_resets: NotRequired[list[StalenessReset]]
    related: list[DecisionRow]
    ungoverned_hotspots: list[Hotspot]


Answer = PathAnswer | SearchAnswer | HealthAnswer | ReferenceAnswer | AnnotatedAnswer
