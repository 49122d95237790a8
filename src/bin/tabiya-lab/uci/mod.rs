//! A UCI engine in a process of its own.

mod reply;
mod spec;

use std::fmt;
use std::io::Write;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use tabiya::Move;
use tabiya::internals::chess::Position;
use tabiya::internals::notation::coordinate;

use crate::common::arguments::Setting;
use crate::progress;
use reply::{Ending, Message};
pub use reply::{Line, MATE, MAX_LINES, Reply};
pub use spec::Spec;

/// How many searches may be asked for at once. Their commands fit the smallest usual pipe (16 KiB)
/// and their replies are always taken, so neither side can block the other.
pub const MAX_QUEUED_SEARCHES: usize = 128;
/// How soon a long wait notices an interrupt. A reply ends the wait at once.
const INTERRUPT_LATENCY: Duration = Duration::from_millis(250);
const TIME_TO_QUIT: Duration = Duration::from_millis(200);
const MAX_SECONDS: f64 = 1e6;

/// How an engine can fail.
#[derive(Clone, Debug)]
pub enum Fault {
    Crash,
    IllegalMove(String),
    TimeLoss,
    Hang,
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Fault::Crash => formatter.write_str("crash"),
            Fault::IllegalMove(text) => write!(formatter, "illegal move {text:?}"),
            Fault::TimeLoss => formatter.write_str("time loss"),
            Fault::Hang => formatter.write_str("hang (no answer in time)"),
        }
    }
}

impl std::error::Error for Fault {}

/// Reads a number of seconds from the command line.
pub fn parse_seconds(text: &str) -> Result<Duration> {
    let seconds = text.trim().parse().ok().filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds));
    let cause = || format!("{text:?} is not a number of seconds from 0 to {MAX_SECONDS}");
    Ok(Duration::from_secs_f64(seconds.with_context(cause)?))
}

/// Reads a move as an engine writes it, if it is legal.
pub fn parse_move(position: &Position, text: &str, chess960: bool) -> Result<Move, Fault> {
    coordinate::parse(position, text, chess960)
        .and_then(Result::ok)
        .ok_or_else(|| Fault::IllegalMove(text.into()))
}

/// What an engine is started with, besides its own settings.
pub struct Launch {
    pub hash_megabytes: u32,
    /// The engine must have these options.
    pub required: Vec<Setting>,
    /// How long to wait for an answer that no clock limits.
    pub timeout: Duration,
}

pub struct Process {
    child: Child,
    input: ChildStdin,
    replies: Receiver<Message>,
    timeout: Duration,
    name: String,
}

impl Process {
    pub fn start(spec: &Spec, launch: &Launch) -> Result<Process> {
        Process::spawn(spec, launch.timeout)
            .and_then(|process| process.configured(spec, launch))
            .with_context(|| format!("cannot start {spec}"))
    }

    fn spawn(spec: &Spec, timeout: Duration) -> Result<Process> {
        let mut command = Command::new(&spec.program);
        command.args(&spec.arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        // Outside the terminal's group the engine does not die of Ctrl-C, which would look like a crash.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).context("no pipes")?;
        let (sender, replies) = mpsc::sync_channel(MAX_QUEUED_SEARCHES);
        let process = Process { child, input, replies, timeout, name: String::new() };
        std::thread::Builder::new().spawn(move || reply::gather(output, &sender))?;
        Ok(process)
    }

    fn configured(mut self, spec: &Spec, launch: &Launch) -> Result<Process> {
        let greeting = self.ask("uci\n", Ending::UciOk).context("it does not answer `uci`")?;
        let offered =
            |name: &str| greeting.options.iter().find(|offer| offer.name.eq_ignore_ascii_case(name));
        let chosen = || spec.settings.iter().chain(&launch.required);
        let least_hash = offered("Hash").and_then(|offer| offer.least).unwrap_or(0);
        let defaults = [
            Setting::new("Hash", launch.hash_megabytes.max(least_hash)),
            Setting::new("Threads", 1),
            Setting::new("OwnBook", false),
        ];
        let applies = |default: &&Setting| {
            offered(&default.name).is_some()
                && !chosen().any(|other| other.name.eq_ignore_ascii_case(&default.name))
        };
        for Setting { name, value } in defaults.iter().filter(applies).chain(chosen()) {
            let name = &offered(name).with_context(|| format!("it has no option {name}"))?.name;
            self.send(&format!("setoption name {name} value {value}\n"))?;
        }
        if let Some(refusal) = self.ask("isready\n", Ending::ReadyOk)?.refusal {
            bail!("it refuses an option: {refusal}");
        }
        self.name = greeting.engine_name;
        Ok(self)
    }

    /// What the engine calls itself.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn new_game(&mut self) -> Result<(), Fault> {
        self.ask("ucinewgame\nisready\n", Ending::ReadyOk).map(drop)
    }

    /// Sends whole lines in one write.
    pub fn send(&mut self, lines: &str) -> Result<(), Fault> {
        self.input.write_all(lines.as_bytes()).map_err(|_| Fault::Crash)
    }

    /// Waits for the end of a search, and says when it came. Without a deadline the timeout applies.
    pub fn search_result(&mut self, deadline: Option<Instant>) -> Result<(Reply, Instant), Fault> {
        match deadline {
            Some(deadline) => self.wait(Ending::BestMove, deadline, Fault::TimeLoss),
            None => self.wait(Ending::BestMove, Instant::now() + self.timeout, Fault::Hang),
        }
    }

    fn ask(&mut self, lines: &str, ending: Ending) -> Result<Reply, Fault> {
        self.send(lines)?;
        Ok(self.wait(ending, Instant::now() + self.timeout, Fault::Hang)?.0)
    }

    /// An interrupt also ends the wait with `silence`, so a fault after one means nothing.
    fn wait(&mut self, ending: Ending, deadline: Instant, silence: Fault) -> Result<(Reply, Instant), Fault> {
        loop {
            let left = deadline.saturating_duration_since(Instant::now());
            match self.replies.recv_timeout(left.min(INTERRUPT_LATENCY)) {
                Ok((found, reply, moment)) if found == ending => return Ok((reply, moment)),
                Err(RecvTimeoutError::Disconnected) => return Err(Fault::Crash),
                _ if left.is_zero() || progress::interrupted() => return Err(silence),
                _ => {}
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Each step can fail only because the engine has gone already.
        if self.send("quit\n").is_ok() {
            let _ = self.replies.recv_timeout(TIME_TO_QUIT);
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
