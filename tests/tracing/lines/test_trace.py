import pytest

from gitwhy import limits
from gitwhy.errors import GitWhyError
from gitwhy.tracing.lines.trace import MOST_LINES
from tests.support import Repo

HEAD = "import time\n\n\ndef backoff(attempt, response):\n    delay = BASE_SECONDS * 2**attempt\n"
FLOOR = '    if response.gateway == "strict":\n        delay = max(delay, 5)\n'
TAIL = "    time.sleep(delay + jitter(attempt))\n    return delay\n"
REST = "\n\n" + Repo.lines("setting")


def roles(trace):
    return [(credit.commit, credit.role) for credit in trace.commits]


def passed(trace):
    return [tuple(each) for each in trace.passed_over]


def change(repo, path, old, new, message="Change"):
    repo.edit(path, old, new)
    return repo.commit(message=message)


@pytest.fixture
def floor(repo):
    """The commit that added FLOOR to client.py."""
    repo.commit({"client.py": HEAD + TAIL + REST, "other.py": Repo.lines("other")})
    return repo.commit({"client.py": HEAD + FLOOR + TAIL + REST}, "Floor the retry delay")


def test_the_origin_leads_and_a_new_value_is_a_change(repo, floor, trace):
    change(repo, "client.py", "import time\n", "import os\nimport time\n")
    raised = change(repo, "client.py", "delay, 5", "delay, 7")

    found = trace(repo, "client.py", (7, 8))

    assert roles(found) == [(floor, "introduced"), (raised, "changed")]
    origin = found.commits[0].passage
    assert (origin.path, origin.start, origin.end, origin.text) == ("client.py", 6, 7, FLOOR.rstrip())
    assert (found.passed_over, found.uncommitted, found.dead_ends) == ([], [], [])
    assert trace(repo, "client.py", (7, 8)) == found


def test_whoever_added_a_condition_to_a_line_is_its_origin(repo, floor, trace):
    narrowed = change(repo, "client.py", '"strict":', '"strict" and not response.cached:')

    found = trace(repo, "client.py", "if response.gateway")

    assert roles(found) == [(narrowed, "introduced"), (floor, "changed")]
    assert found.commits[1].is_before_origin


@pytest.mark.parametrize("old, new", [("==", "!="), ("max(", "min("), ('.gateway == "strict"', ".gateway")])
def test_a_small_edit_to_behaviour_is_never_passed_over(repo, floor, trace, old, new):
    edit = change(repo, "client.py", old, new, "Reformat")

    assert {credit.commit for credit in trace(repo, "client.py", (6, 7)).commits} == {floor, edit}


def test_reformatting_is_passed_over_whatever_its_subject_says(repo, floor, trace):
    wrapped = "    if (\n        response.gateway == 'strict'\n    ):\n\t\tdelay = max( delay,5, )\n"
    tidy = change(repo, "client.py", FLOOR, wrapped, "Fix a crash because of retries")

    found = trace(repo, "client.py", wrapped)

    assert (roles(found), passed(found)) == ([(floor, "introduced")], [(tidy, "reformatted", "")])


@pytest.mark.parametrize(
    "path, before, after",
    [
        ("a.py", "CHUNK = 512", "CHUNK: Final[Annotated[int, Positive]] = 512  # Larger chunks stall old proxies"),
        ("a.py", "def send(body, retries=3):", "def send(body: Mapping[str, Any], retries: int = 3) -> Reply | None:"),
        ("a.ts", "let chunk = 512;", "export const chunk: Readonly<ByteCount> = 512;"),
        ("A.java", "int chunk = 512;", "@VisibleForTesting private static final int chunk = 512;"),
    ],
)
def test_annotating_is_passed_over(repo, trace, path, before, after):
    origin = repo.commit({path: before + "\n"})
    annotated = repo.commit({path: after + "\n"})

    found = trace(repo, path, (1, 1))

    assert (roles(found), passed(found)) == ([(origin, "introduced")], [(annotated, "annotated", "")])


def test_a_comment_that_is_asked_about_alone_has_its_own_origin(repo, floor, trace):
    noted = change(repo, "client.py", FLOOR, "    # The gateway bans clients that retry sooner.\n" + FLOOR)

    assert roles(trace(repo, "client.py", (6, 6))) == [(noted, "introduced")]
    assert roles(trace(repo, "client.py", (6, 8))) == [(floor, "introduced")]


