"""Loading the records of a commit and of the working tree."""

import posixpath
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from gitwhy import limits
from gitwhy.cache.memo import Memo, digest
from gitwhy.errors import GitWhyError
from gitwhy.git.objects import Entry, blob_id, read_blobs
from gitwhy.git.repository import Repository
from gitwhy.git.worktree import Worktree
from gitwhy.problems import Problem, ProblemKind, in_file, malformed_check
from gitwhy.records.discovery import ADR_DIR, DEFAULT_FOLDER, Discovery, Likelihood, is_record
from gitwhy.records.document import Document, Record, Text
from gitwhy.records.naming import home_of, ids_of
from gitwhy.records.own_edits import retyped
from gitwhy.records.working import Contents, from_files, working_blobs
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
    retyped: tuple[str, ...] = ()
    """The working files that only look like a command's edit."""


class LoadedRecords(NamedTuple):
    """The records by their paths, and what is wrong with them."""

    records: dict[str, Record]
    problems: list[Problem]


def affects_discovery(path: str) -> bool:
    """Whether a change to this file can change which files are records, or what they say."""
    return is_document(path) or path.endswith((FILE, ADR_DIR))


class RecordLoader:
    """Finds and parses the records, and keeps each parsed text in the cache."""

    def __init__(self, repo: Repository, memo: Memo) -> None:
        self._repo = repo
        self._memo = memo
        self._judged: dict[str, dict[str, Likelihood]] = {}

    def committed(self, files: Mapping[str, Entry], *, has_worktree: bool) -> RecordFiles:
        """Those of a commit's files that may be records. Of `files`, only those that affect discovery are needed.

        Bad settings are only a warning if a working tree has its own.
        """
        problems = []
        entry = files.get(FILE)
        try:
            settings = self._settings(self._read(entry.oid, limits.SETTINGS_BYTES) if entry and entry.is_file else b"")
        except GitWhyError as error:
            if not has_worktree:
                raise
            settings = Settings()
            message = f"the committed {error.message}; commit the mended file"
            problems.append(Problem(ProblemKind.UNREADABLE_RECORD, FILE, message))
        pointers = {path: entry.oid for path, entry in files.items() if path.endswith(ADR_DIR) and entry.is_file}
        folders = self._folders({path: self._read(blob, _POINTER_BYTES) for path, blob in pointers.items()})
        blobs = {}
        for path, likelihood in self._candidates("committed", settings, folders, list(files)).items():
            if files[path].is_file:
                blobs[path] = files[path].oid, likelihood
            elif likelihood is Likelihood.YES:
                problems.append(in_file(ProblemKind.UNREADABLE_RECORD, path, "not read: it is a symbolic link"))
        return RecordFiles(settings, folders, blobs, tuple(problems))

    def working(self, worktree: Worktree) -> RecordFiles:
        """The working files that may be records."""
        listed = list(worktree.listed)
        settings = self._settings(worktree.read(FILE, limits.SETTINGS_BYTES) or b"")
        pointers = [path for path in listed if path.endswith(ADR_DIR)]
        folders = self._folders({path: worktree.read(path, _POINTER_BYTES) or b"" for path in pointers})
        candidates = self._candidates("working", settings, folders, listed)
        if worktree.is_huge:
            homes = {DEFAULT_FOLDER, *folders, *settings.include, *map(home_of, candidates)} - {""}
            candidates = candidates | Discovery(settings, folders).candidates(worktree.untracked_in(sorted(homes)))
        blobs = working_blobs(worktree, self._memo, "records", candidates)
        files = {path: (blob, candidates[path]) for path, blob in blobs.items()}
        return RecordFiles(settings, folders, files, retyped=retyped(worktree, blobs))

    def load(self, committed: RecordFiles, working: RecordFiles | None, worktree: Worktree | None) -> LoadedRecords:
        """Parses the files, and pairs each record's committed text with its working one where that differs."""
        texts = self._texts(committed, self._stored)
        edited: dict[str, Text] = {}
        if working and worktree:
            same_settings = working.settings == committed.settings
            may_differ = {
                path: file
                for path, file in working.blobs.items()
                if not (same_settings and path in texts and committed.blobs[path] == file)
            }
            parsed = self._texts(working._replace(blobs=may_differ), from_files(worktree), keep=texts)
            edited = {path: text for path, text in parsed.items() if _differs(text, texts.get(path))}
        ids = ids_of(sorted({*texts, *edited}))
        by_hand = edited.keys() & (working.retyped if working else ())
        records = {path: Record(ids[path], path, texts.get(path), edited.get(path), path in by_hand) for path in ids}
        problems = (problem for record in records.values() for problem in _problems_in(record))
        return LoadedRecords(records, list(dict.fromkeys([*committed.problems, *problems])))

    def _candidates(
        self, where: str, settings: Settings, folders: tuple[str, ...], paths: list[str]
    ) -> dict[str, Likelihood]:
        """The paths are judged again only if one has come or gone, and once for a commit and a working tree alike."""

        def judge() -> dict[str, Likelihood]:
            documents = sorted(filter(is_document, paths))
            name = digest((settings, folders, documents))
            if name not in self._judged:
                self._judged[name] = Discovery(settings, folders).candidates(documents)
            return self._judged[name]

        return self._memo.remember(dict[str, Likelihood], ("candidates", where), (settings, folders, paths), judge)

    def _stored(self, paths: Mapping[str, str]) -> Iterable[tuple[str, bytes | None]]:
        return read_blobs(self._repo, paths, limits.DOCUMENT_BYTES)

    def _texts(self, files: RecordFiles, contents: Contents, keep: Collection[str] = ()) -> dict[str, Text]:
        """Those of the files that are records, parsed. One in `keep` counts as a record whatever it holds."""
        names = {path: digest((path, file, path in keep)) for path, file in files.blobs.items()}
        paths = {name: path for path, name in names.items()}

        def parse(missing: list[str]) -> Iterator[tuple[str, list[Document]]]:
            blobs = {paths[name]: files.blobs[paths[name]][0] for name in missing}
            found = dict(contents({blob: path for path, blob in blobs.items()}))
            for path, blob in blobs.items():
                if blob in found:
                    yield names[path], _parsed(path, found[blob], files, is_kept=path in keep)

        family = ("records", files.settings.statuses)
        parsed = self._memo.each_in_pieces(list[Document], family, paths, parse, "Reading records")
        texts: dict[str, Text] = {}
        for path, (blob, likelihood) in files.blobs.items():
            if names[path] in parsed:
                texts.update((path, Text(blob, document)) for document in parsed[names[path]])
            elif path in keep or is_record(path, likelihood, _ABSENT):
                texts[path] = Text(blob, _ABSENT)
        return texts

    def _read(self, blob: str, limit: int) -> bytes:
        """A blob past the limit comes back as that much filler, for the parser to refuse."""
        content = dict(read_blobs(self._repo, [blob], limit)).get(blob, b"")
        return b" " * (limit + 1) if content is None else content

    def _settings(self, content: bytes) -> Settings:
        if not content:
            return Settings()
        slot = ("settings", blob_id(self._repo, content))
        return self._memo.remember(Settings, slot, None, lambda: parse_settings(content))

    def _folders(self, pointers: Mapping[str, bytes]) -> tuple[str, ...]:
        """The folders that `.adr-dir` files name. As in adr-tools, each is relative to the folder that holds it."""
        folders = []
        for path, content in pointers.items():
            # The text is kept, since a warm answer has no other use for the decoder.
            slot = ("pointer", blob_id(self._repo, content))
            written = self._memo.remember(str, slot, None, partial(decode, content)).strip()
            if written and name_of(path) == ADR_DIR:
                folders.append(folder_inside(posixpath.join(folder_of(path), written)))
        return tuple(sorted(folder for folder in folders if folder is not None))


def _parsed(path: str, content: bytes | None, files: RecordFiles, *, is_kept: bool) -> list[Document]:
    """A file's document, or none if it is no record."""
    from gitwhy.records.parse import parse_document, parse_if_record

    if is_kept:
        return [parse_document(path, content, files.settings)]
    document = parse_if_record(path, content, files.blobs[path][1], files.settings)
    return [document] if document else []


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
