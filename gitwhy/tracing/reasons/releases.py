"""The changelog entry that was written for a commit at its release, and that names neither it nor its issue.

Only words tie such an entry to the commit. A wrong one misleads, so any doubt means that there is none.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from gitwhy.cache.cached import cached_each
from gitwhy.git.repository import Repository
from gitwhy.text.filenames import folder_of, stem_of
from gitwhy.tracing.reasons.changelog_entries import Entry, entries_at, release_headings
from gitwhy.tracing.reasons.mentions import Form, mentions_in
from gitwhy.tracing.reasons.reading import Edit, Versions, versions_of
from gitwhy.tracing.reasons.reason import Excerpt, Place, Source
from gitwhy.tracing.reasons.topic import telling_terms

_MOST_LOGS = 3
_MOST_LINES = 1000
_LEAST_IN_TITLES = 2
_LEAST_SHARED = 4
_LEAST_SHARE_OF_THE_ENTRY = 0.5
# The best entry must share this many more terms than the next.
_LEAD = 2


class Words(NamedTuple):
    """The telling terms by which to know the entry."""

    titles: set[str]
    """Those of the commit's subject and its merge's title."""
    code: set[str]


def entry_at_release(repo: Repository, then: Mapping[str, str], now: Mapping[str, str], words: Words) -> Excerpt | None:
    """Returns the one entry of the next release that is plainly about these words.

    `then` has the blob of each changelog when the commit landed, and `now` those of today.
    """
    old_blobs = {_name_of_log(path): blob for path, blob in then.items()}
    logs = [
        Edit(path, old_blobs[name], blob) for path, blob in now.items() if (name := _name_of_log(path)) in old_blobs
    ]
    logs = [log for log in logs if log.old_blob != log.blob][:_MOST_LOGS]
    examined = _next_releases(repo, logs).items()
    found = [(log, entry) for log, entries in examined for entry in entries]

    def shared(entry: Entry) -> int:
        return len(telling_terms(entry.text) & (words.titles | words.code))

    if not found:
        return None
    (log, best), *others = sorted(found, key=lambda each: -shared(each[1]))
    own = {term for term in telling_terms(best.text) if not term.isdigit()}
    is_about = shared(best) >= max(_LEAST_SHARED, _LEAST_SHARE_OF_THE_ENTRY * len(own))
    has_rival = any(shared(other) > shared(best) - _LEAD for _, other in others)
    names_an_issue = any(each.form in (Form.NUMBER, Form.REQUEST) for each in mentions_in(best.text))
    if not is_about or has_rival or names_an_issue or len(own & words.titles) < _LEAST_IN_TITLES:
        return None
    return Excerpt(Source.CHANGELOG, best.text, None, Place(log.path, log.blob, best.start, best.end), best.version)


def _name_of_log(path: str) -> tuple[str, str]:
    """Returns what stays of a changelog's path when `HISTORY.rst` becomes `HISTORY.md`."""
    return folder_of(path), stem_of(path).lower()


@cached_each("Reading changelogs")
def _next_releases(repo: Repository, edits: list[Edit]) -> Iterator[tuple[Edit, list[Entry]]]:
    return ((edit, _next_release(versions)) for edit, versions in versions_of(repo, edits))


def _next_release(versions: Versions) -> list[Entry]:
    """Returns the new entries of the lowest version that is above all those of the old changelog."""
    released = [_numbers(version) for _, version in release_headings(versions.old_lines)]
    headings = release_headings(versions.lines)
    latest = max(released, default=None)
    later = [(_numbers(version), index) for index, version in headings if latest and _numbers(version) > latest]
    if not later:
        return []
    _, start = min(later)
    stop = next((index for index, _ in headings if index > start), len(versions.lines))
    entries = entries_at(versions.path, versions.lines, range(start, min(stop, start + _MOST_LINES)))
    before = _plain(versions.old_lines)
    return [entry for entry in entries if _plain(versions.lines[entry.start - 1 : entry.end]) not in before]


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"(?:^|\.)(\d{1,9})", version)))


def _plain(lines: Sequence[str]) -> str:
    """Returns the words alone, so that an entry is known again after a change of markup."""
    return " ".join(re.findall(r"\w+", " ".join(lines)))
