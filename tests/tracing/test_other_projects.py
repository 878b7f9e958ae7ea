"""Code from a submodule, a subtree or a merged-in project is traced in its own history, and gets none of our links."""

import pytest

from gitwhy.history.other_projects import is_of_another_project
from tests.support import Repo

CODE = "def pause(attempt):\n    delay = min(2**attempt, MAX_DELAY)\n    return delay\n"
FLOOR = "    delay = max(delay, SHORTEST_WAIT)\n"
REASON = "The gateway bans clients that retry within 7 s, so the delay must never go below that."
CHANGELOG = "# Changes\n\n- Invoices are rounded down, because the tax office requires it (#7).\n"


@pytest.fixture
def library(tmp_path):
    library = Repo.create(tmp_path / "library")
    library.git("remote", "add", "origin", "https://github.com/other/netlib")
    library.first = library.commit({"retry.py": CODE, "LICENSE": "MIT\n"}, "Add retries (#2)")
    library.edit("retry.py", "    return", FLOOR + "    return")
    library.floor = library.commit(message=f"Wait longer (#7)\n\n{REASON}")
    return library


@pytest.fixture
def shop(repo):
    repo.git("remote", "add", "origin", "https://github.com/acme/shop")
    repo.first = repo.commit({"shop.py": "RATE = 19\n", "CHANGELOG.md": CHANGELOG}, "Add the shop (#1)")
    return repo


def merge_in(shop, library, folder="", message="Merge the library"):
    """What `git subtree add` does, which not every git comes with."""
    shop.git("fetch", library.path, "HEAD")
    shop.git("merge", "--allow-unrelated-histories", "--no-commit", *(["-s", "ours"] if folder else []), "FETCH_HEAD")
    if folder:
        shop.git("read-tree", f"--prefix={folder}", "-u", "FETCH_HEAD")
    return shop.commit(message=message)


def origin(answer):
    return answer["lines"]["commits"][0]


def urls(row):
    return [each["url"] for each in row["references"]]


@pytest.mark.parametrize("has_a_namesake", [False, True])
@pytest.mark.parametrize("folder", ["vendor/net/", "lib/"])
def test_a_subtree_is_traced_in_its_own_history(shop, library, folder, has_a_namesake):
    shop.commit({"retry.py": shop.lines("ours")} if has_a_namesake else {})
    merge_in(shop, library, folder)
    path = f"{folder}retry.py"

    answer = shop.why(f"{path}:3")

    assert (origin(answer)["commit"], answer["why"][0]["text"]) == (library.floor, REASON)
    assert "acme/shop/issues" not in str(answer)
    assert "tax office" not in str(answer)
    assert shop.why(f"{path}:pause")["symbol"]["introduced"]["commit"] == library.first
    assert shop.why(path, "--annotate")["passages"][1]["commit"]["commit"] == library.floor


def test_our_file_gets_none_of_the_history_of_its_namesake_in_a_subtree(library, shop):
    ours = shop.commit({"retry.py": shop.lines("ours")})
    merge_in(shop, library, "lib/")

    story = shop.why("retry.py")["origin_story"]

    assert (story["created"]["commit"], story["commit_count"]) == (ours, 1)


def test_later_pulls_of_a_subtree_are_the_other_projects_and_our_edits_of_it_are_ours(shop, library):
    merge_in(shop, library, "lib/")
    ours = shop.commit({"lib/retry.py": "import our_clock\n\n\n" + library.read("retry.py")}, "Use our clock (#8)")
    theirs = library.commit({"retry.py": library.read("retry.py") + "\n\nJITTER = 0.25\n"}, "Add jitter (#9)")
    shop.git("fetch", library.path, "HEAD")
    shop.git("merge", "-Xsubtree=lib", "--no-edit", "FETCH_HEAD")

    rows = [origin(shop.why(f"lib/retry.py:{line}")) for line in (1, 6, 10)]

    assert [row["commit"] for row in rows] == [ours, library.floor, theirs]
    assert list(map(urls, rows)) == [["https://github.com/acme/shop/issues/8"], [], []]
    history = shop.why("lib/retry.py:JITTER")["symbol"]["history"]
    assert [row["commit"] for row in history] == [theirs]


