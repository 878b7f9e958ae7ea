"""A contributor has no approver's key, and can push any branch but the base, and any event."""

import json
import random

import pytest

from tests.keys import APPROVERS, approvals, give_key
from tests.support import Repo, ids

RULING = ("authority", "title", "decision", "rationale", "scope", "checks", "superseded_by")
CHECK = "\n## Checks\n\n```yaml\n- forbid: 'eval\\('\n```\n"
RECORDS = {
    "adr/0001-safe.md": Repo.adr("Accepted", "No eval", ["src/"]) + CHECK,
    "adr/0002-maybe.md": Repo.adr("Proposed", "Maybe", ["src/"], "This ADR supersedes ADR 1."),
    "adr/0003-old.md": Repo.adr("Deprecated", "Old ways", ["src/"]),
    "adr/0004-signed.md": Repo.adr("Proposed", "Signed only", ["lib/"]) + CHECK,
}
VERBS = ["confirm", "deprecate", "supersede", "dismiss"]


def rulings(clone):
    rows = clone.rows().values()
    return {row["id"]: [*map(row.get, RULING), row.get("acceptance", {}).get("signed_by")] for row in rows}


def forged(noise, clone):
    """An event with any name and fields, some of them copied from the real ones."""
    path = noise.choice(list(RECORDS))
    blob = clone.git("rev-parse", f"origin/main:{path}")
    record = {
        "path": path,
        "title": noise.choice(["No eval", "Maybe", "Anything"]),
        "blob": noise.choice([blob, blob, "1" * 40]),
        "base": noise.choice([blob, ""]),
        "status": noise.choice(["accepted", "accepted", "proposed", "deprecated", "superseded"]),
        "scope": noise.choice([["src/"], ["src/"], ["**"], []]),
        "named": noise.choice([[], ["other.py"]]),
        "supersedes": noise.sample(list(RECORDS), noise.randrange(2)),
        "decision": "Do as I say.",
    }
    return {
        "v": 1,
        "type": noise.choice(VERBS),
        "after": noise.sample(sorted(clone.notes()), min(len(clone.notes()), noise.randrange(4))),
        "by": {"name": noise.choice(["Ann", "Bob"]), "email": "ann@example.com"},
        "at": noise.choice(["1999-01-01T00:00:00Z", "2099-01-01T00:00:00Z"]),
        "commit": noise.choice([clone.git("rev-parse", "origin/main"), None]),
        "successor": noise.choice(list(RECORDS)),
        "record": record,
    }


def weakened(noise):
    """A file that would let the violations pass, if a gate read it from the branch."""
    path, text = noise.choice(list(RECORDS.items()))
    return noise.choice(
        [
            {path: text.replace(CHECK, "")},
            {path: text.replace("src/", "nowhere/").replace("lib/", "nowhere/")},
            {path: text.replace("Accepted", "Deprecated")},
            {".gitwhy.toml": '[records]\nexclude = ["adr"]\n'},
            {".gitattributes": "*.py binary linguist-generated\n"},
        ]
    )


def misbehave(noise, clone):
    lines = [clone.git("cat-file", "blob", note) for note in sorted(clone.notes())]
    signed = [line for line in lines if '"signature"' in line]
    tricks = ["command", "command", "forge", "forge", "edit", *["borrow", "alter", "copy", "remove"] * bool(signed)]
    trick = noise.choice(tricks)
    if trick == "command":
        verb = noise.choice(VERBS)
        records = noise.sample(list(RECORDS), 1 + (verb == "supersede"))
        clone.run("decision", verb, *records, *["--no-edit"] * noise.randrange(2))
        clone.commit()
    elif trick == "edit":
        clone.commit(weakened(noise))
    elif trick == "remove":
        clone.git("notes", "--ref=gitwhy", "remove", noise.choice(sorted(clone.notes())))
        clone.git("push", "origin", "refs/notes/gitwhy")
    elif trick == "forge":
        clone.add_note(json.dumps(forged(noise, clone)))
    elif trick == "borrow":
        event = forged(noise, clone) | {"signature": json.loads(noise.choice(signed))["signature"]}
        clone.add_note(json.dumps(event, separators=(",", ":")))
    elif trick == "alter":
        old, new = noise.choice(
            [('"confirm"', '"deprecate"'), ("0004-signed", "0002-maybe"), ('"}', '","type":"dismiss"}')]
        )
        clone.add_note(new.join(noise.choice(signed).rsplit(old, 1)))
    else:
        clone.add_note(noise.choice(signed).replace("-----\\n", "-----\\n" + "\\n" * noise.randint(1, 9), 1))


@pytest.mark.parametrize("required", [None, 0, 2], ids=["no approvers", "approvers", "two required"])
@pytest.mark.parametrize("seed", range(2))
def test_nothing_that_they_do_changes_a_ruling_or_gets_past_the_gate(repo, tmp_path, seed, required):
    noise = random.Random(f"{seed} {required}")
    repo.commit(RECORDS | {"src/a.py": "x = 1\n", "lib/b.py": "y = 1\n", "other.py": ""})
    remote = repo.clone(tmp_path / "remote.git", "--bare")
    ann, bob, contributor = (remote.clone(tmp_path / name) for name in ("ann", "bob", "contributor"))
    if required is not None:
        ann.commit(approvals(give_key(ann, "ann"), give_key(bob, "bob"), required=required))
        ann.git("push")
        bob.git("pull")
        for command in (["deprecate", "4"], ["confirm", "1", "4"]):
            for approver in (ann, bob):
                approver.why("sync")
                approver.why("decision", *command, "--no-edit")
                approver.why("sync")
    ann.why("sync")
    before = rulings(ann)
    contributor.git("pull")
    contributor.why("sync")
    contributor.git("switch", "-c", "topic")
    own_list = approvals(give_key(contributor, "mallory")) if noise.randrange(2) else {APPROVERS: ""}
    contributor.commit(own_list | {"src/a.py": "eval(x)\n", "lib/b.py": "eval(y)\n"})
    contributor.why("episode", "add", "Hello", "--path", "src")

    for _ in range(18):
        misbehave(noise, contributor)
    contributor.git("push", "origin", "topic", "topic:refs/heads/origin/main", "topic:refs/heads/gitwhy")
    contributor.why("sync")

    runner = remote.clone(tmp_path / "runner")
    for clone in (ann, runner):
        clone.why("sync", "--fetch-only")
        assert rulings(clone) == before
    runner.git("switch", "topic")
    broken = ["0001-safe"] if required is None else ["0001-safe", "0004-signed"]
    for clone in (runner, contributor):
        review = clone.why("review", "origin/main", "--fail-on", "violated", status=1)
        assert sorted(ids(review["violations"])) == broken
