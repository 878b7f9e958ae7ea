"""After a change only the records that it touches are assessed again, and the result is that of a fresh start."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gitwhy.context.marks import MarkFinder
from gitwhy.ledger.assessing import Assessor
from tests.support import Repo

PAY = "docs/adr/0002-pay.md"


@pytest.fixture
def assessed(governed):
    """Makes a change to a repository with two records, and tells which were assessed for the next answer."""
    governed.commit({PAY: Repo.adr("Accepted", "Pay by card", text="The code is in `src/pay.py` and `src/card.py`.")})
    governed.why("decision", "confirm", "1", "--no-edit")
    governed.rows()

    def after(files):
        governed.commit(files)
        _, calls = governed.carried_over(governed.rows, Assessor, "assess")
        return [record.path for _, record, *_ in calls]

    return after


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"src/auth.py": Repo.lines("auth", 21)}, []),
        ({"src/new.py": "x = 1\n", "docs/guide.md": "# Guide\n"}, []),
        ({"src/card.py": "x = 1\n"}, [PAY]),
        ({"src/auth.py": None, "src/login.py": Repo.lines("auth")}, [Repo.JWT]),
        ({"src/other.py": "# See ADR-2.\n"}, [PAY]),
        ({PAY: Repo.adr("Deprecated", "Pay by card")}, [PAY]),
        ({"docs/adr/0003-new.md": Repo.adr("Accepted. Supersedes ADR 1", "New")}, ["docs/adr/0003-new.md"]),
    ],
)
def test_only_the_records_that_a_commit_touches_are_assessed_again(assessed, files, expected):
    assert assessed(files) == expected


def test_only_a_file_with_a_clue_to_an_existing_record_is_parsed(governed, monkeypatch):
    parsed = []
    parse = MarkFinder._parsed
    monkeypatch.setattr(MarkFinder, "_parsed", lambda *args: parsed.append(args[1]) or parse(*args))
    governed.commit({"a.go": 'import "core/02-client"\n', "b.go": "// ADR-2\n", "c.go": "// ADR\n// 1\n"})

    assert (governed.jwt()["scope"], parsed) == (["src/auth.py", "c.go"], ["c.go"])
    governed.commit({PAY: Repo.adr("Accepted")})
    assert (governed.rows()["0002-pay"]["scope"], parsed) == (["b.go"], ["c.go", "b.go"])


FILES = ["src/a.py", "src/b.py", "lib/a.py", "lib/deep/c.py", "top.py"]
RECORDS = ["docs/adr/0001-one.md", "docs/adr/0002-two.md", "docs/adr/0003-three.md", "adr/0002-other.md"]
STATUSES = ["Accepted", "Accepted", "Proposed", "Deprecated", "Accepted. Supersedes ADR 2", "Superseded by ADR 3"]
SCOPES = [["src/"], ["top.py"], ["*.py", "!lib/"], ["src/a.py"], [], []]
TEXTS = ["It lives in `a.py`.", "See `lib/deep/` and `top.py`.", "Nothing is named."]
KINDS = ["file"] * 3 + ["record"] * 3 + ["delete", "move", "move", "move record", "event", "edit", "switch", "merge"]


def play(repo, kind, pick, number):
    file, record = FILES[pick % 5], RECORDS[pick % 4]
    if kind == "file":
        citation = f"# See ADR-{pick % 3 + 1}.\n" * (pick % 2)
        repo.commit({file: citation + Repo.lines(file[0], 10) + Repo.lines(f"v{number}", pick % 9)})
    elif kind in ("record", "edit"):
        text = Repo.adr(STATUSES[pick % 6], f"Record {'ABCD'[pick % 4]}", SCOPES[pick // 6 % 6], TEXTS[pick // 36])
        (repo.commit if kind == "record" else repo.write)({record: text})
    elif kind == "delete":
        repo.git("rm", "-f", "--ignore-unmatch", [file, record][pick % 7 // 5])
        repo.commit()
    elif kind in ("move", "move record"):
        old, new = (file, FILES[pick // 5 % 5]) if kind == "move" else (record, RECORDS[pick // 4 % 4])
        (repo.path / new).parent.mkdir(parents=True, exist_ok=True)
        repo.git("mv", *([old, new] if pick % 11 else ["src", "core"]), check=False)
        repo.commit()
    elif kind == "event":
        repo.run("decision", ["confirm", "deprecate"][pick % 3 // 2], record, *["--no-edit"] * (pick // 54))
    elif kind == "switch":
        # Unlike `git switch`, this also overwrites an untracked record that is in the way.
        repo.git("checkout", "--force", ["main", "side"][pick % 2])
    else:
        repo.git("merge", "--no-edit", "--no-commit", "main", "side", check=False)
        repo.commit()


@settings(max_examples=12)
@given(steps=st.lists(st.tuples(st.sampled_from(KINDS), st.integers(0, 107)), min_size=12, max_size=16))
def test_a_ledger_and_a_dashboard_kept_up_to_date_equal_those_made_afresh(tmp_path, steps):
    repo = Repo.create(Path(tempfile.mkdtemp(dir=tmp_path)) / "repo")
    repo.commit({file: Repo.lines(file[0], 10) for file in FILES[:4:3]})
    repo.commit({RECORDS[0]: Repo.adr("Accepted", "Record A", ["src/"]), RECORDS[1]: Repo.adr("Accepted", "Record B")})
    repo.git("branch", "side")
    cache, aside = repo.path / ".git/gitwhy", repo.path / ".git/kept"

    for number, (kind, pick) in enumerate(steps):
        play(repo, kind, pick, number)
        warm = repo.why(), repo.rows()
        cache.rename(aside)
        assert warm == (repo.why(), repo.rows())
        repo.forget()
        aside.rename(cache)
