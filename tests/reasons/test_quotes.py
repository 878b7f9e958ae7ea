import itertools
import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from gitwhy.history.message import parse_message
from gitwhy.reasons.files import FILE_SOURCES
from gitwhy.reasons.passage import Passage, PassageKind
from gitwhy.reasons.quotes import sentences_of
from gitwhy.reasons.topic import Topic
from tests.reasons.asking import FLOOR, LINE, WHY, merge, row_of, texts, told
from tests.support import ids

BULLETS = [
    "Expire cookies at midnight. Closes #1",
    "Read proxies from the environment because users expect it. Closes #2",
    "Keep the backoff delay above 7 s, because the gateway bans faster clients. Closes #3",
    "Fold the case of host names. Closes #4",
    "Address review feedback on the delay",
    "Speed up the decoding of chunks",
]


@pytest.mark.parametrize("form", ["* {}\n\n", "- {}\n"])
def test_of_a_list_the_item_about_the_lines_is_quoted_and_its_issue_leads(retry, form):
    retry.commit(FLOOR, "v4.0.6 (#9)\n\n" + "".join(map(form.format, BULLETS)))

    assert told(retry, LINE)[0].startswith("Keep the backoff delay above 7 s")
    assert ids(row_of(retry, LINE)["references"])[:2] == ["#3", "#9"]


def test_a_squash_about_other_things_is_not_quoted(retry):
    retry.commit({"src/tls.py": "CIPHER = 1\n"}, "v4.0.6 (#9)\n\n" + "".join(map("* {}\n\n".format, BULLETS)))

    row = row_of(retry, "src/tls.py:1")

    assert (told(retry, "src/tls.py:1"), row["states_reason"], ids(row["references"])[0]) == ([], False, "#9")


@pytest.mark.parametrize(
    "noise",
    [
        "Before we can merge this PR, please make sure that all the following items have been checked off.",
        "## Checklist\n\nThe delay was tested, because the rules say so.\n\n- [x] I added tests",
        "<!-- Explain why, so that we can review it. -->\n\nThanks to Bob for finding this problem.",
        "Signed-off-by: Ann <ann@example.com>\nCo-Authored By: Bob B. Builder <bob@example.com>",
        "--HG--\nextra : convert_revision : some long word here",
        "git-subtree-dir: vendor/net\ngit-subtree-split: 0123456789abcdef0123456789abcdef01234567",
        "<details>\n<summary>Release notes</summary>\n\n- The delay is capped, because it overflowed.\n</details>",
        "Dependabot will resolve any conflicts with this PR as long as you don't alter it yourself.",
    ],
)
def test_a_forms_text_trailers_and_pasted_release_notes_are_never_quoted(retry, noise):
    retry.commit(FLOOR, f"Tweak\n\n{WHY}\n\n{noise}")
    retry.commit({"src/cap.py": "DELAY = 9\n"}, f"Tweak\n\n{noise}")

    assert (told(retry, LINE), told(retry, "src/cap.py:1")) == ([WHY], [])


def test_of_gits_own_squash_message_the_indented_reason_is_quoted(retry):
    retry.git("switch", "--quiet", "--create", "topic")
    retry.commit(FLOOR, f"Floor the delay\n\n{WHY}".replace(", ", ",\n"), "--signoff")
    retry.commit({"src/a.py": "x = 1\n"}, "Add a module")
    retry.git("switch", "--quiet", "main")
    retry.git("merge", "--squash", "topic")
    retry.git("commit", "--no-edit")

    assert told(retry, LINE) == [WHY]
    assert row_of(retry, LINE)["reason"] == WHY


@pytest.mark.parametrize("space", [" ", "\n"])
def test_a_sentence_with_an_address_in_it_is_quoted_whole(retry, space):
    parts = [
        "We wait because the gateway, as",
        "https://example.com/a.b?c=1",
        "explains, bans clients that retry sooner.",
    ]
    retry.commit(FLOOR, f"Tweak\n\n{space.join(parts)}")

    assert told(retry, LINE) == [" ".join(parts)]


@pytest.mark.parametrize("between", ["```\nban(client)\n```", "    ban(client);", "> Slow down.", "Fixes #12"])
def test_sentences_from_different_places_have_a_mark_between_them(retry, between):
    more = "Otherwise the ban lasts a day, because the gateway never forgives a client."
    retry.commit(FLOOR, f"Tweak\n\n{WHY}\n\n{between}\n\n{more}")

    assert told(retry, LINE) == [f"{WHY} … {more}"]
    assert row_of(retry, LINE)["reason"] == f"{WHY} … {more}"


def test_a_sentence_that_runs_on_from_the_subject_is_quoted_whole(retry):
    commit = retry.commit(FLOOR, WHY.replace("because ", "because\n"))

    assert told(retry, commit) == [WHY]


def test_a_subject_is_a_reason_only_if_it_gives_one(retry):
    silent = retry.commit(FLOOR, "Change the delay (#812)")
    telling = retry.commit({"src/a.py": "x = 1\n"}, "Wait longer to avoid being banned by the gateway")

    assert (told(retry, silent), row_of(retry, silent)["states_reason"]) == ([], False)
    assert told(retry, telling) == ["Wait longer to avoid being banned by the gateway"]


def test_what_a_sweeping_commit_says_of_itself_is_no_reason_for_one_line(retry):
    files = {f"src/part{number}.py": f"x = {number}\n" for number in range(30)}
    commit = retry.commit({**files, **FLOOR}, "Rewrite it all\n\nWe start afresh because the old design was too slow.")

    assert told(retry, commit)
    assert not told(retry, LINE)


