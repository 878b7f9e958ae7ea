"""Line counts, people, remotes, the pager and the staged commit."""

import pytest

from gitwhy.errors import GitWhyError
from gitwhy.git.linediff import line_change
from gitwhy.git.pager import page
from gitwhy.git.people import Person, canonical
from gitwhy.git.repository import Repository
from gitwhy.git.transport import choose_remote


@pytest.mark.parametrize(
    ("old", "new", "changed", "total"),
    [
        (b"a\nb\nc\n", b"a\nx\nc\n", 2, 6),
        (b"a\r\nb", b"a\nb", 0, 4),
        (b"", b"a\nb", 2, 2),
        (b"a\0", b"b\n", 0, 0),
    ],
)
def test_lines_are_counted_whatever_their_ends_and_not_in_binary_files(old, new, changed, total):
    assert line_change(old, new) == (changed, total)


def test_people_are_named_as_the_mailmap_says_and_a_strange_name_shifts_nobody(repo):
    repo.commit({".mailmap": "Bob Builder <bob@example.com> <b@old.example>\n"})
    strange, bob = Person("A <\nB", "a@example.com"), Person("bob", "b@old.example")
    opened = Repository(str(repo.path))

    assert canonical(opened, [strange, bob]) == {
        strange: ("A B", "a@example.com"),
        bob: ("Bob Builder", "bob@example.com"),
    }
    assert canonical(opened, []) == {}


def test_the_remote_is_the_one_named_else_origin_else_the_only_one(repo):
    def chosen(name=None):
        try:
            return choose_remote(Repository(str(repo.path)), name)
        except GitWhyError as error:
            return error.message

    assert chosen() == "this repository has no remote"
    repo.git("remote", "add", "upstream", "../a")
    assert chosen() == "upstream"
    repo.git("remote", "add", "fork", "../b")
    assert chosen() == "there are several remotes, and none is called origin"
    repo.git("remote", "add", "origin", "../c")
    assert (chosen(), chosen("fork")) == ("origin", "fork")


@pytest.mark.parametrize("pager", ["cat", "no-such-pager", ""])
def test_a_pager_that_is_off_or_missing_shows_nothing(monkeypatch, pager):
    monkeypatch.setenv("GIT_PAGER", pager)

    assert not page("text")


def test_the_pager_gets_the_text_and_gits_defaults_for_less(monkeypatch, sealed):
    monkeypatch.setenv("GIT_PAGER", 'cat >paged; echo "$LESS" >>paged')
    monkeypatch.delenv("LESS", raising=False)

    assert page("é\n")
    assert (sealed / "paged").read_text(encoding="utf-8") == "é\nFRX\n"


def test_a_staged_change_is_reviewed_without_storing_anything_and_refused_in_a_conflict(governed):
    governed.write({"src/auth.py": "changed\n"})
    governed.git("add", "--all")
    objects = governed.git("count-objects")

    assert governed.why("review", "--staged")["changed_files"] == 1
    assert governed.git("count-objects") == objects

    governed.git("stash")
    governed.commit({"src/auth.py": "another\n"})
    governed.git("stash", "pop", check=False)
    assert "unresolved conflicts" in governed.refused("review", "--staged")
