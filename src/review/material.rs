//! The material that changes hands in a line, counted only where the captures have come to rest.

use crate::chess::{Color, Move, PieceKind, Position, Square, exchange};

/// A line says little about its first move after this many plies.
const HORIZON: usize = 14;
pub const PAWN: i32 = exchange::value(PieceKind::Pawn);
/// A piece for a pawn, or the exchange.
pub const TWO_PAWNS: i32 = 2 * PAWN;

/// What the side to move wins by capturing on `square`, or 0. Unlike static exchange evaluation it knows pins.
pub fn gain_on(position: &Position, square: Square) -> i32 {
    let moves = position.legal_moves();
    let captures = moves.iter().filter(|mv| mv.to() == square && position.victim(**mv).is_some());
    let cheapest = captures
        .min_by_key(|&&mv| (position.mover(mv).kind() as u8, -exchange::immediate_gain(position, mv)));
    cheapest.map_or(0, |&mv| {
        (exchange::immediate_gain(position, mv) - gain_on(&position.after(mv), square)).max(0)
    })
}

/// The most that the side to move wins by captures on one of `squares`, and where.
pub fn best_gain(position: &Position, squares: impl Iterator<Item = Square>) -> Option<(i32, Square)> {
    squares
        .map(|square| (gain_on(position, square), square))
        .filter(|&(gain, _)| gain > 0)
        .max_by_key(|&(gain, _)| gain)
}

/// How many more pieces of each kind `side` has than its opponent.
fn surplus(position: &Position, side: Color) -> [i32; 5] {
    std::array::from_fn(|kind| {
        let count = |side| position.pieces(side, PieceKind::ALL[kind]).len() as i32;
        count(side) - count(!side)
    })
}

/// A lasting change of the material, for one side.
#[derive(Clone, Copy, Default)]
pub struct Trade {
    /// The plies of the line after which it stands on the board.
    pub plies: usize,
    /// Whether a new piece is among the change, which was then neither won nor given.
    pub has_promotion: bool,
    change: [i32; 5],
}

impl Trade {
    /// What `side` gains for good by `line`, if that is a pawn or more.
    pub fn won_by(side: Color, start: &Position, line: &[Move]) -> Option<Trade> {
        let rests = Trade::at_rest(side, start, line);
        let lasting = rests.last()?.value();
        let first =
            rests.iter().rposition(|rest| rest.value() < lasting.min(PAWN)).map_or(0, |short| short + 1);
        // A further pawn far down the line is no part of the story, and one that is given back is not won.
        let holds =
            |place: &usize| rests[*place..].iter().all(|later| later.value() >= rests[*place].value());
        let story =
            (first..rests.len()).filter(holds).find(|&place| 3 * rests[place].value() >= 2 * lasting)?;
        Some(rests[story]).filter(|trade| trade.value() >= PAWN)
    }

    /// What `side` has gained at the last rest within the horizon.
    pub fn balance(side: Color, start: &Position, line: &[Move]) -> i32 {
        Trade::at_rest(side, start, line).last().map_or(0, Trade::value)
    }

    /// What `side` has gained from one position to another.
    pub fn so_far(side: Color, start: &Position, now: &Position) -> i32 {
        Trade::between(side, start, now, 0).value()
    }

    fn between(side: Color, start: &Position, now: &Position, plies: usize) -> Trade {
        let (before, now) = (surplus(start, side), surplus(now, side));
        Trade { plies, has_promotion: false, change: std::array::from_fn(|kind| now[kind] - before[kind]) }
    }

    /// The points of the line that no capture, promotion or check follows.
    fn at_rest(side: Color, start: &Position, line: &[Move]) -> Vec<Trade> {
        let (mut position, mut rests) = (start.clone(), Vec::new());
        for (index, &mv) in line.iter().take(HORIZON).enumerate() {
            position = position.after(mv);
            let is_at_rest = match line.get(index + 1) {
                Some(&next) => {
                    !position.is_noisy(next) && !position.in_check() && !position.after(next).in_check()
                }
                None => !position.in_check(),
            };
            // A line may decline a capture for a while, but a reader would ask about it.
            let must_be_safe = position.side_to_move() != side || index + 1 == line.len();
            let prey = position.of_color(!position.side_to_move());
            if is_at_rest && !(must_be_safe && best_gain(&position, prey.into_iter()).is_some()) {
                let has_promotion = line[..=index].iter().any(|mv| mv.promotion().is_some());
                rests.push(Trade { has_promotion, ..Trade::between(side, start, &position, index + 1) });
            }
        }
        rests
    }

    pub fn value(&self) -> i32 {
        self.change.iter().zip(PieceKind::ALL).map(|(count, kind)| count * exchange::value(kind)).sum()
    }

    /// The pieces that the side is up, and those that it is down, the most valuable first. A knight for a bishop
    /// is left out.
    pub fn pieces(&self) -> [Vec<PieceKind>; 2] {
        let [pawns, knights, bishops, rooks, queens] = self.change;
        let even = if knights * bishops < 0 { knights.abs().min(bishops.abs()) } else { 0 };
        let change =
            [pawns, knights - even * knights.signum(), bishops - even * bishops.signum(), rooks, queens];
        [1, -1].map(|sign| {
            (0..5)
                .rev()
                .flat_map(|kind| (0..sign * change[kind]).map(move |_| PieceKind::ALL[kind]))
                .collect()
        })
    }
}
