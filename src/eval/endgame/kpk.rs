//! King and pawn against king, from the bitbase that build/kpk.rs computes.

use super::side::{Side, on_queenside_with};
use crate::chess::PieceKind::Pawn;

const PAWN_SQUARES: usize = 24;

static BITBASE: &[u8; 2 * PAWN_SQUARES * 64 * 8] = include_bytes!(concat!(env!("OUT_DIR"), "/kpk.bin"));

/// Whether the side with the pawn wins.
pub fn wins(side: Side) -> bool {
    let pawn = side.ours(Pawn).lowest();
    let [pawn, king, defender] =
        [pawn, side.our_king(), side.their_king()].map(|square| on_queenside_with(pawn, square));
    let table =
        usize::from(!side.is_to_move()) * PAWN_SQUARES + usize::from(4 * (pawn.rank() - 1) + pawn.file());
    BITBASE[(table * 64 + king.index()) * 8 + usize::from(defender.rank())] >> defender.file() & 1 != 0
}
