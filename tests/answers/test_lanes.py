"""The table of lanes, and the parts of the origin story."""

from importlib import import_module
from typing import get_args, get_origin, get_type_hints, is_typeddict

import pytest
from gitwhy.answers.sections.table import LANES

from gitwhy.answers.sections.origin import echoing, recent_pattern
from gitwhy.answers.types import Answer
from gitwhy.history.commit import Commit
from tests.support import Repo

DAY = 24 * 3600


def test_every_section_of_every_answer_is_a_lane_or_small_and_fixed():
    sections = {
        name
        for mode in get_args(Answer)
        for name, kind in get_type_hints(mode).items()
        if get_origin(kind) in (list, dict) or is_typeddict(kind)
    }

    assert sections - {lane.place.partition(".")[0] for lane in LANES} == {
        "alignment",
        "counts",
        "omitted",
        "incomplete",
    }


def test_the_rulings_are_worked_out_first_and_shed_last():
    fillers = sorted((lane.filler for lane in LANES if lane.filler), key=lambda filler: filler.turn)

    assert (LANES[-1].place, LANES[-1].filler) == ("decisions", fillers[0])
    assert all(callable(import_module(f"gitwhy.answers.sections.{filler.module}").fill) for filler in fillers)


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
