"""`git why decision scope`."""

import sys
from collections.abc import Collection, Iterator

import click

from gitwhy.actions.scoping import Suggestion, guesses_of, suggest, write_scopes
from gitwhy.cli.output import json_option, show
from gitwhy.cli.views.parts import advice, bold, dim, section, wrapped
from gitwhy.errors import GitWhyError
from gitwhy.text.inert import inert_line


@click.command()
@click.argument("ids", nargs=-1, metavar="[ID]...")
@click.option(
    "--apply", is_flag=True, help="Ask about each pattern, and write those you pick. They bind once committed."
)
@click.option(
    "--pick", "picks", multiple=True, metavar="PATTERN", help="Write this pattern for one ID, unasked; repeatable."
)
@json_option
def scope(ids: tuple[str, ...], apply: bool, picks: tuple[str, ...], as_json: bool) -> None:
    """Suggest patterns for accepted records that declare no scope, or only name files in their prose."""
    if picks and len(ids) != 1:
        raise GitWhyError("--pick is for one record", "name it, as in `git why decision scope ID --pick PATTERN`")
    suggestions, writes = suggest(ids), apply or bool(picks)
    if writes:
        suggestions = write_scopes(
            [(each, _picked_by_option(each, picks) if picks else _picked_at_the_prompt(each)) for each in suggestions]
        )
    show({"suggestions": suggestions}, as_json, lambda result: _lines(result["suggestions"], writes))


def _picked_by_option(suggestion: Suggestion, picks: Collection[str]) -> Collection[str]:
    if unknown := [pattern for pattern in picks if pattern not in suggestion["patterns"]]:
        raise GitWhyError(
            f'"{unknown[0]}" is not suggested for {suggestion["id"]}',
            "add a pattern of your own with `git why decision confirm ID --scope PATTERN`",
        )
    return picks


def _picked_at_the_prompt(suggestion: Suggestion) -> list[str]:
    """Returns the guesses that the user says yes to."""
    guesses = guesses_of(suggestion)
    if guesses and not sys.stdin.isatty():
        raise GitWhyError(
            "--apply asks about each guess, and needs a terminal",
            "read them with `git why decision scope`, then run `git why decision scope ID --pick PATTERN`",
        )
    if guesses:
        click.echo(inert_line(f"{suggestion['id']}  {suggestion['title']}"), err=True)
    return [
        pattern
        for pattern in guesses
        if click.confirm(inert_line(f"  Does it govern {pattern} ({suggestion['reasons'][pattern]})?"), err=True)
    ]


def _lines(suggestions: list[Suggestion], wrote: bool) -> Iterator[str]:
    found = [each for each in suggestions if each["patterns"]]
    if not suggestions:
        yield "No accepted record is without a declared scope."
        return
    tally = f"a scope for {len(found)} of {len(suggestions)} records"
    yield bold(f"Wrote {tally}" if wrote else f"Suggested {tally}; these are guesses, so read them")
    for each in found:
        yield from section(
            f"{each['id']}  {each['title']}",
            (f"  {pattern}  {dim(reason)}" for pattern, reason in each["reasons"].items()),
        )
    rest = wrapped(", ".join(each["id"] for each in suggestions if not each["patterns"]), 2, 20)
    heading = "Left as they were" if wrote else "No file is close enough"
    yield from section(heading, rest, "git why decision confirm ID --scope PATTERN")
    if found:
        after_writing = "git diff, then commit: a scope binds once it is committed"
        yield from ["", advice(after_writing if wrote else "git why decision scope --apply [ID...] asks about each")]
