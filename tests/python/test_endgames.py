"""What the commands make of endings that are known to be drawn."""

import io
import os
import subprocess

import chess.pgn
from conftest import PATIENCE_SECONDS


def test_a_move_from_one_draw_to_another_gets_no_mark():
    done = subprocess.run(
        [os.environ["TABIYA_BIN"], "annotate", "-", "--nodes", "100000"],
        input='[SetUp "1"]\n[FEN "k7/8/8/P7/8/2B1K3/8/8 w - - 0 1"]\n\n1. a6 *\n',
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
        check=True,
    )
    (move,) = chess.pgn.read_game(io.StringIO(done.stdout)).variations
    assert not move.nags and move.eval().white().score() == 0
