import shutil

import pytest

from gitwhy.errors import GitWhyError
from gitwhy.git.registry import folder_of_repository, register, registered, unregister
from tests.support import Repo


def test_a_repository_gets_its_folders_name_or_else_its_parents_too(tmp_path):
    first, second, reserved = (str(Repo.create(tmp_path / path).path) for path in ("a/api", "b/api", "c/all"))

    assert [register(path, None) for path in (first, second, reserved, second)] == ["api", "b-api", "c-all", "b-api"]
    assert folder_of_repository("b-api") == second


def test_a_taken_name_or_a_plain_folder_is_refused(repo, tmp_path, sealed):
    register(str(repo.path), "api")
    other = str(Repo.create(tmp_path / "other").path)

    for path, name, problem in ((other, "api", "taken"), (other, "all", "taken"), (str(sealed), None, "not a git")):
        with pytest.raises(GitWhyError, match=problem):
            register(path, name)
    assert registered() == {"api": str(repo.path)}


def test_a_repository_is_removed_by_its_path_even_once_it_is_gone(repo):
    register(str(repo.path), "api")
    shutil.rmtree(repo.path)

    assert unregister(str(repo.path)) == "api"
    with pytest.raises(GitWhyError, match='no repository "api"'):
        unregister("api")


def test_a_broken_git_config_is_named(sealed):
    (sealed / ".gitconfig").write_text("[unclosed\n")

    with pytest.raises(GitWhyError, match="git config can't be used"):
        registered()
