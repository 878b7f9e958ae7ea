"""Addresses, the browser's history, and the links between records."""

import pytest
from playwright.sync_api import expect

from tests.report.browsers import chromium_only, travel
from tests.support import Repo

FILLER = "A paragraph.\n\n" * 60


def relations_of(page, record_id):
    script = """terms => Object.fromEntries(terms.map(term => [
        term.textContent,
        [...term.nextElementSibling.querySelectorAll("div > a > .label")].map(label => label.textContent)
    ]).filter(([, labels]) => labels.length))"""
    return page.locator(f"[id='{record_id}'] > :is(header, footer) dt").evaluate_all(script)


@pytest.mark.parametrize("record_id", ["0001-jwt", "0009-größe & 100% +~x"])
def test_an_address_is_the_records_id_whatever_is_added(governed, visit, record_id):
    governed.commit({f"docs/adr/{record_id}.md": Repo.adr("Accepted", "The one")})
    page = visit(governed)
    page.click(".index a:has-text('The one')")
    address = page.url.partition("#")[2]
    governed.commit({"docs/adr/0000-first.md": Repo.adr("Accepted", "Another")})

    for written in (address, record_id):
        page = visit(governed, f"#{written}")
        expect(page.locator("h1:visible")).to_have_text("The one")
        assert "The one" in page.title()


@chromium_only
def test_an_unknown_id_is_said_to_be_so_and_searched_for(governed, visit):
    page = visit(governed, "#ADR-1")

    expect(page.locator(".notice:visible")).to_contain_text("No record has the id")
    expect(page.locator(".results h2 a")).to_have_text("ADR 1 Use JWT")


def test_back_and_forward_restore_the_search_the_filter_the_title_and_the_place(repo, visit):
    records = {
        f"docs/adr/{n:04}-a.md": Repo.adr("Accepted", f"Rule {n}", text=f"Tokens.\n\n{FILLER}") for n in range(30)
    }
    repo.commit(records)
    page = visit(repo)
    page.locator(".search").press_sequentially("tokens")
    page.click(".choices a:has-text('in force')")
    (last := page.locator(".results h2 a").last).scroll_into_view_if_needed()
    listed = page.url, page.title(), page.evaluate("scrollY")
    last.click()
    assert (page.url.partition("#")[2], page.title(), page.evaluate("scrollY")) == (
        "0029-a",
        "ADR 29: Rule 29 · repo",
        0,
    )
    page.evaluate("scrollTo(0, 500)")
    page.wait_for_function("() => history.state.scrolled === 500")

    travel(page, -1)
    assert (page.url, page.title(), page.evaluate("scrollY")) == listed
    assert listed[0].endswith("#?q=tokens&state=in+force") and listed[2] > 0
    expect(page.locator(".search")).to_have_value("tokens")
    travel(page, 1)
    assert page.evaluate("scrollY") == 500
    for _ in range(3):
        travel(page, -1)
    expect(page.locator(".counts")).to_be_visible()
    expect(page.locator(".search")).to_have_value("")


def test_back_restores_the_unfolded_list_the_place_and_the_focus(repo, visit):
    repo.commit({f"src/file_{n:02}.py": "x\n" for n in range(60)} | {Repo.JWT: Repo.adr("Accepted", paths=["src/"])})
    page = visit(repo)

    for address in ("0001-jwt", "?q=file_"):
        page.evaluate("address => location.hash = address", address)
        page.locator("summary:visible", has_text="60").press("Enter")
        (link := page.locator(".paths a:visible").nth(50)).focus()
        scrolled = page.evaluate("scrollY")
        page.keyboard.press("Enter")
        expect(page.locator("h1:visible")).to_have_text("file_50.py")
        travel(page, -1)

        expect(link).to_be_focused()
        assert page.evaluate("scrollY") == scrolled > 0
    page.reload()
    expect(link).to_be_focused()


@chromium_only
def test_a_sphinx_reference_has_its_targets_title_and_leads_there(repo, visit):
    links = ":ref:`ADR-1` :ref:`the.end` :ref:`the bus <Event  BUS>` :doc:`/concepts/bus` :ref:`myst` :ref:`gone`"
    repo.commit({
        "docs/adr/0001-a.rst": f".. _ADR-1:\n\nUse Avro\n########\n\n:Status: Accepted\n\n{FILLER}"
        f"See ADR-1_.\n\n.. _the.end:\n\nAt last\n*******\n\n{FILLER}",
        "docs/adr/0002-b.rst": f"Links\n#####\n\n:Status: Accepted\n\n{links}\n",
        "docs/concepts/bus.rst": ".. _Event Bus:\n\n=======\nThe Bus\n=======\n",
        "docs/concepts/other.md": "(myst)=\n# In Markdown\n",
    })  # fmt: skip
    page = visit(repo, "#0002-b")

    assert page.locator("article:visible .body a").evaluate_all("all => all.map(a => [a.textContent, a.hash])") == [
        ["Use Avro", "#0001-a"],
        ["At last", "#0001-a~the-end"],
        ["the bus", "#?path=docs/concepts/bus.rst"],
        ["The Bus", "#?path=docs/concepts/bus.rst"],
        ["In Markdown", "#?path=docs/concepts/other.md"],
    ]
    expect(page.locator("article:visible .absent")).to_have_text("gone")
    page.click("article:visible a:has-text('At last')")
    expect(page.get_by_role("heading", name="At last")).to_be_in_viewport()
    page.click("article:visible .body a:has-text('ADR-1')")
    assert page.evaluate("scrollY") == 0


