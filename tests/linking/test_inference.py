import pytest

from tests.support import Repo, ids


@pytest.fixture
def unscoped(repo):
    repo.commit(
        {
            "src/Limiter.java": "class RateLimiter { TokenBucket bucket; int refillRate; "
            "boolean throttle(Tenant tenant) "
            "{} }\n",
            "src/Invoice.java": "class Invoice { Money total; Currency currency; void print() {} }\n",
            "src/Mailer.java": "class Mailer { Smtp server; void send(Message message) {} }\n",
        }
    )
    repo.commit(
        {
            "adr/0001-record.md": Repo.adr(
                "Accepted", "Record architecture decisions", text="We keep short records of each one."
            ),
            "adr/0002-limit.md": Repo.adr(
                "Accepted",
                "Rate limit each tenant",
                text="A `TokenBucket` with a fixed `refillRate` throttles every tenant.",
            ),
        }
    )
    return repo


def test_an_inference_shows_the_record_with_its_reason_and_never_governs(unscoped):
    answer = unscoped.why("src/Limiter.java")

    assert [(row["id"], row["matched_by"], row["currency"]) for row in answer["related"]] == [
        ("0002-limit", "inferred", "uncheckable")
    ]
    assert "TokenBucket" in answer["related"][0]["match_reason"]
    assert (answer["decisions"], answer["alignment"]["uncheckable_count"], answer["alignment"]["score"]) == (
        [],
        1,
        "none",
    )
    assert "related" not in unscoped.why("src/Invoice.java")


def test_an_applied_scope_governs_once_it_is_committed(unscoped):
    assert [each["patterns"] for each in unscoped.why("decision", "scope")["suggestions"]] == [[], ["src/Limiter.java"]]
    assert unscoped.git("status", "--short") == ""

    unscoped.why("decision", "scope", "2", "--pick", "src/Limiter.java")
    assert unscoped.governing("src/Limiter.java") == []
    unscoped.commit()

    assert unscoped.governing("src/Limiter.java") == ["0002-limit"]


@pytest.mark.parametrize(("typed", "governing"), [("y\n", ["0002-limit"]), ("n\n", []), ("\n", [])])
def test_apply_asks_about_each_guess_and_writes_only_those_picked(unscoped, typing, typed, governing):
    typing(typed)

    assert unscoped.run("decision", "scope", "--apply").status == 0
    unscoped.commit()

    assert unscoped.governing("src/Limiter.java") == governing


def test_without_a_terminal_no_guess_is_written_unless_it_is_named(unscoped):
    assert "--pick" in unscoped.refused("decision", "scope", "--apply")
    assert "not suggested" in unscoped.refused("decision", "scope", "2", "--pick", "src/")
    assert "one record" in unscoped.refused("decision", "scope", "--pick", "src/Limiter.java")
    assert unscoped.git("status", "--short") == ""


def test_a_review_mentions_a_likely_record(unscoped):
    unscoped.commit({"src/Limiter.java": unscoped.read("src/Limiter.java") + "\n"})

    assert ids(unscoped.why("review", "HEAD~1")["related"]) == ["0002-limit"]


@pytest.mark.parametrize(
    ("paths", "pattern"),
    [
        (["limits/Bucket.java", "limits/Refill.java", "limits/inner/Tenant.java"], "src/limits/"),
        (["LoginLimiter.java", "SearchLimiter.java", "UploadLimiter.java"], "src/*Limiter*.java"),
    ],
)
def test_files_that_belong_together_are_suggested_as_one_pattern(unscoped, paths, pattern):
    code = unscoped.read("src/Limiter.java")
    others = {f"src/Other{letter}.java": f"class Other {{ Colour {letter}shade; }}\n" for letter in "abcde"}
    unscoped.commit({"src/Limiter.java": None, **others, **{f"src/{path}": f"{code}// {path}\n" for path in paths}})

    assert unscoped.why("decision", "scope", "2", "--pick", pattern)["suggestions"][0]["patterns"] == [pattern]
    unscoped.commit()
    assert [unscoped.governing(f"src/{path}") for path in paths] == [["0002-limit"]] * len(paths)
    assert unscoped.governing("src/Mailer.java") == []
