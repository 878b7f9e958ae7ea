import pytest

from gitwhy.actions.applying import PlannedEdit, apply, current_content, editing
from gitwhy.errors import GitWhyError, UnreadableError
from gitwhy.events.event import Episode, Event, Verb
from gitwhy.git.repository import Repository
from gitwhy.git.worktree import Worktree

EDITS = [PlannedEdit("new.md", None, b"new"), PlannedEdit("old.md", b"old", b"edited")]


@pytest.fixture
def opened(repo):
    repo.commit({"old.md": "old"})
    return Repository(str(repo.path))


def test_an_event_that_cannot_be_stored_undoes_the_edits(repo, opened):
    huge = Event(Verb.EPISODE, "Ann", "", "2024-01-01T00:00:00Z", episode=Episode("x" * 300_000, "2024-01-01", ()))

    with pytest.raises(GitWhyError, match="can't be recorded"):
        apply(opened, EDITS, [huge], "Record")

    assert (repo.git("status", "--porcelain"), repo.notes()) == ("", set())


@pytest.mark.parametrize("meanwhile", [{"old.md": "theirs"}, {"new.md/inside": ""}])
def test_nothing_is_written_if_a_file_has_changed_since_planning(repo, opened, meanwhile):
    repo.commit(meanwhile)

    with pytest.raises(GitWhyError, match="changed while this command ran"):
        apply(opened, EDITS)

    assert repo.git("status", "--porcelain") == ""


def test_a_file_that_is_missing_or_unreadable_is_refused_by_name(opened):
    with pytest.raises(GitWhyError, match=r"gone\.md is not a plain file"):
        current_content(Worktree(opened, opened.root), "gone.md")
    with pytest.raises(GitWhyError, match=r"old\.md can't be edited: it is binary"), editing("old.md", "a hint"):
        raise UnreadableError("it is binary")
