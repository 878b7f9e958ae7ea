"""`git why FILE --annotate` has each passage of a file with its origin and its reason."""

import random

import pytest

from gitwhy.cache.store import Cache

FIRST = """import time


def backoff(attempt):
    delay = min(2**attempt, MAX_DELAY)
    time.sleep(delay)


def parse_header(text):
    name, _, value = text.partition(":")
    name = name.strip().lower()
    value = value.strip()
    return name, value
"""
FLOOR = "    delay = max(delay, SHORTEST_WAIT)\n"
BANNED = "The gateway bans clients that retry within 7 s, so the delay must never go below that."


@pytest.fixture
def story(repo):
    repo.first = repo.commit({"retry.py": FIRST}, "Add retries")
    repo.edit("retry.py", "    time.sleep", FLOOR + "    time.sleep")
    repo.floor = repo.commit(message=f"Wait longer\n\n{BANNED}")
    return repo


def origins(repo, place="retry.py", *options):
    passages = repo.why(place, "--annotate", *options)["passages"]
    return [(row["start"], row["end"], row["commit"] and row["commit"]["commit"]) for row in passages]


def test_each_passage_has_its_origin_and_only_a_written_reason(story):
    passages = story.why("retry.py", "--annotate")["passages"]

    assert origins(story) == [(1, 5, story.first), (6, 6, story.floor), (7, 14, story.first)]
    assert [[each["text"] for each in row["why"]] for row in passages] == [[], [BANNED], []]


def test_a_rename_a_rewrapping_and_a_move_to_another_file_hide_no_origin(story):
    story.commit({"retry.py": story.read("retry.py").replace("delay", "pause")}, "Rename")
    story.edit("retry.py", "max(pause, SHORTEST_WAIT)", "max(\n        pause,\n        SHORTEST_WAIT,\n    )")
    story.commit({"net.py": story.lines("other")}, "Wrap")
    top, _, bottom = story.read("retry.py").partition("def parse")
    story.commit({"retry.py": "def parse" + bottom, "net.py": story.lines("other") + top}, "Move")

    assert origins(story, "net.py:21-99") == [(21, 25, story.first), (26, 29, story.floor), (30, 30, story.first)]


def test_what_a_revert_brings_back_keeps_its_origin(story):
    story.commit({"retry.py": FIRST}, "Simplify")
    story.git("revert", "--no-edit", "HEAD")

    assert origins(story)[1] == (6, 6, story.floor)


def test_a_range_a_symbol_and_a_revision_can_be_annotated(story):
    assert origins(story, "retry.py:6-7") == [(6, 6, story.floor), (7, 7, story.first)]
    assert origins(story, "retry.py:parse_header") == [(10, 14, story.first)]
    assert origins(story, "retry.py", "--at", "HEAD~1") == [(1, 13, story.first)]


def test_uncommitted_lines_and_untracked_files_have_no_commit(story):
    story.write({"retry.py": story.read("retry.py") + "TIMEOUT = 30\n", "new.py": "x = 1\n", "empty.py": ""})

    assert origins(story)[-1] == (15, 15, None)
    assert (origins(story, "new.py"), origins(story, "empty.py")) == ([(1, 1, None)], [])
    assert "» Not committed yet\n" in story.run("retry.py", "--annotate").out


def test_a_shallow_clone_says_that_it_cannot_tell(story, tmp_path):
    clone = story.clone(tmp_path / "shallow", "--depth=1")

    (passage,) = clone.why("retry.py", "--annotate")["passages"]

    assert (passage["commit"], passage["untraced"]) == (None, "shallow")


def test_a_comment_that_gives_a_reason_is_in_the_json_and_printed_only_in_the_code(repo):
    repo.commit({"a.py": f"def wait():\n    # {BANNED}\n    sleep(max(delay, 7))\n"})

    (passage,) = repo.why("a.py", "--annotate")["passages"]

    assert [(row["text"], row["where"]) for row in passage["why"]] == [(BANNED, "a.py:2")]
    assert repo.run("a.py", "--annotate").out.count("The gateway bans") == 1


