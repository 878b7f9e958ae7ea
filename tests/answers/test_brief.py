"""A brief ends in a command that is safe to paste."""

import shlex

import pytest

from gitwhy.answers.brief import MOST_CHARACTERS


def last_command(text):
    git, why, *args = shlex.split(text.splitlines()[-1])
    assert (git, why) == ("git", "why")
    return args


@pytest.mark.parametrize("name", ["a b, c.py", "$(touch x); it's.py", "-rf.py", "sync"])
def test_the_last_line_asks_about_the_same_file_whatever_its_name(repo, name):
    repo.commit({name: "x = 1\n"})

    args = last_command(repo.run("--brief", "--target", name).out)

    assert args == ["--full", "--target", name]
    assert repo.why(*args)["path"] == name


def test_the_last_line_works_from_the_same_folder_and_keeps_the_revision(governed):
    args = last_command(governed.run("auth.py:2", "--brief", "--at", "HEAD~1", within="src").out)

    answer = governed.why(*args, within="src")

    assert (answer["path"], answer["lines"]["start"], answer["decisions"]) == ("src/auth.py", 2, [])


def test_of_very_many_paths_the_last_line_has_only_whole_ones(repo):
    names = [f"a folder with a long name/file number {number}.py" for number in range(60)]
    repo.commit(dict.fromkeys(names, "x = 1\n"))

    text = repo.run("--brief", *names).out

    assert len(text) <= MOST_CHARACTERS
    assert set() < set(last_command(text)[2::2]) < set(names)