def test_a_cached_answer_equals_a_fresh_one(retry):
    files = {**FLOOR, "NEWS": "- Fixed bans.\n", "tests/test_a.py": "def test_floor():\n    pass\n"}
    merge(retry, "Merge pull request #8 from ann/floor\n\nFloor it", (files, f"Floor the delay\n\n{WHY}"))
    retry.why(LINE)
    retry.commit({"other.py": ""})

    answer = retry.why(LINE)
    retry.forget()

    assert answer == retry.why(LINE)
    assert [each["kind"] for each in answer["lines"]["commits"][0]["came_with"]] == ["merge", "changelog", "test"]


@pytest.mark.parametrize("option", ["--depth=1", "--filter=blob:none"])
def test_a_clone_that_lacks_history_or_blobs_still_gives_the_message(retry, tmp_path, option):
    retry.commit({"NEWS": "- Added a jar.\n", "tests/test_a.py": "def test_jar():\n    pass\n"})
    commit = retry.commit({**FLOOR, "NEWS": "- Fixed bans.\n"}, f"Floor the delay (#8)\n\n{WHY}")
    retry.git("config", "uploadpack.allowFilter", "true")

    row = row_of(retry.clone(tmp_path / "clone", "--no-checkout", option), commit)

    assert (texts(row["quotes"])[0], row["came_with"]) == (WHY, [])


def test_sha_256_ids_work(repo, tmp_path):
    repo = repo.create(tmp_path / "new", "--object-format=sha256")
    repo.commit({"a.py": ""})
    commit, _ = merge(repo, "Merge pull request #8 from a/b\n\nFloor", ({"NEWS": "- Fixed bans.\n"}, "Floor"))

    assert texts(row_of(repo, commit)["came_with"]) == ["#8: Floor", "Fixed bans."]


def test_binary_files_leave_the_message(retry):
    binary = bytes(range(256)) * 4
    commit = retry.commit({**FLOOR, "NEWS": binary, "tests/test_a.py": binary}, f"Tweak\n\n{WHY}")

    assert told(retry, LINE) == told(retry, commit) == [WHY]


def test_a_nested_item_is_prose_and_not_code(retry):
    commit = retry.commit(FLOOR, f"Wait longer\n\n* Floor it\n    * {WHY}\n* Log each attempt")

    assert told(retry, commit)[0] == WHY


def test_what_two_squashed_commits_both_say_is_quoted_once(retry):
    retry.commit(FLOOR, f"Merge commit from fork\n\n* Add a test\n\n{WHY}\n\n* Mend it\n\n{WHY}")

    assert told(retry, LINE) == [WHY]


# Each @ becomes a word of its own, numbered in order, so that a word that is left out or moved shows.
PIECES = ["@", "@ @", "@ " * 50, "@.", "@:", "*@*", "`@`", "[@](a.md)", "https://example.com/@"]
PIECES += [
    "\n",
    "\n\n",
    "\n- ",
    "\n## ",
    "\n```\n",
    "\n\n    ",
    "\n> ",
    "\n| ",
    "\n---\n",
    "@(@);",
    "\nCc: ",
    "\nTODO ",
]


def passages_of(kind, text):
    if kind is PassageKind.COMMIT:
        return [Passage(kind, block) for block in parse_message(f"Subject\n\n{text}").blocks]
    if kind is PassageKind.COMMENT:
        return FILE_SOURCES[kind].read("a.py", re.sub(r"(?m)^", "# ", text).encode())
    return FILE_SOURCES[kind].read("a.md", text.encode())


@pytest.mark.parametrize("kind", [PassageKind.COMMIT, *FILE_SOURCES])
@given(st.lists(st.sampled_from(PIECES), max_size=40).map(" ".join))
@example("@ " * 1000 + "\n@ @.")
def test_a_quote_is_short_and_word_for_word_but_for_markup_and_marked_cuts(kind, form):
    counter = itertools.count()
    text = re.sub("@", lambda _: f"w{next(counter)}", form)

    for passage in passages_of(kind, text):
        for quote in Topic({"w1": 1.0}).quotes(passage, {}):
            assert len(quote.text) <= 400
            assert set(re.findall(r"\w+", quote.text)) <= set(re.findall(r"\w+", text))
            for part in quote.text.split("…"):
                numbers = list(map(int, re.findall(r"\bw(\d+)", part)))
                assert numbers == list(range(min(numbers, default=0), max(numbers, default=-1) + 1))


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("Retry.java", "/**\n * Waits for a while.\n * <p>{}</p>\n * @since 4.1\n * @author Ann Lee\n */\n"),
        ("retry.md", "Waits for a while.\n\n> [!NOTE]\n> {}\n"),
        ("retry.md", 'Waits for a while.\n\n!!! warning "Be slow"\n    {}\n'),
        ("retry.md", "Waits for a while.\n\n:::tip\n{}\n:::\n"),
        ("retry.md", "<dt>Waits for a <tt>while</tt>.</dt>\n\n<dd>{}</dd>\n"),
        ("retry.adoc", ". Waits for a while.\n+\n{}\n"),
        ("retry.rst", "On retries\n..........\n\nWaits for a while. {}\n"),
    ],
)
def test_the_markup_around_a_paragraph_is_not_quoted(path, form):
    source = FILE_SOURCES[PassageKind.COMMENT if path.endswith(".java") else PassageKind.DOC]

    (passage,) = source.read(path, form.format(WHY).encode())

    assert sentences_of(passage) == ["Waits for a while.", WHY]


def test_a_comment_at_a_c_function_is_for_callers_and_one_at_a_call_is_not():
    code = f"/* {WHY} */\nint backoff(int delay)\n{{\n\t/* {WHY} */\n\treturn larger(delay,\n\t\t7)\n}}\n"

    found = FILE_SOURCES[PassageKind.COMMENT].read("retry.c", code.encode())

    assert [each.is_for_callers for each in found] == [True, False]
