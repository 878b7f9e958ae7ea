import contextlib
import sqlite3

import pytest

from gitwhy import limits
from gitwhy.discussions.database import StoreError
from gitwhy.discussions.store import ForgeKind, ThreadSource, open_store
from gitwhy.discussions.thread import Post, Thread, ThreadKind, ThreadState
from gitwhy.discussions.writing import write_threads
from gitwhy.errors import GitWhyError
from gitwhy.git.repository import Repository

SOURCE = ThreadSource(ForgeKind.GITHUB, "https://github.com", "acme/shop")
NOON = "2024-05-01T12:00:00Z"


def thread(name, *texts):
    posts = tuple(Post(str(n), "ann", text, NOON) for n, text in enumerate(texts or [""]))
    return Thread(name, ThreadKind.ISSUE, "A title", ThreadState.OPEN, f"{SOURCE.url}/issues/1", NOON, posts)


@pytest.fixture
def opened(repo):
    opened = Repository(str(repo.path))
    yield opened
    opened.git.close()


def change(repo, statement):
    with contextlib.closing(sqlite3.connect(repo.path / ".git/gitwhy-discussions.sqlite")) as database, database:
        database.execute(statement)


def test_there_is_no_store_until_something_is_written(opened):
    assert open_store(opened) is None


def test_threads_come_back_as_they_were_written_and_outlive_the_cache(repo, opened):
    threads = [thread("#9", "Why?", "Because."), thread("!10"), thread("#10")._replace(commits=("a" * 40,))]
    write_threads(opened, SOURCE, [*threads, thread("#200")])
    repo.forget()

    store = open_store(opened)

    assert store.source == SOURCE
    assert [part.first for part in store.parts()] == [0, 200]
    assert store.threads_in(store.parts()[0]) == threads
    assert (store.thread("#9"), store.thread("#11")) == (threads[0], None)


def test_a_token_changes_only_with_a_thread_of_its_part(opened):
    write_threads(opened, SOURCE, [thread("#1"), thread("#201")])
    before = open_store(opened).parts()

    write_threads(opened, SOURCE, [thread("#1"), thread("#201", "Edited")])

    assert [old == new for old, new in zip(before, open_store(opened).parts(), strict=True)] == [True, False]


def test_a_huge_post_is_cut_and_an_address_that_is_not_the_webs_is_dropped(opened):
    write_threads(opened, SOURCE, [thread("#1", "x" * 10**6, "half \ud800")._replace(url="javascript:alert(1)")])

    stored = open_store(opened).thread("#1")

    assert [post.text for post in stored.posts] == ["x" * (limits.POST_CHARACTERS - 1) + "…", "half ?"]
    assert stored.url == ""


def test_two_projects_are_never_mixed(opened):
    write_threads(opened, SOURCE, [thread("#1")])

    with pytest.raises(GitWhyError, match="holds the discussions of https://github\\.com/acme/shop"):
        write_threads(opened, SOURCE._replace(project="acme/other"), [thread("#1")])


def test_a_newer_store_is_left_alone_with_a_warning(repo, opened):
    write_threads(opened, SOURCE, [thread("#1")])
    change(repo, "PRAGMA user_version = 2")

    assert open_store(opened) is None
    assert "stored by a newer git why; upgrade" in opened.problems[0].message


def test_a_file_that_is_no_database_is_a_warning(repo, opened):
    repo.write({".git/gitwhy-discussions.sqlite": "not a database" * 100})

    assert open_store(opened) is None
    assert "git why discussions drop" in opened.problems[0].message


def test_a_damaged_thread_is_a_warning_and_hides_no_other_part(repo, opened):
    write_threads(opened, SOURCE, [thread("#1"), thread("#201")])
    change(repo, "UPDATE threads SET document = '{' WHERE name = '#1'")
    store = open_store(opened)

    assert store.thread("#1") is None
    with pytest.raises(StoreError):
        store.threads_in(store.parts()[0])
    assert store.threads_in(store.parts()[1]) == [thread("#201")]
    assert "damaged" in opened.problems[0].message
