"""Which files are changelogs, and the entries in their text."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gitwhy.text.filenames import extension_of, folder_of, is_test, is_vendored, name_of, stem_of
from gitwhy.text.patterns import pattern, verbose

_LOG_NAME = verbose(
    r"""(?: \d+[-_] )?                                # 00-RELEASENOTES
    (?: change[-_]?logs? | changes | history | news | releases | rel(?:ease)?[-_]?notes | whats[-_]?new )
    (?: [-_.] (?: v?\d[\w.]* | unreleased | pending | next | dev | old | archive ) )?""",
    re.I,
)
_LOG_FOLDER = verbose(
    r"""[._]? (?: change[-_]?logs? | changes | changesets? | news | newsfragments | releases | rel(?:ease)?[-_]?notes
    | whats[-_]?new | upcoming[-_]changes | unreleased ) (?: \.d )?""",
    re.I,
)
_PROSE = ("", "md", "markdown", "mdx", "rst", "txt", "adoc", "asciidoc", "rdoc", "org", "textile")
# towncrier names a fragment `4718.bugfix`; reno, changie and GitLab write theirs in YAML.
_FRAGMENTS = ("bugfix", "feature", "removal", "misc", "fix", "change", "security", "breaking", "bug", "yml", "yaml")
_NOT_ENTRIES = ("readme", "template", "_template", "index", "config", ".gitkeep", ".gitignore", ".keep")

_BULLET = pattern(r"\s*(?:[-*+•o]|\d{1,3}[.)])\s+(?=\S)")
_RULE = pattern(r"\s*([-=~^+*#_])\1{2,}\s*$")
_HEADING = pattern(r"#{1,6} |={1,6} |\*\*[^*]+\*\*:?\s*$|[\w /&-]{1,40}:\s*$")
_NOT_PROSE = verbose(
    r"""\s* (?: \[[^\]]+\]:[ ] | \.\.[ ] | ``` | <!-- | \|            # a link's target, a directive, a fence, a table
    | ['"][^'"]+['"]:[ ](?:major|minor|patch)\s*$                     # a changeset's front matter
    | (?:kind|time|type|author|merge_request|pr|issues?|area|component):[ ] )""",
    re.I,
)
_YAML_KEY = pattern(r"^(?:(?:title|body|summary|description|message|note): +)?(?:[|>][-+]? )?")
_VERSION = pattern(r"(?<![\w.])v?(\d+\.\d+(?:\.\d+){0,2}(?:[-.]?(?:alpha|beta|rc|a|b|pre)[.-]?\d*)?)(?!\w|\.\w)")
_VERSION_LINE = pattern(r"(?i)(?:version |release |changes (?:in|with) (?:\S+ )?|\S+ )?\[?v?\d+\.\d")
_UNRELEASED = pattern(r"(?i)\W*(?:unreleased|dev|development|next|upcoming|tbd|master|main|head|in progress)\b")
_LINK = pattern(r"!?\[((?:[^\[\]]|\[[^\]]*\]){1,200})\](?:\([^)\s]*\)|\[[^\]]*\])")
_ROLE = pattern(r":(?:issue|pr|pull|gh|bug|ticket):`#?(\d+)`")
_THANKS = pattern(r"(?i)\W*(?:(?:a |special |many |big |huge )*thank(?:s| you)|kudos|shout-?out)\b")
_MOST_LINES = 30
_MOST_CHARACTERS = 2000
_LONGEST_HEADING = 300
_LONGEST_VERSION_LINE = 80


class Entry(NamedTuple):
    """One change that a changelog tells of, on lines counted from 1."""

    text: str
    start: int
    end: int
    version: str
    """Empty if it is unreleased, or can't be told."""


def is_log_folder(name: str) -> bool:
    """Returns whether a folder of this name holds release notes, or fragments of them."""
    return bool(_LOG_FOLDER.fullmatch(name))


def is_changelog(path: str) -> bool:
    """Returns whether the path is that of a changelog, of one release's notes, or of a fragment."""
    name, extension = name_of(path), extension_of(path)
    if is_vendored(path) or is_test(path):
        return False
    if _LOG_NAME.fullmatch(stem_of(path) if extension in _PROSE else name):
        return True
    is_text = extension in _PROSE or extension in _FRAGMENTS or extension.isdigit()
    in_folder = any(map(is_log_folder, folder_of(path).split("/")))
    return in_folder and is_text and stem_of(path).lower() not in _NOT_ENTRIES


def entries_at(path: str, lines: Sequence[str], indexes: Iterable[int]) -> list[Entry]:
    """Returns the entries that hold the lines at these ascending indexes, each once."""
    found: list[Entry] = []
    version, scanned = _version_in(stem_of(path) if extension_of(path) in _PROSE else name_of(path)), 0
    for index in indexes:
        if (found and index < found[-1].end) or not _is_prose(lines, index):
            continue
        start, stop = _bounds(lines, index)
        version, scanned = _version_above(lines, start, scanned, version), start
        words = " ".join(" ".join(lines[start:stop])[:_MOST_CHARACTERS].split())
        if bullet := _BULLET.match(words):
            words = words[bullet.end() :]
        words = _ROLE.sub(r"#\1", _LINK.sub(r"\1", _YAML_KEY.sub("", words))).replace("\\#", "#")
        found.append(Entry(words, start + 1, stop, version))
    return [entry for entry in found if " " in entry.text and not _THANKS.match(entry.text)]


def release_headings(lines: Sequence[str]) -> list[tuple[int, str]]:
    """Returns the index and the version of each heading of a release."""
    numbered = (index for index, line in enumerate(lines) if _VERSION.search(line) and _is_heading(lines, index))
    return [(index, version) for index in numbered if (version := _version_above(lines, index + 1, index, ""))]


def _is_heading(lines: Sequence[str], index: int) -> bool:
    line = lines[index]
    if not line.strip() or len(line) > _LONGEST_HEADING or _BULLET.match(line):
        return False
    is_underlined = index + 1 < len(lines) and _RULE.match(lines[index + 1])
    follows_a_gap = index == 0 or not lines[index - 1].strip() or _RULE.match(lines[index - 1])
    is_version = follows_a_gap and len(line) <= _LONGEST_VERSION_LINE and _VERSION_LINE.match(line) and line[-1] != "."
    return bool(is_underlined or is_version or _HEADING.match(line))


def _is_prose(lines: Sequence[str], index: int) -> bool:
    line = lines[index]
    return bool(line.strip()) and not (_RULE.match(line) or _NOT_PROSE.match(line) or _is_heading(lines, index))


def _bounds(lines: Sequence[str], index: int) -> tuple[int, int]:
    """Returns the slice of the list item or paragraph around a line."""
    start, stop = index, index + 1
    while start > max(0, index - _MOST_LINES) and not _BULLET.match(lines[start]) and _is_prose(lines, start - 1):
        start -= 1
    while stop < min(len(lines), index + _MOST_LINES) and _is_prose(lines, stop) and not _BULLET.match(lines[stop]):
        stop += 1
    return start, stop


def _version_above(lines: Sequence[str], index: int, top: int, otherwise: str) -> str:
    for above in range(index - 1, top - 1, -1):
        if _is_heading(lines, above):
            if _UNRELEASED.match(lines[above]) or "unreleased" in lines[above].lower().partition("](")[0]:
                return ""
            if version := _version_in(lines[above].partition("](")[0]):
                return version
    return otherwise


def _version_in(text: str) -> str:
    match = _VERSION.search(text)
    return match[1] if match else ""
