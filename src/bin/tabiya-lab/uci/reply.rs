//! An engine's output, gathered into one reply for each command that has an answer.

use std::io::{BufRead, BufReader, Read};
use std::sync::mpsc::SyncSender;
use std::time::Instant;

/// What a mate, or a score that can only mean one, counts as.
pub const MATE: i32 = 30_000;
const LEAST_MATE_CENTIPAWNS: i64 = 20_000;
// These bound the memory that an engine which never stops talking can take.
const MAX_LINE_BYTES: u64 = 1 << 16;
const MAX_OPTIONS: usize = 10_000;
pub const MAX_LINES: usize = 256;

/// The word that ends a reply.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    UciOk,
    ReadyOk,
    BestMove,
}

/// A line of analysis.
#[derive(Clone)]
pub struct Line {
    /// For the side to move.
    pub score: i32,
    /// Coordinate moves, separated by white space.
    pub moves: String,
}

/// An option that the engine has.
pub struct Offer {
    pub name: String,
    pub least: Option<u32>,
}

impl Offer {
    fn parse(text: &str) -> Option<Offer> {
        let (name, details) = text.strip_prefix("name ")?.split_once(" type ")?;
        let least = details.split_whitespace().skip_while(|&word| word != "min").nth(1);
        Some(Offer { name: name.trim().into(), least: least.and_then(|word| word.parse().ok()) })
    }
}

#[derive(Default)]
pub struct Reply {
    pub engine_name: String,
    pub options: Vec<Offer>,
    /// The text of an `info string error:`.
    pub refusal: Option<String>,
    /// The latest of each MultiPV line.
    pub lines: Vec<Option<Line>>,
    pub best_move: String,
}

/// A reply with the moment when it was complete.
pub type Message = (Ending, Reply, Instant);

impl Reply {
    pub fn best_line(&self) -> Option<&Line> {
        self.lines.first()?.as_ref()
    }

    fn add(&mut self, text: &str) -> Option<Ending> {
        let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let rest = rest.trim_start();
        match word {
            "uciok" => return Some(Ending::UciOk),
            "readyok" => return Some(Ending::ReadyOk),
            "bestmove" => {
                self.best_move = rest.split_whitespace().next().unwrap_or_default().into();
                return Some(Ending::BestMove);
            }
            "id" => {
                self.engine_name.extend(rest.strip_prefix("name ").filter(|_| self.engine_name.is_empty()))
            }
            "option" if self.options.len() < MAX_OPTIONS => self.options.extend(Offer::parse(rest)),
            "info" => match rest.strip_prefix("string error:") {
                Some(refusal) => self.refusal = Some(refusal.trim().into()),
                None => self.add_analysis(rest),
            },
            _ => {}
        }
        None
    }

    fn add_analysis(&mut self, info: &str) {
        let (fields, moves) = info.split_once(" pv ").unwrap_or((info, ""));
        let mut words = fields.split_ascii_whitespace().take_while(|&word| word != "string");
        let (mut number, mut score) = (Some(1), None);
        while let Some(word) = words.next() {
            match word {
                "multipv" => number = words.next().and_then(|word| word.parse::<usize>().ok()),
                "score" => score = parse_score(words.next(), words.next()),
                _ => {}
            }
        }
        if let (Some(number @ 1..=MAX_LINES), Some(score)) = (number, score) {
            self.lines.resize(self.lines.len().max(number), None);
            self.lines[number - 1] = Some(Line { score, moves: moves.into() });
        }
    }
}

fn parse_score(kind: Option<&str>, value: Option<&str>) -> Option<i32> {
    let value: i64 = value?.parse().ok()?;
    match kind? {
        "cp" if value.saturating_abs() < LEAST_MATE_CENTIPAWNS => Some(value as i32),
        "cp" | "mate" => Some(if value > 0 { MATE } else { -MATE }),
        _ => None,
    }
}

/// Sends replies until the output ends or nobody listens.
pub fn gather(output: impl Read, replies: &SyncSender<Message>) {
    let (mut output, mut bytes, mut reply) = (BufReader::new(output), Vec::new(), Reply::default());
    while output.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes).is_ok_and(|count| count > 0) {
        if let Some(ending) = reply.add(String::from_utf8_lossy(&bytes).trim())
            && replies.send((ending, std::mem::take(&mut reply), Instant::now())).is_err()
        {
            return;
        }
        bytes.clear();
    }
}
