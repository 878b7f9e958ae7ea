"""Suggests a record's scope: a few folders and patterns that cover the files related to it."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from gitwhy.linking.inference import Inferred
from gitwhy.text.filenames import extension_of, folder_of, is_test, name_of, stem_of
from gitwhy.text.inert import inert_line

_MOST_PATTERNS = 4
_STRONG = 2.5
_NEAR_BEST = 2.0
"""A scope binds, so only strong links count, and only those within this much of the record's strongest."""
_FEWEST_FILES = 3
_RELATED_SHARE = 0.6
"""A folder or a pattern is suggested if this share of the source files that it matches relate to the record."""
_NAME_WORD = r"[A-Z]?[a-z]{3,}"
_WILDCARDS = frozenset("*?[]{}!\\")


def patterns_for(links: Mapping[str, Inferred], source_files: Sequence[str]) -> dict[str, str]:
    """Returns the patterns that cover a record's strongest links, each with its reason."""
    usable = (path for path in links if not is_test(path) and inert_line(path) == path and "`" not in path)
    ranked = sorted(usable, key=lambda path: (-links[path].strength, path))
    least = max(_STRONG, links[ranked[0]].strength - _NEAR_BEST) if ranked else _STRONG
    found: dict[str, str] = {}
    covered: set[str] = set()
    for path in ranked:
        if links[path].strength < least or len(found) == _MOST_PATTERNS:
            break
        if path not in covered:
            pattern, files = _best_pattern(path, links, source_files)
            related = sum(each in links for each in files)
            tally = f"{related} of its {len(files)} source files relate; {name_of(path)}: " if pattern != path else ""
            found[pattern] = tally + links[path].reason
            covered.update(files)
    return found


def _best_pattern(path: str, links: Mapping[str, Inferred], source_files: Sequence[str]) -> tuple[str, list[str]]:
    """Returns the pattern for a file that matches the most related files and few others, and its matches."""
    best, most = (path, [path]), _FEWEST_FILES - 1
    for pattern, matches in _patterns_around(path):
        files = list(filter(matches, source_files))
        related = sum(each in links for each in files)
        if related > most and related >= _RELATED_SHARE * len(files):
            best, most = (pattern, files), related
    return best


def _patterns_around(path: str) -> Iterator[tuple[str, Callable[[str], object]]]:
    """Yields the folders above a file, and then patterns for the files beside it that share a word of its name."""
    if _WILDCARDS.intersection(path):
        return
    above = folder = folder_of(path)
    while above:
        yield f"{above}/", re.compile(re.escape(f"{above}/")).match
        above = folder_of(above)
    extension = extension_of(path)
    for word in re.findall(_NAME_WORD, stem_of(path)) if folder and path.endswith(f".{extension}") else ():
        pattern = f"{folder}/*{word}*.{extension}"
        yield pattern, re.compile("[^/]*".join(map(re.escape, pattern.split("*")))).fullmatch
