//! How much of its lead a side keeps in a drawish ending.

use super::army::Army;
use super::side::Side;
use super::{pawnless, with_pawns};
use crate::chess::PieceKind::Pawn;
use crate::chess::{Color, Position};

/// The scale that changes nothing.
pub const FULL_SCALE: i32 = 64;
/// Often drawn, but worth playing on.
pub(super) const HARD_TO_WIN: i32 = 32;
/// Drawn with good defence.
pub(super) const DRAWISH: i32 = 12;
/// Drawn, unless there is a tactic, which is for the search to find.
pub(super) const DRAWN_BAR_TACTICS: i32 = 2;

/// The share of a lead of `leader` that counts, in 64ths.
pub fn scale(position: &Position, leader: Color) -> i32 {
    let side = Side::new(position, leader);
    let (ours, theirs) = (Army::of(position, leader), Army::of(position, !leader));
    if side.ours(Pawn).is_empty() {
        pawnless::scale(side, ours, theirs)
    } else {
        with_pawns::scale(side, ours, theirs)
    }
}
