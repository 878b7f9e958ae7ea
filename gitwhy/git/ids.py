"""Object ids as people read them."""

_DIGITS = 7


def short_id(oid: str) -> str:
    """A commit's id as git abbreviates it."""
    return oid[:_DIGITS]
