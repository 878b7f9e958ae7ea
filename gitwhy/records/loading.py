"""Loading the records of a commit and of the working tree."""

import posixpath
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from gitwhy import limits
from gitwhy.cache.cached import cached, cached_each
from gitwhy.errors import GitWhyError
from gitwhy.git.objects import Tree, read_blobs
from gitwhy.git.repository import Repository
from gitwhy.git.worktree import Worktree
from gitwhy.problems import Problem, ProblemKind, in_file, malformed_check
from gitwhy.records.discovery import ADR_DIR, DEFAULT_FOLDER, Discovery, Likelihood, is_record
from gitwhy.records.document import Document, Record, Text
from gitwhy.records.naming import home_of, ids_of
from gitwhy.records.parse import parse_document, parse_if_record
from gitwhy.records.working import read_documents, working_blobs
from gitwhy.settings import FILE, Settings, folder_inside, parse_settings
from gitwhy.text.decoding import decode
from gitwhy.text.filenames import folder_of, is_document, name_of

_ABSENT = Document(problems=("not read: this clone lacks its content",), unreadable=True)
_POINTER_BYTES = limits.KIB


class RecordFiles(NamedTuple):
    """The files that may be records, in a commit or in the working tree, before any is parsed."""

    settings: Settings
    folders: tuple[str, ...]
    """Those that `.adr-dir` files name."""
    blobs: dict[str, tuple[str, Likelihood]]
    problems: tuple[Problem, ...] = ()


class LoadedRecords(NamedTuple):
    """The records by their paths, and what is wrong with them."""

    records: dict[str, Record]
    problems: list[Problem]


@cached
def committed_files(tree: Tree, *, has_worktree: bool) -> RecordFiles:
    """The files of a commit that may be records. Bad settings are only a warning if a working tree has its own."""
    problems = []
    try:
        settings = _settings(tree.repo, _read(tree, FILE, limits.SETTINGS_BYTES))
    except GitWhyError as error:
        if not has_worktree:
            raise
        settings = Settings()
        message = f"the committed {error.message}; commit the mended file"
        problems.append(Problem(ProblemKind.UNREADABLE_RECORD, FILE, message))
    pointers = {path: _read(tree, path, _POINTER_BYTES) for path in tree.files if path.endswith(ADR_DIR)}
    folders = _folders(tree.repo, pointers)
    blobs = {}
    for path, likelihood in _candidates(tree.repo, settings, folders, set(filter(is_document, tree.files))).items():
        if tree.files[path].is_file:
            blobs[path] = tree.files[path].oid, likelihood
        elif likelihood is Likelihood.YES:
            problems.append(in_file(ProblemKind.UNREADABLE_RECORD, path, "not read: it is a symbolic link"))
    return RecordFiles(settings, folders, blobs, tuple(problems))


def working_files(worktree: Worktree, *, untracked: bool) -> RecordFiles:
    """The working files that may be records."""
    repo = worktree.repo
    settings = _settings(repo, worktree.read(FILE, limits.SETTINGS_BYTES) or b"")
    pointers = {path: worktree.read(path, _POINTER_BYTES) or b"" for path in worktree.listed if path.endswith(ADR_DIR)}
    folders = _folders(repo, pointers)
    candidates = _candidates(repo, settings, folders, set(filter(is_document, worktree.listed)))
    if untracked and worktree.is_huge:
        homes = {DEFAULT_FOLDER, *folders, *settings.include, *map(home_of, candidates)} - {""}
        candidates = candidates | Discovery(settings, folders).candidates(worktree.untracked_in(sorted(homes)))
    blobs = working_blobs(worktree, candidates)
    return RecordFiles(settings, folders, {path: (blob, candidates[path]) for path, blob in blobs.items()})


