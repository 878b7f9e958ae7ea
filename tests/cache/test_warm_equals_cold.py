"""Whatever was done between two questions, the answer from the cache is that of a fresh start."""

import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import Repo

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


@settings(max_examples=5)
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
