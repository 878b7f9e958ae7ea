"""Images and diagrams can be seen and read."""

import base64
from importlib import metadata, util

import pytest
from playwright.sync_api import expect

from gitwhy import limits
from tests.report.browsers import chromium_only
from tests.support import Repo

FLOW = "graph LR\n  Cart --> Größe"
needs_mermaidx = pytest.mark.skipif(not util.find_spec("mermaidx"), reason="needs the diagrams extra")


def svg(size='width="40" height="20"', inside=""):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{inside}<circle r="9"/></svg>'


def fenced(source):
    return f"```mermaid\n{source}\n```\n"


def test_a_link_to_an_image_leads_to_the_picture_which_the_page_holds_once(repo, visit):
    text = "[plan](img/plan.svg) [logo](/logo.svg) ![](/logo.svg)"
    images = {"docs/adr/img/plan.svg": svg(), "site/static/logo.svg": svg('width="70" height="20"')}
    repo.commit({Repo.JWT: Repo.adr("Accepted", text=text)} | images)
    page = visit(repo)
    assert page.locator("img").count() == 2

    for link, width in (("plan", 40), ("logo", 70)):
        page.click(".index a")
        page.click(f".body a:has-text('{link}')")
        expect(page.locator("img:visible")).to_have_js_property("naturalWidth", width)


@pytest.mark.parametrize("size", ['width="4000" height="200"', 'width="100%" viewBox="0 0 4000 200"'])
def test_a_wide_image_fits_the_text_and_opens_at_its_full_size(repo, visit, size):
    repo.commit({Repo.JWT: Repo.adr("Accepted", text="![The plan](wide.svg)"), "docs/adr/wide.svg": svg(size)})
    page = visit(repo, "#0001-jwt")
    image, enlarged = page.locator(".body img"), page.locator("dialog img")
    assert image.bounding_box()["width"] < 900

    image.press("Enter")
    assert enlarged.bounding_box()["width"] == 4000
    page.keyboard.press("Escape")
    expect(image).to_be_focused()
    image.click()
    page.get_by_role("button", name="Close").click()
    expect(enlarged).to_be_hidden()


@chromium_only
def test_in_the_dark_only_an_image_that_was_drawn_for_light_has_a_white_ground(repo, visit):
    text = "![plain](a.svg) ![query](b.svg) ![drawio](c.svg) ![day](a.svg#gh-light-mode-only) ![night](a.svg#only-dark)"
    repo.commit({
        Repo.JWT: Repo.adr("Accepted", text=text),
        "docs/adr/a.svg": svg(),
        "docs/adr/b.svg": svg(inside="<style>@media (prefers-color-scheme: dark) { circle { fill: #fff } }</style>"),
        "docs/adr/c.svg": svg('width="40" height="20" style="color-scheme: light dark"'),
    })  # fmt: skip

    grounds = (
        visit(repo, "#0001-jwt", color_scheme="dark")
        .locator("img:visible")
        .evaluate_all(
            "images => Object.fromEntries(images.map(image => [image.alt, getComputedStyle(image).backgroundColor]))"
        )
    )

    assert grounds == {"plain": "rgb(255, 255, 255)"} | dict.fromkeys(["query", "drawio", "night"], "rgba(0, 0, 0, 0)")


@chromium_only
def test_an_image_past_the_limit_is_named_with_the_limit(repo, visit):
    record = Repo.adr("Accepted", text="![The plan](big.png) ![Gone](gone.png) [Open it](big.png)")
    repo.commit({Repo.JWT: record, "docs/adr/big.png": b"x" * (limits.IMAGE_BYTES + 1)})
    page = visit(repo, "#0001-jwt")

    absent = page.locator(".absent").all_inner_texts()

    assert "The plan" in absent[0] and "2 MiB" in absent[0]
    assert absent[1] == "[Image: Gone; the commit has no such image]"
    page.click("text=Open it")
    expect(page.locator(".picture")).to_contain_text("2 MiB")


@needs_mermaidx
def test_mermaid_is_drawn_in_each_markup_and_a_broken_diagram_is_labelled_source(repo, visit):
    markdown = f"{fenced(FLOW)}\n::: mermaid\n{FLOW}\n:::\n\n{fenced('graph LR; Cart -->')}\nThe end."
    rst = ".. mermaid::\n   :align: center\n\n   " + FLOW.replace("\n", "\n   ")
    repo.commit({
        "docs/adr/0001-a.md": Repo.adr("Accepted", text=markdown),
        "docs/adr/0002-b.rst": f"Flow\n####\n\n:Status: Accepted\n\n{rst}\n",
        "docs/adr/0003-c.adoc": f"= Flow\n:status: accepted\n\n[mermaid]\n....\n{FLOW}\n....\n",
        "mermaidx.py": "raise SystemExit('The repository must not supply the module.')\n",
    })  # fmt: skip
    page = visit(repo, "#0001-a")

    drawings = page.locator(".diagram img").evaluate_all("images => images.map(image => image.src.split(',')[1])")

    assert ["Größe" in base64.b64decode(drawing).decode() for drawing in drawings] == [True] * 4
    page.wait_for_function("() => [...document.images].every(image => image.naturalWidth > 0)")
    expect(page.locator(".diagram:visible").last).to_contain_text("It is not drawn: Mermaid failed on it.graph LR;")
    expect(page.locator("article:visible")).to_contain_text("The end.")


@needs_mermaidx
@chromium_only
def test_diagrams_that_take_too_long_are_stopped_and_shown_as_source(repo, visit, monkeypatch):
    monkeypatch.setattr("gitwhy.limits.DIAGRAM_SECONDS", 0.01)
    monkeypatch.setattr("gitwhy.limits.PAGE_DIAGRAMS_SECONDS", 0.01)
    repo.commit({Repo.JWT: Repo.adr("Accepted", text=fenced(FLOW) + fenced("graph TD; A --> B"))})

    diagrams = visit(repo, "#0001-jwt").locator(".diagram")

    expect(diagrams).to_contain_text(["longer than the limit of 0.01 seconds", "time for diagrams ran out"])
    expect(diagrams.locator("pre")).to_have_text([FLOW, "graph TD; A --> B"])


@chromium_only
def test_without_the_extra_a_diagram_says_what_would_draw_it(repo, visit, monkeypatch):
    version = metadata.version
    monkeypatch.setattr(metadata, "version", lambda name: version("absent" if name == "mermaidx" else name))
    repo.commit({Repo.JWT: Repo.adr("Accepted", text=fenced(FLOW))})

    expect(visit(repo, "#0001-jwt").locator("figcaption")).to_contain_text("“diagrams” extra")
