//! What each move of a game cost its player.

use anyhow::{Context, Result};
use tabiya::{Color, Engine, Game, Limits, Move, Pgn, PgnItem, Score};

use super::turns::with_main_line;
use crate::common::workers::Stop;
use crate::show;

/// A longer line says more about the search than about the move, unless it mates.
const BETTER_LINE_PLIES: usize = 8;
/// For games between people, who convert an advantage far less surely than the engine's own model says.
const LOG_ODDS_PER_CENTIPAWN: f64 = 0.00368;
/// A move's accuracy falls by a factor of e for this many points of lost chance.
const POINTS_PER_FALL: f64 = 23.0;
/// One terrible move must not make the harmonic mean zero.
const LEAST_ACCURACY: f64 = 5.0;

#[derive(Clone, Copy, PartialEq)]
pub struct Mark {
    pub name: &'static str,
    pub glyph: u16,
    pub sign: &'static str,
    least_loss: f64,
    /// For a move that loses or allows a mate: how clear the other score may be, in centipawns.
    most_beside_mate: i32,
}

/// The worst first.
pub const MARKS: [Mark; 3] = [
    Mark { name: "Blunder", glyph: 4, sign: "??", least_loss: 15.0, most_beside_mate: 700 },
    Mark { name: "Mistake", glyph: 2, sign: "?", least_loss: 10.0, most_beside_mate: 1000 },
    Mark { name: "Inaccuracy", glyph: 6, sign: "?!", least_loss: 5.0, most_beside_mate: i32::MAX },
];

/// A move of the main line against the best one. Both scores are the mover's, from one search.
pub struct Verdict {
    pub ply: usize,
    pub side: Color,
    pub played: Move,
    pub san: String,
    /// The played move and the best replies.
    pub line: Vec<Move>,
    pub score: Score,
    pub best_line: Vec<Move>,
    pub best_san: String,
    pub best_score: Score,
}

/// In percent, with a draw as half a win.
pub fn winning_chance(score: Score) -> f64 {
    match score {
        Score::Centipawns(centipawns) => {
            100.0 / (1.0 + (-LOG_ODDS_PER_CENTIPAWN * f64::from(centipawns)).exp())
        }
        Score::Mate(moves) => 100.0 * f64::from(moves > 0),
    }
}

impl Verdict {
    /// The lost winning chance, in percentage points.
    pub fn loss(&self) -> f64 {
        (winning_chance(self.best_score) - winning_chance(self.score)).max(0.0)
    }

    pub fn loses_mate(&self) -> bool {
        matches!(self.best_score, Score::Mate(1..)) && !matches!(self.score, Score::Mate(1..))
    }

    /// The mating line after a move that allows a mate where another did not.
    pub fn allowed_mate(&self) -> Option<&[Move]> {
        let is_mated = |score| matches!(score, Score::Mate(..0));
        (is_mated(self.score) && !is_mated(self.best_score)).then_some(&self.line)
    }

    /// The winning chance hardly moves where a game is decided, so a mate has a rule of its own: Lichess's.
    pub fn mark(&self) -> Option<Mark> {
        let beside_mate = match (self.best_score, self.score) {
            (_, Score::Centipawns(left)) if self.loses_mate() => left,
            (Score::Centipawns(best), Score::Mate(..0)) => -best,
            _ => return MARKS.into_iter().find(|mark| self.loss() >= mark.least_loss),
        };
        MARKS.into_iter().find(|mark| beside_mate <= mark.most_beside_mate)
    }

    /// One of the two scores as it stands after its move, for White.
    pub fn evaluation(&self, score: Score) -> Score {
        match score {
            Score::Mate(moves @ 1..) => show::for_white(Score::Mate(moves - 1), self.side),
            _ => show::for_white(score, self.side),
        }
    }
}

/// From 0 to 100, if the side made a move. The harmonic mean lets a few bad moves weigh.
pub fn accuracy(verdicts: &[Verdict], side: Color) -> Option<f64> {
    let of_move = |verdict: &Verdict| (100.0 * (-verdict.loss() / POINTS_PER_FALL).exp()).max(LEAST_ACCURACY);
    let moves: Vec<f64> = verdicts.iter().filter(|verdict| verdict.side == side).map(of_move).collect();
    let count = moves.len() as f64;
    let mean = moves.iter().sum::<f64>() / count;
    let harmonic = count / moves.iter().copied().map(f64::recip).sum::<f64>();
    (!moves.is_empty()).then(|| ((mean + harmonic) / 2.0 * 10.0).round() / 10.0)
}

/// The main line, cut at its null moves, which a game cannot hold.
fn between_passes(pgn: &Pgn) -> Result<Vec<Game>> {
    let (mut games, mut game) = (Vec::new(), pgn.game_before(0));
    for item in with_main_line(pgn.items()) {
        match item {
            (PgnItem::Move(mv), true) => game.play(*mv)?,
            (PgnItem::Pass, true) => {
                let mut passing = Pgn::from_game(&game)?;
                passing.push(PgnItem::Pass)?;
                games.push(std::mem::replace(&mut game, passing.game()));
            }
            _ => {}
        }
    }
    games.push(game);
    Ok(games)
}

/// Searches from the last move to the first, so that each search knows what was to come.
pub fn judge(engine: &Engine, pgn: &Pgn, limits: &Limits, stop: &Stop) -> Result<Vec<Verdict>> {
    engine.reset()?;
    let (mut verdicts, mut limits) = (Vec::new(), limits.clone());
    for mut game in between_passes(pgn)?.into_iter().rev() {
        while let Some(played) = game.take_back() {
            limits.scored_move = Some(played);
            let report = stop.wait_for(&engine.start(&game, &limits)?)?;
            let lines = report.lines.first().zip(report.scored_line.as_ref());
            let (best, scored) = lines.context("the engine did not score the played move")?;
            let plies = if matches!(best.score, Score::Mate(1..)) { usize::MAX } else { BETTER_LINE_PLIES };
            verdicts.push(Verdict {
                ply: show::ply_number(&game),
                side: game.side_to_move(),
                played,
                san: game.san(played)?,
                line: scored.moves.clone(),
                score: scored.score,
                best_line: best.moves.iter().copied().take(plies).collect(),
                best_san: game.san(best.moves[0])?,
                best_score: best.score,
            });
        }
    }
    verdicts.reverse();
    Ok(verdicts)
}
