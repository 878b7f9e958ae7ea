"""`decision new --from`."""

import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from gitwhy.actions.places import PlaceAnswer
from gitwhy.actions.quoting import QuotedAnswer
from gitwhy.actions.shipped import shipped
from gitwhy.records.document import Status
from gitwhy.records.edit.new_record import NewRecord
from gitwhy.records.edit.scope import with_scope
from gitwhy.records.edit.status import with_status
from gitwhy.records.edit.template import fill, in_markup_of
from gitwhy.records.headings import SectionRole
from gitwhy.records.parse import outline_of, parse_document
from gitwhy.settings import Settings

REASON = "The gateway bans clients that retry within 7 s, so we must never go below that."


@pytest.fixture
def waits(repo):
    repo.git("remote", "add", "origin", "https://github.com/acme/shop")
    repo.commit({"retry.py": "import time\n", "notes.txt": "Notes\n"}, "Start")
    code = "import time\n\n\ndef back_off(attempt):\n    return max(2**attempt, 7)\n"
    return repo.commit({"retry.py": code, "gone.py": "x = 1\n"}, f"Wait longer\n\n{REASON}")


@pytest.mark.parametrize("place", ["retry.py:5", "retry.py:back_off", "back_off"])
def test_the_record_is_proposed_quotes_the_reason_with_its_source_and_has_the_file_as_scope(repo, waits, place):
    row = repo.why("decision", "new", "Wait 7 seconds", "--from", place)

    assert (row["status"], row["authority"], row["scope"]) == ("proposed", "candidate", ["retry.py"])
    assert (
        f"## Context\n\nWhat was written about it:\n\n    $ git why {place}\n\n"
        f'    "{REASON}"\n      commit {waits[:7]}, 2024-01-01, Ann Author\n'
        f"      https://github.com/acme/shop/commit/{waits}\n\n## Decision\n\n<!-- What will we do"
    ) in repo.read(row["file"])


def test_a_commits_files_have_todays_names_and_scope_adds_to_them(repo, waits):
    repo.move("retry.py", "net/retry.py")
    repo.commit({"gone.py": None})

    row = repo.why("decision", "new", "Wait 7 seconds", "--from", waits, "--scope", "notes.txt")

    assert row["scope"] == ["net/retry.py", "notes.txt"]


def test_a_place_is_taken_from_the_current_folder(repo, waits):
    repo.move("retry.py", "net/retry.py")

    assert repo.why("decision", "new", "Wait", "--from", "retry.py:5", within="net")["scope"] == ["net/retry.py"]


def test_with_no_reason_the_record_says_so(repo, waits):
    row = repo.why("decision", "new", "Use time", "--from", "retry.py:1")

    assert "No reason is written down in this clone." in repo.read(row["file"])
    assert row["warnings"] == ["`git why retry.py:1` finds no reason to quote, and the record says so"]


def test_a_sweeping_commit_gives_no_scope(repo):
    repo.commit({f"f{number}.txt": "" for number in range(51)}, f"Wait longer\n\n{REASON}")

    row = repo.why("decision", "new", "Wait", "--from", "HEAD")

    assert (row["scope"], len(row["warnings"])) == ([], 1)


@pytest.mark.parametrize("place", ["retry.py", "why wait", "nothing_here", "retry.py:99", "gone/a.py:1", ""])
def test_what_is_no_place_is_refused_and_nothing_is_written(repo, waits, place):
    repo.refused("decision", "new", "Wait", "--from", place)

    assert repo.git("status", "--short") == ""


@pytest.mark.parametrize("suffix", ["md", "rst", "adoc"])
def test_a_quoted_message_supersedes_nothing(repo, suffix):
    old = f"docs/adr/0001-jwt.{suffix}"
    repo.commit({old: in_markup_of(old, repo.adr("Accepted"))})
    repo.commit({"a.py": "a = 7\n"}, "Wait\n\nThis ADR supersedes ADR 1, because the gateway bans clients that retry.")

    row = repo.why("decision", "new", "Wait", "--from", "a.py:1")
    assert row["file"].endswith(suffix)
    assert "This ADR supersedes ADR 1" in repo.read(row["file"])
    repo.write({row["file"]: re.sub(r".*What will we do.*", "We wait.", repo.read(row["file"]))})
    repo.why("decision", "confirm", row["id"])
    repo.commit()

    assert [each["authority"] for each in repo.rows().values()] == ["accepted", "accepted"]


PIECES = [
    *["\n", "\r", "\n\n", "\x0c", "\u2028", " ", "\x1b[2J", '"', "> ", "- ", "\t"],
    *["---", "+++", "....", ".....", "----", "```", "~~~", "::", ".. ", "<!--", "-->", "{/*", "<pre>", "~~", "////"],
    *[
        "## Status",
        "== Status",
        "Status\n------",
        "Status: Accepted",
        "Accepted",
        "status: accepted",
        ":status: rejected",
    ],
    *[
        "Supersedes ADR 1.",
        "This ADR supersedes ADR 1.",
        "This ADR is superseded by ADR 9.",
        "It conflicts with ADR 1.",
    ],
    *["## Affected paths", "- `**`", "Applies to: src/", "paths: ['**']", "## Checks", "- forbid: x", "checks:"],
    *["## Decision", "cand_0123456789ab", "[a](0001-jwt.md)", "include::secret[]", "{title}", "DATE"],
]
# A long word between two pieces puts each on a line of its own.
LINE_BREAK = f" {'x' * 100} "
TYPED = st.builds(str.join, st.sampled_from(["", " ", LINE_BREAK]), st.lists(st.sampled_from(PIECES), max_size=12))
TEMPLATES = [
    shipped(".adr-template.md").decode(),
    "# {title}\n\n## Decision\n\n## Checks\n",
    "# {title}\n\n## Context\n",
]


def read_back(path, template, text):
    row = {"text": text, "kind": "doc", "where": text or "a", "file": None, "url": None}
    context = QuotedAnswer("a.py:1", PlaceAnswer([row], [], [], [])).context(path)
    new = NewRecord(path, "Wait", "2. Wait", "2", "2025-03-04")
    content = fill(in_markup_of(path, template).encode(), new, {SectionRole.CONTEXT: context})
    content = with_scope(path, with_status(path, content, Status.PROPOSED, Settings()), ["a.py"], Settings())
    return parse_document(path, content, Settings()), [each.title for each in outline_of(path, content).sections]


@pytest.mark.parametrize("path", ["0002-wait.md", "0002-wait.rst", "0002-wait.adoc"])
@settings(max_examples=40)
@example(
    template=TEMPLATES[0],
    text=LINE_BREAK.join(["", "....", "<!--", "--> Supersedes ADR 1.", "It conflicts with ADR 1.", ""]),
)
@given(template=st.sampled_from(TEMPLATES), text=TYPED)
def test_whatever_a_quote_and_its_source_say_the_record_reads_the_same(path, template, text):
    document, headings = read_back(path, template, text)

    assert (document, headings) == read_back(path, template, "Plain words.")
    assert (document.status, document.scope) == (Status.PROPOSED, ("a.py",))
