"""Reference mode: the exact evidence behind an id."""

from gitwhy import limits
from gitwhy.answers.evidence import Pointer, commit_ref, event_ref, file_ref, pointer_of
from gitwhy.answers.names import candidate_named, record_named
from gitwhy.answers.rows import Rows
from gitwhy.answers.types import DecisionRow, Evidence, EvidenceRef, Provenance, ReferenceAnswer
from gitwhy.errors import GitWhyError, UnreadableError
from gitwhy.events.event import encode
from gitwhy.git import log
from gitwhy.git.objects import read_blob
from gitwhy.ledger import mining
from gitwhy.ledger.book import RULINGS
from gitwhy.search.corpus import Corpus
from gitwhy.text.decoding import decode, lines_of
from gitwhy.text.filenames import is_document

EVIDENCE = "evidence"
_KINDS: dict[str, Provenance] = {"ev_c": "commit", "ev_e": "note", "ev_b": "doc", "cand": "comment"}


def reference_answer(rows: Rows, typed: str) -> ReferenceAnswer:
    """The evidence behind an id. Its text is empty if there was no time to find it."""
    deadline = rows.view.project.deadline
    kind = _KINDS.get(typed[:4], "adr")
    answer: ReferenceAnswer = {
        "mode": "reference",
        "id": typed,
        "evidence": {"id": typed, "kind": kind, "text": ""},
        "decisions": [],
    }
    with deadline.part(EVIDENCE):
        if typed.startswith("ev_") and typed not in rows.ledger.pages.ids:
            ref = _evidence_named(rows, typed)
            answer["evidence"] = evidence_of(rows, ref)
            with deadline.part(RULINGS):
                answer["decisions"] = _supported(rows, ref)
        else:
            ref, decisions = _decision_named(rows, typed)
            answer["evidence"], answer["decisions"] = evidence_of(rows, ref), decisions
    return answer


def _evidence_named(rows: Rows, typed: str) -> EvidenceRef:
    pointer = pointer_of(typed)
    ref = _locate(rows, pointer) if pointer else None
    if ref is None:
        raise GitWhyError(
            f'nothing in this clone has the id "{typed}"',
            "copy the id whole; if it came from another clone, run `git fetch` and `git why sync`",
        )
    return ref


def _decision_named(rows: Rows, typed: str) -> tuple[EvidenceRef, list[DecisionRow]]:
    """The text of a record or a mined candidate, and its row; for a candidate that was written out, the record's."""
    ledger = rows.ledger
    ledger.require_whole()
    if not typed.startswith("cand_") or typed in ledger.pages.ids:
        row = rows.decision(record_named(ledger, typed, "--id"))
        return row["evidence_refs"][0], [row]
    mined = candidate_named(ledger, typed)
    row = rows.mined(mined)
    if mining.still_open(ledger, [mined]):
        return row["evidence_refs"][0], [row]
    return row["evidence_refs"][0], rows.decisions(each for each in ledger if typed in each.mined_from)


def evidence_of(rows: Rows, ref: EvidenceRef) -> Evidence:
    view = rows.view
    if ref["kind"] == "commit":
        text = log.messages(view.repo, [ref["commit"]])[ref["commit"]].message
        return {**ref, "text": text.rstrip("\n")[: limits.MESSAGE_BYTES]}
    content = read_blob(view.repo, ref["blob"], limits.SOURCE_BYTES)
    if ref["kind"] == "note":
        events = (encode(event) for event in view.project.event_log.events if event.id == ref["blob"])
        return {**ref, "text": (content or next(events)).decode("utf-8", "replace").rstrip("\n")}
    if content is None and view.worktree:
        content = view.worktree.read(ref["file"], limits.SOURCE_BYTES)
    try:
        if content is None or len(content) > limits.SOURCE_BYTES:
            raise UnreadableError(f"this clone lacks it, or {limits.too_large(limits.SOURCE_BYTES)}")
        text = decode(content)
    except UnreadableError as error:
        raise GitWhyError(f"{ref['file']} can't be shown: {error}", f"see it with `git show {ref['blob']}`") from None
    if "lines" not in ref:
        return {**ref, "text": text}
    start, end = ref["lines"]
    if not 0 < start <= end <= max(1, len(lines := lines_of(text))):
        raise GitWhyError(f"that version of {ref['file']} has no lines {start}-{end}", "copy the id whole")
    return {**ref, "text": "\n".join(lines[start - 1 : end])}


