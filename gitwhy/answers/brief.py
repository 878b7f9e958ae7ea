"""A brief: what an agent should know before it edits some files, as plain text of a fixed greatest length."""

import shlex
from collections.abc import Sequence
from typing import NamedTuple

from gitwhy.answers.places import is_cut_short, leading_commit, no_reason, place_of, post_of, where_to_look
from gitwhy.answers.sections.cautions import add_cautions
from gitwhy.answers.sections.checks import add_checks
from gitwhy.answers.sections.governing import add_governing
from gitwhy.answers.sections.lines import add_lines
from gitwhy.answers.sections.near_misses import add_near_misses
from gitwhy.answers.sections.related import add_related
from gitwhy.answers.sections.symbol import add_symbol
from gitwhy.answers.types import BindingCheckRow, DecisionRow, PathAnswer, WhyRow
from gitwhy.git.ids import short_id
from gitwhy.text.inert import inert_line
from gitwhy.text.prose import shorten
from gitwhy.text.words import count

MOST_CHARACTERS = 2000
BRIEF_SECTIONS = (add_governing, add_checks, add_lines, add_symbol, add_cautions, add_related, add_near_misses)

_IN_FULL = 3
_GUESSES = 2
_FOR_WHAT_IS_LEFT = 130
_COMMAND_CHARACTERS = 400
_PATHS_CHARACTERS = 150
_QUOTE_CHARACTERS = 220
_CAUTION_CHARACTERS = 145
_TITLE_CHARACTERS = 90
_LONGEST_ITEM = 520


class _Section(NamedTuple):
    heading: str
    noun: str
    items: Sequence[str]


def brief_of(answer: PathAnswer, typed: Sequence[str], at: str | None) -> str:
    """Returns the reason for some lines, what binds, the checks, the cautions, and last a command that shows more.

    `typed` has the paths as they were given, and `at` the revision, for that command.
    """
    guesses = [row for row in answer.get("related", []) if row["authority"] == "accepted"][:_GUESSES]
    decisions = [_decision(row, in_full=index < _IN_FULL) for index, row in enumerate(answer["decisions"])]
    reasons = [_reason(row) for row in answer.get("why", [])]
    sections = [
        _Section("Why this code is here:", "reason", reasons),
        _Section("Warnings:", "warning", answer.get("warnings", [])),
        _Section("Binding decisions:", "decision", decisions),
        _Section("Checks that must pass:", "check", list(map(_check, answer.get("checks", [])))),
        _Section("Cautions (not binding):", "caution", _cautions(answer)),
        _Section("May relate (a guess, not binding):", "guess", [_decision(row, in_full=False) for row in guesses]),
    ]
    none, verdict, command = _no_reason(answer), inert_line(_verdict(answer)), _command(typed, at)
    cut = [f"Time ran out for: {', '.join(answer['incomplete'])}; ask again."] if "incomplete" in answer else []
    fixed = "\n".join([*none, verdict, *cut, command])
    shown = _in_turns(sections, MOST_CHARACTERS - _FOR_WHAT_IS_LEFT - len(fixed))
    why, *rest = ([each.heading, *items] if items else [] for each, items in zip(sections, shown, strict=True))
    left = [
        count(more, f"more {each.noun}")
        for each, items in zip(sections[:-1], shown, strict=False)
        if (more := len(each.items) - len(items))
    ]
    to_see_more = f"To see {', '.join([*left, 'the history'])}, run:"
    return "\n".join([*none, *why, verdict, *(line for lines in rest for line in lines), *cut, to_see_more, command])


def _command(typed: Sequence[str], at: str | None) -> str:
    """Returns a command that is safe to paste, with as many whole paths as fit. `--target` keeps a path a path."""
    options = [f"--at {shlex.quote(inert_line(at))}"] if at else []
    options += (f"--target {shlex.quote(inert_line(path))}" for path in typed)
    command = "git why --full"
    for option in options:
        if len(command) + len(option) < _COMMAND_CHARACTERS:
            command += f" {option}"
    return command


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


def _reason(row: WhyRow) -> str:
    """Who said it comes before what it replies to, since a long item loses its end."""
    asked = f', in reply to "{row["in_reply_to"]}"' if "in_reply_to" in row else ""
    return f'"{row["text"]}" ({place_of(row)}){asked}'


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
            source = post_of(row) or (short_id(row["commit"]["commit"]) if row["commit"] else "")
            quote = f'"{shorten(row["reason"], _CAUTION_CHARACTERS)}"' + (source and f" ({source})")
            items.append(f"{place}{row['start']}-{row['end']} {quote}")
    return items


def _no_reason(answer: PathAnswer) -> list[str]:
    """The line that says so, if lines or a symbol were asked about and nothing gives their reason."""
    if answer.get("why") != []:
        return []
    commit = None if is_cut_short(answer) else leading_commit(answer)
    next_step = where_to_look(answer, commit) if commit else ""
    return [shorten(inert_line(f"{no_reason(answer)} {next_step}"), _COMMAND_CHARACTERS)]
