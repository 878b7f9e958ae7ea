"""The cache is keyed by all that fills it, and hides no bug."""

import os
import re
import tomllib

import pytest

from gitwhy.cache import version
from gitwhy.cache.store import Cache
from gitwhy.git.worktree import Worktree
from tests.support import ROOT, Repo


@pytest.mark.parametrize("added", ["new/module.py", "records/words.json"])
def test_any_new_file_in_the_package_makes_another_version(tmp_path, added):
    package = Repo(tmp_path / "package")
    package.write({"records/parse.py": "x = 1\n"})
    before = version.checksum_of_folder(str(package.path))

    package.write({"records/__pycache__/parse.pyc": "compiled"})
    assert version.checksum_of_folder(str(package.path)) == before
    package.write({added: ""})
    assert version.checksum_of_folder(str(package.path)) != before


def test_an_upgraded_library_makes_another_version(tmp_path, monkeypatch):
    before = version.code_version.__wrapped__()
    (tmp_path / "tree_sitter_go-99.0.dist-info").mkdir()
    monkeypatch.syspath_prepend(tmp_path)

    assert version.code_version.__wrapped__() != before


def test_every_library_that_reads_repository_text_is_part_of_the_version():
    required = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    names = {re.match(r"[\w-]+", each)[0].replace("-", "_") for each in required}
    fill_no_cache = {"click", "docutils", "httpx2", "jinja2", "mdit_py_plugins", "nh3"}

    assert {name for name in names if not name.startswith(version.LIBRARIES)} <= fill_no_cache


def test_a_bug_on_the_cached_path_is_reported_and_costs_no_cache(governed, monkeypatch):
    governed.why("src/auth.py")
    stored = set(governed.path.glob(".git/gitwhy/*.sqlite"))
    get = Cache.get

    def fail_on_a_hit(*args):
        if get(*args):
            raise KeyError("a bug")
        return {}

    monkeypatch.setattr(Cache, "get", fail_on_a_hit)

    with pytest.raises(KeyError, match="a bug"):
        governed.run("src/auth.py")
    assert set(governed.path.glob(".git/gitwhy/*.sqlite")) == stored


def test_a_record_saved_between_hashing_and_reading_is_kept_under_its_own_id(proposed, monkeypatch):
    proposal = Repo.adr("Proposed", paths=["src/auth.py"], text="Tokens are signed.")
    proposed.write({Repo.JWT: proposal})
    blob_ids = Worktree.blob_ids

    def hash_then_save(worktree, paths):
        found = blob_ids(worktree, paths)
        proposed.write({Repo.JWT: proposal.replace("Proposed", "Accepted")})
        return found

    with monkeypatch.context() as patch:
        patch.setattr(Worktree, "blob_ids", hash_then_save)
        assert proposed.jwt()["authority"] == "candidate"
    proposed.commit({Repo.JWT: proposal})

    assert (proposed.jwt()["status"], proposed.governing("src/auth.py")) == ("proposed", [])


@pytest.mark.parametrize("by_attributes", [False, True])
def test_a_change_in_how_line_ends_are_converted_is_noticed(governed, by_attributes):
    governed.write({Repo.JWT: governed.read(Repo.JWT).replace("\n", "\r\n")})
    assert governed.jwt()["uncommitted"]

    if by_attributes:
        governed.write({"docs/.gitattributes": "*.md text\n"})
    else:
        governed.git("config", "core.autocrlf", "true")

    assert "uncommitted" not in governed.jwt()


def test_a_file_rewritten_after_it_left_the_scope_still_counts(repo):
    repo.commit({"src/a.py": Repo.lines("a"), Repo.JWT: Repo.adr("Accepted", paths=["src/", "!old/"])})
    repo.move("src/a.py", "old/a.py")
    assert repo.jwt()["staleness"] == 0

    repo.commit({"old/a.py": Repo.lines("b")})

    assert repo.jwt()["staleness"] == 1


def test_a_query_that_folds_to_punctuation_is_searched_as_words(governed):
    governed.why("refresh")
    stored = {file: os.stat(file).st_ino for file in governed.path.glob(".git/gitwhy/*.sqlite")}

    assert governed.why("why ㈠x jwt")["mode"] == "search"
    assert {file: os.stat(file).st_ino for file in governed.path.glob(".git/gitwhy/*.sqlite")} == stored
