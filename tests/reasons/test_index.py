import random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from gitwhy import limits
from gitwhy.reasons import index
from gitwhy.text.words import terms
from tests.reasons.asking import WHY

WORDS = ["rollback", "rollout", "pager", "backup", "tenant", "quota"]
FOLDED_LETTERS = st.characters(min_codepoint=0x2000, max_codepoint=0x33FF) | st.sampled_from("xé_+# ﷺŀͺ")


@given(st.text() | st.text(FOLDED_LETTERS))
@example("why ㈠x")
@example("é⑴ éﷺ 🄁é")
def test_a_term_is_one_word_to_the_full_text_index(text):
    found = terms(text)

    assert all(letter.isalnum() or not letter.isascii() for term in found for letter in term)
    assert " ".join(found).split() == found


def test_a_letter_that_stands_for_punctuation_is_searched_as_a_word(governed):
    assert governed.why("why ㈠x")["decisions"] == []


def test_an_updated_index_answers_as_a_new_one_does(repo, tmp_path, monkeypatch):
    monkeypatch.setattr(index, "_FILES_IN_A_PART", 3)
    noise = random.Random(0)

    def page():
        return f"# Guide\n\n{' '.join(noise.choices(WORDS, k=noise.randrange(3, 20)))}.\n"

    repo.commit({f"docs/{name}.md": page() for name in "abcde"})
    fresh = repo.clone(tmp_path / "fresh")
    for step in range(4):
        repo.commit({"docs/a.md": page(), f"docs/{noise.choice('bcf')}.md": page()})
        if step == 2:
            repo.move("docs/e.md", "docs/pager.md")
        fresh.git("pull", "--quiet")
        fresh.forget()

        answer = repo.why("pager quota?")

        assert answer["related_documentation"]
        assert answer == fresh.why("pager quota?")


def docs_about(repo, *asked):
    return [row["file"] for row in repo.why(*asked)["related_documentation"]]


def test_an_edit_has_only_its_own_part_of_the_index_rebuilt(repo, monkeypatch):
    monkeypatch.setattr(index, "_FILES_IN_A_PART", 4)
    repo.commit({f"docs/page{number}.md": f"# Guide\n\nAbout {WORDS[number % 6]}.\n" for number in range(30)})
    repo.why("quota?")
    parts, read = [], index.read_passages
    monkeypatch.setattr(index, "read_passages", lambda *given: parts.append(given[1]) or read(*given))
    repo.commit({"docs/page7.md": "# Guide\n\nAbout zeppelins.\n"})

    assert docs_about(repo, "zeppelin?") == ["docs/page7.md"]
    assert docs_about(repo, "zeppelin?", "--at", "HEAD~1") == []
    assert len(parts) == 1 and len(parts[0]) < 10


@pytest.mark.parametrize(("path", "text"), [("docs/retry.md", "{}\n"), ("src/retry.py", "# {}\nFLOOR = 7\n")])
def test_an_uncommitted_edit_is_found_at_once_and_a_deletion_is_gone(repo, path, text):
    question = "why do we wait 7 seconds to retry?"
    repo.commit({path: text.format("Some words.")})
    assert repo.why(question)["why"] == []

    repo.write({path: text.format(WHY)})
    (row,) = repo.why(question)["why"]

    assert (row["text"], row["where"]) == (WHY, f"{path}:1")
    assert WHY in repo.why(row["evidence_refs"][0]["id"])["evidence"]["text"]

    repo.write({path: None})

    assert repo.why(question)["why"] == []


def test_a_doc_past_the_size_limit_is_a_warning_each_time_and_hides_no_other(repo):
    repo.commit({"docs/huge.md": "A pager.\n" * (limits.DOCUMENT_BYTES // 8), "docs/small.md": "The pager rotates.\n"})

    for answer in repo.why("pager?"), repo.why("pager?"):
        assert [row["file"] for row in answer["related_documentation"]] == ["docs/small.md"]
        assert [each.partition(": not searched")[0] for each in answer["warnings"]] == ["docs/huge.md"]


def test_a_doc_that_a_sparse_checkout_leaves_out_is_searched(repo):
    repo.commit({"docs/pager.md": "The pager rotates.\n", "src/a.py": "x = 1\n"})
    repo.git("sparse-checkout", "set", "src")

    assert not (repo.path / "docs").exists()
    assert docs_about(repo, "pager?") == ["docs/pager.md"]


def test_a_doc_that_a_partial_clone_fetches_later_is_searched_from_then_on(repo, tmp_path):
    repo.commit({"docs/rota.md": "The pager rotates.\n", "README.md": "A shop.\n"})
    repo.git("config", "uploadpack.allowFilter", "true")
    partial = repo.clone(tmp_path / "partial", "--filter=blob:none", "--sparse")
    assert docs_about(partial, "pager?") == []

    partial.git("sparse-checkout", "add", "docs")

    assert docs_about(partial, "pager?") == ["docs/rota.md"]
