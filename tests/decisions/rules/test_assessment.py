import pytest

from gitwhy.decisions.acceptance import acceptances
from gitwhy.decisions.assessment import (
    Relations,
    relations_of,
    scope_source,
    shown_text,
    standing_of,
    superseded,
    title_of,
)
from gitwhy.decisions.authority import Ruling
from gitwhy.decisions.standing import Acceptance, Authority, Currency
from gitwhy.records.document import Document, RecordReference
from tests.decisions.rules import plain
from tests.decisions.rules.plain import NO_APPROVERS, PATH, event, record, scope, standing, text

OLD = "docs/adr/0000-old.md"
TO_OLD = (RecordReference(OLD, quote="It conflicts."),)


def ruled(held, *events):
    return held, plain.ruled(held, *events)


def relations(held, ruling):
    return relations_of(held, ruling, lambda reference: reference.target, lambda path, _: f"today/{path}")


@pytest.mark.parametrize(
    ("path", "title", "expected"),
    [
        ("adr/0007-x.md", "7 Use JWT", "Use JWT"),
        ("adr/0007-x.md", "12 factors", "12 factors"),
        ("adr/adr-0007-use_jwt.md", "", "Use jwt"),
        ("adr/0007.md", "", "0007"),
    ],
)
def test_a_title_loses_only_its_own_number_and_falls_back_on_the_name(path, title, expected):
    assert title_of(path, Document(title=title)) == expected


def test_an_uncommitted_edit_is_shown_only_for_a_candidate_or_where_a_command_made_it():
    edit = text("deprecated")

    assert shown_text(*ruled(record(text("proposed"), edit))) == edit
    assert shown_text(*ruled(record(text("accepted"), edit))) == text("accepted")
    assert shown_text(*ruled(record(text("rejected"), edit))) == text("rejected")
    assert shown_text(*ruled(record(text("accepted"), edit), event("deprecate", "deprecated"))) == edit


def test_the_confirm_stands_in_for_a_text_that_has_changed_since():
    confirm = event("confirm", "proposed", scope=("a/",), named=("n",), decision="Then.", supersedes=(OLD,))
    held, ruling = ruled(record(text("proposed", "later", scope=("b/",), decision="Now.")), confirm)

    found = standing_of(held, ruling, [], scope(), relations(held, ruling), {f"today/{OLD}": "0000-old"})

    assert scope_source(held, ruling) == (("a/",), ((), ()), ("n",))
    assert (found.decision, found.text_changed, found.supersedes) == ("Then.", True, (f"today/{OLD}",))


def test_the_files_that_a_confirm_named_count_only_for_that_very_text():
    confirm = event("confirm", "accepted", named=("n",))

    assert scope_source(*ruled(record(text("accepted", mentions=("m",))), confirm)) == ((), ("m",), ("n",))
    assert scope_source(*ruled(record(text("accepted", "amended")), confirm)).named == ()
    assert scope_source(record(text("proposed")), Ruling(Authority.ACCEPTED)) == ((), ((), ()), ())


def test_relations_come_from_the_binding_text_and_never_point_at_the_record_itself():
    says = text("accepted", supersedes=(*TO_OLD, RecordReference(PATH)), conflicts_with=TO_OLD, superseded_by=TO_OLD)

    assert relations(*ruled(record(says))) == ((OLD,), (), ((OLD, "It conflicts."),))


def test_the_successor_that_an_event_recorded_comes_before_the_one_in_the_text():
    held, ruling = ruled(
        record(text("superseded", superseded_by=TO_OLD)), event("supersede", "superseded", successor="x")
    )

    assert relations(held, ruling).successors == ("today/x", OLD)
    assert standing_of(held, ruling, [], scope(), relations(held, ruling), {OLD: "old"}).superseded_by == "old"


def test_a_confirm_that_applies_accepts_in_place_of_the_commit_even_once_overruled():
    by_commit, held = Acceptance("Bob"), record(text("accepted"))
    _, contested = ruled(held, event("confirm", "accepted"), event("deprecate", "accepted", day=2))

    assert acceptances(ruled(held)[1], by_commit, NO_APPROVERS) == [by_commit]
    assert acceptances(contested, by_commit, NO_APPROVERS)[0].event == "confirm"
    assert "withdrew it on 2025-01-02" in standing_of(held, contested, [], scope(), Relations(), {}).contested


def test_being_replaced_keeps_an_earlier_withdrawal_and_successor():
    earlier = standing("withdrawn", withdrawn_as=Currency.DEPRECATED, superseded_by="first")

    assert superseded(earlier, standing(id="second")) == earlier
    assert superseded(standing(), standing(id="second")) == standing(
        "withdrawn", withdrawn_as="superseded", superseded_by="second"
    )
