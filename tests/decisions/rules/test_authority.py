import pytest
from hypothesis import given
from hypothesis import strategies as st

from gitwhy.decisions.authority import Ruling, accepted_text
from gitwhy.decisions.ordering import heads, in_order
from gitwhy.decisions.standing import Authority
from gitwhy.decisions.vouching import RecordEvent, applies
from tests.decisions.rules.plain import event, record, ruled, text


@pytest.mark.parametrize(
    ("status", "authority", "withdrawn_as"),
    [
        ("accepted", "accepted", None),
        ("proposed", "candidate", None),
        ("none", "candidate", None),
        ("rejected", "withdrawn", "rejected"),
        ("superseded", "withdrawn", "superseded"),
    ],
)
def test_with_no_event_the_committed_status_rules(status, authority, withdrawn_as):
    assert ruled(record(text(status), text("accepted", "edit")))[:2] == (authority, withdrawn_as)


def test_a_record_that_is_not_committed_is_a_candidate_whatever_it_says():
    assert ruled(record(None, text("accepted"))).authority == "candidate"


@pytest.mark.parametrize(
    ("held", "made", "expected"),
    [
        (record(text("proposed")), event("confirm", "proposed"), True),
        (record(text("proposed")), event("confirm", "accepted", base="proposed"), False),
        (record(text("proposed"), text("accepted")), event("confirm", "accepted", base="proposed"), True),
        (record(text("proposed"), text("accepted", "more")), event("confirm", "accepted", base="proposed"), True),
        (record(text("proposed", "newer"), text("accepted", "x")), event("confirm", "accepted", base="old"), False),
        (record(text("accepted", "narrow")), event("confirm", "accepted", blob="wide", base="narrow"), False),
        (record(text("accepted", "wide")), event("confirm", "accepted", blob="wide", base="narrow"), True),
        (record(text("none", unreadable=True)), event("confirm", "none"), False),
    ],
    ids=[
        "no edit",
        "edit discarded",
        "the command's own edit",
        "an edit on top of it",
        "typed by hand on another text",
        "a new scope that has not arrived",
        "a new scope that has",
        "unreadable",
    ],
)
def test_an_event_applies_while_the_file_is_as_the_command_left_it(held, made, expected):
    assert applies(RecordEvent(made, lapsed=False), held) is expected
    assert not applies(RecordEvent(made, lapsed=True), held)


def test_the_event_that_follows_the_other_wins_whatever_the_clocks_say():
    confirm = event("confirm", "proposed", after=("deprecate",), day=1)

    assert ruled(record(text("proposed")), confirm, event("deprecate", "proposed", day=9)).winner == confirm


def test_of_two_that_do_not_know_of_each_other_the_withdrawal_wins():
    confirm, dismiss = event("confirm", "proposed", day=9), event("dismiss", "proposed", day=1)

    ruling = ruled(record(text("proposed")), dismiss, confirm)

    assert (ruling.withdrawn_as, ruling.winner, ruling.overruled) == ("rejected", dismiss, confirm)


def test_of_two_confirms_the_one_that_saw_the_text_speaks():
    saw, missed = event("confirm", "proposed", "saw"), event("confirm", "proposed", "missed", blob="older")

    assert ruled(record(text("proposed")), saw, missed).winner == saw


def test_the_text_that_binds_is_one_that_was_accepted():
    confirm, edited = Ruling(Authority.ACCEPTED, winner=event("confirm", "proposed")), text("proposed", "edited")

    assert accepted_text(record(text("none"), text("proposed")), confirm) == text("proposed")
    assert accepted_text(record(text("proposed"), edited), confirm) == text("proposed")
    assert accepted_text(record(text("accepted"), edited), Ruling(Authority.ACCEPTED)) == text("accepted")
    assert accepted_text(record(edited), confirm) is None


@given(st.data())
def test_events_are_ordered_after_all_that_they_follow_even_through_others(data):
    events = []
    for number in range(data.draw(st.integers(1, 9))):
        after = data.draw(st.sets(st.sampled_from([each.id for each in events] or ["lost"]), max_size=3))
        events.append(event("confirm", "none", f"e{number}", after=tuple(after), day=data.draw(st.integers(1, 3))))
    follows = {each.id: each.after for each in events}
    listed = data.draw(st.lists(st.sampled_from(events), unique=True))

    peeled, rest = [], sorted(listed, key=lambda each: (each.time, each.id))
    while rest:
        peeled[:0] = heads(rest, follows)
        rest = [each for each in rest if each not in peeled]

    assert in_order(listed, follows) == peeled
