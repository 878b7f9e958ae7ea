"""The repository's files and the records related to each, in the compact form that `assets/data.js` reads."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Literal, NamedTuple, TypedDict

from gitwhy import limits
from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.sections.hotspots import commit_counts
from gitwhy.decisions.scope import Link
from gitwhy.history.churn import recent_commits_by_file
from gitwhy.linking.inference import Inference
from gitwhy.text.filenames import folder_of, name_of
from gitwhy.text.inert import inert

_REASONS = {
    Link.DECLARED: "the record's scope covers it",
    Link.NAMED: "the record's decision names it",
    Link.CITED: "a comment in it cites the record",
}


class FileLink(NamedTuple):
    """How one record relates to a file. One that `names` it would govern it, if it were in force."""

    record: int
    """The record's position in the page."""
    kind: Literal["governs", "names", "guess"]
    reason: str


class FileData(TypedDict):
    """Most files share their links with others, so each list of links is stored once."""

    folders: dict[str, list[tuple[str, int, int]]]
    """The files of each folder, as their name, their recent commits and a position in `links`."""
    links: list[tuple[FileLink, ...]]
    left_out: int


def file_data(inquiry: Inquiry, positions: Mapping[str, int]) -> FileData:
    """Returns the files. Past the limit, it keeps those with a record, and then the most changed."""
    ledger = inquiry.ledger
    commits = commit_counts(inquiry.snapshot.tree, recent_commits_by_file(inquiry.history, inquiry.snapshot.ignored))
    inferred = Inference(ledger).of_tree()

    def links_of(path: str) -> tuple[FileLink, ...]:
        matched = sorted(ledger.matching(path), key=lambda pair: pair[1].specificity, reverse=True)
        named = {
            standing.path: FileLink(
                positions[standing.path], "governs" if standing.governs else "names", _REASONS[match.link]
            )
            for standing, match in matched
        }
        guessed = (link for link in inferred.get(path, ()) if link.record not in named)
        return *named.values(), *(FileLink(positions[link.record], "guess", inert(link.reason)) for link in guessed)

    lists: dict[tuple[FileLink, ...], int] = {(): 0}
    list_of = {path: lists.setdefault(links_of(path), len(lists)) for path in inquiry.snapshot.tree.files}
    kept = sorted(list_of, key=lambda path: (not list_of[path], -commits.get(path, 0)))[: limits.PAGE_FILES]
    folders = defaultdict(list)
    for path in sorted(kept):
        folders[inert(folder_of(path))].append((inert(name_of(path)), commits.get(path, 0), list_of[path]))
    return {"folders": folders, "links": list(lists), "left_out": len(list_of) - len(kept)}
