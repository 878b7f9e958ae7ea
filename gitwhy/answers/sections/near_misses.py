"""For a path that doesn't exist: where it went, or what may have been meant."""

from collections import defaultdict
from difflib import get_close_matches

from gitwhy.answers.subject import Subject
from gitwhy.answers.target import Target
from gitwhy.answers.types import PathAnswer
from gitwhy.context.snapshot import Snapshot
from gitwhy.ledger.renames import names_today
from gitwhy.text.filenames import folder_of, name_of

_SHOWN = 3
_SIMILAR_NAMES = 5
_LEAST_LIKENESS = 0.7
# Comparing takes quadratic time, and nobody mistypes more than this.
_NAME_CHARACTERS = 100
_PATH_CHARACTERS = 300


def add_near_misses(answer: PathAnswer, subject: Subject) -> None:
    """Sets `did_you_mean`, if the first target is missing and something is near it."""
    if not subject.target.exists and (near := near_misses(subject.inquiry.snapshot, subject.target)):
        answer["did_you_mean"] = near


def near_misses(snapshot: Snapshot, target: Target) -> list[str]:
    """The present name of a file that was moved, or the paths most like one that never was."""
    files = snapshot.tree.files
    if target.lineage.changes:
        last = target.lineage.changes[0]
        if target.is_folder or not last.other:
            return []
        return [path for path in names_today(snapshot.history, [last.other], last.commit.seq).values() if path in files]
    by_name = defaultdict(list)
    for path in (*files, *set(map(folder_of, files)) - {""}):
        by_name[name_of(path).lower()].append(path)
    name = name_of(target.path).lower()[:_NAME_CHARACTERS]
    names = [name] if name in by_name else get_close_matches(name, by_name, _SIMILAR_NAMES, _LEAST_LIKENESS)
    paths = sorted(path for each in names for path in by_name[each])
    return get_close_matches(target.path[:_PATH_CHARACTERS], paths, _SHOWN, cutoff=0)
