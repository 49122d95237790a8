//! From what the tables store to the truth. To compress better they leave out what a look at the
//! next moves can tell, so that look is taken here.

use super::distance::Distance;
use super::fault::{Fault, Probed};
use super::file::TableFile;
use super::material::{MAX_MEN, Material};
use super::metric::Metric;
use super::reader::Damage;
use super::table::Table;
use super::{Tablebases, Wdl, has_bare_kings};
use crate::chess::movegen::Stage;
use crate::chess::{Move, MoveList, PieceKind, Position};
use crate::cpu::Scalar;

/// One ply to get past an en passant right, and one to reach the side to move that is stored.
const LOOKAHEAD: u8 = 2;
const INCONSISTENT: Damage = "it contradicts the other tables";

pub fn zeroes_clock(position: &Position, mv: Move) -> bool {
    position.is_noisy(mv) || position.mover(mv).kind() == PieceKind::Pawn
}

pub fn is_mated(position: &Position) -> bool {
    position.in_check() && position.count_moves(Scalar) == 0
}

fn require_covered(position: &Position) -> Probed<'static, ()> {
    match position.occupied().len() {
        men if men > MAX_MEN => Err(Fault::TooManyMen(men)),
        _ if position.castling_rooks().has_any() => Err(Fault::CastlingRights),
        _ => Ok(()),
    }
}

impl Tablebases {
    /// The result with the clock at zero.
    pub(super) fn result(&self, position: &Position) -> Probed<'_, Wdl> {
        require_covered(position)?;
        self.result_between(position, Wdl::Loss, Wdl::Win)
    }

    /// An alpha-beta search of the captures, so it goes no deeper than there are men.
    fn result_between(&self, position: &Position, mut floor: Wdl, ceiling: Wdl) -> Probed<'_, Wdl> {
        if has_bare_kings(position) {
            return Ok(Wdl::Draw);
        }
        let mut noisy = MoveList::new();
        position.generate(Scalar, Stage::Noisy, &mut noisy);
        let mut captures = 0;
        for &mv in noisy.iter().filter(|&&mv| position.victim(mv).is_some()) {
            floor = floor.max(-self.result_between(&position.after(mv), -ceiling, -floor)?);
            if floor >= ceiling {
                return Ok(floor);
            }
            captures += 1;
        }
        // With nothing to play but en passant, the table would see a stalemate.
        if position.en_passant().is_some() && captures == position.count_moves(Scalar) {
            return Ok(floor);
        }
        Ok(floor.max(self.read(position, Metric::Wdl, |table| table.result(position))?))
    }

    /// The distance of a position whose result is `wdl`, which is not a draw.
    pub(super) fn distance(&self, position: &Position, wdl: Wdl) -> Probed<'_, Distance> {
        self.distance_within(position, wdl, LOOKAHEAD)
    }

    // Inlined, its list of moves would weigh on every level of a deep search.
    #[inline(never)]
    fn distance_within(&self, position: &Position, wdl: Wdl, lookahead: u8) -> Probed<'_, Distance> {
        let moves = position.legal_moves();
        if self.zeroes_at_once(position, &moves, wdl)? {
            return Ok(Distance::immediate(wdl));
        }
        // If it is en passant that saves the game, the table has the distance of another result.
        if (position.en_passant().is_none() || wdl != Wdl::BlessedLoss)
            && let Some(stored) = self.read(position, Metric::Dtz, |table| table.distance(position, wdl))?
        {
            return Ok(stored);
        }
        let best = match lookahead.checked_sub(1) {
            Some(lookahead) => self.distance_by_moves(position, &moves, wdl, lookahead)?,
            None => None,
        };
        best.map_or_else(|| Err(Fault::Damaged(self.file(position, Metric::Dtz)?, INCONSISTENT)), Ok)
    }

    /// Whether the winner can zero the clock and keep the result, or the loser cannot help it.
    fn zeroes_at_once(&self, position: &Position, moves: &[Move], wdl: Wdl) -> Probed<'_, bool> {
        if wdl < Wdl::Draw {
            return Ok(moves.iter().all(|&mv| zeroes_clock(position, mv)));
        }
        for &mv in moves.iter().filter(|&&mv| zeroes_clock(position, mv)) {
            if -self.result(&position.after(mv))? >= wdl {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The winner's shortest way, or the loser's longest.
    fn distance_by_moves(
        &self,
        position: &Position,
        moves: &[Move],
        wdl: Wdl,
        lookahead: u8,
    ) -> Probed<'_, Option<Distance>> {
        let better = if wdl > Wdl::Draw { i32::min } else { i32::max };
        let mut bounds = None;
        for &mv in moves {
            let next = position.after(mv);
            let after = -self.result(&next)?;
            let distance = if after.sign() != wdl.sign() {
                continue;
            } else if zeroes_clock(position, mv) || is_mated(&next) {
                Distance::immediate(after)
            } else {
                let rest = self.distance_within(&next, -after, lookahead)?;
                Distance { plies: rest.plies + 1, ..rest }
            };
            let (least, most) = bounds.unwrap_or((distance.plies, distance.at_most()));
            bounds = Some((better(least, distance.plies), better(most, distance.at_most())));
        }
        Ok(bounds.map(|(least, most)| Distance { plies: least, rounded: most > least }))
    }

    pub(super) fn file(&self, position: &Position, metric: Metric) -> Probed<'_, &TableFile> {
        let name = (Material::of(position).normalized(), metric);
        self.files.get(&name).ok_or(Fault::Missing(name))
    }

    fn read<T>(
        &self,
        position: &Position,
        metric: Metric,
        read: impl FnOnce(&Table) -> Result<T, Damage>,
    ) -> Probed<'_, T> {
        let file = self.file(position, metric)?;
        read(file.table().map_err(Fault::NotLoaded)?).map_err(|damage| Fault::Damaged(file, damage))
    }
}
