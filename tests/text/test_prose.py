import re

import pytest
from gitwhy.text.reason_phrases import any_phrase, phrases
from hypothesis import given
from hypothesis import strategies as st

from gitwhy.text import reason_phrases
from gitwhy.text.prose import CAUSE, reason_strength, sentences, shorten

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


@pytest.mark.parametrize(
    ("text", "strength"),
    [
        ("Retry (BECAUSE it fails)", CAUSE + 1),
        ("Retry so\nthat it works, because, because", 2 * CAUSE),
        ("That’s\xa0why", CAUSE),
        ("A race, a leak, a crash and a deadlock", 2),
        ("The trace is also weak since 2019", 0),
    ],
)
def test_each_cause_counts_once_and_hints_never_add_up_to_one(text, strength):
    assert reason_strength(text) == strength


def test_a_text_is_cut_after_a_sentence_if_that_keeps_half_and_else_after_a_word():
    assert shorten("The first sentence. The second one.", 30) == "The first sentence."
    assert shorten("No. The second one is longer, by far.", 31) == "No. The second one is longer…"


@given(PROSE, st.integers(2, 30))
def test_a_shortened_text_fits_on_one_line(text, limit):
    assert len(shorten(text, limit)) <= limit
    assert "\n" not in shorten(text, limit)


@pytest.mark.parametrize("column", [name for name in vars(reason_phrases) if name.isupper() and name[0] != "_"])
def test_a_column_matches_its_own_phrases_and_only_as_whole_words(column):
    own = phrases(getattr(reason_phrases, column))
    pattern = re.compile(any_phrase(getattr(reason_phrases, column)), re.VERBOSE)

    assert own and len(own) == len(set(own))
    assert all(pattern.fullmatch(phrase) for phrase in own)
    assert not any(pattern.search(f"x{phrase.replace(' ', '')}x") for phrase in own)
