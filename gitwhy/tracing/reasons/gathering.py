"""Gathers what came with a commit, and finds its reason."""

from collections.abc import Sequence
from typing import NamedTuple

from gitwhy.history.commit import Commit
from gitwhy.history.history import History
from gitwhy.history.significance import SWEEPING
from gitwhy.text.filenames import is_program, is_test, stem_of
from gitwhy.text.prose import CAUSE
from gitwhy.tracing.reasons.added_tests import added_test
from gitwhy.tracing.reasons.changelogs import Changelogs, Wanted, added_entry
from gitwhy.tracing.reasons.choosing import Candidate, choose, from_comment, from_merge, from_title
from gitwhy.tracing.reasons.forges import forge_of
from gitwhy.tracing.reasons.mentions import mentions_in
from gitwhy.tracing.reasons.merges import Merge, changelog_edits, merge_of
from gitwhy.tracing.reasons.passages import setting_of
from gitwhy.tracing.reasons.quoting import select
from gitwhy.tracing.reasons.reading import Edit, messages_of
from gitwhy.tracing.reasons.reason import CommentsToday, Excerpt, Passage, Reason, Source
from gitwhy.tracing.reasons.references import mentions_around, own_names, references_from
from gitwhy.tracing.reasons.releases import Words, entry_at_release
from gitwhy.tracing.reasons.remarks import added_remark, best_remark
from gitwhy.tracing.reasons.siblings import sibling_reason
from gitwhy.tracing.reasons.signals import explaining
from gitwhy.tracing.reasons.statements import body_of
from gitwhy.tracing.reasons.topic import Topic, telling_terms, topic_of

# How much a word counts beside one of the passage itself.
_SUBJECT_WEIGHT = 0.8
_SURROUNDINGS_WEIGHT = 0.35
# A commit with more files, or more new lines in the passage's file, does many things. What it says of them all is not
# the reason for a few lines.
_FEW_FILES = 20
_FEW_LINES = 250
# The code, its test and a changelog.
_ONE_CHANGE = 3


class _Code(NamedTuple):
    """What is asked about, as the commit left it."""

    topic: Topic
    """Empty if the question is about the whole commit."""
    path: str
    is_small_part: bool
    """Whether it is a passage of a commit that does many things."""
    comment: Candidate | None = None


