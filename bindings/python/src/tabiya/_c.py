"""The part of tabiya.h that the package uses."""

import ctypes
import os
import sys
from ctypes import POINTER, c_char_p, c_int32, c_int64, c_size_t, c_uint32, c_uint64, c_void_p
from pathlib import Path
from typing import Any

from . import _errors

ERROR_BUFFER_TOO_SMALL = 2
ERROR_TIMEOUT = 7
POSITION_CHESS960 = 1
POSITION_STRICT = 2
FEN_SHREDDER = 1
NO_MOVE = 0
NOTATION_UCI = 0
NOTATION_SAN = 1
NOTATION_NUMBERED_SAN = 2
LIMITS_CLOCK = 1
LIMITS_MOVE_TIME = 2
LIMITS_INFINITE = 4
LIMITS_PONDER = 8
LIMITS_SHORTEST_MATE = 16
SCORE_MATE = 1
LINE_CAPACITY = 256
PGN_MOVE = 1
PGN_PASS = 2
PGN_GLYPH = 3
PGN_COMMENT = 4
PGN_BEGIN_VARIATION = 5
PGN_END_VARIATION = 6
PGN_MAIN_LINE = 0xFFFF_FFFF

EXCEPTIONS: dict[int, type[_errors.Error]] = {
    1: _errors.InvalidArgumentError,
    3: _errors.InvalidPositionError,
    4: _errors.IllegalMoveError,
    5: _errors.UnknownOptionError,
    6: _errors.BusyError,
    8: _errors.OutOfResourcesError,
    9: _errors.FileError,
    10: _errors.InvalidDataError,
}


class Sized(ctypes.Structure):
    """A struct that starts with its size."""

    def __init__(self) -> None:
        super().__init__(size=ctypes.sizeof(self))


def fields(*groups: tuple[Any, str]) -> list[tuple[str, Any]]:
    return [("size", c_uint32), *((name, kind) for kind, names in groups for name in names.split())]


class State(Sized):
    _fields_ = fields((c_uint32, "side_to_move in_check outcome is_chess960 plies"))


class Option(Sized):
    _fields_ = fields(
        (c_uint32, "kind"),
        (c_int64, "min max"),
        (c_char_p, "name default_value"),
        (POINTER(c_char_p), "choices"),
        (c_size_t, "choice_count"),
    )


class Limits(Sized):
    _fields_ = fields(
        (c_uint32, "flags depth mate"),
        (c_uint64, "nodes"),
        (c_int64, "move_time_ms clock_ms increment_ms"),
        (c_uint32, "moves_to_go scored_move"),
        (POINTER(c_uint32), "root_moves"),
        (c_size_t, "root_move_count"),
    )


class Summary(Sized):
    _fields_ = fields(
        (c_uint32, "is_final"),
        (c_uint64, "search_id"),
        (c_int32, "status"),
        (c_uint32, "best_move ponder_move outcome line_count has_scored_line from_book hash_used"),
        (c_uint64, "nodes nodes_per_second tablebase_hits"),
        (c_int64, "elapsed_ms"),
        (c_uint32, "mate_verdict no_mate_within"),
    )


class Line(Sized):
    _fields_ = fields(
        (c_uint32, "score_kind"),
        (c_int32, "score"),
        (c_uint32, "bound win draw loss depth selective_depth move_count"),
        (c_uint32 * LINE_CAPACITY, "moves"),
    )


class BookMove(Sized):
    _fields_ = fields((c_uint32, "move weight"))


class PgnItem(Sized):
    _fields_ = fields(
        (c_uint32, "kind depth move_number side_to_move move glyph"),
        (ctypes.c_char * 12, "san"),
        (ctypes.c_char * 8, "uci"),
    )


class Probe(Sized):
    _fields_ = fields((c_int32, "wdl"), (c_uint32, "has_dtz"), (c_int32, "dtz"), (c_uint32, "best_move"))


ADDRESS, TEXT = c_void_p, c_char_p
BUFFER = (ADDRESS, c_size_t, ADDRESS)

