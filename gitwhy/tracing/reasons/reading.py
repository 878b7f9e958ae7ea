"""Messages and file versions, read once and kept."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gitwhy import limits
from gitwhy.cache.cached import cached_each
from gitwhy.git import log
from gitwhy.git.objects import read_blobs
from gitwhy.git.repository import Repository
from gitwhy.text.decoding import decode, is_binary, lines_of


class Edit(NamedTuple):
    """What a commit did to one file that it left in place. A new file has no old blob."""

    path: str
    old_blob: str
    blob: str


class Versions(NamedTuple):
    """A file before and after an edit."""

    path: str
    content: bytes
    lines: list[str]
    old_lines: list[str]

    def new_indexes(self) -> list[int]:
        """Returns the indexes of the lines whose words the file didn't have. A moved or indented line is not new."""
        old = set(map(str.strip, self.old_lines))
        return [index for index, line in enumerate(self.lines) if (words := line.strip()) and words not in old]


def text_lines(content: bytes | None) -> list[str]:
    """Returns no lines for content that is binary, or was too large to read."""
    text = decode(content) if content else ""
    return [] if is_binary(text) else lines_of(text)


@cached_each("Reading messages")
def messages_of(repo: Repository, oids: list[str]) -> Iterator[tuple[str, str]]:
    """Yields each commit's whole message. One that is over the limit is cut to its subject."""
    for oid, entry in log.messages(repo, oids).items():
        message = entry.message.replace("\r\n", "\n")
        is_oversize = len(message) > limits.MESSAGE_BYTES
        yield oid, message[: limits.KIB].partition("\n")[0] if is_oversize else message


def versions_of(repo: Repository, edits: Sequence[Edit]) -> Iterator[tuple[Edit, Versions]]:
    """Yields each edit whose blobs the clone has, with both its sides. A large or binary file has no lines."""
    oids = [oid for edit in edits for oid in (edit.old_blob, edit.blob) if oid]
    contents = {"": b"", **dict(read_blobs(repo, oids, limits.SOURCE_BYTES))}
    for edit in edits:
        if edit.old_blob in contents and edit.blob in contents:
            old, new = contents[edit.old_blob], contents[edit.blob]
            if old is None or new is None:
                old = new = b""
            yield edit, Versions(edit.path, new, text_lines(new), text_lines(old))
