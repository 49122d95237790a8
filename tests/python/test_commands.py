"""The program's commands, with python-chess as the judge of what they read and write."""

import fcntl
import io
import json
import os
import random
import re
import signal
import subprocess
import time
from pathlib import Path
from xml.etree import ElementTree

import chess
import chess.pgn
import pytest
from conftest import PATIENCE_SECONDS

FOOL = '[White "<Fool> & \\"Co\\""]\n\n1. f3 {mine} e5 2. g4 (2. e4 $1 {safer}) Qh4# 0-1\n\n'
SCHOLAR = '[Site "s"]\n\n1. e4 {[%eval 9.99] [%clk 0:01:00]} e5 2. Qh5 -- 3. Bc4 Nf6!? 4. Qxf7# 1-0\n\n'
BROKEN = '[White "Careless"]\n\n1. e4 e5 2. Ke3 {oops} *\n\n'
MATE_IN_TWO = "7k/8/8/8/8/8/R7/1R2K3 w - -"
QUICK = ["--nodes", "500", "-o", "Hash=1"]


def command(*arguments):
    return [os.environ["TABIYA_BIN"], *map(str, arguments)]


def run(*arguments, text="", status=0):
    done = subprocess.run(
        command(*arguments),
        input=text,
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE_SECONDS,
        check=False,
    )
    assert done.returncode == status, done.stderr
    return done


def annotate(text, *arguments, status=0):
    return run("annotate", "-", *QUICK, *arguments, text=text, status=status).stdout


def objects(text):
    return [json.loads(line) for line in text.splitlines()]


def games(text):
    stream = io.StringIO(text)
    return list(iter(lambda: chess.pgn.read_game(stream), None))


def comments(node):
    return " ".join(" ".join(node.comments).split())


def random_game(seed, plies):
    """A game with variations, comments and glyphs. Odd seeds play Chess960."""
    dice = random.Random(seed)
    board = chess.Board.from_chess960_pos(dice.randrange(960)) if seed % 2 else chess.Board()
    game = node = chess.pgn.Game.from_board(board)
    while board.ply() < plies and not board.is_game_over():
        moves = sorted(board.legal_moves, key=lambda move: (not board.is_castling(move), dice.random()))
        for move in moves[: dice.choice([1, 1, 3])]:
            child = node.add_variation(move, nags=[dice.randrange(7, 140)] * dice.randrange(2))
            child.comments = ["né; (x) %" * dice.randrange(1, 20)] * dice.randrange(2)
        node = node.next()
        board.push(node.move)
    return game


def assert_keeps_all(given, written):
    assert not written.errors
    for name, value in given.headers.items():
        assert written.headers[name] == value or (name, value) == ("Result", "?")
    pairs = [(given, written)]
    while pairs:
        old, new = pairs.pop()
        assert new.move == old.move
        assert comments(new).startswith(comments(old).replace("[%eval ", "[%oldeval "))
        assert old.is_end() or len(new.variations) >= len(old.variations)
        assert old.parent is None or new.nags >= old.nags
        pairs += zip(old.variations, new.variations, strict=False)


def test_annotation_keeps_all_and_is_the_same_for_any_jobs_and_a_second_time():
    given = [random_game(seed, 60 - 6 * seed) for seed in range(8)]
    text = "\n\n".join(map(str, given))
    output = annotate(text, "--jobs", 1)
    for old, new in zip(given, games(output), strict=True):
        assert_keeps_all(old, new)
        assert all(node.eval() is not None for node in new.mainline())
        assert 0 < float(new.headers["WhiteAccuracy"]) < 100
    assert max(len(line) for line in output.splitlines() if not line.startswith("[FEN")) < 80
    assert annotate(text, "--jobs", 5) == output
    assert annotate(output) == output
    assert annotate(run("annotate", "-", "--depth", 1, text=text).stdout) == output


