#!/usr/bin/env python3
"""Measures the PGN reader beside python-chess, and its memory and that of `tabiya annotate`. It needs Linux."""

import argparse
import ctypes
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import chess.pgn

ROOT = Path(__file__).resolve().parent.parent


def python_games(path: Path) -> Iterator[chess.pgn.Game]:
    with path.open(encoding="utf-8") as file:
        while (game := chess.pgn.read_game(file)) is not None:
            yield game


def read_with_tabiya(library: ctypes.CDLL, path: Path) -> int:
    reader, pgn = ctypes.c_void_p(), ctypes.c_void_p()
    status, count = library.tabiya_reader_open(bytes(path), ctypes.byref(reader)), 0
    while not (status := status or library.tabiya_reader_next_pgn(reader, ctypes.byref(pgn))) and pgn:
        library.tabiya_pgn_free(pgn)
        count += 1
    library.tabiya_reader_free(reader)
    if status:
        raise SystemExit(f"{path} is missing or has a broken game")
    return count


def compare(ours: Callable[[], int], theirs: Callable[[], int], rounds: int) -> None:
    rates: tuple[list[float], list[float]] = ([], [])
    counts = set()
    for _ in range(rounds):
        for work, measured in zip((ours, theirs), rates, strict=True):
            began = time.perf_counter()
            counts.add(count := work())
            measured.append(count / (time.perf_counter() - began))
    if len(counts) != 1:
        raise SystemExit(f"the two count different numbers of games: {counts}")
    ratios = [our / their for our, their in zip(*rates, strict=True)]
    for name, values in (("Tabiya", rates[0]), ("python-chess", rates[1]), ("ratio", ratios)):
        print(f"{name:>14}: {statistics.mean(values):.1f} ± {statistics.stdev(values):.1f}")
    print(f"games a second, over {counts.pop()} games; mean and standard deviation of {rounds} rounds")


def peak_megabytes(command: list[str]) -> float:
    """Looks whenever there is output, since the figure after the exit would include this process's own."""
    kilobytes = 0
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        while process.stdout and process.stdout.read(16_384):
            for line in Path(f"/proc/{process.pid}/status").read_text().splitlines():
                kilobytes = int(line.split()[1]) if line.startswith("VmHWM") else kilobytes
    if process.returncode or not kilobytes:
        raise SystemExit(f"{command[0]} failed, or ended too soon to be measured")
    return kilobytes / 1024


def memory(build: Path, path: Path, folder: Path) -> None:
    example, copy = str(folder / "read_games"), folder / "copies.pgn"
    archive = folder / "libtabiya.a"
    subprocess.run(["sh", ROOT / "scripts/archive.sh", build / "libtabiya.a", archive], check=True)
    sources = [str(ROOT / "c_examples/read_games.c"), str(archive)]
    subprocess.run(["cc", f"-I{ROOT / 'include'}", *sources, "-o", example, "-pthread", "-lm"], check=True)
    annotate = [str(build / "tabiya"), "annotate", str(copy), "--depth", "1", "--jobs", "1", "-o", "Hash=1"]
    for copies in (1, 10, 100):
        copy.write_bytes((path.read_bytes() + b"\n") * copies)
        print(f"{copies:>3} copies: read_games {peak_megabytes([example, str(copy)]):.1f} MB", end="")
        print(f", annotate {peak_megabytes(annotate):.1f} MB" if copies <= 10 else "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figure", choices=["read", "memory"])
    parser.add_argument("file", type=Path, help="a PGN file without broken games")
    parser.add_argument("--build", type=Path, default=ROOT / "target/release", help="cargo's output folder")
    parser.add_argument("--rounds", type=int, default=5, help="at least 2")
    given = parser.parse_args()
    if given.rounds < 2:
        parser.error("a standard deviation needs at least 2 rounds")
    build, path = given.build.resolve(), given.file
    with tempfile.TemporaryDirectory() as folder:
        if given.figure == "read":
            library = ctypes.CDLL(str(build / "libtabiya.so"))
            compare(
                lambda: read_with_tabiya(library, path),
                lambda: sum(1 for _ in python_games(path)),
                given.rounds,
            )
        else:
            memory(build, path, Path(folder))


if __name__ == "__main__":
    main()
