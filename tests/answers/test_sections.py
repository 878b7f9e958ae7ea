"""The sections of an answer, and the parts of the origin story."""

from typing import get_args, get_origin, get_type_hints, is_typeddict

import pytest

from gitwhy.answers.budget import size_of
from gitwhy.answers.fields import FIELDS
from gitwhy.answers.modes.path import SECTIONS
from gitwhy.answers.sections.origin import echoing, recent_pattern
from gitwhy.answers.types import Answer
from gitwhy.history.commit import Commit
from tests.support import Repo

DAY = 24 * 3600


def test_every_section_of_every_answer_can_be_cut_or_is_small_and_fixed():
    sections = {
        name
        for mode in get_args(Answer)
        for name, kind in get_type_hints(mode).items()
        if get_origin(kind) in (list, dict) or is_typeddict(kind)
    }

    assert sections - {field.place.partition(".")[0] for field in FIELDS} == {
        "alignment",
        "counts",
        "passages",  # --annotate takes no budget.
        "omitted",
        "incomplete",
    }


def test_a_new_section_needs_one_line_to_be_printed_and_is_the_first_to_go_for_a_budget(rich, monkeypatch):
    def add_echoes(answer, subject):
        answer["echoes"] = subject.inquiry.commits.rows([subject.inquiry.snapshot.tip])

    plain = rich.why("src/auth.py")
    monkeypatch.setitem(SECTIONS, add_echoes, "echoes")

    assert "Echoes\n" in rich.run("src/auth.py").out
    assert rich.why("src/auth.py", "--budget", size_of(plain) + 30) == plain | {"omitted": ["echoes"]}


def commit(day, subject, kind="plain"):
    return Commit(day, f"c{day}", day * DAY, "Ann", "", f"day {day}", subject, kind, 0, 1, 0)


def test_the_recent_pattern_covers_the_year_up_to_the_last_change():
    commits = [
        commit(500, "Fix it"),
        commit(400, "Fix typo", "noise"),
        commit(135, "Undo", "revert"),
        commit(134, "Fix"),
    ]

    assert recent_pattern(commits) == {"commits": 3, "fixes": 1, "reverts": 1, "last_changed": "day 500"}
    assert recent_pattern([])["last_changed"] is None


def test_a_subject_echoes_a_title_with_half_of_its_words_and_at_least_two():
    commits = [
        commit(4, "Sign tokens"),
        commit(3, "Use tokens"),
        commit(2, "Signed token", "noise"),
        commit(1, "Tokens signed"),
    ]

    assert [each.seq for each in echoing(commits, ["Use signed tokens for services"], ignored=())] == [1, 4]
    assert echoing(commits, ["Use"], ignored=()) == []


@pytest.mark.parametrize(
    ("path", "told"),
    [
        (
            "b.py",
            ['by Ann Author as a.py: "Add it".', "2 commits since (Ann Author)", "Moved from a.py on 2024-01-01."],
        ),
        ("b.py", ['Ann Author explained a change: "It is slow because the vendor throttles us."']),
        ("a.py", ["Moved to b.py on 2024-01-01"]),
        ("gone.py", ['Removed on 2024-01-01: "Slow down".']),
        ("new.py", ["It has never been committed."]),
    ],
)
def test_the_summary_tells_the_birth_the_moves_the_end_and_the_first_reason(repo, path, told):
    repo.commit({"a.py": Repo.lines("a"), "gone.py": "x\n"}, "Add it")
    repo.move("a.py", "b.py")
    repo.commit(
        {"b.py": Repo.lines("a", 21), "gone.py": None}, "Slow down\n\nIt is slow because the vendor throttles us."
    )
    repo.write({"new.py": ""})

    summary = repo.why(path)["origin_story"]["summary"]

    assert [each for each in told if each not in summary] == []
