"""The names of what an answer may lack when time runs out."""

HISTORY = "history"
COMMENTS = "comments"
DISCUSSIONS = "discussions"
SYMBOLS = "symbols"
REASONS = "what came with the commits"
MINED = "mined candidates"
RELATED = "related records"


def cut_short_warning(left_out: list[str], seconds: float) -> str:
    """The warning on an answer that lacks some of its parts."""
    return (
        f"time ran out after {seconds:g} seconds, so this answer lacks some or all of: {', '.join(left_out)}; "
        "ask again to get further, run `git why refresh` once, or raise --timeout"
    )
