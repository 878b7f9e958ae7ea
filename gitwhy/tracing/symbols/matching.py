"""Which definition in an older file a symbol was. The thresholds were tuned on nine Java repositories."""

import re
from collections.abc import Iterable, Sequence

from gitwhy.source.symbols.symbol import Definition, SymbolKind, owner_of, short_name
from gitwhy.source.tokens import fold
from gitwhy.tracing.symbols.definitions import Placed
from gitwhy.tracing.symbols.likeness import likeness, size_of

# How alike two bodies must be for a symbol that changed its name, its file, or both.
RENAMED = 0.45
MOVED = 0.3
MOVED_AND_RENAMED = 0.6
SMALL_AND_RENAMED = 0.7
NEARLY_SAME = 0.8
# A body with fewer words and operators than this, like `return self.name`, is like another by chance.
DISTINCTIVE = 8
# A body with this many is more than a call that passes its arguments on.
SUBSTANTIAL = 20
_MOST_PAIRS = 400
_SAME_NAME_BONUS = 0.5
_SAME_OWNER_BONUS = 0.5
_SIGNATURE_WEIGHT = 0.3
_WORD = re.compile(r"[A-Z]{2,}(?![a-z])|[A-Z]?[a-z]+")
_FAMILIES = {SymbolKind.METHOD: SymbolKind.FUNCTION, SymbolKind.CLASS: SymbolKind.TYPE}


def _identity(symbol: Placed) -> tuple[str, str, str, bool]:
    """Returns what tells a definition from the others in its file."""
    definition = symbol.definition
    return definition.name, _family(definition), "".join(definition.parameters.split()), definition.is_prototype


def without(symbols: Sequence[Placed], others: Sequence[Placed]) -> list[Placed]:
    """Returns the definitions that `others` don't have."""
    known = set(map(_identity, others))
    return [each for each in symbols if _identity(each) not in known]


def same_in(symbol: Placed, old: Sequence[Placed], new: Sequence[Placed]) -> Placed | None:
    """Returns the old definition with the symbol's name and parameters.

    Several may have those, as in the branches of an `#ifdef`. Then each old one goes to the new one most like it.
    """
    wanted = _identity(symbol)
    olds, news = ([each for each in side if _identity(each) == wanted] for side in (old, new))
    if len(olds) == len(news) == 1:
        return olds[0]
    if len(olds) * len(news) > _MOST_PAIRS:
        start = symbol.definition.start
        return min(olds, key=lambda each: (each.parts != symbol.parts, abs(each.definition.start - start)))
    pairs = [(-_score(one, other), abs(i - j), i, j) for i, one in enumerate(news) for j, other in enumerate(olds)]
    partners: dict[int, int] = {}
    for _, _, i, j in sorted(pairs):
        if i not in partners and j not in partners.values():
            partners[i] = j
    return next((olds[j] for i, j in partners.items() if news[i] == symbol), None)


def best_source(
    symbol: Placed, vanished: Iterable[Placed], rivals: Sequence[Placed], *, elsewhere: bool, least: float = 0.0
) -> Placed | None:
    """Returns the vanished definition that became `symbol`, unless one of the `rivals` that appeared is more like it.

    `elsewhere` says that they vanished from other files. One with another name must be at least `least` alike.
    """
    fitting = [each for each in vanished if _may_be(symbol, each, elsewhere, least)]
    for source in sorted(fitting, key=lambda each: _score(symbol, each), reverse=True):
        score = _score(symbol, source)
        if not any(_is_comparable(rival, source) and _score(rival, source) > score for rival in rivals):
            return source
    return None


def hollowed(symbol: Placed, old: Iterable[Placed], new: Sequence[Placed]) -> Placed | None:
    """Returns the function of the same name whose body became the symbol's, though a shell stayed behind in `new`.

    A body that was taken out into a function of another name makes a new symbol.
    """
    if _family(symbol.definition) != SymbolKind.FUNCTION or _size(symbol) < SUBSTANTIAL:
        return None
    stayed = {_identity(each): each for each in new}
    for source in old:
        shell = stayed.get(_identity(source))
        if shell is None or not _has_same_name(symbol, source) or not _is_comparable(symbol, source):
            continue
        if _likeness(symbol, source) >= NEARLY_SAME and _likeness(shell, source) < RENAMED:
            return source
    return None


def is_copy(symbol: Placed, other: Placed) -> bool:
    """Returns whether two definitions have one name, and bodies too alike to be so by chance."""
    if not _is_comparable(symbol, other) or not _has_same_name(symbol, other):
        return False
    return _size(symbol) >= DISTINCTIVE and _likeness(symbol, other) >= NEARLY_SAME


def _may_be(symbol: Placed, other: Placed, elsewhere: bool, least: float) -> bool:
    if not _is_comparable(symbol, other):
        return False
    new, old = symbol.definition, other.definition
    if new.name == old.name and not elsewhere:
        return True
    alike = _likeness(symbol, other)
    if _has_same_name(symbol, other):
        # A class may be rewritten under a similar name, and keep little but its methods' signatures.
        is_heir = new.signature.split() == old.signature.split() and _are_related(
            owner_of(new.name), owner_of(old.name)
        )
        return alike >= MOVED or is_heir
    size = _size(symbol)
    if size >= DISTINCTIVE:
        return alike >= max(least, MOVED_AND_RENAMED if elsewhere else RENAMED)
    if elsewhere:
        return False
    return alike >= max(least, SMALL_AND_RENAMED) if _are_related(new.name, old.name) else alike == 1 and size > 1


def _score(symbol: Placed, other: Placed) -> float:
    signatures = likeness(symbol.path, symbol.definition.signature, other.path, other.definition.signature)
    names = _SAME_NAME_BONUS * _has_same_name(symbol, other)
    names += _SAME_OWNER_BONUS * (symbol.definition.name == other.definition.name)
    return _likeness(symbol, other) + _SIGNATURE_WEIGHT * signatures + names


def _likeness(symbol: Placed, other: Placed) -> float:
    return likeness(symbol.path, symbol.definition.body, other.path, other.definition.body)


def _size(symbol: Placed) -> int:
    return size_of(symbol.path, symbol.definition.body)


def _has_same_name(symbol: Placed, other: Placed) -> bool:
    """`describe_type` is `describeType`."""
    return fold(short_name(symbol.definition.name).encode()) == fold(short_name(other.definition.name).encode())


def _are_related(name: str, other: str) -> bool:
    """Returns whether the last parts of two names share a word, as `MAX_TRIES` and `maxAttempts` do."""
    one, another = ({word.lower() for word in _WORD.findall(short_name(each))} for each in (name, other))
    return not one.isdisjoint(another)


def _is_comparable(symbol: Placed, other: Placed) -> bool:
    one, another = symbol.definition, other.definition
    if one.is_prototype != another.is_prototype:
        return False
    return _family(one) == _family(another) or one.name == another.name


def _family(definition: Definition) -> SymbolKind:
    return _FAMILIES.get(definition.kind, definition.kind)
