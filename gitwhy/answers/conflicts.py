"""The dashboard's conflicts."""

from gitwhy.answers.types import Conflict
from gitwhy.decisions.conflicts import Position, causes
from gitwhy.decisions.model import Standing
from gitwhy.ledger.book import Ledger

_FILES = 10


def conflicts(ledger: Ledger) -> list[Conflict]:
    standings = {standing.id: standing for standing in ledger}
    positions = [_position(ledger, standing) for standing in standings.values() if standing.governs]
    found: list[Conflict] = [
        {"decisions": sorted(cause.decisions), "kind": cause.kind, "files": files, "reason": cause.reason}
        for cause in causes(positions)
        if (files := _shared_files(ledger, [standings[each] for each in cause.decisions]))
    ]
    for cycle in ledger.pages.cycles:
        reason = "each claims to supersede another of them, so none of those claims counts"
        found.append(
            {
                "decisions": cycle,
                "kind": "supersession_cycle",
                "files": _shared_files(ledger, [standings[each] for each in cycle]),
                "reason": reason,
            }
        )
    for standing in standings.values():
        if standing.contested:
            found.append(
                {
                    "decisions": [standing.id],
                    "kind": "disagreeing_events",
                    "files": _shared_files(ledger, [standing]),
                    "reason": standing.contested,
                }
            )
    return found


def _position(ledger: Ledger, standing: Standing) -> Position:
    opposes = {other.id: quote for path, quote in standing.opposes if (other := ledger.at(path))}
    replaces = [other.id for path in standing.supersedes if (other := ledger.at(path))]
    return Position(standing.id, opposes, standing.chosen, standing.ruled_out, replaces)


def _shared_files(ledger: Ledger, standings: list[Standing]) -> list[str]:
    files = ledger.view.tree.under(standings[0].scope.prefixes)
    return sorted(path for path in files if all(standing.scope.match(path) for standing in standings))[:_FILES]
