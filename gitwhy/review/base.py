"""Choosing the commit that a change is reviewed against."""

import os

from gitwhy.errors import GitWhyError
from gitwhy.git.repository import Repository

DEEPEN = "fetch the whole history: `git fetch --unshallow`, `fetch-depth: 0` on GitHub, `GIT_DEPTH: 0` on GitLab"
_CI_TARGETS = ("GITHUB_BASE_REF", "CI_MERGE_REQUEST_TARGET_BRANCH_NAME")
_USUAL_BRANCHES = ("HEAD", "main", "master", "trunk", "develop")


def default_base(repo: Repository) -> str:
    """The pull request's target in CI, else a remote's default branch, else a local branch with a usual name."""
    remotes = sorted(repo.remotes, key=lambda name: (name != "upstream", name != "origin", name))
    if target := next(filter(None, map(os.environ.get, _CI_TARGETS)), None):
        return _target_branch(repo, remotes, target)
    refs = repo.refs("refs/heads/", "refs/remotes/")
    folders = [*(f"refs/remotes/{remote}" for remote in remotes), "refs/heads"]
    for name in (f"{folder}/{branch}" for folder in folders for branch in _USUAL_BRANCHES):
        if name in refs:
            return refs[name]
    hint = DEEPEN if repo.shallow else "name it, as in `git why review origin/main`"
    raise GitWhyError("no base branch was found", hint)


def named_base(repo: Repository, name: str) -> str:
    """The commit that a name means. Git prefers a tag to a branch, so whoever can push one could choose the base."""
    refs = [f"refs/{folder}/{name}" for folder in ("tags", "heads", "remotes")]
    meanings = {commit: ref for ref in refs if (commit := repo.commit(ref))} if name != "HEAD" else {}
    if len(meanings) > 1:
        *_, branch = meanings.values()
        raise GitWhyError(
            f'"{name}" could mean {" or ".join(meanings.values())}', f"give its full name, as in {branch}"
        )
    return repo.require_commit(name)


def request_head(repo: Repository, base: str, head: str) -> str:
    """The head of the pull request if HEAD is a forge's test merge of it, and otherwise HEAD.

    A test merge is checked out in CI or with no branch, and merges the request into a commit of the base.
    """
    first, second = repo.commit(f"{head}^1"), repo.commit(f"{head}^2")
    is_in_ci = any(map(os.environ.get, _CI_TARGETS))
    if not (first and second) or (repo.git.line("symbolic-ref", "--quiet", "HEAD") and not is_in_ci):
        return head
    return second if repo.merge_base(base, first) == first and repo.merge_base(base, second) != second else head


def fork_point(repo: Repository, base: str, head: str, base_name: str) -> str:
    """The commit where the change left the base."""
    if fork := repo.merge_base(base, head):
        return fork
    if repo.shallow:
        raise GitWhyError(f"this shallow clone doesn't reach a commit that HEAD and {base_name} share", DEEPEN)
    raise GitWhyError(
        f"there is no commit that HEAD and {base_name} share", "name the branch that this one will merge into"
    )


def _target_branch(repo: Repository, remotes: list[str], branch: str) -> str:
    names = [f"refs/remotes/{remote}/{branch}" for remote in remotes]
    # A runner's shallow checkout may have a local branch of that name which is the change itself.
    if not repo.shallow:
        names.append(f"refs/heads/{branch}")
    if commit := next(filter(None, map(repo.commit, names)), None):
        return commit
    raise GitWhyError(f'the target branch "{branch}" was not fetched', DEEPEN)
