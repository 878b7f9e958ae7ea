import pytest

from gitwhy.records.document import Record, Text
from gitwhy.records.edit.new_record import NewRecord, home_for, plan_record
from gitwhy.records.edit.template import fill, in_markup_of
from gitwhy.records.headings import SectionRole
from gitwhy.records.naming import ids_of, number_of
from gitwhy.records.parse import parse_document
from gitwhy.settings import Settings


def record(path, heading="T"):
    return Record(path, path, Text("", parse_document(path, f"# {heading}".encode(), Settings())), None)


def planned(records, title="Use café"):
    return plan_record(title, "d", records, [], "2025-01-02")


@pytest.mark.parametrize(
    ("sibling", "path"),
    [
        ("elsewhere/0007-x.md", "d/0001-use-cafe.md"),
        ("d/ADR_009_x.rst", "d/ADR_010_use-cafe.rst"),
        ("d/adr7.md", "d/adr8.md"),
        ("d/0007-x/README.md", "d/0008-use-cafe/README.md"),
        ("d/20240105-x.md", "d/20250102-use-cafe.md"),
        ("d/x.adoc", "d/use-cafe.adoc"),
    ],
)
def test_a_new_record_is_named_like_its_siblings(sibling, path):
    assert planned([record(sibling)]).path == path


def test_a_new_heading_is_numbered_like_the_last():
    assert planned([record("d/0009-x.md", "ADR-009: X")]).heading == "ADR-010: Use café"


def test_a_long_title_is_cut_after_a_word_and_an_empty_one_gets_a_name():
    assert planned([], "abcdefghi " * 9).path == f"d/0001{'-abcdefghi' * 6}.md"
    assert planned([], "?").path == "d/0001-decision.md"


def test_the_home_is_the_declared_folder_or_the_fullest():
    records = [record("a/1-x.md"), record("b/1-x.md"), record("b/2-x.md")]

    assert [home_for(records, ["c"]), home_for(records, []), home_for([], [])] == ["c", "b", "docs/adr"]


@pytest.mark.parametrize("path", ["a.md", "a.rst", "a.adoc"])
def test_a_filled_template_reads_back_in_each_markup(path):
    template = in_markup_of(path, "# Title\n\n## Status\n\nSTATUS\n\n## Context\n\n<!-- Why? -->\n")

    text = fill(
        template.encode(),
        NewRecord(path, "Use X", "4. Use X", "4", ""),
        {SectionRole.CONTEXT: "Slow.", SectionRole.DECISION: "Go."},
    )

    document = parse_document(path, text, Settings())
    assert (document.heading, document.status) == ("4. Use X", "proposed")
    assert (document.rationale, document.decision) == ("Slow.", "Go.")
    assert b"Why?" not in text


@pytest.mark.parametrize(
    ("template", "filled"),
    [
        ("# ADR NUMBER: TITLE\n{YYYY-MM-DD of the change}\n", '# ADR 4: A "b"\n2025-01-02\n'),
        ("---\ntitle: x\n---\nUPDATE\n", '---\ntitle: "A \\"b\\""\n---\nUPDATE\n'),
        ("{{ date }}\n", '# 4. A "b"\n\n2025-01-02\n'),
    ],
)
def test_a_teams_template_keeps_all_but_its_blanks(template, filled):
    assert fill(template.encode(), NewRecord("a.md", 'A "b"', '4. A "b"', "4", "2025-01-02"), {}).decode() == filled


@pytest.mark.parametrize(
    ("name", "number"),
    [
        ("odh-adr-ops-7-x", 7),
        ("arch-007", 7),
        ("2024-01-05_0007-x", 7),
        ("2024-01-05-x", None),
        ("step-7", None),
        ("2023-10-16_028_offline_adr", 28),
        ("2023-10-16_2024_plan", None),
    ],
)
def test_a_name_gives_a_number_but_a_date_or_a_step_does_not(name, number):
    assert number_of(f"d/{name}.md") == number


def test_an_id_has_only_as_many_folders_as_tell_it_apart():
    paths = ["a/adr/1-x.md", "b/adr/1-x.md", "b/adr/2-y.md", "c/z.md", "c/z.rst"]

    assert list(ids_of(paths).values()) == ["a/adr/1-x", "b/adr/1-x", "2-y", "c/z.md", "c/z.rst"]
