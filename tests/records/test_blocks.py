import pytest

from gitwhy.records.inline import plain_text
from gitwhy.records.markup import Syntax
from gitwhy.records.outline import Outline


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


def test_escapes_entities_and_emphasis_around_code_are_read_as_markdown():
    assert plain_text(r"**Use `a*` &amp; `b`.** 2\*8") == "Use `a*` & `b`. 2*8"


@pytest.mark.parametrize(
    "text",
    ["snake_case_name", "src/*/a/*", "2 * 3 * 4", "`code`", "List<String>", "a[0] (b)", "`[a-z][0-9]`", "__init__.py"],
)
def test_what_only_looks_like_markup_is_quoted_whole(text):
    assert plain_text(text) == text
