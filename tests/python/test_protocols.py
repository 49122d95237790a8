"""python-chess, an independent client, drives the program over UCI and CECP."""

import chess.engine
import pytest
from chess.engine import Limit, Mate

MATE_IN_TWO = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"
CASTLING_MATES = "4rkr1/4p1p1/8/8/8/8/8/6KR w K - 0 1"


def play_on(engine, board, limit, plies, **arguments):
    while len(board.move_stack) < plies and not board.is_game_over():
        move = engine.play(board, limit, **arguments).move
        assert move in board.legal_moves
        board.push(move)


def send(engine, line):
    """For what python-chess has no call."""
    engine.protocol.loop.call_soon_threadsafe(engine.protocol.send_line, line)


def test_name_and_options(engine):
    assert engine.id["name"].startswith("Tabiya")
    assert (engine.options["Hash"].default, engine.options["Hash"].min) == (16, 1)
    engine.configure({"Hash": 2, "Threads": 2, "Evaluation": "classical"})
    play_on(engine, chess.Board(), Limit(depth=4), 2)


def test_a_whole_game(engine):
    board = chess.Board()
    play_on(engine, board, Limit(depth=2), 20_000)
    assert board.is_game_over()


@pytest.mark.parametrize(
    "limit",
    [
        Limit(time=0.02),
        Limit(nodes=3000),
        Limit(white_clock=0.5, black_clock=0.5, white_inc=0.01, black_inc=0.01),
        Limit(white_clock=0.3, black_clock=0.3, remaining_moves=10),
    ],
    ids=["time", "nodes", "increment", "moves to go"],
)
def test_limits(engine, limit):
    play_on(engine, chess.Board(), limit, 4)


def test_a_move_comes_with_its_thinking(engine):
    result = engine.play(chess.Board(), Limit(nodes=5000), info=chess.engine.INFO_ALL)
    assert result.info["pv"][0] == result.move
    assert 0 < result.info["nodes"] <= 5000


def test_analysis_finds_a_mate(engine):
    board = chess.Board(MATE_IN_TWO)
    info = engine.analyse(board, Limit(mate=2))
    assert info["score"].relative == Mate(2)
    assert board.variation_san(info["pv"]).endswith("#")
    board.push(info["pv"][0])
    assert engine.analyse(board, Limit(depth=10))["score"].relative == Mate(-1)


def test_a_mate_in_two_by_zugzwang_is_seen_at_depth_ten(uci):
    info = uci.analyse(chess.Board(MATE_IN_TWO), Limit(depth=10))
    assert info["score"].relative == Mate(2)


def test_analysis_of_chosen_moves_until_it_is_stopped(engine):
    moves = [chess.Move.from_uci("a2a3"), chess.Move.from_uci("h2h4")]
    with engine.analysis(chess.Board(), root_moves=moves) as analysis:
        next(info for info in analysis if info["depth"] >= 6)
    assert analysis.wait().move in moves


def assert_best_first(lines):
    scores = [line["score"].relative for line in lines]
    assert scores == sorted(scores, reverse=True)
    assert len({line["pv"][0] for line in lines}) == len(lines) == 3


def test_multipv_over_uci(uci):
    uci.configure({"UCI_ShowWDL": True})
    lines = uci.analyse(chess.Board(), Limit(depth=6), multipv=3)
    assert_best_first(lines)
    assert all(line["wdl"].relative.total() == 1000 for line in lines)


def test_multipv_over_cecp(cecp):
    send(cecp, "option MultiPV=3")
    with cecp.analysis(chess.Board()) as analysis:
        at_depth = (info for info in analysis if info["depth"] == 6)
        lines = [next(at_depth) for _ in range(3)]
    analysis.wait()
    assert_best_first(lines[::-1])


def test_pondering_with_hits_and_misses(engine):
    board = chess.Board()
    limit = Limit(white_clock=600, black_clock=600, depth=5)
    for is_hit in [True, False, True, True, False]:
        result = engine.play(board, limit, ponder=True)
        assert result.move in board.legal_moves
        board.push(result.move)
        assert result.ponder in board.legal_moves
        board.push(
            next(
                move for move in board.legal_moves if (move == result.ponder) == is_hit
            )
        )


def test_chess960(engine):
    board = chess.Board(CASTLING_MATES, chess960=True)
    assert board.san(engine.play(board, Limit(depth=3)).move) == "O-O#"
    assert board.san(engine.analyse(board, Limit(depth=3))["pv"][0]) == "O-O#"
    board = chess.Board(
        "rk5r/pppppppp/8/8/8/8/PPPPPPPP/RK5R w KQkq - 0 1", chess960=True
    )
    board.push_san("O-O")
    board.push_san("O-O-O")
    play_on(engine, board, Limit(depth=3), 6)
    for number in [0, 333, 959]:
        play_on(engine, chess.Board.from_chess960_pos(number), Limit(depth=2), 40)
