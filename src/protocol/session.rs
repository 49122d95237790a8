//! What a protocol works with: the engine, its current search and the output.

use std::sync::{Arc, mpsc};

use super::ending::Ending;
use super::inbox::{Inbox, InputLine, Message};
use crate::chess::Game;
use crate::engine::{Engine, Event, Report, Search};
use crate::error::{Error, Result, guarded};
use crate::search::Limits;

/// One protocol's side of the conversation.
pub trait Dialect {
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

pub enum News {
    Progress(Report),
    Finished(Result<Report>),
}

/// Whether a report says more than the one before it.
pub fn is_news(report: &Report, last: Option<&Report>) -> bool {
    last.is_none_or(|last| last.lines != report.lines || last.nodes != report.nodes)
}

/// A search whose result the dialect has yet to hear.
struct Current {
    search: Search,
    /// Apart from the inbox, so that the unheard reports of a stopped search go with it.
    news: mpsc::Receiver<News>,
    /// Whether a limit ends the search once it is not pondering.
    has_limit: bool,
    is_pondering: bool,
}

pub struct Session {
    pub engine: Engine,
    pub inbox: Inbox,
    output: Box<dyn FnMut(&str) + Send>,
    ending: Arc<Ending>,
    current: Option<Current>,
    /// The number of the latest search.
    searches: u64,
    has_quit: bool,
}

impl Session {
    pub fn new(
        engine: Engine,
        inbox: Inbox,
        output: Box<dyn FnMut(&str) + Send>,
        ending: Arc<Ending>,
    ) -> Session {
        Session { engine, inbox, output, ending, current: None, searches: 0, has_quit: false }
    }

    /// Writes one line. Whatever text it quotes, it stays one line.
    pub fn say(&mut self, line: impl AsRef<str>) {
        if !self.ending.is_abandoned() {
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
        self.has_quit || self.ending.is_abandoned()
    }

    /// What has been found wrong with the tablebases since the last call, in few enough messages
    /// for a GUI that shows each in a window.
    pub fn tablebase_faults(&self) -> Vec<Error> {
        const MOST_SHOWN: usize = 8;
        let mut faults = self.engine.take_tablebase_faults();
        if faults.len() > MOST_SHOWN {
            let (kind, rest) = (faults[MOST_SHOWN].kind(), faults.len() - (MOST_SHOWN - 1));
            faults.truncate(MOST_SHOWN - 1);
            faults.push(Error::new(kind, format!("{rest} more tables or directories")));
        }
        faults.into_iter().map(|fault| fault.at("left out of SyzygyPath")).collect()
    }

    /// The value of an option.
    pub fn option(&self, name: &str) -> String {
        self.engine.option(name).map(|option| option.value).unwrap_or_default()
    }

    /// Whether a check option is on.
    pub fn is_on(&self, name: &str) -> bool {
        self.option(name) == "true"
    }

    pub fn is_chess960(&self) -> bool {
        self.is_on("UCI_Chess960")
    }

    pub fn is_searching(&self) -> bool {
        self.current.is_some()
    }

    pub fn start(&mut self, game: &Game, limits: &Limits) -> Result<()> {
        let ((sender, news), inbox, number) = (mpsc::channel(), self.inbox.sender(), self.searches + 1);
        let forward = move |event: Event<'_>| {
            let _ = sender.send(match event {
                Event::Progress(report) => News::Progress(report.clone()),
                Event::Finished(result) => News::Finished(result.clone()),
            });
            let _ = inbox.send(Message::News(number));
        };
        let search = self.engine.start_observed(game, limits, forward)?;
        let has_limit = limits.has_end() && !limits.infinite;
        self.current = Some(Current { search, news, has_limit, is_pondering: limits.ponder });
        self.searches = number;
        Ok(())
    }

    /// What the search of this number has to tell, if it is still the current one.
    pub fn take_news(&mut self, number: u64) -> Option<News> {
        let news = self.current.as_ref().filter(|_| number == self.searches)?.news.try_recv().ok()?;
        if matches!(news, News::Finished(_)) {
            self.current = None;
        }
        Some(news)
    }

    /// A pondering search is now an ordinary one.
    pub fn ponder_hit(&mut self) {
        if let Some(current) = &mut self.current {
            current.search.ponder_hit();
            current.is_pondering = false;
        }
    }

    /// Stops a search that only a command could end. The dialect hears its result as usual.
    pub fn stop_endless_search(&self) {
        if let Some(current) =
            self.current.as_ref().filter(|current| current.is_pondering || !current.has_limit)
        {
            current.search.stop();
        }
    }

    /// Ends the current search now and returns its result, which the dialect will not hear of again.
    pub fn stop_and_wait(&mut self) -> Option<Result<Report>> {
        let search = self.current.take()?.search;
        search.stop();
        Some(search.wait())
    }
}
