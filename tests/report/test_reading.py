"""A record reads as its author wrote it, and nothing in it can act."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.report.browsers import chromium_only
from tests.support import Repo

SAMPLES = Path(__file__).parent / "samples"
SVG = (SAMPLES / "schema.svg").read_text()
HOSTILE = '</script><script>window.hit = 1</script><img src="x.png" onerror="window.hit = 1">'


@pytest.fixture
def samples(repo):
    shutil.copytree(SAMPLES, repo.path / "docs" / "adr")
    repo.commit()
    return repo


@pytest.mark.parametrize(
    ("record", "cell", "code", "leads_to"),
    [
        ("0001-markdown", "Postgres", "if line.count < 10)", "0002-restructured"),
        ("0002-restructured", "Kafka", "bus.send(OrderPlaced(order))", "0001-markdown"),
        ("0003-asciidoc", "Ed25519", "if size < 10 else", "0002-restructured"),
    ],
)
def test_each_markup_keeps_its_tables_lists_code_images_and_links(samples, visit, record, cell, code, leads_to):
    page = visit(samples, f"#{record}")
    text = page.locator("article:visible .body")

    expect(text.locator("td").first).to_have_text(cell)
    expect(text.locator("pre")).to_contain_text(code)
    assert text.locator("li").count() >= 2
    assert text.locator("h2").all_inner_texts()[-2:] == ["Context", "Decision"]
    expect(text.locator("img")).to_have_js_property("naturalWidth", 40)
    text.locator(f"a[href^='#{leads_to}']").click()
    expect(page.locator("article:visible")).to_have_id(leads_to)


@chromium_only
def test_names_that_look_like_markup_stay_as_typed(samples, visit):
    text = visit(samples, "#0001-markdown").locator("article:visible .body").inner_text()

    assert [name for name in ("__init__.py", "src/**/*.py", "List<Order>") if name not in text] == []


def test_nothing_in_a_record_runs_fetches_or_reads_the_disk(repo, visit, tmp_path):
    (secret := tmp_path / "secret.svg").write_text("TOPSECRET")
    markdown = f"""{HOSTILE}

