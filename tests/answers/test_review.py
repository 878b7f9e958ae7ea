import pytest

from tests.support import Repo, ids

JWT = Repo.JWT


@pytest.fixture
def branch(governed):
    governed.commit({"docs/adr/0002-idea.md": Repo.adr("Proposed", "An idea", ["src/"])})
    governed.git("switch", "-c", "topic")
    return governed


def changes(answer):
    return [(row["id"], row["change"]) for row in answer["decision_changes"]]


def test_a_pull_requests_whole_life(team):
    ann, bob, _ = team
    ann.git("switch", "-c", "topic")
    record = ann.fill_in(ann.why("decision", "new", "Sign every request", "--scope", "src/auth.py"))
    ann.commit()
    assert record not in str(ann.why("review"))
    ann.why("decision", "confirm", record)
    ann.commit()
    ann.git("push", "origin", "topic")
    ann.why("sync")

    bob.git("fetch")
    bob.why("sync")
    bob.git("switch", "topic")
    assert changes(bob.why("review")) == [(record, "added")]
    for command in (
        "switch main",
        "merge --squash topic",
        "commit -m Squash",
        "push origin main :topic",
        "switch -c later",
    ):
        bob.git(*command.split())
    bob.commit({"src/auth.py": Repo.lines("rewritten")})

    answer = bob.why("review", "--fail-on", "stale", status=1)
    assert ids(answer["decisions"]) == ids(answer["going_stale"]) == [record]
    assert answer["decisions"][0]["acceptance"]["via"] == "confirm"
    assert bob.run("review", "--fail-on", "withdrawn").status == 0


@pytest.mark.parametrize(
    ("files", "change"),
    [
        ({JWT: Repo.adr("Deprecated", paths=["src/auth.py"])}, "withdrawn"),
        ({JWT: Repo.adr("Proposed", paths=["src/auth.py"])}, "withdrawn"),
        ({JWT: None}, "deleted"),
        ({".gitwhy.toml": '[records]\nexclude = ["docs/adr"]\n'}, "deleted"),
        ({JWT: Repo.adr("Accepted", paths=["src/pay.py"])}, "rescoped"),
        ({JWT: Repo.adr("Accepted", paths=["src/auth.py"], text="Anything goes.")}, "amended"),
    ],
)
def test_a_change_cannot_exempt_itself(branch, files, change):
    branch.commit(files | {"src/auth.py": Repo.lines("auth", 21)})

    answer = branch.why("review", "--fail-on", "governed", status=1)

    assert [(row["id"], row["files"], row["decision"]) for row in answer["decisions"]] == [
        ("0001-jwt", ["src/auth.py"], "Services verify signed tokens locally.")
    ]
    assert changes(answer) == [("0001-jwt", change)]
    assert "0002-idea" not in str(answer)
    assert branch.run("review", "--fail-on", "withdrawn").status == (change != "amended")


def test_a_change_cannot_predate_a_ruling_or_escape_it_by_a_rename(branch):
    branch.move("src/pay.py", "lib/pay.py")
    branch.git("switch", "main")
    branch.why("decision", "confirm", "2")
    branch.commit()
    branch.git("switch", "topic")

    answer = branch.why("review")

    assert [(row["id"], row["files"]) for row in answer["decisions"]] == [("0002-idea", ["src/pay.py"])]
    assert changes(answer) == []


def test_the_staged_change_is_reviewed_and_nothing_is_written(branch):
    branch.why("decision", "confirm", "2")
    branch.write({"src/auth.py": Repo.lines("new")})
    branch.git("add", "--all")
    branch.write({"src/pay.py": "unstaged"})
    before = branch.git("count-objects"), (branch.path / ".git/index").read_bytes()

    answer = branch.why("review", "--staged")

    assert (ids(answer["going_stale"]), changes(answer), answer["changed_files"]) == (
        ["0001-jwt"],
        [("0002-idea", "accepted")],
        2,
    )
    assert (branch.git("count-objects"), (branch.path / ".git/index").read_bytes()) == before


def test_a_shallow_checkout_fails_with_the_remedy(branch, tmp_path):
    branch.commit({"src/auth.py": Repo.lines("auth", 21)})

    assert "fetch-depth" in branch.clone(tmp_path / "one", "--depth=1").refused("review")
    assert "fetch-depth" in branch.clone(tmp_path / "apart", "--depth=1", "--no-single-branch").refused(
        "review", "origin/main"
    )
    assert "fetch-depth" in branch.clone(tmp_path / "two", "--depth=2").refused(
        "review", "HEAD~1", "--fail-on", "stale"
    )


def test_the_comment_has_its_marker_and_stays_within_githubs_limit(repo):
    repo.commit(
        {f"adr/{number:04}-x.md": Repo.adr("Accepted", "<@>" * 99, ["**"], "&" * 900) for number in range(1, 61)}
    )
    repo.commit({f"{'<' * 200}/{'>' * 200}{number}": "" for number in range(30)})

    comment = repo.run("review", "HEAD~1", "--format", "markdown").out

    assert comment.startswith("<!-- gitwhy-review -->\n### git why: 60 decisions cover this change")
    assert len(comment.encode()) < 65_536
