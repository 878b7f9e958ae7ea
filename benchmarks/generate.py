"""Generates a repository of 200 scoped records, 1,000 events, 10,000 files and 50,000 commits, times SCALE."""

import argparse
import hashlib
import json
import random
import subprocess
from datetime import UTC, datetime
from pathlib import Path

START = 1_500_000_000
SYLLABLES = [
    "ba",
    "cor",
    "den",
    "fi",
    "gal",
    "hun",
    "ket",
    "lo",
    "mir",
    "nav",
    "pol",
    "qua",
    "ros",
    "sil",
    "tum",
    "vex",
]
WORDS = [a + b + c for a in SYLLABLES for b in SYLLABLES for c in SYLLABLES]


def blob_id(content):
    return hashlib.sha1(b"blob %d\0%s" % (len(content), content)).hexdigest()


def commit(ref, number, message, changes):
    """One commit for git fast-import. A change is a path with its new content, or with its new name."""
    person = b"Author %d <author%d@example.com> %d +0000" % (number % 50, number % 50, START + 60 * number)
    parts = [
        b"commit %s\nmark :%d\ncommitter %s\ndata %d\n%s\n" % (ref, number + 1, person, len(message), message.encode())
    ]
    for path, change in changes:
        if isinstance(change, str):
            parts.append(f"R {path} {change}\n".encode())
        else:
            parts.append(b"M 100644 inline %s\ndata %d\n%s\n" % (path.encode(), len(change), change))
    return b"".join(parts)


class Project:
    def __init__(self, scale):
        self.random = random.Random(0)
        self.records, self.events, self.files, self.commits = (
            int(size * scale) for size in (200, 1000, 10_000, 50_000)
        )
        self.paths = [
            f"{self.folder(index // 25)}/{WORDS[index % len(WORDS)]}_{index}.py" for index in range(self.files)
        ]
        self.versions = [0] * self.files
        self.written = []

    @staticmethod
    def folder(index):
        return f"src/area{index // 20}/part{index % 20}"

    def words(self, count):
        return " ".join(WORDS[int(len(WORDS) * self.random.random() ** 3)] for _ in range(count))

    def source(self, index):
        self.versions[index] += 1
        lines = (f"value_{index}_{line} = {(self.versions[index] + line) // 20}\n" for line in range(20))
        return self.paths[index], "".join(lines).encode()

    def record(self, index, number):
        title, scope = f"Use {self.words(2)} for {self.words(1)}", f"{self.folder(2 * index)}/**"
        text = (
            f'---\nstatus: accepted\npaths: ["{scope}"]\n---\n# {title}\n\n## Context\n\n{self.words(80)}.\n\n'
            f"## Decision\n\n{self.words(40)}.\n"
        )
        path = f"docs/adr/{index + 1:04}-{title.lower().replace(' ', '-')}.md"
        self.written.append(
            (
                {"path": path, "title": title, "blob": blob_id(text.encode()), "status": "accepted", "scope": [scope]},
                number,
            )
        )
        return path, text.encode()

    def history(self):
        for number in range(self.commits):
            if number < self.files // 5:
                changes = [self.source(index) for index in range(5 * number, 5 * number + 5)]
            elif number % 500 == 1:
                index = self.random.randrange(self.files)
                changes = [(self.paths[index], self.paths[index].replace(".py", "_new.py"))]
                self.paths[index] = changes[0][1]
            else:
                changes = [self.source(index) for index in self.random.sample(range(self.files), 2)]
            if number % (self.commits // self.records) == 100 % (self.commits // self.records):
                changes.append(self.record(len(self.written), number))
            body = f"\n\nThis is needed because {self.words(20)}." if number % 3 == 0 else ""
            yield commit(b"refs/heads/main", number, f"Change {self.words(4)}{body}\n", changes)

    def notes(self, oid_of, finish=lambda line: line):
        """Yields each event's path and line. `oid_of` gives a commit's id by its mark, and `finish` may sign a line."""
        last = {}
        for index in range(self.events):
            record, written = self.written[index % len(self.written)]
            number = written + (self.commits - written) * (index // len(self.written)) // 6
            at = datetime.fromtimestamp(START + 60 * number, UTC).isoformat()
            event = {
                "v": 1,
                "type": "confirm",
                "after": last.get(record["path"], []),
                "by": {"name": "Author 1", "email": "author1@example.com"},
            }
            event |= {"at": at, "commit": oid_of(number + 1), "record": record}
            line = finish(json.dumps(event).encode() + b"\n")
            last[record["path"]] = [oid := blob_id(line)]
            yield f"{oid[:2]}/{oid[2:]}", line


def fast_import(folder, stream, *options):
    with subprocess.Popen(["git", "fast-import", "--quiet", *options], cwd=folder, stdin=subprocess.PIPE) as process:
        process.stdin.writelines(stream)
    if process.returncode:
        raise SystemExit("git fast-import failed")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scale", type=float, default=1)
    options = parser.parse_args()
    folder, project = options.folder.resolve(), Project(options.scale)
    subprocess.run(["git", "init", "--quiet", "--initial-branch=main", folder], check=True)
    marks = folder / ".git" / "marks"
    fast_import(folder, project.history(), f"--export-marks={marks}")
    oids = {int(mark[1:]): oid for mark, oid in map(str.split, marks.read_text().splitlines())}
    marks.unlink()
    fast_import(folder, [commit(b"refs/notes/gitwhy", project.commits, "Confirm\n", project.notes(oids.get))])
    subprocess.run(["git", "reset", "--quiet", "--hard"], cwd=folder, check=True)


if __name__ == "__main__":
    main()
