"""Times as threads hold them: in UTC and to the second, so that they compare as text."""

from datetime import UTC, datetime


def in_utc(time: str | None) -> str:
    """Returns a date or time of ISO 8601 in that form, or an empty text for none. With no zone it is in UTC."""
    if not time:
        return ""
    parsed = datetime.fromisoformat(time)
    return _written(parsed.astimezone(UTC) if parsed.tzinfo else parsed)


def from_seconds(seconds: float) -> str:
    """Returns a time that is given in seconds since 1970."""
    return _written(datetime.fromtimestamp(seconds, UTC))


def seconds_between(earlier: str, later: str) -> float:
    """Returns how long after one time another is."""
    return (datetime.fromisoformat(later) - datetime.fromisoformat(earlier)).total_seconds()


def _written(time: datetime) -> str:
    return time.replace(tzinfo=None).isoformat(timespec="seconds") + "Z"
