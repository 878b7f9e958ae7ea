"""A document's structure: its front matter, title, header, sections and paragraphs."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from gitwhy import limits
from gitwhy.errors import UnreadableError
from gitwhy.lazy import cached_property
from gitwhy.records.blocks.asciidoc import asciidoc_lines
from gitwhy.records.blocks.hidden import without_hidden
from gitwhy.records.blocks.markdown import markdown_lines
from gitwhy.records.blocks.rst import rst_lines
from gitwhy.records.front_matter import read_front_matter
from gitwhy.records.headings import STATUS_LABEL, SectionRole, fold, role_of
from gitwhy.records.inline import plain_text
from gitwhy.records.markup import HEADING_CHARACTERS, Line, Syntax, heading_text
from gitwhy.text.decoding import document_lines
from gitwhy.text.patterns import pattern, verbose

BOLD_LEVEL = 6
"""The level of a bold line that stands in for a heading."""
BULLET = pattern(r"\s*+(?:[-*+•]++|\d++[.)]|#\.|\.++) +")

_READERS = {Syntax.MARKDOWN: markdown_lines, Syntax.RST: rst_lines, Syntax.ASCIIDOC: asciidoc_lines}
_MARKS = "*_`[]<>|~{}:,"
_TITLE_CANDIDATES = 3
_BOLD_LINE = pattern(r"(?:\*\*|__|\.(?=[A-Z]))([^*_:]{1,40}):?(?:\*\*|__)?:?\s*+")  # "**Context:**", ".Context"
_BOLD_ROLES = (SectionRole.CONTEXT, SectionRole.DECISION, SectionRole.CONSEQUENCES)
_BOLD_HEADING_WORDS = 2
_STATUS_BANNER = verbose(rf"\W* {STATUS_LABEL} \W* :")  # "Status: accepted"
_NUMBERED = pattern(r"\d|\W*[a-z]{0,8}\W?\d", re.I)  # "7. Context maps", "ADR-7: Context maps"
_NOT_WORDING = pattern(r"\b(?:adr|architectur\w+ decision record)(?![a-z])|[\W\d_]")
_LABEL_HEADING = pattern(r"[\w ]{1,20}: ")  # "Date: 2024-01-05"
_LABEL_LINE = pattern(r"[\w -]{1,24}: .{0,80}$")  # "Deciders: Ann, Bo"
_LABEL_OR_ROW = pattern(r"\s*+(?:\||:\w|[*_]*+[A-Z][\w -]{0,24}[*_]*:)")  # "| a |", ":field:", "**Date:**"
_NOT_PROSE = verbose(r"""
    \s*+
    (?: \| | \+[-=]                 # a table
      | [-=*_ ]{3,}+$               # a rule
      | :[\w -]++: (?:[ ]|$)        # :author: Ann
      | \[[^\]]++\]:[ ]             # [label]: target
      | \{[:%]                      # {: .note}, {% include x %}
      | import[ ].*[ ]from[ ] )     # an import in MDX
""")


class Section(NamedTuple):
    """A heading and the lines under it, up to the next heading of any level."""

    title: str
    role: SectionRole
    level: int
    start: int
    """The heading's line."""
    stop: int
    """Where the next heading of any level stands."""
    above: tuple[SectionRole, ...]
    """The roles of the sections that it lies in, outermost first."""

    def within(self, *roles: SectionRole) -> bool:
        """Returns whether this section, or one that it lies in, has one of the roles."""
        return self.role in roles or any(role in roles for role in self.above)


class Block(NamedTuple):
    """A paragraph, a list item, a table's row or a labelled line, joined into one line with its markup."""

    line: int
    """The index of its first line."""
    text: str
    """It has no bullet."""
    is_item: bool
    is_nested: bool
    """It is indented, or in a block quote."""

    @property
    def prose(self) -> str:
        """Its text without markup. It is empty for a table, a rule, a link's definition and the like."""
        text = "" if not self.is_item and _NOT_PROSE.match(self.text) else plain_text(self.text)
        return text if text.strip("- ") else ""


def is_label_or_row(line: str) -> bool:
    """Returns whether a line opens with a label or is a table's row. Markdown would join it to the line above."""
    return bool(_LABEL_OR_ROW.match(line))


def _is_bold_or_row(line: str, _above: str) -> bool:
    return line.startswith(("|", "**", ":"))


