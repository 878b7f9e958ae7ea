"""Planning new records: `decision new`, and writing out a mined candidate."""

from collections.abc import Iterator, Sequence
from datetime import date

from gitwhy import limits
from gitwhy.actions.applying import PlannedEdit, apply, editing, one_at_a_time
from gitwhy.actions.quoting import QuotedAnswer
from gitwhy.actions.shipped import shipped
from gitwhy.answers.checking import Checker
from gitwhy.answers.names import record_named
from gitwhy.answers.target import from_root, is_present
from gitwhy.context.opening import open_repository
from gitwhy.context.snapshot import Snapshot
from gitwhy.decisions.scope import rules_of
from gitwhy.decisions.standing import Standing
from gitwhy.errors import GitWhyError
from gitwhy.git.objects import Tree
from gitwhy.git.repository import Repository
from gitwhy.ledger.ledger import Ledger
from gitwhy.ledger.mining import Mined
from gitwhy.ledger.renames import names_today
from gitwhy.records.document import Check, Status
from gitwhy.records.edit.checks import with_checks
from gitwhy.records.edit.new_record import home_for, plan_record
from gitwhy.records.edit.scope import with_scope
from gitwhy.records.edit.status import with_status
from gitwhy.records.edit.supersedes import with_supersedes
from gitwhy.records.edit.template import fill, in_markup_of
from gitwhy.records.headings import SectionRole
from gitwhy.records.markup import syntax_of
from gitwhy.records.naming import home_of
from gitwhy.text.decoding import decode
from gitwhy.text.filenames import folder_of, is_document, stem_of
from gitwhy.text.inert import inert_line

TEMPLATE = ".adr-template.md"
_LONGEST_TITLE = 200


def patterns_from(snapshot: Snapshot, typed: Sequence[str]) -> list[str]:
    """Typed scopes as patterns. A path that exists is taken from the current folder, any other from the root."""
    found = []
    for pattern in map(str.strip, typed):
        sign, body = ("!", pattern[1:]) if pattern.startswith("!") else ("", pattern)
        if is_present(snapshot, body):
            body = _as_pattern(from_root(snapshot, body), is_folder=body.endswith("/"))
        if not body or ".." in body.split("/") or not fits_in_a_record(body):
            raise GitWhyError(
                f'"{pattern}" can\'t be a scope',
                "give a path or a gitignore pattern inside the repository, such as src/auth/",
            )
        found.append(sign + body)
    return found


def fits_in_a_record(path: str) -> bool:
    """Whether a path can be written between backticks on one line, and be read back the same."""
    return inert_line(path) == path and "`" not in path


def _as_pattern(path: str | None, *, is_folder: bool) -> str:
    if not path:
        return "**"
    return f"{path}/" if is_folder else path


def new_record(title: str, scope: Sequence[str], supersedes: Sequence[str], quoted: QuotedAnswer | None) -> str:
    """Writes a proposed record, and returns its path.

    It takes over the scope and checks of those it `supersedes`, and the reasons and files of a `quoted` answer.
    """

    def planned(repo: Repository) -> tuple[Repository, PlannedEdit]:
        snapshot = Snapshot(repo)
        ledger = Ledger(snapshot)
        replaced = [record_named(ledger, typed, "decision new TITLE --supersedes") for typed in supersedes]
        inherited = [entry for each in replaced for entry in each.scope.entries]
        taken_over = filter(fits_in_a_record, [*inherited, *(quoted.files(snapshot) if quoted else ())])
        entries = [*taken_over, *patterns_from(snapshot, scope)]
        edit = draft_record(snapshot, title, Status.PROPOSED, entries, {}, [], quoted)
        checks = [check for each in replaced for check in _checks_of(ledger, each, is_alone=len(replaced) == 1)]
        with editing(edit.path, 'leave --supersedes out, and write "Supersedes ADR N" under its status'):
            content = with_supersedes(edit.path, edit.after, [each.path for each in replaced], snapshot.settings)
            content = with_checks(edit.path, content, checks, snapshot.settings)
        return repo, edit._replace(after=content)

    with one_at_a_time():
        repo, edit = open_repository(planned, timeout=None)
        apply(repo, [edit])
    return edit.path


