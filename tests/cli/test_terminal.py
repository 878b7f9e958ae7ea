import contextlib
import os
import pty
import shutil
import subprocess

import pytest


def at_terminal(repo, *args, **env):
    screen, terminal = pty.openpty()
    shown = b""
    with repo.spawn(*args, stdout=terminal, env=os.environ | {"TERM": "xterm", "LINES": "40"} | env):
        os.close(terminal)
        with contextlib.suppress(OSError):
            while chunk := os.read(screen, 4096):
                shown += chunk
    os.close(screen)
    return shown.decode()


def test_colour_is_for_a_terminal_that_wants_it(governed):
    assert "\x1b[" in at_terminal(governed, "src/auth.py")
    assert "\x1b[" not in at_terminal(governed, "src/auth.py", NO_COLOR="1") + governed.run("src/auth.py").out


def test_only_long_output_goes_through_gits_pager(governed):
    governed.git("config", "core.pager", "sed s/^/paged:/")

    assert "paged:" in at_terminal(governed, "src/auth.py", LINES="5")
    assert "paged:" not in at_terminal(governed, "src/auth.py")


def test_a_reader_that_leaves_early_gets_no_traceback(governed):
    with governed.spawn("src/auth.py") as process:
        process.stdout.close()

        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_help_works_outside_a_repository():
    assert "Commands" in subprocess.check_output(["git", "why", "-h"], text=True)


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("deci", "decision"),
        ("decision conf", "confirm"),
        ("decision show 00", "0001-jwt"),
        ("review --format mark", "markdown"),
        ("--bud", "--budget"),
        ("sr", ""),
    ],
)
def test_completion_offers_commands_and_ids_and_leaves_paths_to_the_shell(governed, typed, offered):
    script = (
        f'eval "$(git why completion bash)"; COMP_WORDS=(git why {typed}); COMP_CWORD={len(typed.split()) + 1}; '
        f"_git_why; echo ${{COMPREPLY[@]}}"
    )

    assert subprocess.check_output(["bash", "-c", script], cwd=governed.path, text=True).strip() == offered
