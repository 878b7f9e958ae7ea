"""The quotes of `why` as text, each with its place, or the words that say there is none."""

from collections.abc import Iterator, Sequence

from gitwhy.answers.places import in_reply_to, is_cut_short, no_reason, place_of, where_to_look
from gitwhy.answers.types import CommitRow, PathAnswer, ReferenceAnswer, WhyRow
from gitwhy.cli.views.parts import Seen, bold, dim, quotation, wrapped

_QUOTE_LINES = 12


def quotes(rows: Sequence[WhyRow], seen: Seen) -> Iterator[str]:
    """Each quote over its place."""
    for index, row in enumerate(rows):
        seen.has_read(row["text"])
        yield from [""] if index else []
        yield from map(dim, wrapped(in_reply_to(row), 0))
        yield from quotation(row["text"], 0, _QUOTE_LINES)
        yield from map(dim, wrapped(place_of(row), 2))
        yield from [dim(f"  {row['url']}")] if row["kind"] == "discussion" and row["url"] else []


def quotes_or_none(
    answer: PathAnswer | ReferenceAnswer, rows: Sequence[WhyRow], commit: CommitRow | None, seen: Seen
) -> Iterator[str]:
    """The quotes about some code or a commit, or that there are none and where to look next."""
    if rows:
        yield from quotes(rows, seen)
        return
    yield bold(no_reason(answer))
    if commit and not is_cut_short(answer):
        yield from wrapped(where_to_look(answer, commit), 0)
