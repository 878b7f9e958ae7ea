import pytest

from gitwhy.source.comments import Comment
from gitwhy.source.rationale import marked

REASON = "We sleep here because the vendor rate-limits bursts."


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.py", 'x = "# not a comment because it is a string"\n# {}\n'),
        ("a.c", "#include <a.h>\n/* {} */\n"),
        ("a.ts", "let a = 1;\n// {}\n"),
        ("a.go", "package a\n// {}\n"),
        ("a.rb", "a = 1\n# {}\n"),
        ("a.sql", "select 1;\n-- {}\n"),
        ("a.html", "<p>x</p>\n<!-- {} -->\n"),
        ("Makefile", "A = 1\n# {}\n"),
        ("deploy", "#!/bin/sh\n# {}\n"),
    ],
)
def test_a_comment_that_gives_a_reason_answers_where_no_commit_does(repo, path, text):
    repo.commit({path: text.format(REASON)})

    answer = repo.why(path)

    assert [(row["line"], row["text"]) for row in answer["code_rationale"]] == [(2, REASON)]
    assert answer["answer_basis"] == "rationale"


def test_licences_api_docs_and_narration_are_no_rationale(repo):
    repo.commit(
        {
            "a.py": "# Copyright 2024. Licensed under MIT, so that you may use it; otherwise ask.\n\n\ndef f():\n"
            '    """Returns True if it is set, False otherwise, so that callers can branch."""\n'
            "    # loop over all the items\n"
        }
    )

    assert "code_rationale" not in repo.why("a.py")


def test_comments_give_way_to_a_commit_that_explains(repo):
    repo.commit({"a.py": f"# {REASON}\n"}, "Add a pause\n\nThe vendor blocked us twice last week.")

    assert "code_rationale" not in repo.why("a.py")
    assert repo.why("a.py", "--full")["code_rationale"]


@pytest.mark.parametrize(
    ("text", "gives_reason"),
    [
        ("Flush first, otherwise the last line is lost.", True),
        ("Return the name of the user.", False),
        ("NOTE: this is the main loop.", False),
        ("TODO drop this because it is slow.", False),
        ("retry(because, it, is, slow);", False),
    ],
)
def test_a_comment_gives_a_reason_only_where_it_tells_why(repo, text, gives_reason):
    repo.commit({"a.py": f"# {text}\nrun()\n"})

    assert ("code_rationale" in repo.why("a.py")) == gives_reason


def test_a_marked_remark_runs_to_the_next_marker_or_blank_line():
    comment = Comment(10, ["WHY: It is", "slow.", "DECISION: Keep it.", "", "More.", "WHY: x"], False)

    assert [remark[:3] for remark in marked([comment])] == [
        (10, 11, "WHY: It is slow."),
        (12, 12, "DECISION: Keep it."),
    ]


def test_a_long_comment_is_quoted_from_the_paragraph_that_explains(repo):
    repo.commit({"a.py": f"# {'Some words. ' * 50}\n#\n# {REASON}\nrun()\n"})

    assert [row["text"] for row in repo.why("a.py")["code_rationale"]] == [REASON]
