"""The other files from which code may have come to a file."""

from collections.abc import Iterable, Iterator, Sequence

from gitwhy.git.grep import files_holding_all
from gitwhy.git.objects import Tree
from gitwhy.git.repository import Repository
from gitwhy.history.history import History
from gitwhy.text.filenames import extension_of, folder_of, is_test, name_of, stem_of
from gitwhy.tracing.steps import FileEdit, changed_files
from gitwhy.tracing.versions import FileAt

_MOST_COPIES = 8
_SEARCHED_WORDS = 3


def nearest_first(files: Iterable[FileEdit], path: str) -> list[FileEdit]:
    """Returns changed files in the order in which they might have given code to `path`. Deleted ones lead."""
    return sorted(files, key=lambda file: (*_distance(file.old.path, path), bool(file.new.blob), file.old.path))


def files_with_words(repo: Repository, revision: str, path: str, words: Sequence[bytes]) -> list[FileAt]:
    """Returns a few other files of the same type as `path` that hold the first few `words`."""
    if not words or repo.partial:
        return []
    ending = f".{path.rpartition('.')[2]}" if extension_of(path) else name_of(path)
    found = set(files_holding_all(repo, revision, words[:_SEARCHED_WORDS], ending)) - {path}
    nearest = sorted(found, key=lambda other: (*_distance(other, path), other))[:_MOST_COPIES]
    entries = Tree(repo, revision).under(nearest)
    return [FileAt(revision, other, entries[other].oid) for other in nearest if other in entries]


def changed_just_before(history: History, file: FileAt, commits: int) -> Iterator[FileEdit]:
    """Yields the files that the last few commits up to a file's revision changed, newest first, back to a merge."""
    seq = history.number(file.commit)
    if seq is not None and file.revision != file.commit:
        seq = next(iter(history.graph.node(seq).parents), None)
    for _ in range(commits):
        if seq is None or len(parents := history.graph.node(seq).parents) != 1:
            return
        yield from changed_files(history.changes_of([seq]))
        seq = parents[0]


def _distance(other: str, path: str) -> tuple[bool, ...]:
    return (
        stem_of(other) != stem_of(path),
        extension_of(other) != extension_of(path),
        is_test(other) != is_test(path),
        folder_of(other) != folder_of(path),
    )
