"""From what a user typed to the record or candidate that it means."""

import re
from collections.abc import Callable, Collection, Iterator
from difflib import get_close_matches

from gitwhy.answers.target import from_root
from gitwhy.context.snapshot import Snapshot
from gitwhy.decisions.standing import Standing
from gitwhy.errors import GitWhyError
from gitwhy.ledger import mining
from gitwhy.ledger.ledger import Ledger
from gitwhy.ledger.mining import Mined
from gitwhy.records.naming import has_own_folder, name_of_record, number_of, prefix_of
from gitwhy.text.filenames import folder_of, name_of

_NUMBER = re.compile(r"(?i)(?P<prefix>[a-z][a-z-]*?)?[-_ #]?(?P<number>\d{1,6})")
_LISTED = 10
_SUGGESTED = 3
_COMPARED_CHARACTERS = 200


def record_named(ledger: Ledger, typed: str, command: str) -> Standing:
    """The record with this id, path, name or number. `command` is for the hint."""
    ids = dict(zip(ledger.paths, ledger.ids, strict=True))
    for is_meant in _readings(typed, from_root(ledger.snapshot, typed), ids):
        matches = list(filter(is_meant, ids))
        if len(matches) == 1:
            return ledger.at_each(matches)[0]
        if matches:
            raise _ambiguous(typed, [ids[path] for path in matches], command)
    raise _missing(typed, ids.values())


def candidate_named(snapshot: Snapshot, typed: str) -> Mined:
    """The mined candidate with this id, whether or not it is still open."""
    for mined in mining.everywhere(snapshot.history, snapshot.marks):
        if mined.id == typed:
            return mined
    raise GitWhyError(f'there is no candidate "{typed}"', "`git why decision list --mined` shows those that are open")


def _readings(typed: str, as_path: str | None, ids: dict[str, str]) -> Iterator[Callable[[str], bool]]:
    """Tests of a record's path, one for each thing that may have been typed, the most exact first."""
    places = {as_path, typed}
    yield lambda path: ids[path] == typed
    yield lambda path: path in places or (has_own_folder(path) and folder_of(path) in places)
    yield lambda path: typed.lower() in (name_of_record(path).lower(), name_of(path).lower())
    if numbered := _NUMBER.fullmatch(typed):
        number, prefix = int(numbered["number"]), (numbered["prefix"] or "").lower()
        yield lambda path: number_of(path) == number and prefix in ("", "adr", prefix_of(path))


def _ambiguous(typed: str, ids: list[str], command: str) -> GitWhyError:
    how_many = "two" if len(ids) == 2 else len(ids)
    return GitWhyError(
        f'"{typed}" matches {how_many} records: {", ".join(ids[:_LISTED])}',
        f"give the whole id, as in `git why {command} {ids[0]}`",
    )


def _missing(typed: str, ids: Collection[str]) -> GitWhyError:
    holding = [each for each in ids if typed and typed.lower() in each.lower()]
    near = holding[:_SUGGESTED] or get_close_matches(typed[:_COMPARED_CHARACTERS], ids, _SUGGESTED)
    hint = f"did you mean {' or '.join(near)}?" if near else "`git why decision list` shows the ids"
    return GitWhyError(f'there is no record "{typed}"', hint)
