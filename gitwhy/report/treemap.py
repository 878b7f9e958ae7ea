"""Lays weights out as rectangles that are as near to squares as their order allows."""

from collections.abc import Sequence
from typing import NamedTuple


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


def squarify(weights: Sequence[float], box: Box) -> list[Box]:
    """One box for each positive weight, largest first. Rows grow along the shorter side while they get squarer."""
    areas = [weight * box.width * box.height / sum(weights) for weight in weights]
    placed: list[Box] = []
    while areas:
        side = min(box.width, box.height)
        size = 1
        while size < len(areas) and _worst(areas[: size + 1], side) <= _worst(areas[:size], side):
            size += 1
        row, areas = areas[:size], areas[size:]
        depth = sum(row) / side
        wide = box.width >= box.height
        offset = 0.0
        for length in (area / depth for area in row):
            placed.append(
                Box(box.x, box.y + offset, depth, length) if wide else Box(box.x + offset, box.y, length, depth)
            )
            offset += length
        box = (
            Box(box.x + depth, box.y, box.width - depth, box.height)
            if wide
            else Box(box.x, box.y + depth, box.width, box.height - depth)
        )
    return placed


def _worst(row: Sequence[float], side: float) -> float:
    depth = sum(row) / side
    return max(row[0] / depth**2, depth**2 / row[-1])
