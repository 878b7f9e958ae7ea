"""Whatever happens to the cache or to git, the answer is right or the error is clear."""

import contextlib
import os
import random
import resource
import shutil
import signal
import sqlite3
import time

import pytest

from gitwhy.cache import commits, folder
from gitwhy.cache.folder import CacheFolder
from gitwhy.history import batches, reading
from tests.support import Repo

QUESTIONS = [["src/auth.py"], ["src/pay.py"], ["why jwt?"], []]


def answers(repo):
    return [repo.why(*question) for question in QUESTIONS]


def garble(file):
    content = bytearray(file.read_bytes())
    noise = random.Random(0)
    for at in range(4096 + 100, len(content), 97):
        content[at] = noise.randrange(256)
    file.write_bytes(content)


@pytest.mark.parametrize(
    "harm", [garble, lambda file: file.write_bytes(b"junk" * 999), lambda file: os.truncate(file, 5000), os.unlink]
)
def test_a_damaged_cache_is_rebuilt(governed, harm):
    before = answers(governed)
    for file in governed.path.glob(".git/gitwhy/*"):
        harm(file)

    assert answers(governed) == before


@pytest.mark.parametrize(
    ("name", "harm"),
    [
        ("history", "UPDATE graph SET parents = 'x'"),
        ("history", "DELETE FROM commits"),
        ("history", "DROP TABLE changes"),
        ("results", "UPDATE results SET value = 7"),
    ],
)
def test_a_damaged_value_that_sqlite_cannot_notice_is_rebuilt_too(governed, name, harm):
    before = answers(governed)
    with contextlib.closing(sqlite3.connect(next(governed.path.glob(f".git/gitwhy/{name}-*.sqlite")))) as stored:
        stored.executescript(harm)

    assert answers(governed) == before


def test_two_installations_keep_each_others_cache(governed, monkeypatch):
    before = answers(governed)
    old = set(governed.path.glob(".git/gitwhy/*.sqlite"))
    monkeypatch.setattr(folder, "code_version", lambda: "another")

    assert answers(governed) == before
    assert old < set(governed.path.glob(".git/gitwhy/*.sqlite"))


def test_the_first_refresh_in_a_clone_is_kept(governed):
    assert governed.why("refresh")["warnings"] == []
    assert list(governed.path.glob(".git/gitwhy/history-*.sqlite"))


def test_a_cache_that_cannot_be_written_is_read_and_left_alone(governed, monkeypatch):
    governed.why("refresh")
    governed.commit({"src/auth.py": Repo.lines("auth", 21)})
    stored = {file: file.read_bytes() for file in governed.path.glob(".git/gitwhy/*")}
    with monkeypatch.context() as patch:
        # Permissions mean nothing to root, so the question is answered for it.
        patch.setattr(os, "access", lambda _, mode: mode != os.W_OK)
        found = answers(governed)
        assert "can't be written" in governed.why("refresh")["warnings"][0]

    assert {file: file.read_bytes() for file in governed.path.glob(".git/gitwhy/*")} == stored
    assert found == answers(governed)


def test_a_full_disk_or_a_file_in_the_caches_place_changes_no_answer(governed):
    before = governed.run("why jwt?").out
    governed.forget()
    with governed.spawn(
        "why jwt?", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))
    ) as process:
        assert process.communicate() == (before.encode(), b"")

    governed.forget()
    governed.write({".git/gitwhy": "in the way"})
    assert governed.run("why jwt?").out == before


def test_a_question_does_not_wait_for_a_refresh(governed):
    before = governed.why("src/pay.py")
    governed.forget()
    (governed.path / ".git/gitwhy").mkdir()

    with CacheFolder(str(governed.path / ".git/gitwhy")).lock("refresh"):
        assert governed.why("src/pay.py") == before


def test_a_refresh_that_stopped_midway_is_carried_on(governed, monkeypatch):
    for number in range(6):
        governed.commit({"src/pay.py": Repo.lines("pay", number)})
    before = answers(governed)
    governed.forget()
    start_next = batches.Batches._start_next

    def stop_after_a_batch(self):
        if commits.CommitStore.coverage(self._store, "WORDS"):
            raise KeyboardInterrupt
        start_next(self)

    with monkeypatch.context() as patch:
        patch.setattr(reading, "BATCH", 3)
        patch.setattr(batches.Batches, "_start_next", stop_after_a_batch)
        assert governed.run("refresh").status == 130

    assert answers(governed) == before


def test_history_rewritten_under_the_cache(governed):
    governed.why("refresh")
    governed.git("reset", "--soft", "HEAD~1")
    governed.commit(None, "All in one", "--amend")
    governed.git("reflog", "expire", "--expire=now", "--all")
    governed.git("gc", "--prune=now")

    found = answers(governed)

    governed.forget()
    assert found == answers(governed)
    assert found[1]["origin_story"]["created"]["subject"] == "All in one"


@pytest.fixture
def stalled(tmp_path):
    """An environment in which git stalls before it reads history, and the ids of the processes that did."""
    shim = Repo(tmp_path / "bin")
    stall = 'case "$*" in *diff-tree*|*--grep*) sleep 600 & echo $! >>"$0.pids"; wait;; esac'
    shim.write({"git": f'#!/bin/sh\n{stall}\nexec {shutil.which("git")} "$@"\n', "git.pids": ""})
    (shim.path / "git").chmod(0o755)
    return os.environ | {"PATH": f"{shim.path}{os.pathsep}{os.environ['PATH']}"}, lambda: shim.read("git.pids").split()


def eventually(condition):
    for _ in range(400):
        if condition():
            return True
        time.sleep(0.025)
    return False


def all_ended(pids):
    return eventually(lambda: not os.popen(f"ps -o stat= -p {','.join(pids)}").read().replace("Z", "").strip(" \nsN+"))


def test_past_the_deadline_the_answer_has_what_was_found_and_says_so(governed, stalled):
    env, pids = stalled

    with governed.spawn("src/pay.py", "--json", "--timeout", "1", env=env) as process:
        out = process.communicate()[0]

    assert (process.returncode, b'"timed_out": true' in out, b"git why refresh" in out) == (0, True, True)
    assert all_ended(pids())
    assert not governed.why("src/pay.py")["git_archaeology"]["timed_out"]


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_leaves_no_traceback_and_no_process(governed, stalled, sent):
    env, pids = stalled
    with governed.spawn("refresh", env=env, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
        assert eventually(pids)
        process.send_signal(sent)
        assert process.communicate()[1].strip() == b""

    assert (process.returncode, all_ended(pids())) == (128 + sent, True)


def test_a_killed_refresh_leaves_no_lock(governed, stalled):
    env, pids = stalled
    with governed.spawn("refresh", env=env) as process:
        assert eventually(pids)
        process.kill()
    for pid in pids():
        os.kill(int(pid), signal.SIGKILL)

    assert governed.why("refresh")["commits"] == 2
