"""A repository as a release left it, kept as plain files. `record.py` writes them, and they are never edited."""

import os
import shutil
import subprocess
from pathlib import Path

from tests.support import Repo

RELEASE = Path(__file__).with_name("release-0.1.0")
LATER = "2024-06-01T00:00:00+0000"
"""What the clock shows when the stored repository is opened."""


def restore(folder, release=RELEASE):
    """Returns the user's clone in `folder`/shop. Its remote, which has the same history, is `folder`/shop.git."""
    remote = Repo.create(folder / "shop.git", "--bare")
    remote.git("fast-import", "--quiet", stdin=(release / "history.fast-export").read_bytes())
    repo = remote.clone(folder / "shop")
    shutil.copy(release / "config", repo.path / ".git" / "config")
    repo.git("fetch", "--quiet")
    _replay_the_reflog(repo)
    with (Path.home() / ".gitconfig").open("a") as settings:
        settings.write((release / "global-config").read_text().replace("<tmp>", str(folder)))
    for hook in (release / "hooks").iterdir():
        Path(shutil.copy(hook, repo.path / ".git" / "hooks")).chmod(0o755)
    os.environ["GIT_AUTHOR_DATE"] = os.environ["GIT_COMMITTER_DATE"] = LATER
    return repo


def _replay_the_reflog(repo):
    """The user made every event in this clone, and each moved the notes ref with this message."""
    for line in repo.git("log", "--reverse", "--format=%H %cI", "refs/gitwhy/remotes/origin/gitwhy").splitlines():
        commit, date = line.split()
        command = ["git", "update-ref", "-m", "git why", "refs/notes/gitwhy", commit]
        subprocess.run(command, cwd=repo.path, env=os.environ | {"GIT_COMMITTER_DATE": date}, check=True)


def without_folder(text, folder):
    """The text with `<tmp>` for the temporary folder, which differs from run to run."""
    return text.replace(str(folder), "<tmp>")
