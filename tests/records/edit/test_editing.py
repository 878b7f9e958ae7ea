import pytest

from gitwhy.errors import UnreadableError
from gitwhy.records.document import Status
from gitwhy.records.edit.scope import with_scope
from gitwhy.records.edit.status import with_status
from gitwhy.records.parse import parse_document
from gitwhy.settings import Settings
from tests.records.status.test_reading import SAID
from tests.support import TODAY


def accept(text, path="0001-x.md"):
    return with_status(path, text.encode(), Status.ACCEPTED, Settings()).decode()


@pytest.mark.parametrize(
    ("path", "form", "old", "new"),
    [
        ("a.md", "---\n# keep me\nz: 1\nstatus: '{}' # and me\na: 2\n---\n# T", "proposed", "accepted"),
        ("a.md", "# T\r\n\r\n| Status | {} |\r\n|---|---|\r\n", "DRAFT", "ACCEPTED"),
        ("a.md", "# T\n\n**Statut** : _{}_\n", "Proposé", "Accepté"),
        ("a.md", "# T\n\n![Status: {0}](https://img.shields.io/badge/status-{0}-blue)\n", "proposed", "accepted"),
        ("a.md", "# T\n\n## Status\n\n{}\n", "❌ Rejected", "✅ Accepted"),
        ("a.md", "# T\n\n## Status\n\n{}\n", "Superseded by [2](y.md)", "Accepted (formerly Superseded by [2](y.md))"),
        ("a.md", "# T\n\n## Status\n\n{}\n", "Ask legal first", "Accepted (formerly Ask legal first)"),
        ("a.md", "# T\n\n## Status\n\n{}\n", "Proposed by Ann", "Accepted (formerly Proposed by Ann)"),
        ("a.md", "# T\n\n## Status\n\n{}\n", "- [x] Proposed\n- [ ] Accepted", "- [ ] Proposed\n- [x] Accepted"),
        ("a.md", "# T\n\n## Status\n\n- 2024-01-01: Proposed\n{}", "", f"- {TODAY}: Accepted\n"),
        ("a.md", "# T\n\n{}## Context\n\nx\n", "", "## Status\n\nAccepted\n\n"),
        ("a.md", "---\ntitle: T\n{}---\n", "", "status: accepted\n"),
        ("a.md", '+++\ntitle = "T"\nstatus = "{}"\n+++\n', "draft", "accepted"),
        ("a.rst", "T\n###\n\nStatus\n******\n\n**{}** 2024\n", "Provisional", "Accepted"),
        ("a.rst", "T\n###\n\n{}Context\n*******\n\nx\n", "", "Status\n******\n\nAccepted\n\n"),
        ("a.rst", "T\n###\n\n+--------+----------+\n| Status | {} |\n+--------+----------+\n", "Draft   ", "Accepted"),
        ("a.adoc", "= T\n:status: {}\n\n* Status: {{status}}\n", "draft", "accepted"),
    ],
)
def test_only_the_status_changes(path, form, old, new):
    assert accept(form.format(old), path) == form.format(new)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_the_encoding_is_kept(encoding):
    text = "\ufeff" * (encoding == "utf-16-be") + "# Le café déjà très apprécié\r\n\r\nStatus: {}\r\n"

    edited = with_status("a.md", text.format("Proposed").encode(encoding), Status.ACCEPTED, Settings())

    assert edited == text.format("Accepted").encode(encoding)


