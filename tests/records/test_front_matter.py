import pytest

from gitwhy.records.parse import outline_of, parse_document
from gitwhy.settings import Settings


def read(front):
    return parse_document("0001-x.md", f"---\nstatus: accepted\n{front}\n---\n# T\n".encode(), Settings())


@pytest.mark.parametrize(
    "front", ["id: 0010", "date: 2024-13-45", "1: one", "on: push", "content: x", "title: ADR 7: Use X"]
)
def test_odd_scalars_and_keys_stay_text(front):
    assert (read(front).status, read(front).problems) == ("accepted", ())


@pytest.mark.parametrize(
    "front",
    [
        "paths:\n  - *.py\n  - !src/old",
        "paths: [*.py, !src/old]",
        "files: *.py, !src/old",
        "applies_to:\n- '*.py'\n- \"!src/old\" # why",
    ],
)
def test_an_unquoted_pattern_or_exclusion_is_kept(front):
    assert read(front).scope == ("*.py", "!src/old")


def test_braces_brackets_aliases_and_typed_entries_are_patterns():
    assert read("paths: [src/{a,b}/**, app/[id]/page.tsx]").scope == ("src/{a,b}/**", "app/[id]/page.tsx")
    assert read("x: &code [src/a.py]\npaths: *code").scope == ("src/a.py",)
    assert read("affects:\n  - {type: path, pattern: src/a.py}\n  - type: package\n    pattern: left-pad").scope == (
        "src/a.py",
    )


@pytest.mark.parametrize("front", ["scope: org", "scope: backend", "affects: all services"])
def test_a_peers_word_is_no_path(front):
    assert read(front).scope == ()


def test_what_cannot_be_parsed_is_named_by_line_and_accepts_nothing():
    document = read('paths: ["src/a.py", "!src/old')

    assert document.status == "none"
    assert document.problems[0].startswith("line 3:")


@pytest.mark.parametrize("text", ["---\nSome prose.\n---\n", "---\n**Date**: today\n---\n", "---\npaths: a/b\n"])
def test_rules_around_prose_and_an_unclosed_rule_open_no_front_matter(text):
    assert outline_of("a.md", text.encode()).front.stop == 0


def test_three_dots_close_front_matter_too():
    assert outline_of("a.md", b"\n---\na: b\n...  \n\n---\n").front.stop == 4
