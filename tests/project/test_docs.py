"""The manual works as printed."""

import json
import os
import re
import runpy
import shutil
import subprocess

import pytest
import yaml

from gitwhy.settings import parse_settings
from tests.support import ROOT, Repo

DOCS = ROOT / "docs"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(), re.S)


def shell(repo, script, **env):
    return subprocess.run(
        ["bash", "-e", "-c", script], cwd=repo.path, env=os.environ | env, capture_output=True, text=True
    )


def test_the_generated_pages_are_current():
    for name, text in runpy.run_path(str(DOCS / "generate.py"))["generated"]().items():
        assert (DOCS / name).read_text(encoding="utf-8") == text, "run `python docs/generate.py`"


def test_links_lead_to_a_file_and_a_heading():
    for page in (*ROOT.glob("*.md"), *DOCS.glob("*.md")):
        for link, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]+))?\)", page.read_text()):
            target = page.parent / link if link else page
            assert target.exists(), (page, link)
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", target.read_text().lower())
                assert anchor in [re.sub(r"[^\w ]", "", each).replace(" ", "-") for each in headings], (page, anchor)


def test_the_example_settings_are_valid():
    assert parse_settings(blocks("settings.md", "toml")[0].encode()).wiki == "wiki"


def test_the_five_minute_start(team):
    ann, _, remote = team
    tokens = Repo.adr("Accepted", "Rotate tokens", text="We call `rotate_token` in `refresh_token`.")
    ann.commit({Repo.JWT: None, "docs/adr/0001-rotate-tokens.md": tokens, "src/retry.py": "def backoff(attempt):\n"})
    ann.commit({"src/retry.py": "def backoff(attempt):\n    return max(7, 2**attempt)\n"})

    first = shell(ann, "".join(re.findall(r"(?m)^\$ (.*\n)", "".join(blocks("start.md", "console")))))
    ann.fill_in(ann.rows()["0002-back-off-exponentially"])
    then = shell(ann, "".join(blocks("start.md", "sh")))

    assert (first.returncode, then.returncode, first.stderr + then.stderr) == (0, 0, "")
    assert ann.governing("src/retry.py") == ["0002-back-off-exponentially"]
    assert len(remote.notes()) == 1


@pytest.mark.skipif(not shutil.which("ssh-keygen"), reason="needs ssh-keygen on PATH")
def test_five_lines_set_up_approvers(team):
    ann, bob, _ = team
    (set_up,) = blocks("team.md", "sh")

    done = shell(ann, f"mkdir ~/.ssh\nssh-keygen -q -t ed25519 -N '' -f ~/.ssh/id_ed25519\n{set_up}git push -q")
    ann.why("decision", "confirm", "1", "--no-edit")
    ann.why("sync")
    bob.git("pull")

    assert (done.returncode, len(set_up.splitlines())) == (0, 5)
    assert "counts: signed by ann@example.com" in bob.run("sync").out


@pytest.fixture
def request_on(team):
    """A remote whose pull request rewrites a governed file."""
    ann, _, remote = team
    ann.why("decision", "confirm", "1")
    ann.commit()
    ann.git("push", "origin", "main")
    ann.why("sync")
    ann.git("switch", "-c", "topic")
    ann.commit({"src/auth.py": Repo.lines("rewritten")})
    ann.git("switch", "--detach", "main")
    ann.git("merge", "--no-ff", "--no-edit", "topic")
    ann.git("push", "origin", "HEAD:refs/pull/1/merge", "topic:refs/merge-requests/1/head")
    return remote


def checked_out(folder, url, ref, *more):
    """As runners do it: init, fetch, and a detached checkout, with no identity."""
    runner = Repo.create(folder)
    runner.git("remote", "add", "origin", url)
    runner.git("fetch", "--no-tags", "origin", f"+{ref}:refs/remotes/change", *more)
    runner.git("checkout", "--detach", "refs/remotes/change")
    runner.git("config", "--global", "--remove-section", "user")
    return runner


