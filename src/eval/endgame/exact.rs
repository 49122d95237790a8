//! The endings whose result is certain.

use super::army::can_force_mate;
use super::side::{Side, is_on_edge};
use super::{fortress, kpk};
use crate::chess::PieceKind::Pawn;
use crate::chess::{Color, Position};

/// The result with best play, whatever the fifty-move counter says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Draw,
    Win(Color),
}

pub fn verdict(position: &Position) -> Option<Verdict> {
    let stronger = if position.of_color(Color::White).has_several() { Color::White } else { Color::Black };
    let faces_bare_king = !position.of_color(!stronger).has_several();
    let men = position.occupied().len();
    if !(faces_bare_king || men == 4) || Color::ALL.into_iter().any(|color| can_force_mate(position, color)) {
        return None;
    }
    let side = Side::new(position, stronger);
    if position.of_kind(Pawn).is_empty() {
        Some(mate_at_hand(position).map_or(Verdict::Draw, Verdict::Win))
    } else if men == 3 {
        Some(if kpk::wins(side) { Verdict::Win(stronger) } else { Verdict::Draw })
    } else {
        (faces_bare_king && fortress::holds_rook_pawns(side)).then_some(Verdict::Draw)
    }
}

/// Who has mated or mates in one. Minor pieces that cannot force mate have no longer win.
fn mate_at_hand(position: &Position) -> Option<Color> {
    let is_mated = |position: &Position| position.in_check() && position.legal_moves().is_empty();
    let mover = position.side_to_move();
    let side = Side::new(position, mover);
    // The king has to help, at the latest by the move that uncovers the mate.
    if side.king_distance() > 3 {
        None
    } else if is_mated(position) {
        Some(!mover)
    } else {
        let mates = || position.legal_moves().iter().any(|&mv| is_mated(&position.after(mv)));
        (is_on_edge(side.their_king()) && position.non_pawn_pieces(mover).has_any() && mates())
            .then_some(mover)
    }
}
