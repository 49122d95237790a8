//! A GUI's side of a conversation with the engine, for the tests of both protocols.

mod either_protocol;
mod lifecycle;

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use tabiya::{Protocol, Score};

/// Only a hang takes this long.
pub const PATIENCE: Duration = Duration::from_secs(120);
pub const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
pub const MATE_IN_ONE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";
pub const ONE_LEGAL_MOVE: &str = "7k/8/8/8/8/8/5PP1/r5K1 w - - 0 1";
pub const MATED: &str = "R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1";
pub const STALEMATED: &str = "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1";
pub const NO_WHITE_KING: &str = "4k3/8/8/8/8/8/8/8 w - - 0 1";
/// White mates by castling short, for which the king stays where it is.
pub const CASTLING_MATES: &str = "4rkr1/4p1p1/8/8/8/8/8/6KR w K - 0 1";
/// The right is that of the outer rook, whose way the inner one blocks.
pub const TWO_ROOKS_ON_A_WING: &str = "4k3/8/8/8/8/8/8/1K4RR w K - 0 1";

pub struct Dialogue {
    pub protocol: Protocol,
    answers: Receiver<String>,
}

/// One line of thinking.
#[derive(Clone, Debug, PartialEq)]
pub struct Thinking {
    pub depth: u32,
    pub score: Score,
    pub nodes: u64,
    pub tablebase_hits: u64,
    pub moves: Vec<String>,
}

/// All that the engine said to a request for a move.
#[derive(Debug, PartialEq)]
pub struct Answer {
    pub best_move: Option<String>,
    pub thinking: Vec<Thinking>,
    pub errors: Vec<String>,
}

impl Answer {
    pub fn of(lines: &[String]) -> Answer {
        Answer {
            best_move: lines.iter().find_map(|line| crate::read_move(line)).map(String::from),
            thinking: lines.iter().filter_map(|line| crate::read_thinking(line)).collect(),
            errors: lines.iter().filter(|line| crate::is_error(line)).cloned().collect(),
        }
    }

    #[track_caller]
    pub fn played(&self) -> &str {
        assert!(self.errors.is_empty(), "{self:?}");
        self.best_move.as_ref().expect("a move")
    }

    pub fn last(&self) -> &Thinking {
        self.thinking.last().expect("a line of thinking")
    }
}

impl Dialogue {
    /// Before its first command.
    pub fn silent() -> Dialogue {
        let (sender, answers) = mpsc::channel();
        let protocol = Protocol::new(move |line| drop(sender.send(line.to_string()))).unwrap();
        Dialogue { protocol, answers }
    }

    /// After the greeting of the protocol under test.
    pub fn new() -> Dialogue {
        let dialogue = Dialogue::silent();
        dialogue.ask(crate::GREETING);
        dialogue
    }

    pub fn send(&self, text: &str) -> &Dialogue {
        self.protocol.send(text).unwrap();
        self
    }

    /// The next lines, up to and with the first that is wanted.
    #[track_caller]
    pub fn until_line(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while lines.last().is_none_or(|line| !is_wanted(line)) {
            match self.answers.recv_timeout(PATIENCE) {
                Ok(line) => lines.push(line),
                Err(error) => panic!("{error} after {lines:#?}"),
            }
        }
        lines
    }

    #[track_caller]
    pub fn until(&self, start: &str) -> Vec<String> {
        self.until_line(|line| line.starts_with(start))
    }

    #[track_caller]
    pub fn until_depth(&self, depth: u32) -> Vec<String> {
        self.until_line(|line| crate::read_thinking(line).is_some_and(|thinking| thinking.depth >= depth))
    }

    /// What the engine says to `text` before it answers a ping.
    #[track_caller]
    pub fn ask(&self, text: &str) -> Vec<String> {
        let mut lines = self.send(text).send(crate::PING).until(crate::PONG);
        lines.pop();
        lines
    }

    /// All that the engine says until it has ended.
    #[track_caller]
    pub fn rest(&self) -> Vec<String> {
        let next = || match self.answers.recv_timeout(PATIENCE) {
            Err(mpsc::RecvTimeoutError::Timeout) => panic!("the protocol has not ended"),
            line => line.ok(),
        };
        let lines = std::iter::from_fn(next).collect();
        self.protocol.wait();
        assert!(self.protocol.has_ended());
        lines
    }

    #[track_caller]
    pub fn set(&self, name: &str, value: &str) -> &Dialogue {
        assert_eq!(self.ask(&crate::option_command(name, value)), [""; 0]);
        self
    }

    /// Asks for a move at a depth.
    pub fn search(&self, fen: &str, moves: &str, depth: u32) -> Answer {
        self.send(&crate::position_commands(fen, moves));
        Answer::of(&crate::think(self, depth))
    }
}

pub fn count_starting(lines: &[String], start: &str) -> usize {
    lines.iter().filter(|line| line.starts_with(start)).count()
}
