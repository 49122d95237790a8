//! Quick games by our own search, whose evaluated positions are the samples. Variety counts for more
//! than good play, so most moves are the best of a few, by a search of one ply.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Result;
use fastrand::Rng;
use tabiya::internals::chess::{Position, exchange};
use tabiya::internals::cpu::{Cpu, Scalar};
use tabiya::internals::eval::nnue::Calibration;
use tabiya::internals::search::table::Table;
use tabiya::internals::search::{
    self, Algorithm, Control, Evaluation, HostEvaluation, Job, RawLine, RootMove, ThreadMemory, TimeBudget,
};
use tabiya::{Limits, Move, PieceKind, Rules, with_tier};

use super::labels::Labels;
use crate::data::Record;
use crate::starts::Starts;

/// It remembers evaluations, so that no position is labelled twice in a game.
const TABLE_BYTES: usize = 128 << 10;
/// A game ends after this many plies without a capture or a pawn move: it would bring nothing new.
const STALE_PLIES: u16 = 20;
/// Scores are on the search's scale. In most games a side that leads by this looks at few moves,
/// and one that trails by it looks at all, so that the game stays close into its ending.
const LEAD: i32 = 280;
const CARELESS_BREADTH: usize = 2;
const CLOSE_GAME_ENDS_AT: i32 = 1000;
/// The other games go on to positions as lopsided as this.
const OPEN_GAME_PERCENT: u8 = 12;
const OPEN_GAME_ENDS_AT: i32 = 2600;
/// Games that lose a few pieces at random before they start, and games that lose many, alike on both sides.
const ODDS_GAME_PERCENT: u8 = 6;
const THINNED_GAME_PERCENT: u8 = 14;

#[derive(clap::Args, Clone, Copy)]
#[group(skip)]
pub struct Effort {
    /// The quiet moves that a search of one ply chooses among, beside the captures
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u8).range(1..))]
    pub breadth: u8,
    /// The share of moves that get a search of all moves instead
    #[arg(long, value_name = "PERCENT", default_value_t = 5, value_parser = clap::value_parser!(u8).range(0..=100))]
    pub searched_share: u8,
    /// The nodes of such a search
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..))]
    pub nodes: u64,
}

pub struct Player<'a> {
    starts: &'a Starts,
    effort: Effort,
    random: Rng,
    labels: Arc<Mutex<Labels>>,
    memory: ThreadMemory,
    job: Job,
}

fn lock(labels: &Mutex<Labels>) -> MutexGuard<'_, Labels> {
    labels.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a> Player<'a> {
    pub fn new(labels: Labels, starts: &'a Starts, effort: Effort, random: Rng) -> Result<Player<'a>> {
        let (labels, cpu, limits) = (Arc::new(Mutex::new(labels)), Cpu::best(), Limits::default());
        let judge = Arc::clone(&labels);
        let evaluation = HostEvaluation::new(None, move |_, position| {
            with_tier!(cpu, |tier| lock(&judge).evaluate(tier, position))
                * i32::from(Calibration::USUAL.search_percent)
                / 100
        });
        let job = Job {
            positions: Vec::new(),
            root_moves: Vec::new(),
            algorithm: Algorithm::Pvs,
            in_search: Default::default(),
            time: TimeBudget::new(&limits, Duration::ZERO),
            limits,
            wanted_lines: 1,
            handicap: None,
            tablebases: None,
            cpu,
            table: Arc::new(Table::with_bytes(TABLE_BYTES)?),
            tree_bytes: 0,
            crew: Default::default(),
            control: Arc::new(Control::new(false)),
        };
        Ok(Player {
            starts,
            effort,
            random,
            labels,
            memory: ThreadMemory::new(&Evaluation::Host(evaluation))?,
            job,
        })
    }

    /// Plays one game, and adds its labelled positions to `records`.
    pub fn play(&mut self, records: &mut Vec<Record>) {
        let is_open = self.random.u8(..100) < OPEN_GAME_PERCENT;
        let (mut position, mut score) = (self.choose_start(), 0_i32);
        self.job.positions.clear();
        self.job.table.begin_search();
        while score.abs() < if is_open { OPEN_GAME_ENDS_AT } else { CLOSE_GAME_ENDS_AT }
            && usize::from(position.halfmove_clock()).min(self.job.positions.len()) < STALE_PLIES.into()
            && !position.has_insufficient_material()
        {
            let breadth = match score {
                LEAD.. if !is_open => CARELESS_BREADTH,
                _ if score <= -LEAD && !is_open => usize::MAX,
                _ => self.effort.breadth.into(),
            };
            let Some(line) = self.search(&position, breadth) else { break };
            (position, score) = (position.after(line.moves[0]), -line.score);
        }
        records.append(&mut lock(&self.labels).records);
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

    /// The best line, or nothing if the game is over.
    fn search(&mut self, position: &Position, breadth: usize) -> Option<RawLine> {
        let job = &mut self.job;
        job.positions.drain(..job.positions.len().saturating_sub(position.halfmove_clock().into()));
        job.positions.push(position.clone());
        job.root_moves.clear();
        let mut moves = position.legal_moves().to_vec();
        self.random.shuffle(&mut moves);
        let is_full = self.random.u8(..100) < self.effort.searched_share;
        let mut quiet_moves = 0;
        let mut is_wanted = |mv: Move| {
            let is_quiet = !position.is_noisy(mv);
            let is_sound = (!is_quiet || quiet_moves < breadth) && exchange::reaches(Scalar, position, mv, 0);
            quiet_moves += usize::from(is_sound && is_quiet);
            is_sound
        };
        job.root_moves
            .extend(moves.iter().filter(|&&mv| is_full || is_wanted(mv)).map(|&mv| RootMove::new(mv, 0)));
        if job.root_moves.is_empty() {
            job.root_moves.push(RootMove::new(*moves.first()?, 0));
        }
        job.limits = if is_full { Limits::nodes(self.effort.nodes) } else { Limits::depth(1) };
        job.control = Arc::new(Control::new(false));
        search::run(job, &mut self.memory, 0, &mut |_| {}).into_iter().next()
    }
}
