"""Path mode's records: which govern, which only name the file, and how well it is covered."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from gitwhy.answers.rows import Rows
from gitwhy.answers.target import Target
from gitwhy.answers.timing import MINED, RELATED
from gitwhy.answers.types import Alignment, DecisionRow
from gitwhy.decisions.currency import currency_of, review_reason
from gitwhy.decisions.model import Authority, Currency, Standing
from gitwhy.decisions.scope import Link, Match
from gitwhy.ledger import mining
from gitwhy.ledger.book import RULINGS
from gitwhy.ledger.drift import STALENESS
from gitwhy.ledger.mining import Mined
from gitwhy.linking.inference import Inference, Inferred
from gitwhy.text.filenames import extension_of, folder_of, is_authored
from gitwhy.text.words import count

GOVERNING = 8
OTHERS = 3
_LINK_ORDER = list(Link)


class Lanes(NamedTuple):
    governing: list[tuple[Standing, Match]]
    candidates: list[tuple[Standing, Match]]
    withdrawn: list[tuple[Standing, Match]]
    related: list[tuple[Standing, Inferred]]
    mined: list[Mined]


def lanes_of(rows: Rows, targets: Sequence[Target]) -> Lanes:
    """The records whose scope takes in any of the targets, the governing ones measured. It holds no guesses yet."""
    ledger = rows.ledger
    matched: dict[str, tuple[Standing, Match]] = {}
    pairs = [
        pair
        for target in targets
        for pair in (
            ledger.matching_folder(target.path, _files(rows, target))
            if target.is_folder
            else ledger.matching(target.path)
        )
    ]
    pairs.sort(key=lambda pair: (_LINK_ORDER.index(pair[1].link), pair[0].id))
    for pair in sorted(pairs, key=lambda pair: pair[1].specificity, reverse=True):
        matched.setdefault(pair[0].id, pair)
    by_authority = {each: [pair for pair in matched.values() if pair[0].authority is each] for each in Authority}
    rows.gauge.measure(standing for standing, _ in by_authority[Authority.ACCEPTED])
    return Lanes(
        by_authority[Authority.ACCEPTED], by_authority[Authority.CANDIDATE], by_authority[Authority.WITHDRAWN], [], []
    )


def with_guesses(rows: Rows, inference: Inference, lanes: Lanes, targets: Sequence[Target]) -> Lanes:
    """The lanes with their mined candidates and inferred links, as far as there is time for them."""
    deadline = rows.view.project.deadline
    with deadline.part(MINED):
        mined = mining.still_open(rows.ledger, (each for target in targets for each in _mined(rows, target)))
        lanes = lanes._replace(mined=mined)
    with deadline.part(RELATED):
        rows.ledger.require_whole()
        matched = {standing.id for standing, _ in (*lanes.governing, *lanes.candidates, *lanes.withdrawn)}
        inferred = inference.for_files(path for target in targets for path in target.files)
        return lanes._replace(related=[(standing, link) for standing, link in inferred if standing.id not in matched])
    return lanes


def _files(rows: Rows, target: Target) -> list[str]:
    """A folder's files; for one that is gone, those that it had."""
    with rows.view.project.deadline.part(RULINGS):
        return list(target.files) or [change.path for change in target.lineage.changes]
    return []


def _mined(rows: Rows, target: Target) -> list[Mined]:
    finder = rows.view.marks
    if target.is_folder:
        marks = {path: each for path, each in finder.decisions_in_tree(rows.view.tree).items() if path in target.files}
    else:
        marks = finder.decisions_in((path, entry.oid) for path, entry in target.files.items() if entry.is_file)
    # A choice made in a wide commit is about few of its files, unless its author said outright that it is a decision.
    stated = mining.from_commits(rows.ledger, target.lineage.commits)
    narrow = {commit.oid for commit in target.lineage.commits if commit.width <= 20}
    return [*mining.from_comments(marks), *(each for each in stated if each.commit in narrow or each.confidence > 0.7)]


def matched_rows(rows: Rows, pairs: Sequence[tuple[Standing, Match]], cap: int) -> list[DecisionRow]:
    shown = rows.capped(pairs, cap)
    built = rows.decisions(standing for standing, _ in shown)
    return [{**row, "matched_by": match.link.value} for row, (_, match) in zip(built, shown, strict=True)]


