"""Ask a git repository why its code is shaped the way it is."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gitwhy.errors import GitWhyError

if TYPE_CHECKING:
    import os
    from collections.abc import Sequence

    from gitwhy.answers.types import Answer

__all__ = ["GitWhyError", "get_why"]


def get_why(
    query: str | None = None,
    *,
    targets: Sequence[str] | None = None,
    id: str | None = None,
    repo: str | None = None,
    at: str | None = None,
    budget: int | None = None,
    full: bool = False,
    cwd: str | os.PathLike[str] | None = None,
    timeout: float = 10.0,
    symbol: bool | str = False,
) -> Answer:
    """The answer that `git why --json` prints. Only an `answer_basis` of `decision` is a ruling.

    `symbol=True` asks about the symbol around the line in `query`, and a text names a symbol of that file.
    Raises `GitWhyError` where the command would exit with status 2.
    """
    from gitwhy.answers.ask import WhyRequest, ask

    paths = [targets] if isinstance(targets, str) else list(map(str, targets or ()))
    request = WhyRequest([] if query is None else [query], paths, id, repo, at, budget, full, timeout, symbol)
    return ask(request, cwd=None if cwd is None else str(cwd))
