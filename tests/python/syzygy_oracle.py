"""Prints `FEN,WDL,DTZ` for random endgames as python-chess probes them. tests/syzygy.rs runs it.

    syzygy_oracle.py real DIRECTORY COUNT      positions of the tables in DIRECTORY
    syzygy_oracle.py noise DIRECTORY COUNT     first fills DIRECTORY with tables of noise

The tables of noise have five to seven men. Their values mean nothing, but two probers read the
same ones only if they agree on each position's index and on the file's layout.
"""

import math
import random
import struct
import sys
from pathlib import Path

import chess.syzygy

# The men of each ending in groups, the leading group first.
NOISE_ENDINGS = [
    "KNk RR", "Kk QQQ", "kK RR nn", "Kk NNN bb", "qKk BBBB", "RKk Q B r n", "Kk RRRRR",
    "PPP K k", "p PP k K", "PP pp K k", "p K NN k", "pp PPP k K", "P p R r B K k", "PPPPP k K",
]  # fmt: skip
MAGIC = {"rtbw": b"\x71\xe8\x23\x5d", "rtbz": b"\xd7\x66\x0c\xa5"}
BLOCK_LOG, BLOCKS, VALUES_PER_BLOCK, SIGNPOST_LOG = 8, 4096, 1024, 20
WIDE_DICTIONARIES = 2 | 16
RANDOM = random.Random(1)


def pad(data, multiple):
    return data + bytes(-len(data) % multiple)


def ending_name(men):
    sides = ("".join(kind * men.count(case(kind)) for kind in "KQRBNP") for case in (str.upper, str.lower))
    return "v".join(sorted(sides, key=lambda side: (-len(side), ["KQRBNP".index(kind) for kind in side])))


def section_size(groups, file):
    lead = groups[0]
    if lead[0] in "Pp":
        size = sum(math.comb(47 - 12 * file - 2 * rank, len(lead) - 1) for rank in range(6))
    else:
        size = {2: 462, 3: 31332}[len(lead)]
    placed = len(lead)
    for group in groups[1:]:
        size *= math.comb((48 if group[0] in "Pp" else 64) - placed, len(group))
        placed += len(group)
    return size


def noise_table(groups, extension):
    """Every value is a code of two bits, and the signposts all lead into one stretch of blocks."""
    men, wdl = "".join(groups), extension == "rtbw"
    pawn_groups = sum(group[0] in "Pp" for group in groups)
    split = sorted(men) != sorted(men.swapcase())
    files = range(4 if pawn_groups else 1)
    sections = [file for file in files for _ in range(2 if wdl and split else 1)]

    data = MAGIC[extension] + bytes([len(men) << 4 | bool(pawn_groups) << 1 | split])
    for _ in files:
        white, black = (RANDOM.sample(range(len(groups)), max(pawn_groups, 1)) for _ in range(2))
        data += bytes(low | high << 4 for low, high in zip(white, black, strict=True))
        data += bytes(0x11 * (" PNBRQK".index(man.upper()) + 8 * man.islower()) for man in men)
    data = pad(data, 2)
    for _ in sections:
        flags = 0 if wdl else WIDE_DICTIONARIES | RANDOM.choice([0, 4, 8])
        data += struct.pack("<4BI2B2H", flags, BLOCK_LOG, SIGNPOST_LOG, 0, BLOCKS, 2, 2, 0, 4)
        data += b"".join(bytes([value, 0xF0, 0xFF]) for value in ([0, 1, 3, 4] if wdl else range(4)))
    if not wdl:
        data += b"".join(struct.pack("<5H", 4, *RANDOM.sample(range(600), 4)) for _ in range(4 * len(files)))
    signposts = [struct.pack("<IH", block, block % 1000) for block in range(BLOCKS // 4, BLOCKS * 3 // 4)]
    for file in sections:
        data += b"".join(RANDOM.choices(signposts, k=-(-section_size(groups, file) >> SIGNPOST_LOG)))
    data += struct.pack("<H", VALUES_PER_BLOCK - 1) * BLOCKS * len(sections)
    return pad(data, 64) + RANDOM.randbytes(len(sections) * BLOCKS << BLOCK_LOG) + bytes(16)


def random_board(men, en_passant=False):
    while True:
        board = chess.Board(None)
        board.turn = RANDOM.random() < 0.5
        squares = RANDOM.sample(chess.SQUARES, len(men))
        if en_passant:
            file = RANDOM.randrange(7)
            beside = RANDOM.sample([chess.A5 + file, chess.B5 + file], 2)
            squares[men.index("P")], squares[men.index("p")] = beside
            board.turn, board.ep_square = chess.WHITE, beside[1] + 8
        for square, man in zip(squares, men, strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(man))
        if board.occupied.bit_count() == len(men) and board.is_valid():
            return board


def either_colour(board):
    return board.mirror() if RANDOM.random() < 0.5 else board


def print_real(directory, count):
    sides = [path.stem.split("v") for path in sorted(directory.glob("*.rtbw"))]
    endings = [white + black.lower() for white, black in sides]
    with chess.syzygy.open_tablebase(str(directory)) as tables:
        for number in range(count):
            plain = number % 20 > 0
            board = either_colour(random_board(RANDOM.choice(endings)) if plain else random_board("KPkp", True))
            print(board.fen(), tables.probe_wdl(board), tables.probe_dtz(board), sep=",")


def print_noise(directory, count):
    """Only positions that are read straight from one table; elsewhere the DTZ is left empty."""
    endings = [ending.replace(" ", "") for ending in NOISE_ENDINGS]
    for men, ending in zip(endings, NOISE_ENDINGS, strict=True):
        for extension in MAGIC:
            (directory / f"{ending_name(men)}.{extension}").write_bytes(noise_table(ending.split(), extension))
    with chess.syzygy.open_tablebase(str(directory)) as tables:
        for number in range(count):
            board = random_board(endings[number % len(endings)])
            while any(board.generate_legal_captures()) or not any(board.legal_moves):
                board = random_board(endings[number % len(endings)])
            stored = board.turn == chess.WHITE and not board.pawns
            board = either_colour(board)
            print(board.fen(), tables.probe_wdl(board), tables.probe_dtz(board) if stored else "", sep=",")


if __name__ == "__main__":
    {"real": print_real, "noise": print_noise}[sys.argv[1]](Path(sys.argv[2]), int(sys.argv[3]))
