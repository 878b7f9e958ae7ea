"""Reads a record's name, number and id from its path."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from gitwhy.text.filenames import folder_of, name_of, stem_of
from gitwhy.text.patterns import pattern, verbose

# 2024-01-05-use-x, adr-20240105-use-x
DATED = verbose(r"(?:adr[-_ ]?)? (?:19|20)\d\d (?P<separator>[-_.]?) [01]\d (?P=separator) [0-3]\d (?!\d)", re.I)
NUMBERED = verbose(
    r"""
    (?P<prefix>
        (?:[a-z]+[-_ ]){0,2}? adr [-_ ]? (?:[a-z]+-)?       # adr-7, odh-adr-ops-7
      | (?-i:[A-Z]{1,8}[-_]?)                               # ARCH-7
      | [a-z]{1,8}[-_] (?=\d{3})                            # arch-007, but not step-7
      | )
    (?P<number>\d{1,6}) (?!\d|\.\d)                         # not a version, such as 1.2
    """,
    re.I,
)
_NUMBER_AFTER_DATE = pattern(r"_(?P<number>\d{3,4}(?=-)|0\d{2,3}(?=_))")  # _007-use-x, _007_use_x, but not _2025_plan
_FRONT_PAGES = ("readme", "index", "_index")
_MAIN_PAGES = ("adr", "decision", "record", "decision-record")
# One answer asks about each record's path a dozen times.
_CACHED_PATHS = 20_000


@lru_cache(maxsize=_CACHED_PATHS)
def has_own_folder(path: str) -> bool:
    """Returns whether a file is the main page of its own folder, as in `0007-use-x/README.md`."""
    stem, folder = stem_of(path).lower(), name_of(folder_of(path)).lower()
    return bool(folder) and (stem in _FRONT_PAGES or (stem in (*_MAIN_PAGES, folder) and is_numbered(folder)))


def is_front_page(path: str) -> bool:
    """Returns whether a file is a README or an index, in any language, as `README.fr.md` is."""
    return stem_of(path).lower().partition(".")[0] in _FRONT_PAGES


@lru_cache(maxsize=_CACHED_PATHS)
def name_of_record(path: str) -> str:
    """Returns the name of a record's file without its extension, or that of its own folder."""
    return name_of(folder_of(path)) if has_own_folder(path) else stem_of(path)


def home_of(path: str) -> str:
    """Returns the folder that holds this record and its siblings."""
    return folder_of(folder_of(path) if has_own_folder(path) else path)


def is_numbered(name: str) -> bool:
    """Returns whether a name opens with a number or a date."""
    return bool(DATED.match(name) or NUMBERED.match(name))


def number_of(path: str) -> int | None:
    """Returns the number in a record's name, if there is one. A date is not a number."""
    name = name_of_record(path)
    dated = DATED.match(name)
    match = _NUMBER_AFTER_DATE.match(name, dated.end()) if dated else NUMBERED.match(name)
    return int(match["number"]) if match else None


def prefix_of(path: str) -> str:
    """Returns the letters before the number, as `arch` in `ARCH-001-x.md`; nothing if there are none, or for `adr`."""
    match = NUMBERED.match(name_of_record(path))
    prefix = match["prefix"].lower().strip("-_ ") if match else ""
    return "" if prefix == "adr" else prefix


def name_without_number(path: str) -> str:
    """Returns what follows the number or date in a record's name, which a renumbering leaves as it is."""
    name = name_of_record(path)
    numbering = DATED.match(name) or NUMBERED.match(name)
    return name[numbering.end() :] if numbering else name


def series_of(path: str) -> str:
    """Returns the series that a record's number counts in: `rfc` for `RFC-7.md` or `rfcs/7.md`; nothing for ADRs."""
    prefix = prefix_of(path)
    if "adr" in prefix or name_of_record(path).lower().startswith("adr"):
        return ""
    return prefix or ("rfc" if name_of(home_of(path)).lower() in ("rfc", "rfcs") else "")


def ids_of(paths: Iterable[str]) -> dict[str, str]:
    """Returns each path's id: the record's name, with leading folders only where two would collide."""
    parts = {path: [*filter(None, home_of(path).split("/")), name_of_record(path)] for path in paths}
    ids = {path: names[-1] for path, names in parts.items()}
    depth = 1
    while colliding := _colliding(ids):
        depth += 1
        for path in colliding:
            # Two files that differ only in their extension get their whole paths as ids.
            is_exhausted = depth > len(parts[path]) + 1
            ids[path] = path if is_exhausted else "/".join(parts[path][-depth:])
    return ids


def _colliding(ids: dict[str, str]) -> list[str]:
    uses = Counter(ids.values())
    return [path for path, name in ids.items() if uses[name] > 1]
