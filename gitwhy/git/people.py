"""Who is who: the user's identity, and `.mailmap`."""

import os
import re
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from gitwhy.errors import GitWhyError
from gitwhy.git.process import one_per_line
from gitwhy.git.repository import Repository

# Ann Author <ann@example.com> 1704067200 +0100
_CONTACT = re.compile(r"(?P<name>.*?) ?<(?P<email>[^<>]*)>(?: (?P<seconds>\d+) (?P<zone>[-+]\d{4}))?")
_BREAKS_CONTACT = r"[<>\0\r\n]"


class Person(NamedTuple):
    """An author, as git names one."""

    name: str
    email: str


def identity(repo: Repository) -> tuple[Person, str]:
    """Returns who a commit made now would name as its author, and its date. A name that git guesses won't do."""
    settings = ["user.useConfigOnly=true"]
    # That setting also turns down $EMAIL, which is no guess.
    if (email := os.environ.get("EMAIL")) and not (repo.setting("user.email") or repo.is_on("user.useconfigonly")):
        settings.append(f"user.email={email}")
    job = repo.git.start("var", "GIT_AUTHOR_IDENT", settings=settings)
    if not (job.succeeded() and (match := _CONTACT.fullmatch(job.stdout.decode("utf-8", "replace").strip()))):
        raise GitWhyError(
            "git doesn't know who you are, and an event must say who recorded it",
            'set your identity: `git config user.name "Your Name"` and `git config user.email you@example.com`',
        )
    zone = datetime.strptime(match["zone"], "%z").tzinfo
    return Person(match["name"], match["email"]), datetime.fromtimestamp(int(match["seconds"]), zone).isoformat()


def identity_or_tool(repo: Repository) -> Person:
    """Returns who makes a commit that decides nothing, and so needs no identity. A CI runner has none."""
    try:
        return identity(repo)[0]
    except GitWhyError:
        return Person("git why", "gitwhy@localhost")


def canonical(repo: Repository, people: Iterable[Person]) -> dict[Person, Person]:
    """Returns each person with the name and address that `.mailmap` gives them."""
    asked = list(dict.fromkeys(people))
    if not asked:
        return {}
    contacts = [f"{re.sub(_BREAKS_CONTACT, '', name)} <{re.sub(_BREAKS_CONTACT, '', email)}>" for name, email in asked]
    settings = [] if repo.root else ["mailmap.blob=HEAD:.mailmap"]
    answers = repo.git.run("check-mailmap", "--stdin", stdin=one_per_line(contacts), settings=settings)
    mapped = {}
    for person, line in zip(asked, answers.decode("utf-8", "replace").split("\n"), strict=False):
        match = _CONTACT.fullmatch(line)
        mapped[person] = Person(match["name"], match["email"]) if match else person
    return mapped
