"""Loading the records of a commit and of the working tree."""

import posixpath
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from gitwhy import limits
from gitwhy.cache.memo import Memo, digest
from gitwhy.deadline import Deadline
from gitwhy.errors import FileChangedError, GitWhyError
from gitwhy.git.objects import Tree, blob_id, read_blobs
from gitwhy.git.repository import Repository
from gitwhy.git.worktree import Worktree, stamp_of
from gitwhy.records.discovery import ADR_DIR, DEFAULT_FOLDER, Discovery, Likelihood, is_record
from gitwhy.records.document import Document, Record, Text
from gitwhy.records.naming import home_of, ids_of
from gitwhy.settings import FILE, Settings, folder_inside, parse_settings
from gitwhy.text.filenames import folder_of, is_document, name_of

Contents = Callable[[Mapping[str, str]], Iterable[tuple[str, bytes | None]]]
"""Given blob ids with their paths, yields each blob's content."""

# A file written this recently could be written again without its times changing.
_SETTLED_NANOSECONDS = 2 * 10**9
_ABSENT = Document(problems=("not read: this clone lacks its content",), unreadable=True)


class Side(NamedTuple):
    """What may be a record, on the committed side or the working one."""

    settings: Settings
    folders: tuple[str, ...]
    """Those that `.adr-dir` files name."""
    blobs: dict[str, tuple[str, Likelihood]]
    problems: tuple[str, ...] = ()


class Shelf:
    """Finds and parses the records, and keeps each parsed text in the cache."""

    def __init__(self, repo: Repository, memo: Memo, deadline: Deadline) -> None:
        self._deadline = deadline
        self._repo = repo
        self._memo = memo

    def committed(self, tree: Tree, *, mended: bool) -> Side:
        """`mended` says that the working tree has settings of its own, so bad committed ones need not stop anything."""
        problems = []
        entry = tree.files.get(FILE)
        try:
            settings = self._settings(self._read(entry.oid, limits.SETTINGS_BYTES) if entry and entry.is_file else b"")
        except GitWhyError as error:
            if not mended:
                raise
            settings = Settings()
            problems.append(f"the committed {error.message}; commit the mended file")
        pointers = {path: entry.oid for path, entry in tree.files.items() if path.endswith(ADR_DIR) and entry.is_file}
        folders = _folders({path: self._read(blob, limits.KIB) for path, blob in pointers.items()})
        blobs = {}
        for path, likelihood in Discovery(settings, folders).candidates(tree.files).items():
            if tree.files[path].is_file:
                blobs[path] = tree.files[path].oid, likelihood
            elif likelihood is Likelihood.YES:
                problems.append(f"{path}: not read: it is a symbolic link")
        return Side(settings, folders, blobs, tuple(problems))

    def working(self, worktree: Worktree, listed: Sequence[str]) -> Side:
        """The working files that may be records. `listed` holds the working tree's documents."""
        settings = self._settings(worktree.read(FILE, limits.SETTINGS_BYTES) or b"")
        folders = _folders({path: worktree.read(path, limits.KIB) or b"" for path in listed if path.endswith(ADR_DIR)})
        discovery = Discovery(settings, folders)
        slot = ("working candidates", self._repo.git_dir)
        candidates = self._memo.remember(
            dict[str, Likelihood], slot, (settings, folders, listed), lambda: discovery.candidates(listed)
        )
        if worktree.is_huge:
            homes = {DEFAULT_FOLDER, *folders, *settings.include, *map(home_of, candidates)} - {""}
            candidates = candidates | discovery.candidates(worktree.untracked_in(sorted(homes)))
        blobs = self.working_blobs(worktree, "records", candidates)
        return Side(settings, folders, {path: (blob, candidates[path]) for path, blob in blobs.items()})

    def working_blobs(self, worktree: Worktree, purpose: str, paths: Iterable[str]) -> dict[str, str]:
        """The blob id of each working file. Only those whose size or times have changed are hashed again."""
        slot, key = ("hashed", purpose, self._repo.git_dir), worktree.conversions
        known = self._memo.get(dict[str, str], slot, key) or {}
        settled = time.time_ns() - _SETTLED_NANOSECONDS
        stamps, blobs = {}, {}
        for path in paths:
            if stat := worktree.stat(path):
                stamp = stamp_of(stat)
                if known.get(path, "").startswith(stamp):
                    blobs[path] = known[path][len(stamp) :]
                elif stat.st_size > limits.DOCUMENT_BYTES:
                    blobs[path] = blob_id(self._repo, stamp.encode())
                stamps[path] = stamp if max(stat.st_mtime_ns, stat.st_ctime_ns) < settled else ""
        blobs |= worktree.blob_ids([path for path in stamps if path not in blobs])
        if (kept := {path: stamps[path] + blob for path, blob in blobs.items() if stamps[path]}) != known:
            self._memo.put(slot, key, kept)
        return dict(sorted(blobs.items()))

    def records(
        self, committed: Side, working: Side | None, worktree: Worktree | None
    ) -> tuple[list[Record], list[str]]:
        """The records, and a warning for each problem in them."""
        texts = self._texts(committed, self.stored)
        changed: dict[str, Text] = {}
        if working and worktree:
            differing = {
                path: entry
                for path, entry in working.blobs.items()
                if committed.blobs.get(path) != entry or working.settings != committed.settings or path not in texts
            }
            changed = self._texts(working._replace(blobs=differing), from_files(worktree), keep=texts)
            changed = {path: text for path, text in changed.items() if _differs(text, texts.get(path))}
        ids = ids_of(sorted({*texts, *changed}))
        records = [Record(ids[path], path, texts.get(path), changed.get(path)) for path in ids]
        problems = [
            f"{r.path}: {problem}"
            for r in records
            for text in (r.committed, r.working)
            if text
            for problem in text.document.problems
        ]
        return records, list(dict.fromkeys([*committed.problems, *problems]))

    def stored(self, paths: Mapping[str, str]) -> Iterable[tuple[str, bytes | None]]:
        """The `Contents` of blobs that git has stored."""
        return read_blobs(self._repo, paths, limits.DOCUMENT_BYTES)

    def _texts(self, side: Side, contents: Contents, keep: Collection[str] = ()) -> dict[str, Text]:
        """Those of a side's files that are records, parsed. One in `keep` counts as a record whatever it holds."""
        names = {path: digest((path, entry, path in keep)) for path, entry in side.blobs.items()}

        def parse(missing: list[str]) -> Iterator[tuple[str, list[Document]]]:
            from gitwhy.records.parse import parse_document, parse_if_record

            wanted = set(missing)
            paths_by_blob = defaultdict(list)
            for path, name in names.items():
                if name in wanted:
                    paths_by_blob[side.blobs[path][0]].append(path)
            for done, (blob, content) in enumerate(contents({blob: each[0] for blob, each in paths_by_blob.items()})):
                self._deadline.report("Reading records", done, len(paths_by_blob))
                for path in paths_by_blob[blob]:
                    if path in keep:
                        yield names[path], [parse_document(path, content, side.settings)]
                    else:
                        document = parse_if_record(path, content, side.blobs[path][1], side.settings)
                        yield names[path], [document] if document else []

        parsed = self._memo.each(list[Document], ("records", side.settings.statuses), names.values(), parse)
        texts: dict[str, Text] = {}
        for path, (blob, likelihood) in side.blobs.items():
            if names[path] in parsed:
                texts.update((path, Text(blob, document)) for document in parsed[names[path]])
            elif path in keep or is_record(path, likelihood, _ABSENT):
                texts[path] = Text(blob, _ABSENT)
        return texts

    def _read(self, blob: str, limit: int) -> bytes:
        """A blob past the limit comes back as that much filler, for the parser to refuse."""
        return next(
            (
                b" " * (limit + 1) if content is None else content
                for _, content in read_blobs(self._repo, [blob], limit)
            ),
            b"",
        )

    def _settings(self, content: bytes) -> Settings:
        if not content:
            return Settings()
        slot = ("settings", blob_id(self._repo, content))
        return self._memo.remember(Settings, slot, None, lambda: parse_settings(content))


