//! Games that another engine plays and scores, many at a time through one pipe.

use std::time::Duration;

use anyhow::{Context, Result};
use clap::builder::RangedU64ValueParser;
use fastrand::Rng;
use tabiya::Move;
use tabiya::internals::chess::Position;

use super::sample::Sample;
use super::{Job, pinning};
use crate::adjudication::Adjudication;
use crate::common::arguments::Setting;
use crate::common::workers::Stop;
use crate::data::Record;
use crate::uci::{self, Fault, Launch, Line, MATE, Process, Reply, Spec};

/// The scores are what matters here, so games end early.
const ADJUDICATION: Adjudication = Adjudication { win_plies: 6, win_score: 700, idle_plies: Some(30) };
const MOVES_PER_RANDOM_MOVE: u32 = 60;
/// UCI does not promise that a `go` waits for the one before it. This engine's does.
const ENGINE_THAT_QUEUES: &str = "Stockfish";
const GAMES_WHEN_QUEUED: usize = 64;
/// The board, the side to move, castling and en passant.
const FEN_FIELDS_WITHOUT_COUNTERS: usize = 4;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// A UCI engine that plays and scores in Tabiya's place: a command, then any options after commas.
    /// One without Chess960 needs --chess960-share 0
    #[arg(long, value_name = "COMMAND")]
    pub teacher: Option<Spec>,
    /// Lines of each search (MultiPV); the quiet end of each further line is kept too
    #[arg(long, requires = "teacher", default_value_t = 1)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=uci::MAX_LINES as u64))]
    lines: usize,
    /// Games at once for each teacher, which must queue its commands [default: 64 for Stockfish, or else 1]
    #[arg(long, value_name = "GAMES", requires = "teacher")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=uci::MAX_QUEUED_SEARCHES as u64))]
    interleave: Option<usize>,
    /// Do not pin each thread and its teacher to one core
    #[arg(long, requires = "teacher")]
    no_pin: bool,
    /// Seconds after which a silent teacher counts as hung
    #[arg(long, value_name = "SECONDS", requires = "teacher", default_value = "60")]
    #[arg(value_parser = uci::parse_seconds)]
    timeout: Duration,
}

/// One worker's games with its teacher.
struct Lesson<'a> {
    job: &'a Job<'a>,
    teacher: Process,
    chess960: bool,
    random: Rng,
}

/// Hands in finished games until it is stopped.
pub fn work(job: &Job, spec: &Spec, worker: usize, stop: &Stop, hand_in: &dyn Fn(Vec<Record>)) -> Result<()> {
    let arguments = &job.arguments.teaching;
    if !arguments.no_pin {
        pinning::pin_this_thread(worker);
    }
    let chess960 = job.starts.need_chess960();
    let mut required = job.arguments.options.clone();
    required.extend(chess960.then(|| Setting::new("UCI_Chess960", true)));
    required.extend((arguments.lines > 1).then(|| Setting::new("MultiPV", arguments.lines)));
    let launch = Launch { hash_megabytes: super::HASH_MEGABYTES, required, timeout: arguments.timeout };
    let teacher = Process::start(spec, &launch)?;
    let queues = teacher.name().starts_with(ENGINE_THAT_QUEUES);
    let games = arguments.interleave.unwrap_or(if queues { GAMES_WHEN_QUEUED } else { 1 });
    let mut lesson = Lesson { job, teacher, chess960, random: job.generator(worker as u64) };
    let hint =
        if games > 1 && !queues { " (if it does not queue commands, it needs --interleave 1)" } else { "" };
    lesson.play(games, stop, hand_in).with_context(|| format!("the teacher {spec} failed{hint}"))
}

impl Lesson<'_> {
    fn new_sample(&mut self) -> Sample {
        Sample::new(self.job.starts.choose(&mut self.random), self.chess960)
    }

    fn play(&mut self, games: usize, stop: &Stop, hand_in: &dyn Fn(Vec<Record>)) -> Result<()> {
        let mut samples: Vec<Sample> = (0..games).map(|_| self.new_sample()).collect();
        let go = self.job.go_command();
        self.teacher.new_game()?;
        while !stop.is_set() {
            self.teacher
                .send(&samples.iter().map(|sample| position_command(sample) + &go).collect::<String>())?;
            for sample in &mut samples {
                self.advance(sample).with_context(|| format!("at {}", sample.game.fen()))?;
                if let Some(records) = sample.finish(ADJUDICATION) {
                    hand_in(records);
                    *sample = self.new_sample();
                }
            }
        }
        Ok(())
    }

    /// Takes the teacher's next reply, keeps what it scores, and plays on.
    fn advance(&mut self, sample: &mut Sample) -> Result<()> {
        let (reply, _) = self.teacher.search_result(None)?;
        let root = sample.game.position().clone();
        let best = uci::parse_move(&root, &reply.best_move, self.chess960)?;
        // A score of exactly zero comes from a draw in the line, not from its last position.
        for line in reply.lines.iter().skip(1).flatten().filter(|line| line.score != 0) {
            if let Ok((_, end)) = self.until_quiet(&root, line) {
                sample.add_line_end(&end, line.score);
            }
        }
        sample.add_search(best, reply.best_line().map(|line| line.score));
        for mv in self.next_moves(&root, best, &reply) {
            sample.game.play(mv)?;
        }
        Ok(())
    }

    /// Follows the best line past its captures and checks, where a search would keep nothing.
    fn next_moves(&mut self, root: &Position, best: Move, reply: &Reply) -> Vec<Move> {
        if self.random.u32(..MOVES_PER_RANDOM_MOVE) == 0 {
            return self.random.choice(root.legal_moves().iter().copied()).into_iter().collect();
        }
        let line = reply.best_line().filter(|line| line.score.abs() < MATE);
        match line.map(|line| self.until_quiet(root, line)) {
            Some(Ok((moves, _))) if moves[0] == best => moves,
            _ => vec![best],
        }
    }

    /// The first move of a line, then its noisy moves and evasions; and the position after them.
    fn until_quiet(&self, root: &Position, line: &Line) -> Result<(Vec<Move>, Position), Fault> {
        let mut words = line.moves.split_whitespace();
        let first = uci::parse_move(root, words.next().unwrap_or_default(), self.chess960)?;
        let (mut moves, mut position) = (vec![first], root.after(first));
        for word in words {
            let mv = uci::parse_move(&position, word, self.chess960)?;
            if !position.in_check() && !position.is_noisy(mv) {
                break;
            }
            moves.push(mv);
            position = position.after(mv);
        }
        Ok((moves, position))
    }
}

/// Engines shrink their scores as the halfmove clock runs, which an evaluation cannot see.
fn position_command(sample: &Sample) -> String {
    let fen = sample.game.fen();
    let fields: Vec<&str> = fen.split(' ').take(FEN_FIELDS_WITHOUT_COUNTERS).collect();
    format!("position fen {} 0 1\n", fields.join(" "))
}
