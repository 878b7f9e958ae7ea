import pytest

from tests.support import Repo

JWT = Repo.JWT
FILES = [
    "setup.py",
    "sub/setup.py",
    "app/[id]/page.tsx",
    "app/i/page.tsx",
    "src/a.py",
    "src/b.ts",
    "src/old/c.py",
    "tests/t.py",
]


def covered(repo, files=FILES):
    return [path for path in files if repo.governing(path)]


@pytest.mark.parametrize(
    ("patterns", "expected"),
    [
        (["setup.py"], ["setup.py"]),
        (["app/[id]/page.tsx"], ["app/[id]/page.tsx"]),
        (["app/[id]/**"], ["app/[id]/page.tsx"]),
        (["./src/*.{py,ts}"], ["src/a.py", "src/b.ts"]),
        (["*.py", "!tests/", "!setup.py"], ["sub/setup.py", "src/a.py", "src/old/c.py"]),
        (["src", "!src/old", "src/old/c.py"], ["src/a.py", "src/b.ts", "src/old/c.py"]),
    ],
)
def test_a_tracked_path_is_literal_and_any_other_is_a_pattern(repo, patterns, expected):
    repo.commit(dict.fromkeys(FILES, "x\n") | {JWT: Repo.adr("Accepted", paths=patterns)})

    assert covered(repo) == expected


def test_a_pattern_covers_files_that_do_not_exist_yet(repo):
    repo.commit({JWT: Repo.adr("Accepted", paths=["src/new/"])})

    assert repo.governing("src/new/later.py") == ["0001-jwt"]


def test_a_text_names_a_file_only_beyond_doubt(repo):
    text = "See `a.py`, [this](../../src/old/), `page.tsx`, `src/` and [the guide](../guide.md).\n\n```\nsrc/b.ts\n```"
    repo.commit(dict.fromkeys([*FILES, "docs/guide.md"], "x\n") | {JWT: Repo.adr("Accepted", text=text)})

    assert repo.jwt()["scope"] == ["src/a.py", "src/old"]
    assert repo.why("src/a.py")["decisions"][0]["matched_by"] == "named"


def test_a_file_deleted_before_acceptance_is_no_scope(repo):
    repo.commit({"src/gone.py": "x\n"})
    repo.commit({"src/gone.py": None})
    repo.commit({JWT: Repo.adr("Accepted", text="We removed src/gone.py.")})

    assert (repo.jwt()["scope"], repo.jwt()["currency"]) == ([], "uncheckable")


def test_a_committed_comment_that_cites_the_record_binds(repo):
    binding = {
        "a.py": "# See ADR-1\n",
        "b.go": "// @adr 0001\npackage b\n",
        "c.js": "/* docs/adr/0001-jwt.md */\n",
        "d.sql": "-- per 0001-jwt\n",
    }
    others = {
        "e.py": "# https://github.com/other/repo/blob/main/docs/adr/0001-jwt.md (ADR 1)\n", "f.py": 'x = "ADR-1"\n',
        "g.py": "# ADR-10\n", "h.py": "# See cosmos-sdk ADR-001\n", "i.py": "",
    }  # fmt: skip
    repo.commit(binding | others | {JWT: Repo.adr("Accepted")})
    repo.write({"i.py": "# ADR-1\n"})

    assert covered(repo, binding | others) == list(binding)
    assert repo.why("a.py")["decisions"][0]["matched_by"] == "cited"


def test_a_citation_added_or_removed_later_is_noticed(repo):
    repo.commit({"a.py": "x = 1\n", JWT: Repo.adr("Accepted")})
    assert repo.governing("a.py") == []
    repo.commit({"a.py": "x = 1  # ADR-1\n"})
    assert repo.jwt()["staleness"] == 0
    repo.commit({"a.py": "x = 1\n"})
    assert repo.governing("a.py") == []


@pytest.mark.parametrize(
    "record", [Repo.adr("Accepted", paths=["src/auth.py"]), Repo.adr("Accepted", text="It is in `auth.py`.")]
)
def test_scope_follows_committed_renames(repo, record):
    repo.commit({"src/auth.py": Repo.lines("auth"), JWT: record})
    repo.move("src/auth.py", "src/login.py")
    repo.move("src/login.py", "lib/session.py")
    repo.commit({"src/login.py": "another = 1\n"})

    assert covered(repo, ["src/login.py", "lib/session.py"]) == ["lib/session.py"]
    assert repo.jwt()["staleness"] == 0


def test_a_folder_that_moves_whole_takes_its_future_files_along(repo):
    repo.commit({"src/pay/a.py": Repo.lines("a"), JWT: Repo.adr("Accepted", paths=["src/pay/"])})
    repo.move("src/pay", "src/billing")

    assert repo.governing("src/billing/new.py") == ["0001-jwt"]
