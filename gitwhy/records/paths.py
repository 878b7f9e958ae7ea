"""Finds the paths that a record declares as its scope, and those that it mentions."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import unquote

from gitwhy.records.document import Mentions
from gitwhy.records.front_matter import SCOPE_KEYS, FrontMatter
from gitwhy.records.headings import PATHS_LABEL, SectionRole, fold
from gitwhy.records.markup import Line
from gitwhy.records.outline import BULLET, Outline, Section
from gitwhy.text.filenames import is_document
from gitwhy.text.globs import check_patterns
from gitwhy.text.patterns import pattern, verbose

_MOST_MENTIONS = 2000
_MENTION_CHARACTERS = 400

_LABEL = verbose(rf"[\s>*+_|:-]*+ {PATHS_LABEL} [*_]*+ \s*+ [:|] [*_]*+ \s")  # "**Applies to:** "
_ENTRY = pattern(r"(?:\{[^{}]*+\}|[^,\n])++")  # Commas separate entries, but not inside braces.
_QUOTED_ENTRY = pattern(r"(?:[\s,*|\[]|and )*+`++([^`]++)`+")  # "`a`", ", and `b`"
_OPENING_LINK = pattern(r"^\[([^\]]+)\]\([^)]*\)")
_REMARK = pattern(r" [-—–(#|]|: ")  # "src/a.py - the parser"
_ESCAPED_MARK = pattern(r"\\([*_])")
_LIKE_A_PATH = pattern(r"[/*]|\.\w")
_PLACEHOLDER = pattern(r"(?:none|n/a|tbd|todo|null|~|all|-+|\.\.\.|<.*>|\{\{.*\}\}|\{[\w ]*\})\.?", re.I)
# Other tools use `scope:` for words such as `org` or `ui/ux`. Ours hold a star, or name a folder or a file.
_SURELY_A_PATH = verbose(r"(?=\S*+$) (?: [^*]*+\*.* | .*/ | [^/]*+/.+\.\w++ )")

_BACKGROUND_HEADING = verbose(r"""
    \b (?: history | change[ ]?log | revisions? | motivation | drivers | prior[ ]art | further[ ]reading | resources
         | current[ ](?:state|situation) | status[ ]quo ) \W*$
""")
_BACKGROUND_LABEL = verbose(
    r"[\s>*+_|-]*+ (?: relate[sd](?:[ ]\w+)? | see[ ]also | references? | links? | context | background ) [*_]* :", re.I
)
_AND_DECISION = pattern(r"(?:and|&) decision$")

_WORD = verbose(r"""
    https?:// [^\s<>()`\]\["']++
  | (?: [\w.@+/\\-]++ | (?<=/)\[[\w.]++\] | %20 )++         # src/a.py, app/[id]/page.tsx, my%20file.py
""")
_PATH_WITH_SPACES = pattern(r"`([^` ]{1,200}/[^`]{0,200} [^`]{1,200}+)`")
_TEXT_OF_WEB_LINK = pattern(r"\[[^\[\]]{0,300}+\](?=\(https?:)|`[^`<]{1,300}(?= <https?:)")
_FILE_NAME = verbose(r"""
    .*/.*                   # src/auth
  | .*\w\.[A-Za-z]\w*       # setup.py
  | \.\w{3,}                # .gitignore
  | [A-Z][a-z]+file         # Makefile
