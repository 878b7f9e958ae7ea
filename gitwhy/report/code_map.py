"""The map of the code: files by folder, sized by churn and coloured by what covers them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.lanes.hotspots import Churn, churn
from gitwhy.decisions.currency import review_reason
from gitwhy.linking.inference import Inference
from gitwhy.report.treemap import Box, squarify
from gitwhy.text.filenames import folder_of, name_of

_FILES = 250
_UNBOUND_RECORDS = 3
_WHOLE = Box(0, 0, 160, 90)


class Tile(NamedTuple):
    """A file, or a folder with its files' tiles. Its box is in percent of its parent's."""

    name: str
    box: Box
    path: str = ""
    commits: int = 0
    coverage: str = ""
    records: Sequence[str] = ()
    tiles: Sequence["Tile"] = ()


def code_map(inquiry: Inquiry) -> list[Tile]:
    """The tiles of the folders that hold the most changed files."""
    folders: dict[str, list[Churn]] = defaultdict(list)
    for file in churn(inquiry.snapshot)[:_FILES]:
        folders[folder_of(file.path)].append(file)
    weights = {folder: sum(file.commits for file in files) for folder, files in folders.items()}
    names = sorted(folders, key=lambda folder: -weights[folder])
    inference = Inference(inquiry.ledger)
    inference.of_each(file.path for files in folders.values() for file in files)
    found = []
    for folder, box in zip(names, squarify([weights[name] for name in names], _WHOLE), strict=True):
        boxes = squarify([file.commits for file in folders[folder]], box)
        tiles = [
            Tile(
                name_of(file.path),
                _percent(each, box),
                file.path,
                file.commits,
                *_coverage(inquiry, inference, file.path),
            )
            for file, each in zip(folders[folder], boxes, strict=True)
        ]
        found.append(Tile(name_of(folder) or "/", _percent(box, _WHOLE), tiles=tiles))
    return found


def _coverage(inquiry: Inquiry, inference: Inference, path: str) -> tuple[str, list[str]]:
    """The class that colours a file's tile, and the ids of the records behind it."""
    named = [standing for standing, _ in inquiry.ledger.matching(path)]
    if governing := [standing for standing in named if standing.governs]:
        stale = any(review_reason(standing, inquiry.meter.drift(standing)) for standing in governing)
        return "stale" if stale else "governed", [standing.id for standing in governing]
    others = [standing.id for standing in (*named, *(standing for standing, _ in inference.for_files([path])))]
    return "unbound" if others else "none", others[:_UNBOUND_RECORDS]


def _percent(box: Box, parent: Box) -> Box:
    across, down = 100 / parent.width, 100 / parent.height
    return Box(
        *(
            round(value, 3)
            for value in ((box.x - parent.x) * across, (box.y - parent.y) * down, box.width * across, box.height * down)
        )
    )
