"""The working files, reached without ever leaving the repository."""

import contextlib
import os
import stat
from collections.abc import Iterable, Sequence

from gitwhy import limits
from gitwhy.errors import GitWhyError
from gitwhy.git.process import Job, fields, one_per_line
from gitwhy.git.repository import Repository

_PATTERNS = {"GIT_LITERAL_PATHSPECS": "0"}


class Worktree:
    def __init__(self, repo: Repository, root: str) -> None:
        self.root = root
        self._repo = repo
        self._plain_folders: dict[str, bool] = {"": True}

    @property
    def is_huge(self) -> bool:
        """Walking all of such a tree would take longer than the rest of an answer."""
        index = os.path.join(self._repo.git_dir, "index")
        return os.path.exists(index) and os.path.getsize(index) > limits.WALKED_INDEX_BYTES

    def start_listing(self, extensions: Iterable[str]) -> Job:
        """Lists the files with these extensions, for `listed`: also the untracked ones, unless the tree is huge."""
        patterns = [f":(icase)*.{extension}" for extension in extensions]
        others = [] if self.is_huge else ["--others", "--exclude-standard"]
        return self._repo.git.start("ls-files", "-z", "-t", "--cached", *others, "--", *patterns, env=_PATTERNS)

    @staticmethod
    def listed(job: Job) -> dict[str, bool]:
        """Each path, and whether it is tracked."""
        return {row[2:]: row[0] != "?" for row in fields(job.output())}

    def untracked_in(self, folders: Iterable[str]) -> list[str]:
        return fields(self._repo.git.run("ls-files", "-z", "--others", "--exclude-standard", "--", *folders))

    def uncommitted(self, commit: str | None) -> list[str]:
        """The files that may differ from `commit`."""
        git, settings = self._repo.git, self._repo.without_filters
        found = git.run("ls-files", "-z", "--others", "--exclude-standard", *([] if commit else ["--cached"]))
        if commit:
            found += git.run("diff-index", "-z", "--name-only", "--ignore-submodules", commit, "--", settings=settings)
        return fields(found)

    def tracks(self, path: str) -> bool:
        return bool(self._repo.git.run("ls-files", "-z", "--", path))

    def ignores(self, path: str) -> bool:
        return self._repo.git.start("check-ignore", "--quiet", "--", path, env=_PATTERNS).succeeded()

    def exists(self, path: str) -> bool:
        return self._is_plain(path.rpartition("/")[0]) and os.path.lexists(f"{self.root}/{path}")

    def is_link(self, path: str) -> bool:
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
        """At most one byte past `limit`, so that the caller can tell a file that is too large."""
        with contextlib.suppress(OSError):
            if self.stat(path):
                with open(f"{self.root}/{path}", "rb") as file:
                    return file.read(limit + 1)
        return None

    def blob_ids(self, paths: Sequence[str]) -> dict[str, str]:
        """The ids that these files would have if committed, with line ends converted as git would."""
        readable = [path for path in paths if self.stat(path) and os.access(f"{self.root}/{path}", os.R_OK)]
        if not readable:
            return {}
        quoted = ['"' + path.translate({92: "\\\\", 34: '\\"', 10: "\\n", 13: "\\r"}) + '"' for path in readable]
        ids = self._repo.git.run(
            "hash-object", "--stdin-paths", stdin=one_per_line(quoted), settings=self._repo.without_filters
        )
        return dict(zip(readable, ids.decode().split(), strict=True))

    def write(self, path: str, content: bytes) -> None:
        if self.is_link(path) or not self._is_plain(path.rpartition("/")[0]):
            raise GitWhyError(f"{path} is, or lies behind, a symbolic link", "keep the record in a plain file")
        replace_file(f"{self.root}/{path}", content)

    def remove(self, path: str) -> None:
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