def test_renaming_an_identifier_is_passed_over(repo, floor, trace):
    renamed = change(repo, "client.py", "delay", "pause")

    found = trace(repo, "client.py", (6, 7))

    assert (roles(found), passed(found)) == ([(floor, "introduced")], [(renamed, "renamed", "delay -> pause")])


def test_lines_are_followed_through_a_renamed_file_and_into_another(repo, floor, trace):
    renamed = repo.move("client.py", "net/client.py")
    method = "".join(f"    {line}\n" for line in (HEAD + FLOOR + TAIL).splitlines()[3:])
    moved = repo.commit({"net/client.py": REST, "other.py": Repo.lines("other") + "class Retry:\n" + method})

    found = trace(repo, "other.py", (24, 25))

    assert roles(found) == [(floor, "introduced")]
    assert passed(found) == [(moved, "moved", "net/client.py"), (renamed, "moved", "client.py")]
    assert found.commits[0].passage.path == "client.py"


@pytest.mark.parametrize("order", [1, -1])
def test_a_move_may_be_split_over_two_commits(repo, floor, trace, order):
    for half in [{"retry.py": HEAD + FLOOR + TAIL}, {"client.py": REST}][::order]:
        repo.commit(half)

    found = trace(repo, "retry.py", FLOOR)

    assert roles(found) == [(floor, "introduced")]
    assert [each.detail for each in found.passed_over] == ["client.py"]


def test_the_same_line_elsewhere_in_the_file_is_not_a_source(repo, floor, trace):
    again = repo.commit({"client.py": repo.read("client.py") + "\n\ndef poll(response, delay):\n" + FLOOR})

    assert roles(trace(repo, "client.py", (6, 7))) == [(floor, "introduced")]
    assert roles(trace(repo, "client.py", (35, 36))) == [(again, "introduced")]


@pytest.mark.parametrize("old, new", [(FLOOR, ""), ("delay, 5", "delay, 60")])
def test_a_revert_leads_to_the_first_author(repo, floor, trace, old, new):
    undone = change(repo, "client.py", old, new)
    for number in range(9):
        change(repo, "client.py", f"setting_1{number} =", f"option_1{number} =")
    repo.git("revert", "--no-edit", undone)

    found = trace(repo, "client.py", FLOOR)

    assert roles(found) == [(floor, "introduced")]
    assert passed(found) == [(repo.git("rev-parse", "HEAD"), "restored", undone)]


def test_a_file_that_was_deleted_and_brought_back_keeps_its_origins(repo, floor, trace):
    content = repo.read("client.py")
    repo.commit({"client.py": None})
    for number in range(7):
        repo.commit({"other.py": Repo.lines("other", number)})
    repo.commit({"client.py": content})

    assert roles(trace(repo, "client.py", FLOOR)) == [(floor, "introduced")]


def test_a_merge_leads_to_the_commits_on_both_of_its_branches(repo, floor, trace):
    repo.git("switch", "-c", "side")
    side = change(repo, "client.py", "    return delay\n", "    metrics.count(attempt)\n    return delay\n")
    repo.git("switch", "main")
    main = change(repo, "client.py", "2**attempt", "3**attempt")
    repo.git("merge", "--no-edit", "side")

    assert roles(trace(repo, "client.py", "metrics.count")) == [(side, "introduced")]
    assert {side, main, floor} < {credit.commit for credit in trace(repo, "client.py", (5, 9)).commits}


def test_code_written_in_a_merge_is_the_merges(repo, floor, trace):
    repo.git("switch", "-c", "side")
    repo.commit({"other.py": ""})
    repo.git("switch", "main")
    change(repo, "client.py", "setting_9 = 9", "setting_9 = 90")
    repo.git("merge", "--no-commit", "side")
    merge = change(repo, "client.py", FLOOR, FLOOR + "        audit.record(response.request_id)\n")
    change(repo, "client.py", "import time", "import os, time")

    assert roles(trace(repo, "client.py", "audit.record")) == [(merge, "introduced")]
    assert {credit.commit for credit in trace(repo, "client.py", (6, 8)).commits} == {merge, floor}


def test_a_branchs_edit_is_followed_through_a_merge_that_renames_its_file(repo, floor, trace):
    repo.git("switch", "-c", "side")
    side = change(repo, "client.py", "    return delay\n", "    metrics.count(attempt)\n    return delay\n")
    repo.git("switch", "main")
    repo.move("client.py", "net/client.py")
    repo.git("merge", "--no-edit", "side")

    assert roles(trace(repo, "net/client.py", "metrics.count")) == [(side, "introduced")]