def test_export_format_is_that_of_python_chess():
    for given in (random_game(seed, 150) for seed in range(2)):
        (written,) = games(output := annotate(str(given), "--depth", 1))
        words = re.sub(r"\{[^}]*\}|[()]", " ", output.split("\n\n")[1]).split()
        assert words == re.sub(r"\{[^}]*\}|[()]", " ", str(written).split("\n\n")[1]).split()


def test_public_games_read_as_python_chess_reads_them():
    if not os.environ.get("TABIYA_TEST_DATA"):
        pytest.skip("TABIYA_TEST_DATA is not set")
    root = Path(os.environ["TABIYA_TEST_DATA"], "pgn")
    names = ["rav_alternative", "promoting", "variations", "castling", "comment_before_moves", "uci-moves"]
    for name in [*names, "anastasian-lewis", "cutechess-fischerrandom", "empty_body", "non_ascii"]:
        (path,) = root.glob(f"*/{name}.pgn")
        output = run("annotate", path, "--depth", 1, "-o", "Hash=1").stdout
        for given, written in zip(games(path.read_text("utf-8")), games(output), strict=True):
            assert_keeps_all(given, written)


def test_marks_follow_the_lost_chances():
    fool, scholar = games(annotate(FOOL + SCHOLAR))
    blunder = list(fool.mainline())[2]
    assert blunder.nags == {chess.pgn.NAG_BLUNDER} and "Blunder." in comments(blunder)
    assert blunder.eval().white().mate() == -1
    assert float(fool.headers["WhiteAccuracy"]) < float(fool.headers["BlackAccuracy"])
    first, *_, judged, _ = scholar.mainline()
    assert first.clock() == 60 and abs(first.eval().white().score()) < 200
    assert judged.nags == {chess.pgn.NAG_SPECULATIVE_MOVE} and len(judged.parent.variations) == 2
    for move in objects(annotate(str(random_game(2, 80)), "--json"))[0]["moves"]:
        if "cp" in move["eval"] and "cp" in move["best_eval"]:
            assert (move["best_eval"]["cp"] - move["eval"]["cp"]) * (
                1 if move["side"] == "white" else -1
            ) >= 0
            assert (move["mark"] is not None) == (move["loss"] >= 5)


def test_a_person_s_edits_survive_a_second_run():
    edited = re.sub(r"(\[%tabiya[^]]*])}", r"\1 I saw this}", annotate(SCHOLAR))
    assert " ".join(annotate(edited).split()).count("I saw this") == edited.count("I saw this") > 1


def test_a_broken_game_is_reported_and_copied():
    done = run("annotate", "-", *QUICK, text=FOOL + BROKEN + SCHOLAR, status=3)
    assert done.stdout == annotate(FOOL) + BROKEN + annotate(SCHOLAR)
    assert "line 7: White's move 2: 'Ke3'" in done.stderr
    assert ["error" in game for game in objects(annotate(FOOL + BROKEN, "--json", status=3))] == [False, True]


def test_the_graph_is_well_formed_and_names_stay_text(tmp_path):
    annotate(FOOL + '[Site "no moves"] *', "--svg", tmp_path / "graphs")
    fool, _ = (ElementTree.parse(path) for path in sorted((tmp_path / "graphs").iterdir()))
    text = "".join(fool.getroot().itertext())
    assert '<Fool> & "Co"' in text and "2. g4??" in text


def test_the_input_is_never_the_output(tmp_path):
    path, link = tmp_path / "games.pgn", tmp_path / "link.pgn"
    path.write_text(FOOL)
    os.link(path, link)
    assert "same file" in run("annotate", path, "--output", link, status=1).stderr
    with link.open("a") as appended:
        assert subprocess.run(command("annotate", path), stdout=appended, check=False).returncode == 1


