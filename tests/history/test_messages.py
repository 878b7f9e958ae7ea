import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gitwhy.git import log
from gitwhy.git.process import Deadline
from gitwhy.git.repository import Repository
from gitwhy.history.appraisal import CHOICE_PHRASES, choice_of, mentions_of
from gitwhy.history.message import parse_message, reason_of


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (
            "The old parser dropped trailing\ncommas in some feeds.\n\nReviewed-by: Bob <b@example.com>",
            "The old parser dropped trailing commas in some feeds.",
        ),
        ("Add the flag to the parser and the docs.", ""),
        ("* fix the tests again for real\n\n* refactor outputs to avoid duplication", ""),
        ("<!-- Say why, because reviewers ask -->\n- [x] I ran the tests on my machine", ""),
    ],
)
def test_a_reason_is_prose_that_says_more_than_what_changed(body, reason):
    assert reason_of(parse_message(f"Change the parser\n\n{body}")) == reason


WORDS = st.sampled_from(
    [
        "We",
        "chose",
        "decided",
        "Use",
        "X",
        "instead of",
        "because",
        "it is so much faster.",
        "Decision:",
        "\n",
        "\n\n",
        "- ",
        "a/b.py",
        "Switch",
        "to",
    ]
)


@given(st.lists(WORDS | st.text(max_size=4), max_size=25).map(" ".join))
def test_a_live_search_finds_every_message_that_the_index_would(text):
    message = parse_message(text)

    assert choice_of(message, "plain") is None or any(phrase in text.lower() for phrase in CHOICE_PHRASES)
    assert all(name in text for name, _ in mentions_of(message) if not name.startswith("ADR "))


ODD = st.lists(
    st.sampled_from(["\n", ":", "100644 ", "R100", "a" * 40, "\t", '"', "é", "commit ", "\x01"]), min_size=1, max_size=6
).map("".join)


@settings(max_examples=25)
@given(message=ODD, name=ODD)
def test_no_message_or_path_can_pose_as_gits_own_output(repo, message, name):
    made = [
        repo.commit({name: repo.git("rev-list", "--all") + "x"}, f"x{message}x", "--cleanup=verbatim"),
        repo.commit({name: None}),
    ]
    opened = Repository(str(repo.path))

    entries = log.Reading(opened, made).entries(Deadline(None))

    assert [(entry.oid, [delta.path for delta in entry.deltas]) for entry in entries] == [(oid, [name]) for oid in made]
    assert entries[0].message == f"x{message}x"
    assert list(log.touches(log.start_touching(opened, made, []), Deadline(None))) == [
        (made[0], "A", name),
        (made[1], "D", name),
    ]
