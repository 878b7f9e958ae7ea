"""Draws Mermaid diagrams with mermaidx, the `diagrams` extra, which runs Mermaid itself with no browser or network."""

import time
from importlib import metadata

from gitwhy import limits
from gitwhy.cache.cached import cached
from gitwhy.errors import UnreadableError
from gitwhy.git.repository import Repository
from gitwhy.git.spawn import output_of_module


class Diagrams:
    """Draws the diagrams of one page, up to its limit on their total time."""

    def __init__(self, repo: Repository) -> None:
        self._repo = repo
        self._seconds_left: float = limits.PAGE_DIAGRAMS_SECONDS

    def svg_of(self, source: str) -> bytes:
        """Returns a diagram as SVG, or raises an `UnreadableError` that says why it is not drawn."""
        if self._seconds_left <= 0:
            raise UnreadableError("the page's time for diagrams ran out. Writing the page again draws more")
        started = time.monotonic()
        try:
            return _drawn(self._repo, source, metadata.version("mermaidx"))
        except metadata.PackageNotFoundError:
            raise UnreadableError("git why was installed without its “diagrams” extra") from None
        except TimeoutError:
            raise UnreadableError(f"it takes longer than the limit of {limits.DIAGRAM_SECONDS} seconds") from None
        finally:
            self._seconds_left -= time.monotonic() - started


@cached
def _drawn(_repo: Repository, source: str, _version: str) -> bytes:
    # mermaidx has no time limit, and only a process can be stopped from outside.
    svg = output_of_module("mermaidx", ["--input", "-"], source.encode(), limits.DIAGRAM_SECONDS)
    if not svg:
        raise UnreadableError("Mermaid failed on it")
    return svg
