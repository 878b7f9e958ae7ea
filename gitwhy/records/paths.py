"""The files that a record declares or mentions."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from gitwhy.records.front_matter import SCOPE_KEYS
from gitwhy.records.outline import BULLET, Outline
from gitwhy.records.vocabulary import PATHS_LABEL, Role, fold
from gitwhy.text.filenames import is_document

_LABEL = re.compile(rf"[\s>*+_|:-]*(?:{PATHS_LABEL})[*_]*\s*[:|][*_]*\s")
_QUOTED = re.compile(r"(?:[\s,*|\[]|and )*`+([^`]+)`+")
_ENTRY = re.compile(r"(?:\{[^{}]*\}|[^,\n])+")
_NOTHING = re.compile(r"(?i)(?:none|n/a|tbd|todo|null|~|all|-+|\.\.\.|<.*>|\{\{.*\}\}|\{[\w ]*\})\.?")
_PATH = re.compile(r"https?://[^\s<>()`\]\[\"']+|(?:[\w.@+/\\-]|(?<=/)\[[\w.]+\]|%20)+")
_NAMELIKE = re.compile(r".*/.*|.*\w\.[A-Za-z]\w*|\.\w{3,}|[A-Z][a-z]+file")
_MOST_MENTIONS = 2000


def declared_scope(outline: Outline) -> list[str]:
    entries = [entry for value in outline.front.values(*SCOPE_KEYS) for entry in _ENTRY.findall(value)]
    # Other tools use `scope:` for words such as `org` or `backend`.
    entries += [value for value in outline.front.values("scope") if re.fullmatch(r"\S*(?:\*\S*|/|/\S+\.\w+)", value)]
    entries = [entry for entry in map(str.strip, entries) if " " not in entry or re.search(r"[/*]|\.\w", entry)]
    for section in outline.sections:
        for line in outline.lines[section.start + 1 : section.stop]:
            if section.role is Role.PATHS:
                entries += _entries(line.text, line.code, loose=True)
            elif section.start < outline.header_stop and not line.code and (label := _LABEL.match(fold(line.text))):
                entries += _entries(line.text[label.end() :].rstrip("| "), False, loose=False)
    kept = [entry for entry in entries if entry and not _NOTHING.fullmatch(entry)]
    # The last match wins, so of two equal entries the later one is kept.
    return list(dict.fromkeys(reversed(kept)))[::-1]


def _entries(text: str, code: bool, loose: bool) -> list[str]:
    """The paths that a line opens with; a remark may follow them. `loose` lets a list item be a bare word."""
    bullet = BULLET.match(text)
    text = text[bullet.end() if bullet else 0 :].strip()
    if code:
        return [] if text.startswith(("```", "~~~", "#")) else [text.partition(" #")[0].strip()]
    found = []
    position = 0
    while quoted := _QUOTED.match(text, position):
        found.append(quoted[1].strip())
        position = quoted.end()
    if found:
        return found if loose else [entry for entry in found if re.search(r"[/*.]", entry)]
    head = re.split(r" [-—–(#|]|: ", re.sub(r"^\[([^\]]+)\]\([^)]*\)", r"\1", text.lstrip("| ")))[0]
    words = [re.sub(r"\\([*_])", r"\1", word.strip()) for word in _ENTRY.findall(head)]
    if any(" " in word for word in words):
        return []
    return [word for word in words if (loose and bullet) or re.search(r"[/*]|\.\w", word)]


def mentions(outline: Outline) -> tuple[str, ...]:
    """Code blocks hold examples, and rejected options name what is not governed, so neither is read."""
    return tuple(dict.fromkeys(_mentions(outline)))[:_MOST_MENTIONS]


def _mentions(outline: Outline) -> Iterator[str]:
    for section in outline.sections:
        if section.within(Role.OPTIONS):
            continue
        for text in (section.title, *(text for _, text in outline.text_lines(section))):
            # The text of a link to elsewhere names a file of that other place.
            text = re.sub(r"\[[^\[\]]{0,300}\](?=\(https?:)|`[^`<]{1,300}(?= <https?:)", " ", text)
            spaced = re.findall(r"`([^` ]{1,200}/[^`]{0,200} [^`]{1,200})`", text)
            for word in [*spaced, *_PATH.findall(text)]:
                name = unquote(word.partition("#")[0]).replace("\\_", "_").replace("\\", "/").rstrip(".,;:")
                if (
                    len(name) < 400
                    and _NAMELIKE.fullmatch(name)
                    and not is_document(name)
                    and ("://" not in name or re.search("/(?:blob|tree)/", name))
                ):
                    yield name
