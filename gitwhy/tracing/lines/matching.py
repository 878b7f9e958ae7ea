"""Finding, among lines that went away, those that some new lines were made from."""

from collections.abc import Collection, Iterable, Iterator
from difflib import SequenceMatcher
from itertools import islice
from typing import NamedTuple

from gitwhy.lazy import cached_property
from gitwhy.source.tokens import TokenKind, fold, is_word
from gitwhy.tracing.lines.weights import matching_weights
from gitwhy.tracing.versions import FileAt, FileVersion

TokenAt = tuple[int, int]
"""A token's line, and its place in the line."""

_CONTEXT_WORTH = 0.5
_MOST_COMPARISONS = 200_000
_LEAST_LINE_SHARE = 0.25


class Effort(NamedTuple):
    """How hard to look."""

    context: int
    """How many lines on each side are compared too."""
    clues: int
    """How many of the rarest words are looked up."""
    lines_per_clue: int
    places: int
    """How many of the places that those lead to are compared in full."""


THOROUGH = Effort(context=4, clues=6, lines_per_clue=40, places=2)
QUICK = Effort(context=1, clues=3, lines_per_clue=8, places=1)


class OldLines:
    """An older version of a file, and those of its lines that code may have come from."""

    def __init__(self, file: FileAt, version: FileVersion, lines: Collection[int]) -> None:
        self.file = file
        self.version = version
        self.lines = lines

    @cached_property
    def folded(self) -> bytes:
        """Their text in the form in which tokens are compared."""
        return fold(b"".join(self.version.lines[line] + b"\n" for line in self._in_order))

    def holding(self, word: bytes) -> Iterator[int]:
        """Yields those of the lines that have a word."""
        index = position = 0
        while (hit := self.folded.find(word, position)) >= 0:
            index += self.folded.count(b"\n", position, hit)
            if word in _keys_on(self.version, self._in_order[index]):
                yield self._in_order[index]
            position = self.folded.index(b"\n", hit)

    @cached_property
    def _in_order(self) -> list[int]:
        return sorted(self.lines)


class TokenEdit(NamedTuple):
    """Between two tokens that stayed, `old` gave way to `new`. Either may be empty."""

    old: list[TokenAt]
    new: list[TokenAt]
    after: TokenAt | None
    """The token that stayed before it, in the new version."""
    before: TokenAt | None


class TokenMatch(NamedTuple):
    """How the tokens of some new lines line up with a source's."""

    source: OldLines
    pairs: dict[TokenAt, TokenAt]
    """For each new token that was there before, where it was."""
    reordered: dict[TokenAt, TokenAt]
    """The same for words that were in those lines too, but in another order."""
    edits: list[TokenEdit]
    share: float
    """The part of the lines' weight that was there before."""
    word_share: float
    """The same for their names and values alone, since unrelated lines often share a shape."""
    context_share: float
    """The same for the lines around them."""
    evidence: float
    """The weight of all that matches. A word that is unique in its file weighs 1."""

    @property
    def score(self) -> float:
        """How good the match is, counting its neighbours too."""
        return self.share + _CONTEXT_WORTH * self.context_share


