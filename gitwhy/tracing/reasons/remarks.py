"""The comments that say something of a passage: those that a commit put there, and those that are there today."""

import re
from collections.abc import Iterator, Sequence

from gitwhy.cache.cached import cached_each
from gitwhy.git.repository import Repository
from gitwhy.source import rationale
from gitwhy.source.comments import Comment, comments_of
from gitwhy.source.rationale import Remark
from gitwhy.text.filenames import is_authored, is_source, is_test
from gitwhy.text.patterns import verbose
from gitwhy.text.prose import CAUSE, reason_strength, shorten
from gitwhy.tracing.reasons.passages import is_documentation, is_new
from gitwhy.tracing.reasons.reading import Edit, Versions, versions_of
from gitwhy.tracing.reasons.signals import explaining
from gitwhy.tracing.reasons.topic import Topic, closeness, telling_terms

MOST_FILES = 4
_FEWEST_WORDS = 3
_CHARACTERS = 500
_NOT_PROSE = verbose(
    r"""copyright | SPDX- | licen[sc]ed[ ]under | -\*- | ^vim?:   # a licence, or for an editor
    | ^(?:noqa|type:|pylint|eslint|biome-|prettier|nolint|NOLINT|@ts-|pragma|fmt:|clang-format)   # for a tool
    | [;{}]$ | ^[\w.]+\(.*\)$ | ^[\w.]+[ ]=[ ]                        # code that was commented out""",
    re.I,
)


def best_remark(comments: Sequence[Comment]) -> Remark | None:
    """Returns the comment that explains most, or else the first that is prose, with a strength of 0."""
    if explicit := rationale.reasons(comments):
        best = max(explicit, key=lambda remark: remark.strength)
        return best._replace(strength=max(best.strength, CAUSE))
    found = [
        Remark(comment.line, comment.end, shorten(comment.text, _CHARACTERS), explaining(comment.text))
        for comment in comments
        if not comment.documents and is_prose(comment)
    ]
    return max(found, key=lambda remark: remark.strength, default=None)


def is_prose(comment: Comment) -> bool:
    """Returns whether the comment is some words for a reader, and no licence, directive or disabled code."""
    return len(comment.text.split()) >= _FEWEST_WORDS and not _NOT_PROSE.search(comment.text)


def added_remark(repo: Repository, edits: Sequence[Edit], topic: Topic) -> tuple[Edit, Remark] | None:
    """Returns the comment, of all that a commit added to code, that best gives a reason for the topic."""
    files = [edit for edit in edits if is_source(edit.path) and is_authored(edit.path) and not is_test(edit.path)]
    files.sort(key=lambda edit: -len(topic.keys() & telling_terms(edit.path)))
    examined = _reasons_added_by(repo, files[:MOST_FILES]).items()
    found = [(edit, remark) for edit, remarks in examined for remark in remarks]
    near = closeness(topic, [telling_terms(remark.text) for _, remark in found])
    if not found or not (any(near) or len(found) == len(files) == 1):
        return None
    return found[max(range(len(found)), key=lambda index: (near[index], found[index][1].strength))]


@cached_each("Reading comments")
def _reasons_added_by(repo: Repository, edits: list[Edit]) -> Iterator[tuple[Edit, list[Remark]]]:
    return ((edit, _reasons_added(versions)) for edit, versions in versions_of(repo, edits))


def _reasons_added(versions: Versions) -> list[Remark]:
    new = versions.new_indexes()
    # Parsing the file is the costly part, and most edits add no word of a reason.
    written = " ".join(versions.lines[index] for index in new)
    if not reason_strength(written) and not any(marker in written for marker in rationale.MARKERS):
        return []
    indexes = set(new)
    added = (each for each in comments_of(versions.path, versions.content) if is_new(each, indexes))
    return rationale.reasons(each._replace(documents=is_documentation(each, versions.lines)) for each in added)
