//! The squares that pieces attack, and the lines between squares.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

pub use super::sliders::{Slider, bishop, bishop_rays, rook, rook_rays};
use super::{Bitboard, Color, Piece, PieceKind, Square, sliders};
use crate::cpu::Tier;
use crate::platform::Memo;

pub(super) type Step = (i8, i8);

const KING_STEPS: [Step; 8] = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
const KNIGHT_STEPS: [Step; 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

static KING: [u64; 64] = reach(&KING_STEPS, 1);
static KNIGHT: [u64; 64] = reach(&KNIGHT_STEPS, 1);
static PAWN: [[u64; 64]; 2] = [reach(&[(-1, 1), (1, 1)], 1), reach(&[(-1, -1), (1, -1)], 1)];
static RISING_DIAGONAL: [u64; 64] = reach(&[(1, 1), (-1, -1)], 7);
static FALLING_DIAGONAL: [u64; 64] = reach(&[(1, -1), (-1, 1)], 7);
static BETWEEN: [[AtomicU64; 64]; 64] = [const { [const { AtomicU64::new(0) }; _] }; _];
static LINE: [[AtomicU64; 64]; 64] = [const { [const { AtomicU64::new(0) }; _] }; _];
static FILLED: Memo<()> = Memo::new();

/// Fills the tables of the sliders' attacks, [`between`] and [`line`], which are zeros in the file
/// to keep it small. Their lookups check nothing. Making a `Position` calls this, so only code that
/// has no position needs to.
#[inline(always)]
pub fn prepare() {
    FILLED.get_or_init(|| {
        sliders::fill();
        fill_aligned_pairs();
    });
}

/// The squares that up to `count` equal steps from `square` land on.
pub(super) const fn ray(square: usize, step: Step, count: i8) -> u64 {
    let (mut squares, mut taken) = (0, 1);
    while taken <= count {
        let (file, rank) = ((square % 8) as i8 + taken * step.0, (square / 8) as i8 + taken * step.1);
        if file >= 0 && file < 8 && rank >= 0 && rank < 8 {
            squares |= 1 << (rank * 8 + file);
        }
        taken += 1;
    }
    squares
}

const fn reach(steps: &[Step], count: i8) -> [u64; 64] {
    let mut table = [0; 64];
    let mut index = 0;
    while index < 64 * steps.len() {
        table[index % 64] |= ray(index % 64, steps[index / 64], count);
        index += 1;
    }
    table
}

fn fill_aligned_pairs() {
    for from in 0..64 {
        for step in KING_STEPS {
            let ahead = ray(from, step, 7);
            let line = ahead | 1 << from | ray(from, (-step.0, -step.1), 7);
            let (mut to, mut passed) = (from, 0);
            while passed != ahead {
                to = to.wrapping_add_signed((step.1 * 8 + step.0).into());
                BETWEEN[from][to].store(passed, Relaxed);
                LINE[from][to].store(line, Relaxed);
                passed |= 1 << to;
            }
        }
    }
}

#[inline(always)]
pub fn king(square: Square) -> Bitboard {
    Bitboard(KING[square.index()])
}

#[inline(always)]
pub fn knight(square: Square) -> Bitboard {
    Bitboard(KNIGHT[square.index()])
}

#[inline(always)]
pub fn pawn(color: Color, square: Square) -> Bitboard {
    Bitboard(PAWN[color as usize][square.index()])
}

/// The attacks of a whole set of pawns.
#[inline(always)]
pub fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    pawns.forward(color).beside()
}

#[inline(always)]
pub fn queen<T: Tier>(tier: T, square: Square, occupied: Bitboard) -> Bitboard {
    bishop(tier, square, occupied) | rook(tier, square, occupied)
}

#[inline(always)]
pub fn piece<T: Tier>(tier: T, piece: Piece, square: Square, occupied: Bitboard) -> Bitboard {
    match piece.kind() {
        PieceKind::Pawn => pawn(piece.color(), square),
        PieceKind::Knight => knight(square),
        PieceKind::Bishop => bishop(tier, square, occupied),
        PieceKind::Rook => rook(tier, square, occupied),
        PieceKind::Queen => queen(tier, square, occupied),
        PieceKind::King => king(square),
    }
}

/// The other squares of the diagonal through `square` that runs as a1-h8 does.
#[inline(always)]
pub fn rising_diagonal(square: Square) -> Bitboard {
    Bitboard(RISING_DIAGONAL[square.index()])
}

/// The other squares of the diagonal through `square` that runs as a8-h1 does.
#[inline(always)]
pub fn falling_diagonal(square: Square) -> Bitboard {
    Bitboard(FALLING_DIAGONAL[square.index()])
}

/// The squares strictly between two that share a rank, file or diagonal; otherwise none.
#[inline(always)]
pub fn between(a: Square, b: Square) -> Bitboard {
    debug_assert!(LINE[0][1].load(Relaxed) != 0, "attacks::prepare has not been called");
    Bitboard(BETWEEN[a.index()][b.index()].load(Relaxed))
}

/// The whole rank, file or diagonal that two different squares share; otherwise no square.
#[inline(always)]
pub fn line(a: Square, b: Square) -> Bitboard {
    debug_assert!(LINE[0][1].load(Relaxed) != 0, "attacks::prepare has not been called");
    Bitboard(LINE[a.index()][b.index()].load(Relaxed))
}