def test_only_force_replaces_an_output(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text(FOOL)
    assert "--force" in run("annotate", "-", "--output", path, text=FOOL, status=1).stderr
    run("annotate", "-", "--output", path, "--force", text="no games here", status=1)
    with path.open() as locked:
        fcntl.flock(locked, fcntl.LOCK_EX)
        assert "another program" in run("annotate", "-", "--output", path, "--force", status=1).stderr
    assert path.read_text() == FOOL
    annotate(SCHOLAR, "--output", path, "--force")
    assert path.read_text() == annotate(SCHOLAR)


def test_another_program_s_tags_are_kept():
    once = annotate('[Analysis "mine"]\n[OldAnalysis "older"]\n[WhiteAccuracy "12"]\n' + FOOL)
    tags = games(once)[0].headers
    assert (tags["OldAnalysis"], tags["OldOldAnalysis"], tags["OldWhiteAccuracy"]) == ("mine", "older", "12")
    assert tags["Analysis"].endswith("500 nodes a move, Hash=1") and annotate(once) == once


def test_a_full_disk_leaves_whole_games(tmp_path):
    output, one = tmp_path / "out.pgn", annotate(FOOL)
    small_disk = ["sh", "-c", "trap '' XFSZ; ulimit -f 3; exec \"$@\"", "sh"]
    arguments = command("annotate", "-", *QUICK, "--output", output)
    done = subprocess.run(small_disk + arguments, input=FOOL * 20, capture_output=True, text=True, check=False)
    assert done.returncode == 1 and "cannot write" in done.stderr
    assert output.read_text() in [one * count for count in range(1, 20)]


def test_nohup_protects_a_run():
    arguments = ["nohup", *command("analyse", "--json", "--movetime", 1000 * PATIENCE_SECONDS)]
    with subprocess.Popen(arguments, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGHUP)
        time.sleep(0.3)
        assert process.poll() is None
        process.terminate()
        assert json.loads(process.stdout.readlines()[-1])["final"]


def test_an_interrupt_keeps_games_that_finished_out_of_order(tmp_path):
    path, output = tmp_path / "games.pgn", tmp_path / "out.pgn"
    # Games without moves take no search, and the one between them would take hours.
    path.write_text(f'[Site "first"] *\n\n{FOOL}[Site "last"] *\n\n{SCHOLAR}')
    with subprocess.Popen(
        command("annotate", path, "--nodes", 10**11, "-j", 3, "--output", output)
    ) as process:
        while process.poll() is None and not (output.exists() and output.read_text()):
            time.sleep(0.01)
        time.sleep(1)
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE_SECONDS) == 130
    assert ["Analysis" in game.headers for game in games(output.read_text())] == [True, False, True]


def test_a_resumed_run_ends_as_an_unbroken_one(tmp_path):
    output, text = tmp_path / "out.pgn", FOOL + BROKEN + SCHOLAR + FOOL
    whole = annotate(text, status=3)
    in_tags = [3, whole.index("[Site") + 1, whole.rindex("[Event") + 1]
    in_broken = range(whole.index(BROKEN), whole.index(BROKEN) + len(BROKEN))
    cut_short = [whole[:end] for end in [*in_tags, *in_broken, *range(29, len(whole), 67), -6, -1]]
    for left in [annotate(FOOL) + BROKEN + SCHOLAR + annotate(FOOL), whole, *cut_short]:
        output.write_text(left)
        annotate(text, "--output", output, "--resume", status=3)
        assert output.read_text() == whole, left


def test_resuming_never_cuts_what_is_not_from_the_input(tmp_path):
    output, other = tmp_path / "out.pgn", annotate(FOOL, "-o", "Evaluation=classical")
    for left in (annotate(SCHOLAR), FOOL + SCHOLAR, FOOL + "1. d4 d5", other, other[:-20], "my notes"):
        output.write_text(left)
        annotate(FOOL + FOOL, "--output", output, "--resume", status=1)
        assert output.read_text() == left


