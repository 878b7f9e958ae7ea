"""Dates as answers show them."""


def day_of(date: str) -> str:
    """Returns the day of a date in ISO 8601, with or without a time."""
    return date[: len("2025-03-04")]
