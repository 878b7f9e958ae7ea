import pytest

from gitwhy.decisions.identity import follow_record, is_about_one_of, is_replacement, past_of
from tests.decisions.rules.plain import Line, event

ONE, TWO = "adr/0001-jwt.md", "adr/0002-tokens.md"
BORN = ("A", ONE, "", "", "proposed:Use JWT")
ACCEPTED = ("M", ONE, "", "proposed:Use JWT", "accepted:Use JWT")
REOPENED = ("M", ONE, "", "accepted:Use JWT", "proposed:Use JWT")


def test_a_status_that_was_left_once_stays_left():
    history = Line(BORN, ACCEPTED, REOPENED)

    assert follow_record(history, ONE, 0, "proposed") == ((ONE,), False, True)
    assert not follow_record(history, ONE, 2, "proposed").left_status


def test_changes_known_by_their_fingerprints_do_not_count_where_the_commit_is_lost():
    past = past_of(Line(BORN, ACCEPTED, REOPENED), ONE, "proposed")

    assert not follow_record(Line(BORN, ACCEPTED, REOPENED), ONE, None, "proposed", past).left_status
    assert follow_record(Line(BORN, ACCEPTED, REOPENED, ACCEPTED), ONE, None, "proposed", past).left_status


def test_a_version_that_the_clone_lacks_leaves_no_status():
    assert not follow_record(Line(BORN, ("M", ONE, "", BORN[4], "missing")), ONE, 0, "proposed").left_status


def test_a_record_is_followed_through_a_rename_and_not_past_its_deletion():
    renamed = ("R", TWO, ONE, BORN[4], BORN[4])

    assert follow_record(Line(BORN, renamed, BORN), ONE, 0).path == TWO
    assert follow_record(Line(BORN, ("D", ONE, "", BORN[4], ""), BORN), ONE, 0).path is None


@pytest.mark.parametrize(
    ("new_path", "new_blob", "expected"),
    [
        (TWO, "proposed:Store orders in Postgres", True),
        (TWO, "proposed:Use JWTs", False),
        (TWO, "accepted:Use JWT", False),
        (TWO, "missing", False),
        ("adr/0001-postgres.md", "proposed:Store orders in Postgres", False),
        ("old/0001-jwt.md", "proposed:Store orders in Postgres", False),
    ],
)
def test_a_rename_is_two_records_only_with_another_title_name_and_number(new_path, new_blob, expected):
    history = Line(BORN, ("R", new_path, ONE, BORN[4], new_blob))

    assert is_replacement(history, history.changes[-1]) is expected
    assert (follow_record(history, ONE, 0).path is None) is expected


def test_titles_that_differ_only_in_a_number_are_two_records():
    history = Line(("R", TWO, ONE, "none:Phase 1", "none:Phase 2"))

    assert is_replacement(history, history.changes[0])


def test_an_event_knows_the_text_that_it_found_and_the_one_that_it_left():
    subject = event("confirm", "accepted", base="proposed").record

    assert [is_about_one_of(subject, {blob}) for blob in ("accepted", "proposed", "other")] == [True, True, False]
    assert not is_about_one_of(subject._replace(base=""), {""})
