import random

from hypothesis import example, given
from hypothesis import strategies as st

from gitwhy.cache import postings
from gitwhy.semantic import index
from gitwhy.text.words import term_line, terms

WORDS = ["rollback", "rollout", "pager", "backup", "tenant", "quota"]
FOLDED_LETTERS = st.characters(min_codepoint=0x2000, max_codepoint=0x33FF) | st.sampled_from("xé_+# ﷺŀͺ")


@given(st.text() | st.text(FOLDED_LETTERS))
@example("why ㈠x")
@example("é⑴ éﷺ 🄁é")
def test_a_term_is_one_word_to_the_full_text_index(text):
    found = terms(text)

    assert all(letter.isalnum() or not letter.isascii() for term in found for letter in term)
    assert set(term_line(text).split()) == set(found)


def test_a_letter_that_stands_for_punctuation_is_searched_as_a_word(governed):
    assert governed.why("why ㈠x")["decisions"] == []


def test_an_updated_index_answers_as_a_new_one_does(repo, tmp_path, monkeypatch):
    monkeypatch.setattr(index, "_BATCH", 2)
    monkeypatch.setattr(postings, "_SPARE_BATCHES", 1)
    noise = random.Random(0)

    def page():
        return f"# Guide\n\n{' '.join(noise.choices(WORDS, k=noise.randrange(3, 20)))}.\n"

    repo.commit({f"docs/{name}.md": page() for name in "abcde"})
    fresh = repo.clone(tmp_path / "fresh")
    for step in range(7):
        repo.commit({"docs/a.md": page(), f"docs/{noise.choice('bcf')}.md": page()})
        if step == 3:
            repo.move("docs/e.md", "docs/pager.md")
        fresh.git("pull", "--quiet")
        fresh.forget()

        answer = repo.why("roll pager quota?")

        assert answer["related_documentation"]
        assert answer == fresh.why("roll pager quota?")


def test_only_a_changed_document_is_indexed_again(repo, monkeypatch):
    repo.commit({f"docs/{word}.md": f"# Guide\n\nAbout {word}.\n" for word in WORDS})
    repo.why("quota?")
    indexed, page_terms = [], index.page_terms
    monkeypatch.setattr(index, "page_terms", lambda path, page: indexed.append(path) or page_terms(path, page))
    repo.commit({"docs/pager.md": "# Guide\n\nAbout zeppelins.\n"})

    assert repo.why("zeppelin?")["related_documentation"][0]["file"] == "docs/pager.md"
    assert repo.why("zeppelin?", "--at", "HEAD~1")["related_documentation"] == []
    assert indexed == ["docs/pager.md"]
