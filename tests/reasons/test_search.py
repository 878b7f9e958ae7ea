import subprocess
import sys

import pytest

from tests.support import Repo, ids, subjects


def test_one_section_of_a_long_record_is_the_excerpt(library):
    answer = library.why("how long are snapshots kept?")

    assert [(row["id"], row["section"], row["excerpt"]) for row in answer["decisions"]] == [
        ("0002-postgres", "Backups", "Snapshots are taken nightly and kept for a month.")
    ]


def test_docs_and_commits_answer_too_but_are_no_ruling(library):
    assert library.why("rollback")["related_documentation"][0]["excerpt"] == "A rollback restores the previous image."
    assert library.why("rollback")["answer_basis"] == "documentation"
    assert subjects(library.why("why is the retry delay so high?")["commits"]) == ["Raise maxRetryDelay"]
    assert library.why("codec")["answer_basis"] == "candidate"


def test_when_nothing_answers_it_says_so(library):
    answer = library.why("Why do we run builds on Kubernetes?")

    assert (answer["why"], answer["decisions"], answer["related_documentation"]) == ([], [], [])
    assert "answer_basis" not in answer


@pytest.mark.parametrize("question", ['"codec', "codec*", "NEAR(codec speed)", "-x codec", "c++", "codec) OR (speed"])
def test_query_syntax_is_searched_as_words(library, question):
    assert ids(library.why(question)["decisions"]) == ["0003-cpp"]


def test_the_index_follows_the_working_tree_but_never_quotes_an_edit_as_a_ruling(library):
    assert library.why("zeppelin")["decisions"] == []
    library.write({"docs/adr/0004-new.md": Repo.adr("Accepted", "Travel by zeppelin")})
    library.edit(Repo.JWT, "locally", "aboard a zeppelin")

    rows = {row["id"]: row for row in library.why("zeppelin")["decisions"]}

    assert rows["0004-new"]["authority"] == "candidate"
    assert "zeppelin" not in str(rows.get("0001-jwt"))


def test_many_docs_are_indexed_beside_a_first_refresh(library):
    library.commit({f"guide/page{number}.md": f"# Page\n\nAbout topic{number}.\n" for number in range(120)})

    assert library.why("refresh")["docs"] == 121
    assert library.why("topic77")["related_documentation"][0]["file"] == "guide/page77.md"


def test_a_wiki_checkout_is_searched(library):
    library.commit(
        {
            ".gitwhy.toml": '[docs]\nwiki = "wiki"\n',
            ".gitignore": "wiki\n",
            "wiki/Pager.md": "# Pager\n\nThe pager rotates weekly.\n",
        }
    )

    (row,) = library.why("pager")["related_documentation"]

    assert "rotates weekly" in library.why(row["evidence_refs"][0]["id"])["evidence"]["text"]


def test_commits_that_the_revision_cannot_reach_change_nothing(library):
    before = library.why("gateway bursts")
    library.git("switch", "-c", "side")
    library.commit({"x": "x"}, "Gateway bursts again")
    library.why("refresh")
    library.git("switch", "main")

    assert library.why("gateway bursts") == before


@pytest.mark.parametrize(("question", "also_unused"), [("why orders?", []), ("src/auth.py", ["numpy", "markdown_it"])])
def test_a_warm_question_loads_no_heavy_library(library, question, also_unused):
    # The installed copy may not be the one that the tests import, and each has a cache of its own.
    command = [sys.executable, "-X", "importtime", "-m", "gitwhy", question]
    subprocess.run(command, cwd=library.path, capture_output=True, check=True)

    loaded = subprocess.run(command, cwd=library.path, capture_output=True, text=True, check=True).stderr.split()

    assert {"sklearn", "scipy", "pygit2", "yaml", "pygments", "chardet", *also_unused}.isdisjoint(loaded)


@pytest.mark.parametrize(
    "record",
    [
        Repo.adr("Accepted", "Queue mail") + "\n| broker | cost |\n| --- | --- |\n| Beanstalk | low |\n",
        Repo.adr("Accepted", "Queue mail") + "\n```yaml\nbroker: beanstalk\n```\n",
        "---\ntags: [beanstalk, mail]\n---\n" + Repo.adr("Accepted", "Queue mail"),
        "# Beanstalk\n\nStatus: Accepted\n",
    ],
    ids=["table", "code", "tags", "title"],
)
def test_a_record_is_found_by_a_word_that_is_not_in_its_prose(governed, record):
    governed.commit({"docs/adr/0002-mail.md": record})

    assert ids(governed.why("beanstalk?")["decisions"]) == ["0002-mail"]
