"""GitLab's REST API."""

import contextlib
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple
from urllib.parse import quote

from gitwhy.discussions.forges.api import (
    DESCRIPTION,
    ConfidentialIssue,
    Fields,
    ForgeApi,
    ListedThread,
    Listing,
    author_name,
    commit_ids,
    count_of,
    is_bot_name,
    text_of,
    thread_name,
)
from gitwhy.discussions.forges.failures import RefusedCallError
from gitwhy.discussions.thread import Post, Thread, ThreadKind, ThreadState
from gitwhy.discussions.times import in_utc
from gitwhy.lazy import cached_property
from gitwhy.text.patterns import pattern

_NEWEST_FIRST = {"scope": "all", "state": "all", "order_by": "updated_at", "sort": "desc"}
_STATES = {"merged": ThreadState.MERGED, "closed": ThreadState.CLOSED}
_DEVELOPER = 30
_MOST_PAGES_OF_MEMBERS = 3
_MOST_PAGES_OF_DIFFS = 3
_HUNK_HEADER = pattern(r"@@ -(\d{1,9})(?:,\d+)? \+(\d{1,9})")


class _Note(NamedTuple):
    post: Post
    head: str
    """The commit whose diff its line is in."""
    is_on_removed_line: bool


class GitLabApi(ForgeApi):
    """There is no list of a project's comments, so each thread that has some costs a call."""

    # GitLab moves a thread's `updated_at` for a comment at most once a minute.
    settling_seconds = 60
    statuses_of_a_list_turned_off = (403, 404)

    @property
    def project_path(self) -> str:
        return f"projects/{quote(self.address.project, safe='')}"

    def listings(self) -> list[Listing]:
        return [
            Listing("merge requests", "merge_requests", _NEWEST_FIRST, "updated_after", self._read_request),
            Listing("issues", "issues", _NEWEST_FIRST, "updated_after", self._read_issue),
        ]

    def thread(self, name: str) -> ListedThread | ConfidentialIssue | None:
        return self.one(_path_of(name), self._read_request if name.startswith("!") else self._read_issue)

    def requests_holding(self, commit: str) -> list[ListedThread]:
        return list(self.rows(f"repository/commits/{commit}/merge_requests", self._read_request, most_pages=1))

    def posts(self, stored: Thread, comments: int | None, *, is_listed: bool) -> Iterator[Post]:
        if comments == 0:
            return
        diffs: dict[str, str] | None = None
        for notes in self.rows(f"{_path_of(stored.name)}/discussions", partial(self._read_discussion, stored.url)):
            for post, head, is_on_removed_line in notes:
                # A note has no hunk. GitLab moves it to each new last commit, for as long as its line is unchanged.
                if post.line and head in stored.commits[:1]:
                    diffs = self._diffs(stored) if diffs is None else diffs
                    yield post._replace(hunk=_hunk_up_to(diffs.get(post.path, ""), post.line, is_on_removed_line))
                else:
                    yield post

    def _diffs(self, request: Thread) -> dict[str, str]:
        def read(file: Fields) -> tuple[str, str]:
            return text_of(file, "new_path"), text_of(file, "diff")

        return dict(self.rows(f"{_path_of(request.name)}/diffs", read, _MOST_PAGES_OF_DIFFS))

    def _read_issue(self, fields: Fields) -> ListedThread | ConfidentialIssue:
        name = thread_name("#", fields["iid"])
        return ConfidentialIssue(name) if fields.get("confidential") else self._read_thread(name, fields)

    def _read_request(self, fields: Fields) -> ListedThread:
        thread, comments = self._read_thread(thread_name("!", fields["iid"]), fields)
        merging = ("merge_commit_sha", "squash_commit_sha") if thread.state is ThreadState.MERGED else ()
        commits = commit_ids(*map(fields.get, ("sha", *merging)))
        return ListedThread(thread._replace(kind=ThreadKind.PULL, commits=commits), comments)

    def _read_thread(self, name: str, fields: Fields) -> ListedThread:
        url, state = text_of(fields, "web_url"), _STATES.get(fields["state"], ThreadState.OPEN)
        thread = Thread(
            name=name,
            kind=ThreadKind.ISSUE,
            title=text_of(fields, "title"),
            state=state,
            url=url,
            updated=in_utc(fields["updated_at"] or fields["created_at"]),
            posts=(self._read_post(DESCRIPTION, text_of(fields, "description"), url, fields),),
            closed="" if state is ThreadState.OPEN else in_utc(fields.get("merged_at") or fields.get("closed_at")),
        )
        return ListedThread(thread, count_of(fields, "user_notes_count"))

    def _read_discussion(self, thread_url: str, fields: Fields) -> list[_Note]:
        # `confidential` is the older name of `internal`.
        public = [note for note in fields["notes"] if not any(map(note.get, ("system", "internal", "confidential")))]
        notes = self.read_each(public, partial(self._read_note, thread_url))
        return [*notes[:1], *(note._replace(post=note.post._replace(reply_to=notes[0].post.id)) for note in notes[1:])]

    def _read_note(self, thread_url: str, fields: Fields) -> _Note:
        position, number = fields.get("position") or {}, fields["id"]
        post = self._read_post(f"note-{number}", text_of(fields, "body"), f"{thread_url}#note_{number}", fields)
        new_line, updated = count_of(position, "new_line"), in_utc(fields.get("updated_at"))
        post = post._replace(
            path=text_of(position, "new_path"),
            line=new_line or count_of(position, "old_line") or 0,
            edited=updated if updated > post.created else "",
        )
        return _Note(post, text_of(position, "head_sha"), is_on_removed_line=not new_line)

    def _read_post(self, post_id: str, text: str, url: str, fields: Fields) -> Post:
        user = fields.get("author") or {}
        login = text_of(user, "username")
        return Post(
            id=post_id,
            author=author_name(login),
            text=text,
            created=in_utc(fields["created_at"]),
            url=url,
            is_maintainer=login in self._maintainers,
            is_bot=bool(user.get("bot")) or is_bot_name(login),
        )

    @cached_property
    def _maintainers(self) -> set[str]:
        """The members who may push. Listing them takes a token."""

        def read(member: Fields) -> str:
            return text_of(member, "username") if member["access_level"] >= _DEVELOPER else ""

        if self.client.token:
            with contextlib.suppress(RefusedCallError):
                return set(filter(None, self.rows("members/all", read, _MOST_PAGES_OF_MEMBERS)))
        return set()


def _path_of(name: str) -> str:
    return f"{'merge_requests' if name.startswith('!') else 'issues'}/{name[1:]}"


def _hunk_up_to(diff: str, number: int, is_removed: bool) -> str:
    """Returns the hunk of a file's diff that holds a line, from its header to that line."""
    hunk: list[str] = []
    current = 0
    for line in diff.removesuffix("\n").split("\n"):
        if header := _HUNK_HEADER.match(line):
            hunk, current = [line], int(header[1 if is_removed else 2]) - 1
        elif not line.startswith("\\"):
            hunk.append(line)
            if not line.startswith("+" if is_removed else "-"):
                current += 1
                if current == number:
                    return "\n".join(hunk)
    return ""
