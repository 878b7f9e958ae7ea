"""Notes trees, and moving a ref only if nobody else has."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from gitwhy.git.objects import Tree
from gitwhy.git.people import Person
from gitwhy.git.repository import Repository

_HEX = frozenset("0123456789abcdef")


def read_notes(repo: Repository, commit: str | None) -> dict[str, str]:
    """Each annotated object's id with its note's blob, whatever the fan-out. Other files go by their own blob id."""
    notes = {}
    for path, entry in Tree(repo, commit).files.items():
        name = path.replace("/", "")
        if entry.is_file:
            notes[name if len(name) == len(entry.oid) and _HEX.issuperset(name) else entry.oid] = entry.oid
    return notes


def write_blob(repo: Repository, content: bytes) -> str:
    return repo.git.run("hash-object", "-w", "--stdin", stdin=content).decode().strip()


def commit_notes(repo: Repository, notes: Mapping[str, str], parents: Sequence[str], message: str, by: Person) -> str:
    """Writes a notes commit and moves no ref."""
    folders = defaultdict(list)
    for name, blob in sorted(notes.items()):
        folders[name[:2]].append(f"100644 blob {blob}\t{name[2:]}\n")
    batch = "\n".join(map("".join, folders.values()))
    trees = repo.git.run("mktree", "--missing", "--batch", stdin=batch.encode()).decode().split()
    top = "".join(f"040000 tree {tree}\t{name}\n" for name, tree in zip(folders, trees, strict=True))
    root = repo.git.run("mktree", stdin=top.encode()).decode().strip()
    return commit_tree(repo, root, parents, message, by)


def commit_tree(repo: Repository, tree: str, parents: Sequence[str], message: str, by: Person) -> str:
    env = {
        f"GIT_{role}_{key}": value
        for role in ("AUTHOR", "COMMITTER")
        for key, value in zip(("NAME", "EMAIL"), by, strict=True)
    }
    options = [part for parent in parents for part in ("-p", parent)]
    text = message.replace("\0", "").encode("utf-8", "replace")
    job = repo.git.start("commit-tree", *options, tree, stdin=text, env=env, settings=["i18n.commitEncoding=UTF-8"])
    return job.output().decode().strip()


def swap_ref(repo: Repository, ref: str, new: str, expected: str | None) -> str | None:
    """Moves `ref` if it still is at `expected`. Returns git's complaint otherwise."""
    job = repo.git.start("update-ref", "-m", "git why", ref, new, expected or "")
    return None if job.succeeded() else job.stderr.decode("utf-8", "replace").strip()