def _differs(working: Text, committed: Text | None) -> bool:
    """A file past the size limit is never hashed, so there only what was read from it can be compared."""
    return committed is None or (
        working.document != committed.document if working.document.unreadable else working != committed
    )


def from_files(worktree: Worktree) -> Contents:
    """The `Contents` of working files. It raises `FileChangedError` for one that was saved since it was hashed."""

    def contents(paths: Mapping[str, str]) -> Iterator[tuple[str, bytes | None]]:
        for blob, path in paths.items():
            content = worktree.read(path, limits.DOCUMENT_BYTES)
            if content is None:
                continue
            # A file past the limit has an id that stands for its size and times, and is only ever refused.
            if not (_is_too_large(worktree, path, blob) or worktree.has_id(path, content, blob)):
                raise FileChangedError(path)
            yield blob, content

    return contents


def _is_too_large(worktree: Worktree, path: str, blob: str) -> bool:
    stat = worktree.stat(path)
    return stat is not None and blob == blob_id(worktree.repo, stamp_of(stat).encode())


def affects_discovery(path: str) -> bool:
    """Whether a change to this file can change which files are records, or what they say."""
    return is_document(path) or path.endswith((FILE, ADR_DIR))


def _folders(pointers: Mapping[str, bytes]) -> tuple[str, ...]:
    """adr-tools reads an `.adr-dir` relative to the folder that holds it."""
    written = {path: content.decode("utf-8-sig", "replace").strip() for path, content in pointers.items()}
    folders = (
        folder_inside(posixpath.join(folder_of(path), text))
        for path, text in written.items()
        if text and name_of(path) == ADR_DIR
    )
    return tuple(sorted(folder for folder in folders if folder is not None))
