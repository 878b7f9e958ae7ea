"""Currency, supersession, conflicts, and what a change does to a decision."""

import hashlib

import pytest

from gitwhy.decisions.changes import change_of
from gitwhy.decisions.conflicts import Position, causes
from gitwhy.decisions.currency import Drift, FileDrift, currency_of, digest_of, drift_of, review_reason, score_of
from gitwhy.decisions.scope import Link
from gitwhy.decisions.standing import Currency
from gitwhy.decisions.supersession import succession
from gitwhy.records.document import Stance, Status
from tests.decisions.rules.plain import scope, standing


def drift(changed, now="a"):
    return drift_of("base", [FileDrift("a", now, changed, 100)])


@pytest.mark.parametrize(
    ("record", "moved", "currency", "reason"),
    [
        (standing(), drift(49), "active", None),
        (standing(), drift(50), "needs_review", "50% of its code"),
        (standing(), drift(0, now=None), "needs_review", "are gone"),
        (standing(), drift_of("", []), "active", None),
        (standing(), Drift(), "unknown", None),
        (standing(text_changed=True), Drift(), "needs_review", "its text"),
        (standing(scope=scope()), Drift(), "uncheckable", None),
        (standing("candidate"), Drift(), None, None),
        (standing("withdrawn", withdrawn_as=Currency.DEPRECATED), Drift(), "deprecated", None),
    ],
)
def test_a_record_is_active_only_if_its_code_was_measured_and_has_mostly_stayed(record, moved, currency, reason):
    assert currency_of(record, moved) == currency
    assert reason in review_reason(record, moved) if reason else review_reason(record, moved) is None


def test_drift_adds_up_its_files_and_lists_those_that_moved_most():
    found = drift_of("base", [FileDrift("a", "a", 0, 20), FileDrift("b", None, 0, 0), FileDrift("c", "d", 10, 20)])

    assert (found.staleness, found.gone, [file.then for file in found.worst]) == (0.25, 1, ["c", "b"])


@pytest.mark.parametrize(
    ("governing", "score"),
    [
        ([], "none"),
        (["active declared", "active named"], "high"),
        (["active named"], "medium"),
        (["active cited", "needs_review declared"], "medium"),
        (["needs_review declared"], "low"),
        (["active declared", "unknown declared"], "unknown"),
    ],
)
def test_the_score_is_high_only_for_a_stated_link_and_nothing_stale(governing, score):
    assert score_of([(Currency(each.split()[0]), Link(each.split()[1])) for each in governing]) == score


def test_the_digest_of_a_scope_is_the_one_in_the_stored_format():
    assert digest_of({"b": "1", "a": "2"}) == hashlib.sha256(b"1 b\x002 a\0").hexdigest()
    assert digest_of({}) == ""


def test_a_record_that_says_accepted_is_the_likeliest_candidate():
    statuses = [Status.ACCEPTED, Status.PROPOSED, Status.NONE]

    assert [standing(status=each).confidence for each in statuses] == [1.0, 0.95, 0.85]


def test_a_chain_withdraws_each_link_and_a_cycle_nothing_within_it():
    found = succession({"c": ["b"], "b": ["a"], "x": ["y", "z"], "y": ["x"], "self": ["self"]})

    assert found == ({"a": ["b"], "b": ["c"], "z": ["x"]}, [["x", "y"]])


def test_each_pair_in_conflict_has_one_cause_that_quotes_them():
    redis = [Stance("redis", "Redis")]
    found = causes(
        [
            Position("a", {"b": "At odds with b.", "withdrawn": "So is this."}, redis, redis, []),
            Position("b", {}, [], redis, ["old"]),
            Position("c", {}, [], redis, ["old"]),
        ]
    )

    assert [(cause.decisions, cause.kind) for cause in found] == [
        (("a", "b"), "declared"),
        (("a", "c"), "contradiction"),
        (("b", "c"), "rival_successors"),
    ]
    assert found[0].reason == 'a says: "At odds with b."'


CITING = standing(scope=scope("a/", cited=["x.py"]))


@pytest.mark.parametrize(
    ("before", "after", "gone", "effect"),
    [
        (None, standing(), [], "added"),
        (standing("candidate"), standing(), [], "accepted"),
        (standing("candidate"), standing("withdrawn"), [], None),
        (standing(), None, [], "deleted"),
        (standing(), standing("candidate"), [], "withdrawn"),
        (standing(), standing(blob="new"), [], "amended"),
        (standing(), standing(blob="new", scope=scope("b/")), [], "rescoped"),
        (CITING, standing(), [], "rescoped"),
        (CITING, standing(), ["x.py"], None),
    ],
)
def test_what_a_change_does_to_a_decision(before, after, gone, effect):
    assert change_of(before, after, gone) == effect
