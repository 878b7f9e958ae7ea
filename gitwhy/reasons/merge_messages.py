"""The pull request that a merge's message tells of, in the styles of the common sites and bots."""

import re
from typing import NamedTuple

from gitwhy.text.patterns import pattern, verbose


class PullRequest(NamedTuple):
    """What a merge says of the branch that it took in. Any part but the title may be empty."""

    number: str
    """`#12`, or `!12` on GitLab."""
    title: str
    description: str
    branch: str
    has_title: bool = True
    """False if `title` is only the line that git wrote."""


class Merge(NamedTuple):
    """A merge of one topic."""

    oid: str
    base: str
    """Its first parent."""
    request: PullRequest
    size: int
    """How many commits it brought."""

    @property
    def is_small(self) -> bool:
        """Returns whether what is said of the whole branch may be taken as said of each commit."""
        return self.size <= _FEW_COMMITS


_FEW_COMMITS = 6
# The title is the first paragraph of the body.
_NUMBERED = verbose(
    r"""
      Merge[ ]pull[ ]request[ ](?P<github> \#\d+ ) (?: [ ]in[ ]\S+ )? (?: [ ]from[ ](?P<github_branch> \S+ ) )?
    | Merged[ ]in[ ](?P<bitbucket_branch> \S+ )[ ]\(pull[ ]request[ ](?P<bitbucket> \#\d+ )\)
    | (?:Auto|Rollup)[ ]merge[ ]of[ ](?:[\w./-]*)(?P<homu> \#\d+ )[ ]-[ ](?P<homu_branch> [^\s,]+ )
    | Merge[ ](?:PR[ ])?(?P<bors> \#\d+ ) (?: [ ]\#\d+ )* (?: [ ]into[ ]\S+ )? $
    """,
)
# The title is in the subject.
_TITLED = verbose(
    r"""
      Merge[ ]pull[ ]request[ ]'(?P<gitea_title> .+ )'[ ]\((?P<gitea> \#\d+ )\)[ ]from[ ](?P<gitea_branch> \S+ )
    | Merged?[ ](?:PR[ ]|[\w./-]*(?=\#))\#?(?P<azure> \d+ ):[ ](?P<azure_title> .+ )   # also bitcoin's `Merge #12: …`
    | Merge[ ]"(?P<gerrit_title> .+ )"
    """,
)
_OF_A_BRANCH = verbose(
    r"""
    Merged?[ ] (?: (?:remote[- ])?(?:tracking[ ])?branch(?:es)?[ ] | (?P<fixed> tag | commit )[ ] )?
    ['"]? (?P<branch> [^\s'"]+ )
    """,
    re.I,
)
_CATCHING_UP = pattern(r"(?i)merg|sync|updat|pull|catch|rebas|resolv")
_LONGEST_SUBJECT = 300
_GITLAB_NUMBER = pattern(r"^See merge request \S*?(!\d+)\s*$", re.M)
_TRAILING_NUMBER = pattern(r" \((#\d+)\)$")
_BORS_TITLE = pattern(r"(\d+): (.+?)(?: r=\S+ a=\S+)?$")
# git's own list of what it merged, `* ab/topic:` and the subjects, and its list of conflicts.
_GENERATED_LISTS = pattern(r"^(?:\* \S+(?: of \S+)?:(?: \(\d+ commits\))?|#? ?Conflicts:)\n(?:#?[ \t].*\n?)*", re.M)
_LONG_LIVED = verbose(
    r"""(?: .*[/:] )?
    (?: main | master | trunk | default | dev | devel | develop | development | unstable | stable | next | maint
      | staging | production | upstream | origin | HEAD | (?:release|maint|stable)s?[-/_].* | v?\d+(?:\.[\dx]+)+ )""",
)


def is_long_lived(branch: str) -> bool:
    """Returns whether the name is that of a branch which gathers many changes, such as `origin/main` or `2.x`."""
    return bool(_LONG_LIVED.fullmatch(branch))


def pull_request_of(message: str) -> PullRequest | None:
    """Returns None for a merge that only brought a branch up to date, such as one of main into a topic."""
    subject, _, body = message.replace("\r\n", "\n").strip().partition("\n")
    body = _GENERATED_LISTS.sub("", body + "\n").strip("\n")
    if match := _NUMBERED.match(subject):
        number = match["github"] or match["bitbucket"] or match["homu"] or match["bors"]
        branch = match["github_branch"] or match["bitbucket_branch"] or match["homu_branch"] or ""
        title, description = _split_title(body)
        if match["bors"] and (listed := _BORS_TITLE.match(title)):
            if subject.count("#") > 1:
                # A batch doesn't say which of its pull requests a commit is from.
                return PullRequest("", subject, "", "", has_title=False)
            title = listed[2]
        return PullRequest(number, title or subject, description, branch, has_title=bool(title))
    if match := _TITLED.match(subject):
        number = f"#{match['azure']}" if match["azure"] else match["gitea"] or ""
        title = match["gitea_title"] or match["azure_title"] or match["gerrit_title"]
        return PullRequest(number, title, body, match["gitea_branch"] or "")
    if _catches_up(subject) and not _GITLAB_NUMBER.search(body):
        return None
    if match := _OF_A_BRANCH.match(subject):
        return _from_branch(match, subject, body)
    if match := _TRAILING_NUMBER.search(subject):
        return PullRequest(match[1], subject[: match.start()], body, "")
    return PullRequest("", subject, body, "") if subject else None


def _catches_up(subject: str) -> bool:
    """Returns whether a subject such as "Sync with main" names a long-lived branch as what was taken in."""
    taken = re.split(r" (?:into|to) ", subject[:_LONGEST_SUBJECT])[0]
    return bool(_CATCHING_UP.match(taken)) and any(is_long_lived(word.strip("'\"`.,")) for word in taken.split())


def _from_branch(match: re.Match[str], subject: str, body: str) -> PullRequest | None:
    branch = match["branch"]
    if request := _GITLAB_NUMBER.search(body):
        title, description = _split_title(body[: request.start()])
        return PullRequest(request[1], title or subject, description, branch, has_title=bool(title))
    is_pull = re.search(rf" of \S+ into {re.escape(branch)}$", subject) or "://" in branch or "@" in branch
    if is_pull or (match["fixed"] and not body.strip()):
        return None
    # git.git indents a description by one space, or not at all.
    description = re.sub(r"(?m)^ (?=\S)", "", body)
    return PullRequest("", subject, description, branch, has_title=False)


def _split_title(body: str) -> tuple[str, str]:
    title, _, description = body.strip().partition("\n")
    return title.strip(), description.strip("\n")
