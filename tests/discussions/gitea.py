"""Gitea itself, on loopback, and a small project's story told through its API."""

import base64
import contextlib
import getpass
import os
import socket
import subprocess
import time
from typing import NamedTuple

import httpx2

from tests.discussions.clones import CAPPED, QUESTION, REASON, REFUSAL, RETRY

# Everything that could call out is off: updates, avatars, mail, webhooks, mirrors, actions and federation.
SETTINGS = """\
RUN_USER = {user}
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
WORK_PATH = {folder}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[api]
MAX_RESPONSE_ITEMS = 2
[cron]
ENABLED = false
[cron.update_checker]
ENABLED = false
[picture]
DISABLE_GRAVATAR = true
ENABLE_FEDERATED_AVATAR = false
[mailer]
ENABLED = false
[webhook]
ALLOWED_HOST_LIST = loopback
[migrations]
ALLOWED_DOMAINS = localhost
[mirror]
ENABLED = false
[actions]
ENABLED = false
[federation]
ENABLED = false
[oauth2]
ENABLED = false
[log]
LEVEL = Error
"""


class Gitea:
    """A running server, on which `ann` owns the projects and `bob` is a stranger."""

    def __init__(self, url, tokens, process):
        self.url = url
        self.tokens = tokens
        self.stop = process.kill

    def call(self, user, method, path, **body):
        headers = {"Authorization": f"token {self.tokens[user]}"}
        reply = httpx2.request(
            method, f"{self.url}/api/v1/{path}", json=body or None, headers=headers, trust_env=False, timeout=120
        )
        reply.raise_for_status()
        return reply.json() if reply.content else None


@contextlib.contextmanager
def running_gitea(program, folder):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    (folder / "app.ini").write_text(SETTINGS.format(user=getpass.getuser(), folder=folder, port=port))
    command = [program, "--config", folder / "app.ini"]
    options = {"cwd": folder, "env": {"PATH": os.environ["PATH"], "HOME": str(folder)}}
    subprocess.run([*command, "migrate"], check=True, capture_output=True, **options)
    tokens = {}
    for user in ("ann", "bob"):
        account = ["--username", user, "--email", f"{user}@example.com", "--password", "not-a-secret"]
        create = [*command, "admin", "user", "create", *account, "--must-change-password=false", "--access-token"]
        said = subprocess.check_output(create, text=True, **options)
        tokens[user] = next(line.split()[-1] for line in said.splitlines() if "Access token" in line)
    with subprocess.Popen([*command, "web"], stdout=subprocess.DEVNULL, **options) as server:
        try:
            gitea = Gitea(f"http://127.0.0.1:{port}", tokens, server)
            once_ready(lambda: gitea.call("ann", "GET", "version"))
            yield gitea
        finally:
            server.kill()


def once_ready(call):
    """Gitea starts, and checks whether a request can be merged, in the background."""
    for _ in range(600):
        with contextlib.suppress(httpx2.HTTPError):
            return call()
        time.sleep(0.2)
    return call()


class Story(NamedTuple):
    """In ann/shop, issue #1 is fixed by #2, which is reviewed and squashed. #3 is declined."""

    gitea: Gitea
    url: str
    squashed: str


def tell(gitea):
    def ann(method, path, **body):
        return gitea.call("ann", method, f"repos/ann/shop/{path}", **body)

    def bob(method, path, **body):
        return gitea.call("bob", method, f"repos/ann/shop/{path}", **body)

    def commit(method, path, text, message, **more):
        return ann(
            method, f"contents/{path}", content=base64.b64encode(text.encode()).decode(), message=message, **more
        )

    gitea.call("ann", "POST", "user/repos", name="shop", auto_init=True, default_branch="main")
    first = commit("POST", "retry.py", RETRY, "Add retries")

    bob("POST", "issues", title="Banned during outages", body="We get HTTP 403 after each outage.")
    commit("PUT", "retry.py", CAPPED, "Wait longer", sha=first["content"]["sha"], new_branch="wait")
    ann("POST", "pulls", title="Wait longer", body="Fixes #1", head="wait", base="main")
    on_the_line = {"path": "retry.py", "new_position": 3}
    bob("POST", "pulls/2/reviews", event="COMMENT", body="One question.", comments=[on_the_line | {"body": QUESTION}])
    ann("POST", "pulls/2/reviews", event="COMMENT", comments=[on_the_line | {"body": REASON}])
    ann("POST", "pulls/2/reviews", event="PENDING", body="A draft.", comments=[on_the_line | {"body": "Not sent."}])
    bob("POST", "issues/2/comments", body="Thanks!")
    once_ready(lambda: ann("POST", "pulls/2/merge", Do="squash", MergeTitleField="Wait longer (#2)"))

    commit("POST", "jitter.py", "JITTER = 0.1\n", "Add jitter", new_branch="jitter")
    ann("POST", "pulls", title="Add jitter to retries", body="It would spread the load.", head="jitter", base="main")
    ann("POST", "issues/3/comments", body=REFUSAL)
    ann("PATCH", "pulls/3", state="closed")
    return Story(gitea, f"{gitea.url}/ann/shop.git", ann("GET", "pulls/2")["merge_commit_sha"])
