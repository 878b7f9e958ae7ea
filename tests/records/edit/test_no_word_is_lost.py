"""An edit deletes no word but the old status."""

import re
from collections import Counter

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from gitwhy.records.document import Status
from gitwhy.records.edit.scope import with_scope
from gitwhy.records.edit.status import with_status
from gitwhy.records.parse import parse_document
from gitwhy.settings import Settings
from tests.records.status.test_reading import SAID
from tests.support import TODAY, Repo

VERDICT_WORDS = """accepted active done approved implemented akzeptiert 承認済み proposed wip draft in review to be not
declined rejected withdrawn deprecated obsolete no longer force reverted superceded superseded replaced retired amended
by x veraltet abgelehnt ersetzt 非推奨 却下 置換済み"""
VERDICTS = set(VERDICT_WORDS.split())
LAYOUTS = [
    "# T\n\n## Status\n\n{}\n\n## Context\n\nWords.\n",
    "# T\n\n**Status:** {}\n\n## Context\n\nWords.\n",
    "# T [Superseded by 4 after the outage]\n\n> **Deprecated**: ask Ann first.\n\nStatus: {}\n",
    "---\nsuperseded_by: [4] # since the outage\npaths: a # and a comment\n---\n# T\n\n## Status\n\n{}\n",
]
STATUSES = st.sampled_from([text for texts in SAID.values() for text in texts if "```" not in text])
REMARKS = st.sampled_from(["", ", see LEG-7", " (ask <ann@example.com>)", "\n\nhttps://example.com/a/b or the wiki"])
GOALS = [(Status.ACCEPTED, None), (Status.DEPRECATED, None), (Status.REJECTED, None), (Status.SUPERSEDED, "0002-y.md")]


def words(content):
    return Counter(re.findall(r"[^\W_]+", content.decode().lower()))


@settings(max_examples=100)
@given(st.sampled_from(LAYOUTS), STATUSES, REMARKS, st.lists(st.sampled_from(GOALS), min_size=1, max_size=3))
def test_after_any_commands_every_word_is_still_there_but_the_old_status(layout, status, remark, goals):
    assume("Status:** {}" not in layout or "\n" not in status)
    content = layout.format(status + remark).encode()

    for goal, successor in goals:
        edited = with_scope(
            "0001-x.md", with_status("0001-x.md", content, goal, Settings(), successor), ["b"], Settings()
        )

        assert parse_document("0001-x.md", edited, Settings()).status is goal
        assert set(words(content) - words(edited)) <= VERDICTS
        content = edited


@pytest.mark.parametrize(
    ("history", "entry"),
    [
        ("- Proposed on 2024-01-01\n- Rejected on 2024-02-01\n", "- Accepted, {}\n"),
        (
            "| Date | Status | By |\n|-|-|-|\n| 2024-01-01 | Proposed | Ann |\n| 2024-02-01 | Rejected | Bo |\n",
            "| {} | Accepted |  |\n",
        ),
        ("- date: 2024-01-01\n  status: Proposed\n  by: Ann\n", "- date: {}\n  status: Accepted\n"),
    ],
)
def test_a_history_gets_one_more_entry(history, entry):
    text = f"# T\n\n## Status\n\n{history}"

    edited = with_status("a.md", text.encode(), Status.ACCEPTED, Settings()).decode()

    assert edited == text + entry.format(TODAY)


def test_of_several_confirms_at_once_each_ones_scope_is_in_the_file(proposed):
    running = [proposed.spawn("decision", "confirm", "1", "--scope", f"part{number}/") for number in range(6)]

    assert [each.communicate() and each.returncode for each in running] == [0] * 6
    assert all(f"part{number}/" in proposed.read(Repo.JWT) for number in range(6))


def test_a_new_records_name_keeps_the_vowel_marks_of_its_title(repo):
    assert repo.why("decision", "new", "कतार का उपयोग")["file"] == "docs/adr/0001-कतार-का-उपयोग.md"
