"""The page ranks records as the command line does."""

import pytest

from gitwhy.reasons.judge import Task, fitted_weights
from tests.report.browsers import chromium_only
from tests.support import ROOT, Repo

RECORDS = {
    "Handling time": "Deadlines are converted to slots, because clocks drift.\n\nThe horizon limits how far ahead.",
    "Use the Handle pattern": "Effects are modelled by a record of functions, so that tests can replace them.",
    "Use Bun as the toolchain": "Bun installs and tests faster than Node.js.\n\nPackages still target Node.js.",
    "Naming conventions for events": "Every event is named after its subdomain.\n\nA name ends with a version.",
    "Retry policies": "A `retryBudget` caps the attempts. Clients stop when the directory service is down.",
    "Données créées à la volée": "Les données sont créées au démarrage. 缓存策略 applies.",
    "Logging": "Tracers write JSON.\n\nEach line has the time.\n\nEvents get a name.\n\nTests read the logs.",
}
QUESTIONS = {
    "How do we handle time?": 1,
    "why convert a deadline": 1,
    "modelling an effect": 2,
    "Why is Bun the toolchain?": 3,
    "naming convention": 4,
    "which policy for retrying": 5,
    "retry_budget": 5,
    "why stopping on the folder service": 5,
    "donnees creees": 6,
    "缓存": 6,
}


@pytest.fixture
def library(repo):
    records = enumerate(RECORDS.items(), 1)
    repo.commit({f"docs/adr/000{n}.md": Repo.adr("Accepted", title, text=text) for n, (title, text) in records})
    return repo


def in_page(page, question):
    page.fill(".search", question)
    return page.locator(".results h2 a").evaluate_all("links => links.map(link => link.hash.slice(1))")


def in_terminal(repo, question):
    return [row["id"] for row in repo.why(question.rstrip("?") + "?")["decisions"]]


def test_a_question_finds_its_record_in_any_form_of_its_words(library, visit):
    page = visit(library)

    for question, number in QUESTIONS.items():
        assert in_page(page, question)[:1] == in_terminal(library, question)[:1] == [f"000{number}"], question


@chromium_only
def test_a_record_in_force_comes_before_the_one_that_it_replaced(repo, visit):
    repo.commit({
        "docs/adr/0001.md": Repo.adr("Superseded by ADR-0002", "Store orders in Mongo", text="Mongo needs no schema."),
        "docs/adr/0002.md": Repo.adr("Accepted", "Use Postgres", text="Reports need joins."),
    })  # fmt: skip

    assert in_page(visit(repo), "why mongo") == in_terminal(repo, "why mongo") == ["0002", "0001"]


@chromium_only
def test_the_page_follows_the_judge_when_it_is_fitted_again(library, visit, monkeypatch):
    for weight, first in ((50, "0004"), (-50, "0007")):
        monkeypatch.setitem(fitted_weights()[Task.DOCUMENT], "in title", weight)

        assert in_page(visit(library), "named events")[0] == in_terminal(library, "named events")[0] == first


def test_the_page_computes_each_feature_that_the_judge_weighs():
    script = (ROOT / "gitwhy/report/assets/ranking.js").read_text()
    names = [name for name in fitted_weights()[Task.DOCUMENT] if f'"{name}":' not in script]

    # That one needs the passages' letters, which would double the page.
    assert {name for name in names if f" {name}: " not in script} <= {"spelled in quote"}