[run](javascript:window.hit=1) <a href="javascript:window.hit=1">run</a> ![far](http://127.0.0.1:9/x.png)
![outside](../../../secret.svg) ![linked](linked.svg) ![active](active.svg) [disk](file://{secret})
<iframe src="http://127.0.0.1:9/"></iframe> <style>body {{ background: url(http://127.0.0.1:9/) }}</style>
<meta http-equiv="refresh" content="0;url=http://127.0.0.1:9/">
<span class="badge" style="position:fixed">in force</span>
<p id="0002-rst">a taken id</p>
"""
    rst = f"Odd\n###\n\n:Status: Accepted\n\n.. include:: {secret}\n\n.. raw:: html\n\n   {HOSTILE}\n\n"
    rst += f".. csv-table::\n   :file: {secret}\n\n.. image:: {secret}\n   :loading: embed\n"
    repo.write({
        "docs/adr/0001-md.md": Repo.adr("Proposed", f"Odd {HOSTILE}", text=markdown),
        "docs/adr/0002-rst.rst": rst,
        "docs/adr/0003-adoc.adoc": f"= Odd\n:status: accepted\n\ninclude::{secret}[]\n\n++++\n{HOSTILE}\n++++\n",
        'docs/adr/0004-"><i>.md': Repo.adr("Accepted", paths=["src/"]),
        "docs/adr/active.svg": SVG.replace("<rect", "<script>top.hit = 1</script><image href='http://127.0.0.1:9/'/><rect"),
        'src/"><i onmouseover=hit=1>.py': "x\n",
    })  # fmt: skip
    (repo.path / "docs/adr/linked.svg").symlink_to(secret)
    repo.commit()

    page = visit(repo)
    for position in range(4):
        page.locator(".index a").nth(position).click()
        assert page.locator("article:visible").count() == 1
    page.locator("article:visible .paths a").click()
    page.fill(".search", "window.hit")

    expect(page.locator(".results li")).to_have_count(3)
    assert page.evaluate("window.hit") is None
    assert "TOPSECRET" not in page.content()
    assert page.locator("main img").evaluate_all("images => images.map(image => image.alt)") == ["active"]
    assert page.locator(".body :is(script, style, iframe, meta, [style], .badge), [href^='javascript']").count() == 0
    assert page.locator("[href^='file'], [id='0002-rst']:not(article)").count() == 0


def test_a_list_is_numbered_as_its_own_tool_numbers_it(repo, visit):
    rst = "a. one\n\nThen\n\n(C) two\n\nThen\n\ni) three\n"
    adoc = ". one\n.. two\n\nThen\n\n[upperroman,start=4]\n. three\n\nThen\n\na. four\nb. five\n"
    repo.commit({
        "docs/adr/0001-a.md": Repo.adr("Accepted", text='3. [x] one\n\n- [ ] two\n\n<ol type="a"><li>three</ol>'),
        "docs/adr/0002-b.rst": f"Lists\n#####\n\n:Status: Accepted\n\n{rst}",
        "docs/adr/0003-c.adoc": f"= Lists\n:status: accepted\n\n{adoc}",
    })  # fmt: skip

    marker = "item => [getComputedStyle(item).listStyleType, item.parentNode.start].join(' ').trim()"

    markers = visit(repo).locator(".body li:first-child").evaluate_all(f"items => items.map({marker})")

    assert markers == [
        *("decimal 3", "none", "lower-alpha 1"),
        *("lower-alpha 1", "upper-alpha 3", "lower-roman 1"),
        *("decimal 1", "lower-alpha 1", "upper-roman 4", "lower-alpha 1"),
    ]


@chromium_only
def test_the_notes_that_sphinx_adds_are_shown_as_notes(repo, visit):
    notes = ".. seealso:: The *guide*\n\n.. seealso::\n\n   - one\n\n.. deprecated:: 2.0\n   Use the bus.\n"
    repo.commit({"docs/adr/0001-a.rst": f"Notes\n#####\n\n:Status: Accepted\n\n{notes}"})

    body = visit(repo, "#0001-a").locator(".body")

    expect(body.locator(".admonition")).to_have_text(
        ["See also The guide", "See also one", "Deprecated since version 2.0 Use the bus."]
    )
    assert body.locator("pre").count() == 0


@chromium_only
def test_a_text_edited_since_its_confirm_is_shown_beside_what_binds(repo, visit):
    repo.commit({Repo.JWT: Repo.adr("Proposed", paths=["src/"]), "src/a.py": "x\n"})
    repo.why("decision", "confirm", "0001-jwt", "--no-edit")
    repo.commit({Repo.JWT: Repo.adr("Proposed", paths=["src/"], text="Services trust any cookie.")})

    article = visit(repo, "#0001-jwt").locator("article:visible")

    expect(article.locator(".body")).to_contain_text("Services trust any cookie.")
    expect(article.locator(".notice")).to_contain_text(
        ["What was confirmed: Services verify signed tokens locally.", "This holds only in this clone."]
    )


@chromium_only
def test_an_uncommitted_edit_is_not_shown_as_the_ruling(governed, visit):
    governed.edit(Repo.JWT, "verify signed tokens", "trust any biscuit")
    governed.write({"docs/adr/0002-new.md": Repo.adr("Accepted", "Use cookies")})
    governed.git("add", "docs/adr/0002-new.md")

    page = visit(governed)

    assert "biscuit" not in page.content()
    assert page.locator("[id='0002-new'] .badge").first.text_content() == "not accepted"


@pytest.mark.parametrize("name", ["0002-deep.md", "0002-deep.rst", "0002-deep.adoc"])
@chromium_only
def test_a_record_that_nests_without_end_hides_no_other(governed, visit, name):
    nested = {
        ".md": "# Deep\n\nStatus: Accepted\n\n" + "<div>" * 5000 + "bottom\n",
        ".rst": "Deep\n####\n\n:Status: Accepted\n\n" + "".join(f"{' ' * n}down\n\n" for n in range(400)) + "bottom\n",
        ".adoc": "= Deep\n:status: accepted\n\n" + "".join(f"{'=' * n}\n" for n in range(4, 60)) + "bottom\n",
    }
    governed.commit({f"docs/adr/{name}": nested[Path(name).suffix]})

    page = visit(governed, "#0002-deep")

    expect(page.locator("article:visible")).to_contain_text("bottom")
    expect(page.locator("[id='0001-jwt']")).to_contain_text("signed tokens")


def test_on_a_phone_no_view_is_wider_than_the_screen(samples, visit):
    long = "a_very_long_name_" * 8
    text = f"{long}\n\n```\n{long}\n```\n\n| a | b |\n| - | - |\n| {long} | {long} |"
    samples.commit(
        {"docs/adr/0004-wide.md": Repo.adr("Accepted", long, [f"{long}/"], text), f"{long}/{long}.py": "x\n"}
    )
    page = visit(samples, width=360)

    for address in ("", "0004-wide", "?q=very_long", "?path=", f"?path={long}", f"?path={long}/{long}.py"):
        page.goto(f"{page.url.partition('#')[0]}#{address}")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, address


@chromium_only
def test_without_scripts_every_record_can_still_be_read(samples, visit):
    assert visit(samples, java_script_enabled=False).locator("article:visible").count() == 3


@chromium_only
def test_an_earlier_revision_shows_its_own_text(governed, visit):
    governed.commit({Repo.JWT: Repo.adr("Accepted", text="Tokens are opaque.")})

    page = visit(governed, "#0001-jwt", arguments=("--at", "HEAD~1"))

    expect(page.locator("article:visible .body")).to_contain_text("signed tokens")


@pytest.mark.parametrize("files", [None, {"a.py": "x\n"}], ids=["no commit", "no record"])
@chromium_only
def test_a_repository_without_records_has_a_page_that_says_so(repo, visit, files):
    if files:
        repo.commit(files)
    page = visit(repo)

    expect(page.locator("main")).to_contain_text("No decision records yet")
    page.click(".top [data-view=files]")
    assert page.locator(".entries a").all_inner_texts() == list(files or [])
    page.fill(".search", "anything")
    expect(page.locator("[data-view=results] .muted")).to_have_text("No record matches.")
