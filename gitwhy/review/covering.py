"""The decisions that cover a change, and those that may."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from gitwhy import limits
from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.sections.related import inferred_rows
from gitwhy.answers.types import DecisionRow
from gitwhy.context.snapshot import Snapshot
from gitwhy.decisions.scope import Match
from gitwhy.decisions.standing import Authority, Standing
from gitwhy.git.log import Delta
from gitwhy.git.objects import read_blobs
from gitwhy.ledger.ledger import Ledger
from gitwhy.linking.inference import Inference
from gitwhy.linking.weights import LIKELY
from gitwhy.review.sides import Sides
from gitwhy.text.boilerplate import is_lock_file, kind_of, substance

_FILES_AT_ONCE = 200


class Covering(NamedTuple):
    """A governing record, its most specific match, and the changed files in its scope."""

    standing: Standing
    match: Match
    files: list[str]


def covering(ledger: Ledger, paths: Iterable[str]) -> list[Covering]:
    """Returns the records that govern any of the files: the most specific first, then those with most files."""
    found: dict[str, Covering] = {}
    for path in paths:
        for standing, match in ledger.matching(path):
            if standing.governs:
                entry = found.setdefault(standing.id, Covering(standing, match, []))
                entry.files.append(path)
                if match.specificity > entry.match.specificity:
                    found[standing.id] = entry._replace(match=match)
    by_size = sorted(found.values(), key=lambda each: (-len(each.files), each.standing.id))
    return sorted(by_size, key=lambda each: each.match.specificity[:2], reverse=True)


def substantial_paths(sides: Sides) -> list[str]:
    """Returns the changed paths, except those where only a banner, a version or a lock file changed.

    A file that there is no time to look at counts as changed.
    """
    snapshot, paths = sides.at_base.snapshot, {*sides.diff.paths, *sides.merged.paths}
    edited = [delta for delta in sides.merged.deltas if delta.status == "M"] if sides.at_base.ledger.paths else []
    governed = [delta for delta in edited if sides.at_base.ledger.matching(delta.path)]
    trivial = set(filter(is_lock_file, paths))
    with snapshot.deadline.part("banners and version bumps"):
        for delta in _trivial(snapshot, edited if len(edited) <= limits.FOLDER_FILES else governed):
            trivial.add(delta.path)
    return sorted(paths - trivial)


def _trivial(snapshot: Snapshot, deltas: Sequence[Delta]) -> Iterator[Delta]:
    for start in range(0, len(deltas), _FILES_AT_ONCE):
        snapshot.deadline.check()
        some = deltas[start : start + _FILES_AT_ONCE]
        blobs = (blob for delta in some for blob in (delta.old_blob, delta.blob))
        contents = dict(read_blobs(snapshot.repo, blobs, limits.SOURCE_BYTES))
        for delta in some:
            old, new, kind = contents.get(delta.old_blob), contents.get(delta.blob), kind_of(delta.path)
            if old is not None and new is not None and old != new and substance(kind, old) == substance(kind, new):
                yield delta


def covering_rows(at_base: Inquiry, paths: Sequence[str]) -> list[DecisionRow]:
    """Returns the rows of the records that govern a changed file."""
    found = covering(at_base.ledger, paths)
    rows = at_base.decision_rows(each.standing for each in found)
    return [
        {**row, "matched_by": each.match.link.value, "files": each.files} for row, each in zip(rows, found, strict=True)
    ]


def related_rows(at_base: Inquiry, paths: Sequence[str], governing: Collection[str]) -> list[DecisionRow]:
    """Returns the accepted records that are a likely guess for a changed file. Weaker guesses are left out."""
    inference = Inference(at_base.ledger)
    links = inference.of_each(paths)
    likely = {path: {link.record: link for link in links.get(path, ()) if link.strength >= LIKELY} for path in paths}
    accepted = [
        (standing, link)
        for standing, link in inference.with_records(link for each in likely.values() for link in each.values())
        if standing.authority is Authority.ACCEPTED and standing.id not in governing
    ]
    return [
        {**row, "files": [path for path in paths if row["file"] in likely[path]]}
        for row in inferred_rows(at_base, accepted)
    ]
