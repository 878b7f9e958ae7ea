import random

import pytest

from gitwhy.text.decoding import decode, document_lines, is_binary, lines_of, lines_with_ends

FRENCH = "# Décision\n\nNous gardons le café, déjà très apprécié.\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((FRENCH, each) for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")),
        ("# Выбор базы\n\nСтатус: принято\n\nМы выбираем базу данных.\n", "cp1251"),
        ("# データベースの選択\n\nステータス: 承認済み\n", "shift_jis"),
    ],
)
def test_a_file_reads_as_its_author_saw_it(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("text", ["", "é", "✅ x", "BMC support\n===\n", "\x1b[31mred\x1b[0m", "a +AGE- ~{ab~}"])
def test_utf8_that_looks_like_something_else_is_still_utf8(text):
    assert decode(text.encode()) == text


def test_a_binary_file_is_told_from_text():
    assert is_binary(decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"))
    assert not is_binary(decode(b"A stray \0 in text"))


def test_only_a_line_feed_ends_a_line_and_in_a_document_a_carriage_return_too():
    assert lines_of("a\r\r\nb\rc\fd\u2028e\r\n\n") == ["a", "b\rc\fd\u2028e", ""]
    assert document_lines("a\r\r\nb\rc\fd\u2028e\r\n\n") == ["a", "b", "c\fd\u2028e", ""]


def test_lines_with_and_without_their_ends_agree():
    chance = random.Random(1)
    for _ in range(300):
        text = "".join(chance.choices("a\r\n", k=chance.randrange(7)))
        assert "".join(lines_with_ends(text)) == text
        assert [line.rstrip("\r\n") for line in lines_with_ends(text)] == document_lines(text)
