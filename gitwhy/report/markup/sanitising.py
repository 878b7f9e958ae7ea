"""The HTML that a record may contain. nh3 removes the rest."""

import re
from functools import cache
from html.parser import HTMLParser
from xml.etree.ElementTree import Element, TreeBuilder, tostring

import nh3

from gitwhy.text.patterns import pattern

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
NUMBERINGS = {"arabic": "1", "loweralpha": "a", "lowerroman": "i", "upperalpha": "A", "upperroman": "I"}
"""The `type` of a list, by the name that docutils and AsciiDoc give it, in the order of AsciiDoc's nested lists."""
_TAGS = {
    *HEADINGS, "a", "abbr", "aside", "b", "blockquote", "br", "caption", "cite", "code", "dd", "del", "details", "div",
    "dl", "dt", "em", "figcaption", "figure", "hr", "i", "img", "ins", "kbd", "li", "ol", "p", "pre", "q", "s", "samp",
    "section", "small", "span", "strike", "strong", "sub", "summary", "sup", "table", "tbody", "td", "tfoot", "th",
    "thead", "tr", "tt", "u", "ul", "var",
}  # fmt: skip
_DROPPED_TAGS = {"big", "center", "col", "colgroup", "font", "mark", "picture", "source", "wbr"}
_VOID_TAGS = ("br", "hr", "img", "input")
_CELL = {"colspan", "rowspan", "align"}
_ATTRIBUTES = {
    "*": {"id", "title"},
    "a": {"href"},
    "img": {"src", "alt", "width"},
    "ol": {"start", "type", "reversed"},
    "li": {"value"},
    "td": _CELL,
    "th": _CELL,
    "details": {"open"},
}
# No class of the page's own is among these, so a record can't draw a badge or a notice.
_CLASSES = {
    "admonition", "admonition-title", "markdown-alert", "markdown-alert-title", "caption", "field-list", "footnotes",
    "footnote", "task-list-item", "absent", "comment", "keyword", "string", "number", "added", "removed",
    "diagram", "follows-theme", "dark-only", "light-only",
}  # fmt: skip
_TAG_OPENING = pattern(r"<(?=/?([A-Za-z][^\s/>]{0,100}))")


def unknown_tags_as_text(html: str) -> str:
    """Returns HTML in which `<T>` or `<script>` is shown as it was typed, where it would otherwise vanish."""

    def opening(tag: re.Match[str]) -> str:
        return "<" if tag[1].lower() in _TAGS or tag[1].lower() in _DROPPED_TAGS else "&lt;"

    return _TAG_OPENING.sub(opening, html)


def tree_of(html: str) -> Element:
    """Returns HTML as a tree of allowed elements. They keep a few attributes that `safe_html` will remove."""
    parser = _TreeParser()
    parser.feed(f"<div>{_first_cleaner().clean(html)}</div>")
    parser.close()
    return parser.builder.close()


def safe_html(tree: Element) -> str:
    """Returns a tree as HTML that can neither run nor fetch anything."""
    return _last_cleaner().clean(tostring(tree, "unicode", "html"))


@cache
def _first_cleaner() -> nh3.Cleaner:
    attributes = _ATTRIBUTES | {"*": {"id", "title", "class", "style"}, "a": {"href", "name"}, "input": {"checked"}}
    schemes = {"http", "https", "mailto", "data"}
    return nh3.Cleaner(tags={*_TAGS, "input"}, attributes=attributes, url_schemes=schemes, link_rel=None)


@cache
def _last_cleaner() -> nh3.Cleaner:
    return nh3.Cleaner(
        tags=_TAGS,
        attributes=_ATTRIBUTES | {"img": {*_ATTRIBUTES["img"], "data-path"}},
        attribute_filter=_allowed_value,
        allowed_classes=dict.fromkeys(_TAGS, _CLASSES),
        url_schemes={"http", "https", "mailto", "data"},
    )


def _allowed_value(_tag: str, attribute: str, value: str) -> str | None:
    if attribute in ("width", "data-path") and not value:
        return None
    beginnings = {"src": ("data:image/",), "href": ("#", "http://", "https://", "mailto:")}.get(attribute)
    return value if beginnings is None or value.lower().startswith(beginnings) else None


class _TreeParser(HTMLParser):
    """Builds a tree from nh3's output, in which every element is closed."""

    def __init__(self) -> None:
        super().__init__()
        self.builder = TreeBuilder()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.builder.start(tag, {name: value or "" for name, value in attrs})
        if tag in _VOID_TAGS:
            self.builder.end(tag)

    def handle_endtag(self, tag: str) -> None:
        self.builder.end(tag)

    def handle_data(self, data: str) -> None:
        self.builder.data(data)
