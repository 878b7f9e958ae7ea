"""Which records supersede, amend, mention or conflict with each other. Each relation is shown on both records."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from gitwhy.answers.types import Conflict
from gitwhy.decisions.standing import Authority, Currency, Standing
from gitwhy.records.amendments import amendments
from gitwhy.records.catalog import Catalog
from gitwhy.report.contents import ShownRecord
from gitwhy.text.patterns import pattern

_LINKED_RECORD = pattern(r"""<a [^>]*href="#([^"?~]+)""")


class _Relation(NamedTuple):
    """What a relation is called at the newer record, and at the older one."""

    forward: str
    backward: str


_SUPERSEDES = _Relation("Supersedes", "Superseded by")
_AMENDS = _Relation("Amends", "Amended by")
# What a record that was never accepted says of another is only a proposal.
_WOULD_SUPERSEDE = _Relation("Proposes to supersede", "Proposed successor")
_WOULD_AMEND = _Relation("Proposes to amend", "Proposed amendment")
_MENTIONED_IN = "Mentioned in"
_ORDER = [*_SUPERSEDES, *_AMENDS, *_WOULD_SUPERSEDE, *_WOULD_AMEND, _MENTIONED_IN]

_Pair = tuple[Standing, _Relation, Standing]


def relations(records: Sequence[ShownRecord], catalog: Catalog) -> dict[str, dict[str, list[str]]]:
    """Returns, for each record's id, the ids of the related records under the name of each relation."""
    found: dict[str, dict[str, list[str]]] = {record.standing.id: {name: [] for name in _ORDER} for record in records}
    related = {(record_id, record_id) for record_id in found}
    for new, relation, old in (*_supersessions(records), *_amendments(records, catalog)):
        if (new.id, old.id) not in related:
            related |= {(new.id, old.id), (old.id, new.id)}
            found[new.id][relation.forward].append(old.id)
            found[old.id][relation.backward].append(new.id)
    for record in records:
        for mentioned in set(map(unquote, _LINKED_RECORD.findall(record.text.html))):
            if mentioned in found and (record.standing.id, mentioned) not in related:
                found[mentioned][_MENTIONED_IN].append(record.standing.id)
    return {record_id: {name: ids for name, ids in named.items() if ids} for record_id, named in found.items()}


def conflict_notices(
    records: Sequence[ShownRecord], conflicts: Sequence[Conflict]
) -> dict[str, list[tuple[list[str], str]]]:
    """Returns, for each record's id, the other records in each of its conflicts, and what the conflict is."""
    reasons = {frozenset(conflict["decisions"]): conflict["reason"] for conflict in conflicts}
    # The dashboard counts only conflicts over a file. A reader of either record should know of the others too.
    in_force = {each.standing.path: each.standing for each in records if each.standing.authority is Authority.ACCEPTED}
    for standing in in_force.values():
        for path, quote in standing.opposes:
            if path in in_force:
                reasons.setdefault(frozenset([standing.id, in_force[path].id]), f"{standing.id} says “{quote}”")
    found: dict[str, list[tuple[list[str], str]]] = {record.standing.id: [] for record in records}
    for ids, reason in reasons.items():
        for record_id in ids:
            found[record_id].append((sorted(ids - {record_id}), reason))
    return found


def _supersessions(records: Sequence[ShownRecord]) -> Iterator[_Pair]:
    by_id = {record.standing.id: record.standing for record in records}
    by_path = {standing.path: standing for standing in by_id.values()}
    pairs = [(by_id.get(old.superseded_by or ""), old) for old in by_id.values()]
    claims = [(new, by_path.get(path)) for new in by_id.values() for path in new.supersedes]
    named = [(by_path.get(path), old) for old in by_id.values() for path in old.successors]
    for new, old in (*pairs, *named, *claims):
        if new and old:
            is_named = old.superseded_by == new.id or new.path in old.successors
            has_happened = old.authority is Authority.WITHDRAWN and (is_named or _was_accepted(new))
            yield new, _SUPERSEDES if has_happened else _WOULD_SUPERSEDE, old


def _amendments(records: Sequence[ShownRecord], catalog: Catalog) -> Iterator[_Pair]:
    by_path = {record.standing.path: record.standing for record in records}
    for record in records:
        if record.outline is None:
            continue
        said, path = amendments(record.outline), record.standing.path
        pairs = [
            *((path, catalog.linked(path, reference) or "") for reference in said.amends),
            *((catalog.linked(path, reference) or "", path) for reference in said.amended_by),
        ]
        for new, old in pairs:
            if new in by_path and old in by_path:
                yield by_path[new], _AMENDS if _was_accepted(by_path[new]) else _WOULD_AMEND, by_path[old]


def _was_accepted(standing: Standing) -> bool:
    return standing.authority is not Authority.CANDIDATE and standing.withdrawn_as is not Currency.REJECTED
