//! Writes what a CECP engine says.

use std::fmt::Display;
use std::time::Duration;

use crate::book::BookMove;
use crate::chess::{Castling, Color, Game, Move, Outcome};
use crate::error::Quoted;
use crate::notation::coordinate;
use crate::search::Bound;
use crate::searcher::{Line, OptionInfo, OptionKind, Report, Score};

const MATE_SCORE: i32 = 100_000;
/// What xboard acts on anywhere in a line, with a spelling that it passes over. The first six it takes
/// for the failure of a remote shell, which is fatal.
const TRIGGERS: [(&str, &str); 7] = [
    ("unknown host", "Unknown host"),
    ("No remote directory", "no remote directory"),
    ("not found", "Not found"),
    ("No such file", "no such file"),
    ("can't alloc", "Can't alloc"),
    ("Permission denied", "permission denied"),
    ("llegal move", "llegal Move"),
];

pub fn features(options: &[OptionInfo]) -> Vec<String> {
    let fixed = [
        "done=0",
        &format!("myname=\"Tabiya {}\" variants=\"normal,fischerandom\"", crate::VERSION),
        "ping=1 setboard=1 playother=1 usermove=1 san=0 time=1 draw=1 colors=0 sigint=0 reuse=1 debug=1",
        "analyze=1 exclude=1 nps=1 memory=1 smp=1 egt=\"syzygy\"",
    ];
    let all = fixed.map(String::from).into_iter().chain(options.iter().map(option)).chain(["done=1".into()]);
    all.map(|features| format!("feature {features}")).collect()
}

fn option(OptionInfo { name, kind, value, .. }: &OptionInfo) -> String {
    // The protocol has no way to escape a quote.
    let value = value.replace('"', "'");
    let marked = |word: &&str| if *word == value { format!("*{word}") } else { word.to_string() };
    let description = match kind {
        OptionKind::Check => format!("check {}", u8::from(value == "true")),
        OptionKind::Spin { min, max } => format!("spin {value} {min} {max}"),
        OptionKind::Combo(words) => {
            format!("combo {}", words.iter().map(marked).collect::<Vec<_>>().join(" /// "))
        }
        OptionKind::File => format!("file {value}"),
        OptionKind::Directories => format!("path {value}"),
        OptionKind::Button => "button".into(),
    };
    format!("option=\"{name} -{description}\"")
}

/// Changes the case of a letter wherever xboard would take a user's or the system's words for the engine's.
fn inert(text: String) -> String {
    let text = if text.contains("draw") { text.replace("offer", "Offer") } else { text };
    TRIGGERS.iter().fold(text, |text, (trigger, harmless)| text.replace(trigger, harmless))
}

/// A user's text as the GUI sent it, cut short if it is long.
fn echo(text: &str) -> String {
    let quoted = Quoted(text).to_string();
    quoted[1..quoted.len() - 1].into()
}

/// GUIs take the cause to end at the first closing parenthesis. xboard does not show it to its user,
/// but looks in it for the names of commands that it should no longer send.
pub fn error(cause: impl Display, command: &str) -> String {
    inert(format!("Error ({}): {}", cause.to_string().replace('(', "[").replace(')', "]"), echo(command)))
}

/// A failure that the GUI shows to its user.
pub fn alert(cause: impl Display) -> String {
    inert(format!("tellusererror {cause}"))
}

pub fn comment(text: impl Display) -> String {
    inert(format!("# {text}"))
}

pub fn pong(number: &str) -> String {
    inert(format!("pong {}", echo(number)).trim_end().into())
}

/// The reason is terse because xboard overlooks a refusal with a word like `name` or `st` in it.
pub fn illegal_move(text: &str, game: Option<&Game>) -> String {
    let reason = game.map_or("no position".into(), |game| format!("ply {}", game.moves().len() + 1));
    format!("Illegal move ({reason}): {}", inert(echo(text)))
}

pub fn move_text(mv: Move, game: &Game) -> String {
    match (mv.is_castling() && game.is_chess960()).then(|| Castling::of(mv).is_kingside()) {
        Some(true) => "O-O".into(),
        Some(false) => "O-O-O".into(),
        None => coordinate::write(mv, false),
    }
}

pub fn hint(mv: Move, game: &Game) -> String {
    format!("Hint: {}", move_text(mv, game))
}

fn centiseconds(time: Duration) -> u128 {
    time.as_millis() / 10
}

/// The best line comes last, since GUIs take the last line for the engine's opinion.
pub fn thinking(report: &Report, game: &Game) -> Vec<String> {
    let (time, nodes) = (centiseconds(report.elapsed), report.nodes);
    if report.lines.is_empty() {
        let is_mate = report.outcome == Some(Outcome::Checkmate);
        let (score, reason) = if is_mate { (-MATE_SCORE, "checkmate") } else { (0, "stalemate") };
        return vec![format!("0 {score} {time} {nodes} ({reason})")];
    }
    let (rate, hits) = (report.nodes_per_second(), report.tablebase_hits);
    let write = |Line { depth, selective_depth, score, bound, moves, .. }: &Line| {
        let score = match *score {
            Score::Centipawns(centipawns) => centipawns,
            Score::Mate(moves) => moves.signum() * MATE_SCORE + moves,
        };
        let mark = match bound {
            Bound::Exact => "",
            Bound::Lower => " !",
            Bound::Upper => " ?",
        };
        let moves = moves.iter().map(|&mv| move_text(mv, game)).collect::<Vec<_>>().join(" ");
        format!("{depth} {score} {time} {nodes} {selective_depth} {rate} {hits}\t{moves}{mark}")
    };
    report.lines.iter().rev().map(write).collect()
}

/// The figures are those of the last iteration that was reported, so none of its moves are left.
pub fn status(elapsed: Duration, report: Option<&Report>, moves: usize) -> String {
    let depth = report.and_then(|report| report.lines.first()).map_or(0, |line| line.depth);
    let nodes = report.map_or(0, |report| report.nodes);
    format!("stat01: {} {nodes} {depth} 0 {moves}", centiseconds(elapsed))
}

pub fn result(outcome: Outcome, side_to_move: Color) -> &'static str {
    match outcome {
        Outcome::Checkmate if side_to_move == Color::Black => "1-0 {White mates}",
        Outcome::Checkmate => "0-1 {Black mates}",
        Outcome::Stalemate => "1/2-1/2 {Stalemate}",
        Outcome::InsufficientMaterial => "1/2-1/2 {Insufficient material}",
        Outcome::FiftyMoves => "1/2-1/2 {Draw by fifty-move rule}",
        Outcome::Repetition => "1/2-1/2 {Draw by repetition}",
    }
}

/// Each line starts with a space, and an empty one ends the list.
pub fn book_moves(moves: &[BookMove], game: &Game) -> Vec<String> {
    let total: u32 = moves.iter().map(|choice| u32::from(choice.weight)).sum();
    let row = |&BookMove { mv, weight }: &BookMove| {
        // Printing a float would bring its large formatter into the library.
        let percent = (100.0 * f64::from(weight) / f64::from(total.max(1))).round_ties_even() as u32;
        format!(" {} {percent}%", game.san(mv).unwrap_or_default())
    };
    let none = moves.is_empty().then(|| " no book moves".into());
    moves.iter().map(row).chain(none).chain([String::new()]).collect()
}
