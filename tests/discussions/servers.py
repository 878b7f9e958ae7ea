"""Small stand-ins for GitHub and GitLab on loopback. Their replies follow each API's documentation."""

import contextlib
import json
import re
import threading
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

HUNK = "@@ -1,3 +1,3 @@\n def backoff(attempt):\n     delay = 2**attempt\n-    return delay\n+    return max(delay, 7)"


class Reply(NamedTuple):
    status: int
    body: object = None
    """Bytes are sent as they are, and anything else as JSON."""
    headers: dict | None = None


class Call(NamedTuple):
    target: str
    authorization: str | None


class Server:
    """Answers 404 to everything. `fault` is called with each call's target, and a `Reply` from it is sent instead."""

    root = ""
    page_size = 2
    token = None
    """If it is set, the project is private."""

    def __init__(self):
        self.calls = []
        self.fault = lambda target: None
        self.clock = datetime(2024, 5, 1, tzinfo=UTC)
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._http.answer = self.answer
        self.host = f"127.0.0.1:{self._http.server_port}"
        self.url = f"http://{self.host}"
        self.api = self.url + self.root
        self.links_to = self.url

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()

    def now(self):
        """Returns the time, and lets an hour pass."""
        self.clock += timedelta(hours=1)
        return f"{self.clock - timedelta(hours=1):%Y-%m-%dT%H:%M:%SZ}"

    def fail(self, part, reply, times=1000):
        """The next calls whose targets hold `part` get this reply."""
        left = iter(range(times))
        self.fault = lambda target: reply if part in target and next(left, None) is not None else None

    def mend(self):
        self.fault = lambda target: None

    def answer(self, target, authorization):
        self.calls.append(Call(target, authorization))
        status, body, headers = self.fault(target) or self._usual(urlsplit(target), authorization)
        return Reply(status, body, {"Date": format_datetime(self.clock, usegmt=True), **(headers or {})})

    def _usual(self, address, authorization):
        if self.token and authorization and authorization != f"Bearer {self.token}":
            return Reply(401, {"message": "Bad credentials"})
        query = dict(parse_qsl(address.query))
        found = re.fullmatch(rf"{self.root}/(?:repos/acme/shop|projects/acme%2Fshop)(.*)", address.path)
        if not found or (self.token and not authorization):
            return Reply(404, {"message": "Not Found"})
        try:
            body = self.resource([int(part) if part.isdigit() else part for part in found[1].split("/")[1:]], query)
        except KeyError:
            return Reply(404, {"message": "Not Found"})
        if not isinstance(body, list):
            return Reply(200, body)
        page, size = int(query.get("page", 1)), self.page_size
        link = f'<{self.links_to}{address.path}?{urlencode(query | {"page": page + 1})}>; rel="next"'
        return Reply(200, body[(page - 1) * size : page * size], {"Link": link} if page * size < len(body) else {})

    def resource(self, path, query):
        raise KeyError(path)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        status, body, headers = self.server.answer(self.path, self.headers["Authorization"])
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        with contextlib.suppress(ConnectionError):
            self.send_response_only(status)
            for name, value in {"Content-Length": len(content), **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)


def newest_first(rows, since=""):
    return sorted((row for row in rows if row["updated_at"] >= since), key=lambda row: row["updated_at"], reverse=True)