def _locate(rows: Rows, pointer: Pointer) -> EvidenceRef | None:
    view = rows.view
    if pointer.kind == "c":
        commit = view.repo.object_starting(pointer.prefix, "commit")
        return commit_ref(commit) if commit else None
    if pointer.kind == "e":
        return next(
            (event_ref(event.id) for event in view.project.event_log.events if event.id.startswith(pointer.prefix)),
            None,
        )
    rows.ledger.require_whole()
    found = _file_with(rows, pointer.prefix)
    if found is None:
        return None
    path, blob, commit = found
    kind: Provenance = "adr" if rows.ledger.at(path) else "doc" if is_document(path) else "comment"
    ref = file_ref(kind, path, blob, pointer.lines)
    return {**ref, "commit": commit} if commit else ref


def _file_with(rows: Rows, prefix: str) -> tuple[str, str, str | None] | None:
    """The path, the blob and a commit that holds it: in the tree, else among the working files, else in history."""
    view = rows.view
    held = sorted(
        (path for path, entry in view.tree.files.items() if entry.oid.startswith(prefix)),
        key=lambda path: not rows.ledger.at(path),
    )
    if held:
        return held[0], view.tree.files[held[0]].oid, view.tip
    if view.worktree:
        corpus = Corpus.of(rows.ledger)
        small = [
            path
            for path in view.worktree.uncommitted(view.tip)
            if (stat := view.worktree.stat(path)) and stat.st_size <= limits.SOURCE_BYTES
        ]
        for path, blob in (*corpus.records.items(), *corpus.docs.items(), *view.worktree.blob_ids(small).items()):
            if blob.startswith(prefix):
                return path, blob, None
    stored = view.repo.object_starting(prefix, "blob")
    place = log.introducing(view.repo, stored, view.project.deadline) if stored else None
    return (place[1], stored, place[0]) if stored and place else None


def _supported(rows: Rows, ref: EvidenceRef) -> list[DecisionRow]:
    """The records whose text, acceptance or events it is, those that it cites, and the candidates mined from it."""
    ledger, history = rows.ledger, rows.view.history
    ledger.require_whole()
    if ref["kind"] == "note":
        return rows.decisions(standing for standing in ledger if ref["blob"] in standing.events)
    if ref["kind"] == "commit":
        seq = history.number(ref["commit"])
        mined = mining.from_commits(ledger, history.commits([] if seq is None else [seq]).values())
        standings = [
            each
            for each in ledger
            if each.acceptance and not each.acceptance.event and each.acceptance.commit == ref["commit"]
        ]
    else:
        marks = rows.view.marks.marks_of([(ref["file"], ref["blob"])]).get((ref["file"], ref["blob"]))
        start, end = ref.get("lines", [0, 0])
        mined = [
            each
            for each in mining.from_comments({ref["file"]: marks} if marks else {})
            if start <= each.lines[0] <= end
        ]
        citing = [
            remark.text for remark in (marks.citing if marks else ()) if remark.line <= end and remark.end >= start
        ]
        paths = {ref["file"], *(path for text in citing for path in rows.view.catalog.cited(ref["file"], text))}
        standings = [standing for path in sorted(paths) if (standing := ledger.at(path))]
    return [*rows.decisions(standings), *(rows.mined(each) for each in mining.still_open(ledger, mined))]
