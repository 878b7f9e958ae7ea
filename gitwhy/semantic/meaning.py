"""The way to the sentence model, for code that must also work where it isn't installed."""

from collections.abc import Sequence

from gitwhy.git.repository import Repository
from gitwhy.problems import Problem, ProblemKind
from gitwhy.semantic import model_files

_ERROR_CHARACTERS = 120


class Meaning:
    """Compares short texts by their meaning. Each text's vector is kept."""

    def __init__(self, repo: Repository) -> None:
        self._repo = repo

    def closeness(self, text: str, others: Sequence[str]) -> list[float]:
        """Returns the cosine between a text and each of some others."""
        from gitwhy.semantic.vectors import vectors_of

        ours, *theirs = vectors_of(self._repo, [text, *others])
        return [float(ours @ each) for each in theirs]


def meaning_for(repo: Repository) -> Meaning | None:
    """Returns None if the model isn't installed, or, with a warning, if it can't be loaded."""
    if not model_files.is_ready():
        return None
    from gitwhy.semantic.vectors import embed

    try:
        embed("")
    except Exception as error:  # Neither library has a base class for its errors.
        hint = "`git why model remove`, then `git why model download`"
        warning = f"the semantic model can't be used ({str(error)[:_ERROR_CHARACTERS]}); {hint}"
        repo.warn(Problem(ProblemKind.UNUSABLE_MODEL, "", warning))
        return None
    return Meaning(repo)
