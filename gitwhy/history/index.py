"""Reading commits from git into a store: the cache, or the in-memory one that stands in for what the cache lacks."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence

from gitwhy.cache.commits import Batch, CommitStore
from gitwhy.deadline import Deadline
from gitwhy.git.log import LogEntry, Reading
from gitwhy.git.repository import Repository
from gitwhy.history.choices import choice_of
from gitwhy.history.graph import STRIDE, Graph
from gitwhy.history.kinds import kind_of
from gitwhy.history.mentions import mentions_of
from gitwhy.history.message import FACT_TRAILERS, Message, parse_message, weight_of
from gitwhy.history.model import Act
from gitwhy.text.words import term_line

Progress = Callable[[int, int], None]
_BATCH = 2000
_AHEAD = 2
_SEARCHED_PATHS = 20


def store_all(
    repo: Repository, graph: Graph, store: CommitStore, deadline: Deadline, progress: Progress | None
) -> None:
    """Stores the graph's fresh commits, parents first and a batch at a time, so an interruption loses one batch."""
    done = 0
    for seqs, entries in _batches(repo, graph, list(graph.fresh), deadline):
        if deadline.missed:
            return
        batch = _rows(graph, seqs, entries, searchable=True)
        batch.reach.extend((seq, graph.mark(seq)) for seq in seqs if seq % STRIDE == 0)
        store.add(batch)
        done += len(seqs)
        if progress:
            progress(done, len(graph.fresh))


def store_some(repo: Repository, graph: Graph, store: CommitStore, wanted: Sequence[int], deadline: Deadline) -> None:
    for _, entries in _batches(repo, graph, wanted, deadline):
        read = [seq for entry in entries if (seq := graph.find(entry.oid)) is not None]
        store.add(_rows(graph, read, entries, searchable=False))
        if deadline.missed:
            return


def _searchable_body(message: Message) -> str:
    return " ".join(
        [*message.paragraphs, *(value for key, value in message.trailers if key in ("decision", *FACT_TRAILERS))]
    )


def _batches(
    repo: Repository, graph: Graph, wanted: Sequence[int], deadline: Deadline
) -> Iterator[tuple[Sequence[int], list[LogEntry]]]:
    """Git works on the next batches while this one is taken apart."""
    running: deque[tuple[Sequence[int], Reading]] = deque()
    for start in range(0, len(wanted), _BATCH):
        seqs = wanted[start : start + _BATCH]
        nodes = (graph.fresh[seq] for seq in seqs)
        running.append((seqs, Reading(repo, [node.oid for node in nodes if len(node.parents) < 2])))
        if len(running) > _AHEAD:
            seqs, reading = running.popleft()
            yield seqs, reading.entries(deadline)
    for seqs, reading in running:
        yield seqs, reading.entries(deadline)


def _rows(graph: Graph, seqs: Sequence[int], entries: list[LogEntry], *, searchable: bool) -> Batch:
    batch = Batch([(seq, *graph.fresh[seq]) for seq in seqs], [], [], [], [], [])
    numbers = {graph.fresh[seq].oid: seq for seq in seqs}
    for entry in entries:
        seq = numbers[entry.oid]
        message = parse_message(entry.message)
        kind = kind_of(message, entry.author, entry.email)
        about = (kind.value, weight_of(message), len(entry.deltas), choice_of(message, kind) is not None)
        batch.commits.append((seq, entry.author, entry.email, entry.date, message.subject, *about))
        batch.mentions.extend((name, seq, written) for name, written in mentions_of(message))
        for status, path, old_path, old_blob, blob in entry.deltas:
            moved = status == Act.MOVED_HERE
            batch.changes.append((seq, status.replace("T", "M"), path, old_path if moved else "", old_blob, blob))
            if moved:
                batch.changes.append((seq, Act.MOVED_AWAY.value, old_path, path, old_blob, blob))
        if searchable:
            paths = " ".join(delta.path for delta in entry.deltas[:_SEARCHED_PATHS])
            batch.words.append((seq, term_line(message.subject), term_line(f"{_searchable_body(message)} {paths}")))
    return batch
