"""A repository with no records, whose retry code has been fixed, merged, moved, reformatted and pruned."""

from tests.support import Repo

RETRY = "src/retry.py"
BAN = "The gateway bans clients that retry within 7 s, so we never go below that."
ORIGIN = "Floor the retry delay"
FLOOR = f"{RETRY}:4"
"""The line that `ORIGIN` wrote."""

_BACKOFF = '''\
def backoff(attempt, base_seconds):
    """Returns how long to wait before the next attempt."""
    delay = base_seconds * 2**attempt
    return delay
'''

_SESSION = """\
class Session:
    def login(self, user, password):
        token = self.gateway.exchange(user, password)
        self.tokens.append(token)
        return token

    def close(self):
        # Do not remove this flush: the proxy drops buffered requests, because it closes first.
        self.socket.flush()
        self.socket.shutdown()


class Pool:
    def close(self):
        for session in self.idle_sessions:
            session.close()
"""

_JITTER = '''

def add_jitter(delay, spread):
    """Spreads the clients out."""
    offset = random.uniform(-spread, spread)
    return abs(delay + offset * delay)
'''

_TEST = "def test_delay_is_never_below_the_ban_window():\n    assert backoff(0, 1) == 7\n"


def tell(repo: Repo) -> Repo:
    """Builds the history. `CHANGELOG.md`, a test and a merge come with `ORIGIN`."""
    repo.git("remote", "add", "origin", "https://github.com/example/client.git")
    files = {"src/client.py": _BACKOFF + "\n\n" + _SESSION + _JITTER, "CHANGELOG.md": "# Changelog\n\n## 1.1\n\n"}
    repo.commit(files, "Add the client")
    _merge_the_fix(repo)
    backoff = repo.read("src/client.py").partition("\n\nclass Session")[0]
    repo.commit({"src/client.py": _SESSION + _JITTER, RETRY: backoff}, "Give retrying a module")
    repo.edit(RETRY, "max(delay, MINIMUM_SECONDS)", "max( delay,MINIMUM_SECONDS )")
    repo.commit(message="Apply the house style")
    repo.commit(
        {"src/client.py": _SESSION},
        "Drop add_jitter\n\nJitter is no longer needed because the gateway now queues its clients.",
    )
    return repo


def _merge_the_fix(repo):
    repo.git("switch", "--quiet", "--create", "floor")
    repo.edit("src/client.py", "    return delay\n", "    return max(delay, MINIMUM_SECONDS)\n")
    entry = "- Fixed bans during outages by flooring the retry delay (CVE-2024-12345).\n"
    repo.commit({"CHANGELOG.md": repo.read("CHANGELOG.md") + entry, "tests/test_retry.py": _TEST}, f"{ORIGIN}\n\n{BAN}")
    repo.git("switch", "--quiet", "main")
    request = "Merge pull request #812 from ann/floor\n\nStop the gateway from banning us during outages"
    repo.git("merge", "--no-ff", "-m", request, "floor")


def commit_called(repo: Repo, subject: str) -> str:
    """The id of the latest commit whose message has these words."""
    return repo.git("log", "--all", "-1", "--format=%H", "--fixed-strings", f"--grep={subject}")
