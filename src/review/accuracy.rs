//! A player's accuracy, and the phases of a game.

use super::MoveReview;
use crate::chess::{Bitboard, Color, Position};
use crate::eval::win_model::portable_exp;

/// A move's accuracy falls by a factor of e for this many points of lost chance.
const POINTS_PER_FALL: f64 = 23.0;
/// One terrible move must not make the harmonic mean zero.
const LEAST_ACCURACY: f64 = 5.0;
/// The middlegame has begun with this many non-pawn pieces or fewer, and the endgame with that many.
const MOST_PIECES: [usize; 2] = [10, 6];
/// A side has developed when fewer pieces stand on its first rank.
const UNDEVELOPED_PIECES: usize = 4;
const LAST_OPENING_MOVE: u16 = 15;

/// A part of a game.
///
/// ```
/// use tabiya::{Analysis, Game, Limits, Phase, Rules, Searcher};
///
/// let mut game = Game::from_fen("4k3/8/8/8/8/8/4P3/4K3 w", Rules::STANDARD)?;
/// game.play_moves("Kd2")?;
/// let review = Searcher::new()?.run(Analysis::review(&game, &Limits::nodes(1_000))?)?;
/// assert_eq!(review.moves[0].phase, Phase::Endgame);
/// # Ok::<(), tabiya::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Phase {
    /// Until a side has developed its pieces, or four are exchanged, and at most 15 moves.
    Opening,
    /// Between the others.
    Middlegame,
    /// With six non-pawn pieces or fewer.
    Endgame,
}

impl Phase {
    pub(super) fn of(position: &Position) -> Phase {
        let pieces = Color::ALL.map(|side| position.non_pawn_pieces(side).len()).iter().sum::<usize>();
        let has_developed =
            |side| (position.of_color(side) & Bitboard::relative_rank(side, 0)).len() < UNDEVELOPED_PIECES;
        if pieces <= MOST_PIECES[1] {
            Phase::Endgame
        } else if pieces <= MOST_PIECES[0]
            || position.fullmove_number() > LAST_OPENING_MOVE
            || Color::ALL.into_iter().any(has_developed)
        {
            Phase::Middlegame
        } else {
            Phase::Opening
        }
    }

    /// `opening`, `middlegame` or `endgame`.
    ///
    /// ```
    /// assert_eq!(tabiya::Phase::Endgame.name(), "endgame");
    /// ```
    pub fn name(self) -> &'static str {
        ["opening", "middlegame", "endgame"][self as usize]
    }
}

pub fn of_loss(loss: f64) -> f64 {
    (100.0 * portable_exp(-loss / POINTS_PER_FALL)).max(LEAST_ACCURACY)
}

/// Over the moves that `count`, if there are any: the average of two means. The harmonic one lets a few bad
/// moves weigh, and the weighted one the moves that were made while the game was in the balance.
pub fn of_moves(moves: &[MoveReview], counts: impl Fn(&MoveReview) -> bool) -> Option<f64> {
    let for_white =
        |review: &MoveReview, chance| if review.side() == Color::White { chance } else { 100.0 - chance };
    // White's chance after so many moves.
    let chance = |plies: usize| match plies.checked_sub(1) {
        None => for_white(&moves[0], moves[0].best.score.winning_chance()),
        Some(last) => for_white(&moves[last], moves[last].played.score.winning_chance()),
    };
    let width = (moves.len() / 10).clamp(2, 8);
    let (mut count, mut reciprocals, mut weights, mut weighted) = (0.0, 0.0, 0.0, 0.0);
    for (index, review) in moves.iter().enumerate().filter(|(_, review)| counts(review)) {
        let window = || ((index + 2).saturating_sub(width)..).take(width).map(chance);
        let mean = window().sum::<f64>() / width as f64;
        let variance = window().map(|chance| (chance - mean) * (chance - mean)).sum::<f64>() / width as f64;
        let (weight, accuracy) = (variance.sqrt().clamp(0.5, 12.0), review.accuracy());
        (count, reciprocals) = (count + 1.0, reciprocals + accuracy.recip());
        (weights, weighted) = (weights + weight, weighted + weight * accuracy);
    }
    (count > 0.0).then(|| (f64::midpoint(count / reciprocals, weighted / weights) * 10.0).round() / 10.0)
}
