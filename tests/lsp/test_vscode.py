"""Builds the extension, installs it in code-server, and uses it in Chromium."""

import contextlib
import json
import os
import re
import secrets
import shutil
import signal
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.gateway import BAN, FLOOR, ORIGIN, commit_called
from tests.report.browsers import launch
from tests.support import ROOT, Repo

EXTENSION = ROOT / "editors" / "vscode"
CODE_SERVER = shutil.which("code-server")
PATIENCE = 120_000
MARKUP = ".codicon-zap, [data-href^='command:quit']"
QUIET = ("--disable-telemetry", "--disable-update-check", "--disable-proxy", "--disable-getting-started-override")
SETTINGS = {
    "chat.disableAIFeatures": True,
    "extensions.autoCheckUpdates": False,
    "git.enabled": False,
    "json.schemaDownload.enable": False,
    "remote.autoForwardPorts": False,
    "security.workspace.trust.startupPrompt": "always",
    "telemetry.telemetryLevel": "off",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}

pytestmark = [
    pytest.mark.skipif(not CODE_SERVER, reason="needs code-server on PATH"),
    pytest.mark.skipif(not (EXTENSION / "node_modules").exists(), reason="needs `npm ci` in editors/vscode"),
]


def built_extension(folder):
    """It is built in a copy, since tests run side by side."""
    shutil.copytree(EXTENSION, folder, ignore=shutil.ignore_patterns("node_modules", "dist"))
    (folder / "node_modules").symlink_to(EXTENSION / "node_modules")
    subprocess.run(["npm", "run", "package"], cwd=folder, check=True)
    return folder / "git-why.vsix"


@contextlib.contextmanager
def vscode(repo, home, *options, path):
    """Yields a window on a repository. Nothing is asked of any host but the one that this starts."""
    Repo(home).write({"data/User/settings.json": json.dumps(SETTINGS)})
    # conda-forge's code-server runs whichever node is first on PATH, and needs its own.
    path = os.pathsep.join([os.path.dirname(CODE_SERVER), *map(str, path)])
    env = os.environ | {"PATH": path, "EXTENSIONS_GALLERY": "{}", "PASSWORD": secrets.token_hex()}
    env["VSCODE_CLI"] = "1"  # Otherwise it takes PATH from a login shell.
    command = [CODE_SERVER, "--user-data-dir", home / "data", "--extensions-dir", home / "extensions"]
    subprocess.run([*command, "--install-extension", built_extension(home / "build")], env=env, check=True)
    command += ["--bind-addr", "127.0.0.1:0", *QUIET, *options]
    with (
        subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True, start_new_session=True) as server,
        sync_playwright() as playwright,
    ):
        try:
            site = next(found[0] for line in server.stdout if (found := re.search(r"http://127\.0\.0\.1:\d+", line)))
            only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
            page = launch(playwright, "chromium", only_loopback).new_page()
            page.set_default_timeout(PATIENCE)
            page.request.post(f"{site}/login", form={"password": env["PASSWORD"]})
            page.goto(f"{site}/?folder={repo.path}")
            yield page
        finally:
            os.killpg(server.pid, signal.SIGKILL)


def shows(page, selector, text):
    expect(page.locator(selector).filter(has_text=text).first).to_be_visible(timeout=PATIENCE)


def pick(page, typed, row):
    """Opens the Command Palette, which finds files too, and chooses a row."""
    page.keyboard.press("F1")
    page.locator(".quick-input-box input").fill(typed)
    page.locator(".quick-input-list .monaco-list-row", has_text=row).first.click()


def ask(page, question):
    pick(page, ">git why", "Ask Why")
    page.get_by_placeholder("Why do retries").fill(question)
    page.keyboard.press("Enter")


def test_a_hover_shows_the_reason_a_violation_is_marked_and_a_question_leads_to_its_place(gateway, fix, sealed):
    checks = "\n## Checks\n\n```yaml\n- forbid: 'eval\\('\n  message: Parse it.\n```\n"
    gateway.commit({Repo.JWT: Repo.adr("Accepted", paths=["src/"]) + checks})

    with vscode(gateway, sealed, "--disable-workspace-trust", path=os.get_exec_path()) as page:
        page.get_by_role("treeitem", name="CHANGELOG.md").wait_for()
        pick(page, "run.py", "run.py")
        shows(page, ".codelens-decoration", "(zap) or `[it](command:quit)`")
        page.locator(".view-line").get_by_text("quote").click()
        page.wait_for_function(
            "reason => [...document.querySelectorAll('.view-line span')]"
            ".some(span => getComputedStyle(span, '::after').content.includes(reason))",
            arg=fix,
        )
        pick(page, ">Show or Focus Hover", "Show or Focus Hover")
        shows(page, ".monaco-hover", "Why: “Quote the name, because $(zap) or [it](command:quit) in a name")
        assert page.locator(MARKUP).count() == 0

        page.locator(".view-line").first.click()
        page.keyboard.press("Control+End")
        page.keyboard.insert_text("eval(setting)")
        page.locator(".squiggly-error").wait_for()
        page.keyboard.press("F8")
        shows(page, ".marker-widget", "Parse it.")

        ask(page, "why do we flush the socket before closing")
        shows(page, ".quick-input-list", "the proxy drops buffered requests")
        page.keyboard.press("Escape")
        shows(page, ".tab.active", "client.py")
        shows(page, ".statusbar", "Ln 8,")

        ask(page, "src/run.py:2")
        shows(page, ".quick-input-list", "(zap) or")
        assert page.locator(MARKUP).count() == 0
        page.keyboard.press("Escape")

        ask(page, FLOOR)
        page.locator(".quick-input-list .monaco-list-row", has_text=BAN).click()
        shows(page, ".tab.active", f"commit-{commit_called(gateway, ORIGIN)[:7]}")


def test_a_workspace_can_run_nothing_untrusted_and_can_never_choose_the_program(gateway, sealed):
    planted, ran = gateway.path / "git-why-lsp", sealed / "ran"
    gateway.write({planted.name: f"#!/bin/sh\ntouch '{ran}'\n"})
    gateway.write({".vscode/settings.json": json.dumps({"gitwhy.serverPath": str(planted)})})
    planted.chmod(0o755)
    (sealed / "link").symlink_to(gateway.path)
    without_the_server = [each for each in os.get_exec_path() if not shutil.which(planted.name, path=each)]

    with vscode(gateway, sealed, path=[".", gateway.path, sealed / "link", *without_the_server]) as page:
        page.get_by_role("button", name="No, I don't trust").click()
        pick(page, ">Extensions Unsupported By Workspace", "Unsupported By Workspace")
        shows(page, ".pane:has-text('Disabled in Restricted Mode')", "git why")

        pick(page, ">Manage Workspace Trust", "Manage Workspace Trust")
        page.get_by_role("button", name=re.compile(r"^Trust\b")).first.click()
        shows(page, ".notification-toast", 'pipx install --force ".[lsp]"')

    assert not ran.exists()
