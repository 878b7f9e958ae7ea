"""Finding a line of the merged tree in the change's own head, which is what its author and a forge show."""

from collections.abc import Sequence

from gitwhy import limits
from gitwhy.answers.types import Violation
from gitwhy.git.hunks import compare_lines, hunk_at, line_before
from gitwhy.git.log import difference
from gitwhy.git.objects import read_blobs
from gitwhy.review.sides import Sides
from gitwhy.text.decoding import decode, lines_of


def move_to_head(sides: Sides, rows: Sequence[Violation]) -> None:
    """Sets each row's file and line to those in the head. A line that only the base has gets the nearest one."""
    paths = {row["file"] for row in rows}
    for delta in difference(sides.repo, sides.tip, sides.result) if rows else ():
        if delta.path not in paths or not delta.old_blob:
            continue
        contents = dict(read_blobs(sides.repo, [delta.old_blob, delta.blob], limits.SOURCE_BYTES))
        head, merged = (lines_of(decode(contents.get(blob) or b"")) for blob in (delta.old_blob, delta.blob))
        changes, _ = compare_lines(*("".join(f"{line}\n" for line in lines).encode() for lines in (head, merged)))
        for row in [row for row in rows if row["file"] == delta.path]:
            index, hunk = line_before(changes, row["line"] - 1), hunk_at(changes, row["line"] - 1)
            if index is None:
                index = hunk.old.start if hunk else 0
            row["file"], row["line"] = delta.old_path, max(1, min(index + 1, len(head)))
