import pytest

from tests.support import Repo


@pytest.fixture
def rich(governed):
    """Something in every lane."""
    governed.commit(
        {
            "docs/adr/0002-cookies.md": Repo.adr(
                "Superseded by ADR 1", "Use cookies", ["src/"], "Sessions hold the tokens."
            ),
            "docs/adr/0003-mtls.md": Repo.adr("Proposed", "Use mTLS", ["src/"], "Certificates replace tokens."),
            "docs/tokens.md": "# Tokens\n\n## Rotation\n\nSigned tokens are rotated every night.\n",
            "src/poll.py": "# WHY: we poll because the vendor has no webhooks\nx = 1\n",
        }
    )
    governed.commit(
        {"src/pay.py": Repo.lines("pay", 21)}, "Sign payment tokens\n\nThe bank rejects plain tokens because of fraud."
    )
    governed.why("episode", "add", "Tokens expired early", "--path", "src/auth.py")
    return governed
