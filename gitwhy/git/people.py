"""Who is who: the user's identity, and `.mailmap`."""

import re
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from gitwhy.errors import GitWhyError
from gitwhy.git.process import one_per_line
from gitwhy.git.repository import Repository

_CONTACT = re.compile(r"(.*?) ?<([^<>]*)>(?: (\d+) ([-+]\d{4}))?")


class Person(NamedTuple):
    name: str
    email: str


def identity(repo: Repository) -> tuple[Person, str]:
    """Who a commit made now would name as its author, and its date. A name that git guesses won't do."""
    job = repo.git.start("var", "GIT_AUTHOR_IDENT", settings=["user.useConfigOnly=true"])
    if not (job.succeeded() and (match := _CONTACT.fullmatch(job.stdout.decode("utf-8", "replace").strip()))):
        raise GitWhyError(
            "git doesn't know who you are, and an event must say who recorded it",
            'set your identity: `git config user.name "Your Name"` and `git config user.email you@example.com`',
        )
    zone = datetime.strptime(match[4], "%z").tzinfo
    return Person(match[1], match[2]), datetime.fromtimestamp(int(match[3]), zone).isoformat()


def canonical(repo: Repository, people: Iterable[Person]) -> dict[Person, Person]:
    """Each person as `.mailmap` names them."""
    asked = list(dict.fromkeys(people))
    if not asked:
        return {}
    contacts = ["{} <{}>".format(*(re.sub(r"[<>\0\r\n]", "", part) for part in person)) for person in asked]
    answers = repo.git.run("check-mailmap", "--stdin", stdin=one_per_line(contacts)).decode("utf-8", "replace")
    matches = (_CONTACT.fullmatch(line) for line in answers.split("\n"))
    return {one: Person(match[1], match[2]) if match else one for one, match in zip(asked, matches, strict=False)}
