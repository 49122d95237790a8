//! Plays at a rating. A level draws a move from the model, and checks it by a search. It plays the move if that loses
//! less than its attention lets through, and else draws another. The weakest levels let nearly all through, and the
//! strongest nothing, so the model blends into the search.

use std::sync::Arc;

use super::habits::{Behaviour, Turn};
use super::moment::Moment;
use super::predictor::{Prediction, Predictor};
use super::survey::gap;
use crate::chess::{Color, Move, Position};
use crate::eval::win_model::{portable_exp, portable_ln};
use crate::search::score::is_proven;
use crate::search::{Dice, Findings, Job, Limits, RawLine};

/// How a rating plays. docs/levels.md says how these were set.
#[derive(Clone, Copy)]
struct Style {
    /// The check ends with the iteration that reaches so many nodes.
    nodes: f64,
    /// The power that the probabilities are raised to. Above 1 it favours the likely moves.
    sharpness: f64,
    /// The mean of the loss that the check lets through, in centipawns.
    tolerance: f64,
}

const fn style(nodes: f64, sharpness: f64, tolerance: f64) -> Style {
    Style { nodes, sharpness, tolerance }
}

const STYLES: [(u32, Style); 14] = [
    (600, style(1_000.0, 0.74, 100_000.0)),
    (800, style(1_000.0, 0.91, 100_000.0)),
    (1000, style(1_000.0, 0.93, 100_000.0)),
    (1200, style(1_000.0, 0.95, 50_000.0)),
    (1400, style(1_000.0, 0.98, 12_000.0)),
    (1600, style(1_000.0, 1.01, 3_600.0)),
    (1800, style(1_000.0, 1.05, 1_100.0)),
    (2000, style(1_000.0, 1.08, 450.0)),
    (2200, style(1_500.0, 1.15, 200.0)),
    (2400, style(2_000.0, 1.2, 110.0)),
    (2600, style(3_000.0, 1.3, 60.0)),
    (2800, style(4_000.0, 1.4, 30.0)),
    (3000, style(12_000.0, 1.5, 15.0)),
    (3190, style(100_000.0, 1.5, 1.0)),
];

/// A weak level's check is too short for a score to show.
const REPORT_NODES: u64 = 2_500;
/// A host that gives a level a greater depth does not mean it to be reached.
const MOST_ANALYSIS_DEPTH: u32 = 20;
/// Moves that are drawn before the best one is played.
const TRIES: usize = 3;
/// Beyond this score all wins count nearly alike, so that a mate can be missed.
const DECIDED: i32 = 1_000;
const MOST_DECIDED_LOSS: i32 = 10;
/// With this score a level neither repeats a position nor lets the win slip in a simple ending.
const WINNING: i32 = 200;
/// After so many plies without a capture or a pawn move it then plays the best move, ...
const PATIENCE: u16 = 12;
/// ... and either way it searches so many nodes at least.
const CONVERSION_NODES: u64 = 6_000;

impl Style {
    fn of(rating: u32) -> Style {
        let above = STYLES.iter().position(|&(step, _)| step > rating).unwrap_or(STYLES.len() - 1).max(1);
        let ((low, weak), (high, strong)) = (STYLES[above - 1], STYLES[above]);
        let part = f64::from(rating.saturating_sub(low)) / f64::from(high - low);
        let between = |weak: f64, strong: f64| weak * portable_exp(part * portable_ln(strong / weak));
        style(
            between(weak.nodes, strong.nodes),
            between(weak.sharpness, strong.sharpness),
            between(weak.tolerance, strong.tolerance),
        )
    }
}

#[derive(Clone, Copy)]
pub struct Level {
    pub rating: u32,
    pub seed: u64,
}

/// Whether the opponent has only pawns, or one piece against one or two.
fn is_simple_ending(position: &Position) -> bool {
    let pieces = |side: Color| position.non_pawn_pieces(side).len();
    let (ours, theirs) = (pieces(position.side_to_move()), pieces(!position.side_to_move()));
    theirs == 0 || (theirs == 1 && ours <= 2)
}

fn repeats(moment: Moment, mv: Move) -> bool {
    moment.occurrences(&moment.position().after(mv)) > 0
}

/// Takes one move out of `odds`, each with a chance in proportion to its own.
fn draw(odds: &mut Vec<(Move, f64)>, dice: &mut Dice) -> Option<Move> {
    let mut left = dice.fraction() * odds.iter().map(|&(_, odds)| odds).sum::<f64>();
    let place = odds.iter().position(|&(_, odds)| {
        left -= odds;
        left <= 0.0
    })?;
    Some(odds.remove(place).0)
}

/// One move's searches. They share the host's limits, but not its hash table.
struct Checker<'a> {
    predictor: &'a mut Predictor,
    host: &'a Job,
    nodes: u64,
}

