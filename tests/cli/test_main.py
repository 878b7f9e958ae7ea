import gc
import json
import signal
import sys

import click
import pytest

from gitwhy.cli import main


def failing_with(error):
    def fail():
        raise error

    return lambda name: click.Command(name, callback=fail)


@pytest.fixture
def program(monkeypatch):
    """Runs `main` in this process, which it must not set up for good. Returns the exit status."""
    handlers = {}
    monkeypatch.setattr(signal, "signal", handlers.__setitem__)
    monkeypatch.setattr(gc, "freeze", lambda: None)
    monkeypatch.setattr(gc, "set_threshold", lambda _: None)

    def run(*args):
        monkeypatch.setattr(sys, "argv", ["git-why", *args])
        with pytest.raises(SystemExit) as left:
            main.main()
        return left.value.code

    run.handlers = handlers
    return run


def test_json_may_come_before_or_after_the_command(governed):
    assert governed.run("--json", "decision", "list") == governed.run("decision", "list", "--json")


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [
        (KeyboardInterrupt(), 130, ""),
        (PermissionError(13, "Permission denied", "out\x1b.html"), 2, "Permission denied\nHint: check permissions"),
        (ZeroDivisionError(), 2, "Error: git why has a bug: ZeroDivisionError()\nHint: please report it"),
    ],
)
def test_no_failure_ends_in_a_traceback(program, monkeypatch, capsys, error, status, message):
    monkeypatch.setattr(main, "load", failing_with(error))

    assert program("doctor") == status
    shown = capsys.readouterr().err
    assert message in shown
    assert "\x1b" not in shown


def command_lines(name):
    """Each command line that starts with one of the commands, without its arguments."""
    command = main.load(name)
    return [[name, each] for each in command.commands] if isinstance(command, click.Group) else [[name]]


def assert_fails_alike_as_json(repo, args):
    plain, as_json = repo.run(*args), repo.run("--json", *args)

    error = json.loads(as_json.out)["error"]
    assert list(error) == ["message", "hint"]
    assert (as_json.status, plain.status) == (2, 2)
    assert as_json.err == f"Error: {error['message']}\nHint: {error['hint']}\n"


@pytest.mark.parametrize("name", main.COMMANDS)
def test_with_json_a_mistake_in_any_command_is_json_too(repo, name):
    for args in command_lines(name):
        assert_fails_alike_as_json(repo, [*args, "--no-such-flag"])


@pytest.mark.parametrize(
    "line",
    [
        "src/auth.py:900",
        "why is it slow --brief",
        "--id nothing",
        "decision",
        "decision show 9999",
        "episode add Outage --path src --date yesterday",
        "review no-such-branch",
        "report --at no-such-branch",
        "sync nowhere",
        "workspace remove nothing",
    ],
)
def test_with_json_a_refusal_is_json_too(governed, line):
    assert_fails_alike_as_json(governed, line.split())


def test_with_json_a_bug_is_json_too(program, monkeypatch, capsys):
    monkeypatch.setattr(main, "load", lambda _: 1 / 0)

    assert program("doctor", "--json") == 2
    assert "has a bug" in json.loads(capsys.readouterr().out)["error"]["message"]


def test_the_traceback_of_a_bug_can_be_asked_for(program, monkeypatch):
    monkeypatch.setattr(main, "load", failing_with(ZeroDivisionError()))
    monkeypatch.setenv("GITWHY_TRACEBACK", "1")

    with pytest.raises(ZeroDivisionError):
        program("doctor")


def test_a_signal_leaves_through_an_exception_with_the_shells_status(program):
    assert program("completion", "bash") == 0

    with pytest.raises(SystemExit, match="143"):
        program.handlers[signal.SIGTERM](signal.SIGTERM, None)
