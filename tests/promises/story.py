"""The story of a small shop, which uses everything that git why stores. `record.py` has a release act it out."""

SETTINGS = """\
[records]
include = ["design/choices"]
exclude = ["docs/adr/drafts"]

[statuses]
"blessed" = "accepted"

[docs]
wiki = "handbook"
"""

AUTH = '''\
"""Checks who is calling."""

import time

# We allow 30 seconds of skew because the clocks of the warehouse scanners drift.
SKEW = 30


def verify(token):
    return token.signed and token.expires + SKEW > time.time()
'''

RETRY = """\
def backoff(attempt):
    delay = 2**attempt
    return max(delay, {floor})
"""

CODE = {
    "login.py": AUTH,
    "src/net/retry.py": RETRY.format(floor=1),
    "src/orders.sql": "".join(f"create table orders_{number} (id int);\n" for number in range(8)),
    "src/pay.py": "# DECISION: Keep amounts in whole cents because floats lose money when rounded.\nCENTS = 100\n",
    "src/mail.py": "# WHY: Mail is sent from a cron job so that checkout never waits for it.\nBATCH = 50\n",
    "src/cart.py": "# TRADEOFF: Carts live in memory since losing one costs little.\nCARTS = {}\n",
    "src/queue.py": "QUEUE = 'jobs'\n",
    "src/menu.py": "PRICES = {}\n",
    "src/labels.py": "WIDTH = 62\n",
    "src/export.py": "SEPARATOR = ';'\n",
    "src/stock.py": "# See ADR-0013.\nSHELVES = 12\n",
    "handbook/deploying.md": "# Deploying\n\n## Tokens\n\nRotate the key that signs tokens before each release.\n",
}


def markdown(title, status, decision, *paths):
    stated = f"## Status\n\n{status}\n\n" if status else ""
    scope = "\n## Affected paths\n\n" + "".join(f"- `{path}`\n" for path in paths) if paths else ""
    return f"# {title}\n\n{stated}## Context\n\nThe shop has outgrown one server.\n\n## Decision\n\n{decision}\n{scope}"


FRONT_MATTER = """\
---
status: accepted
date: 2024-01-02
paths:
  - src/orders.sql
---
# Keep orders in Postgres

## Decision Outcome

Chosen option: "Postgres", because an order and its payment must be written in one transaction.
"""

RESTRUCTURED_TEXT = """\
Queue slow work
===============

Status
------

Accepted

Decision
--------

Slow work goes through ``src/queue.py``, so that a request never waits for it.
"""

ASCIIDOC = """\
= Floor the retry delay

== Status

Accepted

== Decision

Clients wait before they retry, because the gateway bans those that don't.

== Affected paths

* `src/net/`
"""

FRENCH = (
    "Les prix du café sont affichés toutes taxes comprises, parce que la clientèle préfère connaître le coût réel "
    "dès l'entrée. Cette règle a été étudiée à Noël par l'équipe, et déjà vérifiée à côté de la pâtisserie."
)
JAPANESE = (
    "配送ラベルは倉庫のプリンターで印刷します。店舗には専用のプリンターがなく、"
    "手書きのラベルは読み間違いが多いためです。ラベルの幅はすべての倉庫で同じにします。"
)

