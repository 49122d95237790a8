//! Leads with pawns.

use super::army::Army::{self, *};
use super::fortress;
use super::scaling::{DRAWISH, DRAWN_BAR_TACTICS, FULL_SCALE, HARD_TO_WIN};
use super::side::{Side, is_light, path};
use crate::chess::{Bitboard, PieceKind, Square};

const WINGS: [Bitboard; 2] = [Bitboard(0x0f0f_0f0f_0f0f_0f0f), Bitboard(0xf0f0_f0f0_f0f0_f0f0)];

pub fn scale(side: Side, ours: Army, theirs: Army) -> i32 {
    let pawns = side.ours(PieceKind::Pawn);
    if matches!(ours, NoPiece | Bishop) && fortress::holds_rook_pawns(side) {
        // A pawn on the next file may be forced to let ours capture its way off the edge.
        let may_capture = (path(pawns.lowest()).beside() & side.theirs(PieceKind::Pawn)).has_any();
        return if may_capture { HARD_TO_WIN } else { DRAWN_BAR_TACTICS };
    }
    let last_pawn = (!pawns.has_several()).then(|| pawns.lowest());
    match (ours, theirs, last_pawn) {
        (Knight | Bishop, NoPiece, Some(_)) if fortress::holds_minor_and_pawn(side) => {
            // With a pawn to move they are not stalemated.
            if side.theirs(PieceKind::Pawn).is_empty() { DRAWN_BAR_TACTICS } else { HARD_TO_WIN }
        }
        (Bishop, Bishop, _) if has_opposite_bishops(side) => opposite_bishops(side),
        (Knight | Bishop, Knight | Bishop | Rook, Some(pawn)) if is_blockaded(side, pawn) => DRAWISH,
        (Rook, Rook, Some(pawn)) | (Queen, Queen, Some(pawn)) if is_held_from_the_front(side, pawn) => {
            DRAWISH
        }
        (Rook, Rook, _) if is_held_on_one_wing(side) => HARD_TO_WIN,
        _ => FULL_SCALE,
    }
}

fn is_blockaded(side: Side, pawn: Square) -> bool {
    path(pawn).contains(side.their_king())
}

/// Philidor's defence: their king is in the pawn's way, and ours has not got in front on the sixth rank.
fn is_held_from_the_front(side: Side, pawn: Square) -> bool {
    let is_rook_pawn = matches!(pawn.file(), 0 | 7);
    let way = path(pawn) | if is_rook_pawn { path(pawn).beside() } else { Bitboard::EMPTY };
    way.contains(side.their_king()) && (is_rook_pawn || side.our_king().rank() < 5)
}

/// Four pawns against three, or fewer, with none passed and their king among them.
fn is_held_on_one_wing(side: Side) -> bool {
    let (ours, theirs) = (side.ours(PieceKind::Pawn), side.theirs(PieceKind::Pawn));
    let all = ours | theirs | side.their_king().bit();
    WINGS.iter().any(|&wing| (all & !wing).is_empty())
        && ours.len() <= theirs.len() + 1
        && side.their_king().rank() > ours.highest().rank()
        && !side.has_passed_pawn()
}

fn has_opposite_bishops(side: Side) -> bool {
    is_light(side.ours(PieceKind::Bishop).lowest()) != is_light(side.theirs(PieceKind::Bishop).lowest())
}

/// It takes two pawns that are far apart, or far advanced, to overcome the blockade.
fn opposite_bishops(side: Side) -> i32 {
    let (ours, theirs) = (side.ours(PieceKind::Pawn), side.theirs(PieceKind::Pawn));
    let (west, east) = ours.fold((7, 0), |(west, east), pawn| (pawn.file().min(west), pawn.file().max(east)));
    let is_king_in_front = side.their_king().rank() > ours.highest().rank()
        && (west.saturating_sub(1)..=east + 1).contains(&side.their_king().file());
    match ours.len().saturating_sub(theirs.len()) {
        // The bishop gives itself up for a last pawn.
        _ if !ours.has_several() => DRAWISH,
        0..=2 if west == east && is_king_in_front => DRAWISH,
        0 | 1 if east - west <= 3 && is_king_in_front => DRAWISH,
        0 | 1 => HARD_TO_WIN,
        2 if east - west <= 2 && is_king_in_front && ours.lowest().rank() < 5 => HARD_TO_WIN,
        _ => FULL_SCALE,
    }
}
