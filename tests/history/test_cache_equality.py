"""On generated histories, the cache only saves time."""

import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from gitwhy.history import graph, history, prefilter
from tests.support import Repo

NAMES = ["src/a.py", "src/b.py", "lib/c.py", "lib/d.py"]
MESSAGES = [
    "Change",
    "Fix typo",
    "Slow src/a.py down\n\nThe gateway needs it because it throttles.",
    "Pick\n\nDecision: keep it small",
    'Revert "Change"',
]
STEP = st.tuples(
    st.sampled_from(["edit", "edit", "rename", "delete", "record", "record", "switch", "merge", "ask"]),
    st.integers(0, 59),
)


def play(repo, step, number):
    kind, pick = step
    name, other = NAMES[pick % 4], NAMES[pick // 4 % 4]
    exists = (repo.path / name).exists()
    if kind == "edit":
        repo.commit(
            {
                name: (repo.read(name) if exists else Repo.lines(f"v{number}", 8))
                + Repo.lines(f"w{number}", pick % 7 + 1)
            },
            MESSAGES[pick % 5],
        )
    elif kind == "rename" and exists and not (repo.path / other).exists():
        repo.move(name, other)
    elif kind == "delete" and exists:
        repo.commit({name: None})
    elif kind == "record":
        status = ["Accepted", "Accepted", "Proposed", "Deprecated", ""][pick % 5]
        repo.commit(
            {
                f"docs/adr/000{pick % 3}1-r.md": Repo.adr(
                    status, f"Record {pick % 3}", [[name], ["src/"], ["*.py", f"!{name}"]][pick // 20]
                )
            }
        )
    elif kind == "switch":
        repo.git("switch", ["main", "side"][pick % 2])
    elif kind == "merge":
        repo.git("merge", "--no-edit", "--no-commit", "main", "side", check=False)
        repo.commit()
    elif kind == "ask":
        repo.why()


@settings(max_examples=20)
@given(steps=st.lists(STEP, min_size=12, max_size=24))
def test_answers_add_up_and_are_the_same_with_a_cache_part_of_one_or_none(monkeypatch, tmp_path, steps):
    monkeypatch.setattr(graph, "STRIDE", 3)
    repo = Repo.create(Path(tempfile.mkdtemp(dir=tmp_path)) / "repo")
    repo.commit({"src/a.py": Repo.lines("a"), "lib/c.py": Repo.lines("c")})
    repo.git("branch", "side")

    def answers():
        return [repo.why(*question) for question in (*([name] for name in NAMES), ["src/"], [])]

    monkeypatch.setattr(history, "READ_WHOLE", 2000)
    monkeypatch.setattr(prefilter, "FEW", 0)
    for number, step in enumerate(steps):
        play(repo, step, number)
    monkeypatch.setattr(history, "READ_WHOLE", 0)
    partly = answers()
    repo.forget()
    live = answers()
    repo.forget()
    repo.why("refresh")

    assert partly == live == answers()
    for answer in live[:-1]:
        counts = answer["alignment"]
        assert counts["governing_count"] == sum(
            counts[f"{lane}_count"] for lane in ("active", "deprecated", "uncheckable", "candidate")
        )
        assert (counts["score"] == "none") == (counts["active_count"] == 0) == ("git_archaeology" in answer)
        for row in answer["decisions"]:
            assert "\nAccepted\n" in repo.git("show", f"HEAD:{row['file']}")
