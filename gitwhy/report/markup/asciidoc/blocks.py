"""AsciiDoc's blocks: headings, paragraphs, lists, and delimited blocks."""

import re
from html import escape

from gitwhy.errors import UnreadableError
from gitwhy.report.markup.asciidoc.attributes import ENTRY, Attributes
from gitwhy.report.markup.asciidoc.inline import image_html, inline_html
from gitwhy.report.markup.asciidoc.tables import table_html
from gitwhy.report.markup.sanitising import NUMBERINGS, unknown_tags_as_text
from gitwhy.text.patterns import pattern, verbose

_DEEPEST = 20
_HEADING = pattern(r"(={1,6}|#{1,6}) +(\S.*)")
_DELIMITER = pattern(r"(?:([-.=*_+/])\1{3,}|--|[|,]={3,})$|```")
_BLOCK_ATTRIBUTES = pattern(r"\[(.*)\]$")  # "[source,yaml]", "[[anchor]]"
_ANCHOR = pattern(r"[\[#]([\w:-]+)")
_BLOCK_TITLE = pattern(r"\.([^\s.].*)")
_MACRO = pattern(r"(image|include|ifdef|ifndef|ifeval|endif|toc)::([^\[]*)\[(.*)\]$")
_ITEM = verbose(r"""
    \s*+ (?: (?P<marker> \*{1,5} | - | \.{1,5} | \d{1,9}\. | [a-zA-Z]\. | [ivxIVX]{1,6}\) | <\d{1,3}> )
           [ \t]+ (?P<text>\S.*)                                                               # "* text", "1. text"
           | (?P<term> .{1,200}? ) (?P<colons> :{2,4} | ;; ) (?: [ \t]+ (?P<meaning>.*) )? $ )     # "term:: meaning"
""")
_CHECKBOX = pattern(r"\[([ x*])\] ")
_ADMONITIONS = ("NOTE", "TIP", "IMPORTANT", "WARNING", "CAUTION")
_RULES = ("'''", "---", "***", "<<<")


def asciidoc_html(text: str) -> str:
    """Returns the HTML of an AsciiDoc document. It is not yet safe to show."""
    attributes = Attributes()
    html = _AsciiDocReader([line.rstrip() for line in text.split("\n")], attributes, depth=0).blocks()
    return attributes.unused_html() + html


