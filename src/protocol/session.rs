//! What a protocol works with: its driver and its output.

use super::driver::Driver;
use super::input::InputLine;
use crate::error::{Error, Result, guarded};
use crate::searcher::Report;

/// One protocol's side of the conversation.
pub trait Dialect: Send {
    fn command(&mut self, session: &mut Session, line: InputLine);
    /// News of the session's current search.
    fn progress(&mut self, session: &mut Session, report: &Report);
    /// The end of the session's current search; there is none by now.
    fn finished(&mut self, session: &mut Session, result: Result<Report>);
    /// No command has come that the dialect has yet to hear.
    fn idle(&mut self, _session: &mut Session) {}
    /// Tells the user of a failure that belongs to no command.
    fn complain(&self, session: &mut Session, error: &Error);

    /// Tells the user of each directory and table that the engine has had to do without, once.
    fn report_tablebase_faults(&self, session: &mut Session) {
        session.tablebase_faults().iter().for_each(|fault| self.complain(session, fault));
    }
}

/// Whether a report says more than the one before it.
pub fn is_news(report: &Report, last: Option<&Report>) -> bool {
    last.is_none_or(|last| last.lines != report.lines || last.nodes != report.nodes)
}

pub type Output = Box<dyn FnMut(&str) + Send>;

/// A driver knows its own type, and the protocols do not.
pub struct Session<D: ?Sized = dyn Driver> {
    output: Output,
    has_quit: bool,
    pub driver: D,
}

impl<D: Driver> Session<D> {
    pub fn new(driver: D, output: Output) -> Session<D> {
        Session { output, has_quit: false, driver }
    }
}

impl<D: Driver + ?Sized> Session<D> {
    /// Writes one line. Whatever text it quotes, it stays one line.
    pub fn say(&mut self, line: impl AsRef<str>) {
        if !self.driver.is_abandoned() {
            let is_break = |c: char| (c.is_control() && c != '\t') || matches!(c, '\u{2028}' | '\u{2029}');
            // A panic of the host's function costs it that line, and leaves the conversation whole.
            let _ = guarded(|| (self.output)(&line.as_ref().replace(is_break, "?")));
        }
    }

    pub fn say_all(&mut self, lines: impl IntoIterator<Item = impl AsRef<str>>) {
        lines.into_iter().for_each(|line| self.say(line));
    }

    pub fn quit(&mut self) {
        self.has_quit = true;
    }

    /// Whether `quit` was carried out or the host has dropped the protocol, so that all work should end.
    pub fn is_over(&self) -> bool {
        self.has_quit || self.driver.is_abandoned()
    }

    /// What has been found wrong with the tablebases since the last call, in few enough messages
    /// for a GUI that shows each in a window.
    pub fn tablebase_faults(&self) -> Vec<Error> {
        const MOST_SHOWN: usize = 8;
        let mut faults = self.driver.take_tablebase_faults();
        if faults.len() > MOST_SHOWN {
            let (kind, rest) = (faults[MOST_SHOWN].kind(), faults.len() - (MOST_SHOWN - 1));
            faults.truncate(MOST_SHOWN - 1);
            faults.push(Error::new(kind, format!("{rest} more tables or directories")));
        }
        faults.into_iter().map(|fault| fault.at("left out of SyzygyPath")).collect()
    }

    pub fn is_chess960(&self) -> bool {
        self.driver.options().chess960
    }
}
