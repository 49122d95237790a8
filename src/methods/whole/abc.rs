//! McAllester and Yuret's alpha-beta conspiracy search. Each side has its own depth, to which a move
//! adds the less, the fewer options it left unplayed.

use std::cmp::Reverse;

use super::depth_first::{Choice, Outcome, after};
use super::game_tree::{GameTree, bring_forward};
use super::parameters as p;
use crate::chess::Move;
use crate::search::score::INFINITE;
use crate::sort;

/// The depth that a move with many options costs.
pub const MOVE: i32 = 100;
/// Further options add no depth.
const MOST_OPTIONS: usize = 3;

pub struct Settings {
    /// A sibling is an option if it is less than this below the value in question.
    pub margin: i32,
    /// The depth of a move, by its options. None may be zero.
    pub costs: [i32; MOST_OPTIONS + 1],
    /// Whether a value outside the window needs the depth of only the side that it favours.
    pub stops_one_sided: bool,
}

impl Settings {
    pub fn tuned() -> Settings {
        let costs = [p::abc_forced_cost(), p::abc_one_option_cost(), p::abc_two_options_cost(), MOVE];
        Settings { margin: p::abc_margin(), costs, stops_one_sided: true }
    }
}

/// The static values of a node's moves, as far as they can count as options.
#[derive(Clone, Copy)]
pub struct Siblings {
    /// Greatest first; the played move may be among them.
    greatest: [i32; MOST_OPTIONS + 1],
    pub played: i32,
}

impl Siblings {
    pub const NONE: Siblings = Siblings { greatest: [i32::MIN; MOST_OPTIONS + 1], played: i32::MIN };

    pub fn add(&mut self, mut value: i32) {
        for kept in &mut self.greatest {
            (*kept, value) = (value.max(*kept), value.min(*kept));
        }
    }

    pub fn options(&self, value: i32, margin: i32) -> usize {
        let is_option = |sibling: i32| sibling > value - margin;
        let count = self.greatest.iter().filter(|&&sibling| is_option(sibling)).count();
        (count - usize::from(is_option(self.played))).min(MOST_OPTIONS)
    }
}

pub struct Abc {
    settings: Settings,
    depth: i32,
    /// For each move from the root.
    path: Vec<Siblings>,
}

impl Abc {
    pub fn new(settings: Settings) -> Abc {
        Abc { settings, depth: 0, path: Vec::new() }
    }

    /// Searches some of the root's moves until each side has `depth`.
    pub fn search(&mut self, game: &mut dyn GameTree, moves: &[Move], depth: i32) -> Outcome {
        self.depth = depth;
        self.search_moves(game, moves, true, Choice::new(-INFINITE, INFINITE))
    }

    /// Whether the static value at the end of the path may stand.
    fn is_deep_enough(&self, value: i32, alpha: i32, beta: i32) -> bool {
        let Settings { margin, costs, stops_one_sided } = self.settings;
        let has_depth = |plies_back: usize, value: i32| {
            let moves = self.path.iter().rev().skip(plies_back).step_by(2);
            moves.map(|siblings| costs[siblings.options(value, margin)]).sum::<i32>() >= self.depth
        };
        let at_stake = value.clamp(alpha, beta);
        ((stops_one_sided && value <= alpha) || has_depth(1, at_stake))
            && ((stops_one_sided && value >= beta) || has_depth(0, -at_stake))
    }

    fn search_node(&mut self, game: &mut dyn GameTree, alpha: i32, beta: i32) -> Outcome {
        let mut moves = game.moves();
        if moves.is_empty() {
            return Outcome::leaf(game.score_without_moves());
        }
        let is_hinted = bring_forward(&mut moves, game.hint());
        let outcome = self.search_moves(game, &moves, is_hinted, Choice::new(alpha, beta));
        if let Some(mv) = outcome.best_move() {
            game.leave_hint(mv);
        }
        outcome
    }

    fn search_moves(
        &mut self,
        game: &mut dyn GameTree,
        moves: &[Move],
        is_hinted: bool,
        mut choice: Choice,
    ) -> Outcome {
        let (margin, beta) = (self.settings.margin, choice.beta);
        let (floor, ceiling) = ((choice.alpha - margin).max(-INFINITE), (beta + margin).min(INFINITE));
        let (mut valued, mut siblings) = (Vec::with_capacity(moves.len()), Siblings::NONE);
        for turn in 0..moves.len() {
            // The first move often cuts off, so it waits only until more siblings cannot add depth.
            for &mv in &moves[valued.len()..] {
                let has_a_favourite = is_hinted || siblings.greatest[0] >= beta;
                if turn == 0 && has_a_favourite && siblings.greatest[MOST_OPTIONS] > beta - margin {
                    break;
                }
                game.descend(mv);
                let value = -game.estimate(-ceiling, -floor, 0);
                game.ascend();
                if game.is_aborted() {
                    return choice.best;
                }
                siblings.add(value);
                valued.push((mv, value));
            }
            if turn == 1 || (turn == 0 && !is_hinted) {
                sort::by_key(&mut valued[turn..], |&(_, value)| Reverse(value));
            }
            let (mv, value) = valued[turn];
            self.path.push(Siblings { played: value, ..siblings });
            let goes_on =
                choice.consider(mv, &mut |alpha, beta| match self.is_deep_enough(-value, alpha, beta) {
                    true => Some(Outcome::leaf(-value)),
                    false => after(game, mv, (alpha, beta), |game, alpha, beta| {
                        self.search_node(game, alpha, beta)
                    }),
                });
            self.path.pop();
            if !goes_on {
                break;
            }
        }
        choice.best
    }
}
