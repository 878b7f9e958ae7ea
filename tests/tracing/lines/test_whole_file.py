import pytest

from gitwhy.history.lineage import follow
from gitwhy.tracing.lines.splitting import split_from
from gitwhy.tracing.lines.surviving import surviving_work
from tests.support import Repo


@pytest.fixture
def work(opened):
    def of(repo, path):
        with opened(repo) as history:
            return surviving_work(history, path, (repo.path / path).read_bytes())

    return of


@pytest.fixture
def split(opened):
    def of(repo, path):
        with opened(repo) as history:
            return split_from(history, follow(history, path).birth)

    return of


def test_lines_keep_their_commit_through_renames_and_white_space_and_lost_work_is_gone(repo, work):
    first = repo.commit({"a.py": Repo.lines("base", 10)})
    repo.commit({"a.py": Repo.lines("base", 10) + "short_lived = 1\n"})
    fix = repo.commit({"a.py": Repo.lines("base", 10) + "guard = 1\n\ncheck(guard)\n"})
    repo.move("a.py", "b.py")
    repo.commit({"b.py": repo.read("b.py").replace(" = ", "=").replace("\n", "\r\n")})

    found = work(repo, "b.py")

    assert found.runs == [(1, 10, first), (11, 13, fix)]
    assert list(found.lines.items()) == [(first, 10), (fix, 2)]


def test_a_repeated_line_belongs_to_whoever_put_it_in_that_place(repo, work):
    first = repo.commit({"a.c": "open();\nfree(buffer);\nclose();\nfail();\nreturn;\n"})
    fix = repo.commit({"a.c": "open();\nfree(buffer);\nclose();\nfail();\nfree(buffer);\nreturn;\n"})

    assert work(repo, "a.c").runs == [(1, 4, first), (5, 5, fix), (6, 6, first)]


def test_both_branches_of_a_merge_keep_their_lines_and_uncommitted_lines_have_no_commit(repo, work):
    first = repo.commit({"a.py": Repo.lines("base", 8)})
    repo.git("switch", "-c", "side")
    side = repo.commit({"a.py": "top = 1\n" + Repo.lines("base", 8)})
    repo.git("switch", "main")
    main = repo.commit({"a.py": Repo.lines("base", 8) + "bottom = 1\n"})
    repo.git("merge", "--no-edit", "side")
    repo.write({"a.py": repo.read("a.py") + "draft = 1\n"})

    assert work(repo, "a.py").runs == [(1, 1, side), (2, 9, first), (10, 10, main)]


def test_after_a_new_commit_no_old_version_is_read_and_the_answer_equals_a_fresh_one(repo, work):
    for count in (3, 6, 9):
        repo.commit({"a.py": Repo.lines("base", count)})
    work(repo, "a.py")
    repo.commit({"a.py": Repo.lines("base", 12)})
    oldest = repo.git("rev-parse", "HEAD~3:a.py")
    stored = repo.path / ".git" / "objects" / oldest[:2] / oldest[2:]
    hidden = stored.rename(repo.path / ".git" / "hidden")

    incremental = work(repo, "a.py")

    hidden.rename(stored)
    repo.forget()
    assert incremental == work(repo, "a.py")
    assert list(incremental.lines.values()) == [3, 3, 3, 3]


@pytest.mark.parametrize("option", ["--depth=2", "--filter=blob:none"])
def test_lines_from_beyond_the_clones_reach_have_no_commit(repo, work, tmp_path, option):
    for count in (3, 6, 9):
        newest = repo.commit({"a.py": Repo.lines("base", count)})
    repo.git("config", "uploadpack.allowFilter", "true")
    clone = repo.clone(tmp_path / "clone", option)
    clone.git("show")

    assert work(clone, "a.py").runs == [(7, 9, newest)]


def test_a_binary_file_has_no_lines(repo, work):
    repo.commit({"logo.png": b"\x89PNG\0\0"})

    assert work(repo, "logo.png") == ([], {})


def test_a_file_made_of_lines_removed_from_another_was_split_from_it(repo, split):
    repo.commit({"big.py": Repo.lines("kept", 40) + Repo.lines("retry", 9)})
    repo.commit({"big.py": Repo.lines("kept", 40), "retry.py": "import time\n" + Repo.lines("retry", 10)})

    assert split(repo, "retry.py") == ("big.py", 0.9, False)
    assert split(repo, "big.py") is None


def test_a_copy_of_a_file_that_the_commit_left_alone_is_found(repo, split):
    repo.commit({"linux.py": Repo.lines("driver")})
    repo.commit({"bsd.py": Repo.lines("driver")})

    assert split(repo, "bsd.py") == ("linux.py", 1.0, True)


def test_a_shared_licence_and_imports_make_no_split(repo, split):
    shared = "".join(f"# Clause {number} of the licence\nimport module_{number}\n" for number in range(20))
    repo.commit({"a.py": shared + Repo.lines("first", 5)})
    repo.commit({"a.py": shared + Repo.lines("first", 6), "b.py": shared + Repo.lines("second", 5)})

    assert split(repo, "b.py") is None