""")


def declared_scope(outline: Outline) -> list[str]:
    """Returns the patterns in the front matter, under a heading such as "Affected paths", and after such a label."""
    entries = _in_front_matter(outline.front)
    for section in outline.sections:
        lines = outline.lines[section.start + 1 : section.stop]
        if section.role is SectionRole.PATHS:
            entries += (entry for line in lines for entry in _under_heading(line))
        elif outline.in_header(section):
            entries += (entry for line in lines for entry in _after_label(line))
    kept = [entry for entry in entries if entry and not _PLACEHOLDER.fullmatch(entry)]
    # The last match wins, so of two equal entries the later one is kept.
    scope = list(dict.fromkeys(reversed(kept)))[::-1]
    check_patterns(scope)
    return scope


def mentions(outline: Outline) -> Mentions:
    """Returns the words and links that may name a file. Code blocks and background sections are skipped."""
    sections = [section for section in outline.sections if not _is_background(section)]
    decision = [section for section in sections if section.within(SectionRole.DECISION)]
    decision = [section for section in decision if not section.within(SectionRole.CONSEQUENCES, SectionRole.RATIONALE)]
    return Mentions(_names_in(_own_lines(outline, sections)), _names_in(_own_lines(outline, decision)))


def _names_in(lines: Iterable[str]) -> tuple[str, ...]:
    names = map(_as_path, dict.fromkeys(word for text in lines for word in _words(text)))
    return tuple(dict.fromkeys(filter(_may_be_a_file, names)))[:_MOST_MENTIONS]


def _is_background(section: Section) -> bool:
    """Returns whether a section is background: what led to the decision, or what else to read."""
    title = fold(section.title)
    if section.role is SectionRole.CONTEXT and _AND_DECISION.search(title):
        return False
    return section.within(SectionRole.CONTEXT, SectionRole.OPTIONS, SectionRole.LINKS) or bool(
        _BACKGROUND_HEADING.search(title)
    )


def _in_front_matter(front: FrontMatter) -> list[str]:
    entries = [entry.strip() for value in front.values(*SCOPE_KEYS) for entry in _ENTRY.findall(value)]
    entries += (value for value in front.values("scope") if _SURELY_A_PATH.fullmatch(value))
    return [entry for entry in entries if " " not in entry or _LIKE_A_PATH.search(entry)]


def _under_heading(line: Line) -> list[str]:
    """Returns the entries on a line of a section of paths. There, a list item may be a bare word."""
    text, is_item = _without_bullet(line.text)
    if line.code:
        return [] if text.startswith(("```", "~~~", "#")) else [text.partition(" #")[0].strip()]
    return _quoted_entries(text) or [word for word in _bare_entries(text) if is_item or _LIKE_A_PATH.search(word)]


def _after_label(line: Line) -> list[str]:
    label = None if line.code else _LABEL.match(fold(line.text))
    if not label:
        return []
    text, _ = _without_bullet(line.text[label.end() :].rstrip("| "))
    if quoted := _quoted_entries(text):
        return [entry for entry in quoted if any(mark in entry for mark in "/*.")]
    return [word for word in _bare_entries(text) if _LIKE_A_PATH.search(word)]


def _without_bullet(text: str) -> tuple[str, bool]:
    bullet = BULLET.match(text)
    return (text[bullet.end() :].strip(), True) if bullet else (text.strip(), False)


def _quoted_entries(text: str) -> list[str]:
    """Returns the entries in backticks that `text` opens with. A remark may follow them."""
    found = []
    position = 0
    while quoted := _QUOTED_ENTRY.match(text, position):
        found.append(quoted[1].strip())
        position = quoted.end()
    return found


def _bare_entries(text: str) -> list[str]:
    """Returns the words between commas that `text` opens with, or none if it is prose."""
    head = _REMARK.split(_OPENING_LINK.sub(r"\1", text.lstrip("| ")), maxsplit=1)[0]
    words = [word.strip() for word in _ENTRY.findall(_ESCAPED_MARK.sub(r"\1", head))]
    return [] if any(" " in word for word in words) else words


def _own_lines(outline: Outline, sections: Iterable[Section]) -> Iterator[str]:
    for section in sections:
        yield section.title
        yield from (text for _, text in outline.text_lines(section) if not _BACKGROUND_LABEL.match(text))


def _words(text: str) -> list[str]:
    # The text of a web link names a file on that site, not one in this repository.
    text = _TEXT_OF_WEB_LINK.sub(" ", text)
    words = (word for word in text.split() if not word.isalpha() or word.endswith("file"))
    return [*_PATH_WITH_SPACES.findall(text), *_WORD.findall(" ".join(words))]


def _as_path(word: str) -> str:
    return unquote(word.partition("#")[0]).replace("\\_", "_").replace("\\", "/").rstrip(".,;:")


def _may_be_a_file(name: str) -> bool:
    if len(name) >= _MENTION_CHARACTERS or not _FILE_NAME.fullmatch(name) or is_document(name):
        return False
    # A link counts only where a forge shows a file or a folder.
    return "://" not in name or "/blob/" in name or "/tree/" in name
