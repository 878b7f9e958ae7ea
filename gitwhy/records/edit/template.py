"""Fills in a template for a new record."""

import re
from collections.abc import Iterable

from gitwhy.records.edit.editor import Editor, Splice
from gitwhy.records.edit.new_record import NewRecord
from gitwhy.records.headings import SectionRole
from gitwhy.records.markup import Syntax, heading_text, syntax_of
from gitwhy.records.outline import Outline
from gitwhy.text.inert import inert_line
from gitwhy.text.patterns import pattern, verbose

_RST_RULES = "=-"  # For each level of heading.
_SHORTEST_RULE = 3
_COMMENT = pattern(r"<!-- (.*) -->")
_HEADING = pattern(r"^(#+) (.*)", re.M)
# A space breaks up the marks of an HTML comment, and the id of a mined candidate.
_READ_EVEN_IN_CODE = pattern(r"(?<=<!)(?=--)|(?<=--)(?=>)|(?<=\bcand_)(?=[0-9a-f]{12})")
_PLACEHOLDER = verbose(r"""
    \{\{? [ ]? (title|number|date|status) [ ]? \}\}?        # {title}, {{ title }}
  | \b (TITLE|NUMBER|DATE|STATUS) \b                        # as in adr-tools
  | [{\[]? (YYYY-MM-DD) (?: [^{}\[\]]* [}\]] )?             # {YYYY-MM-DD when it was last updated}
""")


def in_markup_of(path: str, markdown: str) -> str:
    """Returns the packaged template, which has only headings and comments, in the markup that `path` calls for."""
    if syntax_of(path) is Syntax.RST:
        text = _COMMENT.sub(r".. \1", markdown)
        return _HEADING.sub(lambda heading: f"{heading[2]}\n{_RST_RULES[len(heading[1]) - 1] * len(heading[2])}", text)
    if syntax_of(path) is Syntax.ASCIIDOC:
        text = _COMMENT.sub(r"// \1", markdown)
        return _HEADING.sub(lambda heading: f"{'=' * len(heading[1])} {heading[2]}", text)
    return markdown


def verbatim(path: str, lines: Iterable[str]) -> str:
    """Returns a block of code, in the markup that `path` calls for, whose lines mean nothing to a record's reader."""
    indented = "\n".join(f"    {_READ_EVEN_IN_CODE.sub(' ', inert_line(line))}".rstrip() for line in lines)
    if syntax_of(path) is Syntax.ASCIIDOC:
        fence = "...." + max(re.findall(r"\.{4,}", indented), default="")
        return f"{fence}\n{indented}\n{fence}"
    return f"::\n\n{indented}" if syntax_of(path) is Syntax.RST else indented


def fill(template: bytes, new: NewRecord, sections: dict[SectionRole, str]) -> bytes:
    """Returns the template with the title, the date and the given sections' text set. Everything else stays."""
    editor = Editor(new.path, _with_header(Editor(new.path, template), new))
    present = {section.role for section in editor.outline.sections}
    # Of two insertions at one line, the later ends up above. A new section must come below the last one's text.
    roles = sorted(sections, key=lambda role: role in present)
    return editor.apply(splice for role in roles for splice in _with_text(editor, role, sections[role]))


def _with_header(editor: Editor, new: NewRecord) -> bytes:
    outline = editor.outline
    values = {"title": new.title, "number": new.number, "date": new.date, "yyyy-mm-dd": new.date, "status": "Proposed"}
    lines = [
        _PLACEHOLDER.sub(lambda found: values[found[found.lastindex or 0].lower()], text) for text in outline.source
    ]
    for field in outline.front.fields:
        if field.key == "title":
            quoted = new.title.replace("\\", "\\\\").replace('"', '\\"')
            lines[field.start] = f'title = "{quoted}"' if outline.front.toml else f'title: "{quoted}"'
    if outline.title_line is not None:
        _set_title(outline, outline.title_line, lines, new)
    splices = [Splice(at, 0, len(old), lines[at]) for at, old in enumerate(outline.source) if lines[at] != old]
    if outline.title_line is None and not outline.front.values("title"):
        splices.append(editor.insertion(outline.front.stop, in_markup_of(new.path, f"# {new.heading}\n").split("\n")))
    return editor.apply(splices)


def _set_title(outline: Outline, at: int, lines: list[str], new: NewRecord) -> None:
    """Sets the title in `lines`, unless the template's placeholders have already given it a number and a title."""
    written = heading_text(outline.lines[at])
    has_own_numbering = new.number and "number" in written.lower() and "title" in written.lower()
    if not (has_own_numbering and new.title in lines[at]):
        lines[at] = outline.source[at].replace(written, new.heading)
    if outline.syntax is Syntax.RST:
        rule = outline.source[at + 1]
        for near in (at - 1, at + 1):
            if near >= 0 and lines[near] == rule:
                lines[near] = rule[0] * max(len(lines[at]), _SHORTEST_RULE)


def _with_text(editor: Editor, role: SectionRole, text: str) -> list[Splice]:
    """Returns the splices that put `text` in place of a section's prompt, or in a new section."""
    section = next((section for section in editor.outline.sections if section.role is role), None)
    if section is None:
        return [editor.new_section(role.name.capitalize(), text.split("\n"), None)]
    heading_lines = 2 if editor.outline.syntax is Syntax.RST else 1
    prompt = range(section.start + heading_lines, section.stop)
    return [*map(Splice, prompt), editor.insertion(section.stop, ["", *text.split("\n"), ""])]
