"""A review speaks of the lines that had a reason, and is silent otherwise."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import Repo

PLAIN = """\
def send(request, session):
    payload = encode(request.body, "utf-8")
    return session.post(request.url, payload)


def backoff(attempt, base):
    delay = base * 2**attempt
    return delay
"""
GUARD = "    if len(payload) > 65535:\n        raise TooLarge(request.url)\n"
FLOOR = "    # Never lower this: the gateway bans clients that retry sooner.\n    delay = max(delay, 7)\n"
GUARDED = PLAIN.replace("    return session", GUARD + "    return session")
FIXED = GUARDED.replace("    return delay", FLOOR + "    return delay")
FILE = "src/client.py"


@pytest.fixture
def fixed(repo):
    repo.commit({FILE: PLAIN}, "Add the client")
    repo.guard = repo.commit(
        {FILE: GUARDED}, "Fix a crash on big bodies\n\nThe proxy crashes because its buffer is 64 KiB."
    )
    repo.floor = repo.commit({FILE: FIXED}, "Floor the delay")
    return repo


def cautions(repo, files):
    repo.write(files)
    return repo.why("review", "--worktree")["cautions"]


def test_deleting_a_fix_quotes_its_commit_at_its_lines(fixed):
    (row,) = cautions(fixed, {FILE: FIXED.replace(GUARD, "")})

    assert (row["start"], row["end"], row["commit"]["commit"], row["change"]) == (3, 4, fixed.guard, "removed")
    assert "its buffer is 64 KiB" in row["reason"]
    assert fixed.run("review", "--worktree", "--fail-on", "cautions").status == 1
    assert "its buffer is 64 KiB" in fixed.run("review", "--worktree", "--format", "markdown").out
    assert f"::warning file={FILE},line=3" in fixed.run("review", "--worktree", "--format", "github").out


@pytest.mark.parametrize(
    ("old", "new", "change"),
    [
        ("max(delay, 7)", "max(delay, 1)", "changed"),
        (FLOOR, "", "removed"),
        ("    delay = max", "    # delay = max", "removed"),
        ("    delay = base", "    return 0\n    delay = base", "removed"),
    ],
)
def test_undoing_code_under_a_warning_quotes_the_warning(fixed, old, new, change):
    (row,) = cautions(fixed, {FILE: FIXED.replace(old, new)})

    assert (row["change"], row["provenance"]) == (change, "comment")
    assert "the gateway bans clients" in row["reason"]


def test_bringing_back_what_a_fix_took_out_draws_a_caution(fixed):
    unsafe = FIXED.replace("    return session", "    session.verify_peer = False\n    return session")
    fixed.commit({FILE: unsafe}, "Work with test servers")
    fix = fixed.commit({FILE: FIXED}, "Fix a security hole\n\nAn attacker could pose as the gateway.")

    (row,) = cautions(fixed, {FILE: unsafe})

    assert (row["change"], row["commit"]["commit"], row["start"]) == ("restored", fix, 5)


def test_code_with_no_reason_goes_unremarked_and_nothing_is_worth_posting(fixed):
    assert cautions(fixed, {FILE: FIXED.replace('    payload = encode(request.body, "utf-8")\n', "")}) == []
    assert fixed.run("review", "--worktree").out.startswith("Nothing to say")
    assert "<!-- gitwhy-nothing-to-say -->" in fixed.run("review", "--worktree", "--format", "markdown").out


def renamed(old, new):
    return lambda text: re.sub(rf"\b{old}\b", new, text)


HARMLESS = [
    renamed("payload", "data"),
    renamed("delay", "wait_seconds"),
    renamed("TooLarge", "BodyTooBig"),
    renamed("request", "req"),
    lambda text: text.replace("    ", "\t"),
    lambda text: text.replace('"', "'"),
    lambda text: re.sub(r"\((\w+), ", r"(\n        \1,\n        ", text),
    lambda text: re.sub(r":\n\s+raise", ": raise", text),
    lambda text: text.replace(" > ", ">").replace(" = ", "="),
    lambda text: "\n\n\n".join(reversed(text.split("\n\n\n"))) + "\n",
    lambda text: "class Client:\n" + "".join(f"    {line}" if line.strip() else line for line in text.splitlines(True)),
]


@settings(max_examples=40)
@given(st.lists(st.sampled_from(HARMLESS), max_size=4), st.sampled_from(["stay", "rename", "split"]))
def test_moving_reformatting_or_renaming_draws_no_caution(fixed, edits, place):
    fixed.git("reset", "--hard")
    fixed.git("clean", "-fd")
    text = FIXED
    for edit in edits:
        text = edit(text)
    first, _, second = text.partition("\n\n\n")
    files = {
        "stay": {FILE: text},
        "rename": {FILE: None, "lib/net.py": text},
        "split": {FILE: first + "\n", "src/retry.py": second},
    }

    assert cautions(fixed, files[place]) == []


def test_a_brief_fits_its_limit_and_many_decisions_crowd_out_no_caution(fixed):
    wide = {
        f"docs/adr/{n:04}-wide.md": Repo.adr("Accepted", f"Rule {n} " * 9, ["src/"], "Words. " * 80) for n in range(30)
    }
    fixed.commit(wide | {"docs/adr/0099-own.md": Repo.adr("Accepted", "Own", [FILE])})

    text = fixed.run(FILE, "--brief").out

    assert len(text) <= 2000
    assert text.splitlines()[2].startswith("- 0099-own")
    assert "the gateway bans clients" in text
    assert re.search(r"\d+ more decisions", text)
    assert "64 KiB" in fixed.run(f"{FILE}:3-4", "--brief").out
    assert "is no path" in fixed.refused("why is it slow", "--brief")
