import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gitwhy.git import log
from gitwhy.git.repository import Repository
from gitwhy.history.choices import CHOICE_PHRASES, choice_of
from gitwhy.history.mentions import mentions_of
from gitwhy.history.message import parse_message, reason_of, weight_of


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (
            "The old parser dropped trailing\ncommas in some feeds.\n\nReviewed-by: Bob <b@example.com>",
            "The old parser dropped trailing commas in some feeds.",
        ),
        ("Add the flag to the parser and the docs.", ""),
        ("* fix the tests again for real\n\n* refactor the outputs", ""),
        ("<!-- Say why, because reviewers ask -->\n- [x] I ran the tests on my machine", ""),
        ("Before we can merge this PR, all must be done. If checklist items don't apply, say why.", ""),
        ("Please describe your change.\n\nWe quote it because feeds broke.", "We quote it because feeds broke."),
        ("* wait because it hangs\n* retry because it fails", "wait because it hangs … retry because it fails"),
    ],
)
def test_a_reason_is_prose_that_says_more_than_what_changed(body, reason):
    assert reason_of(parse_message(f"Change the parser\n\n{body}")) == reason


@pytest.mark.parametrize(
    "line",
    ["-----", "## Why", "- [x] Tested", "> quoted", "$ make", "[1]: a note", "https://example.com", "Fixes #12",
     "(cherry picked from commit abc)", "Generated with a tool", "    x = code(1);", "```\ncode\n```"],
)  # fmt: skip
def test_form_text_quotations_and_code_are_not_prose(line):
    assert parse_message(f"Subject\n\n{line}").paragraphs == []


@pytest.mark.parametrize("line", ["#12 was wrong", "Fixes the leak", "See #12 for why", "Note: it leaks", "-1 is odd"])
def test_prose_that_only_starts_like_form_text_or_a_trailer_is_kept(line):
    assert parse_message(f"Subject\n\n{line}")[1:3] == ([line], [])


def test_wrapped_lines_join_their_paragraph_list_item_or_trailer():
    message = parse_message(
        "Subject\n\nIt is\nwell-known-to: all\n1. One\n   item\nIncident: It\n  fell\n\nacked-by: B"
    )

    assert message.paragraphs == ["It is well-known-to: all", "- One item"]
    assert message.trailers == [("incident", "It fell"), ("acked-by", "B")]


@pytest.mark.parametrize(
    ("body", "weight"),
    [
        ("", 0),
        ("Users have asked for it for years.", 1),
        ("Users asked. " * 10, 3),
        ("* keep the old flag for a year", 0),
    ],
)
def test_a_message_weighs_more_for_each_doubling_of_its_prose(body, weight):
    assert weight_of(parse_message(f"Add a flag\n\n{body}")) == weight


def test_a_reason_keeps_the_sentence_that_another_leans_on_and_marks_what_it_skips():
    body = "Parsing failed because feeds end in a comma. Add a test. Add a flag. This matters because banks send them."

    assert reason_of(parse_message(f"Accept commas\n\n{body}")) == body.replace("Add a test.", "…")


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

    deltas = log.ChangesJob(opened, made).deltas()

    assert {oid: [(each.status, each.path) for each in deltas[oid]] for oid in deltas} == {
        made[0]: [("A", name)],
        made[1]: [("D", name)],
    }
    assert [(oid, entry.message) for oid, entry in log.messages(opened, made).items()] == [
        (made[0], f"x{message}x"),
        (made[1], "Change\n"),
    ]
    assert log.listed(log.start_touching(opened, made, [name], None)) == made