def test_a_squash_is_the_origin_even_if_it_is_called_a_release(repo, floor, trace):
    repo.git("switch", "-c", "side")
    change(repo, "client.py", "    return delay\n", "    metrics.count(attempt)\n    return delay\n")
    repo.git("switch", "main")
    repo.git("merge", "--squash", "side")
    squash = repo.commit(message="v4.0.6")

    assert roles(trace(repo, "client.py", "metrics.count")) == [(squash, "introduced")]


def test_a_listed_revision_is_ignored_even_if_it_changed_tokens(repo, floor, trace):
    swept = change(repo, "client.py", '== "strict"', "is Mode.STRICT")
    assert swept in [credit.commit for credit in trace(repo, "client.py", (6, 7)).commits]
    repo.commit({".git-blame-ignore-revs": f"# Enums\n{swept}\n"})

    found = trace(repo, "client.py", (6, 7))

    assert (roles(found), passed(found)) == ([(floor, "introduced")], [(swept, "ignored", "")])


def test_uncommitted_lines_are_named_and_the_rest_is_traced(repo, floor, trace):
    repo.edit("client.py", "import time\n", "import os\nimport time\n")
    repo.edit("client.py", "delay, 5", "delay, 9")
    repo.edit("client.py", "    return delay\n", "    metrics.count(attempt)\n    return delay\n")

    edited, new = trace(repo, "client.py", (7, 8)), trace(repo, "client.py", "metrics.count")

    assert (roles(edited), edited.uncommitted) == ([(floor, "introduced")], [8])
    assert (roles(new), new.uncommitted) == ([], [10])


def test_a_file_that_no_commit_has_is_wholly_uncommitted_unless_it_was_renamed(repo, floor, trace, tmp_path):
    content = repo.read("client.py").encode()

    assert trace(repo, "new.py", (6, 7), content=content).uncommitted == [6, 7]
    assert trace(Repo.create(tmp_path / "empty"), "new.py", (6, 7), content=content).uncommitted == [6, 7]
    assert roles(trace(repo, "new.py", (6, 7), content=content, committed_path="client.py")) == [(floor, "introduced")]


def test_an_earlier_tip_knows_nothing_of_later_commits(repo, floor, trace):
    content = repo.read("client.py").encode()
    change(repo, "client.py", "delay, 5", "delay, 7")

    assert roles(trace(repo, "client.py", FLOOR, at=floor, content=content)) == [(floor, "introduced")]


def test_a_shallow_boundary_is_never_an_origin(repo, floor, trace, tmp_path):
    boundary = repo.commit({"other.py": ""})
    raised = change(repo, "client.py", "delay, 5", "delay, 7")
    clone = repo.clone(tmp_path / "shallow", "--depth=2")

    found = trace(clone, "client.py", (6, 7))

    assert roles(found) == [(raised, "changed")]
    assert [(end.commit, end.gap) for end in found.dead_ends] == [(boundary, "shallow")]
    clone.git("fetch", "--unshallow")
    assert roles(trace(clone, "client.py", (6, 7)))[0] == (floor, "introduced")


def test_a_missing_blob_is_never_an_origin_and_is_not_remembered(repo, floor, trace, tmp_path):
    change(repo, "client.py", "import time", "import os, time")
    repo.git("config", "uploadpack.allowFilter", "true")
    clone = repo.clone(tmp_path / "partial", "--filter=blob:none")

    found = trace(clone, "client.py", FLOOR)

    assert (found.commits, [end.gap for end in found.dead_ends]) == ([], ["missing"])
    clone.git("log", "--patch")
    assert roles(trace(clone, "client.py", FLOOR)) == [(floor, "introduced")]


@pytest.mark.parametrize("encoding, ending", [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("latin-1", "\r\r\n")])
def test_any_text_file_is_traced_whatever_its_encoding(tmp_path, trace, encoding, ending):
    repo = Repo.create(tmp_path / "sha256", "--object-format=sha256")
    path = ":(odd) *notes"
    repo.commit({path: "First steps\nLast words\n"})
    origin = repo.commit({path: "First steps\nNever deploy on a Friday\nLast words\n"})
    repo.commit({path: repo.read(path).replace("\n", ending).encode(encoding)})

    assert roles(trace(repo, path, (2, 2))) == [(origin, "introduced")]


