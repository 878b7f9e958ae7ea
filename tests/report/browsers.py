"""Starts the browsers that are installed. Playwright drives a stock Firefox through WebDriver BiDi."""

import os
import shutil

import pytest

BROWSERS = {"chromium": ("chromium", "chromium-browser", "google-chrome"), "firefox": ("firefox-esr", "firefox")}
# Playwright turns off telemetry and updates. These stop the calls that are left.
_OFFLINE_FIREFOX = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "dom.push.connection.enabled": False,
    "browser.region.network.url": "",
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}

chromium_only = pytest.mark.parametrize("browser", ["chromium"], indirect=True, scope="package")
"""For a test of what Python wrote into the page, which a second browser would only repeat."""


def launch(playwright, name, *arguments):
    program = next(filter(None, map(shutil.which, BROWSERS[name])), None)
    if not program:
        pytest.skip(f"needs {name.title()} on PATH")
    if name == "chromium":
        return playwright.chromium.launch(executable_path=program, args=arguments)
    return playwright.firefox.launch(
        channel="moz-firefox",
        executable_path=program,
        args=arguments,
        firefox_user_prefs=_OFFLINE_FIREFOX,
        # Without this, a released Firefox ignores `services.settings.server`.
        env=os.environ | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"},
    )


def travel(page, steps):
    """Goes back or forward. In Firefox, Playwright's `go_back` waits for a load, which a step inside a page lacks."""
    page.evaluate("steps => new Promise(done => { onpopstate = () => done(); history.go(steps); })", steps)
