//! The Universal Chess Interface.

mod parse;
mod write;

use std::collections::VecDeque;

use parse::Go;

use super::session::{Dialect, Session, is_news};
use super::text::{malformed, split_word};
use crate::chess::{Game, Rules};
use crate::engine::Report;
use crate::error::{Error, Quoted, Result};

const COMMANDS: [&str; 13] = [
    "uci",
    "debug",
    "isready",
    "setoption",
    "register",
    "ucinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "quit",
    "d",
    "eval",
];
/// Subtrees of `go perft` this deep are counted in one go; between them it can be stopped.
const PERFT_SLICE_DEPTH: u32 = 4;

pub struct Uci {
    /// `None` after a refused `position`, so that no other position is searched in its place.
    game: Option<Game>,
    /// Commands that came during a search and have to wait for its end, with all that follows them.
    waiting: VecDeque<(&'static str, String)>,
    last_report: Option<Report>,
}

impl Dialect for Uci {
    fn command(&mut self, session: &mut Session, line: &str) {
        let Some((command, arguments)) = find_command(line) else {
            return session.say(format!("info string error: unknown command {}", Quoted(line)));
        };
        match command {
            "isready" => session.say("readyok"),
            "ponderhit" if self.waiting.iter().all(|waiting| waiting.0 != "go") => session.ponder_hit(),
            "stop" | "quit" => {
                // It ends every search that was asked for before it, and none that comes after.
                while let Some(result) = session.stop_and_wait() {
                    self.finished(session, result);
                }
                if command == "quit" {
                    session.quit();
                }
            }
            _ if session.is_searching() => self.waiting.push_back((command, arguments.into())),
            _ => self.carry_out(session, command, arguments),
        }
    }

    fn refuse(&mut self, session: &mut Session, start: &str, error: &Error) {
        session.say(format!("info string error: {error}"));
        // What stands in for the line fails as well, in its turn among the other commands.
        match find_command(start) {
            Some(("position", _)) => self.command(session, "position"),
            Some(("go", _)) => self.command(session, "go depth"),
            _ => {}
        }
    }

    fn progress(&mut self, session: &mut Session, report: &Report) {
        let (shows_wdl, chess960) = (session.is_on("UCI_ShowWDL"), session.is_on("UCI_Chess960"));
        session.say_all(self.new_verdict(report));
        session.say_all(write::info_lines(report, shows_wdl, chess960));
        self.last_report = Some(report.clone());
    }

    fn finished(&mut self, session: &mut Session, result: Result<Report>) {
        match result {
            Ok(report) => {
                if is_news(&report, self.last_report.as_ref()) || self.new_verdict(&report).is_some() {
                    self.progress(session, &report);
                }
                session.say(write::best_move(&report, session.is_on("UCI_Chess960")));
            }
            Err(error) => refuse_to_move(session, &error),
        }
        while let Some((command, arguments)) = self.waiting.pop_front() {
            if session.is_searching() && command != "ponderhit" {
                return self.waiting.push_front((command, arguments));
            }
            self.carry_out(session, command, &arguments);
        }
    }
}

/// The specification has unknown words before a command passed over.
fn find_command(mut line: &str) -> Option<(&'static str, &str)> {
    while !line.is_empty() {
        let (word, rest) = split_word(line);
        if let Some(command) = COMMANDS.into_iter().find(|&command| command == word) {
            return Some((command, rest));
        }
        line = rest;
    }
    None
}

/// Every `go` is answered by one `bestmove`, or a GUI would wait for ever.
fn refuse_to_move(session: &mut Session, error: &Error) {
    session.say(format!("info string error: {error}"));
    session.say("bestmove 0000");
}

impl Uci {
    pub fn new() -> Uci {
        Uci { game: Some(Game::new()), waiting: VecDeque::new(), last_report: None }
    }

    pub fn recognises(line: &str) -> bool {
        find_command(line).is_some()
    }

    fn game(&self) -> Result<&Game> {
        self.game.as_ref().ok_or_else(|| malformed("there is no position, as the last one was refused"))
    }

    fn new_verdict(&self, report: &Report) -> Option<String> {
        let said = self.last_report.as_ref().and_then(write::verdict);
        write::verdict(report).filter(|verdict| said.as_ref() != Some(verdict))
    }

    fn carry_out(&mut self, session: &mut Session, command: &str, arguments: &str) {
        match self.try_command(session, command, arguments) {
            Err(error) if command == "go" && split_word(arguments).0 != "perft" => {
                refuse_to_move(session, &error)
            }
            Err(error) => session.say(format!("info string error: {error}")),
            Ok(()) => {}
        }
    }

    fn try_command(&mut self, session: &mut Session, command: &str, arguments: &str) -> Result<()> {
        match command {
            "uci" => session.say_all(write::greeting(&session.engine.options())),
            "setoption" => {
                let (name, value) = parse::option(arguments)?;
                session.engine.set_option(&name, value)?;
            }
            "ucinewgame" => session.engine.reset()?,
            "position" => {
                self.game = None;
                let rules = if session.is_on("UCI_Chess960") { Rules::CHESS960 } else { Rules::STANDARD };
                self.game = Some(parse::position(arguments, rules)?);
            }
            "go" => match parse::go(arguments, self.game()?)? {
                Go::Perft(depth) => divide(session, self.game()?.recent_part(), depth)?,
                Go::Search(limits) => {
                    self.last_report = None;
                    session.start(self.game()?, &limits)?;
                }
            },
            "ponderhit" => session.ponder_hit(),
            "d" => session.say_all(write::diagram(self.game()?)),
            "eval" => {
                let centipawns = session.engine.evaluate(self.game()?)?;
                session.say_all(write::evaluation(self.game()?, centipawns));
            }
            _ => {}
        }
        Ok(())
    }
}

/// Lists each move with the leaves below it, then their sum.
fn divide(session: &mut Session, mut game: Game, depth: u32) -> Result<()> {
    let mut total = u64::from(depth == 0);
    for mv in game.legal_moves().into_iter().filter(|_| depth > 0) {
        game.play(mv)?;
        let leaves = count_leaves(session, &mut game, depth - 1)?;
        game.take_back();
        session.say(format!("{}: {leaves}", write::coordinates(mv, session.is_on("UCI_Chess960"))));
        total += leaves;
    }
    session.say("");
    session.say(format!("Nodes searched: {total}"));
    Ok(())
}

/// Whether a `stop` has come for the count that is running. A `quit` waits, as scripts expect.
fn is_count_stopped(session: &mut Session) -> bool {
    let is_abandoned = session.is_abandoned();
    let mut commands = session.upcoming_lines().filter_map(find_command).map(|(command, _)| command);
    is_abandoned || commands.find(|&command| matches!(command, "stop" | "go")) == Some("stop")
}

fn count_leaves(session: &mut Session, game: &mut Game, depth: u32) -> Result<u64> {
    if depth <= PERFT_SLICE_DEPTH {
        return game.perft(depth);
    }
    let mut leaves = 0;
    for mv in game.legal_moves() {
        if is_count_stopped(session) {
            return Err(malformed("go perft was stopped"));
        }
        game.play(mv)?;
        leaves += count_leaves(session, game, depth - 1)?;
        game.take_back();
    }
    Ok(leaves)
}
