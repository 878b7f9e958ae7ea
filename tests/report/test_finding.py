"""Search, counts, and the way between files and records."""

import pytest
from playwright.sync_api import expect

from tests.report.browsers import chromium_only, travel
from tests.support import Repo


@pytest.fixture
def shop(repo):
    table = "Orders are stored.\n\n| store | note |\n| - | - |\n| Postgres | vacuum nightly |"
    repo.commit({
        "src/auth/tokens.py": Repo.lines("token"),
        "src/auth/keys.py": Repo.lines("key"),
        "src/orders/store.py": Repo.lines("store"),
        "tools/lint.py": Repo.lines("lint"),
        "docs/adr/0001-jwt.md": Repo.adr("Accepted", "Use JWT", ["src/auth/**/*.py"], "Unlike ADR-9, no queue."),
        "docs/adr/0002-store.md": Repo.adr("Accepted", "Store orders", ["src/orders/"], table),
        "docs/adr/0009-queue.md": Repo.adr("Proposed", "Use a queue", ["src/orders/"], "Events go by a broker."),
        "docs/adr/0019-xml.md": Repo.adr("Rejected", "Use XML", text="It waits 9 seconds."),
    })  # fmt: skip
    return repo


def found(page, query):
    page.fill(".search", query)
    return page.locator(".results h2 .label").all_inner_texts()


def test_a_record_is_found_by_number_id_path_or_any_word(shop, visit):
    page = visit(shop)
    expected = {
        "ADR-9": ["ADR 9", "ADR 1"],
        "adr 0009": ["ADR 9", "ADR 1"],
        "ADR-77": [],
        "0002-store": ["ADR 2"],
        "docs/adr/0019-xml.md": ["ADR 19"],
        "src/auth/tokens.py": ["ADR 1"],
        "./src/auth/tokens.py:12": ["ADR 1"],
        "keys.py": ["ADR 1"],
        "src/orders/": ["ADR 2", "ADR 9"],
        "tools/lint.py": [],
        "VACUUM": ["ADR 2"],
        "queue": ["ADR 9", "ADR 1"],
        "brok": ["ADR 9"],
        "brokers": ["ADR 9"],
        "what is ADR 9?": ["ADR 9", "ADR 1"],
        "(ADR‑0009)": ["ADR 9", "ADR 1"],
        "#2": ["ADR 2"],
        "ADR 19 or ADR 2": ["ADR 19", "ADR 2"],
        "see `0002-store`.": ["ADR 2"],
        "“a queue”": ["ADR 9"],
        '"no queue"': ["ADR 1"],
        "`src/auth/tokens.py`": ["ADR 1"],
        "src/auth/tokens.py#L10-L12": ["ADR 1"],
        "src/auth/tokens.py::issue": ["ADR 1"],
        "src\\auth\\tokens.py": ["ADR 1"],
        "/home/ann/shop/src/auth/tokens.py": ["ADR 1"],
        "https://example.com/acme/shop/blob/main/src/auth/tokens.py#L3": ["ADR 1"],
        "what about (src/auth/keys.py)?": ["ADR 1"],
        "[the store](../adr/0002-store.md)": ["ADR 2"],
        "constructor": [],
        "([*\\": [],
    }

    assert {query: found(page, query) for query in expected} == expected
    assert found(page, "9")[0] == "ADR 9"


def test_a_file_that_is_not_there_yet_finds_the_records_that_would_govern_it(repo, visit):
    scopes = [["**/*.py"], ["src/", "!src/vendor/"], ["src/{api,web}/v[0-9]/*_view.py"], ["plugins/"], ["src/a.py"]]
    records = {f"docs/adr/000{n}-a.md": Repo.adr("Accepted", paths=paths) for n, paths in enumerate(scopes, 1)}
    repo.commit(records | {"src/a.py": "x\n"})
    page = visit(repo)

    paths = (
        "b.py",
        "src/api/v2/cart_view.py",
        "src/api/vx/cart_view.py",
        "src/vendor/b.c",
        "plugins/x/y.py",
        "src/b.c",
    )
    for path in paths:
        in_terminal = [f"ADR {int(row['id'][:4])}" for row in repo.why(path)["decisions"]]
        assert found(page, f"`{path}`") == in_terminal, path
    expect(page.locator(".results [data-kind]")).to_have_text("Would govern src/b.c.")
    expect(page.locator("main")).to_contain_text("This commit has no “src/b.c”.")


@chromium_only
def test_a_folder_lists_its_own_record_first_as_the_command_line_does(repo, visit):
    scopes = [["**"], ["src/"], ["src/auth/keys/"], ["src/auth/"]]
    records = {f"docs/adr/000{n}-a.md": Repo.adr("Accepted", paths=paths) for n, paths in enumerate(scopes, 1)}
    repo.commit(records | {"src/auth/keys/a.py": "x\n", "src/auth/tokens.py": "x\n"})
    page = visit(repo)

    assert [row["id"] for row in repo.why("src/auth")["decisions"]] == ["0004-a", "0002-a", "0001-a", "0003-a"]
    assert found(page, "src/auth") == found(page, "`auth/`") == ["ADR 4", "ADR 2", "ADR 1", "ADR 3"]


@chromium_only
def test_a_number_after_a_date_is_the_records_number(repo, visit):
    record = "---\ntitle: |\n  28. Offline mode\ntags: [Accepted]\n---\n\n## Status\n\nAccepted\n"
    repo.commit({"docs/adr/2023-10-16_028_offline_adr.md": record})

    assert found(visit(repo), "ADR 28") == ["ADR 28"]


