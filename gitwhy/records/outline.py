"""A document's shape: its front matter, title, header and sections."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from gitwhy import limits
from gitwhy.records.front_matter import read_front_matter
from gitwhy.records.markup import Line, Syntax, classify, heading_text, plain
from gitwhy.records.vocabulary import STATUS_LABEL, Role, fold, role_of
from gitwhy.text.decoding import lines_of

BULLET = re.compile(r"\s*(?:[-*+•]+|\d+[.)]|#\.|\.+) +")
_BOLD_LINE = re.compile(r"(?:\*\*|__|\.(?=[A-Z]))([^*_:]{1,40}):?(?:\*\*|__)?:?\s*")
_NOT_PROSE = re.compile(r"\s*(?:\||\+[-=]|[-=*_ ]{3,}$|:[\w -]+:(?: |$)|\[[^\]]+\]: |\{[:%]|import .* from )")
_LABEL_LINE = re.compile(r"(?:- )?[\w -]{1,24}: .{0,80}$")


class Section(NamedTuple):
    title: str
    role: Role
    level: int
    start: int
    """The heading's line."""
    stop: int
    """Where the next heading of any level stands."""
    above: tuple[Role, ...]
    """The roles of the sections that it lies in, outermost first."""

    def within(self, *roles: Role) -> bool:
        return self.role in roles or any(role in roles for role in self.above)


class Outline:
    def __init__(self, text: str, syntax: Syntax) -> None:
        self.syntax = syntax
        self.source = lines_of(text.replace("\xa0", " "))
        self.front = read_front_matter(self.source)
        self.lines = classify([""] * self.front.stop + self.source[self.front.stop :], syntax)
        for index, line in enumerate(self.lines):
            bold = not line.code and not line.level and _BOLD_LINE.fullmatch(line.text)
            if (
                bold
                and role_of(bold[1]) in (Role.CONTEXT, Role.DECISION, Role.CONSEQUENCES)
                and len(bold[1].split()) < 3
            ):
                self.lines[index] = Line(line.text, 6)
        self._headings = [index for index, line in enumerate(self.lines) if line.level][: limits.HEADINGS]

    @cached_property
    def title_line(self) -> int | None:
        """The first heading that isn't a banner, unless the document opens with one of its sections."""
        for index in self._headings[:3]:
            text = heading_text(self.lines[index])
            if re.match(rf"\W*(?:{STATUS_LABEL})\W*:", fold(text)) or not plain(text):
                continue
            if role_of(text) is Role.OTHER or re.match(r"(?i)\d|\W*[a-z]{0,8}\W?\d", text):
                return index
            others = [self.lines[other].level for other in self._headings if other != index]
            return index if self.lines[index].level < min(others, default=2) else None
        return None

    @cached_property
    def heading(self) -> str:
        declared = self.front.values("title")
        if self.title_line is not None and not (declared and self.lines[self.title_line].level > 1):
            return heading_text(self.lines[self.title_line])
        named = [
            text for section in self.sections if fold(section.title) == "title" for text in self.paragraphs(section)
        ]
        return " ".join(next(iter(declared + named), "")[:1000].split())

    @cached_property
    def sections(self) -> list[Section]:
        """The first has no heading: it is what stands before the others, the title included."""
        starts = [index for index in self._headings if index != self.title_line]
        found = [Section("", Role.PREAMBLE, 0, -1, starts[0] if starts else len(self.lines), ())]
        open_sections: list[Section] = []
        for start, stop in zip(starts, [*starts[1:], len(self.lines)], strict=False):
            level, title = self.lines[start].level, plain(heading_text(self.lines[start]))
            open_sections = [section for section in open_sections if section.level < level]
            found.append(Section(title, role_of(title), level, start, stop, tuple(s.role for s in open_sections)))
            open_sections.append(found[-1])
        return found

    @cached_property
    def header_stop(self) -> int:
        """Where the record's argument begins. Above it stand its title and labels."""
        for section in self.sections:
            labels = section.within(Role.PREAMBLE, Role.STATUS, Role.PATHS) or section.role is Role.LINKS
            if not labels and section.start > (self.title_line or -1) and not re.match(r"[\w ]{1,20}: ", section.title):
                return section.start
        return len(self.lines)

    def text_lines(self, section: Section) -> Iterator[tuple[int, str]]:
        for index in range(section.start + 1, section.stop):
            line = self.lines[index]
            if line.text and not line.code and not line.level:
                yield index, line.text

    def raw_paragraphs(self, section: Section) -> list[str]:
        """Wrapped lines joined, markup kept. A list item is a paragraph that starts with "- "."""
        found: list[list[str]] = []
        last = -2
        for index, text in self.text_lines(section):
            text = text.lstrip(" >")
            if bullet := BULLET.match(text):
                found.append(["- " + text[bullet.end() :]])
            elif index == last + 1 and not text.startswith(("|", "**", ":")):
                found[-1].append(text)
            else:
                found.append([text])
            last = index
        return [" ".join(lines) for lines in found]

    def paragraphs(self, section: Section) -> list[str]:
        """The section's prose, without markup, tables or the header's labels."""
        found = (plain(text) for text in self.raw_paragraphs(section) if not _NOT_PROSE.match(text))
        return [text for text in found if text.strip("- ") and not (section.level == 0 and _LABEL_LINE.match(text))]
