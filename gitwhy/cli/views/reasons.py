"""The commit that an answer is about as text, with what came with it."""

from collections.abc import Iterator

from gitwhy.answers.types import CommitRow
from gitwhy.cli.views.parts import Seen, byline, dim, wrapped
from gitwhy.git.ids import short_id
from gitwhy.text.dates import day_of
from gitwhy.text.prose import shorten

_SUBJECT_CHARACTERS = 160
_LINKS = 2
_CAME_WITH = {"merge": "Merged as", "changelog": "In the changelog:", "test": "Tested by"}
"""A comment is left out: one that gives the reason is quoted above."""


def explained(row: CommitRow, verb: str, seen: Seen) -> Iterator[str]:
    """The commit, what came with it and has not been quoted, and links to follow."""
    seen.again(row)
    subject = shorten(row["subject"], _SUBJECT_CHARACTERS)
    made = f'{verb} on {day_of(row["date"])} in {short_id(row["commit"])}, "{subject}" · {byline(row, subject)}'
    yield from wrapped(made, 0, 4)
    for each in row.get("came_with", []):
        said = each["text"].partition(": ")[2] or each["text"]
        if each["kind"] in _CAME_WITH and said != row["subject"] and not seen.has_read(said):
            yield from wrapped(f"{_CAME_WITH[each['kind']]} {each['text']}", 2, 2)
    links = [url for reference in row.get("references", []) if (url := reference["url"])]
    yield from (dim(f"  {url}") for url in links[:_LINKS])
