import os
import subprocess
import sys

import pytest

from gitwhy.semantic import model_files
from tests.support import Repo, ids, subjects

# Read before the tests are sealed off from the user's home.
MODEL = model_files.folder() if model_files.is_ready() else None
FILLER = "".join(f"## Topic {number}\n\nNothing of note happens in part {number}.\n\n" for number in range(30))


@pytest.fixture
def library(governed):
    governed.commit(
        {
            "docs/adr/0002-postgres.md": Repo.adr(
                "Accepted", "Store orders in PostgreSQL", text="Orders need transactions."
            )
            + FILLER
            + "## Backups\n\nSnapshots are taken nightly and kept for a month.\n",
            "docs/adr/0003-cpp.md": Repo.adr("Proposed", "Write the codec in C++", text="Speed matters."),
            "docs/deploy.md": "# Deploying\n\nIntro.\n\n## Rollback\n\nA rollback restores the previous image.\n",
        }
    )
    governed.commit({"src/pay.py": "x\n"}, "Raise maxRetryDelay\n\nThe gateway throttles bursts.")
    return governed


def test_one_section_of_a_long_record_is_the_excerpt(library):
    answer = library.why("how long are snapshots kept?")

    assert [(row["id"], row["section"], row["excerpt"]) for row in answer["decisions"]] == [
        ("0002-postgres", "Backups", "Snapshots are taken nightly and kept for a month.")
    ]
    assert answer["answer_basis"] == "decision"


def test_docs_and_commits_answer_too_but_are_no_ruling(library):
    assert library.why("rollback")["related_documentation"][0]["excerpt"] == "A rollback restores the previous image."
    assert library.why("rollback")["answer_basis"] == "documentation"
    assert subjects(library.why("why is the retry delay so high?")["commits"]) == ["Raise maxRetryDelay"]
    assert library.why("codec")["answer_basis"] == "candidate"


def test_when_nothing_answers_it_says_so(library):
    question = "Why do we run orders on Kubernetes?"

    nothing = {"decisions": [], "related_documentation": [], "has_records": True}
    assert library.why(question) == {"mode": "search", "query": question, **nothing}
    assert library.run(question).out.startswith("Nothing")


@pytest.mark.parametrize("question", ['"codec', "codec*", "codec NEAR speed", "-x codec", "c++", "codec) OR (speed"])
def test_query_syntax_is_searched_as_words(library, question):
    assert ids(library.why(question)["decisions"]) == ["0003-cpp"]


def test_the_index_follows_the_working_tree_but_never_quotes_an_edit_as_a_ruling(library):
    assert library.why("zeppelin")["decisions"] == []
    library.write({"docs/adr/0004-new.md": Repo.adr("Accepted", "Travel by zeppelin")})
    library.edit(Repo.JWT, "locally", "aboard a zeppelin")

    rows = {row["id"]: row for row in library.why("zeppelin")["decisions"]}

    assert rows["0004-new"]["authority"] == "candidate"
    assert "zeppelin" not in str(rows.get("0001-jwt"))


def test_many_docs_are_indexed_beside_a_first_refresh(library):
    library.commit({f"guide/page{number}.md": f"# Page\n\nAbout topic{number}.\n" for number in range(120)})

    assert library.why("refresh")["docs"] == 121
    assert library.why("topic77")["related_documentation"][0]["file"] == "guide/page77.md"


def test_a_wiki_checkout_is_searched(library):
    library.commit(
        {
            ".gitwhy.toml": '[docs]\nwiki = "wiki"\n',
            ".gitignore": "wiki\n",
            "wiki/Pager.md": "# Pager\n\nThe pager rotates weekly.\n",
        }
    )

    (row,) = library.why("pager")["related_documentation"]

    assert "rotates weekly" in library.why(row["evidence_refs"][0]["id"])["evidence"]["text"]


def test_commits_that_the_revision_cannot_reach_change_nothing(library):
    before = library.why("gateway bursts")
    library.git("switch", "-c", "side")
    library.commit({"x": "x"}, "Gateway bursts again")
    library.why("refresh")
    library.git("switch", "main")

    assert library.why("gateway bursts") == before


@pytest.mark.parametrize("question", ["why orders?", "src/auth.py"])
def test_a_warm_question_loads_no_heavy_library(library, question):
    # The installed copy may not be the one that the tests import, and each has a cache of its own.
    command = [sys.executable, "-X", "importtime", "-m", "gitwhy", question]
    subprocess.run(command, cwd=library.path, capture_output=True, check=True)

    loaded = subprocess.run(command, cwd=library.path, capture_output=True, text=True, check=True).stderr.split()

    assert {"sklearn", "numpy", "pygit2", "markdown_it", "yaml", "pygments", "chardet"}.isdisjoint(loaded)


@pytest.mark.skipif(MODEL is None, reason="run `git why model download` first")
def test_the_model_finds_a_record_that_shares_no_word_with_the_question(library, monkeypatch):
    question = "which relational database holds customer purchases?"
    assert library.why(question)["decisions"] == []

    monkeypatch.setenv("GITWHY_MODEL_DIR", MODEL)

    assert ids(library.why(question)["decisions"])[0] == "0002-postgres"


def test_a_damaged_model_is_a_warning(library, tmp_path):
    pytest.importorskip("onnxruntime")
    Repo(tmp_path / "home/.cache/gitwhy/all-MiniLM-L6-v2").write({model_files.NETWORK: "x", model_files.TOKENIZER: "x"})

    answer = library.why("orders")

    assert ids(answer["decisions"]) == ["0002-postgres"]
    assert "model" in answer["warnings"][0]
    assert not library.why("model", "remove")["downloaded"]
    assert os.listdir(model_files.folder()) == ["onnx"]
