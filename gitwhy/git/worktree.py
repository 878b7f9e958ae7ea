"""The working files, reached without ever leaving the repository."""

import contextlib
import os
import stat
import tempfile
from collections.abc import Iterable, Sequence

from gitwhy import limits
from gitwhy.errors import GitWhyError
from gitwhy.git.objects import blob_id
from gitwhy.git.process import Job, fields, one_per_line
from gitwhy.git.repository import Repository
from gitwhy.lazy import cached_property

_PATTERNS = {"GIT_LITERAL_PATHSPECS": "0"}


class Worktree:
    """The files below `root`. None is reached through a symbolic link."""

    cache_key = None
    """A cached function gets the ids of the files that it reads, so any working tree, or none, gives one result."""

    def __init__(self, repo: Repository, root: str) -> None:
        self.root = root
        self.repo = repo
        self._listing: Job | None = None
        self._plain_folders: dict[str, bool] = {"": True}

    @property
    def is_huge(self) -> bool:
        """Whether walking the whole tree would take longer than the rest of an answer."""
        index = os.path.join(self.repo.git_dir, "index")
        return os.path.exists(index) and os.path.getsize(index) > limits.WALKED_INDEX_BYTES

    def start_listing(self, extensions: Iterable[str], *, untracked: bool) -> None:
        """Lets git start on `listed`: the files with these extensions. In a huge tree no untracked one is listed."""
        patterns = [f":(icase)*.{extension}" for extension in extensions]
        others = ["--others", "--exclude-standard"] if untracked and not self.is_huge else []
        options = ("ls-files", "-z", "-t", "--cached", *others)
        self._listing = self.repo.git.start(*options, "--", *patterns, env=_PATTERNS)

    @cached_property
    def listed(self) -> dict[str, bool]:
        """Each path that `start_listing` asked for, and whether it is tracked."""
        rows = fields(self._listing.output()) if self._listing else []
        return {row[2:]: row[0] != "?" for row in rows}

    def prefetch_tracked(self) -> None:
        """Lets git start on `tracked`. It may have to read every file, as it does after a checkout."""
        _ = self._comparing

    @cached_property
    def _comparing(self) -> Job:
        options = ("ls-files", "-z", "-t", "--stage", "--cached", "--modified")
        return self.repo.git.start(*options, settings=self.repo.without_filters)

    def tracked(self) -> tuple[dict[str, str], list[str]]:
        """The blob of each tracked file that is as the index has it, and the paths of those that are not."""
        blobs, changed = {}, set()
        for row in fields(self._comparing.output()):
            about, _, path = row.partition("\t")
            tag, mode, blob, _ = about.split(" ")
            # H is an ordinary entry, and S one that a sparse checkout leaves out. A changed file has a second row.
            if tag not in "HS":
                changed.add(path)
            elif mode.startswith("100"):
                blobs[path] = blob
        return {path: blob for path, blob in blobs.items() if path not in changed}, sorted(changed)

    def untracked_in(self, folders: Iterable[str]) -> list[str]:
        """The files in these folders that git neither tracks nor ignores."""
        return fields(self.repo.git.run("ls-files", "-z", "--others", "--exclude-standard", "--", *folders))

    def files_in(self, paths: Sequence[str]) -> list[str]:
        """The files at or below these paths that git tracks or doesn't ignore, in order. The root is the empty path."""
        options = ("ls-files", "-z", "--cached", "--others", "--exclude-standard")
        return sorted(set(fields(self.repo.git.run(*options, "--", *(path or "." for path in paths)))))

    def uncommitted(self, commit: str | None) -> list[str]:
        """The files that may differ from `commit`."""
        git, settings = self.repo.git, self.repo.without_filters
        found = git.run("ls-files", "-z", "--others", "--exclude-standard", *([] if commit else ["--cached"]))
        if commit:
            found += git.run("diff-index", "-z", "--name-only", "--ignore-submodules", commit, "--", settings=settings)
        return fields(found)

    def tracks(self, path: str) -> bool:
        """Whether the index has anything at or below a path."""
        return bool(self.repo.git.run("ls-files", "-z", "--", path))

    def ignores(self, path: str) -> bool:
        """Whether git ignores a path."""
        return self.repo.git.start("check-ignore", "--quiet", "--", path, env=_PATTERNS).succeeded()

    def exists(self, path: str) -> bool:
        """Whether anything is at a path, with no symbolic link on the way to it."""
        return self._is_plain(path.rpartition("/")[0]) and os.path.lexists(f"{self.root}/{path}")

    def is_link(self, path: str) -> bool:
        """Whether a path is a symbolic link."""
        return os.path.islink(f"{self.root}/{path}")

    def stat(self, path: str) -> os.stat_result | None:
        """None unless `path` is a regular file with no symbolic link on the way to it."""
        try:
            found = os.lstat(f"{self.root}/{path}")
        except (OSError, ValueError):
            return None
        return found if stat.S_ISREG(found.st_mode) and self._is_plain(path.rpartition("/")[0]) else None

    def walk(self, folder: str) -> list[str]:
        """Every file below `folder`, whatever git thinks of it."""
        found: list[str] = []
        for parent, folders, names in os.walk(f"{self.root}/{folder}") if self._is_plain(folder) else ():
            folders[:] = [name for name in folders if not name.startswith(".")]
            found += (os.path.relpath(os.path.join(parent, name), self.root).replace(os.sep, "/") for name in names)
        return sorted(found)

    def read(self, path: str, limit: int) -> bytes | None:
        """A file up to one byte past `limit`, so that one that is too large shows; None if there is none."""
        with contextlib.suppress(OSError):
            if self.stat(path):
                with open(f"{self.root}/{path}", "rb") as file:
                    return file.read(limit + 1)
        return None

    def blob_ids(self, paths: Sequence[str]) -> dict[str, str]:
        """The ids that these files would have if committed, after git's conversions."""
        readable = [path for path in paths if self.stat(path) and os.access(f"{self.root}/{path}", os.R_OK)]
        if not readable:
            return {}
        quoted = ['"' + path.translate({92: "\\\\", 34: '\\"', 10: "\\n", 13: "\\r"}) + '"' for path in readable]
        ids = self.repo.git.run(
            "hash-object", "--stdin-paths", stdin=one_per_line(quoted), settings=self.repo.without_filters
        )
        return dict(zip(readable, ids.decode().split(), strict=True))

    def as_stored(self, path: str, content: bytes) -> bytes:
        """Returns the bytes that git would commit for these at `path`, whatever the file holds by now.

        Git converts line ends and a `working-tree-encoding`, and empties `$Id$`. No filter is run.
        """
        git, settings = self.repo.git, [*self.repo.without_filters, "core.safecrlf=false"]
        hashing = ("hash-object", "--stdin", f"--path={path}")
        blob = git.run(*hashing, stdin=content, settings=settings).decode().strip()
        if blob == blob_id(self.repo, content):
            return content
        # Git prints no converted content, so it stores the blob in a folder that is thrown away.
        with tempfile.TemporaryDirectory(prefix="gitwhy-") as folder:
            objects = {"GIT_OBJECT_DIRECTORY": folder}
            if not git.start(*hashing, "-w", stdin=content, settings=settings, env=objects).succeeded():
                # The file is not in the encoding that its attributes name, so git would refuse to commit it.
                return content
            return git.start("cat-file", "blob", blob, env=objects).output()

    def read_as_stored(self, path: str, limit: int) -> bytes | None:
        """Like `read`, with git's conversions applied to a file that is within the limit."""
        content = self.read(path, limit)
        return content if content is None or len(content) > limit else self.as_stored(path, content)

    def write(self, path: str, content: bytes) -> None:
        """Replaces a file, all at once."""
        if self.is_link(path) or not self._is_plain(path.rpartition("/")[0]):
            raise GitWhyError(f"{path} is, or lies behind, a symbolic link", "keep the record in a plain file")
        replace_file(f"{self.root}/{path}", content)

    def remove(self, path: str) -> None:
        """Deletes a file."""
        os.unlink(f"{self.root}/{path}")

    def _is_plain(self, folder: str) -> bool:
        if folder not in self._plain_folders:
            parent, _, name = folder.rpartition("/")
            plain = name.lower() not in ("..", ".git") and self._is_plain(parent) and not self.is_link(folder)
            self._plain_folders[folder] = plain
        return self._plain_folders[folder]


def replace_file(path: str, content: bytes, mode: int | None = None) -> None:
    """Writes all of `content` or nothing, and keeps the file's permissions unless `mode` is given."""
    folder = os.path.dirname(path)
    temporary = os.path.join(folder, f".gitwhy-{os.urandom(6).hex()}.tmp")
    try:
        os.makedirs(folder, exist_ok=True)
        with open(temporary, "xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if mode is not None or os.path.exists(path):
            os.chmod(temporary, stat.S_IMODE(mode or os.stat(path).st_mode))
        os.replace(temporary, path)
    except OSError as error:
        raise GitWhyError(f"{path} can't be written: {error.strerror}", "check permissions and free space") from None
    finally:
        with contextlib.suppress(OSError):
            os.unlink(temporary)