def test_a_search_says_what_the_state_filter_hides(shop, visit):
    page = visit(shop, "#?state=withdrawn")

    assert found(page, "broker") == []
    expect(page.locator(".notice:visible")).to_contain_text("The filter “withdrawn” hides 1 matching record.")
    assert "No record matches" not in page.inner_text("main")
    page.click(".notice:visible a")
    expect(page.locator(".results .label")).to_have_text("ADR 9")


@chromium_only
def test_a_search_says_when_it_has_only_some_of_what_was_asked(shop, visit):
    page = visit(shop)

    assert found(page, "why no broker for Kafka, Pulsar or Redpanda?")[0] == "ADR 9"
    expect(page.locator("[data-view=results] > .muted")).to_contain_text("No record is about this")
    assert found(page, '"nightly vacuum"') == ["ADR 2"]
    expect(page.locator("[data-view=results] > .muted")).to_contain_text("No record has that exact phrase")


def test_the_words_are_marked_in_the_result_and_in_the_record_that_it_opens(shop, visit):
    page = visit(shop)

    page.keyboard.press("/")
    page.keyboard.type("vacuum")
    assert page.locator(".results mark").all_inner_texts() == ["vacuum"]
    page.keyboard.press("Enter")

    assert page.locator("article:visible td mark").all_inner_texts() == ["vacuum"]
    page.locator(".index a").nth(0).click()
    page.locator(".index a").nth(1).click()
    assert page.locator("article:visible mark").count() == 0


def test_every_count_leads_to_a_list_of_that_length_and_agrees_with_the_terminal(shop, visit):
    shop.commit({f"docs/adr/{number:04}-idea.md": Repo.adr("Proposed", f"Idea {number}") for number in range(20, 80)})
    page = visit(shop)
    counts = [" ".join(text.split()) for text in page.locator(".counts a").all_inner_texts()]

    assert counts == ["2 in force", "2 active", "61 not accepted", "61 proposed", "1 withdrawn", "1 rejected"]
    assert shop.why()["summary"].startswith("64 records: 2 in force (2 active), 61 not accepted, 1 withdrawn")
    for position, text in enumerate(counts):
        page.locator(".counts a").nth(position).click()
        expect(page.locator(".results li")).to_have_count(int(text.split()[0]))
        travel(page, -1)
    page.fill(".search", "idea")
    expect(page.locator(".results li")).to_have_count(60)


def test_the_keyboard_leads_from_the_map_to_a_record_and_on_to_its_files(shop, visit):
    page = visit(shop, "#?path=")

    for selector in (".map a:has-text('src/')", ".map a:has-text('auth/')", ".entries a:has-text('keys.py')"):
        page.locator(selector).press("Enter")
        assert page.evaluate("document.activeElement.tagName") == "H1"
    page.locator("[data-kind=governs] .linked a").press("Enter")

    assert page.url.endswith("#0001-jwt")
    assert page.locator("article:visible .paths a").all_inner_texts() == ["src/auth/keys.py", "src/auth/tokens.py"]


@chromium_only
def test_a_folder_tells_what_governs_from_what_does_not_bind(shop, visit):
    page = visit(shop, "#?path=src/orders")

    assert page.locator("[data-kind=governs] .label").all_inner_texts() == ["ADR 2"]
    assert page.locator("[data-kind=names] .label").all_inner_texts() == ["ADR 9"]


@chromium_only
def test_the_map_counts_documents_and_counts_a_commit_once(repo, visit):
    repo.commit({f"many/file_{number}.py": "x\n" for number in range(12)}, "Add the modules")
    for number in range(4):
        repo.commit({"docs/guide.md": f"Step {number}.\n"}, f"Explain step {number}")
    page = visit(repo, "#?path=")

    docs, many = (page.locator(f".map a:has-text('{name}/')").bounding_box() for name in ("docs", "many"))

    assert docs["width"] * docs["height"] > 2 * many["width"] * many["height"]
    page.click(".map a:has-text('docs/')")
    expect(page.locator("main")).to_contain_text("4 recent commits")


@chromium_only
def test_a_records_own_file_leads_to_the_record(shop, visit):
    page = visit(shop, "#?path=docs/adr")
    assert page.locator(".entries small a").all_inner_texts() == ["ADR 1", "ADR 2", "ADR 9", "ADR 19"]

    page.click(".entries a:has-text('0002-store.md')")
    page.click(".notice:visible a")

    expect(page.locator("article:visible")).to_have_id("0002-store")


def test_on_a_phone_the_tiles_fill_the_map_and_the_list_has_what_the_map_lacks(shop, browser, visit):
    shop.commit({f"many/file_{number}.py": "x\n" for number in range(60)})
    page = visit(shop, "#?path=many", width=360, has_touch=True)

    whole, tiles = page.locator(".map").bounding_box(), [tile.bounding_box() for tile in page.locator(".map a").all()]

    area = sum(tile["width"] * tile["height"] for tile in tiles)
    assert area == pytest.approx(whole["width"] * whole["height"], rel=0.01)
    assert min(min(tile["width"], tile["height"]) for tile in tiles) >= 44
    assert page.locator(".entries a").count() == 60
    # Playwright's tap has no effect in Firefox.
    tile = page.locator(".map a").first
    (tile.tap if browser.browser_type.name == "chromium" else tile.click)()
    expect(page.locator("h1:visible")).to_contain_text("file_")


@chromium_only
def test_past_the_limit_of_files_the_governed_stay_and_the_rest_are_counted(shop, visit, monkeypatch):
    monkeypatch.setattr("gitwhy.limits.PAGE_FILES", 3)

    page = visit(shop, "#?path=")

    expect(page.locator(".notice:visible")).to_have_text("The page leaves out 5 files.")
    assert page.locator(".entries small").all_inner_texts() == ["3 files, 3 governed"]