class Gatherer:
    """Works out the reasons of the commits of one history."""

    def __init__(self, history: History) -> None:
        self._repo = history.repo
        self._history = history
        self._forge = forge_of(history.repo.remotes)
        self._changelogs = Changelogs(history.repo, history.tip)

    def reason_for(self, commit: Commit, passage: Passage | None = None, today: CommentsToday | None = None) -> Reason:
        """Returns the quotes, what came with the commit and its references: about a passage, or about all of it."""
        message = messages_of(self._repo, [commit.oid])[commit.oid]
        edits = self._edits_of(commit)
        code = self._passage_in(commit, edits, passage) if passage else self._whole_of(commit, edits)
        merge = merge_of(self._history, commit.seq)
        said = select(commit.subject, body_of(message), code.topic)
        focus = said.focus if said else ""
        own, in_passing = mentions_around(message, focus, merge)

        subject_weight = _SURROUNDINGS_WEIGHT if code.is_small_part else _SUBJECT_WEIGHT
        topic = {**topic_of((commit.subject, subject_weight), (focus, _SUBJECT_WEIGHT)), **code.topic}
        came_with = self._came_with(commit, edits, merge, code, Wanted(commit.oid, own_names(own, self._forge), topic))

        sibling = None
        if merge and passage and explaining(f"{commit.subject} {said.text if said else ''}") < CAUSE:
            sibling = sibling_reason(self._history, commit, merge, code.path, code.topic)
        if sibling:
            came_with.insert(0, Candidate(sibling, explains=True))

        candidates = list(came_with)
        if today and (remark := best_remark(today.comments)):
            comment = from_comment(remark, None, today.file, today.blob, today.lines)
            # It was written for these lines, and the message of a commit that does many things was not.
            candidates.append(comment._replace(is_aside=False) if code.is_small_part else comment)
        if said:
            explains = said.explains and (said.is_about or bool(focus) or not code.is_small_part)
            candidates.append(
                Candidate(Excerpt(Source.MESSAGE, said.text, commit.oid), explains, is_aside=bool(sibling))
            )
        subject = from_title(Excerpt(Source.MESSAGE, commit.subject, commit.oid), may_explain=not code.is_small_part)
        quotes, is_stated = choose(subject, candidates)

        elsewhere = [mention for each in candidates for mention in mentions_in(each.excerpt.text)]
        references = references_from([*own, *elsewhere, *in_passing], self._forge)
        return Reason(quotes, is_stated, [each.excerpt for each in came_with], references)

    def _edits_of(self, commit: Commit) -> list[Edit]:
        """Returns none for a shallow clone's oldest commit, which only seems to add every file."""
        if commit.oid in self._repo.shallow:
            return []
        changes = sorted(self._history.changes_of([commit.seq]), key=lambda change: change.path)
        return [Edit(each.path, each.old_blob, each.blob) for each in changes if not each.ends]

    def _passage_in(self, commit: Commit, edits: Sequence[Edit], passage: Passage) -> _Code:
        parts = [(passage.text, 1.0), (stem_of(passage.path), _SURROUNDINGS_WEIGHT)]
        found = setting_of(self._repo, edits, passage)
        if found is None:
            return _Code(topic_of(*parts), passage.path, commit.width > _FEW_FILES)
        edit, setting = found
        parts += [(setting.text, 1.0), (setting.surroundings, _SURROUNDINGS_WEIGHT)]
        parts += [(setting.written, _SURROUNDINGS_WEIGHT)]
        remark = best_remark(setting.comments)
        lines = (passage.start, passage.end) if passage.start and passage.end else None
        comment = from_comment(remark, commit.oid, edit.path, edit.blob, lines) if remark else None
        is_small_part = commit.width > _FEW_FILES or setting.new_lines > _FEW_LINES + setting.text.count("\n")
        return _Code(topic_of(*parts), passage.path, is_small_part, comment)

    def _whole_of(self, commit: Commit, edits: Sequence[Edit]) -> _Code:
        path = next((edit.path for edit in edits if is_program(edit.path) and not is_test(edit.path)), "")
        found = added_remark(self._repo, edits, topic_of((commit.subject, 1.0)))
        if found is None:
            return _Code({}, path, is_small_part=False)
        edit, remark = found
        # It gives the reason for some of the lines, which is that of the commit only if there are few others.
        excerpt = from_comment(remark, commit.oid, edit.path, edit.blob).excerpt
        comment = Candidate(excerpt, explains=commit.width <= _ONE_CHANGE, is_aside=True)
        return _Code({}, path, is_small_part=False, comment=comment)

    def _came_with(
        self, commit: Commit, edits: Sequence[Edit], merge: Merge | None, code: _Code, wanted: Wanted
    ) -> list[Candidate]:
        entry = added_entry(self._repo, edits, commit.oid, wanted, is_alone=commit.width <= _FEW_FILES)
        if entry is None and merge and merge.size > 1:
            merged = changelog_edits(self._repo, merge.oid, merge.base)
            entry = added_entry(self._repo, merged, merge.oid, wanted, is_alone=merge.is_small)
        entry = self._changelogs.with_version(entry, code.path) if entry else self._changelogs.naming(wanted, code.path)
        entry = entry or self._entry_at_release(commit, merge, code)
        # Among the tests of a whole import, some share words with any passage.
        test = added_test(self._repo, edits, commit.oid, wanted.topic) if commit.width <= SWEEPING else None
        found = [from_merge(merge, wanted.topic)] if merge else []
        found += [from_title(each, may_explain=not code.is_small_part) for each in (entry, test) if each]
        return [*found, code.comment] if code.comment else found

    def _entry_at_release(self, commit: Commit, merge: Merge | None, code: _Code) -> Excerpt | None:
        now = self._changelogs.logs_above(code.path)
        if not now or code.is_small_part:
            return None
        then = Changelogs(self._repo, merge.oid if merge else commit.oid).logs_above(code.path)
        title = merge.request.title if merge and merge.is_small and merge.request.has_title else ""
        in_code = {term for term, weight in code.topic.items() if weight > _SURROUNDINGS_WEIGHT}
        return entry_at_release(self._repo, then, now, Words(telling_terms(f"{commit.subject} {title}"), in_code))
