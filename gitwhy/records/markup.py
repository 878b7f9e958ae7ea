"""Markdown, reStructuredText and AsciiDoc reduced to one form: lines that are headings, text or code."""

import re
from enum import Enum, auto
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from gitwhy.text.filenames import extension_of

if TYPE_CHECKING:
    from markdown_it import MarkdownIt


class Syntax(Enum):
    MARKDOWN = auto()
    RST = auto()
    ASCIIDOC = auto()


class Line(NamedTuple):
    text: str = ""
    """The source line, with comments and struck-out text blanked, so that its columns are the file's."""
    level: int = 0
    """Above 0 for a heading."""
    code: bool = False


_HIDDEN = re.compile(
    r"`[^`\n]{1,300}`|(?P<hidden>^\[[^\]\n]{1,20}\]: (?:#|<>) [^\n]*|<!--.*?(?:-->|\Z)|\{/\*.*?(?:\*/\}|\Z)"
    r"|<(?P<tag>del|s|strike|pre|script|style)\b.*?(?:</(?P=tag)>|\Z)"
    r"|~~(?!~)(?:[^~\n]|\n(?!\n)){1,2000}~~|(?<![\w~])~[A-Za-z][^~\n]{0,60}~|\[\.?line-through\]#+[^#\n]{0,500}#+|:(?:strike|del):`[^`\n]{0,500}`)",
    re.S | re.I | re.M,
)
_RULE = re.compile(r"([!-/:-@\[-`{-~])\1{2,}\s*$")
_RST_SHOWN = re.compile(
    r"\s*\.\. (?:list-table|table|note|warning|attention|important|caution|admonition|topic|meta|deprecated)::"
)
_ADOC_FENCE = re.compile(r"(?:-{4,}|\.{4,}|/{4,}|\+{4,})\s*$|```")


def syntax_of(path: str) -> Syntax:
    return {"rst": Syntax.RST, "adoc": Syntax.ASCIIDOC, "asciidoc": Syntax.ASCIIDOC}.get(
        extension_of(path), Syntax.MARKDOWN
    )


def classify(source: list[str], syntax: Syntax) -> list[Line]:
    """One `Line` for each source line."""
    lines = {Syntax.MARKDOWN: _markdown, Syntax.RST: _rst, Syntax.ASCIIDOC: _asciidoc}[syntax](source)
    prose = "\n".join("" if line.code else line.text for line in lines)
    shown = _HIDDEN.sub(lambda match: re.sub(r"[^\n]", " ", match[0]) if match["hidden"] else match[0], prose)
    return [
        line if line.code else Line(text, line.level) if text.strip() else Line()
        for line, text in zip(lines, shown.split("\n"), strict=False)
    ]


@cache
def _block_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").disable(["inline", "reference", "text_join"])


def _markdown(source: list[str]) -> list[Line]:
    lines = [Line(text) for text in source]
    for token in _block_parser().parse("\n".join(source)):
        start, stop = token.map or (0, 0)
        if token.type in ("fence", "code_block"):
            # Indented HTML after a blank line is markup that was meant to show, and may close a comment.
            lines[start:stop] = [
                Line(text, code=not text.lstrip().startswith(("<!--", "-->"))) for text in source[start:stop]
            ]
        elif token.type == "heading_open" and token.level == 0:
            if token.markup in "=-":
                lines[stop - 1] = Line()
            # Label lines with a rule right under them parse as a heading, which nobody meant.
            if token.markup != "-" or (stop - start == 2 and ":" not in source[start]):
                lines[start] = Line(source[start], int(token.tag[1]))
        elif token.type in ("paragraph_open", "html_block"):
            for index in range(start, stop):
                if typed := re.match(r"(#{2,6})[^\s#]|(#)(?:[A-Z]|\d+\. )|\s*<h([1-6])\b", source[index]):
                    lines[index] = Line(source[index], int(typed[3] or len(typed[1] or typed[2])))
    return lines


