from gitwhy.source.comments import comments_of
from gitwhy.source.symbols.outline import symbols_of


def test_a_docstring_is_a_comment_and_a_string_in_a_long_sum_is_not():
    code = '"""About."""\n# Joined.\nx = (\n' + '"""a""" +\n' * 20_000 + '"")  # Done.\n'

    found = comments_of("a.py", code.encode())

    assert [(each.line, each.text) for each in found] == [(1, "About. Joined."), (20_004, "Done.")]


def test_a_long_run_of_comments_keeps_its_lines_and_those_of_the_code_below():
    code = (
        "def f():\n    x = 1\n"
        + "    # Note.\n" * 8000
        + "\n    # Apart.\n    return x\n\n\n# Doc.\ndef g():\n    pass\n"
    )

    comments, symbols = comments_of("a.py", code.encode()), symbols_of("a.py", code.encode())

    assert [(each.line, each.end) for each in comments] == [(3, 8002), (8004, 8004), (8008, 8008)]
    assert [(each.name, each.top, each.start, each.end) for each in symbols] == [
        ("f", 1, 1, 8005),
        ("g", 8008, 8009, 8010),
    ]
