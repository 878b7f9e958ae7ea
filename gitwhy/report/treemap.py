"""Lays weights out as rectangles that are as near to squares as their order allows."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple


class Box(NamedTuple):
    """A rectangle, by its top left corner and its size."""

    x: float
    y: float
    width: float
    height: float


def squarify(weights: Sequence[float], box: Box) -> list[Box]:
    """Returns a part of `box` for each weight. The weights are positive, and come largest first."""
    total = sum(weights)
    areas = [weight * box.width * box.height / total for weight in weights]
    placed: list[Box] = []
    while areas:
        size = _row_size(areas, min(box.width, box.height))
        row, box = _lay_row(areas[:size], box)
        placed += row
        areas = areas[size:]
    return placed


def _row_size(areas: Sequence[float], side: float) -> int:
    """Returns how many of the areas go in the next row, which grows while that makes its boxes squarer."""
    size = 1
    while size < len(areas) and _worst_ratio(areas[: size + 1], side) <= _worst_ratio(areas[:size], side):
        size += 1
    return size


def _lay_row(areas: Sequence[float], box: Box) -> tuple[list[Box], Box]:
    """Returns the boxes of a row along the shorter side of `box`, and what is left of `box`."""
    depth = sum(areas) / min(box.width, box.height)
    lengths = [area / depth for area in areas]
    spans = zip(accumulate(lengths, initial=0.0), lengths, strict=False)
    if box.width >= box.height:
        down_the_left = [Box(box.x, box.y + offset, depth, length) for offset, length in spans]
        return down_the_left, Box(box.x + depth, box.y, box.width - depth, box.height)
    along_the_top = [Box(box.x + offset, box.y, length, depth) for offset, length in spans]
    return along_the_top, Box(box.x, box.y + depth, box.width, box.height - depth)


def _worst_ratio(row: Sequence[float], side: float) -> float:
    """Returns the long side over the short side of a row's least square box, which is its first or its last."""
    depth = sum(row) / side
    return max(row[0] / depth**2, depth**2 / row[-1])