class GitHub(Server):
    """acme/shop on GitHub Enterprise Server, whose API differs from github.com's only in its root."""

    root = "/api/v3"

    def __init__(self):
        super().__init__()
        self.issues, self.pulls, self.held = {}, {}, {}
        self.comments, self.line_comments, self.reviews = [], [], []

    def _post(self, body, by, **more):
        now = self.now()
        user = {"login": by, "type": "Bot" if by.endswith("[bot]") else "User"} if by else None
        role = "OWNER" if by == "ann" else "NONE"
        return {"body": body, "user": user, "author_association": role, "created_at": now, "updated_at": now} | more

    def open(self, title, body="", by="bob", **more):
        number = len(self.issues) + 1
        url = f"{self.url}/acme/shop/issues/{number}"
        fields = {"number": number, "title": title, "state": "open", "closed_at": None, "html_url": url}
        self.issues[number] = self._post(body, by, **fields | more)
        return number

    def request(self, title, body="", head="a" * 40, merged_as=None, holds=(), **more):
        number = self.open(title, body, **more)
        issue = self.issues[number]
        issue["html_url"] = issue["html_url"].replace("issues", "pull")
        if merged_as:
            issue |= {"state": "closed", "closed_at": issue["updated_at"]}
        merged_at = issue["updated_at"] if merged_as else None
        issue["pull_request"] = {"merged_at": merged_at}
        self.pulls[number] = {"head": {"sha": head}, "merge_commit_sha": merged_as or "f" * 40, "merged_at": merged_at}
        self.held[number] = {head, merged_as, *holds}
        return number

    def _add(self, rows, number, body, by, **more):
        rows.append(self._post(body, by, id=max((row["id"] for row in rows), default=0) + 1, **more))
        rows[-1]["html_url"] = f"{self.issues[number]['html_url']}#{rows[-1]['id']}"
        self.issues[number]["updated_at"] = rows[-1]["updated_at"]
        return rows[-1]

    def comment(self, number, body, by="ann"):
        return self._add(self.comments, number, body, by, issue_url=f"{self.api}/repos/acme/shop/issues/{number}")

    def comment_on_line(self, number, body, by="ann", **more):
        place = {"path": "retry.py", "diff_hunk": HUNK, "original_line": 3, "line": None}
        return self._add(self.line_comments, number, body, by, **self._of_pull(number), **place, **more)

    def review(self, number, body, state="COMMENTED"):
        review = self._add(self.reviews, number, body, "ann", state=state, **self._of_pull(number))
        review["submitted_at"] = review.pop("created_at")
        del review["updated_at"]

    def _of_pull(self, number):
        return {"pull_request_url": f"{self.api}/repos/acme/shop/pulls/{number}"}

    def _issue(self, number):
        return self.issues[number] | {"comments": len(self._on(number, self.comments))}

    def _listed_pull(self, number):
        return {name: value for name, value in self.issues[number].items() if name != "pull_request"} | self.pulls[
            number
        ]

    def _on(self, number, rows):
        return [row for row in rows if (row.get("issue_url") or row["pull_request_url"]).endswith(f"/{number}")]

    def resource(self, path, query):
        since = query.get("since", "")
        match path:
            case []:
                return {"full_name": "acme/shop"}
            case ["issues"]:
                return newest_first(map(self._issue, self.issues), since)
            case ["pulls"]:
                return newest_first(map(self._listed_pull, self.pulls))
            case ["issues", "comments"]:
                return newest_first(self.comments, since)
            case ["pulls", "comments"]:
                return newest_first(self.line_comments, since)
            case ["issues", number]:
                return self._issue(number)
            case ["pulls", number]:
                return self._listed_pull(number) | {"comments": self._issue(number)["comments"]}
            case ["issues", number, "comments"]:
                return self._on(number, self.comments)
            case ["pulls", number, "comments"]:
                return self._on(number, self.line_comments)
            case ["pulls", number, "reviews"]:
                return self._on(number, self.reviews)
            case ["commits", commit, "pulls"]:
                return [self._listed_pull(number) for number, held in self.held.items() if commit in held]
        raise KeyError(path)


class GitLab(Server):
    """acme/shop on GitLab. `ann` is a maintainer, and `bob` a guest."""

    root = "/api/v4"

    def __init__(self):
        super().__init__()
        self.threads = {"issues": {}, "merge_requests": {}}
        self.discussions = {}
        self._notes = 0

    def _post(self, by, **more):
        now = self.now().replace("Z", ".000Z")
        return {"author": {"username": by}, "created_at": now, "updated_at": now} | more

    def open(self, kind, title, description="", **more):
        number = len(self.threads[kind]) + 1
        url = f"{self.url}/acme/shop/-/{kind}/{number}"
        fields = {"iid": number, "title": title, "description": description, "state": "opened", "web_url": url}
        self.threads[kind][number] = self._post("bob", user_notes_count=0, **fields | more)
        self.discussions[kind, number] = []
        return self.threads[kind][number]

    def note(self, kind, number, body, by="ann", is_reply=False, **more):
        self._notes += 1
        note = self._post(by, id=self._notes, body=body, **{"system": False, "internal": False} | more)
        discussions, thread = self.discussions[kind, number], self.threads[kind][number]
        if not is_reply:
            discussions.append({"id": f"{self._notes:040x}", "notes": []})
        discussions[-1]["notes"].append(note)
        thread["updated_at"] = note["updated_at"]
        thread["user_notes_count"] += not note["system"]
        return note

    def resource(self, path, query):
        match path:
            case []:
                return {"path_with_namespace": "acme/shop"}
            case ["members", "all"]:
                return [{"username": "ann", "access_level": 40}, {"username": "bob", "access_level": 10}]
            case ["repository", "commits", commit, "merge_requests"]:
                return [each for each in self.threads["merge_requests"].values() if commit in each.values()]
            case [kind]:
                return newest_first(self.threads[kind].values(), query.get("updated_after", "").rstrip("Z"))
            case [kind, number]:
                return self.threads[kind][number]
            case [kind, number, "discussions"]:
                return self.discussions[kind, number]
            case ["merge_requests", _, "diffs"]:
                return [{"old_path": "retry.py", "new_path": "retry.py", "diff": f"{HUNK}\n"}]
        raise KeyError(path)