@pytest.mark.parametrize("written", [text for texts in SAID.values() for text in texts])
def test_any_status_can_be_confirmed_then_withdrawn_without_touching_the_rest(written):
    head, tail = b"# Title\n\n## Status\n", b"\n## Context\n\nWords.\n"
    content = head + f"\n{written}\n".encode() + tail

    for status, successor in ((Status.ACCEPTED, None), (Status.DEPRECATED, None), (Status.SUPERSEDED, "0002-y.md")):
        content = with_status("0001-x.md", content, status, Settings(), successor)
        assert parse_document("0001-x.md", content, Settings()).status is status
        assert content.startswith(head)
        assert content.endswith(tail)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("# T\n\n## Context\n\nx", "# T\n\n## Context\n\nx\n\n## Affected paths\n\n- `é/*.py`\n"),
        (
            "# T\n\n## Affected paths\n\n- `a`\n\n## More\n",
            "# T\n\n## Affected paths\n\n- `a`\n- `é/*.py`\n\n## More\n",
        ),
        ("---\na: 1\n---\n# T\n", '---\na: 1\npaths:\n  - "é/*.py"\n---\n# T\n'),
        ("---\nfiles: [a] # x\n---\n", '---\nfiles: [a, "é/*.py"] # x\n---\n'),
        ("---\npaths:\n- a\nb: 1\n---\n", '---\npaths:\n- a\n- "é/*.py"\nb: 1\n---\n'),
        ("---\npaths: a\n---\n", '---\npaths: ["a", "é/*.py"]\n---\n'),
    ],
)
def test_a_scope_is_added_where_it_belongs(before, after):
    assert with_scope("a.md", before.encode(), ["é/*.py"], Settings()).decode() == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("---\nstatus:\n---\n", "---\nstatus: accepted\n---\n"),
        ("+++\na = 1\n+++\n", '+++\nstatus = "accepted"\na = 1\n+++\n'),
        ("# T\n\n| Status | |\n", "# T\n\n| Status | Accepted |\n"),
        ("# T\n\nStatus:\n", "# T\n\nStatus: Accepted\n"),
        ("# T\n\n## Status\n\n## Context\n", "# T\n\n## Status\n\nAccepted\n\n## Context\n"),
        ("# T\n\nStatus: {proposed | accepted}\n", "# T\n\nStatus: Accepted\n"),
        ("# T [DEPRECATED]\n\nStatus: Proposed\n", "# T \n\nStatus: Accepted\n"),
    ],
)
def test_a_blank_is_filled_and_a_contradicting_mark_goes(before, after):
    assert accept(before) == after


@pytest.mark.parametrize(
    ("path", "form", "new"),
    [
        ("a.md", "---\nstatus: {}\n---\n", "superseded by new/2%20y.md"),
        ("a.md", "# T\n\nStatus: {}\n", "superseded by [2 y](new/2%20y.md)"),
        ("a.rst", ":Status: {}\n", "superseded by `2 y <new/2%20y.md>`_"),
        ("a.adoc", "Status: {}\n", "superseded by link:new/2%20y.md[2 y]"),
    ],
)
def test_a_successor_is_linked_in_the_records_markup(path, form, new):
    edited = with_status(path, form.format("accepted").encode(), Status.SUPERSEDED, Settings(), "new/2 y.md")

    assert edited.decode() == form.format(new)


def test_a_new_section_is_overlined_like_the_others():
    text = "T\n===\n\n{}-------\nContext\n-------\n"

    assert accept(text.format(""), "a.rst") == text.format("------\nStatus\n------\n\nAccepted\n\n")


def test_an_edit_that_would_damage_the_file_or_not_read_back_is_refused():
    with pytest.raises(UnreadableError, match="can't hold the new text"):
        with_scope("a.md", "# Le café déjà très apprécié\n".encode("cp1252"), ["決定/*"], Settings())
    with pytest.raises(UnreadableError, match="mixes encodings"):
        with_scope("a.md", "# Title\n\nWords.\n".encode("utf-16") + b"\x00\xd8", ["a/*"], Settings())
    with pytest.raises(UnreadableError, match="would not read back"):
        with_scope("a.md", b"# T\n", ["a`b"], Settings())
    with pytest.raises(UnreadableError, match="can't be parsed"):
        accept("---\nstatus: draft\npaths: ['a\n---\n")
