"""A seeded repository, on which a judge that gets worse fails. The floors are a little under what it scores."""

# ruff: noqa: E501

import random

from tests.support import Repo

# Where a reason is written, what was done, the reason, and a question in other words that it answers.
REASONS = [
    ("commit", "Round tax on each line", "Auditors add up the lines by hand, and rounding the total left invoices a cent off.", "why is tax rounded per line?"),
    ("commit", "Send receipts from a worker", "A slow mail server held up checkout, so customers paid twice.", "why are receipts sent by a worker?"),
    ("commit", "Drop the gzip middleware", "The proxy already compresses replies, and doing it twice corrupted downloads.", "why was gzip removed?"),
    ("commit", "Sort stock locks by id", "Two orders could lock the same rows in opposite order, which caused a deadlock.", "why are stock locks sorted?"),
    ("commit", "Lowercase coupon codes", "Phones capitalise the first letter, so many valid coupons were refused.", "why do we lowercase coupons?"),
    ("commit", "Stream the ledger export", "Loading a year of entries at once ran the server out of memory.", "why is the export of the ledger streamed?"),
    ("commit", "Shorten the session lifetime", "Tills are shared between shifts, and a long session let one clerk act as another.", "why do sessions expire so soon?"),
    ("commit", "Vendor the barcode library", "Upstream is abandoned and no longer builds, so we have to carry our own copy.", "why is there a copy of the barcode library?"),
    ("record", "Store orders in PostgreSQL", "We chose PostgreSQL because an order and its payment must be saved in one transaction.", "why PostgreSQL for orders?"),
    ("record", "Store times in UTC", "We keep every time in UTC, since local times are ambiguous when the clocks change.", "why not local times?"),
    ("record", "Poll the courier", "We rejected webhooks because the courier drops them without retrying.", "why not use webhooks for the courier?"),
    ("record", "Keep money in integers", "Amounts are whole cents, because floats can't represent a tenth exactly.", "why are amounts integers rather than floats?"),
    ("doc", "Thumbnails", "Thumbnails are made on upload, because resizing on each view made the catalogue slow.", "why are thumbnails made at upload?"),
    ("doc", "Backups", "Backups go to a second region so that a flood in one can't destroy both copies.", "why are backups in another region?"),
    ("doc", "Migrations", "A migration never drops a column, since the previous release still reads it during a rollout.", "why can't migrations drop columns?"),
    ("comment", "flush_printer()", "Flush the printer before cutting, otherwise the last line of the slip is lost.", "why is the printer flushed?"),
    ("comment", "shuffle(mirrors)", "Shuffle the mirrors to avoid sending every shop to the first one.", "why do we shuffle mirrors?"),
    ("comment", "strip_zeros(postcode)", "The carrier rejects a postcode with leading zeros, so we have to strip them.", "why are zeros stripped from postcodes?"),
    ("changelog", "Wishlists", "Wishlists are now private by default, because search engines were indexing them.", "why are wishlists private?"),
    ("changelog", "Refunds", "Refunds go to the original card only, to prevent money laundering.", "why can refunds only go to the original card?"),
]  # fmt: skip
# What was done without a word of why, and the question that nothing answers.
UNEXPLAINED = [
    ("Add gift cards", "why do we have gift cards?"),
    ("Switch the search page to Vue", "why Vue for the search page?"),
    ("Raise the basket limit to 40", "why is the basket limited to 40?"),
    ("Rename vouchers to credits", "why were vouchers renamed?"),
    ("Remove the loyalty banner", "why was the loyalty banner removed?"),
    ("Sort reviews by date", "why are reviews sorted by date?"),
    ("Use YAML for the price list", "why is the price list in YAML?"),
    ("Store orders in batches", "why not MongoDB for orders?"),
    ("Add a worker for invoices", "why does the worker run on Kubernetes?"),
    ("Log each refund", "why are refunds approved by two people?"),
]
# A line, its commit's message, the comment above it, and some words of its reason if one was written.
ODD_LINES = [
    ("time.sleep(0.2)", "Pause after opening the drawer\n\nThe till ignores commands that arrive while its motor runs.", "", "motor"),
    ("headers.pop('Cookie')", "Drop cookies on redirects\n\nOtherwise the session leaks to whichever host we are sent to.", "", "leaks"),
    ("name = name[:35]", "Fix labels\n\nThe courier truncates names over 35 characters, which broke the address.", "", "truncates"),
    ("gc.collect()", "Collect after each page to avoid running out of memory", "", "memory"),
    ("pool.size = 1", "Tune the pool\n\nAlso tidy the imports.\n\nThe driver is not thread safe, so a second connection corrupts results.", "", "thread"),
    ("retries = 0", "Update the payment client", "Never retry a charge, because the bank may already have taken the money.", "bank"),
    ("import encodings.idna", "Update imports", "Import it now, since a first import inside a thread can deadlock.", "deadlock"),
    ("total += 0.0", "Fix totals", "Work around a spreadsheet bug that shows negative zero as an error.", "spreadsheet"),
    ("rows.reverse()", "Reverse the rows\n\nDeleting from the front shifted the indexes, so every other row was skipped.", "Reverse the rows.", "shifted"),
    ("sock.settimeout(61)", "Raise the timeout\n\nIt must outlast the balancer's 60 seconds, or we close connections that it still uses.", "", "outlast"),
    ("chunk = 4093", "Add the uploader", "", ""),
    ("flags |= 0x40", "Update flags\n\nThis sets the new flag and renames two variables.", "", ""),
    ("cache.clear()", "Refactor the cache\n\n* move helpers\n* add tests\n* update docs", "Clear the cache.", ""),
    ("width -= 3", "Fix the layout (#41)\n\nSigned-off-by: Bob <bob@example.com>", "", ""),
    ("items = items[1:]", "Add the importer\n\nIt reads a file and returns a list of items.", "Parse the items.", ""),
]  # fmt: skip
CHORES = ["Add tests for {}", "Document how to {}", "Fix a typo in {}", "Tidy up {}"]


