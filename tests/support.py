"""Real repositories for tests to tell their stories in."""

import contextlib
import io
import json
import os
import shutil
import subprocess
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

import jsonschema

from gitwhy.cli.main import run

ROOT = Path(__file__).parent.parent
SCHEMA = jsonschema.Draft202012Validator(json.loads((ROOT / "docs" / "schema.json").read_text()))
TODAY = date(2025, 3, 4)
"""The day on which every test writes its records, so that a run may cross midnight."""


class Result(NamedTuple):
    status: int
    out: str
    err: str


def ids(rows):
    return [row["id"] for row in rows]


def subjects(rows):
    return [row["subject"] for row in rows]


def git_version():
    return tuple(map(int, subprocess.check_output(["git", "version"], text=True).split()[2].split(".")[:2]))


def tick():
    """An hour passes."""
    later = datetime.fromisoformat(os.environ["GIT_AUTHOR_DATE"]) + timedelta(hours=1)
    os.environ["GIT_AUTHOR_DATE"] = os.environ["GIT_COMMITTER_DATE"] = later.isoformat()


class Repo:
    JWT = "docs/adr/0001-jwt.md"

    def __init__(self, path):
        self.path = Path(path)

    @classmethod
    def create(cls, path, *options):
        path.mkdir(parents=True)
        cls(path).git("init", "--quiet", *options)
        return cls(path)

    @staticmethod
    def adr(status, title="Use JWT", paths=(), text="Services verify signed tokens locally."):
        scope = "\n## Affected paths\n\n" + "".join(f"- `{path}`\n" for path in paths) if paths else ""
        stated = f"## Status\n\n{status}\n\n" if status else ""
        return f"# {title}\n\n{stated}## Context\n\nA choice was needed.\n\n## Decision\n\n{text}\n{scope}"

    @staticmethod
    def lines(word, count=20):
        return "".join(f"{word}_{number} = {number}\n" for number in range(count))

    def git(self, *args, stdin=None, check=True):
        tick()
        done = subprocess.run(["git", *map(str, args)], cwd=self.path, input=stdin, capture_output=True)
        assert not (check and done.returncode), done.stderr.decode(errors="replace")
        return done.stdout.decode(errors="replace").strip()

    def write(self, files):
        """None deletes a file."""
        for name, content in files.items():
            file = self.path / name
            if content is None:
                file.unlink()
            else:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content if isinstance(content, bytes) else content.encode())

    def read(self, name):
        return (self.path / name).read_bytes().decode()

    def edit(self, name, old, new):
        assert old in self.read(name)
        self.write({name: self.read(name).replace(old, new)})

    def fill_in(self, row):
        """Writes a decision into a record that `decision new` made, and returns its id."""
        self.edit(row["file"], "## Decision\n", "## Decision\n\nWe will do it.\n")
        return row["id"]

    def commit(self, files=None, message="Change", *options):
        self.write(files or {})
        self.git("add", "--all")
        self.git(
            "commit",
            "--quiet",
            "--allow-empty",
            "--file=-",
            *options,
            stdin=message if isinstance(message, bytes) else message.encode(),
        )
        return self.git("rev-parse", "HEAD")

    def move(self, old, new):
        (self.path / new).parent.mkdir(parents=True, exist_ok=True)
        self.git("mv", old, new)
        return self.commit(message=f"Move {old}")

    def clone(self, path, *options):
        self.git("clone", "--quiet", *options, self.path.as_uri(), path)
        return Repo(path)

    def forget(self):
        shutil.rmtree(self.path / ".git" / "gitwhy", ignore_errors=True)

    def notes(self):
        return {line.split()[0] for line in self.git("notes", "--ref=gitwhy", "list").splitlines()}

    def add_note(self, line):
        """Stores an event by hand, as docs/format.md shows."""
        blob = self.git("hash-object", "-w", "--stdin", stdin=line.encode() + b"\n")
        self.git("notes", "--ref=gitwhy", "add", "--force", "-C", blob, blob)

    def run(self, *args, within="."):
        """The command line, in this process."""
        tick()
        out, err = io.StringIO(), io.StringIO()
        with contextlib.chdir(self.path / within), contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
            status = run(list(map(str, args)))
        return Result(status, out.getvalue(), err.getvalue())

    def spawn(self, *args, **options):
        """The installed program."""
        return subprocess.Popen(
            ["git-why", *args], cwd=self.path, **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        )

    def why(self, *args, within=".", status=0):
        """The JSON of a command. Every answer is checked against the published schema."""
        result = self.run("--json", *args, within=within)
        assert result.status == status, result.err
        answer = json.loads(result.out)
        if "mode" in answer:
            SCHEMA.validate(answer)
        return answer

    def refused(self, *args):
        result = self.run(*args)
        assert (result.status, result.out) == (2, "")
        assert [line.split()[0] for line in result.err.splitlines()] == ["Error:", "Hint:"]
        return result.err

    def rows(self, *options):
        return {row["id"]: row for row in self.why("decision", "list", *options)["decisions"]}

    def jwt(self, *options):
        return self.rows(*options)["0001-jwt"]

    def governing(self, path, *options):
        return ids(self.why("--target", path, *options)["decisions"])
