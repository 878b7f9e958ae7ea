"""Where a record states checks: under `checks` in its front matter, or in a code block under a "Checks" heading."""

import re
import textwrap
from collections.abc import Iterator
from itertools import groupby

from gitwhy.records.document import Check
from gitwhy.records.front_matter import CHECKS_KEY
from gitwhy.records.outline import Outline, Section
from gitwhy.text.patterns import pattern, verbose

_HEADING = pattern(r"[\W\d_]*+checks?\W*+", re.I)  # "Checks", "5. Checks:"
_FENCE = pattern(r"\s*+(?:```|~~~|[-.]{4,}+\s*+$)")
_DIRECTIVE_OPTION = pattern(r"\s++:[\w-]++:")  # ":caption: Rules", in reStructuredText
# Such a heading may stand above shell commands. A block is meant for us if it has one of our keys, even misspelt.
_OUR_KEY = verbose(r"""
    (?im) ^ [ \t]*+
    (?: checks [ ]*+ :
      | [-\[{ \t]*+ ["']? (?: forb[a-z]*+ | requ[a-z]*+ | message ) ["']? [ ]*+ : )
""")


def checks_in(outline: Outline) -> tuple[Check, ...]:
    """Returns a record's checks in the order of the file. One that is malformed is among them, with its `fault`."""
    front = outline.front
    fields = [field for field in front.fields if field.key == CHECKS_KEY]
    sections = checks_sections(outline)
    blocks = [block for section in sections for block in _blocks(outline, section) if _OUR_KEY.search(block[1])]
    if not (fields or blocks):
        return ()

    from gitwhy.records.check_lists import from_toml, from_yaml

    read = from_toml if front.toml else from_yaml
    found = [
        check for field in fields for check in read("\n".join(outline.source[field.start : field.stop]), field.start)
    ]
    return (*found, *(check for start, text in blocks for check in from_yaml(text, start)))


def checks_sections(outline: Outline) -> list[Section]:
    """Returns the sections that are headed "Checks"."""
    return [section for section in outline.sections if _HEADING.fullmatch(section.title)]


def _blocks(outline: Outline, section: Section) -> Iterator[tuple[int, str]]:
    """Yields the first line and the text of each code block in a section and its subsections."""
    later = (each for each in outline.sections if each.start > section.start and each.level <= section.level)
    stop = next((each.start for each in later), len(outline.lines))
    written = [at for at in range(section.start + 1, stop) if outline.source[at].strip()]
    for is_code, run in groupby(written, lambda at: outline.lines[at].code and not _is_markup(outline.source[at])):
        if is_code:
            lines = list(run)
            yield lines[0], textwrap.dedent("\n".join(outline.source[lines[0] : lines[-1] + 1]))


def _is_markup(line: str) -> bool:
    return bool(_FENCE.match(line) or _DIRECTIVE_OPTION.match(line))