def build(repo, noise):
    """Commits all of the above in a random order, among chores, docs and entries that share their words."""
    steps, guide, log = [], "# Guide\n", "## 1.0.0\n\n"
    for number, (kind, done, reason, question) in enumerate(REASONS):
        topic = " ".join(question.rstrip("?").split()[-2:])
        steps.append(({f"tests/check{number}.py": "pass\n"}, noise.choice(CHORES).format(topic)))
        guide += f"\n## {done}\n\nThe settings page has a section for this. See the reference for {topic}.\n"
        log += f"- {reason if kind == 'changelog' else done}\n"
        written = {
            "commit": ({f"src/part{number}.py": "pass\n"}, f"{done}\n\n{reason}"),
            "record": ({f"adr/{number:04}-choice.md": Repo.adr("Accepted", done, text=reason)}, "Add a record"),
            "doc": ({f"docs/page{number}.md": f"# {done}\n\nThis page describes them.\n\n{reason}\n"}, "Add a page"),
            "comment": ({f"src/part{number}.py": f"# {reason}\n{done}\n"}, "Add a module"),
        }
        steps += [written[kind]] if kind in written else []
    for number, (done, _) in enumerate(UNEXPLAINED):
        steps.append(({f"src/plain{number}.py": "pass\n"}, done))
        log += f"- {done}\n"
    for number, (line, message, comment, _) in enumerate(ODD_LINES):
        above = f"# {comment}" if comment else "start()"
        steps.append(({f"src/odd{number}.py": f"def step{number}():\n    {above}\n    {line}\n"}, message))
    noise.shuffle(steps)
    stream = ""
    for hour, (files, message) in enumerate([*steps, ({"docs/guide.md": guide, "CHANGES.md": log}, "Release 1.0.0")]):
        stream += f"commit refs/heads/main\ncommitter A <a@b> {1_700_000_000 + 3600 * hour} +0000\ndata <<END\n{message}\nEND\n"
        stream += "".join(f"M 644 inline {path}\ndata <<END\n{text}END\n" for path, text in files.items())
    repo.git("fast-import", "--quiet", stdin=stream.encode())
    repo.git("reset", "--hard")


def test_the_judge_finds_most_reasons_and_mostly_says_when_there_is_none(repo):
    build(repo, random.Random(0))

    def first(asked):
        return "".join(row["text"] for row in repo.why(asked)["why"][:1])

    lines = [(f"src/odd{number}.py:3", words) for number, (*_, words) in enumerate(ODD_LINES)]
    missed = [question for *_, reason, question in REASONS if reason not in first(question)]
    made_up = [question for _, question in UNEXPLAINED if first(question)]
    missed_lines = [line for line, words in lines if words and words not in first(line)]
    made_up_lines = [line for line, words in lines if not words and first(line)]

    assert len(missed) <= 8, missed
    assert len(made_up) <= 3, made_up
    assert len(missed) + len(made_up) <= 9
    assert len(missed_lines) <= 2, missed_lines
    assert len(made_up_lines) <= 1, made_up_lines
