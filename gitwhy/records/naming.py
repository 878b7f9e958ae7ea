"""What a record's path says: its id, its number, and the set of records it belongs to."""

import re
from collections import Counter
from collections.abc import Iterable

from gitwhy.text.filenames import folder_of, name_of, stem_of

DATED = re.compile(r"(?:adr[-_ ]?)?(?:19|20)\d\d([-_.]?)[01]\d\1[0-3]\d(?!\d)", re.I)
NUMBERED = re.compile(
    r"((?:[a-z]+[-_ ]){0,2}?adr[-_ ]?(?:[a-z]+-)?|(?-i:[A-Z]{1,8}[-_]?)|[a-z]{1,8}[-_](?=\d{3})|)(\d{1,6})(?!\d|\.\d)",
    re.I,
)
_FRONT_PAGES = ("readme", "index", "_index")
_MAIN_PAGES = ("adr", "decision", "record", "decision-record")


def has_own_folder(path: str) -> bool:
    stem, folder = stem_of(path).lower(), name_of(folder_of(path)).lower()
    return bool(folder) and (stem in _FRONT_PAGES or (stem in (*_MAIN_PAGES, folder) and is_numbered(folder)))


def is_front_page(path: str) -> bool:
    return stem_of(path).lower().partition(".")[0] in _FRONT_PAGES


def name_of_record(path: str) -> str:
    return name_of(folder_of(path)) if has_own_folder(path) else stem_of(path)


def home_of(path: str) -> str:
    """The folder that holds this record and its siblings."""
    return folder_of(folder_of(path) if has_own_folder(path) else path)


def is_numbered(name: str) -> bool:
    return bool(DATED.match(name) or NUMBERED.match(name))


def number_of(path: str) -> int | None:
    name = name_of_record(path)
    dated = DATED.match(name)
    match = re.match(r"(_)(\d{3,4})-", name[dated.end() :]) if dated else NUMBERED.match(name)
    return int(match[2]) if match else None


def prefix_of(path: str) -> str:
    """The letters before the number, as `arch` in `ARCH-001-x.md`; empty for none or `adr`."""
    match = NUMBERED.match(name_of_record(path))
    prefix = match[1].lower().strip("-_ ") if match else ""
    return "" if prefix == "adr" else prefix


def ids_of(paths: Iterable[str]) -> dict[str, str]:
    """A record's name, with leading folders only where two would collide."""
    parts = {path: [*filter(None, home_of(path).split("/")), name_of_record(path)] for path in paths}
    ids = {path: names[-1] for path, names in parts.items()}
    for depth in range(2, max(map(len, parts.values()), default=0) + 3):
        uses = Counter(ids.values())
        for path in [path for path in ids if uses[ids[path]] > 1]:
            ids[path] = "/".join(parts[path][-depth:]) if depth <= len(parts[path]) + 1 else path
    return ids
