"""A commit's references: which of the things that it names tell most, and where they are on the web."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gitwhy.git.forges import Forge
from gitwhy.limits import KIB
from gitwhy.reasons.merge_messages import Merge
from gitwhy.reasons.references.colours import could_be_a_colour, is_grey
from gitwhy.reasons.references.mentions import Form, Mention, mentions_in
from gitwhy.settings import Tracker
from gitwhy.text.patterns import pattern

MOST_REFERENCES = 8
_CHARACTERS_READ = 64 * KIB
# A message that closes or squashes more than this is a batch of changes, and only its subject speaks for all of them.
_MOST_CLOSED = 2
_MOST_SQUASHED = 10
_ADVISORY_PAGES = {"CVE": "https://www.cve.org/CVERecord?id=", "GHSA": "https://github.com/advisories/"}
_OTHER_ADVISORIES = "https://osv.dev/vulnerability/"
_PASTED_OUTPUT = pattern(r"^```.*?(?:^```|\Z)|<!--.*?(?:-->|\Z)", re.S | re.M)
# Bots fold a dependency's release notes into this, so a plain number in it is that project's.
_FOLDED = pattern(r"<details\b.*?(?:</details>|\Z)", re.S | re.I)


class Reference(NamedTuple):
    """An issue, a pull request, an advisory or a ticket. It has no `url` where that can't be told."""

    id: str
    url: str | None


def ranked_mentions(message: str, trackers: Sequence[Tracker] = ()) -> tuple[list[Mention], list[Mention]]:
    """Returns what a message names as its own (what it closes, its subject's, its review), and then all the rest."""
    subject, _, body = message[:_CHARACTERS_READ].strip().partition("\n")
    body = _PASTED_OUTPUT.sub("", body)
    in_body = list(mentions_in(_FOLDED.sub("", body), trackers))
    closed = [mention for mention in in_body if mention.closes]
    named = [*mentions_in(subject, trackers), *(mention for mention in in_body if mention.form is Form.REVIEW)]
    in_body += (mention for mention in mentions_in("".join(_FOLDED.findall(body))) if _is_unambiguous(mention))
    if len({mention.name for mention in closed}) > _MOST_CLOSED or body.count("\n\n* ") > _MOST_SQUASHED:
        return named, [*closed, *in_body]
    return [*closed, *named], in_body


def mentions_around(
    message: str, merge: Merge | None, trackers: Sequence[Tracker] = ()
) -> tuple[list[Mention], list[Mention]]:
    """Returns the same for a commit with its merge."""
    own, in_passing = ranked_mentions(message, trackers)
    if merge is None:
        return own, in_passing
    request = merge.request
    described, in_description = ranked_mentions(f"{request.title} ({request.branch})\n{request.description}", trackers)
    number = [Mention(Form.REQUEST, request.number)] if request.number else []
    if merge.is_small:
        return [*own, *described[:_MOST_CLOSED], *number], [*described, *in_passing, *in_description]
    return [*own, *number], [*in_passing, *described]


def may_be_a_colour(mention: Mention, message: str) -> bool:
    """Whether only a commit's changes can tell that a number is no colour. A forge puts its own last, in brackets."""
    if mention.closes or mention.project or mention.form is Form.REQUEST or not could_be_a_colour(mention.name):
        return False
    return is_grey(mention.name) or not message.partition("\n")[0].endswith(f"({mention.name})")


def own_names(mentions: Iterable[Mention], forge: Forge | None) -> tuple[str, ...]:
    """Returns the first few names by which this project's changelog would know these things."""
    here = (each for each in mentions if not each.project or forge is None or _is_of_project(each, forge))
    return tuple(dict.fromkeys(each.name for each in here if each.form not in (Form.LINK, Form.REVIEW)))[
        :MOST_REFERENCES
    ]


def references_from(mentions: Iterable[Mention], forge: Forge | None) -> list[Reference]:
    """Returns each thing once, advisories first and the others in the order given."""
    ordered = sorted(mentions, key=lambda mention: mention.form is not Form.ADVISORY)
    bare = {mention.name for mention in ordered if not mention.project}
    urls: dict[str, str | None] = {}
    for mention in ordered:
        name = mention.name
        # Without a remote to go by, a link to number 12 beside a plain `#12` is taken to be the same thing.
        is_here = _is_of_project(mention, forge) if forge else not mention.project or name in bare
        if not is_here:
            name = mention.project + name
        urls[name] = urls.get(name) or mention.url or _url_of(mention, forge)
    return [Reference(name, url) for name, url in urls.items()][:MOST_REFERENCES]


def _is_unambiguous(mention: Mention) -> bool:
    return bool(mention.url or mention.project) or mention.form is Form.ADVISORY


def _is_of_project(mention: Mention, forge: Forge) -> bool:
    # Bots link by way of hosts such as redirect.github.com and togithub.com.
    word = forge.site.partition("://")[2].partition(".")[0]
    is_on_the_site = mention.url is None or word in mention.url.split("/")[2].lower()
    return not mention.project or (is_on_the_site and mention.project.lower() == forge.project.lower())


def _url_of(mention: Mention, forge: Forge | None) -> str | None:
    if mention.form is Form.ADVISORY:
        return _ADVISORY_PAGES.get(mention.name.partition("-")[0], _OTHER_ADVISORIES) + mention.name
    if forge is None or mention.form not in (Form.NUMBER, Form.REQUEST):
        return None
    return forge.url_of(mention.name[1:], is_request=mention.form is Form.REQUEST, project=mention.project)
