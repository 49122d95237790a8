//! Leads without a pawn. For four men, the limits are where the Syzygy tables stop showing wins.

use super::army::Army::{self, *};
use super::fortress;
use super::scaling::{DRAWISH, DRAWN_BAR_TACTICS, FULL_SCALE, HARD_TO_WIN};
use super::side::{Side, corner_distance, is_light, is_on_edge, nearest_corner};
use crate::chess::{PieceKind, Square};

/// By file, the last rank on which a pawn that is stopped there loses against two knights.
const TROITSKY_LINE: [u8; 8] = [3, 5, 4, 3, 3, 4, 5, 3];

pub fn scale(side: Side, ours: Army, theirs: Army) -> i32 {
    let their_pawns = side.theirs(PieceKind::Pawn);
    let has_one_pawn = their_pawns.len() == 1;
    let behind_troitsky_line = |pawn: Square| pawn.rank() >= TROITSKY_LINE[usize::from(pawn.file())];
    match (ours, theirs) {
        (NoPiece | Knight | Bishop, _) => DRAWN_BAR_TACTICS,
        (TwoKnights, NoPiece) if their_pawns.into_iter().any(behind_troitsky_line) => FULL_SCALE,
        (TwoKnights, NoPiece) => DRAWISH,
        (TwoKnights, _) => DRAWN_BAR_TACTICS,
        (Rook, NoPiece) if has_one_pawn && pawn_outruns_king(side) => DRAWISH,
        (Rook, Bishop) if !bishop_is_in_danger(side) => DRAWISH,
        (Rook, Knight) if !knight_is_in_danger(side) => DRAWISH,
        (Queen, NoPiece) if has_one_pawn && fortress::holds_queen_with_pawn(side) => DRAWN_BAR_TACTICS,
        (Queen, Rook) if fortress::holds_queen_with_rook(side) => DRAWN_BAR_TACTICS,
        // There are mating nets, many of them too deep for the search.
        (RookAndBishop, Rook) | (QueenAndMinor, Queen) if is_pressed_to_edge(side) => HARD_TO_WIN,
        (Rook | RookAndKnight | RookAndBishop | BishopAndKnight | BishopPair, Rook)
        | (Rook, TwoKnights | BishopAndKnight | BishopPair)
        | (BishopAndKnight | BishopPair, Bishop | TwoKnights | BishopAndKnight | BishopPair)
        | (Queen | QueenAndMinor | TwoRooks | RookAndKnight | RookAndBishop, Queen)
        | (Queen | RookAndKnight | RookAndBishop, RookAndKnight | RookAndBishop)
        | (Queen | TwoRooks, TwoRooks) => DRAWISH,
        (BishopAndKnight, Knight) => HARD_TO_WIN,
        _ => FULL_SCALE,
    }
}

fn is_pressed_to_edge(side: Side) -> bool {
    is_on_edge(side.their_king()) && side.king_distance() == 2
}

/// Their king and pawn force us to give up the rook before our king is back.
fn pawn_outruns_king(side: Side) -> bool {
    let (pawn, escort) = (side.theirs(PieceKind::Pawn).lowest(), side.their_king());
    let goal = Square::at(pawn.file(), 0);
    let their_moves = pawn.rank() + escort.distance(goal).max(1);
    escort.distance(pawn) <= 2 && side.our_king().distance(goal) > their_moves + u8::from(side.is_to_move())
}

/// Against a rook, a bishop loses only near a corner of its own colour.
fn bishop_is_in_danger(side: Side) -> bool {
    let king = side.their_king();
    is_on_edge(king)
        && corner_distance(king) <= 1
        && side.king_distance() <= 3
        && is_light(nearest_corner(king)) == is_light(side.theirs(PieceKind::Bishop).lowest())
}

/// Our rook's prey is a knight that is cut off from its king, or a king in the corner.
pub fn hunts_knight(side: Side) -> bool {
    let Some(knight) = side.theirs(PieceKind::Knight).next() else { return false };
    let (king, to_king) = (side.their_king(), side.king_distance());
    let gap = king.distance(knight);
    let is_cut_off = gap >= 3 && to_king + side.our_king().distance(knight) <= 3 * gap - 4;
    let is_cornered = is_on_edge(king) && corner_distance(king) + to_king <= 3;
    side.ours(PieceKind::Rook).has_any() && (is_cut_off || is_cornered)
}

/// Short of a hunt, a knight still loses now and then when it or its king is pressed to the edge.
fn knight_is_in_danger(side: Side) -> bool {
    let (king, knight) = (side.their_king(), side.theirs(PieceKind::Knight).lowest());
    let (to_king, to_knight) = (side.king_distance(), side.our_king().distance(knight));
    hunts_knight(side)
        || (is_on_edge(king)
            && to_king <= 3
            && (king.distance(knight) >= 3 || corner_distance(king) + to_king <= 4))
        || (is_on_edge(knight) && to_knight <= 2)
        || (corner_distance(knight) <= 1 && corner_distance(knight) + to_knight <= 3)
}
