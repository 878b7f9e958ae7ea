"""A brief: what an agent should know before it edits some files, as plain text of a fixed greatest length."""

from collections.abc import Sequence
from typing import NamedTuple

from gitwhy.answers.places import no_reason, place_of
from gitwhy.answers.sections.cautions import add_cautions
from gitwhy.answers.sections.checks import add_checks
from gitwhy.answers.sections.governing import add_governing
from gitwhy.answers.sections.lines import add_lines
from gitwhy.answers.sections.near_misses import add_near_misses
from gitwhy.answers.sections.related import add_related
from gitwhy.answers.sections.symbol import add_symbol
from gitwhy.answers.types import BindingCheckRow, DecisionRow, PathAnswer
from gitwhy.text.inert import inert_line
from gitwhy.text.prose import shorten
from gitwhy.text.words import count

MOST_CHARACTERS = 2000
BRIEF_SECTIONS = (add_governing, add_checks, add_lines, add_symbol, add_cautions, add_related, add_near_misses)

_IN_FULL = 3
_GUESSES = 2
_FOR_THE_LAST_LINE = 130
_PATHS_CHARACTERS = 150
_QUOTE_CHARACTERS = 220
_CAUTION_CHARACTERS = 170
_TITLE_CHARACTERS = 90
_LONGEST_ITEM = 520


class _Section(NamedTuple):
    heading: str
    noun: str
    items: Sequence[str]


def brief_of(answer: PathAnswer) -> str:
    """Returns the reason for some lines, what binds, the checks, the cautions, and what there was no room for."""
    guesses = [row for row in answer.get("related", []) if row["authority"] == "accepted"][:_GUESSES]
    decisions = [_decision(row, in_full=at < _IN_FULL) for at, row in enumerate(answer["decisions"])]
    sections = [
        _Section("Warnings:", "warning", answer.get("warnings", [])),
        _Section("Why this code is here:", "reason", _reasons(answer)),
        _Section("Binding decisions:", "decision", decisions),
        _Section("Checks that must pass:", "check", list(map(_check, answer.get("checks", [])))),
        _Section("Cautions (not binding):", "caution", _cautions(answer)),
        _Section("May relate (a guess, not binding):", "guess", [_decision(row, in_full=False) for row in guesses]),
    ]
    verdict = inert_line(_verdict(answer))
    shown = _in_turns(sections, MOST_CHARACTERS - _FOR_THE_LAST_LINE - 2 * len(verdict))
    lines = [verdict]
    for section, items in zip(sections, shown, strict=True):
        lines += [section.heading, *items] if items else []
    left = [
        count(rest, f"more {each.noun}")
        for each, items in zip(sections[:-1], shown, strict=False)
        if (rest := len(each.items) - len(items))
    ]
    asked = shorten(inert_line(answer["path"]).replace(", ", " "), _PATHS_CHARACTERS)
    cut = f"\nTime ran out for: {', '.join(answer['incomplete'])}; ask again." if "incomplete" in answer else ""
    lines.append(f"For {', '.join([*left, 'the history'])}: git why {asked} --full{cut}")
    # One character is kept for the line end that follows it when it is printed.
    return "\n".join(lines)[: MOST_CHARACTERS - 1]


def _in_turns(sections: Sequence[_Section], room: int) -> list[list[str]]:
    """Returns the items of each section that fit. Each section has a turn, so many decisions crowd out no caution."""
    shown: list[list[str]] = [[] for _ in sections]
    open_sections = list(zip(sections, shown, strict=True))
    while open_sections:
        still_open = []
        for section, taken in open_sections:
            if len(taken) < len(section.items):
                line = f"- {shorten(inert_line(section.items[len(taken)]), _LONGEST_ITEM)}"
                cost = len(line) + 1 + (0 if taken else len(section.heading) + 1)
                if cost <= room:
                    room -= cost
                    taken.append(line)
                    still_open.append((section, taken))
        open_sections = still_open
    return shown


def _verdict(answer: PathAnswer) -> str:
    paths, governing = shorten(answer["path"], _PATHS_CHARACTERS), answer["alignment"]["active_count"]
    if "rulings" in answer.get("incomplete", ()):
        return f"{paths}: time ran out before all that governs it was known."
    if governing:
        return f"{paths}: governed by {count(governing, 'decision')}."
    if near := None if answer["exists"] else answer.get("did_you_mean"):
        return f"{paths}: does not exist. Did you mean {shorten(near[0], _PATHS_CHARACTERS)}?"
    return f"{paths}: {'no decision governs it' if answer['exists'] else 'does not exist, and no decision governs it'}."


def _decision(row: DecisionRow, *, in_full: bool) -> str:
    named = f"{row['id']}: {shorten(row['title'], _TITLE_CHARACTERS)}"
    named += " (only in this clone so far)" if row.get("local_only") else ""
    if unverified := row.get("unverified"):
        named += f" (an unverified {unverified[-1]['type']} does not count)"
    due = " (binds, but is due for review)" if row.get("currency") == "needs_review" and in_full else ""
    return f'{named}{due}. "{shorten(row["decision"], _QUOTE_CHARACTERS)}"' if in_full and row["decision"] else named


def _check(row: BindingCheckRow) -> str:
    rule = f"forbid {row['forbid']}" if "forbid" in row else f"require {row.get('require')}"
    return f"{rule} ({row['id']}){': ' if row['message'] else ''}{shorten(row['message'], _QUOTE_CHARACTERS)}"


def _cautions(answer: PathAnswer) -> list[str]:
    """The file is named only where there are several. What `why` quotes is left out."""
    quoted = {row["text"] for row in answer.get("why", [])}
    items = []
    for row in answer.get("cautions", []):
        if row["reason"] not in quoted:
            place = "lines " if row["file"] == answer["path"] else f"{row['file']}:"
            commit = f" ({row['commit']['commit'][:7]})" if row["commit"] else ""
            items.append(f'{place}{row["start"]}-{row["end"]} "{shorten(row["reason"], _CAUTION_CHARACTERS)}"{commit}')
    return items


def _reasons(answer: PathAnswer) -> list[str]:
    """Why the lines or the symbol that were asked about are there, if any were."""
    if "why" not in answer:
        return []
    return [f'"{row["text"]}" ({place_of(row)})' for row in answer["why"]] or [no_reason(answer)]
