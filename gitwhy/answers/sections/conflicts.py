"""The dashboard's conflicts."""

from collections.abc import Mapping, Sequence

from gitwhy.answers.types import Conflict
from gitwhy.decisions.conflicts import Position, causes
from gitwhy.decisions.standing import Standing
from gitwhy.decisions.supersession import succession
from gitwhy.git.objects import Tree
from gitwhy.ledger.ledger import Ledger

_FILES = 10
_CYCLE = "each claims to supersede another of them, so none of those claims counts"
_ALL_WITHDRAWN = "each is superseded by another of them, so none is in force"


def conflicts(ledger: Ledger) -> list[Conflict]:
    """The pairs of governing records that disagree over a file, then the cycles, then the events that disagree."""
    ids_by_path, paths_by_id = {each.path: each.id for each in ledger}, {each.id: each.path for each in ledger}

    def conflict(ids: Sequence[str], kind: str, reason: str) -> Conflict:
        files = _shared_files(ledger.snapshot.tree, ledger.at_each(paths_by_id[each] for each in ids))
        return {"decisions": list(ids), "kind": kind, "files": files, "reason": reason}

    positions = [_position(standing, ids_by_path) for standing in ledger if standing.governs]
    replaced_by = {each.id: [each.superseded_by] for each in ledger if each.superseded_by}
    contested = {each.id: each.contested for each in ledger if each.contested}
    pairs = (conflict(sorted(cause.decisions), cause.kind, cause.reason) for cause in causes(positions))
    return [
        *(pair for pair in pairs if pair["files"]),
        *(conflict(cycle, "supersession_cycle", _CYCLE) for cycle in ledger.cycles),
        *(conflict(cycle, "supersession_cycle", _ALL_WITHDRAWN) for cycle in succession(replaced_by).cycles),
        *(conflict([record], "disagreeing_events", how) for record, how in contested.items()),
    ]


def _position(standing: Standing, ids_by_path: Mapping[str, str]) -> Position:
    opposes = {ids_by_path[path]: quote for path, quote in standing.opposes if path in ids_by_path}
    replaces = [ids_by_path[path] for path in standing.supersedes if path in ids_by_path]
    return Position(standing.id, opposes, standing.chosen, standing.ruled_out, replaces)


def _shared_files(tree: Tree, standings: list[Standing]) -> list[str]:
    files = tree.under(standings[0].scope.prefixes)
    return sorted(path for path in files if all(standing.scope.match(path) for standing in standings))[:_FILES]
