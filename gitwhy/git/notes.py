"""Notes trees, and moving a ref only if nobody else has."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from gitwhy.git.objects import Tree
from gitwhy.git.people import Person
from gitwhy.git.process import fields, one_per_line
from gitwhy.git.repository import Repository

_HEX = frozenset("0123456789abcdef")
_FAN_OUT = 2


class NotesUpdate(NamedTuple):
    """An entry of a reflog, with who made the commit that it names, and when."""

    message: str
    email: str
    time: int
    commit: str
    commit_email: str
    commit_time: int


def read_notes(repo: Repository, commit: str | None) -> dict[str, str]:
    """Returns each annotated object's id with its note's blob, whatever the fan-out. A stray file annotates itself."""
    notes = {}
    for path, entry in Tree(repo, commit).files.items():
        name = path.replace("/", "")
        if entry.is_file:
            names_an_object = len(name) == len(entry.oid) and _HEX.issuperset(name)
            notes[name if names_an_object else entry.oid] = entry.oid
    return notes


def notes_ever_in(repo: Repository, commit: str) -> set[str]:
    """Returns the blobs of a commit's notes, and of those that it or an ancestor removed."""
    listed = (
        repo.git.run("rev-list", "--objects", "--no-object-names", "--missing=print", commit, "--").decode().split()
    )
    present = [oid for oid in listed if not oid.startswith("?")]
    kinds = repo.git.run("cat-file", "--batch-check=%(objecttype)", stdin=one_per_line(present)).decode().split()
    blobs = {oid for oid, kind in zip(present, kinds, strict=True) if kind == "blob"}
    return blobs.union(read_notes(repo, commit).values())


def notes_added_by(repo: Repository, commits: Iterable[str]) -> list[str]:
    """Returns the blobs of the notes that these commits add. A merge adds none, and neither does a new fan-out."""
    options = ("--stdin", "-r", "--root", "--no-commit-id", "--no-abbrev", "-M100%", "-l0", "--diff-filter=A")
    rows = repo.git.run("diff-tree", *options, stdin=one_per_line(list(commits))).decode("ascii", "replace")
    return [row.split()[3] for row in rows.splitlines()]


def updates_of(repo: Repository, ref: str) -> list[NotesUpdate]:
    """Returns the entries of a ref's reflog, newest first."""
    options = ("--walk-reflogs", "-z", "--date=unix", "--format=%gd %ct %H%n%ge%n%ae%n%gs")
    updates = []
    for entry in fields(repo.git.run("log", *options, ref, "--")):
        place, email, commit_email, message = entry.split("\n", 3)
        selector, commit_time, commit = place.split(" ")
        time = int(selector.rpartition("{")[2].removesuffix("}"))
        updates.append(NotesUpdate(message, email, time, commit, commit_email, int(commit_time or 0)))
    return updates


def write_blob(repo: Repository, content: bytes) -> str:
    """Stores the bytes, and returns their blob's id."""
    return repo.git.run("hash-object", "-w", "--stdin", stdin=content).decode().strip()


def write_flat_tree(repo: Repository, blobs: Mapping[str, str]) -> str:
    """Stores a tree that has each blob under its name, and returns the tree's id."""
    entries = "".join(f"100644 blob {blob}\t{name}\n" for name, blob in blobs.items())
    return repo.git.run("mktree", stdin=entries.encode()).decode().strip()


def commit_notes(repo: Repository, notes: Mapping[str, str], parents: Sequence[str], message: str, by: Person) -> str:
    """Writes a notes commit, with git's usual folder for each first byte, and returns its id. It moves no ref."""
    folders = defaultdict(list)
    for name, blob in sorted(notes.items()):
        folders[name[:_FAN_OUT]].append(f"100644 blob {blob}\t{name[_FAN_OUT:]}\n")
    batch = "\n".join(map("".join, folders.values()))
    trees = repo.git.run("mktree", "--missing", "--batch", stdin=batch.encode()).decode().split()
    top = "".join(f"040000 tree {tree}\t{name}\n" for name, tree in zip(folders, trees, strict=True))
    root = repo.git.run("mktree", stdin=top.encode()).decode().strip()
    return commit_tree(repo, root, parents, message, by)


def commit_tree(repo: Repository, tree: str, parents: Sequence[str], message: str, by: Person, date: str = "") -> str:
    """Writes a commit by `by`, dated now unless `date` is given, and returns its id. It moves no ref."""
    env = {
        "GIT_AUTHOR_NAME": by.name,
        "GIT_AUTHOR_EMAIL": by.email,
        "GIT_COMMITTER_NAME": by.name,
        "GIT_COMMITTER_EMAIL": by.email,
        **({"GIT_AUTHOR_DATE": date, "GIT_COMMITTER_DATE": date} if date else {}),
    }
    options = [part for parent in parents for part in ("-p", parent)]
    text = message.replace("\0", "").encode("utf-8", "replace")
    job = repo.git.start("commit-tree", *options, tree, stdin=text, env=env)
    return job.output().decode().strip()


def swap_ref(repo: Repository, ref: str, new: str, expected: str | None) -> str | None:
    """Moves `ref` if it still is at `expected`. Returns git's complaint otherwise."""
    job = repo.git.start("update-ref", "-m", "git why: update", ref, new, expected or "")
    if job.succeeded():
        return None
    job.raise_if_unwritable()
    return job.stderr.decode("utf-8", "replace").strip()
