//! Tells what kind of command a line is, and how it gets along with a move being thought on.

use crate::protocol::input::InputLine;
use crate::protocol::text::split_word;

/// What a command does when it comes while the engine thinks on its own move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Timing {
    /// It is carried out at once, and the thinking goes on.
    Alongside,
    /// It waits for the end of the thinking.
    Later,
    /// It waits, and counts on the move being made.
    AfterMove,
    /// It has the engine move now.
    Hurries,
    /// It ends the thinking without a move.
    Cancels,
}

/// Commands that tell the engine what it has no use for.
pub const IGNORED: [&str; 7] = ["xboard", "accepted", "random", "computer", "name", "rating", "ics"];

/// `None` for a word that is no command.
pub fn timing(command: &str) -> Option<Timing> {
    Some(match command {
        "post" | "nopost" | "." | "rejected" => Timing::Alongside,
        _ if IGNORED.contains(&command) => Timing::Alongside,
        "protover" | "level" | "st" | "sd" | "nps" | "time" | "otim" | "hard" | "easy" | "draw" | "hint"
        | "bk" | "memory" | "cores" | "egtpath" | "option" | "exclude" | "include" | "exit" => Timing::Later,
        "ping" | "usermove" | "go" => Timing::AfterMove,
        "?" | "undo" | "remove" => Timing::Hurries,
        "new" | "variant" | "force" | "playother" | "white" | "black" | "setboard" | "edit" | "analyze"
        | "result" | "quit" => Timing::Cancels,
        _ => return None,
    })
}

/// What is refused waits for its turn, but a refused position still replaces the old one.
pub fn timing_of(line: &InputLine) -> Timing {
    let command = split(line.start()).0;
    timing(command).filter(|_| line.text().is_ok() || command == "setboard").unwrap_or(Timing::Later)
}

/// The command and its arguments. A bare move is a `usermove`.
pub fn split(line: &str) -> (&str, &str) {
    if looks_like_move(line) { ("usermove", line) } else { split_word(line) }
}

fn looks_like_move(line: &str) -> bool {
    const LONGEST: usize = "Qa1xb2e.p.+!?".len();
    let names_square = line.as_bytes().windows(2).any(|pair| matches!(pair, [b'a'..=b'h', b'0'..=b'9']));
    let is_special = ["O-O", "o-o", "0-0", "@@@@"].iter().any(|start| line.starts_with(start));
    (names_square || is_special) && line.len() <= LONGEST && !line.contains(char::is_whitespace)
}
