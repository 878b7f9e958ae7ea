"""A review for the terminal."""

from collections.abc import Iterator

from gitwhy.answers.types import ReviewAnswer
from gitwhy.cli.views.parts import Seen, bold, headline, hotspot_lines, quoted, ruling, section, short_id, wrapped
from gitwhy.text.words import count


def verdict(answer: ReviewAnswer) -> str:
    """A review in one sentence."""
    covering, changes, stale = (len(answer[lane]) for lane in ("decisions", "decision_changes", "going_stale"))
    verb = "covers" if covering == 1 else "cover"
    parts = [f"{count(covering, 'decision')} {verb} this change" if covering else "No decision covers this change"]
    if changes:
        parts.append(f"it changes {count(changes, 'decision')}")
    if stale:
        parts.append(f"it makes {stale} stale")
    return "; ".join(parts)


def render(answer: ReviewAnswer) -> Iterator[str]:
    """The lines of a review."""
    yield bold(
        f"{verdict(answer)} ({count(answer['changed_files'], 'file')} against {short_id(answer['base']) or 'nothing'})"
    )
    for row in answer["decisions"]:
        yield from ["", *ruling(row), *wrapped(f"Covers: {', '.join(row['files'])}", 4)]
    yield from section(
        "Decisions that it changes",
        (f"  {row['change']:<9}  {bold(row['id'])}  {row['title']}" for row in answer["decision_changes"]),
    )
    if stale := answer["going_stale"]:
        lines = (
            line for row in stale for line in (*headline(row), *wrapped(row["review_reason"].capitalize() + ".", 4))
        )
        yield from section(
            "Going stale", lines, f"git why decision confirm {quoted(stale[0]['id'])}, if it still holds"
        )
    yield from section("May relate (a guess, not binding here)", Seen().records(answer["related"]))
    yield from section("Hotspots that nothing governs", hotspot_lines(answer["ungoverned_hotspots"]))
