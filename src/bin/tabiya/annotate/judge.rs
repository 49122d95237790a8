//! What each move of a game cost its player.

use anyhow::{Context, Result};
use tabiya::{Color, Engine, Game, Limits, Move, Pgn, PgnItem, Score};

use crate::show;

/// A longer line says more about the search than about the move.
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
}

/// The worst first.
pub const MARKS: [Mark; 3] = [
    Mark { name: "Blunder", glyph: 4, sign: "??", least_loss: 15.0 },
    Mark { name: "Mistake", glyph: 2, sign: "?", least_loss: 10.0 },
    Mark { name: "Inaccuracy", glyph: 6, sign: "?!", least_loss: 5.0 },
];

/// A move of the main line against the best one. Both scores are the mover's, from one search.
pub struct Verdict {
    pub ply: usize,
    pub side: Color,
    pub san: String,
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

    pub fn mark(&self) -> Option<Mark> {
        MARKS.into_iter().find(|mark| self.loss() >= mark.least_loss)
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

/// Each item with whether it stands in the main line. A variation's begin and end do not.
pub fn with_main_line(items: &[PgnItem]) -> impl Iterator<Item = (&PgnItem, bool)> {
    items.iter().scan(0, |depth, item| {
        *depth += i32::from(*item == PgnItem::BeginVariation);
        let is_main = *depth == 0;
        *depth -= i32::from(*item == PgnItem::EndVariation);
        Some((item, is_main))
    })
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
pub fn judge(engine: &Engine, pgn: &Pgn, limits: &Limits) -> Result<Vec<Verdict>> {
    engine.reset()?;
    let (mut verdicts, mut limits) = (Vec::new(), limits.clone());
    for mut game in between_passes(pgn)?.into_iter().rev() {
        while let Some(played) = game.take_back() {
            limits.scored_move = Some(played);
            let report = engine.search(&game, &limits)?;
            let lines = report.lines.first().zip(report.scored_line.as_ref());
            let (best, scored) = lines.context("the engine did not score the played move")?;
            verdicts.push(Verdict {
                ply: show::ply_number(&game),
                side: game.side_to_move(),
                san: game.san(played)?,
                score: scored.score,
                best_line: best.moves.iter().copied().take(BETTER_LINE_PLIES).collect(),
                best_san: game.san(best.moves[0])?,
                best_score: best.score,
            });
        }
    }
    verdicts.reverse();
    Ok(verdicts)
}
