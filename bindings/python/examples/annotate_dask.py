"""Annotates a PGN file across a Dask cluster, with the same output as `tabiya annotate` gives.

Every worker needs the same version of tabiya. A broken game is reported on standard error, is copied as it
stands, and makes the exit status 3. Text between games is copied as % lines.
"""

import argparse
import collections
import sys
from collections.abc import Iterable, Iterator
from typing import BinaryIO

import tabiya

GAMES_IN_FLIGHT_PER_THREAD = 4
BROKEN_INPUT_STATUS = 3

# Text to copy, and the game after it, which may be empty.
Task = tuple[str, str]


def annotate(task: Task, nodes: int) -> str:
    copied, text = task
    if not text:
        return copied
    with tabiya.Engine() as engine:
        return copied + str(engine.annotate(tabiya.Pgn.parse(text), nodes=nodes))


def read_tasks(file: BinaryIO, encoding: str | None, broken: list[str]) -> Iterator[Task]:
    copied: list[str] = []

    def escape(text: str) -> None:
        copied.extend(f"{'' if line.startswith('%') else '% '}{line}\n" for line in text.splitlines())

    def report(error: tabiya.InvalidDataError) -> None:
        print(f"not annotated: {error}", file=sys.stderr)
        broken.append(str(error))
        # A comment that is left open would swallow the next game in other programs.
        brace = "}" if error.text.rfind("{") > error.text.rfind("}") else ""
        copied.append(f"{error.text}{brace}\n\n")

    for pgn in tabiya.read_pgn(file, report, encoding=encoding, on_skipped=escape):
        yield "".join(copied), str(pgn)
        copied.clear()
    yield "".join(copied), ""


def on_cluster(games: Iterable[Task], nodes: int, scheduler: str | None, workers: int) -> Iterator[str]:
    """Keeps the order, and only a few games in flight, so that memory does not grow with the file."""
    from distributed import Client, Future

    local = {"n_workers": workers, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with Client(scheduler, **({} if scheduler else local)) as client:
        client.wait_for_workers(1)
        window = GAMES_IN_FLIGHT_PER_THREAD * max(1, sum(client.nthreads().values()))
        futures: collections.deque[Future[str]] = collections.deque()
        for game in games:
            futures.append(client.submit(annotate, game, nodes))
            if len(futures) >= window:
                yield futures.popleft().result()
        while futures:
            yield futures.popleft().result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=argparse.FileType("rb"), help="the games; - is standard input")
    parser.add_argument("--nodes", type=int, default=100_000, help="for each move (default: %(default)s)")
    parser.add_argument("--encoding", metavar="NAME", help="of the file, such as windows-1251")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--scheduler", metavar="ADDRESS", help="use the cluster of this scheduler")
    where.add_argument("--workers", type=int, default=0, help="start a local cluster of this size")
    arguments = parser.parse_args()
    if arguments.nodes < 1 or arguments.workers < 0:
        parser.error("--nodes and --workers must be positive")

    broken: list[str] = []
    games = read_tasks(arguments.file, arguments.encoding, broken)
    annotated: Iterable[str] = (annotate(game, arguments.nodes) for game in games)
    if arguments.scheduler or arguments.workers:
        annotated = on_cluster(games, arguments.nodes, arguments.scheduler, arguments.workers)
    for game in annotated:
        sys.stdout.buffer.write(game.encode())
        sys.stdout.buffer.flush()
    if broken:
        sys.exit(BROKEN_INPUT_STATUS)


if __name__ == "__main__":
    main()
