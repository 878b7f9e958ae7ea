import pytest
from hypothesis import given
from hypothesis import strategies as st

from gitwhy.text.prose import sentences, sentences_in, shorten

PROSE = st.lists(st.sampled_from(["word", ".", "!", '"', " ", "\n", "\xa0", "e.g.", "。"])).map("".join)


@pytest.mark.parametrize(
    "expected",
    [
        ["One.", "Two!", 'He said "three?"', "(Four.)", "Five"],
        ["Some, e.g. this, i.e. that, vs. those etc. are... one sentence in a.py"],
        ["一つ。", "二つ。"],
        [],
    ],
)
def test_a_sentence_ends_at_a_stop_that_is_no_abbreviation(expected):
    assert sentences(" \n".join(expected)) == expected


@given(PROSE)
def test_sentences_lose_nothing_but_spaces(text):
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())
    assert all(each and each == each.strip() for each in sentences(text))


def test_a_paragraph_without_a_stop_is_set_off_from_the_next_and_a_cut_is_marked_once():
    assert sentences_in(["One", "", "Two. Three. …", "Four:", "five"]) == ["One …", "Two.", "Three. …", "Four:", "five"]


def test_a_text_is_cut_after_a_sentence_if_that_keeps_half_and_else_after_a_word():
    assert shorten("The first sentence. The second one.", 30) == "The first sentence."
    assert shorten("No. The second one is longer, by far.", 31) == "No. The second one is longer…"


@given(PROSE, st.integers(2, 30))
def test_a_shortened_text_fits_on_one_line(text, limit):
    assert len(shorten(text, limit)) <= limit
    assert "\n" not in shorten(text, limit)
