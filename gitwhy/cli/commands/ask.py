"""`git why` itself."""

from collections.abc import Callable, Iterable
from typing import Any

import click

from gitwhy.answers.ask import WhyRequest, ask, brief
from gitwhy.answers.routing import is_question
from gitwhy.answers.types import Answer
from gitwhy.cli.main import COMMANDS
from gitwhy.cli.output import at_option, json_option, print_warnings, show
from gitwhy.cli.progress import progress_line
from gitwhy.cli.views import annotated, health, path, reference, search
from gitwhy.cli.views.parts import quoted
from gitwhy.context.opening import DEFAULT_TIMEOUT
from gitwhy.text.words import count

_OTHER_COMMANDS = "\b\nCommands (put -- before a question that starts with one):\n" + "\n".join(
    f"  {name:<11} {does}" for name, does in COMMANDS.items()
)

_VIEWS: dict[str, Callable[[Any, bool], Iterable[str]]] = {
    "annotate": annotated.render,
    "health": health.render,
    "path": path.render,
    "reference": reference.render,
    "search": search.render,
}


class _AskCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """In a question, `-x` is a word. Anywhere else an unknown option is a mistake."""
        split = args.index("--") if "--" in args else len(args)
        known = {name: param for param in self.get_params(ctx) for name in param.opts if name.startswith("-")}
        options: list[str] = []
        words: list[str] = []
        pending = args[:split]
        while pending:
            arg = pending.pop(0)
            option = known.get(arg.partition("=")[0])
            takes_value = isinstance(option, click.Option) and not option.is_flag and "=" not in arg
            if option or (arg.startswith("--") and " " not in arg and not is_question(" ".join(words))):
                options += [arg, *([pending.pop(0)] if takes_value and pending else [])]
            else:
                words.append(arg)
        words += args[split + 1 :]
        return super().parse_args(ctx, [*options, *(["--", *words] if words else [])])


@click.command(cls=_AskCommand, epilog=_OTHER_COMMANDS)
@click.argument("words", nargs=-1, metavar="[PATH[:LINES|:NAME] | QUESTION | COMMIT | ID]")
@click.option(
    "--target",
    "targets",
    multiple=True,
    metavar="PATH",
    help="A file or folder that the question is about; repeatable.",
)
@click.option("--symbol", is_flag=True, help="Ask about the function, class or constant around the line.")
@click.option("--annotate", is_flag=True, help="Print the file, with the origin and reason of each passage.")
@click.option("--id", metavar="ID", help="Show the evidence behind an ev_, cand_ or record id.")
@click.option("--repo", metavar="NAME", help="Ask a workspace repository, or search `all` of them.")
@at_option
@click.option("--budget", type=int, metavar="N", help="Keep the JSON within N characters.")
@click.option("--brief", "is_brief", is_flag=True, help="At most 2,000 characters, for an agent about to edit a file.")
@click.option("--fetch", is_flag=True, help="First fetch the pull requests and issues that the answer points to.")
@click.option("--full", is_flag=True, help="Show everything, with no list cut short.")
@click.option(
    "--timeout",
    type=float,
    default=DEFAULT_TIMEOUT,
    metavar="SECONDS",
    help="Answer within this time, naming what is left out; 10 by default.",
)
@json_option
@click.version_option(package_name="gitwhy", message="git why %(version)s")
def command(as_json: bool, is_brief: bool, fetch: bool, **asked: Any) -> None:
    """Ask a repository why its code is shaped the way it is.

    \b
      git why                            the dashboard
      git why src/auth.py                what governs a file or folder
      git why src/auth.py:40-62          where those lines came from, and why
      git why src/auth.py:login          the same for a function or class
      git why src/auth.py --annotate     the same for every line of a file
      git why should_strip_auth          a symbol anywhere, even a deleted one
      git why 3331e2a                    a commit's reason, and what came with it
      git why why is auth using JWT      search records, docs and commits
      git why ev_c1a3e64c6c4a6           the evidence behind an id
    """
    request = WhyRequest(**asked)
    if fetch:
        _fetch(request)
    if is_brief:
        with progress_line() as progress:
            text = brief(request, progress=progress)
        show({"text": text}, as_json, lambda inert: [inert["text"]])
        return
    with progress_line() as progress:
        answer = ask(request, progress=progress)
    show(answer, as_json, lambda inert: _view(inert, request.full), compact=request.budget is not None)


def _fetch(request: WhyRequest) -> None:
    """What it did goes to standard error, so that the answer is the same as when it is asked again offline."""
    from gitwhy.actions.fetching import fetch_for

    with progress_line() as progress:
        fetched = fetch_for(request, progress)
    done = f"Fetched {', '.join(fetched.names)}" if fetched.names else "Found no pull request or issue for this"
    click.echo(f"{done}, in {count(fetched.calls, 'call')}", err=True)
    print_warnings(fetched.warnings)


def _view(answer: Answer, full: bool) -> Iterable[str]:
    yield from _VIEWS[answer["mode"]](answer, full)
    if folder := answer.get("submodule"):
        yield from ["", f"These are a submodule's commits. To read one: git -C {quoted(str(folder))} show COMMIT"]
    if "omitted" in answer:
        yield from ["", f"Left out for the budget: {', '.join(answer['omitted'])}"]
