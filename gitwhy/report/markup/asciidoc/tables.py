"""AsciiDoc's tables."""

import csv
from collections.abc import Callable
from typing import NamedTuple

from gitwhy.text.patterns import pattern, verbose

_SEPARATOR = verbose(r"""
    (?: (?<!\S)
        (?: (?P<columns>\d{1,2})? (?: \.(?P<rows>\d{1,2}) )? \+ )?     # 2+| spans columns, and .2+| rows
        [<^>]? (?:\.[<^>])? [adehlms]? )?                              # its alignment and style
    (?<!\\) \|
""")
_COLUMNS = pattern(r'cols=(?:"([^"]*)"|([^,\]]*))')
_REPEATED_COLUMN = pattern(r"\s*(\d{1,2})\*")  # "3*"


class _TableCell(NamedTuple):
    text: str
    columns: int = 1
    rows: int = 1


def table_html(delimiter: str, lines: list[str], attributes: str, blocks_html: Callable[[list[str]], str]) -> str:
    """Returns a table. `blocks_html` converts the lines of one cell."""
    if delimiter.startswith(",") or "format=csv" in attributes:
        rows = [list(map(_TableCell, row)) for row in csv.reader(lines) if row]
    else:
        first_line = next(filter(None, lines), "")
        width = _declared_width(attributes) or sum(cell.columns for cell in _cells(first_line))
        rows = _rows(_cells("\n".join(lines)), width)
    is_set_apart = len(lines) > 1 and bool(lines[0]) and not lines[1]
    has_header = "noheader" not in attributes and ("header" in attributes or is_set_apart)
    html = []
    for number, row in enumerate(rows):
        tag = "th" if has_header and number == 0 else "td"
        cells = (
            f'<{tag} colspan="{cell.columns}" rowspan="{cell.rows}">{blocks_html(cell.text.split(chr(10)))}</{tag}>\n'
            for cell in row
        )
        html.append(f"<tr>{''.join(cells)}</tr>\n")
    return f"<table>{''.join(html)}</table>\n"


def _declared_width(attributes: str) -> int:
    declared = _COLUMNS.search(attributes)
    if not declared:
        return 0
    columns = (declared[1] or declared[2] or "").replace(";", ",").split(",")
    if len(columns) == 1 and columns[0].isdecimal():
        return int(columns[0][:3])
    return sum(int(times[1]) if (times := _REPEATED_COLUMN.match(column)) else 1 for column in columns)


def _cells(text: str) -> list[_TableCell]:
    marks = list(_SEPARATOR.finditer(text))
    stops = [*(mark.start() for mark in marks), len(text)]
    cells = [
        _TableCell(
            text[mark.end() : stop].strip().replace("\\|", "|"), int(mark["columns"] or 1), int(mark["rows"] or 1)
        )
        for mark, stop in zip(marks, stops[1:], strict=True)
    ]
    before = text[: stops[0]].strip()
    return [_TableCell(before), *cells] if before else cells


def _rows(cells: list[_TableCell], width: int) -> list[list[_TableCell]]:
    rows: list[list[_TableCell]] = []
    taken: dict[int, int] = {}
    for cell in cells:
        if not rows or taken.get(len(rows), 0) >= width:
            rows.append([])
        rows[-1].append(cell)
        for row in range(len(rows), len(rows) + cell.rows):
            taken[row] = taken.get(row, 0) + cell.columns
    return rows
