"""The symbols of a file that is asked about, parsed once for each version of it."""

from gitwhy.answers.target import Source
from gitwhy.context.snapshot import Snapshot
from gitwhy.errors import UnreadableError
from gitwhy.source.symbols.symbol import Symbol
from gitwhy.text.filenames import name_of


def outline_of(snapshot: Snapshot, path: str, source: Source) -> list[Symbol]:
    """A file's symbols in order. There are none in a file that is not text."""

    def parse() -> list[Symbol]:
        from gitwhy.source.symbols.outline import symbols_of

        try:
            return symbols_of(path, source.content)
        except UnreadableError:
            return []

    return snapshot.memo.one(list[Symbol], "outline", (source.blob, name_of(path)), parse)