def governing_rows(rows: Rows, lanes: Lanes) -> list[DecisionRow]:
    found = matched_rows(rows, lanes.governing, GOVERNING)
    if found:
        with rows.view.project.deadline.part(STALENESS):
            found[0]["still_true"] = _still_true(rows, lanes.governing[0][0])
    return found


def candidate_rows(rows: Rows, lanes: Lanes) -> list[DecisionRow]:
    mined: list[DecisionRow] = [{**rows.mined(each), "matched_by": "named"} for each in lanes.mined]
    return rows.capped([*matched_rows(rows, lanes.candidates, OTHERS), *mined], OTHERS)


def related_rows(rows: Rows, related: Sequence[tuple[Standing, Inferred]], cap: int = OTHERS) -> list[DecisionRow]:
    shown = rows.capped(related, cap)
    built = rows.decisions(standing for standing, _ in shown)
    return [
        {**row, "matched_by": Link.INFERRED.value, "match_reason": link.reason}
        for row, (_, link) in zip(built, shown, strict=True)
    ]


def _still_true(rows: Rows, standing: Standing) -> str:
    drift = rows.gauge.drift(standing)
    edited = " Its text has changed since it was confirmed." if standing.text_changed else ""
    if drift.staleness is None and {RULINGS, STALENESS} & set(rows.view.project.deadline.left_out):
        return "Time ran out before it could be told what has changed since it was accepted." + edited
    if drift.staleness is None:
        return "The history at hand can't tell what has changed since it was accepted." + edited
    if not drift.files:
        return "None of the files that it names is committed yet." + edited
    if drift.all_gone:
        return "All the files that it covered at acceptance are gone." + edited
    commits = count(len(rows.gauge.commits_since(standing, drift)), "commit")
    if not drift.changed:
        return "The code that it covered at acceptance is unchanged." + edited
    share = "under 1%" if drift.staleness < 0.01 else f"{int(drift.staleness * 100)}%"
    return f"Since acceptance, {commits if commits[0] != '0' else 'merges'} changed {share} of its code." + edited


def alignment(rows: Rows, lanes: Lanes, target: Target) -> Alignment:
    stale = [standing for standing, _ in lanes.governing if review_reason(standing, rows.gauge.drift(standing))]
    stale_paths = {standing.path for standing in stale}
    fresh = [match.link for standing, match in lanes.governing if standing.path not in stale_paths]
    uncheckable = sum(
        standing.authority is Authority.ACCEPTED and not standing.governs for standing, _ in lanes.related
    )
    candidates = len(lanes.candidates) + len(lanes.mined)
    score: Literal["none", "low", "medium", "high", "unknown"] = "low" if lanes.governing else "none"
    if fresh:
        score = "high" if not stale and set(fresh) != {Link.NAMED} else "medium"
    currencies = [currency_of(standing, rows.gauge.drift(standing)) for standing, _ in lanes.governing]
    if Currency.UNKNOWN in currencies or RULINGS in rows.view.project.deadline.left_out:
        score = "unknown"
    return {
        "score": score,
        "governing_count": len(lanes.governing) + len(lanes.withdrawn) + uncheckable + candidates,
        "active_count": len(lanes.governing),
        "deprecated_count": len(lanes.withdrawn),
        "uncheckable_count": uncheckable,
        "candidate_count": candidates,
        "stale_count": len(stale),
        "sibling_coverage": _sibling_coverage(rows, target),
    }


def _sibling_coverage(rows: Rows, target: Target) -> float | None:
    """Comparable files are the others with the same extension; for a folder, its own files."""
    if not rows.ledger.is_whole:
        return None
    folder = target.path if target.is_folder else folder_of(target.path)
    siblings = [
        path
        for path, entry in rows.view.tree.children(folder).items()
        if entry.is_file
        and path != target.path
        and (target.is_folder or extension_of(path) == extension_of(target.path))
        and is_authored(path)
    ]
    return round(sum(map(rows.ledger.governed, siblings)) / len(siblings), 3) if siblings else None
