"""The events as one revision sees them: which are listed, who signed each, and which were made in this clone."""

from collections.abc import Iterator
from typing import NamedTuple

from gitwhy import limits
from gitwhy.cache.cached import cached, cached_each
from gitwhy.errors import GitWhyError, UnreadableError
from gitwhy.events.event import Event
from gitwhy.events.own import own_notes
from gitwhy.events.store import EventLog, Tips, has_never_fetched, read_log, tips
from gitwhy.git.objects import Tree, read_blob
from gitwhy.git.repository import Repository
from gitwhy.git.signing import CannotVerifyError, require_verifier, signers_of
from gitwhy.lazy import cached_property
from gitwhy.problems import Problem, ProblemKind
from gitwhy.settings import FILE, Approvals
from gitwhy.text.decoding import decode, document_lines


class Signatures(NamedTuple):
    """The approver behind each signed event, by the event's id, or else why that can't be told."""

    signers: dict[str, tuple[str, ...]]
    problems: tuple[Problem, ...] = ()


class Events:
    """The clone's events, judged by the approvers that one commit lists."""

    def __init__(self, tree: Tree, approvals: Approvals, *, until: int | None, counts_own: bool) -> None:
        """`approvals` are the settings of `tree`. Events dated after `until` are not listed."""
        self.approvals = approvals
        self.tips = tips(tree.repo)
        self._repo = tree.repo
        self._tree = tree
        self._until = until
        self._own = own_notes(tree.repo, self.tips.local) if counts_own else frozenset()

    @property
    def cache_key(self) -> object:
        """All that decides which events count."""
        return self.tips, self._until, self._own, self.approvals, self.signatures

    @cached_property
    def log(self) -> EventLog:
        """Every event in this clone, whatever its date."""
        return read_log(self._repo, self.tips)

    @cached_property
    def listed(self) -> list[Event]:
        """The events up to this revision, oldest first."""
        return [event for event in self.log.events if self._until is None or event.time <= self._until]

    @cached_property
    def signatures(self) -> Signatures:
        """Who signed what. Where that can't be told, nobody did."""
        if not self.approvals.signers:
            return Signatures({})
        try:
            signers = _signers(self._repo, self.tips, _approvers(self._tree, self.approvals.signers))
            if signers:
                require_verifier(self._repo)
        except CannotVerifyError as error:
            message = f"{error.message}, so no signed event counts; {error.hint}"
        except UnreadableError as error:
            message = f"{self.approvals.signers}, where {FILE} lists the approvers, can't be read: {error}"
        else:
            return Signatures(signers)
        return Signatures({}, (Problem(ProblemKind.UNCHECKED_SIGNATURES, "", message),))

    def require_checkable(self) -> None:
        """Raises an error where it can't be told what the approvers have signed. A gate must not pass then."""
        for problem in self.signatures.problems:
            raise GitWhyError(problem.message, "a gate can't pass without knowing what the approvers signed")
        if self.approvals.required and not self.tips.local and has_never_fetched(self._repo, self.tips):
            raise GitWhyError(
                "records need approvers' signatures here, and this clone has never fetched any",
                "run `git why sync --fetch-only` first",
            )

    def is_own(self, event: Event) -> bool:
        """Whether an event was made in this clone, and counts for that."""
        return event.id in self._own or self.log.notes[event.id] in self._own


@cached
def _approvers(tree: Tree, path: str) -> str:
    entry = tree.entry(path)
    if entry is None or not entry.is_file:
        raise UnreadableError("no such file is committed")
    content = read_blob(tree.repo, entry.oid, limits.SETTINGS_BYTES)
    if content is None:
        raise UnreadableError(f"this clone lacks it, or {limits.too_large(limits.SETTINGS_BYTES)}")
    return "".join(f"{line}\n" for line in document_lines(decode(content)))


@cached
def _signers(repo: Repository, at: Tips, approvers: str) -> dict[str, tuple[str, ...]]:
    signed = [event for event in read_log(repo, at).events if event.signature and event.record]
    return {event.id: signers for event, signers in _verify(repo, signed, approvers).items()}


@cached_each("Checking signatures")
def _verify(repo: Repository, events: list[Event], approvers: str) -> Iterator[tuple[Event, tuple[str, ...]]]:
    for event in events:
        yield event, signers_of(repo, event.signed_text.encode(), event.signature, approvers, event.time)