class Outline:
    """A document's lines and sections. Raises `UnreadableError` for one that is past a limit."""

    def __init__(self, text: str, syntax: Syntax) -> None:
        _check_size(text)
        self.syntax = syntax
        self.source = document_lines(text.replace("\xa0", " "))
        self.front = read_front_matter(self.source)
        body = [""] * self.front.stop + self.source[self.front.stop :]
        self.lines = without_hidden(_READERS[syntax](body))
        for index, line in enumerate(self.lines):
            if _is_bold_heading(line):
                self.lines[index] = Line(line.text, BOLD_LEVEL)
        self._headings = [index for index, line in enumerate(self.lines) if line.level][: limits.HEADINGS]

    @cached_property
    def title_line(self) -> int | None:
        """The line of the title: the first heading, unless that is a status or a section such as "Context"."""
        for index in self._headings[:_TITLE_CANDIDATES]:
            text = heading_text(self.lines[index])
            if _STATUS_BANNER.match(fold(text)) or not plain_text(text):
                continue
            if role_of(text) is SectionRole.OTHER or _NUMBERED.match(text):
                return index
            # A heading such as "Context maps" is the title only if it stands above all the others.
            others = [self.lines[other].level for other in self._headings if other != index]
            return index if self.lines[index].level < min(others, default=2) else None
        return None

    @cached_property
    def heading(self) -> str:
        """The title as it is written: in a heading, in the front matter, or in a section called "Title"."""
        declared = self.front.values("title")
        if self.title_line is not None and not (declared and self.lines[self.title_line].level > 1):
            return heading_text(self.lines[self.title_line])
        named = (text for each in self.sections if fold(each.title) == "title" for text in self.paragraphs(each))
        title = declared[0] if declared else next(named, "")
        return " ".join(title[:HEADING_CHARACTERS].split())

    @cached_property
    def sections(self) -> list[Section]:
        """The sections in order. The first has no heading: it is what stands before the others, the title included."""
        starts = [index for index in self._headings if index != self.title_line]
        first_stop, *stops = [*starts, len(self.lines)]
        found = [Section("", SectionRole.PREAMBLE, 0, -1, first_stop, ())]
        enclosing: list[Section] = []
        for start, stop in zip(starts, stops, strict=True):
            level, title = self.lines[start].level, plain_text(heading_text(self.lines[start]))
            enclosing = [section for section in enclosing if section.level < level]
            found.append(Section(title, role_of(title), level, start, stop, tuple(each.role for each in enclosing)))
            enclosing.append(found[-1])
        return found

    @cached_property
    def header_stop(self) -> int:
        """The line where the header ends and the body begins. The header holds the title, status, date and the like."""
        for section in self.sections:
            holds_labels = (
                section.within(SectionRole.PREAMBLE, SectionRole.STATUS, SectionRole.PATHS)
                or section.role is SectionRole.LINKS
            )
            is_label_or_title = _LABEL_HEADING.match(section.title) or self._repeats_title(section)
            if not holds_labels and self.is_below_title(section) and not is_label_or_title:
                return section.start
        return len(self.lines)

    def _repeats_title(self, section: Section) -> bool:
        """Returns whether the first heading under the title repeats it, or completes a bare "ADR 7"."""
        if section.role is not SectionRole.OTHER or section is not self.sections[1]:
            return False
        title, second = (_NOT_WORDING.sub("", fold(text)) for text in (self.heading, section.title))
        return not title or title == second

    def is_below_title(self, section: Section) -> bool:
        """Returns whether a section's heading comes after the title, if there is one."""
        return section.start > (self.title_line or -1)

    def in_header(self, section: Section) -> bool:
        """Returns whether a section is part of the header."""
        return section.start < self.header_stop

    def text_lines(self, section: Section) -> list[tuple[int, str]]:
        """Returns the index and text of each line of a section that is not blank, code or a heading."""
        numbered = enumerate(self.lines[section.start + 1 : section.stop], section.start + 1)
        return [(index, text) for index, (text, level, code) in numbered if text and not code and not level]

    def blocks(self, section: Section, starts_block: Callable[[str, str], bool] = _is_bold_or_row) -> list[Block]:
        """Returns a section's blocks.

        One ends at a blank line, at a bullet, and before a line for which `starts_block(line, line_above)` is true.
        """
        found: list[tuple[Block, list[str]]] = []
        last_index = None
        for index, written in self.text_lines(section):
            text = written.lstrip(" >")
            bullet = BULLET.match(text)
            if index - 1 != last_index or bullet or starts_block(text, found[-1][1][-1]):
                found.append((Block(index, "", bool(bullet), written.startswith((">", "  "))), []))
            found[-1][1].append(text[bullet.end() if bullet else 0 :].strip())
            last_index = index
        return [block._replace(text=" ".join(lines)) for block, lines in found]

    def paragraphs(self, section: Section) -> Iterator[str]:
        """Yields a section's prose, without the header's labels. A list item starts with "- "."""
        for block in self.blocks(section):
            if (text := block.prose) and not (section.level == 0 and _LABEL_LINE.match(text)):
                yield f"- {text}" if block.is_item else text


def _check_size(text: str) -> None:
    """Refuses a document that would take long to read. These counts predict the time better than its size does."""
    if max(text.count("\n"), text.count("\r")) > limits.DOCUMENT_LINES:
        raise UnreadableError(f"it has more than the limit of {limits.DOCUMENT_LINES:,} lines")
    if len(text) > limits.DOCUMENT_WORDS and len(text.split(maxsplit=limits.DOCUMENT_WORDS)) > limits.DOCUMENT_WORDS:
        raise UnreadableError(f"it has more than the limit of {limits.DOCUMENT_WORDS:,} words")
    if len(text) > limits.DOCUMENT_MARKS and sum(map(text.count, _MARKS)) > limits.DOCUMENT_MARKS:
        raise UnreadableError(f"it has more than the limit of {limits.DOCUMENT_MARKS:,} marks of markup")


def _is_bold_heading(line: Line) -> bool:
    bold = None if line.code or line.level else _BOLD_LINE.fullmatch(line.text)
    return bold is not None and len(bold[1].split()) <= _BOLD_HEADING_WORDS and role_of(bold[1]) in _BOLD_ROLES
