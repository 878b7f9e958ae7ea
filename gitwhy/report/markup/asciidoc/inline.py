"""The marks inside a paragraph of AsciiDoc: emphasis, code, links and images."""

import re
from html import escape

from gitwhy.records.inline import NAME_WITH_MARKS
from gitwhy.text.patterns import pattern, verbose

# Every repeat is bounded, so that a text of unclosed marks takes linear time.
_MARK = verbose(rf"""
    \\ (?P<escaped> [*_`#+^~{{<\[] )
  | (?P<name> {NAME_WITH_MARKS} )
  | pass: \w{{0,9}} \[ (?P<passed> [^\]]{{0,500}}+ ) \]
  | (?P<ticks> ``? ) \+? (?P<code> [^`]{{1,500}}? ) \+? (?P=ticks)
  | (?<![\w+]) (?P<pluses> \+{{1,3}}+ ) (?P<literal> [^\s+] [^+]{{0,500}}+ ) (?<=\S) (?P=pluses) (?!\w)
  | (?P<macro> image | xref | link | mailto | footnote | kbd | btn | anchor ) :
    (?P<target> [^\s\[]{{0,500}}+ ) \[ (?P<label> [^\]]{{0,1000}}+ ) \]
  | (?P<url> https?:// [^\s\[<>]{{1,1000}} (?<![.,;:)]) ) (?: \[ (?P<url_label> [^\]]{{0,500}}+ ) \] )?
  | << (?P<reference> [^\s<>,] [^<>,]{{0,200}}+ ) (?: , (?P<reference_label> [^<>]{{0,300}}+ ) )? >>
  | \[\[ (?P<anchor> [\w:.-]{{1,200}}+ ) \]\]
  | \[ \.? (?P<role> [\w .-]{{1,50}}+ ) \] (?P<hashes> \#\#?+ ) (?P<styled> [^#]{{1,500}}+ ) (?P=hashes)
  | (?P<double> \*\* | __ ) (?P<inside_double> [\s\S]{{1,500}}? ) (?P=double)
  | (?<![\w*]) (?P<single> [*_] ) (?=\S) (?P<inside_single> [\s\S]{{1,500}}? ) (?<=\S) (?P=single) (?!\w)
  | (?P<shift> [\^~] ) (?P<shifted> [^\s^~]{{1,50}}+ ) (?P=shift)
  | (?P<line_break> [ ]\+ (?=\n|$) )
""")
_TAGS = {"*": "strong", "**": "strong", "_": "em", "__": "em", "^": "sup", "~": "sub"}
_LINK_OPTIONS = pattern(r"\^$|,\s*\w+=.*")  # "text^", "text,window=_blank"
_ANTORA_PREFIX = pattern(r"^(?:[\w.@-]+:)+(?:\w+\$)?(?![/:])")  # "module:", "component:module:page$"


def inline_html(text: str) -> str:
    """Returns the HTML of a paragraph, a heading or a cell."""
    parts: list[str] = []
    position = 0
    for mark in _MARK.finditer(text):
        parts += escape(text[position : mark.start()]), _html_of(mark)
        position = mark.end()
    return "".join([*parts, escape(text[position:])])


def image_html(target: str, attributes: str) -> str:
    """Returns an image, whose first attribute is its description."""
    description = attributes.partition(",")[0].removeprefix("alt=").strip('"')
    return f'<img src="{escape(_ANTORA_PREFIX.sub("", target))}" alt="{escape(description)}">'


def _html_of(mark: re.Match[str]) -> str:
    if mark["code"]:
        return f"<code>{escape(mark['code'])}</code>"
    if mark["macro"]:
        return _macro(mark["macro"], mark["target"], mark["label"])
    if mark["url"]:
        return _link(mark["url"], mark["url_label"])
    if mark["reference"]:
        return _cross_reference(mark["reference"], mark["reference_label"])
    if mark["anchor"]:
        return _macro("anchor", mark["anchor"], "")
    if mark["styled"]:
        return _wrapped("del" if "line-through" in mark["role"] else "span", mark["styled"])
    if sign := mark["double"] or mark["single"] or mark["shift"]:
        return _wrapped(_TAGS[sign], mark["inside_double"] or mark["inside_single"] or mark["shifted"])
    if mark["line_break"]:
        return "<br>"
    return escape(mark["escaped"] or mark["name"] or mark["passed"] or mark["literal"] or "")


def _macro(name: str, target: str, label: str) -> str:
    match name:
        case "image":
            return image_html(target, label)
        case "xref":
            return _cross_reference(target, label)
        case "link":
            return _link(target, label)
        case "mailto":
            return _link(f"mailto:{target}", label or target)
        case "anchor":
            return f'<span id="{escape(target)}"></span>'
        case "footnote":
            return f" <small>({inline_html(label or target)})</small>"
    return _wrapped("kbd", label)


def _cross_reference(target: str, label: str | None) -> str:
    is_in_this_document = not re.search(r"\.(?:adoc|md|rst|html)|#|/", target)
    return _link(f"#{target}" if is_in_this_document else _ANTORA_PREFIX.sub("", target), label or target)


def _link(target: str, label: str | None) -> str:
    text = _LINK_OPTIONS.sub("", label or "").strip().strip('"')
    shown = inline_html(text) if text and "://" not in text else escape(text or target)
    return f'<a href="{escape(target)}">{shown}</a>'


def _wrapped(tag: str, text: str) -> str:
    return f"<{tag}>{inline_html(text)}</{tag}>"
