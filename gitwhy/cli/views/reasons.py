"""The commit that an answer is about as text, with what came with it."""

from collections.abc import Iterator

from gitwhy.answers.types import CommitRow
from gitwhy.cli.views.parts import Seen, byline, dim, short_id, wrapped
from gitwhy.text.dates import day_of
from gitwhy.text.prose import shorten

_SUBJECT_CHARACTERS = 160
_LINKS = 2
_KIND_COLUMN = 11


def explained(row: CommitRow, verb: str, seen: Seen) -> Iterator[str]:
    """The commit, what came with it and has not been quoted, and links to follow."""
    seen.again(row)
    subject = shorten(row["subject"], _SUBJECT_CHARACTERS)
    made = f'{verb} on {day_of(row["date"])} in {short_id(row["commit"])}, "{subject}" · {byline(row, subject)}'
    yield from wrapped(made, 0, 4)
    for each in row.get("came_with", []):
        said = each["text"].partition(": ")[2] or each["text"]
        if said != row["subject"] and not seen.has_read(said):
            first, *rest = wrapped(each["text"], 2 + _KIND_COLUMN, 2) or [""]
            yield from [dim(f"  {each['kind']:<{_KIND_COLUMN}}") + first.lstrip(), *rest]
    links = [url for reference in row.get("references", []) if (url := reference["url"])]
    yield from (dim(f"  {url}") for url in links[:_LINKS])
