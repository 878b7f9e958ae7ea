"""Finds reStructuredText's headings and code blocks."""

from gitwhy.records.markup import Line
from gitwhy.text.patterns import pattern, verbose

_RULE = pattern(r"([!-/:-@\[-`{-~])\1{2,}+\s*$")  # One punctuation mark, three times or more.
_DIRECTIVE = pattern(r"\s*+\.\.(?: |$)")
# These directives show their content as text. Any other is a comment or code.
_SHOWN_DIRECTIVE = verbose(r"""
    \s* \.\.[ ] (?:list-table|table|note|warning|attention|important|caution|admonition|topic|meta|deprecated) ::
""")


def rst_lines(source: list[str]) -> list[Line]:
    """Returns one `Line` for each source line."""
    lines = list(map(Line, source))
    styles: list[tuple[str, bool]] = []
    code_indent: int | None = None  # While it is set, lines that are indented further are code.
    for at, text in enumerate(source):
        if not text.strip():
            continue
        indent = len(text) - len(text.lstrip())
        if code_indent is not None and indent > code_indent:
            lines[at] = Line(text, code=True)
            continue
        code_indent = None
        if _RULE.match(text):
            lines[at] = Line()
            _mark_heading(source, lines, at, styles)
        elif not _DIRECTIVE.match(text):
            code_indent = indent if text.rstrip().endswith("::") else None
        elif shown := _SHOWN_DIRECTIVE.match(text):
            lines[at] = Line(" " * shown.end() + text[shown.end() :])
        else:
            lines[at], code_indent = Line(), indent
    return lines


def _mark_heading(source: list[str], lines: list[Line], rule: int, styles: list[tuple[str, bool]]) -> None:
    """Marks the text above a rule, if there is any. A heading's level is the order in which its style first came."""
    above = lines[rule - 1] if rule else Line()
    overlined = rule > 1 and source[rule - 2].strip() == source[rule].strip() and not lines[rule - 2].text
    if above.text.strip() and not above.code and (overlined or not above.text[0].isspace()):
        style = (source[rule][0], overlined)
        if style not in styles:
            styles.append(style)
        lines[rule - 1] = Line(above.text, styles.index(style) + 1)