# The parameters of the functions that return a status.
FUNCTIONS: dict[str, tuple[Any, ...]] = {
    "game_new": (ADDRESS,),
    "game_clone": (ADDRESS, ADDRESS),
    "game_set_fen": (ADDRESS, TEXT, c_uint32),
    "game_set_chess960_start": (ADDRESS, c_uint32),
    "game_get_fen": (ADDRESS, c_uint32, *BUFFER),
    "game_state": (ADDRESS, ADDRESS),
    "game_key": (ADDRESS, ADDRESS),
    "game_legal_moves": (ADDRESS, *BUFFER),
    "game_play_text": (ADDRESS, TEXT),
    "game_take_back": (ADDRESS, c_uint32),
    "game_history": (ADDRESS, *BUFFER),
    "game_parse_move": (ADDRESS, TEXT, ADDRESS),
    "game_format_line": (ADDRESS, ADDRESS, c_size_t, c_uint32, *BUFFER),
    "engine_new": (ADDRESS,),
    "engine_reset": (ADDRESS,),
    "engine_evaluate": (ADDRESS, ADDRESS, ADDRESS),
    "engine_set_option": (ADDRESS, TEXT, TEXT),
    "engine_get_option": (ADDRESS, TEXT, *BUFFER),
    "engine_list_options": (ADDRESS, *BUFFER),
    "engine_start": (ADDRESS,) * 6,
    "engine_stop": (ADDRESS,),
    "search_stop": (ADDRESS,),
    "search_ponder_hit": (ADDRESS,),
    "search_poll": (ADDRESS, ADDRESS),
    "search_wait": (ADDRESS, c_int64, ADDRESS),
    "report_summary": (ADDRESS, ADDRESS),
    "report_line": (ADDRESS, c_uint32, ADDRESS),
    "report_scored_line": (ADDRESS, ADDRESS),
    "book_open": (TEXT, ADDRESS),
    "book_from_memory": (ADDRESS, c_size_t, ADDRESS),
    "book_moves": (ADDRESS, ADDRESS, *BUFFER),
    "tablebases_open": (TEXT, ADDRESS),
    "tablebases_max_pieces": (ADDRESS, ADDRESS),
    "tablebases_probe": (ADDRESS, ADDRESS, ADDRESS),
    "reader_new": (ADDRESS,),
    "reader_set_encoding": (ADDRESS, TEXT),
    "reader_feed": (ADDRESS, ADDRESS, c_size_t),
    "reader_finish": (ADDRESS,),
    "reader_next_pgn": (ADDRESS, ADDRESS),
    "reader_next_epd": (ADDRESS, c_uint32, ADDRESS),
    "reader_text": (ADDRESS, *BUFFER),
    "reader_skipped_text": (ADDRESS, *BUFFER),
    "reader_take_partial_pgn": (ADDRESS, ADDRESS),
    "pgn_new": (ADDRESS, ADDRESS),
    "pgn_tag_count": (ADDRESS, ADDRESS),
    "pgn_tag_name": (ADDRESS, c_uint32, *BUFFER),
    "pgn_get_tag": (ADDRESS, TEXT, *BUFFER),
    "pgn_set_tag": (ADDRESS, TEXT, TEXT),
    "pgn_items": (ADDRESS, *BUFFER),
    "pgn_comment": (ADDRESS, c_uint32, *BUFFER),
    "pgn_game": (ADDRESS, c_uint32, ADDRESS),
    "pgn_add": (ADDRESS, c_uint32, c_uint32),
    "pgn_add_comment": (ADDRESS, TEXT),
    "pgn_clear_items": (ADDRESS,),
    "pgn_write": (ADDRESS, *BUFFER),
    "epd_game": (ADDRESS, ADDRESS),
    "epd_operation_count": (ADDRESS, ADDRESS),
    "epd_opcode": (ADDRESS, c_uint32, *BUFFER),
    "epd_operand": (ADDRESS, TEXT, *BUFFER),
    "epd_moves": (ADDRESS, TEXT, *BUFFER),
    "epd_mate": (ADDRESS, ADDRESS),
}
HANDLES = ("game", "engine", "search", "report", "book", "tablebases", "reader", "pgn", "epd")


def load() -> ctypes.CDLL:
    file_name = {"win32": "tabiya.dll", "darwin": "libtabiya.dylib"}.get(sys.platform, "libtabiya.so")
    path = os.environ.get("TABIYA_LIBRARY") or str(Path(__file__).with_name(file_name))
    try:
        # A CDLL gives up the interpreter's lock for every call.
        loaded = ctypes.CDLL(path)
        for name, parameters in FUNCTIONS.items():
            getattr(loaded, f"tabiya_{name}").argtypes = parameters
        for name in HANDLES:
            free = getattr(loaded, f"tabiya_{name}_free")
            free.argtypes, free.restype = (ADDRESS,), None
        loaded.tabiya_version.restype = loaded.tabiya_last_error.restype = TEXT
    except (OSError, AttributeError) as error:
        raise ImportError(f"Tabiya's library could not be loaded: {error}", path=path) from None
    return loaded


library = load()