@pytest.mark.parametrize(
    ("existing", "call"),
    [("", "api repos/o/r/issues/1/comments -F"), ("7 8", "api -X PATCH repos/o/r/issues/comments/7 -F")],
)
@pytest.mark.parametrize("recipe", ["docs/ci/github.yml", "action.yml"])
def test_the_github_recipe_and_the_action(request_on, tmp_path, existing, call, recipe):
    runner = checked_out(
        tmp_path / "runner", request_on.path, "refs/pull/1/merge", "+refs/heads/*:refs/remotes/origin/*"
    )
    written = yaml.safe_load((ROOT / recipe).read_text())
    steps = [step["run"] for step in (written.get("runs") or written["jobs"]["review"])["steps"][2:]]
    gh = f'gh() {{ case $2 in user) false ;; --paginate) printf "%s\\n" {existing} ;; *) echo "$*" ;; esac; }}\n'
    env = {
        "GITHUB_BASE_REF": "main",
        "GITHUB_REPOSITORY": "o/r",
        "PR": "1",
        "GATES": "violated stale",
        "RUNNER_TEMP": str(tmp_path),
        "GITHUB_STEP_SUMMARY": str(tmp_path / "summary"),
    }

    review, comment, gate = (shell(runner, gh + step, **env) for step in steps)

    assert (review.returncode, comment.returncode, gate.returncode) == (0, 0, 1)
    assert "Use JWT" in (tmp_path / "summary").read_text()
    assert comment.stdout.startswith(call)
    assert gate.stdout.startswith("::warning file=src/auth.py")

    runner.git("checkout", "--detach", "origin/main")
    review, comment, gate = (shell(runner, gh + step, **env) for step in steps)

    assert (bool(comment.stdout), gate.returncode) == (bool(existing), 0)


@pytest.mark.skipif(not shutil.which("jq"), reason="needs jq on PATH")
@pytest.mark.parametrize(("user", "ours"), [("echo ann", 3), ("echo '{}'; return 1", 4)], ids=["personal", "app"])
@pytest.mark.parametrize("recipe", ["docs/ci/github.yml", "action.yml"])
def test_the_comment_that_is_updated_is_that_of_the_tokens_owner(repo, recipe, user, ours):
    marker = "<!-- gitwhy-review -->"
    written = [("eve", "User", marker), ("ann", "User", "Hello"), ("ann", "User", marker), ("ci[bot]", "Bot", marker)]
    comments = [
        {"id": number, "user": {"login": login, "type": kind}, "body": body}
        for number, (login, kind, body) in enumerate(written, 1)
    ]
    repo.write({"comments.json": json.dumps(comments)})
    parsed = yaml.safe_load((ROOT / recipe).read_text())
    step = (parsed.get("runs") or parsed["jobs"]["review"])["steps"][3]["run"]
    gh = f'gh() {{ case $2 in user) {user} ;; --paginate) jq "$5" comments.json ;; *) echo "$*" ;; esac; }}\n'

    assert shell(repo, gh + step, GITHUB_REPOSITORY="o/r").stdout.startswith(
        f"api -X PATCH repos/o/r/issues/comments/{ours} "
    )


def test_the_gitlab_recipe_leaves_an_empty_report_on_the_default_branch(repo):
    job = yaml.safe_load((DOCS / "ci/gitlab.yml").read_text())["git-why-base"]

    shell(repo, "\n".join(job["script"]))

    assert json.loads(repo.read(job["artifacts"]["reports"]["codequality"])) == []


@pytest.mark.parametrize("pipeline", ["branch", "merge request"])
@pytest.mark.parametrize("from_fork", [False, True])
def test_the_gitlab_recipe(request_on, tmp_path, from_fork, pipeline):
    origin = request_on.clone(tmp_path / "fork.git", "--mirror") if from_fork else request_on
    if from_fork:
        origin.git("update-ref", "-d", "refs/notes/gitwhy")
    runner = checked_out(tmp_path / "runner", origin.path, "refs/merge-requests/1/head")
    script = "\n".join(yaml.safe_load((DOCS / "ci/gitlab.yml").read_text())["git-why"]["script"])

    of_request = {
        "CI_MERGE_REQUEST_PROJECT_ID": "1",
        "CI_MERGE_REQUEST_TARGET_BRANCH_NAME": "main",
        "CI_MERGE_REQUEST_PROJECT_URL": str(request_on.path).removesuffix(".git"),
    }
    of_branch = {"GITWHY_TARGET": str(request_on.path)} if from_fork else {}

    done = shell(
        runner,
        script,
        CI_PROJECT_ID=str(1 + from_fork),
        CI_DEFAULT_BRANCH="main",
        **(of_branch if pipeline == "branch" else of_request),
    )

    assert "Going stale" in runner.read("gl-code-quality-report.json")
    assert (done.returncode, done.stderr.splitlines()[-1]) == (1, "Failed on: stale")
    assert "Use JWT" in runner.read("review.md")
    assert runner.notes() == request_on.notes()


@pytest.mark.skipif(not shutil.which("actionlint"), reason="needs actionlint on PATH")
def test_the_workflow_passes_actionlint():
    assert subprocess.run(["actionlint", DOCS / "ci/github.yml"], capture_output=True, text=True).stdout == ""