def test_the_text_fits_80_columns_has_every_line_and_prints_a_reason_once(story, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    story.edit("retry.py", "import time\n", "import time\nlimit_redirects(policy)\n")
    story.edit("retry.py", "    return name", "    reject_newlines(value)\n    return name")
    fix = story.commit(
        message="Fix header injection through a value that has line breaks in it and is far too long\n\n"
        "An attacker could add headers, because line breaks were passed on (CVE-2024-12345)."
    )

    out = story.run("retry.py", "--annotate").out

    code = [line[13:] for line in out.splitlines() if line[8:10].strip().isdigit() and line[11:12] in ("│", "!")]
    assert code == story.read("retry.py").splitlines()
    assert max(map(len, out.splitlines())) <= 80
    assert (out.count("The gateway bans"), out.count("An attacker could")) == (1, 1)
    assert f"! Caution for line 2, from commit {fix[:7]}\n" in out
    assert f"{fix[:7]}  2 ! limit_redirects(policy)\n" in out


def test_nothing_in_the_file_acts_on_a_terminal(repo):
    repo.commit({"a.txt": "plain \x1b[2J\x07 text\r\nlone\rreturn\r\n"})

    out = repo.run("a.txt", "--annotate").out

    assert not set(out) & set("\x1b\x07\r")
    assert out.endswith(" 2 │ lone\ufffdreturn\n")


def test_past_the_deadline_it_prints_the_file_with_what_it_has_and_gets_further_next_time(story, monkeypatch):
    put, answers = Cache.put, []

    def put_and_cancel(cache, *result):
        put(cache, *result)
        cache.deadline.cancel()

    monkeypatch.setattr(Cache, "put", put_and_cancel)
    hurried = story.run("retry.py", "--annotate")
    while len(answers) < 40 and (not answers or "incomplete" in answers[-1]):
        answers.append(story.why("retry.py", "--annotate"))

    assert "Time ran out" in hurried.out
    assert "return name, value" in hurried.out
    states = [[row.get("untraced") for row in answer["passages"]] for answer in answers]
    assert ["time", None, "time"] in states
    assert (states[-1], answers[-1].get("incomplete")) == ([None] * 3, None)


@pytest.mark.parametrize(
    ("args", "complaint"),
    [
        ((), "takes one file"),
        (("retry.py", "logo.png"), "takes one file"),
        (("retry.py", "--brief"), "takes one file"),
        (("retry.py", "--budget=900"), "takes one file"),
        (("retry.py:99",), "has 14 lines"),
        (("logo.png",), "not text"),
        (("gone.py",), "not an existing file"),
        ((".",), "not an existing file"),
    ],
)
def test_what_is_not_one_text_file_is_refused(story, args, complaint):
    story.commit({"logo.png": b"\x89PNG\0\0\0\xff"})

    assert complaint in story.refused(*args, "--annotate")


@pytest.mark.parametrize("seed", range(3))
def test_the_passages_cover_each_line_that_is_not_blank_once(repo, seed):
    chance, lines = random.Random(seed), []
    forms = ["", "  ", "}", "// note {}", "call_{}(a,", "  b{});", "x{} = 1;", "else", "/* {}", "*/"]
    for _ in range(6):
        at = chance.randrange(len(lines) + 1)
        new = [chance.choice(forms).replace("{}", str(chance.randrange(99))) for _ in range(8)]
        lines[at : at + chance.randrange(3)] = new
        repo.commit({"a.c": "\n".join(lines) + "\n"})

    passages = origins(repo, "a.c")

    covered = [number for start, end, _ in passages for number in range(start, end + 1)]
    assert covered == sorted(set(covered))
    assert {number for number, line in enumerate(lines, 1) if line.strip()} <= set(covered)
    assert all(commit for _, _, commit in passages)
