//! Quick games by our own search, whose evaluated positions are the samples. Positions a few moves
//! apart teach nearly the same, so a game has to move on cheaply: most of its moves are the best of a
//! few, by a search of one ply. Such games stray from real ones, so in some a guide's deeper search plays.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use fastrand::Rng;
use tabiya::internals::chess::{Position, exchange};
use tabiya::internals::cpu::Cpu;
use tabiya::internals::eval::nnue::{Calibration, Network};
use tabiya::internals::search::{Evaluation, HostEvaluation, RawLine};
use tabiya::{Limits, PieceKind, Rules, with_tier};

use super::labels::Labels;
use super::policy::Policy;
use super::quick_search::QuickSearch;
use crate::data::Record;
use crate::starts::Starts;

/// A game ends after this many plies without a capture or a pawn move: it would bring nothing new.
const STALE_PLIES: u16 = 16;
/// Scores are on the search's scale. In most games a side that leads by this looks at fewer moves,
/// and one that trails by it at more, so that the game stays close into its ending.
const LEAD: i32 = 280;
const CARELESS_BREADTH: usize = 1;
const CAREFUL_BREADTH: usize = 6;
const CLOSE_GAME_ENDS_AT: i32 = 1000;
/// The other games go on to positions as lopsided as this.
const OPEN_GAME_PERCENT: u8 = 12;
const OPEN_GAME_ENDS_AT: i32 = 2600;
/// Games that lose a few pieces at random before they start, and games that lose many, alike on both sides.
const ODDS_GAME_PERCENT: u8 = 6;
const THINNED_GAME_PERCENT: u8 = 14;
/// A guide's move costs far more than a label, so more of its alternatives get one.
const GUIDED_BREADTH: usize = 10;

#[derive(clap::Args, Clone, Copy)]
#[group(skip)]
pub struct Effort {
    /// The quiet moves that a search of one ply chooses among, beside the captures
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    pub breadth: u8,
    /// The share of moves that get a search of all moves instead
    #[arg(long, value_name = "PERCENT", default_value_t = 1, value_parser = clap::value_parser!(u8).range(0..=100))]
    pub searched_share: u8,
    /// The nodes of such a search
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..))]
    pub nodes: u64,
    /// The share of games that the guide plays
    #[arg(long, value_name = "PERCENT", default_value_t = 30, requires = "guide", value_parser = clap::value_parser!(u8).range(0..=100))]
    pub guided_share: u8,
    /// The nodes of the guide's search
    #[arg(long, default_value_t = 600, requires = "guide", value_parser = clap::value_parser!(u64).range(1..))]
    pub guide_nodes: u64,
}

pub struct Player<'a> {
    starts: &'a Starts,
    effort: Effort,
    random: Rng,
    cpu: Cpu,
    policy: Policy,
    labels: Arc<Mutex<Labels>>,
    search: QuickSearch,
    guide: Option<QuickSearch>,
}

