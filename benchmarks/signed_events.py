"""Compares the CPU time of answers in a repository with 1,000 signed events and in one with 1,000 unsigned ones."""

import argparse
import statistics
import subprocess
import tempfile
from pathlib import Path

from generate import Project, commit, fast_import
from timing import cloned

from gitwhy.events.event import with_signature
from gitwhy.git.signing import NAMESPACE

EVENTS = 1000
RUNS = 7


def build(folder, key=None):
    """Generates a repository. With a key, its owner is the approver and signs every event."""
    project = Project(0.05)
    project.events = EVENTS
    subprocess.run(["git", "init", "--quiet", "--initial-branch=main", folder], check=True)
    history = list(project.history())
    if key:
        approver = b"author1@example.com " + key.with_suffix(".pub").read_bytes()
        files = [("approvers", approver), (".gitwhy.toml", b'[approvals]\nsigners = "approvers"\n')]
        history.append(commit(b"refs/heads/main", project.commits, "Name the approver\n", files))
    fast_import(folder, history)
    tip = subprocess.check_output(["git", "rev-parse", "main"], cwd=folder, text=True).strip()
    notes = project.notes(lambda _: tip, finish=lambda line: signed(line, key) if key else line)
    fast_import(folder, [commit(b"refs/notes/gitwhy", project.commits, "Confirm\n", notes)])
    return project.paths[0]


def signed(line, key):
    command = ["ssh-keygen", "-q", "-Y", "sign", "-n", NAMESPACE, "-f", key]
    return with_signature(line, subprocess.check_output(command, input=line).decode())


def main():
    argparse.ArgumentParser(description=__doc__).parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        key, folders = Path(scratch, "key"), [Path(scratch, name) for name in ("signed", "unsigned")]
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key], check=True)
        path = build(folders[0], key)
        build(folders[1])
        with cloned(folders[0], RUNS, cpu=True) as with_keys, cloned(folders[1], RUNS, cpu=True) as without:
            benches = with_keys, without
            report("refresh with no cache", [[bench.once("why", "refresh")[0] for bench in benches]])
            report("warm answer", [[bench.once("why", path, "--json")[0] for bench in benches] for _ in range(RUNS)])
            if not with_keys.answer()["decisions"][0]["acceptance"].get("signed_by"):
                raise SystemExit("the signatures were not accepted, so this measured nothing")


def report(name, pairs):
    with_keys, without = map(statistics.median, zip(*pairs, strict=True))
    print(f"{name}: {with_keys:.2f} s signed, {without:.2f} s unsigned, ratio {with_keys / without:.2f}", flush=True)


if __name__ == "__main__":
    main()
