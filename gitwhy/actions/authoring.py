"""Planning new records: `decision new`, and writing out a mined candidate."""

from collections.abc import Sequence
from datetime import date

from gitwhy import limits
from gitwhy.actions.applying import Edit, apply, editing
from gitwhy.actions.shipped import shipped
from gitwhy.answers.target import from_root, is_present
from gitwhy.errors import GitWhyError
from gitwhy.git.repository import Repository
from gitwhy.ledger.mining import Mined
from gitwhy.ledger.renames import names_today
from gitwhy.ledger.view import Project, View, open_project
from gitwhy.records.document import Status
from gitwhy.records.edit.compose import home_for, plan
from gitwhy.records.edit.scope import with_scope
from gitwhy.records.edit.status import with_status
from gitwhy.records.edit.template import fill, in_markup_of
from gitwhy.records.markup import syntax_of
from gitwhy.records.naming import home_of
from gitwhy.records.vocabulary import Role
from gitwhy.text.filenames import folder_of, is_document, stem_of
from gitwhy.text.inert import inert_line

TEMPLATE = ".adr-template.md"
_LONGEST_TITLE = 200


def patterns_from(view: View, typed: Sequence[str]) -> list[str]:
    """A path that exists is taken from the current folder, as everywhere. Any other pattern is taken from the root."""
    found = []
    for pattern in map(str.strip, typed):
        sign, body = ("!", pattern[1:]) if pattern.startswith("!") else ("", pattern)
        if is_present(view, body):
            body = (from_root(view, body) or "**") + ("/" if body.endswith("/") and from_root(view, body) else "")
        if not body or ".." in body.split("/") or inert_line(body) != body or "`" in body:
            raise GitWhyError(
                f'"{pattern}" can\'t be a scope',
                "give a path or a gitignore pattern inside the repository, such as src/auth/",
            )
        found.append(sign + body)
    return found


def new_record(title: str, scope: Sequence[str]) -> str:
    """Writes a proposed record, and returns its path."""

    def planned(project: Project) -> tuple[Repository, Edit]:
        view = project.view()
        return project.repo, draft_record(view, title, Status.PROPOSED, patterns_from(view, scope), {}, [])

    repo, edit = open_project(planned, timeout=None)
    apply(repo, [edit])
    return edit.path


def written_out(view: View, mined: Mined, scope: Sequence[str], taken: Sequence[str]) -> Edit:
    """The id in the text keeps the candidate from coming back, in clones without the notes too."""
    source = f"commit {mined.commit[:12]}" if mined.commit else "a marked comment"
    names = (
        names_today(view.history, mined.files, view.history.number(mined.commit)).values()
        if mined.commit
        else mined.files
    )
    files = sorted(path for path in view.tree.under(names) if inert_line(path) == path and "`" not in path)
    reason = "" if mined.rationale in mined.decision else f"\n\n{_quoted(mined.rationale)}"
    sections = {
        Role.CONTEXT: f"Written out from {source} ({mined.id}).",
        Role.DECISION: _quoted(mined.decision) + reason,
    }
    return draft_record(view, _quoted(mined.title), Status.ACCEPTED, scope or files, sections, taken)


def draft_record(
    view: View, title: str, status: Status, scope: Sequence[str], sections: dict[Role, str], taken: Sequence[str]
) -> Edit:
    worktree = view.require_worktree()
    title = " ".join(inert_line(title).split())
    if not any(map(str.isalnum, title)) or len(title) > _LONGEST_TITLE:
        raise GitWhyError(
            f"a title needs some words, and at most {_LONGEST_TITLE} characters",
            'try: git why decision new "Use Postgres for orders"',
        )
    side = view.working or view.committed
    records = list(view.records.values())
    declared = [*side.folders[:1], *(folder for folder in side.settings.include if not is_document(folder))]
    new = plan(title, home_for(records, declared), records, taken, date.today().isoformat())
    if worktree.exists(new.path) or new.path in taken:
        raise GitWhyError(f"{new.path} already exists", "choose another title")
    source, template = _template(view, new.path)
    with editing(new.path, f"check the template, {source}"):
        content = with_status(new.path, fill(template, new, sections), status, view.settings)
        return Edit(new.path, None, with_scope(new.path, content, scope, view.settings))


def _template(view: View, path: str) -> tuple[str, bytes]:
    """The repository's `.adr-template.md`, else one beside the records, else the packaged one."""
    worktree = view.require_worktree()
    beside = [
        each
        for each in sorted(view.listed, key=len)
        if stem_of(each).lower().strip("_0-") in ("template", "adr-template")
        and folder_of(each).removesuffix("/templates") == home_of(path)
        and syntax_of(each) is syntax_of(path)
    ]
    for name in (TEMPLATE, *beside):
        if content := worktree.read(name, limits.DOCUMENT_BYTES):
            return name, content if name != TEMPLATE else _converted(path, content)
    return f"the packaged {TEMPLATE}", _converted(path, shipped(TEMPLATE))


def _converted(path: str, markdown: bytes) -> bytes:
    return (
        markdown
        if syntax_of(path) is syntax_of(TEMPLATE)
        else in_markup_of(path, markdown.decode("utf-8-sig", "replace")).encode()
    )


def _quoted(text: str) -> str:
    """Repository text on one line that can open no comment, heading or code block in the record."""
    return inert_line(text).replace("<", "&lt;").replace("~~", "~").lstrip("#=`.-+*>|: ")