class NewLines:
    """A few new lines, with their neighbours, whose earlier form is sought."""

    def __init__(self, version: FileVersion, lines: list[int], effort: Effort) -> None:
        self._effort = effort
        self.version = version
        self.lines = lines
        around = _widened(range(lines[0], lines[-1] + 1), effort.context, version)
        self._places, self._keys = _tokens(version, around)
        self._weights = {
            (line, place): weight for line in around for place, weight in enumerate(matching_weights(version, line))
        }
        self._line_weights = dict.fromkeys(around, 0.0)
        for (line, _), weight in self._weights.items():
            self._line_weights[line] += weight
        self.weight = sum(self._line_weights[line] for line in lines)
        self._context_weight = sum(self._line_weights.values()) - self.weight

    @cached_property
    def words(self) -> dict[bytes, float]:
        """The words of the lines themselves with their weights, the heaviest first."""
        found = {
            key: self._weights[place]
            for place, key in zip(self._places, self._keys, strict=True)
            if place[0] in self.lines and is_word(key)
        }
        return dict(sorted(found.items(), key=lambda item: (-item[1], -len(item[0]))))

    def share_in(self, text: bytes | set[bytes]) -> float:
        """Returns how much of the weight of the lines' words is found in some folded text."""
        held = sum(weight for word, weight in self.words.items() if word in text)
        return held / (sum(self.words.values()) or 1)

    def matches(self, source: OldLines, least_word_share: float = 0) -> Iterator[TokenMatch]:
        """Yields a match for each of the likeliest places in a source, unless it has too few of the words anywhere."""
        if self.share_in(source.folded) < least_word_share:
            return
        reach = self.lines[-1] - self.lines[0] + 2
        clues = list(self.words)[: self._effort.clues]
        seeds = {line for word in clues for line in islice(source.holding(word), self._effort.lines_per_clue)}
        ranked = sorted(seeds, key=lambda seed: (-self._rough_score(source.version, seed, reach), seed))
        taken: list[int] = []
        for seed in ranked:
            if len(taken) < self._effort.places and all(abs(seed - other) > reach for other in taken):
                taken.append(seed)
                yield self.align(source, range(seed - reach, seed + reach + 1))

    def align(self, source: OldLines, window: range) -> TokenMatch:
        """Returns how these lines match one stretch of a source."""
        places, keys = _tokens(source.version, _widened(window, self._effort.context, source.version))
        # With very long lines, the commonest tokens don't seed matches, or the cost would be cubic.
        is_long = len(keys) * len(self._keys) > _MOST_COMPARISONS
        blocks = SequenceMatcher(None, self._keys, keys, autojunk=is_long).get_matching_blocks()[:-1]
        paired = [(new + step, old + step) for new, old, size in blocks for step in range(size)]
        paired = self._without_strays(paired, places, source)
        pairs = {self._places[new]: places[old] for new, old in paired if self._places[new][0] in self.lines}
        reordered = self._reordered(pairs, {places[old] for _, old in paired}, source)
        inside = sum(self._weights[place] for place in (*pairs, *reordered))
        around = sum(self._weights[self._places[new]] for new, _ in paired if self._places[new] not in pairs)
        context_share = around / self._context_weight if self._context_weight > 0 else 0
        edits = list(self._edits(paired, places))
        kept = {
            key for place, key in zip(self._places, self._keys, strict=True) if place in pairs or place in reordered
        }
        share = inside / (self.weight or 1)
        return TokenMatch(source, pairs, reordered, edits, share, self.share_in(kept), context_share, inside + around)

    def _reordered(
        self, pairs: dict[TokenAt, TokenAt], taken: set[TokenAt], source: OldLines
    ) -> dict[TokenAt, TokenAt]:
        """Pairs the words that are left over on both sides, in or next to lines that match."""
        old_lines = {line + step for line, _ in pairs.values() for step in (-1, 0, 1) if line + step in source.lines}
        spare = {
            key: place
            for place, key in zip(*_tokens(source.version, sorted(old_lines)), strict=True)
            if place not in taken
        }
        new_lines = {line for line, _ in pairs}
        return {
            place: spare.pop(key)
            for place, key in zip(self._places, self._keys, strict=True)
            if place[0] in new_lines and place not in pairs and is_word(key) and key in spare
        }

    def _without_strays(
        self, paired: list[tuple[int, int]], old: list[TokenAt], source: OldLines
    ) -> list[tuple[int, int]]:
        """Drops pairs with a line that can't be a source, and those of lines that share only a token or two."""
        paired = [
            (new, was) for new, was in paired if old[was][0] in source.lines or self._places[new][0] not in self.lines
        ]
        kept = dict.fromkeys(self._line_weights, 0.0)
        kept_of_old: dict[int, int] = {}
        for new, was in paired:
            kept[self._places[new][0]] += self._weights[self._places[new]]
            kept_of_old[old[was][0]] = kept_of_old.get(old[was][0], 0) + 1

        def is_related(line: int, old_line: int) -> bool:
            survives_whole = kept_of_old[old_line] == len(source.version.tokens(old_line)) > 2
            return survives_whole or kept[line] >= _LEAST_LINE_SHARE * self._line_weights[line]

        return [(new, was) for new, was in paired if is_related(self._places[new][0], old[was][0])]

    def _edits(self, paired: list[tuple[int, int]], old: list[TokenAt]) -> Iterator[TokenEdit]:
        last_new = last_old = -1
        for new, was in [*paired, (len(self._places), len(old))]:
            if new > last_new + 1 or was > last_old + 1:
                after = self._places[last_new] if last_new >= 0 else None
                before = self._places[new] if new < len(self._places) else None
                yield TokenEdit(old[last_old + 1 : was], self._places[last_new + 1 : new], after, before)
            last_new, last_old = new, was

    def _rough_score(self, version: FileVersion, seed: int, reach: int) -> float:
        """Returns a quick guess at how well the lines near `seed` match, in which the nearest count most."""
        own = _keys_on(version, seed)
        near = {key for line in _widened(range(seed, seed + 1), reach, version) for key in _keys_on(version, line)}
        neighbours = sum(
            self._weights[place] for place, key in zip(self._places, self._keys, strict=True) if key in near
        )
        inside = sum(weight * ((word in own) + (word in near)) for word, weight in self.words.items())
        return inside + _CONTEXT_WORTH * neighbours


def _widened(lines: range, by: int, version: FileVersion) -> range:
    return range(max(0, lines.start - by), min(len(version.lines), lines.stop + by))


def _keys_on(version: FileVersion, line: int) -> set[bytes]:
    return {token.key for token in version.tokens(line)}


def _tokens(version: FileVersion, lines: Iterable[int]) -> tuple[list[TokenAt], list[bytes]]:
    """Returns the code and then the comments, since wrapping a line may carry code past the comment at its end."""
    found = sorted(
        (token.kind is TokenKind.COMMENT, line, place, token.key)
        for line in lines
        for place, token in enumerate(version.tokens(line))
    )
    return [(line, place) for _, line, place, _ in found], [key for _, _, _, key in found]
