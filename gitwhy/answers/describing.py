"""Fetching what rows need beyond the ledger and the history: messages, and names as `.mailmap` gives them."""

from collections.abc import Iterable, Sequence

from gitwhy import limits
from gitwhy.answers.rows import commit_row
from gitwhy.answers.timing import REASONS
from gitwhy.answers.types import CommitRow
from gitwhy.context.snapshot import Snapshot
from gitwhy.git import log
from gitwhy.git.forges import forge_of
from gitwhy.git.people import Person, canonical
from gitwhy.git.repository import Repository
from gitwhy.history.message import Message, parse_message, reason_of
from gitwhy.history.other_projects import is_of_another_project
from gitwhy.lazy import cached_property
from gitwhy.problems import Problem, ProblemKind
from gitwhy.reasons.references.colours import colours_changed_by
from gitwhy.reasons.references.mentions import Mention
from gitwhy.reasons.references.ranking import Reference, may_be_a_colour, ranked_mentions, references_from
from gitwhy.settings import Tracker


class People:
    """Names people through `.mailmap`. That is done last, so that nothing cached depends on it."""

    def __init__(self, repo: Repository) -> None:
        self._repo = repo
        self._known: dict[Person, Person] = {}

    def canonical(self, people: Iterable[Person]) -> dict[Person, Person]:
        """Each of these people, and all asked about before, with the name and address that they go by."""
        self._known |= canonical(self._repo, (person for person in people if person not in self._known))
        return self._known


class CommitDescriber:
    """Reads each commit's message once, in as few git calls as its callers allow."""

    def __init__(self, snapshot: Snapshot, people: People) -> None:
        self._snapshot = snapshot
        self._people = people
        self._forge = forge_of(snapshot.repo.remotes)
        self._messages: dict[str, Message] = {}

    def messages(self, oids: Iterable[str]) -> dict[str, Message]:
        """The messages of these commits, and of all asked about before."""
        entries = log.messages(self._snapshot.repo, (oid for oid in oids if oid not in self._messages))
        # Their rows may be made one at a time, and each would then call git for its author.
        self._people.canonical(Person(entry.author, entry.email) for entry in entries.values())
        for oid, entry in entries.items():
            self._messages[oid] = parse_message(entry.message)
            if self._messages[oid].oversize:
                warning = f"the message of commit {oid[:12]} was not read: {limits.too_large(limits.MESSAGE_BYTES)}"
                self._snapshot.repo.warn(Problem(ProblemKind.SKIPPED_INPUT, oid, warning))
        return self._messages

    def rows(self, oids: Iterable[str], *, explained: bool = True) -> list[CommitRow]:
        """The commits' rows. Without `explained` they give no reason: those were judged to have none worth quoting."""
        wanted = list(oids)
        messages, entries = self.messages(wanted), log.messages(self._snapshot.repo, wanted)
        authors = {oid: Person(entry.author, entry.email) for oid, entry in entries.items()}
        people = self._people.canonical(authors.values())
        rows = []
        for oid in wanted:
            reason = reason_of(messages[oid]) if explained else ""
            entry = entries[oid]
            own, in_passing = ranked_mentions(entry.message, self.trackers)
            references = self.references(entry, [*own, *in_passing])
            rows.append(commit_row(entry, messages[oid].subject, people[authors[oid]].name, reason, references))
        return rows

    @cached_property
    def trackers(self) -> tuple[Tracker, ...]:
        """The trackers that the settings name. There are none if time runs out."""
        with self._snapshot.deadline.part(REASONS):
            return self._snapshot.settings.links
        return ()

    def references(self, commit: log.LogEntry, mentions: Sequence[Mention]) -> list[Reference]:
        """The references among what is named with a commit, without the numbers that are colours which it changes.

        The plain numbers of a commit that was made in another project are that project's, and are left out too.
        """
        is_elsewhere = False
        if any(each.is_plain_number for each in mentions):
            with self._snapshot.deadline.part(REASONS):
                is_elsewhere = is_of_another_project(self._snapshot.history, commit.oid)
        mentions = [each for each in mentions if not (is_elsewhere and each.is_plain_number)]
        colours: list[str] = []
        if any(may_be_a_colour(mention, commit.message) for mention in mentions):
            with self._snapshot.deadline.part(REASONS):
                colours = colours_changed_by(self._snapshot.repo, [commit.oid]).get(commit.oid, [])
        kept = (each for each in mentions if not (each.name in colours and may_be_a_colour(each, commit.message)))
        return references_from(kept, self._forge)