@pytest.mark.parametrize("arguments", [["annotate", "-", *QUICK], ["analyse"], ["perft", 1], ["bench", 1]])
def test_a_closed_pipe_ends_the_program_quietly(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        command(*arguments), input=FOOL, stdout=writing, stderr=subprocess.PIPE, text=True, check=False
    )
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, "")


def test_epd_solves_each_kind_of_problem():
    operations = ["bm Ra7 Rb7", "am Kd1", "dm 2", "bm #2", "bm Kd1", "am Ra7, Rb7", "dm 1", "bm Ke3", "id x"]
    suite = "".join(f"{MATE_IN_TWO} {operation};\n" for operation in operations)
    suite += "7k/R7/8/8/8/8/8/1R2K3 b - - bm #-1"
    *records, totals = objects(run("epd", "-", "--depth", 6, "--json", "-j", 2, text=suite, status=3).stdout)
    assert [record.get("solved") for record in records] == [True] * 4 + [False] * 3 + [None] * 2 + [True]
    assert records[0]["solution"]["nodes"] < records[0]["search"]["nodes"]
    assert [totals["totals"][name] for name in ("solved", "positions", "broken")] == [5, 8, 2]
    done = run("epd", "-", "--depth", 6, text=suite, status=3)
    assert "Solved 5 of 8" in done.stdout and "line 8: 'bm': 'Ke3'" in done.stderr


def test_analyse_shows_lines_for_white():
    output = run("analyse", *MATE_IN_TWO.split(), "--moves", "Ra7", "--depth", 6).stdout
    assert "7  R . . . . . . .\n" in output and output.endswith("#1  1... Kg8 2. Rb8#\nBest move: Kg8\n")
    *news, result = objects(run("analyse", "--depth", 4, "--lines", 2, "--json").stdout)
    assert news and result["final"] and len(result["lines"]) == 2
    board = chess.Board()
    assert [board.push_san(san).uci() for san in result["lines"][1]["san"]] == result["lines"][1]["uci"]
    assert "checkmate" in run("analyse", "--moves", "f3 e5 g4 Qh4").stdout


@pytest.mark.parametrize(("evaluation", "nodes"), [("nnue", 1113967), ("classical", 1107040)])
def test_the_bench_count_changes_only_on_purpose(evaluation, nodes):
    assert int(run("bench", "-o", f"Evaluation={evaluation}").stdout.split()[-4]) == nodes


def test_bench_as_json_has_the_same_nodes():
    *positions, last = objects(run("bench", 2, "--json").stdout)
    nodes = int(run("bench", 2).stdout.split()[-4])
    assert sum(position["nodes"] for position in positions) == last["totals"]["nodes"] == nodes


def test_perft_counts():
    assert run("perft", 3).stdout.endswith("Nodes searched: 8902\n")
    board = chess.Board("1r2k3/8/8/8/8/8/8/1R2K3 w Qq -", chess960=True)
    (result,) = objects(run("perft", 1, board.fen(), "--chess960", "--json").stdout)
    assert result["moves"] == {move.uci(): 1 for move in board.legal_moves}


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["annotate", "missing.pgn"], 1, "missing.pgn"),
        (["annotate", "-"], 1, "no game"),
        (["annotate", "-", "--nodes", 0], 2, "--nodes"),
        (["epd", "."], 1, "directory"),
        (["epd", "-", "-o", "Hash=lots"], 1, "lots"),
        (["analyse", "4k3/8/8/8/8/8/8/8 w"], 1, "White has no king"),
        (["annotate", "-", "-o", "out.pgn"], 2, "NAME=VALUE"),
        (["annotate", "-", "--output", "-", "--resume"], 1, "needs a file"),
        (["bench", 0], 2, "DEPTH"),
        (["perft", 33], 2, "33"),
    ],
)
def test_bad_input_is_named(arguments, status, cause):
    assert cause in run(*arguments, status=status).stderr