def load_records(
    repo: Repository, committed: RecordFiles, working: RecordFiles | None, worktree: Worktree | None
) -> LoadedRecords:
    """Parses the files, and pairs each record's committed text with its working one where that differs."""
    texts = _texts(repo, committed, None)
    edited: dict[str, Text] = {}
    if working:
        same_settings = working.settings == committed.settings
        may_differ = {
            path: file
            for path, file in working.blobs.items()
            if not (same_settings and path in texts and committed.blobs[path] == file)
        }
        parsed = _texts(repo, working._replace(blobs=may_differ), worktree, known=texts)
        edited = {path: text for path, text in parsed.items() if _differs(text, texts.get(path))}
    ids = ids_of(sorted({*texts, *edited}))
    records = {path: Record(ids[path], path, texts.get(path), edited.get(path)) for path in ids}
    problems = (problem for record in records.values() for problem in _problems_in(record))
    return LoadedRecords(records, list(dict.fromkeys([*committed.problems, *problems])))


class _Candidate(NamedTuple):
    path: str
    blob: str
    likelihood: Likelihood
    is_known: bool
    """Its committed version is a record, so this one is too, whatever it holds."""


def _texts(
    repo: Repository, files: RecordFiles, worktree: Worktree | None, known: Collection[str] = ()
) -> dict[str, Text]:
    """Those of the files that are records, parsed."""
    candidates = [_Candidate(path, *file, path in known) for path, file in files.blobs.items()]
    parsed = _parse(repo, candidates, Settings(statuses=files.settings.statuses), worktree)
    texts = {}
    for each in candidates:
        if each not in parsed and (each.is_known or is_record(each.path, each.likelihood, _ABSENT)):
            texts[each.path] = Text(each.blob, _ABSENT)
        elif document := parsed.get(each):
            texts[each.path] = Text(each.blob, document)
    return texts


@cached_each("Reading records")
def _parse(
    repo: Repository, candidates: list[_Candidate], settings: Settings, worktree: Worktree | None
) -> Iterator[tuple[_Candidate, Document | None]]:
    """Yields None for a file that is no record, and nothing for one whose content the clone lacks."""
    contents = dict(read_documents(repo, {each.blob: each.path for each in candidates}, worktree))
    for each in candidates:
        if each.blob in contents and each.is_known:
            yield each, parse_document(each.path, contents[each.blob], settings)
        elif each.blob in contents:
            yield each, parse_if_record(each.path, contents[each.blob], each.likelihood, settings)


@cached
def _candidates(
    repo: Repository, settings: Settings, folders: tuple[str, ...], documents: set[str]
) -> dict[str, Likelihood]:
    return Discovery(settings, folders).candidates(sorted(documents))


@cached
def _settings(repo: Repository, content: bytes) -> Settings:
    return parse_settings(content) if content else Settings()


@cached
def _folders(repo: Repository, pointers: Mapping[str, bytes]) -> tuple[str, ...]:
    """The folders that `.adr-dir` files name. As in adr-tools, each is relative to the folder that holds it."""
    written = {path: decode(content).strip() for path, content in pointers.items() if name_of(path) == ADR_DIR}
    folders = (folder_inside(posixpath.join(folder_of(path), text)) for path, text in written.items() if text)
    return tuple(sorted(folder for folder in folders if folder is not None))


def _read(tree: Tree, path: str, limit: int) -> bytes:
    """A small file's content, if there is one. One past the limit comes back as filler, for the parser to refuse."""
    entry = tree.files.get(path)
    content = dict(read_blobs(tree.repo, [entry.oid], limit)).get(entry.oid, b"") if entry and entry.is_file else b""
    return b" " * (limit + 1) if content is None else content


def _differs(working: Text, committed: Text | None) -> bool:
    if committed is None:
        return True
    # A file past the size limit is never hashed, so there only what was read from it can be compared.
    if working.document.unreadable:
        return working.document != committed.document
    return working != committed


def _problems_in(record: Record) -> Iterator[Problem]:
    for text in filter(None, (record.committed, record.working)):
        for complaint in text.document.problems:
            is_of_status = complaint == text.document.status_problem
            kind = ProblemKind.UNREADABLE_STATUS if is_of_status else ProblemKind.UNREADABLE_RECORD
            yield in_file(kind, record.path, complaint)
        for check in text.document.checks:
            if check.fault:
                yield malformed_check(record.path, check.line, check.fault)
