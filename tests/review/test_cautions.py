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


def with_many_edits(repo):
    """Commits another file, and returns a version of it that is changed in many places."""
    steps = "\n\n".join(f"def step_{n}(job):\n    start(job)\n    return job\n" for n in range(6))
    repo.commit({"src/steps.py": steps}, "Add the steps")
    return {"src/steps.py": steps.replace("    return", "    job.save()\n    return")}


@pytest.mark.parametrize("subject", ["Use dependency injection for the database", "Add export with DOS line endings"])
def test_a_word_that_is_also_used_of_attacks_draws_no_security_caution(repo, subject):
    repo.commit({FILE: PLAIN}, "Add the client")
    repo.commit({FILE: GUARDED}, subject)

    assert cautions(repo, {FILE: PLAIN} | with_many_edits(repo)) == []


def test_the_fix_for_an_advisory_comes_first_and_counts_among_many_edits(fixed):
    checked = FIXED.replace("    payload =", "    reject_private_hosts(request.url)\n    payload =")
    fix = fixed.commit({FILE: checked}, "Refuse private hosts (CVE-2024-12345)")

    first, *others = cautions(fixed, {FILE: FIXED.replace(FLOOR, "")})

    assert (first["commit"]["commit"], [row["provenance"] for row in others]) == (fix, ["comment"])
    fixed.git("reset", "--hard")
    assert [row["commit"]["commit"] for row in cautions(fixed, {FILE: FIXED} | with_many_edits(fixed))] == [fix]


def test_a_comment_that_only_stands_nearby_draws_no_caution(repo):
    logged = FIXED.replace("    return delay", "\n    log_delay(attempt, base)\n    return delay")
    repo.commit({FILE: logged}, "Add the client")

    assert cautions(repo, {FILE: logged.replace("    log_delay(attempt, base)\n", "")}) == []


def test_the_message_of_a_wide_commit_draws_no_caution(repo):
    repo.commit({FILE: PLAIN}, "Add the client")
    others = {f"src/part_{n}.py": f"SIZE = {n}\n" for n in range(20)}
    repo.commit({FILE: GUARDED} | others, "Fix a crash on big bodies\n\nThe proxy crashes because its buffer is small.")

    assert cautions(repo, {FILE: PLAIN}) == []


def test_replacing_a_function_that_was_chosen_for_a_reason_quotes_the_choice(repo):
    code = "def etag(data):\n    digest = hashlib.md5(data)\n    return digest.hexdigest()\n"
    repo.commit({FILE: code}, "Add entity tags")
    message = "Use SHA-1 instead of MD5\n\nThe import failed because MD5 is not available under FIPS 140."
    choice = repo.commit({FILE: code.replace("md5", "sha1")}, message)

    (row,) = cautions(repo, {FILE: code.replace("md5", "sha3_256")})

    assert (row["change"], row["commit"]["commit"], row["start"]) == ("changed", choice, 2)
    assert "FIPS 140" in row["reason"]


def test_renaming_a_function_that_a_fix_added_draws_no_caution(repo):
    repo.commit({FILE: PLAIN}, "Add the client")
    checked = PLAIN.replace("    return session", "    check_size(payload)\n    return session")
    repo.commit({FILE: checked}, "Fix a crash with check_size\n\nThe proxy crashes because its buffer is 64 KiB.")

    assert cautions(repo, {FILE: checked.replace("check_size", "require_small")}) == []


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
