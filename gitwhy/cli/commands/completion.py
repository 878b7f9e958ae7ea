"""`git why completion`."""

import glob

import click

from gitwhy.cli.main import COMMANDS, load
from gitwhy.context.opening import open_repository
from gitwhy.context.snapshot import Snapshot
from gitwhy.errors import GitWhyError
from gitwhy.ledger.ledger import Ledger
from gitwhy.text.inert import inert_line

# Git's own completion calls a function named after the subcommand. Where it offers nothing, the shell offers paths.
_SCRIPTS = {
    "bash": r"""_git_why() {
    local start=0 line
    while [[ $start -lt $COMP_CWORD && ${COMP_WORDS[start]} != *why ]]; do start=$((start + 1)); done
    COMPREPLY=()
    while IFS= read -r line; do
        COMPREPLY+=("$(printf '%q' "$line") ")
    done < <(git-why completion words -- "${COMP_WORDS[@]:start+1:COMP_CWORD-start}" 2>/dev/null)
}
complete -o default -o nospace -F _git_why git-why""",
    "zsh": r"""_git-why() {
    local -a found
    found=(${(f)"$(git-why completion words -- "${(@)words[2,CURRENT]}" 2>/dev/null)"})
    compadd -a found || _files
}
# Git's own completion for zsh runs that for bash, and calls this.
_git_why() {
    emulate -L zsh
    local -a typed=(${(z)LBUFFER}) found
    [[ $LBUFFER == *' ' ]] && typed+=('')
    found=(${(f)"$(git-why completion words -- "${(@)typed[${typed[(i)why]}+1,-1]}" 2>/dev/null)"})
    compadd -a found && _ret=0
}
compdef _git-why git-why""",
    "fish": r"""function __git_why_words
    set -l typed (commandline -opc)
    set -l at (contains -i -- why $typed)
    set -e typed[1..$at]
    set -l current (commandline -ct)
    git-why completion words -- $typed "$current" 2>/dev/null
end
complete -c git -n '__fish_seen_subcommand_from why' -F -a '(__git_why_words)'""",
}
_TAKE_IDS = ("confirm", "deprecate", "supersede", "dismiss", "show", "scope")
_TAKE_PATHS = ("--scope", "--path", "--target")
_TIMEOUT_SECONDS = 2


@click.command()
@click.argument("shell", type=click.Choice([*_SCRIPTS, "words"]), metavar="bash|zsh|fish")
@click.argument("typed", nargs=-1, metavar="")
def command(shell: str, typed: tuple[str, ...]) -> None:
    """Print a script that completes commands, options, paths and record ids."""
    if shell in _SCRIPTS:
        click.echo(_SCRIPTS[shell])
        return
    # The scripts call back with `words`, and what has been typed so far.
    *before, partial = typed or ("",)
    for word in _completions(before, partial):
        if word.startswith(partial) and inert_line(word) == word:
            click.echo(word)


def _completions(before: list[str], partial: str) -> list[str]:
    """Returns the words that may follow those `before`. Where there are none, the shell offers paths."""
    current = load(before[0] if before and before[0] in COMMANDS else "ask")
    if isinstance(current, click.Group):
        if len(before) == 1:
            return list(current.commands)
        current = current.commands.get(before[1], current)
    if partial.startswith("-"):
        return _long_options(current)
    if not before:
        return [] if _starts_a_path(partial) else list(COMMANDS)
    previous = before[-1]
    for param in current.params:
        if previous in param.opts and isinstance(param.type, click.Choice):
            return list(map(str, param.type.choices))
    if previous in _TAKE_PATHS:
        return []
    if previous == "--id" or (before[0] == "decision" and before[1] in _TAKE_IDS):
        return _record_ids()
    return []


def _long_options(command: click.Command) -> list[str]:
    shown = [param for param in command.params if not getattr(param, "hidden", False)]
    return [name for param in shown for name in param.opts if name.startswith("--")]


def _record_ids() -> list[str]:
    """Returns the ids of the records, or none outside a repository."""
    try:
        return open_repository(lambda repo: Ledger(Snapshot(repo)).ids, timeout=_TIMEOUT_SECONDS)
    except GitWhyError:
        return []


def _starts_a_path(partial: str) -> bool:
    return bool(partial and glob.glob(glob.escape(partial) + "*"))