class _AsciiDocReader:
    """Reads some lines from first to last. Each method takes the lines of one thing, and returns its HTML."""

    def __init__(self, lines: list[str], attributes: Attributes, depth: int) -> None:
        if depth > _DEEPEST:
            raise UnreadableError(f"its blocks are nested more than {_DEEPEST} deep")
        self._lines = lines
        self._attributes = attributes
        self._depth = depth
        self._at = 0

    def blocks(self) -> str:
        html = []
        while self._skip_blank_lines():
            html.append(self._block_with_preamble())
        return "".join(html)

    @property
    def _line(self) -> str:
        return self._lines[self._at] if self._at < len(self._lines) else ""

    def _take(self) -> str:
        line = self._line
        self._at += 1
        return line

    def _skip_blank_lines(self) -> bool:
        """Skips blank lines and comments, and returns whether any line is left."""
        while self._at < len(self._lines) and (not self._line or _is_comment(self._line)):
            self._at += 1
        return self._at < len(self._lines)

    def _inline(self, text: str) -> str:
        return inline_html(self._attributes.substitute(text))

    def _nested(self, lines: list[str]) -> str:
        return _AsciiDocReader(lines, self._attributes, self._depth + 1).blocks()

    def _block_with_preamble(self, in_list: bool = False) -> str:
        """Reads a block, with the anchor, title and attributes above it."""
        html, style = "", ""
        while self._skip_blank_lines():
            if listed := _BLOCK_ATTRIBUTES.match(self._line):
                anchor = _ANCHOR.match(listed[1])
                html += f'<span id="{anchor[1]}"></span>' if anchor else ""
                style = style if anchor else listed[1]
            elif title := _BLOCK_TITLE.match(self._line):
                html += f'<p class="caption">{self._inline(title[1])}</p>\n'
            else:
                block = self._block(style, in_list)
                return html + (_admonition(style, block) if style in _ADMONITIONS else block)
            self._at += 1
        return html

    def _block(self, style: str, in_list: bool) -> str:
        if heading := _HEADING.match(self._line):
            self._at += 1
            return f"<h{len(heading[1])}>{self._inline(heading[2].rstrip('= '))}</h{len(heading[1])}>\n"
        if entry := ENTRY.match(self._line):
            self._at += 1
            self._attributes.set(entry[1], entry[2] or "")
            return ""
        if _DELIMITER.match(self._line):
            return self._delimited(style)
        if macro := _MACRO.match(self._line):
            self._at += 1
            return self._macro(macro)
        if self._line in _RULES:
            self._at += 1
            return "<hr>\n"
        if _ITEM.match(self._line) and not _is_code(style):
            return self._list((), style)
        return self._paragraph(style, in_list)

    def _macro(self, macro: re.Match[str]) -> str:
        name, target, attributes = macro.groups()
        if name == "image":
            return f"<p>{image_html(self._attributes.substitute(target), attributes)}</p>\n"
        # Nothing is included, and no condition is tested: the reader sees the line that asks for it.
        return "" if name == "toc" else f"<p><code>{escape(macro[0])}</code></p>\n"

    def _delimited(self, style: str) -> str:
        opening = self._take()
        closing = "```" if opening.startswith("```") else opening
        inside = []
        while self._at < len(self._lines) and self._line != closing:
            inside.append(self._take())
        self._at += 1
        if closing == "```":
            return _code(inside, opening.strip("` "))
        if opening.startswith(("----", "....")) or _is_code(style):
            return _code(inside, _language(style))
        match opening[0]:
            case "/":
                return ""
            case "+":
                return unknown_tags_as_text("\n".join(inside))
            case "|" | ",":
                return table_html(opening, inside, style, self._nested)
            case "_":
                return f"<blockquote>{self._nested(inside)}{_attribution(style)}</blockquote>\n"
        is_plain = opening == "--" or style in _ADMONITIONS
        return self._nested(inside) if is_plain else f'<div class="admonition">{self._nested(inside)}</div>\n'

    def _paragraph(self, style: str, in_list: bool) -> str:
        lines = [self._take(), *self._continuing_lines(in_list)]
        if _is_code(style) or lines[0].startswith((" ", "\t")):
            return _code(lines, _language(style))
        kind, colon, rest = "\n".join(lines).partition(": ")
        if colon and kind in _ADMONITIONS:
            return _admonition(kind, f"<p>{self._inline(rest)}</p>\n")
        if all(line.startswith(">") for line in lines):
            return f"<blockquote>{self._nested([line[1:].lstrip() for line in lines])}</blockquote>\n"
        html = f"<p>{self._inline(kind + colon + rest)}</p>\n"
        return f"<blockquote>{html}{_attribution(style)}</blockquote>\n" if style.startswith("quote") else html

    def _continuing_lines(self, in_list: bool) -> list[str]:
        lines = []
        while self._line and not any(start.match(self._line) for start in (_DELIMITER, _BLOCK_ATTRIBUTES, ENTRY)):
            if in_list and (self._line == "+" or _ITEM.match(self._line)):
                break
            lines.append(self._take())
        return [line for line in lines if not _is_comment(line)]

    def _next_marker(self) -> str | None:
        """Skips to the next line, and returns its list's marker if it is an item."""
        item = _ITEM.match(self._line) if self._skip_blank_lines() else None
        if not item or any(start.match(self._line) for start in (_HEADING, _BLOCK_TITLE, _MACRO, ENTRY)):
            return None
        return item["colons"] or _first_marker(item["marker"])

    def _list(self, outer_markers: tuple[str, ...], style: str = "") -> str:
        """Reads a list. An item with a marker that no list around it has opens a list inside it."""
        marker = self._next_marker() or ""
        numbering = _numbering(marker, self._line, style)
        items = []
        while self._next_marker() == marker and (item := _ITEM.match(self._take())):
            html = self._item(item)
            while (inner := self._next_marker()) and inner not in (*outer_markers, marker):
                html += self._list((*outer_markers, marker))
            items.append(
                f"<dt>{self._inline(item['term'])}</dt>\n<dd>{html}</dd>\n" if item["term"] else f"<li>{html}</li>\n"
            )
        tag = {"*": "ul", "-": "ul", ":": "dl", ";": "dl"}.get(marker[0], "ol")
        return f"<{tag}{numbering}>\n{''.join(items)}</{tag}>\n"

    def _item(self, item: re.Match[str]) -> str:
        text = "\n".join([item["text"] or item["meaning"] or "", *self._continuing_lines(in_list=True)])
        html = ""
        if checkbox := _CHECKBOX.match(text):
            html, text = "☐ " if checkbox[1] == " " else "☑ ", text[checkbox.end() :]
        html += self._inline(text) + "\n"
        while self._line == "+":
            self._at += 1
            html += self._block_with_preamble(in_list=True)
        return html


def _first_marker(marker: str) -> str:
    """Returns the marker that a list starts with if it has this one: `1.` for `7.`, and `a.` for `c.`."""
    first = re.sub(r"[a-z]+", "i" if marker.endswith(")") else "a", re.sub(r"\d+", "1", marker))
    return re.sub(r"[A-Z]+", "I" if marker.endswith(")") else "A", first)


def _numbering(marker: str, line: str, style: str) -> str:
    """Returns the attributes that say how a list is numbered, and from where."""
    by_depth = list(NUMBERINGS.values())[len(marker) - 1] if marker.startswith(".") else marker[0]
    kind = next((NUMBERINGS[name] for name in re.findall(r"\w+", style) if name in NUMBERINGS), by_depth)
    start = re.search(r'start="?(\d+)', style) or re.match(r"\s*(\d+)\.", line)
    return f' type="{kind}"' + (f' start="{start[1]}"' if start else "") if kind in NUMBERINGS.values() else ""


def _is_comment(line: str) -> bool:
    return line.startswith("//") and not line.startswith("///")


def _is_code(style: str) -> bool:
    return style.startswith(("source", "listing", "literal", "mermaid"))


def _language(style: str) -> str:
    return "mermaid" if style.startswith("mermaid") else style.partition(",")[2].partition(",")[0].strip()


def _code(lines: list[str], language: str) -> str:
    text = "\n".join(lines)
    return f'<pre><code class="language-{escape(language)}">{escape(text)}</code></pre>\n'


def _admonition(kind: str, html: str) -> str:
    return f'<div class="admonition"><p class="admonition-title">{kind.capitalize()}</p>\n{html}</div>\n'


def _attribution(style: str) -> str:
    source = style.partition(",")[2].strip()
    return f"<p>— {escape(source)}</p>\n" if source else ""