RECORDS = {
    "docs/adr/0001-cookies.md": markdown("Use session cookies", "Accepted", "Sessions live in a store.", "src/auth.py"),
    "docs/adr/0002-jwt.md": markdown(
        "Use JWT", "Proposed", "Services verify signed tokens locally, so that no call needs a store.", "src/auth.py"
    ),
    "docs/adr/0003-postgres.md": FRONT_MATTER,
    "docs/adr/0004-queue.rst": RESTRUCTURED_TEXT,
    "docs/adr/0005-retry.adoc": ASCIIDOC,
    "docs/adr/0006-prix.md": markdown("Prix du café", "Accepted", FRENCH, "src/menu.py").encode("cp1252"),
    "docs/adr/0007-labels.md": markdown("配送ラベル", "Accepted", JAPANESE, "src/labels.py").encode("shift_jis"),
    "docs/adr/0008-csv.md": markdown("Export CSV", "Accepted", "Accountants get CSV.", "src/export.py")
    .replace("\n", "\r\n")
    .encode("utf-16"),
    "docs/adr/0009-soap.md": markdown("Speak SOAP", "Accepted", "Partners call us over SOAP.", "src/net/"),
    "docs/adr/0010-orm.md": markdown("Use an ORM", "Proposed", "Queries are generated.", "src/orders.sql"),
    "docs/adr/0011-passkeys.md": markdown("Offer passkeys", "Proposed", "Buyers may use passkeys.", "src/auth.py"),
    "docs/adr/0012-utc.md": markdown("Store times in UTC", "", "Every stored time is in UTC."),
    "docs/adr/0013-stock.md": markdown("Count stock nightly", "Accepted", "Shelves are counted each night."),
    "docs/adr/drafts/0099-blockchain.md": markdown("Use a blockchain", "Accepted", "Not really.", "src/"),
    "design/choices/one-currency.md": markdown("Take one currency", "Blessed", "Prices are in euros.", "src/pay.py"),
}


def tell(repo, why):
    """Builds the history in `repo`. `why` runs a command there and returns its JSON."""
    repo.commit(CODE, "Open the shop\n\nThe old storefront could not take card payments at all.")
    repo.move("login.py", "src/auth.py")
    repo.commit({".gitwhy.toml": SETTINGS, **RECORDS}, "Write down the decisions")
    _change_the_code(repo)
    _record_every_kind_of_event(repo, why)
    repo.commit({"src/orders.sql": "create table purchases (id bigint);\n"}, "Fold the order tables into one")
    _open_a_branch(repo)


def _change_the_code(repo):
    repo.commit(
        {"src/net/retry.py": RETRY.format(floor=7)},
        "Floor the retry delay\n\nThe gateway bans clients that retry within 7 s, so we never go below that.\n\n"
        "Incident: The gateway banned us for a day",
    )
    repo.commit({"src/net/retry.py": RETRY.format(floor=3)}, "Retry sooner")
    repo.git("revert", "--no-edit", "HEAD")
    repo.commit(
        {"src/search.py": "ENGINE = 'sqlite'\n"},
        "Add product search\n\nWe chose SQLite for search because it needs no server of its own.",
    )
    repo.commit({"src/search.py": "ENGINE = 'sqlite'\nLIMIT = 20\n"}, "Limit search results")
    repo.commit({"src/search.py": "ENGINE = 'sqlite'\nLIMIT = 25\n"}, "Fix the last page of results")


def _record_every_kind_of_event(repo, why):
    why("decision", "confirm", "0002-jwt", "-m", "Agreed at the review")
    repo.commit(message="Accept JWT")
    why("decision", "supersede", "0001-cookies", "0002-jwt", "-m", "The session store kept failing")
    why("decision", "deprecate", "0009-soap", "-m", "No partner uses it")
    why("decision", "dismiss", "0010-orm", "-m", "We like our SQL")
    why("decision", "confirm", "0012-utc", "--no-edit")
    rows = why("decision", "list", "--mined")["decisions"]
    mined = {row["scope"][0]: row["id"] for row in rows if row["provenance"] == "comment"}
    why("decision", "dismiss", mined["src/cart.py"], "-m", "Only a remark")
    why("decision", "confirm", mined["src/mail.py"])
    why("episode", "add", "Clé de signature leaked and was rotated", "--path", "src/auth.py", "--date", "2023-11-05")
    repo.commit(message="Settle the open decisions")


def _open_a_branch(repo):
    repo.git("switch", "--quiet", "--create", "rework")
    repo.edit("docs/adr/0005-retry.adoc", "Accepted", "Deprecated")
    rewritten = "def verify(token):\n    return token.introspect()\n"
    caching = markdown("Cache prices", "Accepted", "Prices are cached for a minute.", "src/menu.py")
    files = {"src/auth.py": rewritten, "src/search.py": "ENGINE = 'fts'\n", "docs/adr/0020-cache.md": caching}
    repo.commit(files, "Ask the identity service about each token")
    repo.git("switch", "--quiet", "main")