def test_a_project_that_is_merged_at_the_root_keeps_only_links_that_name_their_project(shop, library):
    later = library.commit({"pool.py": "SIZE = 4\n"}, "Add a pool (#3)\n\nSee https://github.com/other/netlib/issues/4")
    merge = merge_in(shop, library, message="Merge pull request #12 from acme/netlib")

    assert urls(origin(shop.why("retry.py:3"))) == []
    assert urls(shop.why(later)["commit"]) == ["https://github.com/other/netlib/issues/4"]
    assert urls(shop.why(merge)["commit"]) == ["https://github.com/acme/shop/pull/12"]
    assert urls(origin(shop.why("shop.py:1")))[0] == "https://github.com/acme/shop/issues/1"


def test_the_numbers_in_a_squashed_subtrees_list_of_commits_are_not_ours(shop):
    message = "Squashed 'lib/' changes from 1111111..2222222\n\n2222222 Wait longer (#7)\n\ngit-subtree-dir: lib"
    shop.commit({"lib/retry.py": CODE}, message)

    assert urls(origin(shop.why("lib/retry.py:2"))) == []


def test_a_second_root_with_the_same_files_is_this_project(shop, opened):
    shop.git("checkout", "--orphan", "rewritten")
    copy = shop.commit(message="Add the shop again (#1)")
    shop.git("checkout", "-B", "main", shop.first)
    shop.git("merge", "--allow-unrelated-histories", "--no-edit", "rewritten")

    with opened(shop) as history:
        assert not any(is_of_another_project(history, each) for each in (copy, shop.first, history.tip))


@pytest.fixture
def outer(shop, library):
    shop.git("submodule", "add", library.path, "vendor/net")
    Repo(shop.path / "vendor/net").git("remote", "set-url", "origin", "https://github.com/other/netlib")
    shop.commit({Repo.JWT: Repo.adr("Accepted", paths=["vendor/"])}, "Add the library (#5)")
    return shop


def test_code_in_a_submodule_is_traced_there_and_governed_from_here(outer, library):
    answer = outer.why("vendor/net/retry.py:3")

    assert (answer["path"], answer["submodule"]) == ("vendor/net/retry.py", "vendor/net")
    assert (origin(answer)["commit"], answer["why"][0]["text"]) == (library.floor, REASON)
    assert urls(origin(answer)) == ["https://github.com/other/netlib/issues/7"]
    assert [row["id"] for row in answer["decisions"]] == ["0001-jwt"]
    symbol = outer.why("net/retry.py:pause", within="vendor")["symbol"]
    assert (symbol["file"], symbol["introduced"]["commit"]) == ("vendor/net/retry.py", library.first)
    assert outer.why("vendor/net/retry.py")["origin_story"]["created"]["commit"] == library.first
    assert outer.why("vendor/net/retry.py", "--annotate")["passages"][1]["commit"]["commit"] == library.floor
    assert "gateway bans" in outer.run("vendor/net/retry.py:3", "--brief").out
    assert "git -C vendor/net show" in outer.run("vendor/net/retry.py:3").out


def test_a_revision_is_about_the_commit_that_it_pins(outer, library):
    inner = Repo(outer.path / "vendor/net")
    later = inner.commit({"retry.py": "TRIES = 5\n" + CODE})

    assert origin(outer.why("vendor/net/retry.py:1"))["commit"] == later
    assert origin(outer.why("vendor/net/retry.py:1", "--at", "HEAD"))["commit"] == library.first


def test_a_submodule_in_a_submodule_is_traced_too(outer, library, tmp_path):
    top = Repo.create(tmp_path / "top")
    top.git("submodule", "add", outer.path, "shop")
    top.git("submodule", "update", "--init", "--recursive")

    answer = top.why("shop/vendor/net/retry.py:3")

    assert (answer["submodule"], origin(answer)["commit"]) == ("shop/vendor/net", library.floor)


def test_a_submodule_that_is_not_checked_out_says_how_to_get_it(outer, tmp_path):
    clone = outer.clone(tmp_path / "clone")

    assert "git submodule update --init" in clone.refused("vendor/net/retry.py:3")
    assert clone.governing("vendor/net/retry.py") == ["0001-jwt"]
    assert "in the submodule vendor/net: retry.py has 4 lines" in outer.refused("vendor/net/retry.py:9")


def test_a_submodule_is_found_through_a_link_to_the_clone(outer, library, tmp_path):
    (tmp_path / "link").symlink_to(outer.path)

    answer = Repo(tmp_path / "link").why(f"{tmp_path}/link/vendor/net/retry.py:3")

    assert origin(answer)["commit"] == library.floor
