"""Calls to a forge's REST API. Every call goes to the API's own host, so a token reaches no other."""

import contextlib
import json
import time
from collections.abc import Iterator
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from typing import Any, NamedTuple

import httpx2

from gitwhy import limits
from gitwhy.deadline import Deadline
from gitwhy.discussions.forges.address import ApiAddress
from gitwhy.discussions.forges.failures import BadReplyError, OutOfCallsError, RefusedCallError
from gitwhy.discussions.forges.tokens import FROM_GIT, ApiToken, how_to_give_token
from gitwhy.discussions.times import from_seconds
from gitwhy.errors import GitWhyError

SILENT_SECONDS = 30.0
"""How long a forge may send nothing."""
RETRY_SECONDS = (0.5, 1.0)
"""The pauses before a failed call is made again."""
_REPLY_SECONDS = 300
_LONGEST_WAIT_SECONDS = 30
# GitHub asks for this wait where a secondary limit names none.
_USUAL_WAIT_SECONDS = 60
_MOST_REDIRECTS = 3
_MESSAGE_CHARACTERS = 200
_TRY_AGAIN = "run the same command again later: it carries on where it stopped"


class Reply(NamedTuple):
    """The JSON that a call returned."""

    body: Any
    next_page: str
    """The path and query of the link to the next page, or an empty text."""
    total: int | None
    """The length of the whole list, where the forge gives it."""


class _RateLimitError(GitWhyError):
    seconds = 0.0


class _BrokenConnectionError(GitWhyError):
    pass


class ApiClient:
    """One connection to an API. It counts its calls, and makes at most `most_calls`."""

    def __init__(self, address: ApiAddress, token: ApiToken | None, deadline: Deadline, most_calls: int | None) -> None:
        self.address = address
        self.token = token
        self.calls = 0
        self.warnings: list[str] = []
        self.now = ""
        """The time of the latest reply, by the forge's clock."""
        self._deadline = deadline
        self._most_calls = most_calls
        try:
            self._root = httpx2.URL(address.api)
            # Plain HTTP is only for this machine, and a proxy could read the token in it.
            self._http = httpx2.Client(timeout=SILENT_SECONDS, trust_env=self._root.scheme == "https")
        except (httpx2.InvalidURL, ImportError, ValueError, OSError) as error:
            raise GitWhyError(
                f"no connection to {address.api} can be set up ({type(error).__name__})",
                "check the address, and the variables HTTPS_PROXY, ALL_PROXY and SSL_CERT_FILE",
            ) from None

    def close(self) -> None:
        """Closes the connection."""
        self._http.close()

    def get(self, target: str) -> Reply:
        """Returns the reply for a path and query on the API's host. It waits out a short rate limit or failure."""
        for pause in RETRY_SECONDS:
            try:
                return self._get_once(target)
            except _RateLimitError as error:
                if error.seconds > _LONGEST_WAIT_SECONDS:
                    raise
                self._deadline.report("Waiting for the rate limit", 0, 0)
                time.sleep(max(error.seconds, pause))
            except (BadReplyError, _BrokenConnectionError):
                time.sleep(pause)
            except RefusedCallError as error:
                # Git may hold a password, which no API takes, and a public project needs neither.
                if not (error.status == HTTPStatus.UNAUTHORIZED and self.token and self.token.origin == FROM_GIT):
                    raise
                self.warnings.append(f"{error.message}, so none was used; {error.hint}")
                self.token = None
        return self._get_once(target)

    def _get_once(self, target: str) -> Reply:
        for _ in range(_MOST_REDIRECTS + 1):
            response, content = self._send(target)
            if not response.next_request:
                break
            moved = response.next_request.url
            if (moved.scheme, moved.netloc) != (self._root.scheme, self._root.netloc):
                raise GitWhyError(
                    self._without_token(f"{self.address.api} redirects to another site, {moved.scheme}://{moved.host}"),
                    "if the project has moved there, give its API to `git why discussions fetch --api`",
                )
            target = moved.raw_path.decode()
        if not response.is_success:
            raise self._failure(response, content)
        try:
            body = json.loads(content)
        except (ValueError, RecursionError):
            raise self.bad_reply("is not JSON") from None
        return Reply(body, _next_page(response), _number(response, "x-total-count"))

    def _send(self, target: str) -> tuple[httpx2.Response, bytes]:
        if self.calls == self._most_calls:
            raise OutOfCallsError
        self.calls += 1
        headers = {"Accept": "application/json", "User-Agent": "gitwhy"}
        if self.token:
            headers["Authorization"] = f"Bearer {self.token.secret}"
        try:
            with self._http.stream("GET", self._root.copy_with(raw_path=target.encode()), headers=headers) as response:
                self.now = from_seconds(_date(response, "date") or time.time())
                return response, b"".join(self._chunks(response))
        except httpx2.TimeoutException:
            message = f"{self.address.api} did not answer within {SILENT_SECONDS:g} seconds"
            raise GitWhyError(message, f"check your network, and {_TRY_AGAIN}") from None
        except (httpx2.HTTPError, httpx2.InvalidURL) as error:
            message = self._without_token(f"{self.address.api} can't be reached: {error}")
            raise _BrokenConnectionError(message, f"check your network, and {_TRY_AGAIN}") from None

    def _chunks(self, response: httpx2.Response) -> Iterator[bytes]:
        size, end = 0, time.monotonic() + _REPLY_SECONDS
        for chunk in response.iter_bytes():
            size += len(chunk)
            if size > limits.REPLY_BYTES:
                raise self.bad_reply(f"can't be read: {limits.too_large(limits.REPLY_BYTES)}")
            if time.monotonic() > end:
                raise GitWhyError(f"a reply from {self.address.api} took over {_REPLY_SECONDS} seconds", _TRY_AGAIN)
            yield chunk

    def bad_reply(self, fault: str) -> BadReplyError:
        """Returns the error for a reply that is not what the API documents."""
        return BadReplyError(
            f"a reply from {self.address.api} {fault}",
            f"check that this is the root of a {self.address.forge} API, and that no login page or proxy is in the "
            "way; --api and --forge set another",
        )

    def _failure(self, response: httpx2.Response, content: bytes) -> GitWhyError:
        status, api = response.status_code, self.address.api
        said = self._without_token(_message_in(content))[:_MESSAGE_CHARACTERS]
        answer = f"HTTP {status}" + (f', "{said}"' if said else "")
        give_token = how_to_give_token(self.address)
        if (seconds := _rate_limit_seconds(response, said)) is not None:
            error = _RateLimitError(
                f"the rate limit of {api} is reached, for about {max(1, round(seconds / 60))} min",
                _TRY_AGAIN + ("" if self.token else f". For a higher limit, {give_token}"),
            )
            error.seconds = seconds
            return error
        if not response.is_client_error:
            return BadReplyError(f"{api} failed ({answer})", _TRY_AGAIN)
        if status == HTTPStatus.UNAUTHORIZED and self.token:
            return RefusedCallError(f"{api} refused the token from {self.token.origin} ({answer})", give_token, status)
        if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND):
            how = f"to the token from {self.token.origin}" if self.token else "without a token"
            hint = f"check the remote's address; if it is right, {give_token}"
            return RefusedCallError(f"{api} does not show {self.address.project} {how} ({answer})", hint, status)
        return RefusedCallError(f"{api} refused a call ({answer})", "check --api and --forge", status)

    def _without_token(self, text: str) -> str:
        return text.replace(self.token.secret, "***") if self.token else text


