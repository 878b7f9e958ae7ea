"""What a reader is shown, from the engines together."""

import pytest

START = "def fetch(url):\n    return send(url)\n"
STRIP = '\n\ndef should_strip(old, new):\n    """Drop the authorization header on a redirect."""\n'
FIRST = START + STRIP + "    return old.origin != new.origin\n"
REWORKED = (
    START + STRIP + '    if old.hostname != new.hostname:\n        return True\n    return old.scheme == "https"\n'
)
LEAK = "Strip the authorization header\n\nA redirect from https could leak the credentials to the same hostname."
OLD_LOG = "## 1.0.0\n\n- Added a cookie jar.\n"
ENTRY = "The authorization header is dropped on a redirect from https. (CVE-2020-12345)"


def origin(repo, target):
    return repo.why(target)["lines"]["commits"][0]


def came_with(row, kind):
    return [each["text"] for each in row["came_with"] if each["kind"] == kind]


@pytest.mark.parametrize(("path", "is_quoted"), [("auth.py", True), ("other.py", False)])
def test_a_rework_quotes_the_commit_of_its_merge_that_changed_the_same_file(repo, path, is_quoted):
    repo.commit({"auth.py": START})
    repo.git("switch", "--quiet", "--create", "topic")
    first = repo.commit({path: FIRST}, LEAK)
    repo.commit({"auth.py": REWORKED}, "Rework as discussed")
    repo.git("switch", "--quiet", "-")
    repo.git("merge", "--quiet", "--no-ff", "--message", "Merge pull request #8 from ann/topic", "topic")

    quotes = origin(repo, "auth.py:7-9")["quotes"]

    assert [(each["kind"], each["commit"]) for each in quotes] == ([("merge", first)] if is_quoted else [])


@pytest.mark.parametrize(
    ("before", "released", "is_found"),
    [
        ("", f"## 1.1.0\n\n- {ENTRY}\n- Faster uploads.\n", True),
        ("", f"## 1.2.0\n\n- {ENTRY}\n\n## 1.1.0\n\n- Faster uploads.\n", False),
        ("", f"## 1.1.0\n\n- {ENTRY} #77\n", False),
        ("", f"## 1.1.0\n\n- {ENTRY}\n- A redirect to https keeps the authorization header.\n", False),
        ("", "## 1.1.0\n\n- The authorization header may be given as bytes.\n", False),
        (f"## Unreleased\n\n- {ENTRY}\n\n", f"## 1.1.0\n\n- {ENTRY}\n", False),
    ],
    ids=["next release", "later release", "another issue", "a rival", "few words", "there before"],
)
def test_an_entry_that_names_no_issue_comes_only_if_it_is_plainly_the_one(repo, before, released, is_found):
    repo.commit({"auth.py": START, "HISTORY.txt": before + OLD_LOG})
    repo.commit({"auth.py": REWORKED}, "Strip the authorization header")
    repo.commit({"HISTORY.txt": None, "HISTORY.md": f"{released}\n{OLD_LOG}"}, "Release")

    assert came_with(origin(repo, "auth.py:5-9"), "changelog") == ([f"1.1.0: {ENTRY}"] if is_found else [])


def test_thanks_are_no_changelog_entry(repo):
    repo.commit({"auth.py": START, "HISTORY.md": OLD_LOG})
    repo.commit({"auth.py": REWORKED}, "Strip the header (#8)")
    repo.commit({"HISTORY.md": f"## 1.1.0\n\nSpecial thanks to @ann for testing. (#8)\n\n{OLD_LOG}"})

    assert came_with(origin(repo, "auth.py:7-9"), "changelog") == []


def test_a_comment_on_one_case_leads_for_that_case_and_not_for_the_whole_function(repo):
    steps = "".join(f"    step_{number}(old)\n" for number in range(16))
    case = "    # Port 80 is allowed because old clients depend on it.\n    return new.port != 80\n"
    repo.commit({"auth.py": START})
    repo.commit({"auth.py": START + STRIP + steps + case}, LEAK)

    assert repo.why("auth.py:should_strip")["symbol"]["introduced"]["quotes"][0]["kind"] == "message"
    assert origin(repo, "auth.py:5-24")["quotes"][0]["kind"] == "message"
    assert origin(repo, "auth.py:23-24")["quotes"][0]["kind"] == "comment"


