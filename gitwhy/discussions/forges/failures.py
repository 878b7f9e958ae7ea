"""The ways in which a call to a forge fails, where a caller tells them apart."""

from gitwhy.errors import GitWhyError


class RefusedCallError(GitWhyError):
    """The forge answered with a status from 400 to 499 that is no rate limit."""

    def __init__(self, message: str, hint: str, status: int = 0) -> None:
        super().__init__(message, hint)
        self.status = status

    @property
    def is_missing(self) -> bool:
        """Whether what was asked for is not there, or is hidden from this user."""
        return self.status in (404, 410)


class BadReplyError(GitWhyError):
    """The forge failed, or its reply can't be used. Another call may still work."""


class OutOfCallsError(Exception):
    """A fetch has made all the calls that it was allowed."""
