//! The attack on the enemy king. Its parts add up to a danger, which counts by its square.

use super::Side;
use super::features::*;
use super::geometry::{CENTRAL_FILES, QUEENSIDE, ranks};
use super::pieces::non_pawn_index;
use super::score::Score;
use super::trace::{Tally, Tracer};
use crate::chess::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, Square, attacks};
use crate::cpu::Tier;

/// More danger than this is worth no more.
pub const MOST_DANGER: i32 = 1024;
/// A danger is worth its square over this, in centipawns.
pub const DANGER_DIVISOR: i32 = 512;

#[inline(always)]
pub fn worth_of_danger(danger: Score) -> Score {
    let worth = |danger: i32| danger.clamp(0, MOST_DANGER).pow(2) / DANGER_DIVISOR;
    Score::new(worth(danger.middlegame()), worth(danger.endgame()))
}

/// Nine squares round a king, moved inward where it stands on an edge.
#[inline(always)]
pub fn zone(king: Square) -> Bitboard {
    let middle = Square::at(king.file().clamp(1, 6), king.rank().clamp(1, 6));
    attacks::king(middle) | middle.bit()
}

#[inline(always)]
fn flank(king: Square) -> Bitboard {
    match king.file() {
        0..=2 => QUEENSIDE,
        3..=4 => CENTRAL_FILES,
        _ => !QUEENSIDE,
    }
}

impl<T: Tier> Side<'_, T> {
    #[inline(always)]
    pub fn king_attack<R: Tracer>(&self, tracer: &mut R) -> Score {
        let Side { position, us, ours, theirs, .. } = *self;
        let king = position.king(!us);
        let (zone, camp) = (zone(king), flank(king) & ranks(!us, 0, 3));
        let weak = ours.all & !theirs.twice & (!theirs.all | theirs.by(King) | theirs.by(Queen));
        let minors = (position.of_kind(Knight) | position.of_kind(Bishop)) & position.of_color(!us);
        let mut tally = Tally::new(us, tracer);
        tally.add(DANGER_BASE, usize::from(position.pieces(us, Queen).is_empty()));
        tally.add_times(DANGER_WEAK_SQUARE, 0, (weak & zone).len());
        tally.add_times(DANGER_FLANK_ATTACK, 0, (ours.all & camp).len() + (ours.twice & camp).len());
        tally.add_times(DANGER_DEFENDER, 0, (position.pieces(!us, Pawn) & zone).len());
        tally.add_times(DANGER_DEFENDER, 1, (minors & zone).len());
        self.add_checks(!theirs.all | (weak & ours.twice), &mut tally);
        worth_of_danger(ours.pressure + tally.sum)
    }

    #[inline(always)]
    fn add_checks<R: Tracer>(&self, safe: Bitboard, tally: &mut Tally<R>) {
        let Side { tier, position, us, ours, theirs } = *self;
        let (king, open) = (position.king(!us), !position.of_color(us));
        let diagonals = attacks::bishop(tier, king, position.occupied()) & open;
        let lines = attacks::rook(tier, king, position.occupied()) & open;
        let by_knight = attacks::knight(king) & open & ours.by(Knight);
        let (by_bishop, by_rook) = (diagonals & ours.by(Bishop), lines & ours.by(Rook));
        let by_queen = (diagonals | lines) & ours.by(Queen) & !theirs.by(Queen);
        for (kind, checks) in [(Knight, by_knight), (Bishop, by_bishop), (Rook, by_rook), (Queen, by_queen)] {
            // A third way to give the same check adds nothing.
            tally.add_times(DANGER_SAFE_CHECK, non_pawn_index(kind), (checks & safe).len().min(2));
        }
        tally.add_times(DANGER_UNSAFE_CHECK, 0, ((by_knight | by_bishop | by_rook) & !safe).len());
    }
}
