"""Reads the dates in a status line, after `fold`."""

import re
from datetime import date

from gitwhy.text.patterns import verbose

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTH = rf"(?:{'|'.join(_MONTHS)})[a-z]*"
# A group's first letter says which part it holds: year, month or day.
_DATE = verbose(rf"""
    (?P<y1>\d{{4}}) [-/.] (?P<m1>\d\d?) [-/.] (?P<d1>\d\d?)                             # 2024-01-25
  | (?P<d2>\d\d?) (?P<separator>[-/.]) (?P<m2>\d\d?) [-/.] (?P<y2>\d{{4}})              # 25.01.2024, 01/25/2024
  | (?P<d3>\d\d?) (?:st|nd|rd|th)? [ -] (?P<m3>{MONTH}) [ ,-]+ (?P<y3>\d{{4}})          # 25th january 2024
  | (?P<m4>{MONTH}) \.? [ ] (?P<d4>\d\d?) (?:st|nd|rd|th)? ,? [ ] (?P<y4>\d{{4}})       # jan. 25, 2024
""")


def has_date(text: str) -> bool:
    """Returns whether `text` holds something that is written like a date."""
    return bool(_DATE.search(text))


def dates_in(text: str) -> list[date | None]:
    """Returns each date in `text`. None stands for one that is impossible, or can be read two ways like 01/02/2024."""
    return [_date_of(match) for match in _DATE.finditer(text)]


def opening_date(text: str) -> date | None:
    """Returns the date that `text` starts with, if there is a clear one."""
    match = _DATE.match(text)
    return _date_of(match) if match else None


def _date_of(match: re.Match[str]) -> date | None:
    parts = {name[0]: value for name, value in match.groupdict().items() if value}
    day = int(parts["d"])
    month = int(parts["m"]) if parts["m"].isdigit() else _MONTHS.index(parts["m"][:3]) + 1
    # With dots the day always comes first. Otherwise it is the number that can't be a month.
    if match["separator"] in ("-", "/"):
        if day != month and max(day, month) <= len(_MONTHS):
            return None
        day, month = max(day, month), min(day, month)
    try:
        return date(int(parts["y"]), month, day)
    except ValueError:
        return None
