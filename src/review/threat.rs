//! What the opponent would do if the side to move passed.

use super::analysis::{Analysis, Analyst};
use super::chance::Mark;
use super::material::{PAWN, Trade};
use super::reason::{Reason, ReasonKind};
use crate::chess::Game;
use crate::error::Result;
use crate::search::Limits;
use crate::searcher::Score;

/// The effort of each of the two searches.
const HALF: u32 = 50;
/// In points of winning chance. A pass costs about half of this in a quiet opening.
const MORE_THAN_A_TEMPO: f64 = 22.0;

impl Analysis<Option<Reason>> {
    /// Finds the threat against the side to move. There is one if to pass would allow a mate, lose material, or cost far
    /// more than a tempo. There is none in check, where the threat is plain, or when either side has no move.
    ///
    /// ```
    /// use tabiya::{Analysis, Game, Limits, Searcher};
    ///
    /// let mut game = Game::new();
    /// game.play_moves("1. e4 e5 2. Bc4 Nc6 3. Qh5")?;
    /// let threat = Searcher::new()?.run(Analysis::threat(&game, &Limits::nodes(5_000))?)?;
    /// assert_eq!(threat.unwrap().sentence, "White threatens Qxf7#, which is mate.");
    /// # Ok::<(), tabiya::Error>(())
    /// ```
    pub fn threat(game: &Game, limits: &Limits) -> Result<Analysis<Option<Reason>>> {
        let game = game.recent_part();
        Analysis::new(limits, 1, async move |analyst| {
            let threat = find(&analyst, &game).await;
            analyst.finish_position();
            Ok(threat)
        })
    }
}

async fn find(analyst: &Analyst, game: &Game) -> Option<Reason> {
    let passed = (!game.in_check() && !game.legal_moves().is_empty()).then(|| game.after_pass())?;
    passed.legal_moves().first()?;
    let line = analyst.search(&passed, HALF, 1, None).await.lines.swap_remove(0);
    if matches!(line.score, Score::Mate(1..)) {
        return Some(Reason::new(ReasonKind::ThreatensMate, &passed, &line.moves, Trade::default()));
    }
    let own = analyst.search(game, HALF, 1, None).await.lines.swap_remove(0);
    let (them, start) = (passed.side_to_move(), game.position());
    let cost = own.score.winning_chance() - (100.0 - line.score.winning_chance());
    let trade = Trade::won_by(them, passed.position(), &line.moves);
    match trade.filter(|trade| {
        cost > 0.0
            && (cost >= Mark::Inaccuracy.least_loss()
                || trade.value() - Trade::balance(them, start, &own.moves) > PAWN)
    }) {
        Some(trade) => {
            Some(Reason::new(ReasonKind::ThreatensMaterial, &passed, &line.moves[..trade.plies], trade))
        }
        // If the side to move has a win in hand, a pass costs that, and threatens nothing.
        None if cost >= MORE_THAN_A_TEMPO
            && Trade::won_by(!them, start, &own.moves).is_none()
            && !matches!(own.score, Score::Mate(1..)) =>
        {
            Some(Reason::new(ReasonKind::ThreatensAdvantage, &passed, &line.moves[..1], Trade::default()))
        }
        None => None,
    }
}
