import random

import pytest

from gitwhy.records.blocks import markdown
from gitwhy.records.markup import Line, Syntax, plain_text
from gitwhy.records.outline import Outline

OPENINGS = ["", "", "", "", " ", "  ", "   ", "    ", "      ", "\t", "- ", "-     ", "-\t", "1. ", "10) ", "> ", ">"]
CONTENTS = ["", "", "", "a", "a", "a: b", "# H", "##H", "#", "```", "````", "``` `", "~~~", "---", "===", "-", "* * *"]
CONTENTS += ["<!--", "-->", "<div>", "<pre>", "</pre>", "<h2>x</h2>", "<x>", "1.", "```\t", "\u3000"]


def by_the_library_alone(source):
    lines = list(map(Line, source))
    markdown._Parser(source, lines).read_from(0, len(source))
    return lines


def test_sparing_the_markdown_parser_changes_no_line():
    chance = random.Random(1)
    for _ in range(400):
        source = [
            "".join(chance.choices(OPENINGS, k=chance.choice([0, 0, 1, 1, 2]))) + chance.choice(CONTENTS)
            for _ in range(chance.randint(1, 9))
        ]
        assert markdown.markdown_lines(source) == by_the_library_alone(source), source


@pytest.mark.parametrize(
    ("syntax", "text", "headings"),
    [
        (Syntax.MARKDOWN, "T\n===\n\n##A\n\n<h3>B</h3>\n\n**Context**\n\n#hashtag\n\n**Not one**", [1, 2, 3, 6]),
        (Syntax.MARKDOWN, "```\n# code\n\n# code\n```\n<!--\n\n# hidden\n\n-->\n> # quoted", []),
        (Syntax.RST, "===\nT\n===\n\nA\n---\n\nB\n===\n\nC\n---\n\n  indented\n---", [1, 2, 3, 2]),
        (Syntax.ASCIIDOC, "Title\n=====\n\n== A\n\n////\n== hidden\n////\n\nA long line\n---", [1, 2]),
    ],
)
def test_each_markup_gives_its_headings_their_levels(syntax, text, headings):
    assert [line.level for line in Outline(text, syntax).lines if line.level] == headings


@pytest.mark.parametrize(
    "hidden", ["<!-- x -->", "{/* x */}", "<DEL>x</DEL>", "~~x~~", "~x~", "[.line-through]#x#", ":strike:`x`"]
)
def test_hidden_text_is_blanked_and_keeps_its_columns(hidden):
    assert Outline(f"a {hidden} b", Syntax.MARKDOWN).lines[0].text == f"a {' ' * len(hidden)} b"


@pytest.mark.parametrize(
    "shown", ["`<!-- x -->`", "<span>x</span>", "~5 to ~7 s", "~/a and ~/b", "[a]: https://x.test"]
)
def test_what_only_looks_hidden_is_shown(shown):
    assert Outline(shown, Syntax.MARKDOWN).lines[0].text == shown


@pytest.mark.parametrize(
    "marked",
    ["**x**", "_x_", '[x](a.md "t")', "[x][1]", "![y](a.png) x", "`x <a.rst>`_", "`x`_", "link:a[x]", "<b>x</b>"],
)
def test_inline_markup_is_taken_out_of_a_quotation(marked):
    assert plain_text(f"a {marked} b") == "a x b"


@pytest.mark.parametrize("text", ["snake_case_name", "src/*/a/*", "2 * 3 * 4", "`code`", "List<String>", "a[0] (b)"])
def test_what_only_looks_like_markup_is_quoted_whole(text):
    assert plain_text(text) == text
