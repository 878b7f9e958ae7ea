"""The second process of a first question changes who does the work, and never the answer."""

import os
import subprocess
import sys

import pytest

from gitwhy.cache.memo import Memo, Share
from gitwhy.context.marks import MarkFinder
from gitwhy.context.opened import open_repository
from gitwhy.ledger.drift import DriftMeter
from gitwhy.records import loading
from gitwhy.search import index
from tests.support import Repo

pytestmark = pytest.mark.skipif((os.cpu_count() or 1) == 1, reason="needs two cores")


@pytest.fixture
def large(repo):
    repo.commit({f"src/part_{number}.py": Repo.lines(f"part{number}", 2) for number in range(310)})
    repo.commit({"src/tokens.py": "def verify_signed_tokens(services):\n    return services\n"}, "Verify tokens")
    repo.commit({"src/tokens.py": "def verify_signed_tokens(services):\n    return list(services)\n"}, "Fix a crash")
    return repo


def not_in_this_process(*_):
    pytest.fail("the second process should have done this")


def answered_alone(repo, monkeypatch, *words):
    with monkeypatch.context() as patch:
        patch.setattr("os.cpu_count", lambda: 1)
        answer = repo.why(*words, "--timeout", 600)
    repo.forget()
    return answer


def let_the_helper_finish_at(monkeypatch, stage):
    """Holds the question before the first piece of some work until the second process ends, however slow that is."""
    started, start, in_pieces = [], subprocess.Popen.__init__, Memo.in_pieces

    def noted(process, command, *args, **options):
        start(process, command, *args, **options)
        if command[0] == sys.executable:
            started.append(process)

    def held(memo, items, size, work):
        for piece in in_pieces(memo, items, size, work):
            if work == stage:
                if stage == "Reading records":
                    # It would go on to wait for the question's look through the tree.
                    started[0].stdin.close()
                assert started[0].wait(120) == 0
            yield piece

    monkeypatch.setattr(subprocess.Popen, "__init__", noted)
    monkeypatch.setattr(Memo, "in_pieces", held)


@pytest.mark.parametrize("words", [["src/tokens.py"], ["src/tokens.py", "--brief"]])
def test_the_second_process_does_the_sample_and_the_diffs_and_the_answer_is_the_same(large, monkeypatch, words):
    large.commit({Repo.JWT: Repo.adr("Accepted")})
    alone = answered_alone(large, monkeypatch, *words)
    monkeypatch.setattr("gitwhy.linking.index.updated", not_in_this_process)
    monkeypatch.setattr("gitwhy.tracing.lines.surviving._diff", not_in_this_process)

    assert large.why(*words, "--timeout", 600) == alone


@pytest.mark.parametrize(
    ("words", "stage", "owner", "step"),
    [
        (["src"], "Reading records", loading, "_parsed"),
        (["src"], "Reading comments", MarkFinder, "_parsed"),
        (["why are tokens signed?"], "Indexing documents", index, "page_terms"),
        ([], "Measuring staleness", DriftMeter, "_keep"),
    ],
)
def test_the_question_skips_what_the_second_process_has_done(large, monkeypatch, words, stage, owner, step):
    records = {f"docs/adr/00{n}-rule.md": Repo.adr("Accepted", f"Sign tokens {n}") for n in range(10, 40)}
    citing = {f"src/citing_{n}.py": f"# See ADR-{n}.\nvalue = {n}\n" for n in range(10, 40)}
    large.commit({**records, **citing, "docs/guide.md": "# Guide\n\nTokens are signed so that none is forged.\n"})
    alone = answered_alone(large, monkeypatch, *words)
    let_the_helper_finish_at(monkeypatch, stage)
    monkeypatch.setattr(owner, step, not_in_this_process)

    assert large.why(*words, "--timeout", 600) == alone


def test_a_first_search_is_helped_after_another_question_and_without_records(repo, monkeypatch):
    repo.commit({f"docs/guide_{n}.md": f"# Guide\n\nAbout {'quotas' if n == 7 else 'others'}.\n" for n in range(110)})
    repo.why("docs/guide_1.md")
    let_the_helper_finish_at(monkeypatch, "Indexing documents")
    monkeypatch.setattr(index, "page_terms", not_in_this_process)

    assert [row["file"] for row in repo.why("quotas", "--timeout", 600)["related_documentation"]] == ["docs/guide_7.md"]


def test_the_two_processes_take_the_same_pieces_from_opposite_ends(repo):
    def pieces(opened):
        found = []
        for opened.memo.share in (Share.FRONT, Share.BACK):
            found.append(list(opened.memo.in_pieces("abcde", 2, "Spelling")))
        return found

    assert open_repository(pieces, cwd=str(repo.path)) == [["ab", "cd", "e"], ["e", "cd", "ab"]]


def test_where_the_documents_turn_out_to_be_no_records_neither_waits_for_the_other(large):
    large.commit({"docs/0001-notes.md": "# Notes\n\nNothing was decided.\n"})

    answer = large.why("src/tokens.py", "--timeout", 60)

    assert (answer["has_records"], "incomplete" in answer) == (False, False)


@pytest.mark.parametrize("timeout", ["1e12", "inf"])
def test_a_question_with_all_the_time_in_the_world_can_wait_for_it(large, timeout):
    large.commit({Repo.JWT: Repo.adr("Accepted")})

    assert large.why("src/tokens.py", "--timeout", timeout)["origin_story"]["commit_count"] == 2


@pytest.mark.parametrize("python", ["/bin/false", "/no/such/python"])
def test_if_the_second_process_fails_the_question_does_it_all(large, monkeypatch, python):
    large.commit({Repo.JWT: Repo.adr("Accepted", paths=["src/tokens.py"])})
    monkeypatch.setattr("sys.executable", python)

    answer = large.why("src/tokens.py", "--timeout", 600)

    assert (len(answer["decisions"]), answer["origin_story"]["commit_count"], "incomplete" in answer) == (1, 2, False)