def test_a_reverted_change_is_not_among_the_few_commits_of_a_symbol(repo):
    first = repo.commit({"auth.py": REWORKED})
    repo.edit("auth.py", "new.hostname:", "new.hostname and new not in TRUSTED:")
    repo.git("revert", "--no-edit", repo.commit(message="Add trusted domains"))

    assert [row["commit"] for row in repo.why("auth.py:should_strip")["symbol"]["history"]] == [first]


def test_a_whole_import_brings_no_test(repo):
    others = {f"module_{number}.py": f"VALUE = {number}\n" for number in range(70)}
    test = "def test_redirect_to_another_hostname():\n    assert should_strip(old.hostname, new.hostname)\n"
    repo.commit({**others, "auth.py": REWORKED, "tests/test_auth.py": test}, "Import")

    assert came_with(origin(repo, "auth.py:7-9"), "test") == []


@pytest.mark.parametrize("title", ["", "\n\nStrip the header"])
def test_a_merge_that_adds_no_words_gets_no_line(repo, title):
    repo.commit({"auth.py": START})
    repo.git("switch", "--quiet", "--create", "topic")
    repo.commit({"auth.py": REWORKED}, "Strip the header")
    repo.git("switch", "--quiet", "-")
    repo.git("merge", "--quiet", "--no-ff", "--message", f"Merge pull request #8 from ann/topic{title}", "topic")

    text = repo.run("auth.py:7-9").out

    assert "#8" in text
    assert "merge" not in text


def test_a_move_within_a_file_is_called_that(repo):
    settings, function = repo.lines("setting", 60), REWORKED.removeprefix(START + "\n\n")
    repo.commit({"auth.py": START + function + settings})
    repo.commit({"auth.py": START + settings + function})

    assert "moved within the file" in repo.run("auth.py:63-67").out


def test_an_uncommitted_value_keeps_the_origin_of_the_old_one(repo):
    chosen = repo.commit({"auth.py": "TIMEOUT = 30\n" + START})
    repo.edit("auth.py", "30", "60")

    row = origin(repo, "auth.py:1")

    assert (row["commit"], row["role"]) == (chosen, "introduced")


def test_a_symbol_of_a_generated_file_says_so(repo):
    repo.commit({"api.go": "// Code generated by protoc. DO NOT EDIT.\npackage api\n\nfunc Size() int { return 4 }\n"})

    assert "generated" in repo.why("api.go:Size")["symbol"]["notes"][0]


@pytest.mark.parametrize(("path", "part"), [("empty.py", "1"), ("logo.png", "name")])
def test_a_file_with_no_lines_is_not_to_be_asked_about_by_line(repo, path, part):
    repo.commit({"empty.py": "", "logo.png": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256))})

    assert f"ask about the whole file: git why {path}" in repo.run(f"{path}:{part}").err


def test_the_doc_of_a_constant_is_quoted_if_it_explains_and_listed_if_not(repo):
    explains, describes = "A longer list makes the login slow and can overflow its buffer.", "The most reads at once."
    repo.commit(
        {"limits.rs": f"/// {explains}\nconst DOMAINS: u32 = 256;\n\n/// {describes}\nconst READS: u32 = 16;\n"}
    )

    assert [each["text"] for each in origin(repo, "limits.rs:2")["quotes"]] == [explains]
    assert repo.run("limits.rs:2").out.count("A longer list") == 1
    assert describes in repo.run("limits.rs:5").out


def test_a_comment_leads_over_the_message_of_a_commit_that_does_many_things(repo):
    others = {f"module_{number}.py": f"VALUE = {number}\n" for number in range(30)}
    limit = "# A longer response is slow to read.\nMAX_RESPONSE_BYTES = 4096\n"
    repo.commit({**others, "limits.py": limit}, "Add plugins\n\nThe response bytes of a plugin were silently lost.")

    assert [each["kind"] for each in origin(repo, "limits.py:2")["quotes"]] == ["comment", "message"]


def test_the_doc_of_a_constant_is_listed_without_the_marks_of_sphinx(repo):
    repo.commit({"limits.py": "#: The most reads\n#: at once.\nREADS = 16\n"})

    assert repo.why("limits.py:3")["lines"]["comments"][0]["text"] == "The most reads at once."
