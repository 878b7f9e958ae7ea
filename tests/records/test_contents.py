"""What is read from a record besides its status."""

import pytest

from gitwhy.records.headings import SectionRole, role_of
from gitwhy.records.parse import parse_document
from gitwhy.records.references import references_in
from gitwhy.settings import Settings


def read(body):
    return parse_document("0009-x.md", f"# T\n\n{body}\n".encode(), Settings())


def numbers(references):
    return [reference.number for reference in references]


@pytest.mark.parametrize(
    ("heading", "role"),
    [
        ("2. Decision Outcome", SectionRole.DECISION),
        ("Chosen option", SectionRole.DECISION),
        ("Decision drivers", SectionRole.RATIONALE),
        ("Decision makers", SectionRole.PREAMBLE),
        (":memo: Considered options", SectionRole.OPTIONS),
        ("Part one - Context", SectionRole.CONTEXT),
        ("Status (2024)", SectionRole.STATUS),
        ("Status codes", SectionRole.OTHER),
        ("7. Menus - context help", SectionRole.OTHER),
        ("Optional fields", SectionRole.OTHER),
        ("Paths not taken", SectionRole.OTHER),
    ],
)
def test_a_heading_gives_its_section_a_role(heading, role):
    assert role_of(heading) is role


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (" by [3. X](0003-x.md#a) and ADR 4", [("0003-x.md", 3), ("", 4)]),
        (" by 3, 4", [("", 3), ("", 4)]),
        (" by 3 and 4", [("", 3), ("", 4)]),
        (" par xref:a.adoc[A]", [("a.adoc", None)]),
        (" by :doc:`A <0003-a>`", [("0003-a", None)]),
        (" on 2024-01-05 by ARCH-003", [("ARCH-003", None)]),
        (" by #3", []),
        (" by 3 services", []),
        (" by 2.1", []),
        (" by [a ticket](https://x.test/3)", []),
        (" by a cache, see ADR 3", []),
    ],
)
def test_only_the_references_that_a_text_opens_with_are_read(text, found):
    assert [reference[:2] for reference in references_in(text)] == found


@pytest.mark.parametrize(
    "body",
    [
        "Supersedes ADR 3",
        "Date: today\nSupersedes: 3",
        "## Supersedes\n\n- ADR-3",
        "## Decision\n\nThis replaces ADR 3.",
    ],
)
def test_a_record_names_what_it_replaces(body):
    assert numbers(read(body).supersedes) == [3]


@pytest.mark.parametrize(
    "body",
    [
        "Supersedes ADR 3's retry rule",
        "Supersedes ADR 3 for mobile clients",
        "Supersedes ADR 3 (section 2)",
        "In part, this supersedes ADR 3",
        "ADR 12 supersedes ADR 3",
        "## Options\n\nThis supersedes ADR 3.",
    ],
)
def test_a_partial_or_anothers_replacement_replaces_nothing(body):
    assert read(body).supersedes == ()


def test_only_the_header_of_a_withdrawn_record_names_its_successor():
    body = "Status: {}\n\nWe dropped it in favour of ADR 4.\n\n## Context\n\nX was replaced by ADR 5."

    assert numbers(read(body.format("Deprecated")).superseded_by) == [4]
    assert read(body.format("Proposed")).superseded_by == ()


def test_a_conflict_is_quoted():
    assert read("It is **in conflict with** us. This conflicts with ADR 3.").conflicts_with == (
        ("", 3, "This conflicts with ADR 3.", True),
    )
    assert read("Caching conflicts with ADR 3.").conflicts_with == ()


def test_links_are_those_to_other_documents_here():
    assert read("[a](a.md#x) `[b](b.md)` [c](https://x.test/c.md) [d](d.py)").links == ("a.md",)


@pytest.mark.parametrize(
    ("body", "scope"),
    [
        ("## Affected paths\n\n- src\n- `a b/c`, `d` - why\n- n/a\n\nAll of these.", ("src", "a b/c", "d")),
        ("## Affected paths\n\n```\n# why\nsrc/a # why\n```", ("src/a",)),
        ("**Applies to:** [src/a\\_b.py](../x), *.c (all)", ("src/a_b.py", "*.c")),
        ("Applies to: `backend`, `src/`", ("src/",)),
        ("Applies to: all our services", ()),
        ("## Context\n\nApplies to: src/a.py", ()),
    ],
)
def test_a_scope_is_read_from_a_section_or_a_label_in_the_header(body, scope):
    assert read(body).scope == scope


def test_mentions_are_the_words_that_may_name_a_file():
    document = read(
        "See src/a.py, the Makefile, `docs/my file.c`, app/[id]/p.ts and https://x.test/o/r/blob/main/b.c#L1.\n"
        "Not v1.2, a profile, a.md, https://x.test/c.py or [d.py](https://x.test).\n\n"
        "```\ne.py\n```\n\n## Alternatives\n\nf.py"
    )

    assert {"src/a.py", "Makefile", "docs/my file.c", "app/[id]/p.ts"} < set(document.mentions.binding)
    assert document.mentions.binding[-1] == "https://x.test/o/r/blob/main/b.c"


def test_a_decision_that_only_leads_in_is_quoted_with_its_list():
    assert read("## Decision\n\nWe will:\n\n- **sign** tokens\n- rotate keys").decision == (
        "We will: sign tokens; rotate keys"
    )


LONG = "We sign every token that leaves the gateway"


@pytest.mark.parametrize(
    ("body", "rationale"),
    [
        (f"## Decision\n\n{LONG}.\n\n## Rationale\n\nStated.", "Stated."),
        (f"## Decision\n\n{LONG}.\n\nThis is because of audits.", "This is because of audits."),
        (f"## Decision\n\n{LONG} because of audits.", f"{LONG} because of audits."),
        (f"## Decision\n\n{LONG}.", "Background."),
    ],
)
def test_the_rationale_is_the_most_direct_reason_given(body, rationale):
    assert read(f"## Context\n\nBackground.\n\n{body}").rationale == rationale


@pytest.mark.parametrize(
    ("decision", "chosen", "ruled_out"),
    [
        ("We will use Postgres instead of MySQL.", ["postgres"], ["mysql"]),
        ('We chose "Node.js", because it is here.', ["node.js"], []),
        ("Global state is forbidden.", [], ["global state"]),
        ("Do not use eval.", [], ["eval"]),
        ("We use it. Others use Redis.", [], []),
        ("Use Go.\n\n## Considered options\n\n- Go\n- Option B: Rust (slow builds)", ["go"], ["rust"]),
        ("Later.\n\n## Considered options\n\n- Rust", [], []),
        ("Later.\n\n## Rejected alternatives\n\n### Rust\n\n### A far too long name here", [], ["rust"]),
    ],
)
def test_a_decision_chooses_and_rules_out(decision, chosen, ruled_out):
    document = read(f"## Decision\n\n{decision}")

    assert [stance.subject for stance in document.chosen] == chosen
    assert [stance.subject for stance in document.ruled_out] == ruled_out