def _rst(source: list[str]) -> list[Line]:
    lines = [Line(text) for text in source]
    styles: list[tuple[str, bool]] = []
    literal_beyond: int | None = None
    for index, text in enumerate(source):
        if not text.strip():
            continue
        indent = len(text) - len(text.lstrip())
        if literal_beyond is not None and indent > literal_beyond:
            lines[index] = Line(text, code=True)
            continue
        literal_beyond = None
        if rule := _RULE.match(text):
            lines[index] = Line()
            above = lines[index - 1] if index else Line()
            overlined = index > 1 and source[index - 2].strip() == text.strip() and not lines[index - 2].text
            if above.text.strip() and not above.code and (overlined or not above.text[0].isspace()):
                if (rule[1], overlined) not in styles:
                    styles.append((rule[1], overlined))
                lines[index - 1] = Line(above.text, styles.index((rule[1], overlined)) + 1)
        elif re.match(r"\s*\.\.(?: |$)", text):
            shown = _RST_SHOWN.match(text)
            lines[index] = Line(" " * shown.end() + text[shown.end() :]) if shown else Line()
            literal_beyond = None if shown else indent
        elif text.rstrip().endswith("::"):
            literal_beyond = indent
    return lines


def _asciidoc(source: list[str]) -> list[Line]:
    lines: list[Line] = []
    fence = ""
    for text in source:
        above = lines[-1] if lines else Line()
        if fence:
            lines.append(Line() if fence[0] == "/" else Line(text, code=True))
            fence = "" if text.strip() == fence else fence
        elif (
            re.fullmatch(r"={3,}|-{3,}|~{3,}", text)
            and above.text[:1].isalnum()
            and abs(len(above.text) - len(text)) < 2
        ):
            lines[-1:] = [Line(above.text, "=-~".index(text[0]) + 1), Line()]
        elif opening := _ADOC_FENCE.match(text):
            fence = opening[0].strip()
            lines.append(Line())
        elif heading := re.match(r"(={1,6}|#{1,6}) +\S", text):
            lines.append(Line(text, len(heading[1])))
        else:
            markup = re.match(r"//|\[[^\]]*\]+\s*$|\|===|[=*_]{4,}\s*$|(?:include|image|ifn?def|endif)::", text)
            lines.append(Line() if markup else Line(text))
    return lines


_LINK = re.compile(
    r"!?\[([^\[\]]{0,300})\](?:\([^()\s]{0,500}(?: \"[^\"]{0,200}\")?\)|\[[^\[\]]{0,100}\])"
    r"|(?::\w{1,20}:)?`([^`<>]{1,300}) <[^`<>]{1,500}>`_{0,2}"
    r"|(?:xref:|link:|https?://)[^\s\[]{1,500}\[([^\]]{1,300})\]"
)
_EMPHASIS = re.compile(r"(?<![\w*/])(\*{1,3}|_{1,2})(?=[^\s*_/.])([^*\n]{1,500}?)(?<=[^\s/])\1(?![\w*])")
_TAG = re.compile(
    r"</?(?:a|b|i|p|br|em|img|div|span|sub|sup|h\d|t[dhr]|table|code|strong|details|summary)\b[^<>]{0,500}>", re.I
)


def plain(text: str) -> str:
    """Inline markup taken out, for quoting."""
    text = _LINK.sub(lambda link: "" if link[0][0] == "!" else link[1] or link[2] or link[3] or "", text)
    text = re.sub(r"`([^`]{1,200})`__?(?!\w)", r"\1", text)
    return " ".join(_EMPHASIS.sub(r"\2", _TAG.sub(" ", text)).replace("``", "`").split())


def heading_text(line: Line) -> str:
    text = re.sub(r"^(?:#+|=+ )", "", _TAG.sub("", line.text[:1000]).strip())
    return re.sub(r" (?:#+|=+|\{#[\w-]+\})$", "", " ".join(text.split()))
