"""Finds a status after a label, as in `Status: Accepted`, in a badge or in a table's column."""

from collections.abc import Iterable

from gitwhy.records.headings import STATUS_LABEL, fold
from gitwhy.records.outline import Outline
from gitwhy.records.status.places import LINE_CHARACTERS, Span, StatusPlace
from gitwhy.text.patterns import pattern, verbose

STATUS_NAME = verbose(STATUS_LABEL)
TABLE_RULE = pattern(r"[\s|:+=-]*+$")
CELL = pattern(r"(?<=\|)[^|]*")

_LABEL_CHARACTERS = 400
_LINES_TO_A_VALUE = 3
_LINES_OF_A_VALUE = 19

_TAG = r"(?:</?\w{1,8}[^<>]{0,40}>)"
_ANY_TAG = pattern(_TAG)
_LABEL = verbose(rf"""
    ^ (?: [^\w`"'<] | [_\d] | {_TAG} ){{0,24}}?              # marks, such as "* **" or "<td>"
    (?: \w[\w -]{{0,20}} [*_]* : .{{0,200}}?                 # perhaps another label, as in "Date: 2024-01-05 | "
        (?: [|·•;,] | <br[ ]?/?> | [ ][-—–][ ] | [ ][ ] | [ ](?=\*\*) ) [ *_]* )??
    {STATUS_LABEL}
    (?: (?: [*_ ] | {_TAG} ){{0,6}} (?: ::? | \| | = | [-—–][ ] | $ )        # "**Status**:", "Status |"
      | [*_]+[ ] | [ ][ ] | </t[dh]> )                                       # "**Status** ", "Status</td>"
""")
_BADGE = verbose(rf"""
    /badge/ (?: (?:adr(?:_|%20))? {STATUS_LABEL} | adr | decision ) [-/] ([a-z][^-/?)]*)    # /badge/status-accepted-red
  | !\[ {STATUS_LABEL} :? [ ] ([^\]]+) \]                                                   # ![Status: accepted]
""")
_END_OF_VALUE = verbose(r"""
    \| \s*+ $                                        # the end of a table's row
  | [|·•] \s*+ [*_]* \w[\w ]{0,20} [*_]* :           # "| Author:"
  | \*\* [\w ]{1,20} (?: :\*\* | \*\*: )             # "**Author:**"
""")
_OTHER_LABEL = verbose(r"[\s>*+_-]*+ (?: [a-z][a-z -]{0,24} [*_]* : | \*\* (?:date|authors?|deciders) \*\* )")
_OTHER_COLUMN = verbose(r"""
    dates? | authors? | deciders? | owners? | version | revision | notes? | comments?
  | by | who | when | created | updated | last[ ]updated | id
""")
_ATTRIBUTE = pattern(r"\W*\{[\w-]*status\}\W*")
_ITEM_OR_ROW = pattern(r"\s*+(?!\*\*)[-*+|]")
_ALPHANUMERIC = pattern(r"[^\W_]")


def labels_on(outline: Outline, indexes: Iterable[int]) -> list[StatusPlace]:
    """Returns a place for each of these lines that holds a status label."""
    places = filter(None, (label_on(outline, index) for index in indexes))
    # AsciiDoc shows an attribute through `Status: {status}`; the attribute is the place.
    return [place for place in places if not (place.spans and _ATTRIBUTE.fullmatch(place.spans[0].text))]


def label_on(outline: Outline, index: int, *, multiline: bool = True) -> StatusPlace | None:
    """Returns the place that a label on this line opens, if any. With `multiline`, its value may lie on later lines."""
    line = outline.lines[index]
    text = "" if line.code else line.text[:LINE_CHARACTERS]
    folded = fold(text)
    if "/badge/" not in folded and not STATUS_NAME.search(folded):
        return None
    badges = [badge.span(badge.lastindex or 0) for badge in _BADGE.finditer(folded)]
    if badges:
        return StatusPlace([Span(index, start, text[start:stop]) for start, stop in badges], index)
    label = _LABEL.match(folded[:_LABEL_CHARACTERS])
    if not label or status_column(outline, index) is not None:
        return None
    end = _END_OF_VALUE.search(text, label.end())
    value = text[label.end() : end.start() if end else None]
    if _ALPHANUMERIC.search(_ANY_TAG.sub("", value)):
        rest = _continuation(outline, index, text) if multiline else []
        return StatusPlace([Span(index, label.end(), value), *rest], index)
    return StatusPlace(_value_below(outline, index, text) if multiline and not end else [], index)


def status_column(outline: Outline, index: int) -> int | None:
    """Returns the status's column, if this line names a table's columns.

    `| Status | Date |` does. `| Status | Accepted |` as a first row doesn't.
    """
    names = [fold(cell).strip(" *_") for cell in CELL.findall(outline.lines[index].text)]
    has_rule = index + 1 < len(outline.lines) and TABLE_RULE.match(outline.lines[index + 1].text)
    if not has_rule or not any(map(_OTHER_COLUMN.fullmatch, names)):
        return None
    return next((column for column, name in enumerate(names) if STATUS_NAME.fullmatch(name)), None)


def _lines_after(outline: Outline, index: int, count: int) -> range:
    return range(index + 1, min(index + 1 + count, len(outline.lines)))


def _value_below(outline: Outline, index: int, label: str) -> list[Span]:
    """Returns the value of a label that stands alone on its line."""
    first = next((at for at in _lines_after(outline, index, _LINES_TO_A_VALUE) if outline.lines[at].text), None)
    if first is None or not _holds_value(outline, first):
        return []
    return [Span(first, 0, outline.lines[first].text[:LINE_CHARACTERS]), *_continuation(outline, first, label)]


def _continuation(outline: Outline, index: int, label: str) -> list[Span]:
    """Returns the lines that continue a label's value: wrapped text, or a list under it."""
    spans = []
    for at in _lines_after(outline, index, _LINES_OF_A_VALUE):
        text = outline.lines[at].text[:LINE_CHARACTERS]
        is_sibling = _ITEM_OR_ROW.match(label) and _indent(text) <= _indent(label)
        if is_sibling or not _holds_value(outline, at):
            break
        spans.append(Span(at, 0, text))
    return spans


def _holds_value(outline: Outline, index: int) -> bool:
    line = outline.lines[index]
    return bool(line.text) and not line.code and not line.level and not _OTHER_LABEL.match(fold(line.text))


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())