fn lock(labels: &Mutex<Labels>) -> MutexGuard<'_, Labels> {
    labels.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a> Player<'a> {
    pub fn new(
        labels: Labels,
        guide: Option<Arc<Network>>,
        starts: &'a Starts,
        effort: Effort,
        random: Rng,
    ) -> Result<Player<'a>> {
        let (labels, cpu) = (Arc::new(Mutex::new(labels)), Cpu::best());
        let judge = Arc::clone(&labels);
        let evaluation = HostEvaluation::new(None, move |_, position| {
            with_tier!(cpu, |tier| lock(&judge).evaluate(tier, position))
                * i32::from(Calibration::USUAL.search_percent)
                / 100
        });
        Ok(Player {
            starts,
            effort,
            random,
            cpu,
            policy: Policy::new(),
            labels,
            search: QuickSearch::new(&Evaluation::Host(evaluation))?,
            guide: guide.map(|network| QuickSearch::new(&Evaluation::Network(network))).transpose()?,
        })
    }

    /// Plays one game, and adds its labelled positions to `records`.
    pub fn play(&mut self, records: &mut Vec<Record>) {
        self.search.begin_game();
        if self.guide.is_some() && self.random.u8(..100) < self.effort.guided_share {
            self.follow_guide();
        } else {
            self.play_alone();
        }
        records.append(&mut lock(&self.labels).records);
    }

    fn play_alone(&mut self) {
        let is_open = self.random.u8(..100) < OPEN_GAME_PERCENT;
        let ends_at = if is_open { OPEN_GAME_ENDS_AT } else { CLOSE_GAME_ENDS_AT };
        play_out(self.choose_start(), ends_at, |position, score| {
            let breadth = match score {
                LEAD.. if !is_open => CARELESS_BREADTH,
                _ if score <= -LEAD && !is_open => CAREFUL_BREADTH,
                _ => self.effort.breadth.into(),
            };
            self.explore(position, breadth)
        });
    }

    /// The teacher's search is then only for its labels.
    fn follow_guide(&mut self) {
        self.guide.iter_mut().for_each(QuickSearch::begin_game);
        play_out(self.starts.choose(&mut self.random), CLOSE_GAME_ENDS_AT, |position, _| {
            self.explore(position, GUIDED_BREADTH)?;
            let limits = Limits::nodes(self.effort.guide_nodes);
            self.guide.as_mut()?.best_line(position, &position.legal_moves(), limits)
        });
    }

    fn choose_start(&mut self) -> Position {
        let start = self.starts.choose(&mut self.random);
        let (mut setup, lot) = (start.to_setup(), self.random.u8(..100));
        let mut squares: Vec<_> = (start.occupied() & !start.of_kind(PieceKind::King)).collect();
        self.random.shuffle(&mut squares);
        if lot < ODDS_GAME_PERCENT {
            squares
                .iter()
                .take(self.random.usize(1..=4))
                .for_each(|square| setup.board[square.index()] = None);
        } else if lot < ODDS_GAME_PERCENT + THINNED_GAME_PERCENT {
            for _ in 0..self.random.usize(..=squares.len() / 2) {
                let Some(square) = squares.pop() else { break };
                let worth = |square| start.piece_on(square).map(|piece| exchange::value(piece.kind()));
                let color = |square| start.piece_on(square).map(|piece| piece.color());
                let is_match = |&other: &_| worth(other) == worth(square) && color(other) != color(square);
                if let Some(place) = squares.iter().position(is_match) {
                    setup.board[square.index()] = None;
                    setup.board[squares.remove(place).index()] = None;
                }
            }
        }
        Position::from_setup(&setup, Rules::CHESS960).unwrap_or(start)
    }

    /// The best line by the teacher, or nothing if the game is over.
    fn explore(&mut self, position: &Position, breadth: usize) -> Option<RawLine> {
        let (moves, is_full) = (position.legal_moves(), self.random.u8(..100) < self.effort.searched_share);
        let offered = with_tier!(self.cpu, |tier| {
            self.policy.offer(tier, position, &moves, breadth, &mut self.random)
        });
        let wanted = if is_full || offered.is_empty() { &moves } else { &offered };
        let limits = if is_full { Limits::nodes(self.effort.nodes) } else { Limits::depth(1) };
        let best = self.search.best_line(position, wanted, limits)?;
        self.policy.learn(best.moves[0]);
        Some(best)
    }
}

/// Plays the first moves of the lines that `choose` gives for a position and its score so far.
fn play_out(mut position: Position, ends_at: i32, mut choose: impl FnMut(&Position, i32) -> Option<RawLine>) {
    let (mut score, mut plies) = (0_i32, 0);
    while score.abs() < ends_at
        && position.halfmove_clock().min(plies) < STALE_PLIES
        && !position.has_insufficient_material()
    {
        let Some(line) = choose(&position, score) else { break };
        (position, score, plies) = (position.after(line.moves[0]), -line.score, plies + 1);
    }
}
