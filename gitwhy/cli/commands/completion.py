"""`git why completion`."""

import contextlib

import click

from gitwhy.cli.main import COMMANDS, load
from gitwhy.errors import GitWhyError
from gitwhy.ledger.book import Ledger
from gitwhy.ledger.view import open_project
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
compdef _git-why git-why""",
    "fish": r"""function __git_why_words
    set -l typed (commandline -opc)
    git-why completion words -- $typed[3..] (commandline -ct) 2>/dev/null
end
complete -c git -n '__fish_seen_subcommand_from why' -F -a '(__git_why_words)'""",
}
_TAKE_IDS = ("confirm", "deprecate", "supersede", "dismiss", "show", "scope", "--id")


@click.command()
@click.argument("shell", type=click.Choice([*_SCRIPTS, "words"]), metavar="bash|zsh|fish")
@click.argument("typed", nargs=-1, metavar="")
def command(shell: str, typed: tuple[str, ...]) -> None:
    """Print a script that completes commands, options, paths and record ids."""
    if shell in _SCRIPTS:
        click.echo(_SCRIPTS[shell])
        return
    *before, partial = typed or ("",)
    for word in _offers(before, partial):
        if word.startswith(partial) and inert_line(word) == word:
            click.echo(word)


def _offers(before: list[str], partial: str) -> list[str]:
    current = load(before[0] if before and before[0] in COMMANDS else "ask")
    if isinstance(current, click.Group):
        if len(before) == 1:
            return list(current.commands)
        current = current.commands.get(before[1], current)
    if partial.startswith("-"):
        return [
            name
            for param in current.params
            if not getattr(param, "hidden", False)
            for name in param.opts
            if name.startswith("--")
        ]
    for param in current.params:
        if before and before[-1] in param.opts and isinstance(param.type, click.Choice):
            return list(map(str, param.type.choices))
    if before and before[-1] in ("--scope", "--path", "--target"):
        return []
    if before and (before[-1] == "--id" or (before[0] == "decision" and before[1] in _TAKE_IDS)):
        with contextlib.suppress(GitWhyError):
            return open_project(lambda project: Ledger(project.view()).pages.ids, timeout=2)
    # A word that also starts a file's name is left to the shell, which completes paths.
    return [] if before or _starts_a_path(partial) else list(COMMANDS)


def _starts_a_path(partial: str) -> bool:
    import glob

    return bool(partial and glob.glob(glob.escape(partial) + "*"))
