"""A symbol in one blob, small enough to keep, and what differs between two of them."""

import hashlib
from functools import lru_cache
from typing import NamedTuple

from gitwhy.source.symbols.symbol import Definition, short_name
from gitwhy.tracing.symbols.likeness import indentation_of, tokens_of
from gitwhy.tracing.symbols.steps import Aspect


class Digests(NamedTuple):
    """Checksums of a symbol's parts. All are blind to line ends, and all but `text` to formatting."""

    text: str
    doc: str
    signature: str
    body: str


class Version(NamedTuple):
    """A symbol as one blob has it."""

    path: str
    blob: str
    name: str
    top: int
    start: int
    end: int
    digests: Digests
    window: str
    """A checksum of its text with the lines next to it."""


def checksum(*parts: object) -> str:
    """Returns a short checksum of plain data."""
    return hashlib.blake2b(ascii(parts).encode(), digest_size=8).hexdigest()


def digests_of(path: str, definition: Definition) -> Digests:
    """Returns the checksums of a definition in a file."""
    return _digests(path, definition._replace(top=0, start=0, end=0))


@lru_cache(maxsize=16)
def _digests(path: str, definition: Definition) -> Digests:
    head = tokens_of(path, f"{definition.annotations}\n{definition.signature}")
    body = tokens_of(path, definition.body)
    remarks = " ".join([definition.comment, definition.docstring, *head.comments, *body.comments])
    parts = (definition.comment, definition.docstring, definition.annotations, definition.signature, definition.body)
    # A new name is no new signature, nor a new body where a function calls itself.
    own_names = definition.name.split(".")
    return Digests(
        text=checksum([part.replace("\r", "") for part in parts]),
        doc=checksum([word for word in remarks.replace("'", '"').split() if word not in ("*", "//", "///", "#")]),
        signature=checksum(_unformatted(head.code, own_names)),
        body=checksum(_unformatted(body.code, own_names[-1:]), indentation_of(path, definition.body)),
    )


def _unformatted(tokens: list[str], ignored: list[str]) -> str:
    """Returns the tokens with one kind of quotes, and without trailing commas and the `ignored` words."""
    text = "\0".join([token for token in tokens if token not in ignored]).replace("'", '"').replace("\r", "")
    for bracket in ")]}":
        text = text.replace(f"\0,\0{bracket}", f"\0{bracket}")
    return text


def aspects_between(old: Version, new: Version, *, moved: bool) -> tuple[Aspect, ...]:
    """Returns what changed from one version to the next. Formatting counts only if the text changed in no other way."""
    differs = {
        Aspect.BODY: old.digests.body != new.digests.body,
        Aspect.SIGNATURE: old.digests.signature != new.digests.signature,
        Aspect.RENAMED: short_name(old.name) != short_name(new.name),
        Aspect.DOC: old.digests.doc != new.digests.doc,
    }
    differs[Aspect.FORMAT] = old.digests.text != new.digests.text and not any(differs.values())
    differs[Aspect.MOVED] = moved or old.path != new.path
    return tuple(aspect for aspect in Aspect if differs.get(aspect))
