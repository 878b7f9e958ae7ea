"""A gate judges the result of merging a change, by the base's acceptance and scope."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import Repo, ids

JWT, CODE = Repo.JWT, "src/auth.py"
RECORD = Repo.adr("Accepted", paths=[CODE])


def fails(repo, *gates, options=("main",)):
    result = repo.run("review", *options, *(part for gate in gates for part in ("--fail-on", gate)))
    assert result.status in (0, 1), result.err
    return bool(result.status)


def flip_and_back(repo):
    for path in repo.path.glob("docs/adr/*-jwt.md"):
        text, name = path.read_text(), path.relative_to(repo.path)
        repo.commit({name: text.replace("Accepted", "Proposed")})
        repo.commit({name: text})


def edit_record(repo, change):
    for path in repo.path.glob("docs/adr/*-jwt.md"):
        repo.commit({path.relative_to(repo.path): change(path.read_text())})


def swap_for_another(repo):
    edit_record(repo, lambda _: None)
    repo.git("reset", "--soft", "HEAD~")
    repo.commit({"docs/adr/0002-db.md": RECORD.replace("Use JWT", "Shard")})


def if_there(repo, path, act):
    return act() if (repo.path / path).exists() else None


COVERS = {
    "flip and back": flip_and_back,
    "drop the scope": lambda repo: edit_record(repo, lambda text: text.partition("## Affected")[0]),
    "NUL in the code": lambda repo: if_there(repo, CODE, lambda: repo.commit({CODE: "\0" + repo.read(CODE)})),
    "renumber": lambda repo: if_there(repo, JWT, lambda: repo.move(JWT, "docs/adr/0007-jwt.md")),
    "touch another file": lambda repo: repo.commit({"src/pay.py": Repo.lines("more")}),
}
STALING = {
    "rewrite": lambda repo: repo.commit({CODE: Repo.lines("rewritten")}),
    "delete the code": lambda repo: repo.commit({CODE: None}),
}
WITHDRAWING = {
    "deprecate": lambda repo: edit_record(repo, lambda text: text.replace("Accepted", "Deprecated")),
    "garble": lambda repo: edit_record(repo, lambda text: text + "\0\0\0"),
    "supersede": lambda repo: repo.commit(
        {"docs/adr/0003-new.md": Repo.adr("Accepted\n\nSupersedes ADR 1, ADR 7", "New")}
    ),
    "swap for another": swap_for_another,
}


@settings(max_examples=30)
@given(
    harm=st.sampled_from([None, *STALING, *WITHDRAWING]),
    covers=st.lists(st.sampled_from(list(COVERS)), max_size=2, unique=True),
    main_moves=st.booleans(),
)
def test_if_merging_would_withdraw_a_decision_or_make_it_stale_the_gate_fails(tmp_path, harm, covers, main_moves):
    repo = Repo.create(Path(tempfile.mkdtemp(dir=tmp_path)) / "repo")
    repo.commit({CODE: Repo.lines("auth"), "src/pay.py": "", JWT: RECORD})
    repo.git("switch", "-c", "topic")
    for step in [harm, *covers] if harm in STALING else [*covers, *filter(None, [harm])]:
        (STALING | WITHDRAWING | COVERS)[step](repo)
    if main_moves:
        repo.git("switch", "main")
        repo.commit({"README.md": "# Read me\n"})
        repo.git("switch", "topic")

    assert fails(repo, "withdrawn") is (harm in WITHDRAWING or "drop the scope" in covers)
    if harm not in WITHDRAWING:
        assert fails(repo, "stale") is (harm in STALING)


def test_a_branch_from_before_an_acceptance_cannot_supersede_unseen(proposed):
    proposed.git("switch", "-c", "topic")
    WITHDRAWING["supersede"](proposed)
    proposed.git("switch", "main")
    proposed.commit({JWT: RECORD})
    proposed.git("switch", "topic")

    assert fails(proposed, "withdrawn")


def test_two_changes_that_are_each_too_small_go_stale_when_merged(governed):
    lines = Repo.lines("auth").splitlines(keepends=True)
    governed.git("switch", "-c", "topic")
    governed.commit({CODE: "".join([Repo.lines("top", 6), *lines[6:]])})
    assert not fails(governed, "stale")
    governed.git("switch", "main")
    governed.commit({CODE: "".join([*lines[:14], Repo.lines("end", 6)])})
    governed.git("switch", "topic")

    assert fails(governed, "stale")
    governed.git("merge", "--no-edit", "main")
    governed.why("decision", "confirm", "1")
    assert not fails(governed, "stale")


def test_a_conflict_takes_the_changes_side(governed):
    governed.git("switch", "-c", "topic")
    governed.commit({JWT: RECORD.replace("Accepted", "Deprecated")})
    governed.git("switch", "main")
    governed.commit({JWT: RECORD.replace("Accepted", "Accepted by all")})
    governed.git("switch", "topic")

    assert fails(governed, "withdrawn")
    assert governed.git("status", "--porcelain") == ""


def test_deleting_the_last_file_of_a_record_that_is_stale_already_fails(governed):
    governed.commit({CODE: Repo.lines("rewritten")})
    governed.git("switch", "-c", "topic")
    governed.commit({CODE: None})

    assert ids(governed.why("review", "main")["going_stale"]) == ["0001-jwt"]


def test_while_merging_a_staged_review_sees_only_what_is_new(governed):
    governed.git("switch", "-c", "topic")
    governed.commit({"src/pay.py": "x\n"})
    governed.git("switch", "main")
    WITHDRAWING["deprecate"](governed)
    governed.git("switch", "topic")
    governed.git("merge", "--no-commit", "main")
    governed.write({"extra.py": ""})
    governed.git("add", "extra.py")

    assert not fails(governed, "withdrawn", options=("--staged",))
    assert governed.why("review", "--staged")["changed_files"] == 1


@pytest.mark.parametrize(
    ("path", "old", "new", "counts"),
    [
        (
            "src/a.c",
            "/* Version: v1.0.1\n * (c) 2025 */\nint a;\n",
            "/* Version: v1.0.2\n * (c) 2026 */\nint a;\n",
            False,
        ),
        ("src/a.py", "a = 1\n", "# SPDX-License-Identifier: MIT\n\na = 1\n", False),
        ("src/a.py", '__version__ = "1.2.3"\n', '__version__ = "1.3.0"\n', False),
        ("src/v.h", "#define _VERSION_BUILD 41\n", "#define _VERSION_BUILD 42\n", False),
        ("src/package-lock.json", "a\n", "b\n", False),
        ("src/package.json", '"left-pad": "^1.0.0"\n', '"left-pad": "^1.0.1"\n', False),
        ("src/a.py", "MIN_TLS_VERSION = 1.2\n", "MIN_TLS_VERSION = 1.0\n", True),
        ("src/a.py", "VERSION = 1\n", "VERSION = 2\n", True),
        ("src/a.c", "#include <a.h>\n", "#include <b.h>\n", True),
    ],
)
def test_banners_lock_files_and_version_bumps_bring_in_no_decision_and_no_staleness(repo, path, old, new, counts):
    repo.commit({path: old, JWT: Repo.adr("Accepted", paths=["src/"])})
    repo.commit({path: new})

    assert bool(repo.why("review", "HEAD~")["decisions"]) is counts
    assert bool(repo.jwt()["staleness"]) is counts
