//! Solves king and pawn against king by retrograde analysis, for all squares of the bare king at once.
//!
//! White has the pawn, on files a to d. The file holds a little-endian bitboard of the black king's
//! losing squares for each side to move, pawn and white king, in that order.

use std::path::Path;
use std::{fs, io};

/// By the white king's square.
type Wins = [u64; 64];

/// The squares one king move from any of a set.
fn around(squares: u64) -> u64 {
    let beside = beside(squares);
    let row = squares | beside;
    beside | row << 8 | row >> 8
}

fn beside(squares: u64) -> u64 {
    const FILE_A: u64 = 0x0101_0101_0101_0101;
    (squares & !FILE_A) >> 1 | (squares << 1) & !FILE_A
}

/// Where the black king may stand with Black to move.
fn free_squares(pawn: u64, king: u64) -> u64 {
    if pawn == king { 0 } else { !(pawn | king | around(king)) }
}

/// A promotion wins unless the piece is lost: where a queen would stalemate, White has another way.
fn after_promotion(piece: u64) -> Wins {
    std::array::from_fn(|king| {
        let is_protected = around(1 << king) & piece != 0;
        free_squares(piece, 1 << king) & if is_protected { !0 } else { !around(piece) }
    })
}

/// The wins with White and with Black to move, from those with Black to move of the squares ahead.
fn solve(square: usize, black_to_move: &[Wins]) -> [Wins; 2] {
    let pawn = 1u64 << square;
    let (mut white, mut black) = ([0; 64], [0; 64]);
    loop {
        let earlier = white;
        for king in 0..64 {
            let (free, steps) = (free_squares(pawn, 1 << king), around(1 << king));
            let unattacked = free & !beside(pawn << 8);
            let mut wins = black_to_move[square + 8][king];
            if square < 16 && king != square + 8 {
                wins |= black_to_move[square + 16][king] & !(pawn << 8);
            }
            wins = (0..64).filter(|to| steps >> to & 1 != 0).fold(wins, |wins, to| wins | black[to]);
            white[king] = wins & unattacked;
            // Black loses if there is a move, and none that takes the pawn or reaches a draw.
            let targets = unattacked | pawn & !steps;
            black[king] = free & around(targets) & !around(targets & !white[king]);
        }
        if white == earlier {
            return [white, black];
        }
    }
}

pub fn write_bitbase(out_dir: &Path) -> io::Result<()> {
    let pawn_squares = || (8..56).filter(|square| square % 8 < 4);
    let (mut white, mut black) = (vec![[0; 64]; 64], vec![[0; 64]; 64]);
    for (square, wins) in black.iter_mut().enumerate().skip(56) {
        *wins = after_promotion(1 << square);
    }
    for square in pawn_squares().rev() {
        [white[square], black[square]] = solve(square, &black);
    }
    let boards = [&white, &black].into_iter().flat_map(|side| pawn_squares().flat_map(|square| side[square]));
    fs::write(out_dir.join("kpk.bin"), boards.flat_map(u64::to_le_bytes).collect::<Vec<_>>())
}
