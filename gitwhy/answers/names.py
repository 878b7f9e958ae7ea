"""From what a user typed to the record or candidate that it means."""

import re

from gitwhy.answers.target import from_root
from gitwhy.decisions.model import Standing
from gitwhy.errors import GitWhyError
from gitwhy.ledger import mining
from gitwhy.ledger.book import Ledger
from gitwhy.ledger.mining import Mined
from gitwhy.records.naming import has_own_folder, name_of_record, number_of, prefix_of
from gitwhy.text.filenames import folder_of, name_of


def record_named(ledger: Ledger, typed: str, command: str) -> Standing:
    """An id, a path or a number. `command` is for the hint."""
    ids = dict(zip(ledger.pages.paths, ledger.pages.ids, strict=True))
    places = {from_root(ledger.view, typed), typed}
    number = re.fullmatch(r"(?i)([a-z][a-z-]*?)?[-_ #]?(\d{1,6})", typed)
    prefix = (number[1] or "").lower() if number else ""
    matches = (
        [path for path in ids if ids[path] == typed]
        or [path for path in ids if path in places or (has_own_folder(path) and folder_of(path) in places)]
        or [path for path in ids if typed.lower() in (name_of_record(path).lower(), name_of(path).lower())]
        or [
            path
            for path in ids
            if number and number_of(path) == int(number[2]) and prefix in ("", "adr", prefix_of(path))
        ]
    )
    if len(matches) > 1:
        raise GitWhyError(
            f'"{typed}" matches {"two" if len(matches) == 2 else len(matches)} '
            f"records: {', '.join(ids[path] for path in matches[:10])}",
            f"give the whole id, as in `git why {command} {ids[matches[0]]}`",
        )
    if matches and (standing := ledger.at(matches[0])):
        return standing

    from difflib import get_close_matches

    near = [each for each in ids.values() if typed and typed.lower() in each.lower()][:3] or get_close_matches(
        typed[:200], ids.values(), 3
    )
    raise GitWhyError(
        f'there is no record "{typed}"',
        f"did you mean {' or '.join(near)}?" if near else "`git why decision list` shows the ids",
    )


def candidate_named(ledger: Ledger, typed: str) -> Mined:
    """Open or not."""
    for mined in mining.everywhere(ledger):
        if mined.id == typed:
            return mined
    raise GitWhyError(f'there is no candidate "{typed}"', "`git why decision list --mined` shows those that are open")
