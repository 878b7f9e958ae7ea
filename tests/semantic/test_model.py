import os

import pytest

from gitwhy.semantic import model_files
from tests.support import Repo, ids

# Read before the tests are sealed off from the user's home.
MODEL = model_files.folder() if model_files.is_ready() else None


@pytest.fixture
def library(governed):
    record = Repo.adr("Accepted", "Store orders in PostgreSQL", text="Orders need transactions.")
    governed.commit({"docs/adr/0002-postgres.md": record})
    return governed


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
