"""Where a passage stood in the commit that wrote it, and what stood around it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gitwhy.cache.cached import cached_each
from gitwhy.git.repository import Repository
from gitwhy.source.comments import Comment, comments_of
from gitwhy.text.filenames import is_authored, is_source, is_test, name_of
from gitwhy.text.patterns import verbose
from gitwhy.text.words import terms
from gitwhy.tracing.reasons.reading import Edit, Versions, versions_of
from gitwhy.tracing.reasons.reason import Passage

MOST_FILES_SEARCHED = 6
_MOST_LINES = 200
_MOST_NEW_LINES = 5000
_LONGEST_LINE = 500
_SURROUNDING_LINES = 6
_NEAREST_NEW_LINES = 20
# A comment is about a passage if at most this many lines of code, and no blank line, lie between them.
_LINES_BELOW_A_COMMENT = 4
# The share of a passage's terms that some new lines must have, to be taken for it.
_LIKENESS = 0.5
_COMMENT_SIGNS = ("#", "//", "/*", "* ", "--", '"""', "'''", ";;", "% ", "(*")
_DEFINITION = verbose(
    r"""\s* (?: (?:export|pub|public|private|protected|async|default)\S*[ ] )*
      (?: def | class | func | fn | function | type | package ) [ ]
    | [A-Za-z] [\w *&:<>,]{0,100} [ *] [\w:]+ \( [^;=]* $             # a C function, which is never indented""",
)


class Setting(NamedTuple):
    """A passage as a commit left it."""

    text: str
    surroundings: str
    """The lines around it, and those that open the blocks that it is in."""
    written: str
    """The nearest of the other lines that the commit wrote in this file."""
    new_lines: int
    """How many lines the commit wrote in this file."""
    comments: list[Comment]
    """Those that the commit put in it or just above it."""
    likeness: float = 1.0


def setting_of(repo: Repository, edits: Sequence[Edit], passage: Passage) -> tuple[Edit, Setting] | None:
    """Returns the edit that holds the passage and what it shows, or None if the passage is in none of them."""
    files = [edit for edit in edits if edit.path == passage.path]
    if not files and passage.start is None:
        files = [edit for edit in edits if name_of(edit.path) == name_of(passage.path)]
        files = files or _likeliest_files(edits, passage.path)
    examined = _settings_in(repo, files[:MOST_FILES_SEARCHED], passage).items()
    found = [(edit, setting) for edit, settings in examined for setting in settings]
    return max(found, key=lambda each: each[1].likeness, default=None)


def _likeliest_files(edits: Sequence[Edit], path: str) -> list[Edit]:
    wanted = set(terms(path))
    files = [each for each in edits if is_source(each.path) and is_authored(each.path)]
    files = [each for each in files if is_test(each.path) == is_test(path)]
    return sorted(files, key=lambda each: -len(wanted.intersection(terms(each.path))))


@cached_each("Reading a commit's files")
def _settings_in(repo: Repository, edits: list[Edit], passage: Passage) -> Iterator[tuple[Edit, list[Setting]]]:
    return ((edit, _find(versions, passage)) for edit, versions in versions_of(repo, edits))


def _find(versions: Versions, passage: Passage) -> list[Setting]:
    """Returns the passage's setting in a list, which is empty if it isn't in this file."""
    lines, new = versions.lines, versions.new_indexes()
    if passage.start is None:
        start, stop, likeness = _likeliest_lines(lines, new, passage.text)
    else:
        start, stop, likeness = max(0, passage.start - 1), min(len(lines), passage.end or passage.start), 1.0
    if start >= stop or likeness < _LIKENESS:
        return []
    around = [*_openers(lines, start), *lines[max(0, start - _SURROUNDING_LINES) : stop + _SURROUNDING_LINES]]
    comments = _comments_beside(versions, set(new), start, stop)
    written = [lines[index] for index in sorted(new, key=lambda index: abs(index - start))[:_NEAREST_NEW_LINES]]
    return [Setting(_text_of(lines[start:stop]), _text_of(around), _text_of(written), len(new), comments, likeness)]


def _text_of(lines: Sequence[str]) -> str:
    return "\n".join(line[:_LONGEST_LINE] for line in lines[:_MOST_LINES])


def _likeliest_lines(lines: Sequence[str], new: Sequence[int], text: str) -> tuple[int, int, float]:
    """Returns the slice around some new line that has most of the text's terms, and the share of them that it has."""
    wanted = set(terms(text))
    height = min(text.strip().count("\n") + 1, _MOST_LINES)
    held = {index: wanted.intersection(terms(lines[index][:_LONGEST_LINE])) for index in new[:_MOST_NEW_LINES]}
    best = (0, 0, 0.0)
    for start in (index for index, shared in held.items() if shared):
        window = [index for index in range(start, start + height) if held.get(index)]
        likeness = len(set().union(*(held[index] for index in window))) / len(wanted)
        if likeness > best[2]:
            best = (start, window[-1] + 1, likeness)
    return best


def _openers(lines: Sequence[str], index: int) -> list[str]:
    """Returns the lines above one that are each indented less than the last, such as its function's first."""
    found = []
    depth = len(lines[index]) - len(lines[index].lstrip())
    for line in reversed(lines[max(0, index - _MOST_LINES) : index]):
        words = line.lstrip()
        if words[:1].isalpha() and len(line) - len(words) < depth:
            found.append(line)
            depth = len(line) - len(words)
    return found


def _comments_beside(versions: Versions, new: set[int], start: int, stop: int) -> list[Comment]:
    top = start
    while top > max(0, start - _LINES_BELOW_A_COMMENT - 1) and versions.lines[top - 1].strip():
        top -= 1
    # Parsing the file is the costly part, and most passages have no new comment near them.
    near = [index for index in range(max(0, top - _SURROUNDING_LINES), stop) if index in new]
    if not any(sign in versions.lines[index] for index in near for sign in _COMMENT_SIGNS):
        return []
    comments = [each for each in comments_of(versions.path, versions.content) if each.end > top and each.line <= stop]
    # Only the last comment above the passage is about it, and not one at the end of another line of code.
    above = [each for each in comments if each.end <= start][-1:]
    above = [each for each in above if not follows_code(each, versions.lines)]
    beside = [each for each in [*above, *(each for each in comments if each.end > start)] if is_new(each, new)]
    return [each._replace(documents=is_documentation(each, versions.lines)) for each in beside]


def is_documentation(comment: Comment, lines: Sequence[str]) -> bool:
    """Returns whether the comment describes a definition, as a plain one does in Go or C by standing just above it."""
    below = "".join(lines[comment.end : comment.end + 1])
    # Sphinx documents an attribute with `#:`.
    is_marked = comment.documents or lines[comment.line - 1].lstrip().startswith("#:")
    return is_marked or bool(_DEFINITION.match(below[:_LONGEST_LINE]))


def is_new(comment: Comment, new: set[int]) -> bool:
    """Returns whether at least half of the comment's lines are at these indexes."""
    worded = [comment.line - 1 + offset for offset, line in enumerate(comment.lines) if line]
    return 2 * len(new.intersection(worded)) >= len(worded)


def follows_code(comment: Comment, lines: Sequence[str]) -> bool:
    """Returns whether the comment starts at the end of a line of code."""
    line = lines[comment.line - 1]
    before = line.partition(comment.lines[0])[0] if comment.lines[0] else line
    return any(map(str.isalnum, before.strip().lstrip("rub")))
