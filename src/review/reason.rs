//! Why a move is bad, or what a threat is, as far as the lines show it on the board.

use super::material::{PAWN, Trade};
use super::motifs::{self, Motif};
use super::sentence;
use crate::chess::{Game, Move, Outcome, PieceKind};
use crate::searcher::{Line, Score};

/// Below this chance a draw is no loss.
const CLEAR_ADVANTAGE: f64 = 60.0;
const SOON_PLIES: usize = 2;

/// What a [`Reason`] says.
///
/// ```
/// use tabiya::{Analysis, Game, Limits, ReasonKind, Rules, Searcher};
///
/// let mut game = Game::from_fen("k7/8/1K6/8/8/8/8/2Q5 w", Rules::STANDARD)?;
/// game.play_moves("Qc7")?;
/// let review = Searcher::new()?.run(Analysis::last_move(&game, &Limits::nodes(5_000))?)?;
/// assert_eq!(review.reason.unwrap().kind, ReasonKind::AllowsDraw);
/// # Ok::<(), tabiya::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReasonKind {
    /// The opponent can force mate.
    AllowsMate,
    /// The opponent wins material.
    LosesMaterial,
    /// The line ends in a draw by the rules.
    AllowsDraw,
    /// Another move would have forced mate.
    MissesMate,
    /// Another move would have won material.
    MissesMaterial,
    /// After a pass, the opponent could force mate.
    ThreatensMate,
    /// After a pass, the opponent would win material.
    ThreatensMaterial,
    /// After a pass, the opponent would gain in some other way.
    ThreatensAdvantage,
}

impl ReasonKind {
    /// The variant's name in lower camel case, such as `allowsMate`.
    ///
    /// ```
    /// assert_eq!(tabiya::ReasonKind::LosesMaterial.name(), "losesMaterial");
    /// ```
    pub fn name(self) -> &'static str {
        [
            "allowsMate",
            "losesMaterial",
            "allowsDraw",
            "missesMate",
            "missesMaterial",
            "threatensMate",
            "threatensMaterial",
            "threatensAdvantage",
        ][self as usize]
    }
}

/// A line that shows why a move is bad, or what is threatened.
///
/// ```
/// use tabiya::{Analysis, Game, Limits, MotifKind, PieceKind, Rules, Searcher};
///
/// let mut game = Game::from_fen("r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 b", Rules::STANDARD)?;
/// game.play_moves("h6")?;
/// let reason = Searcher::new()?.run(Analysis::last_move(&game, &Limits::nodes(20_000))?)?.reason.unwrap();
/// assert_eq!(reason.sentence, "This allows Nc7+, which forks the king and the rook.");
/// assert_eq!((reason.motifs[0].kind, reason.won[0]), (MotifKind::Fork, PieceKind::Rook));
/// # Ok::<(), tabiya::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason {
    /// What it says.
    pub kind: ReasonKind,
    /// Where the line starts: after the move for what it allows, before it for what it misses, and after a pass
    /// for a threat. The side to move there is the one that gains.
    pub start: Game,
    /// The line, up to the mate, the draw or the last capture. It is empty if the move itself draws.
    pub moves: Vec<Move>,
    /// The motifs of the line.
    pub motifs: Vec<Motif>,
    /// The pieces that the gaining side is up at its end, the most valuable first. They count from before the
    /// bad move.
    pub won: Vec<PieceKind>,
    /// The pieces that it has given for them.
    pub given: Vec<PieceKind>,
    /// The same in plain English.
    pub sentence: String,
}

impl Reason {
    /// `start` may have the move before the line, by which a recapture is told from a piece that hangs.
    pub(super) fn new(kind: ReasonKind, start: &Game, line: &[Move], trade: Trade) -> Reason {
        let (motifs, [won, given]) = (motifs::find(start, line), trade.pieces());
        let mut reason = Reason {
            kind,
            start: start.without_history(),
            moves: line.to_vec(),
            motifs,
            won,
            given,
            sentence: String::new(),
        };
        reason.sentence = sentence::of(&reason, outcome_of(start, line), trade.has_promotion);
        reason
    }

    /// For a move with a mark. `game` stands before it.
    pub(super) fn against(game: &Game, played: &Line, best: &Line) -> Option<Reason> {
        let (us, start, refutation) = (game.side_to_move(), game.position(), &played.moves[1..]);
        let mut after = game.recent_part();
        after.play(played.moves[0]).ok()?;
        let plain = |kind, start, line| Some(Reason::new(kind, start, line, Trade::default()));
        // A draw that could be claimed before the move is not its doing.
        let draws = outcome_of(&after, refutation)
            .is_some_and(|outcome| outcome != Outcome::Checkmate && Some(outcome) != game.outcome());
        match (played.score, best.score) {
            (Score::Mate(..0), _) => return plain(ReasonKind::AllowsMate, &after, refutation),
            _ if draws && refutation.is_empty() => return plain(ReasonKind::AllowsDraw, &after, refutation),
            (_, Score::Mate(1..)) => return plain(ReasonKind::MissesMate, game, &best.moves),
            _ => {}
        }
        // Material that changes hands in both lines, and about as soon, is not this move's doing.
        let [lost, missed] = [(!us, played, best), (us, best, played)].map(|(side, line, other)| {
            let trade = Trade::won_by(side, start, &line.moves)?;
            let as_soon = &other.moves[..other.moves.len().min(trade.plies + SOON_PLIES)];
            let lead = |line, other| Trade::balance(side, start, line) - Trade::balance(side, start, other);
            (lead(&line.moves, &other.moves) >= PAWN || lead(&line.moves, as_soon) >= PAWN).then_some(trade)
        });
        match (lost, missed) {
            (Some(lost), _) if missed.is_none_or(|missed| missed.value() <= lost.value()) => {
                Some(Reason::new(ReasonKind::LosesMaterial, &after, &played.moves[1..lost.plies], lost))
            }
            (_, Some(missed)) => {
                Some(Reason::new(ReasonKind::MissesMaterial, game, &best.moves[..missed.plies], missed))
            }
            _ if draws && best.score.winning_chance() >= CLEAR_ADVANTAGE => {
                plain(ReasonKind::AllowsDraw, &after, refutation)
            }
            _ => None,
        }
    }
}

fn outcome_of(start: &Game, line: &[Move]) -> Option<Outcome> {
    let mut game = start.recent_part();
    line.iter().try_for_each(|&mv| game.play(mv)).ok().and_then(|()| game.outcome())
}
