"""Which commits wrote some lines."""

import re
from collections import Counter
from collections.abc import Iterable

from gitwhy.deadline import Deadline
from gitwhy.git.repository import Repository

_GROUP = re.compile(rb"^([0-9a-f]{40,64}) \d+ \d+ (\d+)$", re.M)


def blame(
    repo: Repository, commit: str | None, path: str, lines: tuple[int, int], ignored: Iterable[str], deadline: Deadline
) -> Counter[str]:
    """Lines per commit, looking past white space, moves and `ignored` commits. No commit means the working file."""
    job = repo.git.start(
        # --no-ignore-revs-file empties the list from the settings, where a missing file would be fatal.
        "blame", "--incremental", "--no-textconv", "--no-ignore-revs-file", "-w", "-M", "-C",
        f"-L{lines[0]},{lines[1]}", *(f"--ignore-rev={oid}" for oid in ignored), *([commit] if commit else []),
        "--", path,
        settings=[*repo.without_filters, "diff.algorithm=myers", "diff.indentHeuristic=true"],
    )  # fmt: skip
    counts: Counter[str] = Counter()
    for oid, size in _GROUP.findall(job.output_by(deadline)):
        if oid.strip(b"0"):
            counts[oid.decode()] += int(size)
    return counts
