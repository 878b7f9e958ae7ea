"""GitHub's REST API, which GitHub Enterprise has too."""

from collections.abc import Iterator
from http import HTTPStatus

from gitwhy.discussions.forges.api import (
    DESCRIPTION,
    Fields,
    ForgeApi,
    ListedPost,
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

# Each of these is numbered apart, so a post's id starts with its kind.
COMMENT, LINE_COMMENT, REVIEW = "comment-", "line-", "review-"
_MAINTAINERS = ("OWNER", "MEMBER", "COLLABORATOR")
_NEWEST_FIRST = {"sort": "updated", "direction": "desc"}


class GitHubApi(ForgeApi):
    """Only a review's summary is in no list of the whole project, so a pull request costs one call of its own."""

    @property
    def project_path(self) -> str:
        return f"repos/{self.address.project}"

    def listings(self) -> list[Listing]:
        every_state = {"state": "all", **_NEWEST_FIRST}
        return [
            Listing("issues", "issues", every_state, "since", self.read_issue),
            Listing("pull requests", "pulls", every_state, "", self.read_pull),
            Listing("comments", "issues/comments", _NEWEST_FIRST, "since", self.read_listed_comment),
            Listing("review comments", "pulls/comments", _NEWEST_FIRST, "since", self._read_listed_line_comment),
        ]

    def thread(self, name: str) -> ListedThread | None:
        found = self.one(f"issues/{name[1:]}", self.read_issue) if name.startswith("#") else None
        if found and found.thread.kind is ThreadKind.PULL:
            return self.one(f"pulls/{name[1:]}", self.read_pull)
        # GitHub redirects to an issue that was moved to another project.
        return found if found and found.thread.name == name else None

    def requests_holding(self, commit: str) -> list[ListedThread]:
        try:
            return list(self.rows(f"commits/{commit}/pulls", self.read_pull, most_pages=1))
        except RefusedCallError as error:
            # This is its answer for a commit that was never pushed.
            if error.status != HTTPStatus.UNPROCESSABLE_ENTITY:
                raise
            return []

    def posts(self, stored: Thread, comments: int | None, *, is_listed: bool) -> Iterator[Post]:
        known = _of_kind(stored, COMMENT)
        # No list shows a deleted comment, but the count does.
        if comments == len(known) == 0 or (is_listed and comments in (None, len(known))):
            yield from known
        else:
            yield from self.rows(f"issues/{stored.number}/comments", self._read_comment)
        if stored.kind is ThreadKind.PULL:
            yield from self.review_posts(stored, is_listed=is_listed)

    def review_posts(self, stored: Thread, *, is_listed: bool) -> Iterator[Post]:
        """Yields a pull request's comments on lines, and the summaries of its reviews."""
        if is_listed:
            yield from _of_kind(stored, LINE_COMMENT)
        else:
            yield from self.rows(f"pulls/{stored.number}/comments", self._read_line_comment)
        yield from filter(None, self.rows(f"pulls/{stored.number}/reviews", self.read_review))

    def read_issue(self, fields: Fields) -> ListedThread:
        """Reads a row of the list of issues, which holds the pull requests too, without their commits."""
        pull = fields.get("pull_request")
        kind = ThreadKind.PULL if pull else ThreadKind.ISSUE
        return self._read_thread(fields, kind, merged=in_utc(pull.get("merged_at")) if pull else "")

    def read_pull(self, fields: Fields) -> ListedThread:
        """Reads a pull request."""
        merged = in_utc(fields.get("merged_at"))
        thread, comments = self._read_thread(fields, ThreadKind.PULL, merged)
        # Until it is merged, `merge_commit_sha` is that of a trial merge.
        commits = commit_ids((fields.get("head") or {}).get("sha"), fields.get("merge_commit_sha") if merged else None)
        return ListedThread(thread._replace(commits=commits), comments)

    def read_listed_comment(self, fields: Fields) -> ListedPost:
        """Reads a row of the project's list of comments."""
        return ListedPost(_name_in(fields.get("issue_url") or fields["pull_request_url"]), self._read_comment(fields))

    def read_review(self, fields: Fields) -> Post | None:
        """Reads a review's summary, unless it has none or was never submitted."""
        if fields.get("state") == "PENDING" or not text_of(fields, "body").strip():
            return None
        return self.read_post(f"{REVIEW}{fields['id']}", fields | {"created_at": fields["submitted_at"]})

    def read_post(self, post_id: str, fields: Fields) -> Post:
        """Reads what every kind of post has."""
        user = fields.get("user") or {}
        login = text_of(user, "login")
        created, updated = in_utc(fields["created_at"]), in_utc(fields.get("updated_at"))
        return Post(
            id=post_id,
            author=author_name(login),
            text=text_of(fields, "body"),
            created=created,
            url=text_of(fields, "html_url"),
            is_maintainer=fields.get("author_association") in _MAINTAINERS,
            is_bot=user.get("type") == "Bot" or is_bot_name(login),
            edited=updated if updated > created and post_id != DESCRIPTION else "",
        )

    def _read_thread(self, fields: Fields, kind: ThreadKind, merged: str) -> ListedThread:
        is_open = fields["state"] == "open"
        thread = Thread(
            name=thread_name("#", fields["number"]),
            kind=kind,
            title=text_of(fields, "title"),
            state=ThreadState.MERGED if merged else ThreadState.OPEN if is_open else ThreadState.CLOSED,
            url=text_of(fields, "html_url"),
            updated=in_utc(fields["updated_at"] or fields["created_at"]),
            posts=(self.read_post(DESCRIPTION, fields),),
            closed="" if is_open else merged or in_utc(fields.get("closed_at")),
            is_not_planned=fields.get("state_reason") == "not_planned",
        )
        return ListedThread(thread, count_of(fields, "comments"))

    def _read_comment(self, fields: Fields) -> Post:
        return self.read_post(f"{COMMENT}{fields['id']}", fields)

    def _read_line_comment(self, fields: Fields) -> Post:
        opener = fields.get("in_reply_to_id")
        return self.read_post(f"{LINE_COMMENT}{fields['id']}", fields)._replace(
            reply_to=f"{LINE_COMMENT}{opener}" if opener else "",
            path=text_of(fields, "path"),
            hunk=text_of(fields, "diff_hunk"),
            line=count_of(fields, "original_line") or count_of(fields, "line") or 0,
        )

    def _read_listed_line_comment(self, fields: Fields) -> ListedPost:
        return ListedPost(_name_in(fields["pull_request_url"]), self._read_line_comment(fields))


def _name_in(url: str) -> str:
    return thread_name("#", url.rpartition("/")[2])


def _of_kind(thread: Thread, kind: str) -> list[Post]:
    return [post for post in thread.posts if post.id.startswith(kind)]
