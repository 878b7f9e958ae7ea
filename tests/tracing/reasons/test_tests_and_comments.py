import pytest
from gitwhy.tracing.reasons.reason import CommentsToday, Passage

from gitwhy.source.comments import comments_of

FLOORED = "def backoff(delay):\n    return max(delay, 7)\n"
WHY = "Never go below 7 s, because the gateway bans faster clients."
COMMENTED = f"# Retries.\n\ndef backoff(delay):\n    # {WHY}\n    return max(delay, 7)\n"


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
def test_a_test_comes_with_its_name_and_description(repo, ask, path, text, line):
    commit = repo.commit({"src/retry.py": FLOORED, path: text})

    test = ask.came_with("test", commit)

    assert (test.line, test.place.file) == (line, path)


def test_a_test_that_was_only_edited_was_not_added(repo, ask):
    repo.commit({"tests/test_a.py": "def test_floor():\n    pass\n"})
    commit = repo.commit({"src/retry.py": FLOORED, "tests/test_a.py": "def test_floor(clock):\n    assert clock\n"})

    assert ask.came_with("test", commit) is None


def test_of_many_tests_the_one_about_the_passage_comes_or_none(repo, ask):
    names = ("cookies_expire", "proxies_are_read", "delay_has_a_floor", "hosts_are_folded")
    tests = "".join(f"def test_{name}():\n    pass\n" for name in names)
    commit = repo.commit({"src/retry.py": FLOORED, "src/tls.py": "CIPHER = 1\n", "tests/test_a.py": tests})

    assert ask.came_with("test", commit, Passage("src/retry.py", 2, 2)).label == "test_delay_has_a_floor"
    assert ask.came_with("test", commit, Passage("src/tls.py", 1, 1)) is None


@pytest.mark.parametrize(
    "passage",
    [
        Passage("src/retry.py", 5, 5),
        Passage("src/retry.py", text="return max(delay, 7)"),
        Passage("lib/since_renamed.py", text="return max(delay, 7)"),
        None,
    ],
)
def test_a_comment_that_was_since_removed_is_still_quoted(repo, ask, passage):
    commit = repo.commit({"src/retry.py": COMMENTED})
    repo.commit({"src/retry.py": FLOORED}, "Drop comments")

    reason = ask.reason(commit, passage)

    assert [(quote.text, quote.commit) for quote in reason.quotes] == [(WHY, commit)]
    assert reason.came_with[0].place == ("src/retry.py", repo.git("rev-parse", f"{commit}:src/retry.py"), 4, 4)


def test_a_comment_on_other_code_or_from_before_did_not_come_with_the_passage(repo, ask):
    commit = repo.commit({"src/retry.py": f"{COMMENTED}\nLIMIT = 3\n"})
    later = repo.commit({"src/retry.py": COMMENTED.replace("delay, 7", "delay, 8")})

    assert ask.came_with("comment", commit, Passage("src/retry.py", 7, 7)) is None
    assert ask.came_with("comment", later, Passage("src/retry.py", 5, 5)) is None


def test_a_comment_of_today_is_quoted_but_did_not_come_with_the_commit(repo, ask):
    commit = repo.commit({"src/retry.py": FLOORED})
    today = CommentsToday("src/retry.py", "1" * 40, comments_of("src/retry.py", COMMENTED.encode()))

    reason = ask.reason(commit, Passage("src/retry.py", 2, 2), today)

    assert [(quote.text, quote.commit) for quote in reason.quotes] == [(WHY, None)]
    assert reason.came_with == []
