"""Loading the records of a commit and of the working tree."""

import posixpath
import time
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from gitwhy import limits
from gitwhy.cache.memo import Memo
from gitwhy.errors import GitWhyError
from gitwhy.git.objects import Tree, blob_id, read_blobs
from gitwhy.git.repository import Repository
from gitwhy.git.worktree import Worktree
from gitwhy.records.discovery import ADR_DIR, DEFAULT_FOLDER, Discovery, Likelihood, is_record
from gitwhy.records.document import Document, Record, Text
from gitwhy.records.naming import home_of, ids_of
from gitwhy.settings import FILE, Settings, folder_inside, parse_settings
from gitwhy.text.filenames import extension_of, folder_of, name_of

Contents = Callable[[Mapping[str, str]], Iterable[tuple[str, bytes | None]]]
"""Given blob ids with their paths, yields each blob's content."""

# A file written this recently could be written again without its times changing.
_SETTLED_NANOSECONDS = 2 * 10**9


class Side(NamedTuple):
    """What may be a record, on the committed side or the working one."""

    settings: Settings
    folders: tuple[str, ...]
    """Those that `.adr-dir` files name."""
    blobs: dict[str, tuple[str, Likelihood]]
    problems: tuple[str, ...] = ()


class Shelf:
    def __init__(self, repo: Repository, memo: Memo) -> None:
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
        slot = ("hashed", purpose, self._repo.git_dir)
        known = self._memo.get(dict[str, str], slot) or {}
        settled = time.time_ns() - _SETTLED_NANOSECONDS
        stamps, blobs = {}, {}
        for path in paths:
            if stat := worktree.stat(path):
                stamp = f"{stat.st_size} {stat.st_mtime_ns} {stat.st_ctime_ns} {stat.st_ino} "
                if known.get(path, "").startswith(stamp):
                    blobs[path] = known[path][len(stamp) :]
                elif stat.st_size > limits.DOCUMENT_BYTES:
                    blobs[path] = blob_id(self._repo, stamp.encode())
                stamps[path] = stamp if max(stat.st_mtime_ns, stat.st_ctime_ns) < settled else ""
        blobs |= worktree.blob_ids([path for path in stamps if path not in blobs])
        if (kept := {path: stamps[path] + blob for path, blob in blobs.items() if stamps[path]}) != known:
            self._memo.put(slot, None, kept)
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

    def documents(
        self, blobs: Iterable[tuple[str, str]], settings: Settings, contents: Contents
    ) -> dict[tuple[str, str], Document]:
        """Each path and blob id, parsed. A blob that can't be had is left out."""
        names = {(path, blob): f"{blob}.{extension_of(path)}" for path, blob in blobs}
        pairs = {name: pair for pair, name in names.items()}

        def parse(missing: list[str]) -> dict[str, Document]:
            from gitwhy.records.parse import parse_document

            read = dict(contents({pairs[name][1]: pairs[name][0] for name in missing}))
            return {
                name: parse_document(pairs[name][0], read[pairs[name][1]], settings)
                for name in missing
                if pairs[name][1] in read
            }

        parsed = self._memo.each(Document, ("document", settings.statuses), pairs, parse)
        return {pair: parsed[name] for pair, name in names.items() if name in parsed}

    def stored(self, paths: Mapping[str, str]) -> Iterable[tuple[str, bytes | None]]:
        return read_blobs(self._repo, paths, limits.DOCUMENT_BYTES)

    def _texts(self, side: Side, contents: Contents, keep: Collection[str] = ()) -> dict[str, Text]:
        documents = self.documents(((path, blob) for path, (blob, _) in side.blobs.items()), side.settings, contents)
        absent = Document(problems=("not read: this clone lacks its content",), unreadable=True)
        texts = {path: Text(blob, documents.get((path, blob), absent)) for path, (blob, _) in side.blobs.items()}
        return {
            path: text
            for path, text in texts.items()
            if path in keep or is_record(path, side.blobs[path][1], text.document)
        }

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
        name = blob_id(self._repo, content)
        return self._memo.each(Settings, "settings", [name], lambda _: {name: parse_settings(content)})[name]


def _differs(working: Text, committed: Text | None) -> bool:
    """A file past the size limit is never hashed, so there only what was read from it can be compared."""
    return committed is None or (
        working.document != committed.document if working.document.unreadable else working != committed
    )


def from_files(worktree: Worktree) -> Contents:
    def contents(paths: Mapping[str, str]) -> Iterable[tuple[str, bytes | None]]:
        read = ((blob, worktree.read(path, limits.DOCUMENT_BYTES)) for blob, path in paths.items())
        return ((blob, content) for blob, content in read if content is not None)

    return contents


def _folders(pointers: Mapping[str, bytes]) -> tuple[str, ...]:
    """adr-tools reads an `.adr-dir` relative to the folder that holds it."""
    written = {path: content.decode("utf-8-sig", "replace").strip() for path, content in pointers.items()}
    folders = (
        folder_inside(posixpath.join(folder_of(path), text))
        for path, text in written.items()
        if text and name_of(path) == ADR_DIR
    )
    return tuple(sorted(folder for folder in folders if folder is not None))
