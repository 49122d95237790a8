"""Code that was written for Stockfish: PyPI's wrapper of it, and OpenBench's way of asking for openings."""

import os
import subprocess

import chess
import pytest
from stockfish import Stockfish

MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
MATED = "R5k1/5ppp/8/8/8/8/8/4K3 b - - 1 1"
A_QUEEN_DOWN = "4k3/pppp4/8/8/8/8/PPPP4/3QK3 b - - 0 1"
pytestmark = pytest.mark.filterwarnings("ignore:Note that even though")


@pytest.fixture
def fish():
    engine = Stockfish(os.environ["TABIYA_BIN"], depth=8)
    yield engine
    engine.send_quit_command()


def test_positions(fish):
    fish.make_moves_from_start(["e2e4", "a7a6"])
    fish.make_moves_from_current_position(["e4e5", "d7d5"])
    fen = "rnbqkbnr/1pp1pppp/p7/3pP3/8/8/PPPP1PPP/RNBQKBNR w KQkq d6 0 3"
    assert fish.get_fen_position() == fen
    assert fish.get_board_visual().splitlines()[7] == "|   |   |   | p | P |   |   |   | 5"
    assert fish.get_board_visual(False).splitlines()[-1] == "  h   g   f   e   d   c   b   a"
    assert (fish.get_what_is_on_square("e5"), fish.get_what_is_on_square("e4")) == (
        Stockfish.Piece.WHITE_PAWN,
        None,
    )
    captures = [fish.will_move_be_a_capture(move).name for move in ("e5d6", "f1a6", "e5e6")]
    assert captures == ["EN_PASSANT", "DIRECT_CAPTURE", "NO_CAPTURE"]
    assert fish.is_move_legal("g1f3") and not fish.is_move_legal("g1g3")
    with pytest.raises(ValueError, match="Incorrect move sequence"):
        fish.make_moves_from_current_position(["g1f3", "g1f3"])
    assert fish.get_fen_position() == fen
    fish.flip()
    assert fish.get_fen_position() == chess.Board(fen).mirror().fen()
    assert fish.is_fen_valid(MATE_IN_ONE) and not fish.is_fen_valid("8/8 w")


def test_chess960(fish):
    fish.update_engine_parameters({"UCI_Chess960": True})
    fish.set_fen_position("4rkr1/4p1p1/8/8/8/8/8/6KR w H - 0 1")
    assert fish.get_fen_position().split()[2] == "H" and fish.get_best_move() == "g1h1"


def test_searches(fish):
    assert fish.get_perft(3)[0] == 8902 and fish.get_perft(2)[1]["e2e4"] == 20
    fish.set_fen_position(MATE_IN_ONE)
    fish.send_ucinewgame_command()
    assert {fish.get_best_move(), fish.get_best_move(wtime=500, btime=500), fish.get_best_move_time(30)} == {
        "a1a8"
    }
    assert fish.raw_stockfish_output(fish.get_best_move)[-1] == "bestmove a1a8"
    assert fish.get_evaluation() == fish.get_evaluation(30) == {"type": "mate", "value": 1}
    assert fish.does_current_engine_version_have_wdl_option() and fish.get_wdl_stats() == [1000, 0, 0]


def test_scores_by_perspective(fish):
    fish.set_fen_position(A_QUEEN_DOWN)
    assert fish.get_static_eval() < -2 and fish.get_evaluation()["value"] < -200
    fish.set_turn_perspective(False)
    assert (
        not fish.get_turn_perspective()
        and fish.get_static_eval() > 2
        and fish.get_evaluation()["value"] > 200
    )


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("nodes", [0, 20_000])
def test_top_moves(fish, threads, nodes):
    fish.update_engine_parameters({"Threads": threads})
    for count, found in [(1, 1), (3, 3), (500, 20)]:
        moves = fish.get_top_moves(count, verbose=True, num_nodes=nodes)
        assert [move["MultiPVNumber"] for move in moves] == list(range(1, found + 1))
        assert (
            len({move["Move"] for move in moves}) == found and sum(map(int, moves[0]["WDL"].split())) == 1000
        )


def test_top_moves_come_once_when_an_iteration_ends_past_the_node_limit(fish):
    fish.update_engine_parameters({"Threads": 2, "Hash": 1})
    for nodes in range(300, 2300, 20):
        assert len(fish.get_top_moves(3, num_nodes=nodes)) == 3


def test_levels(fish):
    for weaken in (lambda: fish.set_skill_level(0), lambda: fish.set_elo_rating(1350)):
        weaken()
        assert len({fish.get_best_move() for _ in range(60)}) > 1
        assert abs(fish.get_evaluation()["value"]) < 200 and sum(fish.get_wdl_stats()) == 1000
        assert len(fish.get_top_moves(3)) == 3
        fish.resume_full_strength()
        fish.get_best_move()
        assert not any("person" in line for line in fish.raw_stockfish_output(fish.get_best_move))


def test_settings(fish):
    fish.set_depth(3)
    fish.set_num_nodes(500)
    fish.set_debug_view(False)
    fish.update_engine_parameters({"Hash": 32, "MultiPV": 2, "Contempt": 5, "Slow Mover": 50})
    fish.get_best_move()
    assert "depth 3 " in (last := fish.raw_stockfish_output(fish.get_best_move)[-2]) and "multipv 2" in last
    fish.reset_engine_parameters()
    assert (fish.get_depth(), fish.get_num_nodes(), fish.get_engine_parameters()["Hash"]) == (3, 500, 16)


def test_a_finished_game_and_a_refused_position_hang_nothing(fish):
    fish.set_fen_position(MATED)
    assert (fish.get_best_move(), fish.get_static_eval(), fish.get_wdl_stats()) == (
        "0000",
        None,
        [0, 0, 1000],
    )
    assert fish.get_evaluation() == {"type": "mate", "value": 0}
    assert fish.get_top_moves() == fish.get_top_moves(num_nodes=100) == []
    fish.set_fen_position("4k3/8/8/8/8/8/4R3/4K3 w - - 0 1")
    assert (fish.get_fen_position(), fish.get_best_move(), fish.get_perft(1)[0]) == (MATED, "0000", 0)
    # The wrapper takes any answer but "(none)" for a move.
    assert fish.is_fen_valid("4k3/8/8/8/8/8/4R3/4K3 w - - 0 1")


def openings(*commands):
    lines = subprocess.check_output([os.environ["TABIYA_BIN"], *commands, "quit"], text=True).splitlines()
    assert all(line.startswith("info string genfens ") for line in lines)
    return [line.split("genfens ")[1] for line in lines]


def test_genfens(tmp_path):
    command = f"genfens 6 seed {2**64 - 1} book None "
    fens = openings(command)
    assert len(set(fens)) == 6 and all(chess.Board(fen).is_valid() for fen in fens)
    assert fens == openings("setoption name Hash value 16", command) != openings("genfens 6 seed 1 book None")
    (tmp_path / "book.epd").write_text("4k3/4p3/8/8/8/8/4P3/4K3 w - -\n")
    assert all(
        len(chess.Board(fen).piece_map()) == 4
        for fen in openings(f"genfens 3 seed 1 book {tmp_path}/book.epd")
    )
    with pytest.raises(subprocess.CalledProcessError):
        openings("genfens 3 seed 1 book missing.epd")
