import pytest

from tests.reasons.asking import FLOOR, LINE, WHY, came_with, row_of, texts, told

COMMENTED = f"# Retries.\n\ndef backoff(delay):\n    # {WHY}\n    return max(delay, 7)\n"
APACHE = """Copyright 2024 Acme

Licensed under the Apache License, Version 2.0 (the "License");
you may not use this file except in compliance with the License.

Unless required by applicable law, software is distributed on an "AS IS" BASIS,
WITHOUT WARRANTIES OR CONDITIONS OF ANY KIND, either express or implied."""
GPL = """This program is distributed in the hope that it will be useful, but WITHOUT ANY WARRANTY.

You should have received a copy of the GNU General Public License along with this program."""


@pytest.mark.parametrize(
    ("path", "text", "line"),
    [
        (
            "tests/test_a.py",
            'def test_floor(\n    x,\n):\n    """It gets\n    banned."""\n',
            "test_floor: It gets banned.",
        ),
        ("a_test.go", "// It gets banned.\nfunc TestFloor(t *testing.T) {\n}\n", "TestFloor: It gets banned."),
        ("a.test.ts", 'it("isn\'t banned", () => {\n  // It was once.\n});\n', "isn't banned: It was once."),
        (
            "RetryTest.java",
            "  /** It gets banned. */\n  @Test\n  public void floor() {\n  }\n",
            "floor: It gets banned.",
        ),
        ("RetryTest.kt", "  @Test fun `has a floor`() {\n  }\n", "has a floor"),
        ("RetryTests.cs", "  [Theory]\n  [InlineData(1)]\n  public async Task Floor(int x)\n  {\n  }\n", "Floor"),
        ("src/retry.rs", "fn helper() {}\n\n#[tokio::test]\nasync fn floor() {\n}\n", "floor"),
        ("spec/a_spec.rb", "  it 'has a floor' do\n  end\n", "has a floor"),
        ("tests/RetryTest.php", "  public function testFloor(): void\n  {\n  }\n", "testFloor"),
        ("a_test.cc", "TEST_F(Retry, HasAFloor) {\n}\n", "HasAFloor"),
        ("t/t1-retry.sh", "test_expect_success 'has a floor' '\n\ttrue\n'\n", "has a floor"),
        ("tests/retry.tcl", "test {has a floor} {\n}\n", "has a floor"),
    ],
)
def test_a_test_comes_with_its_name_and_description(retry, path, text, line):
    commit = retry.commit({**FLOOR, path: text})

    assert [(row["text"], row["file"]) for row in came_with(retry, "test", commit)] == [(line, path)]


def test_a_test_that_was_only_edited_was_not_added(retry):
    retry.commit({"tests/test_a.py": "def test_floor():\n    pass\n"})
    commit = retry.commit({**FLOOR, "tests/test_a.py": "def test_floor(clock):\n    assert clock\n"})

    assert came_with(retry, "test", commit) == []


def test_of_many_tests_the_one_about_the_lines_comes_or_none(retry):
    names = ("cookies_expire", "proxies_are_read", "delay_has_a_floor", "hosts_are_folded")
    tests = "".join(f"def test_{name}():\n    pass\n" for name in names)
    retry.commit({**FLOOR, "src/tls.py": "CIPHER = 1\n", "tests/test_a.py": tests})

    assert texts(came_with(retry, "test", LINE)) == ["test_delay_has_a_floor"]
    assert came_with(retry, "test", "src/tls.py:1") == []


@pytest.mark.parametrize("asked", [LINE, "lib/renamed.py:2", "HEAD~1"])
def test_a_comment_that_was_since_removed_is_still_quoted(retry, asked):
    commit = retry.commit({"src/retry.py": COMMENTED})
    retry.commit(FLOOR, "Drop comments")
    if "renamed" in asked:
        retry.move("src/retry.py", "lib/renamed.py")

    (comment,) = came_with(retry, "comment", asked)

    assert asked == "HEAD~1" or told(retry, asked) == [WHY]
    assert (comment["text"], comment["commit"], comment["file"]) == (WHY, commit, "src/retry.py")
    assert comment["evidence_refs"][0]["lines"] == [4, 4]


def test_a_comment_on_other_code_is_not_the_reason(retry):
    retry.commit({"src/retry.py": f"{COMMENTED}\n\ndef close(pool):\n    pool.drain()\n"})

    assert told(retry, "src/retry.py:9") == []


def test_a_comment_of_today_is_quoted_but_did_not_come_with_the_commit(retry):
    retry.commit(FLOOR)
    retry.commit({"src/retry.py": COMMENTED}, "Add a comment")

    row = row_of(retry, "src/retry.py:5")

    assert [(quote["text"], quote["commit"]) for quote in row["quotes"]] == [(WHY, None)]
    assert row["came_with"] == []


@pytest.mark.parametrize(
    "noise",
    [
        APACHE,
        GPL,
        "TODO: lower this, because seven seconds\nis too slow for most users.",
        "if too_slow(delay):\n    delay = because(of, this)",
        "pylint: disable=invalid-name",
    ],
    ids=["Apache", "GPL", "task", "code", "pragma"],
)
def test_a_licence_a_task_old_code_or_a_pragma_is_no_reason_and_hides_none(repo, noise):
    comment = "".join(f"# {line}\n" for line in noise.split("\n"))
    repo.commit({"a.py": f"{comment}WAIT = 7\n", "b.py": f"{comment}#\n# {WHY}\nWAIT = 7\n"})
    last = comment.count("\n") + 1

    assert told(repo, f"a.py:{last}") == []
    assert told(repo, f"b.py:{last + 2}") == [WHY]