def test_a_link_leads_to_a_heading_a_record_a_file_or_a_site_as_it_was_meant(governed, visit):
    text = (
        "[a](0003-long.md#the-end) [b](/adr/1) [c](../../src/pay.py) [d](https://example.com/x) [e](gone.md) ADR-0001"
    )
    governed.commit({
        "docs/adr/0002-links.md": Repo.adr("Accepted", text=text),
        "docs/adr/0003-long.md": Repo.adr("Accepted", text=f"{FILLER}## The end\n\n{FILLER}"),
    })  # fmt: skip
    page = visit(governed, "#0002-links")
    links = page.locator("article:visible .body a")

    assert links.evaluate_all("links => links.map(link => link.getAttribute('href'))") == [
        "#0003-long~the-end", "#0001-jwt", "#?path=src/pay.py", "https://example.com/x", "#0001-jwt",
    ]  # fmt: skip
    assert page.locator("article:visible .absent").inner_text() == "e"
    links.first.click()
    expect(page.get_by_role("heading", name="The end")).to_be_in_viewport()


@chromium_only
def test_successors_amendments_and_mentions_link_both_ways(repo, visit):
    repo.commit({
        "docs/adr/0001-a.md": Repo.adr("Superseded by ADR-0002"),
        "docs/adr/0002-b.md": Repo.adr("Accepted"),
        "docs/adr/0003-c.md": Repo.adr("Accepted\n\nAmends [2. Use JWT](0002-b.md)"),
        "docs/adr/0004-d.md": Repo.adr("Proposed\n\nSupersedes ADR-0002"),
        "docs/adr/0005-e.md": Repo.adr("Accepted", text="ADR-0003 amends ADR-0002, and nothing here amends ADR-0001."),
    })  # fmt: skip
    page = visit(repo)

    assert relations_of(page, "0001-a") == {"Superseded by": ["ADR 2"], "Mentioned in": ["ADR 5"]}
    assert relations_of(page, "0002-b") == {
        "Supersedes": ["ADR 1"], "Amended by": ["ADR 3"], "Proposed successor": ["ADR 4"], "Mentioned in": ["ADR 5"],
    }  # fmt: skip
    assert relations_of(page, "0003-c") == {"Amends": ["ADR 2"], "Mentioned in": ["ADR 5"]}
    assert relations_of(page, "0004-d") == {"Proposes to supersede": ["ADR 2"]}
    assert relations_of(page, "0005-e") == {}


@chromium_only
def test_a_record_that_two_replace_names_both(repo, visit):
    repo.commit({
        "docs/adr/0001-a.md": Repo.adr("Superseded by ADR-0003 and [ADR-0004](0004-d.md)"),
        "docs/adr/0002-b.md": Repo.adr("Superseded by ADR-0003\n\nSuperseded by ADR-0004"),
        "docs/adr/0003-c.md": Repo.adr("Accepted"),
        "docs/adr/0004-d.md": Repo.adr("Accepted\n\nSupersedes ADR-0005"),
        "docs/adr/0005-e.md": Repo.adr("Superseded by ADR-0003"),
    })  # fmt: skip
    page = visit(repo)

    for record in ("0001-a", "0002-b", "0005-e"):
        assert relations_of(page, record) == {"Superseded by": ["ADR 3", "ADR 4"]}
    assert relations_of(page, "0004-d") == {"Supersedes": ["ADR 1", "ADR 2", "ADR 5"]}


@chromium_only
@pytest.mark.parametrize("paths", [["src/"], []], ids=["over a file", "with no scope"])
def test_two_records_in_conflict_each_have_a_notice_that_names_the_other(repo, visit, paths):
    repo.commit({
        "src/a.py": "x\n",
        "docs/adr/0001-a.md": Repo.adr("Accepted", "Use JWT", paths),
        "docs/adr/0002-b.md": Repo.adr("Accepted\n\nConflicts with ADR-0001", "Use cookies", paths),
        "docs/adr/0003-c.md": Repo.adr("Accepted", "Log to stdout", paths),
    })  # fmt: skip

    notices = visit(repo).locator("article .notice")

    expect(notices).to_contain_text(["conflicts with ADR 2 Use cookies", "conflicts with ADR 1 Use JWT"])
    assert notices.count() == 2
