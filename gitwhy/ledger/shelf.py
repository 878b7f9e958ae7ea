"""Standings are cached one by one, each under its digest, so that a commit rewrites only those that it changes."""

from collections.abc import Iterable

from gitwhy.cache.memo import Memo, digest
from gitwhy.decisions.standing import Standing

_FAMILY = "standing"


def shelve(memo: Memo, standing: Standing) -> str:
    """Keeps a standing, and returns the name to fetch it by. Equal standings have the same name."""
    name = digest(standing)
    memo.add(_FAMILY, name, standing)
    return name


def fetch(memo: Memo, names: Iterable[str]) -> dict[str, Standing]:
    """The standings that were shelved under these names."""
    return memo.known(Standing, _FAMILY, names)
