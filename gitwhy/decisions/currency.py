"""Whether an accepted record still matches its code."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from gitwhy.decisions.scope import Link
from gitwhy.decisions.standing import Authority, Currency, Standing

Score = Literal["none", "low", "medium", "high", "unknown"]

STALE = 0.5
"""The staleness from which a record needs review."""
_WORST_FILES = 10


class FileDrift(NamedTuple):
    """One file's names then and now, its changed lines, and its lines then plus now."""

    then: str
    now: str | None
    """None if it is gone."""
    changed: int
    total: int


class Drift(NamedTuple):
    """How the files that were in scope at acceptance have changed."""

    base: str | None = None
    """The commit that it is measured from: empty if none is needed, None where this clone's history can't tell."""
    files: int = 0
    changed: int = 0
    total: int = 0
    gone: int = 0
    worst: tuple[FileDrift, ...] = ()

    @property
    def staleness(self) -> float | None:
        """The share of its code that has changed, or None if that can't be told."""
        if self.base is None:
            return None
        return self.changed / self.total if self.total else float(self.all_gone)

    @property
    def all_gone(self) -> bool:
        """Whether it covered some files, and none is left."""
        return 0 < self.files == self.gone


def drift_of(base: str, files: Sequence[FileDrift]) -> Drift:
    """Adds up how each file has changed since the commit `base`."""
    moved = sorted(
        (file for file in files if file.changed or not file.now), key=lambda file: (-file.changed, file.then)
    )
    changed, total = sum(file.changed for file in files), sum(file.total for file in files)
    return Drift(base, len(files), changed, total, sum(file.now is None for file in files), tuple(moved[:_WORST_FILES]))


def review_reason(standing: Standing, drift: Drift) -> str | None:
    """Why an accepted record needs review, or None if it needs none."""
    if drift.all_gone:
        return "all the files that it covered at acceptance are gone"
    if standing.text_changed:
        return "its text has changed since it was confirmed"
    if drift.staleness is not None and drift.staleness >= STALE:
        return f"{int(drift.staleness * 100)}% of its code has changed since acceptance"
    return None


def currency_of(standing: Standing, drift: Drift) -> Currency | None:
    """Whether an accepted record still holds, or how a withdrawn one ended; None for a candidate."""
    if standing.authority is not Authority.ACCEPTED:
        return standing.withdrawn_as
    if review_reason(standing, drift):
        return Currency.NEEDS_REVIEW
    if not standing.governs:
        return Currency.UNCHECKABLE
    return Currency.UNKNOWN if drift.staleness is None else Currency.ACTIVE


def score_of(governing: Sequence[tuple[Currency | None, Link]]) -> Score:
    """How well a file is covered, given the currency and the kind of link of each record that governs it."""
    if not governing:
        return "none"
    if any(currency is Currency.UNKNOWN for currency, _ in governing):
        return "unknown"
    fresh = [link for currency, link in governing if currency is Currency.ACTIVE]
    if not fresh:
        return "low"
    return "high" if len(fresh) == len(governing) and set(fresh) != {Link.NAMED} else "medium"


def digest_of(files: Mapping[str, str]) -> str:
    """Hashes a scope's files, so that their state can be found again after a squash. Part of the stored format."""
    lines = (f"{blob} {path}\0".encode("utf-8", "surrogateescape") for path, blob in files.items())
    return hashlib.sha256(b"".join(sorted(lines))).hexdigest() if files else ""
