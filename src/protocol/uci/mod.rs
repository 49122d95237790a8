//! The Universal Chess Interface.

mod bench;
mod parse;
mod perft;
mod write;

use std::collections::VecDeque;
use std::time::Duration;

use parse::Go;

use super::input::InputLine;
use super::session::{Dialect, Session, is_news};
use super::text::malformed;
use crate::chess::{Game, Rules};
use crate::error::{Error, Quoted, Result, guarded};
use crate::search::CurrentMove;
use crate::searcher::Report;

/// Before this, moves follow each other too quickly to be read.
const CURRENT_MOVE_DELAY: Duration = Duration::from_secs(3);

pub struct Uci {
    /// After a refused `position`: as far as its moves were legal, or else the position before.
    game: Game,
    /// So that no other position is searched in place of a refused one.
    is_refused: bool,
    /// Commands that came during a search and have to wait for its end.
    waiting: VecDeque<InputLine>,
    /// So many of those came before the last `ponderhit`.
    waiting_before_hit: usize,
    /// The `stop` commands that have been seen and are not yet carried out in full.
    stops: usize,
    last_report: Option<Report>,
    /// Unless a report has come since.
    last_current_move: Option<CurrentMove>,
    depth_limit: Option<u32>,
    /// Only of a search that ends at once when it gets there.
    node_limit: Option<u64>,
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
        // Clients collect all lines with the nodes that they asked for, so those are left to the result.
        if self.node_limit.is_none_or(|limit| report.nodes < limit) {
            self.say_lines(session, report);
        }
    }

    fn idle(&mut self, session: &mut Session) {
        let long_search =
            session.driver.running_search().filter(|search| search.elapsed() >= CURRENT_MOVE_DELAY);
        let current = long_search.and_then(|search| *search.current_move());
        if let Some(current) = current.filter(|&current| Some(current) != self.last_current_move) {
            session.say(write::current_move(current, session.is_chess960()));
            self.last_current_move = Some(current);
        }
    }

    fn finished(&mut self, session: &mut Session, result: Result<Report>) {
        match result {
            Ok(report) => {
                if self.needs_last_lines(&report) {
                    self.say_lines(session, &report);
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
            game: Game::new(),
            is_refused: false,
            waiting: VecDeque::new(),
            waiting_before_hit: 0,
            stops: 0,
            last_report: None,
            last_current_move: None,
            depth_limit: None,
            node_limit: None,
        }
    }

    pub fn recognises(line: &str) -> bool {
        parse::command(line).is_some()
    }

    fn game_to_search(&self) -> Result<&Game> {
        (!self.is_refused)
            .then_some(&self.game)
            .ok_or_else(|| malformed("there is no position, as the last one was refused"))
    }

    /// A client waits for the answer, so it gets one after a refusal too.
    fn game_to_read(&self, session: &mut Session) -> &Game {
        if self.is_refused {
            session.say(write::error(
                "the last position was refused; this is the last legal one before the fault",
            ));
        }
        &self.game
    }

    fn say_lines(&mut self, session: &mut Session, report: &Report) {
        // Clients take the score from the last `info` line, so remarks come first.
        session.say_all(self.new_verdict(report));
        session.say_all(write::behaviour(report).filter(|_| self.last_report.is_none()));
        session.say_all(write::info_lines(report, session.driver.options().show_wdl, session.is_chess960()));
        (self.last_report, self.last_current_move) = (Some(report.clone()), None);
    }

    fn needs_last_lines(&self, result: &Report) -> bool {
        let last = self.last_report.as_ref();
        // Clients collect the lines of the depth that they asked for, and would get each twice.
        let is_repeat = last.is_some_and(|last| {
            last.lines == result.lines && result.lines.first().map(|line| line.depth) == self.depth_limit
        });
        (is_news(result, last) && !is_repeat)
            || self.last_current_move.is_some()
            || self.new_verdict(result).is_some()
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
        self.is_refused |= command == "position";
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
                let moves;
                (self.game, moves) = parse::position(arguments, rules)?;
                self.game.play_until_refused(moves)?;
                self.is_refused = false;
            }
            "go" => {
                let game = if parse::is_count(arguments) {
                    self.game_to_read(session)
                } else {
                    self.game_to_search()?
                };
                match parse::go(arguments, game)? {
                    Go::Perft(depth) => perft::divide(session, game.recent_part(), depth, &mut |session| {
                        self.is_count_stopped(session)
                    })?,
                    Go::Search(limits, left_out) => {
                        left_out.iter().for_each(|error| self.complain(session, error));
                        session.driver.start(self.game_to_search()?, &limits)?;
                        (self.last_report, self.last_current_move, self.depth_limit) =
                            (None, None, limits.depth);
                        self.node_limit = limits.nodes.filter(|_| !limits.infinite && !limits.ponder);
                    }
                }
            }
            "d" => {
                let diagram = write::diagram(self.game_to_read(session));
                session.say_all(diagram);
            }
            "eval" => {
                let game = self.game_to_read(session);
                let centipawns = session.driver.evaluate(game)?;
                session.say_all(write::evaluation(game, centipawns));
            }
            "flip" => self.game = self.game_to_search()?.with_colors_flipped()?,
            "bench" => bench::run(session, arguments, &mut |session| self.is_count_stopped(session))?,
            _ => {}
        }
        Ok(())
    }
}
