"""Each fault has a clear message, and loses nothing that was fetched."""

import signal
import socket
import threading

import pytest

from gitwhy import limits
from gitwhy.discussions.forges import client
from tests.discussions.clones import STORE, fetch, refused, stored, tell, texts
from tests.discussions.servers import Reply

IN_AN_HOUR = "1714561200"
FAULTS = {
    "primary limit": (
        Reply(
            403, {"message": "API rate limit exceeded"}, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": IN_AN_HOUR}
        ),
        "the rate limit of {api} is reached, for about 120 min\nHint: run the same command again later",
    ),
    "secondary limit": (
        Reply(403, {"message": "You have exceeded a secondary rate limit."}),
        "the rate limit of {api} is reached, for about 1 min",
    ),
    "too many calls": (Reply(429, b"Retry later", {"Retry-After": 600}), "is reached, for about 10 min"),
    "5xx": (Reply(502, b"<h1>Bad gateway</h1>"), "{api} failed (HTTP 502)"),
    "a login page": (Reply(200, b"<html>Sign in</html>"), "a reply from {api} is not JSON"),
    "no list": (Reply(200, {"ok": True}), "a reply from {api} is not a list"),
    "cut off": (Reply(200, b"[{", {"Content-Length": 99}), "{api} can't be reached"),
}


@pytest.mark.parametrize("at", ["page=2", "/pulls/2/reviews"])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_stops_the_fetch_with_what_it_has_and_the_next_carries_on(repo, github, fault, at):
    told = tell(github)
    reply, message = FAULTS[fault]
    github.fail(at, reply)

    error = refused(repo, github)

    assert message.format(api=github.api) in error.replace("; 3 new or changed threads kept", "")
    assert texts(repo)["#3"] == told["#3"]
    assert "Left to fetch: " in repo.run("discussions", "status").out
    github.mend()
    fetch(repo, github)
    assert texts(repo) == told


@pytest.mark.parametrize("reply", [Reply(503), Reply(403, {"message": "Slow down"}, {"Retry-After": 0})])
def test_a_short_failure_or_limit_is_waited_out(repo, github, reply):
    told = tell(github)
    github.fail("page=2", reply, times=2)

    assert fetch(repo, github)["warnings"] == []
    assert texts(repo) == told


def test_a_thread_that_the_forge_fails_on_keeps_no_other_from_being_fetched(repo, github):
    told = tell(github)
    github.fail("/pulls/3/reviews", Reply(500))

    assert "Error: #3: " in refused(repo, github)
    assert texts(repo)["#2"] == told["#2"]


def test_a_rate_limit_without_a_token_says_how_to_give_one(repo, github):
    github.fail("", FAULTS["primary limit"][0])

    assert "For a higher limit, set GH_ENTERPRISE_TOKEN" in refused(repo, github)


def test_a_private_project_asks_for_a_token_and_a_wrong_one_is_named(repo, github, monkeypatch):
    told, github.token = tell(github), "sesame"
    assert "does not show acme/shop without a token (HTTP 404" in refused(repo, github)
    monkeypatch.setenv("GH_ENTERPRISE_TOKEN", "barley")
    assert 'refused the token from GH_ENTERPRISE_TOKEN (HTTP 401, "Bad credentials")' in refused(repo, github)
    assert not (repo.path / STORE).exists()

    monkeypatch.setenv("GH_ENTERPRISE_TOKEN", "sesame\n")
    fetch(repo, github)

    assert texts(repo) == told


def test_with_no_network_the_threads_and_their_address_stay(repo, github):
    told = tell(github)
    fetch(repo, github)

    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        error = repo.refused("discussions", "fetch", "--api", f"http://127.0.0.1:{deaf.getsockname()[1]}")

    assert "can't be reached" in error
    assert "Hint: check your network" in error
    assert texts(repo) == told
    assert repo.why("discussions", "fetch")["changed"] == 0


def test_a_forge_that_says_nothing_is_given_up_on(repo, github, monkeypatch):
    monkeypatch.setattr(client, "SILENT_SECONDS", 0.05)
    released = threading.Event()
    github.fault = lambda _: released.wait(60) and None

    assert "did not answer within 0.05 seconds" in refused(repo, github)
    released.set()


def test_a_reply_past_the_limit_is_refused(repo, github, monkeypatch):
    monkeypatch.setattr(limits, "REPLY_BYTES", limits.KIB)
    github.open("Long", "x" * 2000)

    assert "larger than the limit of 1 KiB" in refused(repo, github)


def test_pages_that_link_in_a_circle_end_the_fetch(repo, github):
    github.open("One")
    github.fail("/issues?", Reply(200, list(github.issues.values()), {"Link": '<?page=2>; rel="next"'}))

    assert "links to a page that was already read" in refused(repo, github)


def test_what_the_forge_says_in_an_error_stays_text(repo, github):
    github.fail("", Reply(400, {"message": "\x1b[2J\n::error::boom"}))

    assert "\x1b" not in refused(repo, github)


@pytest.fixture
def midway(repo, github):
    """The installed program in the middle of a fetch, and what the clone should hold in the end."""
    told, reached, released = tell(github), threading.Event(), threading.Event()
    github.fault = lambda target: "page=2" in target and (reached.set() or released.wait(60)) and None
    with repo.spawn("discussions", "fetch", "--api", github.api) as process:
        assert reached.wait(60)
        github.mend()
        yield process, told, released
        released.set()


@pytest.mark.parametrize(("sent", "status", "said"), [(signal.SIGINT, 130, b"Stopped"), (signal.SIGKILL, -9, b"")])
def test_after_ctrl_c_or_a_kill_the_next_fetch_carries_on(repo, github, midway, sent, status, said):
    process, told, _ = midway

    process.send_signal(sent)

    assert (process.wait(), process.stderr.read().split(b".")[0]) == (status, said)
    assert texts(repo)["#3"] == told["#3"]
    github.calls.clear()
    repo.why("discussions", "fetch")
    assert texts(repo) == told
    assert "page=2" in next(call.target for call in github.calls if "/issues?" in call.target)


def test_a_second_fetch_or_a_drop_is_refused_while_one_runs(repo, github, midway):
    process, told, released = midway

    assert "another `git why discussions fetch` is running" in refused(repo, github)
    assert "is running" in repo.refused("discussions", "drop")
    assert "#3" in stored(repo)

    released.set()
    assert process.wait() == 0
    assert texts(repo) == told


def test_a_damaged_store_says_what_to_do_and_that_works(repo, github):
    told = tell(github)
    repo.write({STORE: "not a database" * 100})

    assert "run `git why discussions drop`" in refused(repo, github)

    repo.why("discussions", "drop")
    fetch(repo, github)
    assert texts(repo) == told
