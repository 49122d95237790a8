//! The shallow searches that value a node's moves.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI32, AtomicUsize};
use std::sync::{Arc, OnceLock};

use super::crew::Crew;
use super::game_tree::GameTree;
use super::parameters as p;
use crate::chess::Move;
use crate::search::score::{INFINITE, MAX_EVAL, is_proven};

/// What is asked about each move. Scores are for the side that makes it.
pub enum Question {
    /// What is it worth? A bound will do if that is well below both this and the best move so far.
    Value { interest: i32 },
    /// What would it be worth if the opponent passed, given the values of all the moves?
    Hope { values: Vec<i32> },
}

#[derive(Clone, Copy)]
pub struct Answer {
    pub score: i32,
    /// Whether no deeper search could change it.
    pub is_final: bool,
}

/// The probes of one node, which any thread may take one at a time.
pub struct Batch {
    path: Vec<Move>,
    moves: Vec<Move>,
    question: Question,
    depth: i32,
    best: AtomicI32,
    next: AtomicUsize,
    answers: Vec<OnceLock<Answer>>,
}

impl Batch {
    pub fn new(path: Vec<Move>, moves: Vec<Move>, question: Question, depth: i32) -> Arc<Batch> {
        let best = match &question {
            Question::Value { .. } => None,
            Question::Hope { values } => values.iter().copied().max(),
        };
        let (best, answers) = (best.unwrap_or(-INFINITE).into(), vec![OnceLock::new(); moves.len()]);
        Arc::new(Batch { path, moves, question, depth, best, next: AtomicUsize::new(0), answers })
    }

    /// All answers, unless the search was aborted. `game` stands at the end of the path.
    pub fn run(self: &Arc<Self>, game: &mut dyn GameTree, crew: Option<&Crew>) -> Option<Vec<Answer>> {
        crew.inspect(|crew| crew.post(Some(Arc::clone(self))));
        self.work(game);
        loop {
            let answers: Option<_> = self.answers.iter().map(|answer| answer.get().copied()).collect();
            // A helper may have been the first to see the end, and have answered with nonsense.
            crew.inspect(|_| game.check_limits());
            if game.is_aborted() {
                return None;
            }
            if answers.is_some() {
                return answers;
            }
            crate::platform::thread::yield_now();
        }
    }

    pub fn has_work(&self) -> bool {
        self.next.load(Relaxed) < self.moves.len()
    }

    /// Makes probes until none is left. `game` stands at the root.
    pub fn help(&self, game: &mut dyn GameTree) {
        self.path.iter().for_each(|&mv| game.descend(mv));
        self.work(game);
        self.path.iter().for_each(|_| game.ascend());
    }

    fn work(&self, game: &mut dyn GameTree) {
        while !game.is_aborted() {
            let index = self.next.fetch_add(1, Relaxed);
            let Some(&mv) = self.moves.get(index) else { return };
            game.descend(mv);
            let answer = match (game.ending(), &self.question) {
                (Some(score), _) => Answer { score: -score, is_final: true },
                (None, &Question::Value { interest }) => self.value(game, interest),
                (None, Question::Hope { values }) => {
                    Answer { score: self.hope(game, values[index]), is_final: false }
                }
            };
            game.ascend();
            if let Question::Value { .. } = self.question {
                self.best.fetch_max(answer.score, Relaxed);
            }
            self.answers[index].get_or_init(|| answer);
        }
    }

    fn value(&self, game: &mut dyn GameTree, interest: i32) -> Answer {
        // A bound must never look like a proof, nor hide which mate is the slowest.
        let floor = (self.best.load(Relaxed).min(interest) - p::probe_margin()).min(MAX_EVAL);
        let floor = if is_proven(floor) { -INFINITE } else { floor };
        let score =
            self.above(floor, INFINITE, |alpha, beta| Some(-game.estimate(-beta, -alpha, self.depth)));
        let score = score.unwrap_or(floor);
        Answer { score, is_final: is_proven(score) }
    }

    fn hope(&self, game: &mut dyn GameTree, value: i32) -> i32 {
        let best = self.best.load(Relaxed);
        if is_proven(value) || is_proven(best) {
            return value;
        }
        let (floor, ceiling) = (value.max(best - p::probe_margin()), best + p::bstar_hope_cap());
        let after_pass =
            self.above(floor, ceiling, |alpha, beta| game.estimate_after_pass(alpha, beta, self.depth));
        let of_a_check =
            value + (best - value) * p::bstar_check_recovery_percent() / 100 + p::bstar_check_hope();
        after_pass.unwrap_or(of_a_check).clamp(value, ceiling.min(MAX_EVAL))
    }

    /// Most moves stay below the floor, which a null window shows for much less.
    fn above(
        &self,
        floor: i32,
        ceiling: i32,
        mut search: impl FnMut(i32, i32) -> Option<i32>,
    ) -> Option<i32> {
        if floor > -INFINITE && self.depth > 0 {
            let bound = search(floor, floor + 1)?;
            if bound <= floor {
                return Some(bound);
            }
        }
        search(floor, ceiling.min(INFINITE))
    }
}
