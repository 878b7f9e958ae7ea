import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import sync_playwright

from gitwhy.report.treemap import Box, squarify
from tests.support import Repo

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
HOSTILE = '</script><script>window.hit = 1</script><img src="http://127.0.0.1:9/x" onerror="window.hit = 1">'


@given(st.lists(st.integers(1, 1000), min_size=1, max_size=40))
def test_tiles_fill_their_box_in_proportion(weights):
    weights.sort(reverse=True)

    boxes = squarify(weights, Box(0, 0, 160, 90))

    assert [box.width * box.height for box in boxes] == pytest.approx(
        [160 * 90 * weight / sum(weights) for weight in weights]
    )
    assert all(box.x + box.width <= 160.001 and box.y + box.height <= 90.001 for box in boxes)


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on PATH")
def test_the_page_loads_nothing_runs_no_repository_text_and_filters(governed):
    governed.commit({
        "docs/adr/0002-cookies.md": Repo.adr("Superseded by ADR 1", "Use cookies", text="Sessions."),
        "docs/adr/0003-odd.md": Repo.adr("Proposed", f"Odd {HOSTILE}", text=HOSTILE),
        'src/"><i onmouseover=hit=1>.py': "x\n",
    })  # fmt: skip
    governed.why("report", "-o", "why.html")

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page(viewport={"width": 380, "height": 800})
        requests, complaints = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.goto(address := (governed.path / "why.html").as_uri())

        assert (requests, complaints, page.evaluate("window.hit"), page.locator("img, .map i").count()) == (
            [address],
            [],
            None,
            0,
        )
        assert page.evaluate("document.documentElement.scrollWidth") <= 380
        assert page.locator(".tile.governed").get_attribute("title").startswith("src/auth.py")
        assert "replaces 0002-cookies" in page.locator("#timeline").inner_text()
        page.fill("#words", "sessions")
        assert page.locator("article:visible h3").all_inner_texts() == ["Use cookies superseded"]
        page.fill("#words", "")
        page.select_option("#authority", "accepted")
        assert page.locator("#shown").inner_text() == "1 of 3"
