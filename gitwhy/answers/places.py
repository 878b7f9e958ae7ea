"""Where a quote stands, in words, for the terminal, the hover and the brief."""

from gitwhy.answers.types import Common, WhyRow
from gitwhy.text.dates import day_of

_REFERENCES = 2
_SOURCES = {"commit": "commit ", "merge": "merge ", "note": "a note on ", "comment": "a comment, ", "test": "a test, "}


def place_of(row: WhyRow) -> str:
    """As in `commit 4be91c0, 2021-03-02, A. Author · #812` or `CHANGELOG.md:88, in 2.4.1`."""
    parts = [(f"{row['repo']}: " if "repo" in row else "") + _SOURCES.get(row["kind"], "") + row["where"]]
    if "version" in row:
        parts.append(f"in {row['version']}")
    if "author" in row:
        parts += [day_of(row["date"]), row["author"]]
    if "record" in row:
        parts.append(f"{row['state']} ({'an accepted decision' if row['binds'] else 'not binding'})")
    references = " ".join(each["id"] for each in row.get("references", [])[:_REFERENCES])
    return " · ".join(filter(None, [", ".join(parts), references]))


def no_reason(answer: Common, words: str = "No reason is written down in this clone.") -> str:
    """What is said in place of an empty `why`. An answer that was cut short can't tell that there is none."""
    return "Time ran out before a reason was found. Ask again to get further." if "incomplete" in answer else words
