//! The Universal Chess Interface.

mod parse;
mod perft;
mod write;

use std::collections::VecDeque;

use parse::Go;

use super::input::InputLine;
use super::session::{Dialect, Session, is_news};
use super::text::malformed;
use crate::chess::{Game, Rules};
use crate::error::{Error, Quoted, Result, guarded};
use crate::searcher::Report;

pub struct Uci {
    /// `None` after a refused `position`, so that no other position is searched in its place.
    game: Option<Game>,
    /// Commands that came during a search and have to wait for its end.
    waiting: VecDeque<InputLine>,
    /// So many of those came before the last `ponderhit`.
    waiting_before_hit: usize,
    /// The `stop` commands that have been seen and are not yet carried out in full.
    stops: usize,
    last_report: Option<Report>,
}

impl Dialect for Uci {
    /// `stop` and `ponderhit` are for every search that was asked for before them, and no later one.
    fn command(&mut self, session: &mut Session, line: InputLine) {
        match line.text().map(parse::command) {
            Ok(None) => session.say(write::error(format_args!("unknown command {}", Quoted(line.start())))),
            Ok(Some(("isready", _))) => session.say("readyok"),
            Ok(Some(("ponderhit", _))) => {
                session.driver.ponder_hit();
                self.waiting_before_hit = self.waiting.len();
            }
            Ok(Some(("stop", _))) => {
                self.stops = self.stops.max(1);
                self.stop_searches(session);
                self.stops -= 1;
            }
            Ok(Some(("quit", _))) => {
                self.stop_searches(session);
                session.quit();
            }
            _ => {
                self.waiting.push_back(line);
                self.catch_up(session);
            }
        }
    }

    fn progress(&mut self, session: &mut Session, report: &Report) {
        session.say_all(self.new_verdict(report));
        session.say_all(write::info_lines(report, session.driver.options().show_wdl, session.is_chess960()));
        self.last_report = Some(report.clone());
    }

    fn finished(&mut self, session: &mut Session, result: Result<Report>) {
        match result {
            Ok(report) => {
                if is_news(&report, self.last_report.as_ref()) || self.new_verdict(&report).is_some() {
                    self.progress(session, &report);
                }
                session.say(write::best_move(&report, session.is_chess960()));
            }
            Err(error) => session.say_all(write::refusal_to_move(&error)),
        }
        self.catch_up(session);
    }

    fn complain(&self, session: &mut Session, error: &Error) {
        session.say(write::error(error));
    }
}

impl Uci {
    pub fn new() -> Uci {
        Uci {
            game: Some(Game::new()),
            waiting: VecDeque::new(),
            waiting_before_hit: 0,
            stops: 0,
            last_report: None,
        }
    }

    pub fn recognises(line: &str) -> bool {
        parse::command(line).is_some()
    }

    fn game(&self) -> Result<&Game> {
        self.game.as_ref().ok_or_else(|| malformed("there is no position, as the last one was refused"))
    }

    fn new_verdict(&self, report: &Report) -> Option<String> {
        let said = self.last_report.as_ref().and_then(write::verdict);
        write::verdict(report).filter(|verdict| said.as_ref() != Some(verdict))
    }

    fn stop_searches(&mut self, session: &mut Session) {
        while let Some(result) = session.driver.stop_and_wait() {
            self.finished(session, result);
        }
    }

    /// Whether a `stop` has come for the count that is running. A `quit` waits, as scripts expect.
    fn is_count_stopped(&mut self, session: &mut Session) -> bool {
        self.stops +=
            session.driver.count_new_lines(|line| matches!(parse::command(line), Some(("stop", _))));
        self.stops > 0 || session.is_over()
    }

    fn catch_up(&mut self, session: &mut Session) {
        while !session.driver.is_searching()
            && !session.is_over()
            && let Some(line) = self.waiting.pop_front()
        {
            self.carry_out(session, &line);
            if self.waiting_before_hit > 0 {
                self.waiting_before_hit -= 1;
                session.driver.ponder_hit();
            }
        }
    }

    fn carry_out(&mut self, session: &mut Session, line: &InputLine) {
        let (command, arguments) = parse::command(line.start()).unwrap_or_default();
        if command == "position" {
            self.game = None;
        }
        // Even after a panic the `go` is answered, and the commands behind it get their turn.
        match line.text().and_then(|_| guarded(|| self.try_command(session, command, arguments))?) {
            Err(error) if command == "go" && !parse::is_count(arguments) => {
                session.say_all(write::refusal_to_move(&error))
            }
            Err(error) => self.complain(session, &error),
            Ok(()) => {}
        }
    }

    fn try_command(&mut self, session: &mut Session, command: &str, arguments: &str) -> Result<()> {
        match command {
            "uci" => session.say_all(write::greeting(&session.driver.describe_options())),
            "setoption" => {
                let (name, value) = parse::option(arguments)?;
                session.driver.set_option(&name, value)?;
                self.report_tablebase_faults(session);
            }
            "ucinewgame" => session.driver.reset()?,
            "position" => {
                let rules = if session.is_chess960() { Rules::CHESS960 } else { Rules::STANDARD };
                self.game = Some(parse::position(arguments, rules)?);
            }
            "go" => match parse::go(arguments, self.game()?)? {
                Go::Perft(depth) => {
                    let game = self.game()?.recent_part();
                    perft::divide(session, game, depth, &mut |session| self.is_count_stopped(session))?;
                }
                Go::Search(limits) => {
                    self.last_report = None;
                    session.driver.start(self.game()?, &limits)?;
                }
            },
            "d" => session.say_all(write::diagram(self.game()?)),
            "eval" => {
                let centipawns = session.driver.evaluate(self.game()?)?;
                session.say_all(write::evaluation(self.game()?, centipawns));
            }
            _ => {}
        }
        Ok(())
    }
}
