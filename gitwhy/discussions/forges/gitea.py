"""The REST API of Gitea and Forgejo, where it differs from GitHub's."""

import contextlib
from collections.abc import Iterator
from urllib.parse import parse_qsl, urlencode

from gitwhy.discussions.forges.api import Fields, ListedThread, Listing, count_of, text_of
from gitwhy.discussions.forges.failures import RefusedCallError
from gitwhy.discussions.forges.github import LINE_COMMENT, GitHubApi
from gitwhy.discussions.thread import Post, Thread
from gitwhy.lazy import cached_property


class GiteaApi(GitHubApi):
    """Comments on lines are listed only by review, so each review that has some costs a call."""

    size_parameter = "limit"

    def listings(self) -> list[Listing]:
        return [
            Listing("issues", "issues", {"state": "all", "type": "issues"}, "since", self.read_issue, False),
            Listing("pull requests", "pulls", {"state": "all", "sort": "recentupdate"}, "", self.read_pull),
            Listing("comments", "issues/comments", {}, "since", self.read_listed_comment, False),
        ]

    def page_after(self, target: str, rows: int, total: int | None) -> str:
        """Its lists of comments and reviews have no links, and the server may allow a smaller page than was asked."""
        path, _, query = target.partition("?")
        asked = dict(parse_qsl(query))
        number = int(asked.get("page", 1))
        size = rows if number == 1 else int(asked.get("limit", rows))
        if not size or number * size >= (total or 0):
            return ""
        return f"{path}?{urlencode(asked | {'limit': size, 'page': number + 1})}"

    def requests_holding(self, commit: str) -> list[ListedThread]:
        """It knows only the commit that merged or squashed a request."""
        found = self.one(f"commits/{commit}/pull", self.read_pull)
        return [found] if found else []

    def review_posts(self, stored: Thread, *, is_listed: bool) -> Iterator[Post]:
        reviews = f"pulls/{stored.number}/reviews"
        openers: dict[tuple[str, int, int], str] = {}
        for summary, number in filter(None, self.rows(reviews, self._read_submitted_review)):
            if summary:
                yield summary
            for place, post in self.rows(f"{reviews}/{number}/comments", self._read_placed_comment) if number else ():
                # There are no replies as such: the comments on one line make a thread.
                opener = openers.setdefault(place, post.id)
                yield post._replace(reply_to="" if opener == post.id else opener)

    def read_post(self, post_id: str, fields: Fields) -> Post:
        post = super().read_post(post_id, fields)
        # What was migrated from another forge belongs to the account that migrated it.
        if original := text_of(fields, "original_author"):
            return post._replace(author=original)
        return post._replace(is_maintainer=post.author.lower() in self._maintainers)

    @cached_property
    def _maintainers(self) -> set[str]:
        """The owner, and those who can be assigned an issue, which takes write access. Listing them takes a token."""
        logins = {self.address.project.partition("/")[0].lower()}
        if self.client.token:
            with contextlib.suppress(RefusedCallError):
                logins.update(self.rows("assignees", lambda user: text_of(user, "login").lower(), most_pages=1))
        return logins

    def _read_submitted_review(self, fields: Fields) -> tuple[Post | None, int] | None:
        """Returns a review's summary, and its id if it has comments on lines."""
        if fields["state"] == "PENDING":
            return None
        return self.read_review(fields), int(fields["id"]) if fields.get("comments_count") else 0

    def _read_placed_comment(self, fields: Fields) -> tuple[tuple[str, int, int], Post]:
        path = text_of(fields, "path")
        new_line, old_line = count_of(fields, "position") or 0, count_of(fields, "original_position") or 0
        post = self.read_post(f"{LINE_COMMENT}{fields['id']}", fields)
        placed = post._replace(path=path, hunk=text_of(fields, "diff_hunk"), line=new_line or old_line)
        return (path, new_line, old_line), placed
