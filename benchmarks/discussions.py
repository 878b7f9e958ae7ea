"""Counts the calls of fetching a project's discussions, and times fetching, indexing and answering in CPU seconds.

No forge is contacted. REPLAY is a script that serves the saved copy DUMP as GitHub's REST API, and first prints its
address. For the growth, a server in this file lists each of that copy's threads several times, under new numbers.
"""

import argparse
import contextlib
import json
import multiprocessing
import re
import statistics
import subprocess
import sys
from functools import cache
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import httpx2
from timing import NO_DEADLINE, cloned

CLIENT = httpx2.Client(trust_env=False, timeout=None)
PAGE = 100
NUMBERS_APART = 100_000


@contextlib.contextmanager
def replaying(script, dump):
    with subprocess.Popen([sys.executable, script, dump], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.kill()


class Copies(BaseHTTPRequestHandler):
    """Serves `/TIMES/repos/…`: the replay's lists with each row that many times."""

    def do_GET(self):
        address = urlsplit(self.path)
        _, times, path = address.path.split("/", 2)
        times, page = int(times), int(dict(parse_qsl(address.query))["page"])
        if of_one := re.fullmatch(r"(repos/.+/(?:issues|pulls)/)(\d+)(/\w+)", path):
            times, path = 1, f"{of_one[1]}{int(of_one[2]) % NUMBERS_APART}{of_one[3]}"
        rows = rows_at(f"{self.server.replay}/{path}")
        shown = range(len(rows) * times)[(page - 1) * PAGE : page * PAGE]
        self.send_response(200)
        if shown.stop < len(rows) * times:
            self.send_header("Link", f'<{address.path}?page={page + 1}>; rel="next"')
        self.end_headers()
        self.wfile.write(json.dumps([renumbered(rows[at // times], at % times) for at in shown]).encode())

    def log_message(self, *_):
        pass


@cache
def rows_at(url):
    rows, url = [], f"{url}?state=all&sort=updated&direction=desc&per_page={PAGE}"
    while url:
        reply = CLIENT.get(url)
        rows, url = rows + reply.json(), reply.links.get("next", {}).get("url")
    return rows


def renumbered(row, copy):
    more = copy * NUMBERS_APART
    links = {name: row[name].rpartition("/") for name in ("issue_url", "pull_request_url") if row.get(name)}
    moved = {name: f"{start}/{int(number) + more}" for name, (start, _, number) in links.items()}
    return row | moved | ({"number": row["number"] + more} if "number" in row else {})


@contextlib.contextmanager
def copying(replay):
    """The server has a process of its own, since a command's peak memory starts from that of its parent."""
    with HTTPServer(("127.0.0.1", 0), Copies) as server:
        server.replay = replay
        process = multiprocessing.get_context("fork").Process(target=server.serve_forever)
        process.start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            process.kill()


def fetch(bench, api, *options):
    """Returns the seconds, the memory and the JSON."""
    return *bench.once("why", "discussions", "fetch", "--json", "--api", api, *options), bench.answer()


def count_calls(bench, replay, places):
    print("| fetch | calls |\n| --- | --- |")
    for place in places:
        bench.once("why", "discussions", "drop")
        fetch(bench, replay, "--since", "2999-01-01")
        bench.once("why", place, "--fetch", *NO_DEADLINE)
        done, _, calls = re.search(r"(?m)^(?:Fetched|Found no) .*(?= call)", bench.printed.decode())[0].rpartition(
            ", in "
        )
        print(f"| `{place} --fetch`: {done} | {calls} |", flush=True)
    bench.once("why", "discussions", "drop")
    for name in ("the whole", "a second one"):
        fetched = fetch(bench, replay)[2]
        print(f"| {name}, of {fetched['threads']:,} threads | {fetched['calls']:,} |", flush=True)


def time_answers(bench, questions):
    """The runs with and without the threads take turns, since a machine's speed drifts."""
    store = bench.repo / ".git" / "gitwhy-discussions.sqlite"

    def without_and_with(*args):
        aside = store.rename(store.with_suffix(".aside"))
        without = bench.once("why", *args)[0]
        aside.rename(store)
        return without, bench.once("why", *args)[0]

    without_and_with("refresh")
    print("\n| a warm answer | without discussions | with them | ratio |\n| --- | --- | --- | --- |")
    for question in questions:
        without_and_with(question, *NO_DEADLINE)
        before, after = map(
            statistics.median, zip(*(without_and_with(question) for _ in range(bench.runs)), strict=True)
        )
        print(f"| `{question}` | {before:.2f} s | {after:.2f} s | {after / before:.2f} |", flush=True)


def time_growth(bench, copies, times):
    bench.once("why", "discussions", "status", "--json")
    # The server's first reading of a list can take longer than a fetch waits.
    for path in ("issues", "pulls", "issues/comments", "pulls/comments"):
        CLIENT.get(f"{copies}/1/repos{urlsplit(bench.answer()['url']).path}/{path}?page=1").raise_for_status()
    print("\n| threads | fetching | indexing |\n| --- | --- | --- |")
    for each in (1, times):
        bench.once("why", "discussions", "drop")
        bench.once("why", "refresh")
        idle = bench.time("why", "refresh")[0]
        seconds, memory, fetched = fetch(bench, f"{copies}/{each}")
        refreshing, most = bench.once("why", "refresh")
        costs = f"{seconds:.1f} s, {memory:.0f} MiB | {refreshing - idle:.1f} s, {most:.0f} MiB"
        print(f"| {fetched['threads']:,} | {costs} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path, help="a clone whose origin is the project on GitHub")
    parser.add_argument("dump", metavar="DUMP")
    parser.add_argument("replay", metavar="REPLAY")
    parser.add_argument("places", nargs="+", metavar="PLACE", help="lines, a symbol, a commit or #N")
    parser.add_argument("--question", action="append", default=[], help="a question in words, to time as well")
    parser.add_argument("--times", type=int, default=10, help="how many times the threads; 0 skips the growth")
    parser.add_argument("--runs", type=int, default=7, help="the median of this many runs is given")
    options = parser.parse_args()
    origin = subprocess.check_output(["git", "remote", "get-url", "origin"], cwd=options.repository, text=True)
    with replaying(options.replay, options.dump) as replay, cloned(options.repository, options.runs, cpu=True) as bench:
        bench.once("remote", "set-url", "origin", origin.strip())
        count_calls(bench, replay, options.places)
        time_answers(bench, [*options.places, *options.question])
        if options.times:
            with copying(replay) as copies:
                time_growth(bench, copies, options.times)


if __name__ == "__main__":
    main()
