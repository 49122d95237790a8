//! Set-ups that hold against far more material. Each is seen from the side that cannot break it.

use super::side::{Side, is_light, on_queenside_with, promotion_square};
use crate::chess::PieceKind::{Bishop, Knight, Pawn, Rook};
use crate::chess::{Bitboard, Square};

const A1: Square = Square::at(0, 0);
const A2: Square = Square::at(0, 1);
const A7: Square = Square::at(0, 6);
const A8: Square = Square::at(0, 7);
const B1: Square = Square::at(1, 0);
const B2: Square = Square::at(1, 1);
const B3: Square = Square::at(1, 2);
const B6: Square = Square::at(1, 5);
const B7: Square = Square::at(1, 6);
const B8: Square = Square::at(1, 7);
const C1: Square = Square::at(2, 0);
const C2: Square = Square::at(2, 1);
const D1: Square = Square::at(3, 0);
const D2: Square = Square::at(3, 1);
const E2: Square = Square::at(4, 1);

/// Our pawns are all on one rook's file, and we have no piece but the wrong bishop to drive their
/// king from the corner. For a side with pawns and without a rook or a queen.
pub fn holds_rook_pawns(side: Side) -> bool {
    let pawns = side.ours(Pawn);
    let corner = promotion_square(pawns.lowest());
    matches!(corner.file(), 0 | 7)
        && (pawns & !Bitboard::file(corner.file())).is_empty()
        && side.their_king().distance(corner) <= 1
        && side.ours(Knight).is_empty()
        && side.ours(Bishop).all(|bishop| is_light(bishop) != is_light(corner))
}

/// Our one pawn and minor piece are so placed that our king's approach stalemates.
pub fn holds_minor_and_pawn(side: Side) -> bool {
    let pawn = side.ours(Pawn).lowest();
    let seen = |square| on_queenside_with(pawn, square);
    let is_in_corner = matches!(seen(side.their_king()), A8 | B7);
    match seen(pawn) {
        A7 => is_in_corner && side.ours(Knight).has_any(),
        B6 if side.theirs(Pawn).contains(seen(B7)) => {
            side.ours(Bishop).has_any()
                && seen(side.their_king()).rank() == 7
                && seen(side.their_king()).distance(B8) <= 1
        }
        B6 => is_in_corner && side.ours(Bishop).contains(seen(A7)),
        _ => false,
    }
}

/// Against our queen, their rook's or bishop's pawn on the seventh rank draws by stalemate, unless
/// our king is near enough to join in a mate.
pub fn holds_queen_with_pawn(side: Side) -> bool {
    let pawn = side.theirs(Pawn).lowest();
    let seen = |square| on_queenside_with(pawn, square);
    let steps_to = |squares: [Square; 2]| squares.map(|square| seen(side.our_king()).distance(square));
    let is_beyond = |steps: u8, squares| steps_to(squares).iter().all(|&needed| needed > steps);
    match (seen(pawn), seen(side.their_king())) {
        // A king in front of its pawn gives ours a tempo.
        (A2, A1) if side.is_to_move() => is_beyond(3, [B3, C2]),
        (A2, A1 | B1 | B2) => is_beyond(2, [B3, C2]),
        (C2, C1) if side.is_to_move() => is_beyond(2, [B3, E2]),
        (C2, A1 | B1 | B2 | C1) => is_beyond(1, [B3, D2]),
        (C2, D1 | D2) => is_beyond(2, [B3, E2]),
        (C2, A2 | B3) if !side.is_to_move() => is_beyond(2, [B3, E2]),
        _ => false,
    }
}

/// Against our queen, an unmoved pawn protects their rook, which keeps our king out, and their
/// king stays behind the pawn. A rook's pawn leaves the king too little room.
pub fn holds_queen_with_rook(side: Side) -> bool {
    let (king, rook) = (side.their_king(), side.theirs(Rook).lowest());
    let anchors = side.theirs(Pawn) & Bitboard::rank(6) & !(Bitboard::file(0) | Bitboard::file(7));
    side.our_king().rank() < 5
        && king.rank() >= 6
        && (anchors & Bitboard(rook.bit().beside().0 << 8)).any(|pawn| king.distance(pawn) == 1)
}