def _next_page(response: httpx2.Response) -> str:
    """Only the link's path and query are used: behind a proxy, a forge often gives its own host wrongly."""
    with contextlib.suppress(KeyError, httpx2.InvalidURL):
        return response.url.join(response.links["next"]["url"]).raw_path.decode()
    return ""


def _message_in(content: bytes) -> str:
    with contextlib.suppress(ValueError, RecursionError, AttributeError):
        fields = json.loads(content)
        return str(fields.get("message") or fields.get("error") or "")
    return ""


def _rate_limit_seconds(response: httpx2.Response, message: str) -> float | None:
    """Returns how long a rate limit lasts, or None if the reply is about something else."""
    is_used_up = 0 in (_number(response, "x-ratelimit-remaining"), _number(response, "ratelimit-remaining"))
    says_so = is_used_up or "retry-after" in response.headers or "rate limit" in message.lower()
    status = response.status_code
    if not (status == HTTPStatus.TOO_MANY_REQUESTS or (status == HTTPStatus.FORBIDDEN and says_so)):
        return None
    if (seconds := _number(response, "retry-after")) is not None:
        return seconds
    reset = _number(response, "x-ratelimit-reset") or _number(response, "ratelimit-reset")
    if end := _date(response, "retry-after") or (is_used_up and reset):
        return end - (_date(response, "date") or time.time()) + 1
    return _USUAL_WAIT_SECONDS


def _number(response: httpx2.Response, header: str) -> int | None:
    text = response.headers.get(header, "")
    return int(text) if text.isdecimal() and len(text) < len(str(2**63)) else None


def _date(response: httpx2.Response, header: str) -> float | None:
    with contextlib.suppress(ValueError, OverflowError):
        return parsedate_to_datetime(response.headers.get(header, "")).timestamp()
    return None
