import random

import pytest

from gitwhy import limits
from gitwhy.records.parse import parse_document, parse_header
from gitwhy.settings import Settings

PARTS = [
    "# ADR 1: T",
    "# {title}",
    "# Appendix",
    "Status: accepted",
    "Status: ?",
    "## Context",
    "## Decision",
    "Use X.",
]
PARTS += ["---\na: [\n---", "Applies to: " + "a/" * limits.PATTERN_CHARACTERS, "Superseded by ADR 2"]


def test_a_header_agrees_with_the_whole_document():
    chance = random.Random(1)
    for _ in range(200):
        content = "\n\n".join(chance.choices(PARTS, k=chance.randrange(5))).encode()
        path = "0001-a.md"
        whole = parse_document(path, content, Settings())

        assert parse_header(path, content, Settings()) == (whole.title, whole.status, whole.unreadable)


PAST_A_LIMIT = {
    "20,000 lines": "- a\n" * 500_000,
    "100,000 words": "a " * 200_000,
    "50,000 marks": "[" * 60_000,
    "100,000 steps": "> # a\nb\n" * 9000,
    "its status is longer": "## Status\n\n" + ("a" * 2000 + "\n") * 50,
    "front matter is longer": "---\na: " + "b" * 200_000 + "\n---\n",
    "nested more than": "---\na: " + "[" * 30 + "]" * 30 + "\n---\n",
    "50 aliases": "---\na: &a b\nc: [" + "*a, " * 60 + "]\n---\n",
    "8,000 parts": "---\na: [" + "b," * 9000 + "]\n---\n",
    "1,000 patterns": "Applies to: src/" + "{a,b}" * 30,
}


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_a_document_past_a_limit_is_refused_by_that_limit(limit):
    document = parse_document("a.md", PAST_A_LIMIT[limit].encode(), Settings())

    assert document.unreadable
    assert limit in document.problems[0]


def test_a_record_with_an_embedded_image_is_read():
    content = "# T\n\nStatus: Accepted\n\n![a](data:image/png;base64," + "iVBORw0KGgoAAAANSUhEUg/+" * 20_000 + ")\n"

    assert parse_header("a.md", content.encode(), Settings()).status == "accepted"


@pytest.mark.parametrize("field", ["a." * 20_000 + "a", "1" * 5000], ids=["dots", "digits"])
def test_toml_front_matter_past_a_limit_is_named_and_accepts_nothing(field):
    document = parse_document("a.md", f'+++\nstatus = "accepted"\nb = {{{field} = 1}}\n+++\n'.encode(), Settings())

    assert document.status == "none"
    assert "more than the limit" in document.problems[0]


@pytest.mark.parametrize("numbering", ["7. ", "0007 ", "ADR-007: ", "[ADR 7] ", "ADR: ", "ARCH-12 - ", "2024-01-05 "])
def test_a_title_loses_its_numbering(numbering):
    assert parse_header("a.md", f"# {numbering}Use X".encode(), Settings()).title == "Use X"


@pytest.mark.parametrize("title", ["3 ways to log", "2.0 release", "SHA-256 for ids", "Decision tables", "ADR-7"])
def test_what_only_looks_like_numbering_stays_in_the_title(title):
    assert parse_header("a.md", f"# {title}".encode(), Settings()).title == title
