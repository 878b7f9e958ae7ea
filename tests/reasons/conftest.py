import pytest

from tests.support import Repo


@pytest.fixture
def retry(repo):
    """src/retry.py has a function of two lines."""
    repo.commit({"src/retry.py": "def backoff(delay):\n    return delay\n"}, "Start")
    return repo


@pytest.fixture
def library(governed):
    """Two more records, of which one is long and one proposed, a doc, and a commit with a reason."""
    filler = "".join(f"## Topic {number}\n\nNothing of note happens in part {number}.\n\n" for number in range(30))
    governed.commit(
        {
            "docs/adr/0002-postgres.md": Repo.adr(
                "Accepted", "Store orders in PostgreSQL", text="Orders need transactions."
            )
            + filler
            + "## Backups\n\nSnapshots are taken nightly and kept for a month.\n",
            "docs/adr/0003-cpp.md": Repo.adr("Proposed", "Write the codec in C++", text="Speed matters."),
            "docs/deploy.md": "# Deploying\n\nIntro.\n\n## Rollback\n\nA rollback restores the previous image.\n",
        }
    )
    governed.commit({"src/pay.py": "x\n"}, "Raise maxRetryDelay\n\nThe gateway throttles bursts.")
    return governed