@pytest.mark.parametrize(
    "content, lines, problem",
    [
        (b"\x89PNG\0\0", (1, 1), "not text"),
        (b"x\n" * limits.SOURCE_BYTES, (1, 1), "larger than"),
        (b"x\n", (2, 3), "no lines 2-3"),
        (b"x\n", (0, 1), "no lines 0-1"),
        (b"", (1, 1), "has 0 lines"),
    ],
    ids=["binary", "huge", "past the end", "line 0", "empty"],
)
def test_what_cannot_be_traced_is_a_clear_error(repo, trace, content, lines, problem):
    repo.commit({"file": content})

    with pytest.raises(GitWhyError, match=problem):
        trace(repo, "file", lines)


def test_an_older_version_that_is_too_large_ends_the_trace(repo, trace):
    repo.commit({"data.txt": "limit = 5\n" + "x\n" * limits.SOURCE_BYTES})
    repo.commit({"data.txt": "limit = 5\n"})

    found = trace(repo, "data.txt", (1, 1))

    assert (found.commits, [end.gap for end in found.dead_ends]) == ([], ["unreadable"])


def test_a_long_range_is_cut_and_a_generated_file_is_flagged(repo, trace):
    origin = repo.commit({"table.py": "# Generated by make\n\n" + Repo.lines("row", 500)})

    found = trace(repo, "table.py", (1, 9999))

    assert (found.end, found.is_generated, roles(found)) == (MOST_LINES, True, [(origin, "introduced")])
    assert trace(repo, "table.py", (2, 2)).commits == []


def test_asking_again_after_time_ran_out_gets_further(repo, floor, trace, in_haste):
    for value in range(6, 9):
        change(repo, "client.py", f"delay, {value - 1}", f"delay, {value}")

    resumed = in_haste(lambda: trace(repo, "client.py", (6, 7)))

    repo.forget()
    assert resumed == trace(repo, "client.py", (6, 7))
    assert roles(resumed)[0] == (floor, "introduced")


def test_whoever_put_old_lines_under_a_new_condition_is_the_origin(repo, trace):
    body = "    store_le(out, state);\n    return digest;\n"
    first = repo.commit({"hash.c": body})
    guarded = repo.commit({"hash.c": f"#ifndef UNALIGNED_CPU\n{body}#endif\n"})

    assert roles(trace(repo, "hash.c", (1, 4))) == [(guarded, "introduced"), (first, "changed")]


def test_a_removed_line_of_the_same_shape_is_not_a_source(repo, trace):
    repo.commit({"a.go": 'if u.Scheme == "http" || u.Scheme == "ftp" {\n', "b.go": "package b\n"})
    new = repo.commit({"a.go": "", "b.go": 'package b\nif mod.ID == "core" || mod.ID == "admin" {\n'})

    assert roles(trace(repo, "b.go", (2, 2))) == [(new, "introduced")]


@pytest.mark.parametrize(("old", "new"), [("10 * 1024", "512"), ("4096", "512"), ("512", "10 * 1024")])
def test_whoever_chose_the_value_of_a_constant_is_its_origin(repo, trace, old, new):
    repo.commit({"client.py": f"CHUNK_SIZE = {old}\n" + HEAD + TAIL})
    chosen = change(repo, "client.py", old, new)

    assert roles(trace(repo, "client.py", (1, 1)))[0] == (chosen, "introduced")


def test_a_revert_that_only_cuts_a_condition_from_a_line_gets_no_credit(repo, floor, trace):
    narrowed = change(repo, "client.py", '"strict":', '"strict" and not response.cached:')
    repo.git("revert", "--no-edit", narrowed)

    assert roles(trace(repo, "client.py", FLOOR)) == [(floor, "introduced")]


def test_a_line_that_shares_no_word_with_the_one_it_replaces_is_new(repo):
    repo.commit({"a.py": "delay = backoff(attempt)\n"})
    new = repo.commit({"a.py": "TRIES = 5\n"})

    assert [row["commit"] for row in repo.why("a.py:1")["lines"]["commits"]] == [new]


def test_code_that_follows_another_files_pattern_with_its_own_names_is_new(repo):
    check = "def set_mode(value):\n    if value < {0}.LOWEST or value > {0}.HIGHEST:\n        raise RangeError(value)\n"
    repo.commit({"nulls.py": check.format("NullHandling")})
    new = repo.commit({"lines.py": check.format("LineHandling")})

    assert repo.why("lines.py:2-3")["lines"]["commits"][0]["commit"] == new
