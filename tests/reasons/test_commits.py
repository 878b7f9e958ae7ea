import pytest

from tests.support import Repo, subjects


@pytest.fixture
def shop(repo):
    repo.commit({"pyproject.toml": 'needs = [\n  "idna>=2.5",\n]\n', "src/pay.py": Repo.lines("pay")}, "Open the shop")
    repo.commit({"src/cart.py": Repo.lines("cart")}, "Keep totals below the card limit\n\nSee the table below.")
    repo.commit({"src/auth.py": Repo.lines("qop")}, "Make qop options optional")
    return repo


def test_a_question_about_a_line_is_answered_by_the_commit_that_wrote_it(shop):
    shop.edit("pyproject.toml", "idna>=2.5", "idna>=2.5,<4")
    shop.commit(message="Guard against the next major release")

    first = shop.why("why is idna pinned below 4")["commits"][0]

    assert first["subject"] == "Guard against the next major release"
    assert first["wrote"] == {"file": "pyproject.toml", "line": 2, "text": '"idna>=2.5,<4",'}
    assert "pyproject.toml:2" in shop.run("why is idna pinned below 4").out


def test_a_hit_holds_what_the_question_is_about(shop):
    shop.commit({"src/text.py": "x\n"}, "Stop requiring chardet\n\nIts licence doesn't suit some users.")

    assert subjects(shop.why("why is chardet no longer required")["commits"]) == ["Stop requiring chardet"]


def test_what_a_commit_changed_tells_two_like_messages_apart(shop):
    shop.commit({"src/a.py": "# The warehouse scanner drops idle sockets.\nTIMEOUT = 5\n"}, "Lower the network timeout")
    shop.commit({"src/b.py": "TIMEOUT = 9\n"}, "Raise the network timeout")

    found = shop.why("why does the warehouse scanner have its own network timeout?")["commits"]

    assert subjects(found) == ["Lower the network timeout", "Raise the network timeout"]


def test_a_kindred_word_finds_a_commit(shop):
    shop.commit({"src/disk.py": "x\n"}, "Fix a segfault when the spool folder is missing")

    assert len(shop.why("crash in the spool directory?")["commits"]) == 1


def test_the_excerpt_starts_where_the_answer_does(shop):
    aside = "Rename the helpers, move the tables to a module of their own and update the docs. " * 3
    shop.commit({"src/tax.py": "x\n"}, f"Rework taxes\n\n{aside}Rounding is per line because auditors add lines.")

    assert shop.why("why is rounding per line?")["commits"][0]["excerpt"].startswith("Rounding is per line")


def test_a_records_own_commit_is_no_further_evidence(shop):
    shop.commit({"adr/0001-queue.md": Repo.adr("Accepted", "Queue the invoices")}, "Add ADR on the invoice queue")
    shop.commit({"src/queue.py": "x\n"}, "Send invoices through a queue")

    answer = shop.why("why queue invoices?")

    assert (len(answer["decisions"]), subjects(answer["commits"])) == (1, ["Send invoices through a queue"])


def test_copies_of_one_doc_count_once(shop):
    page = "# Deploying\n\nA rollback restores the previous image.\n"
    shop.commit({"docs/deploy.md": page, "docs/v1/deploy.md": page, "docs/v2/deploy.md": page + "\n## More\n\nNew.\n"})

    assert [row["file"] for row in shop.why("rollback?")["related_documentation"]] == ["docs/deploy.md"]


def test_a_partial_clone_is_searched_without_fetching_its_diffs(shop, tmp_path):
    shop.commit({"src/cart.py": "x\n"}, "Empty the cart")
    shop.git("config", "uploadpack.allowFilter", "true")
    partial = shop.clone(tmp_path / "partial", "--filter=blob:none")
    before = partial.git("count-objects", "-v")

    assert subjects(partial.why("why are card totals kept below a ceiling?")["commits"])[0].startswith("Keep totals")
    assert partial.git("count-objects", "-v") == before