def _checks_of(ledger: Ledger, replaced: Standing, *, is_alone: bool) -> Iterator[Check]:
    """Yields a record's checks for its successor, with their paths as they are called today.

    Where several records are replaced, each check keeps to the files of its own.
    """
    for check in replaced.checks:
        if check.fault:
            raise GitWhyError(
                f"the check at {replaced.path}:{check.line} can't be carried over: {check.fault}",
                "fix it or take it out, and commit that first",
            )
        if check.paths or not is_alone:
            scope = Checker(ledger).scope_of(replaced, check.paths)
            # The name that a folder had before it was renamed would be a path that matches nothing.
            in_use = [entry for entry in scope.entries if _names_a_file(entry, ledger.snapshot.tree)]
            yield check._replace(paths=tuple(in_use) or check.paths)
        else:
            yield check


def _names_a_file(entry: str, tree: Tree) -> bool:
    return any(rule.matches(path) for rule in rules_of([entry], tree.tracks) for path in tree.files)


def record_from_candidate(snapshot: Snapshot, mined: Mined, scope: Sequence[str], taken: Sequence[str]) -> PlannedEdit:
    """Plans an accepted record for a mined candidate. Its text holds the id, so the candidate isn't listed again."""
    source, names = "a marked comment", list(mined.files)
    if mined.commit:
        history = snapshot.history
        source = f"commit {mined.commit[:12]}"
        names = list(names_today(history, mined.files, history.number(mined.commit)).values())
    files = sorted(filter(fits_in_a_record, snapshot.tree.under(names)))
    reason = "" if mined.rationale in mined.decision else f"\n\n{_quoted(mined.rationale)}"
    sections = {
        SectionRole.CONTEXT: f"Written out from {source} ({mined.id}).",
        SectionRole.DECISION: _quoted(mined.decision) + reason,
    }
    return draft_record(snapshot, _quoted(mined.title), Status.ACCEPTED, scope or files, sections, taken)


def draft_record(
    snapshot: Snapshot,
    title: str,
    status: Status,
    scope: Sequence[str],
    sections: dict[SectionRole, str],
    taken: Sequence[str],
    quoted: QuotedAnswer | None = None,
) -> PlannedEdit:
    """A new record's path and text. `taken` holds the paths of others that the same command is about to write."""
    worktree = snapshot.require_worktree()
    title = " ".join(inert_line(title).split())
    if not any(map(str.isalnum, title)) or len(title) > _LONGEST_TITLE:
        raise GitWhyError(
            f"a title needs some words, and at most {_LONGEST_TITLE} characters",
            'try: git why decision new "Use Postgres for orders"',
        )
    files = snapshot.working or snapshot.committed
    records = list(snapshot.records.values())
    declared = [*files.folders[:1], *(folder for folder in files.settings.include if not is_document(folder))]
    new = plan_record(title, home_for(records, declared), records, taken, date.today().isoformat())
    if worktree.exists(new.path) or new.path in taken:
        raise GitWhyError(f"{new.path} already exists", "choose another title")
    if quoted:
        sections = {**sections, SectionRole.CONTEXT: quoted.context(new.path)}
    source, template = _template(snapshot, new.path)
    with editing(new.path, f"check the template, {source}"):
        content = with_status(new.path, fill(template, new, sections), status, snapshot.settings)
        return PlannedEdit(new.path, None, with_scope(new.path, content, scope, snapshot.settings))


def _template(snapshot: Snapshot, path: str) -> tuple[str, bytes]:
    """The repository's `.adr-template.md`, else one beside the records, else the packaged one."""
    worktree = snapshot.require_worktree()
    beside = [
        each
        for each in sorted(snapshot.listed, key=len)
        if stem_of(each).lower().strip("_0-") in ("template", "adr-template")
        and folder_of(each).removesuffix("/templates") == home_of(path)
        and syntax_of(each) is syntax_of(path)
    ]
    for name in (TEMPLATE, *beside):
        if content := worktree.read(name, limits.DOCUMENT_BYTES):
            return name, content if name != TEMPLATE else _converted(path, content)
    return f"the packaged {TEMPLATE}", _converted(path, shipped(TEMPLATE))


def _converted(path: str, markdown: bytes) -> bytes:
    """A Markdown template in the markup of the record at `path`."""
    if syntax_of(path) is syntax_of(TEMPLATE):
        return markdown
    return in_markup_of(path, decode(markdown)).encode()


def _quoted(text: str) -> str:
    """Repository text on one line that can open no comment, heading or code block in the record."""
    return inert_line(text).replace("<", "&lt;").replace("~~", "~").lstrip("#=`.-+*>|: ")