impl Checker<'_> {
    /// The best lines among the moves that it `allows`, and the line of the `scored` move.
    async fn search(
        &mut self,
        lines: usize,
        allows: impl Fn(Move) -> bool,
        scored: Option<Move>,
    ) -> Findings {
        let host = self.host;
        let job = Job {
            positions: host.positions.clone(),
            root_moves: host.root_moves.iter().filter(|root_move| allows(root_move.mv)).copied().collect(),
            limits: Limits {
                depth: host.limits.depth,
                nodes: host.limits.nodes,
                scored_move: scored,
                ..Limits::default()
            },
            wanted_lines: lines,
            enough_nodes: self.nodes,
            // A person does not know the tablebases by heart.
            tablebases: None,
            table: Arc::clone(&self.predictor.table),
            control: Arc::clone(&host.control),
            ..*host
        };
        self.predictor.search(&job).await
    }

    /// The lines that the host wants. The move is settled before these searches, so they cannot change it.
    async fn report(mut self, chosen: RawLine) -> Findings {
        let (host, mv, mut lines) = (self.host, chosen.moves[0], vec![chosen]);
        // Whoever asks for several lines to a depth expects them at that depth.
        let is_analysis =
            host.wanted_lines > 1 && host.limits.depth.is_some_and(|depth| depth <= MOST_ANALYSIS_DEPTH);
        let nodes = if is_analysis { u64::MAX } else { REPORT_NODES };
        if std::mem::replace(&mut self.nodes, nodes) < nodes {
            let deeper = self.search(1, |other| other == mv, None).await;
            if deeper[0].depth > lines[0].depth {
                lines = deeper;
            }
        }
        let scored = host.limits.scored_move.filter(|&scored| scored != mv);
        if host.wanted_lines > 1 || scored.is_some() {
            lines.extend(self.search((host.wanted_lines - 1).max(1), |other| other != mv, scored).await);
        }
        lines
    }

    fn centipawns(&self, line: &RawLine) -> i32 {
        self.predictor.centipawns(line.score, self.host.root())
    }

    /// The search takes only a third occurrence for a draw, so even its best move may repeat a position.
    async fn without_repetition(&mut self, moment: Moment<'_>, line: RawLine) -> RawLine {
        let is_fresh = |mv| !repeats(moment, mv);
        if is_fresh(line.moves[0])
            || self.centipawns(&line) < WINNING
            || !self.host.root_moves.iter().any(|root_move| is_fresh(root_move.mv))
        {
            return line;
        }
        let fresh = self.search(1, is_fresh, None).await.swap_remove(0);
        let keeps_the_win =
            self.centipawns(&fresh) >= WINNING && is_proven(fresh.score) >= is_proven(line.score);
        if keeps_the_win && !self.host.control.is_halted() { fresh } else { line }
    }

    fn lets_through(&self, moment: Moment, best: &RawLine, line: &RawLine, tolerance: f64) -> bool {
        let (position, [best, score]) = (moment.position(), [best, line].map(|line| self.centipawns(line)));
        let [capped_best, capped] = [best, score].map(|score| score.clamp(-DECIDED, DECIDED));
        let spoils_a_win = best >= WINNING
            && (position.halfmove_clock() >= PATIENCE
                || repeats(moment, line.moves[0])
                || (is_simple_ending(position) && capped < WINNING.max(capped_best * 4 / 5)));
        !spoils_a_win
            && f64::from(gap(capped_best, capped) + gap(best, score).min(MOST_DECIDED_LOSS)) < tolerance
    }
}

impl Level {
    pub const MIN_RATING: u32 = STYLES[0].0;
    pub const MAX_RATING: u32 = STYLES[STYLES.len() - 1].0;

    /// The line of the move that it plays, and then the others that the `job` wants, best first.
    pub async fn play(
        self,
        predictor: &mut Predictor,
        moment: Moment<'_>,
        job: &Job,
    ) -> (Findings, Option<Behaviour>) {
        let (position, style) = (moment.position(), Style::of(self.rating));
        // With the number of the move, a position that comes again gets other dice.
        let mut dice = Dice::new(self.seed ^ u64::from(position.fullmove_number()) << 32, position);
        let survey = predictor.survey(position);
        let predictions = predictor.predict_from(moment, &survey, self.rating);
        let sharpened =
            |&Prediction { mv, probability }| (mv, portable_exp(style.sharpness * portable_ln(probability)));
        let mut odds = predictions
            .iter()
            .filter(|prediction| job.rank_of(prediction.mv).is_some())
            .map(sharpened)
            .collect();
        let tolerance = -style.tolerance * portable_ln(dice.fraction());

        let is_converting = survey.iter().any(|scores| i32::from(scores.settled) >= WINNING)
            && (is_simple_ending(position) || position.halfmove_clock() >= PATIENCE);
        let nodes = (style.nodes as u64).max(if is_converting { CONVERSION_NODES } else { 0 });
        let mut checker = Checker { predictor, host: job, nodes };
        let (mut best, mut chosen) = (None, None);
        for _ in 0..TRIES {
            let Some(mv) = draw(&mut odds, &mut dice) else { break };
            let lines = checker.search(1, |_| true, Some(mv)).await;
            // A later search that a limit has cut short knows less than the first.
            if best
                .as_ref()
                .is_some_and(|best: &RawLine| best.depth > lines[0].depth && job.control.is_halted())
            {
                break;
            }
            let passes = |line: &RawLine| {
                mv == lines[0].moves[0] || checker.lets_through(moment, &lines[0], line, tolerance)
            };
            chosen = lines.iter().find(|line| line.moves[0] == mv && passes(line)).cloned();
            best = lines.into_iter().next();
            if chosen.is_some() {
                break;
            }
        }
        let Some(best) = best else { return (Findings::new(), None) };
        let turn = Turn {
            moment,
            survey: &survey,
            predictions: &predictions,
            rating: self.rating,
            clock: job.limits.clock,
            score: checker.centipawns(&best),
        };
        let behaviour = checker.predictor.model.habits.behaviour(&turn, &mut dice);

        let chosen = checker.without_repetition(moment, chosen.unwrap_or(best)).await;
        (checker.report(chosen).await, Some(behaviour))
    }
}
