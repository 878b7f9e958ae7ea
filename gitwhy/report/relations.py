"""Which records supersede, amend or mention each other. Each relation is shown on both records."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import unquote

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


def _supersessions(records: Sequence[ShownRecord]) -> Iterator[_Pair]:
    by_id = {record.standing.id: record.standing for record in records}
    by_path = {standing.path: standing for standing in by_id.values()}
    pairs = [(by_id.get(old.superseded_by or ""), old) for old in by_id.values()]
    claims = [(new, by_path.get(path)) for new in by_id.values() for path in new.supersedes]
    for new, old in (*pairs, *claims):
        if new and old:
            has_happened = old.authority is Authority.WITHDRAWN and (old.superseded_by == new.id or _was_accepted(new))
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
