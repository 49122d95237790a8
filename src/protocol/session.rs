//! The loop that feeds one protocol with commands and with the news of its searches.

use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, PoisonError, mpsc};

use super::Ending;
use super::uci::Uci;
use crate::chess::Game;
use crate::engine::{Engine, Event, Report, Search};
use crate::error::{Error, Result, guarded};
use crate::search::Limits;

pub enum Message {
    Line(String),
    /// The start of a line that was refused for its length.
    Overlong(String, Error),
    Progress(Report),
    Finished(u64, Result<Report>),
    EndOfInput,
}

/// One protocol's side of the conversation.
pub trait Dialect {
    /// A line that is trimmed and not empty.
    fn command(&mut self, session: &mut Session, line: &str);
    /// A line that begins with `start` could not be taken.
    fn refuse(&mut self, session: &mut Session, start: &str, error: &Error);
    /// News of the session's current search.
    fn progress(&mut self, session: &mut Session, report: &Report);
    /// The end of the session's current search; there is none by now.
    fn finished(&mut self, session: &mut Session, result: Result<Report>);
}

thread_local! {
    /// The address of the `Ending` of the session that this thread serves.
    static SERVED: Cell<usize> = const { Cell::new(0) };
}

pub fn is_serving(ending: &Arc<Ending>) -> bool {
    SERVED.get() == Arc::as_ptr(ending).addr()
}

pub struct Session {
    pub engine: Engine,
    output: Box<dyn FnMut(&str) + Send>,
    inbox: mpsc::Sender<Message>,
    ending: Arc<Ending>,
    /// The search whose result the dialect has yet to hear.
    search: Option<Search>,
    /// Whether that search can only be ended by a command.
    is_open_ended: bool,
    has_input: bool,
    has_quit: bool,
}

impl Session {
    pub(super) fn new(
        engine: Engine,
        output: Box<dyn FnMut(&str) + Send>,
        inbox: mpsc::Sender<Message>,
        ending: Arc<Ending>,
    ) -> Session {
        Session {
            engine,
            output,
            inbox,
            ending,
            search: None,
            is_open_ended: false,
            has_input: true,
            has_quit: false,
        }
    }

    /// Writes one line. Whatever text it quotes, it stays one line.
    pub fn say(&mut self, line: impl AsRef<str>) {
        if !self.is_abandoned() {
            let is_break = |c: char| (c.is_control() && c != '\t') || matches!(c, '\u{2028}' | '\u{2029}');
            (self.output)(&line.as_ref().replace(is_break, "?"));
        }
    }

    /// Whether the host has dropped the protocol, so that long work should end.
    pub fn is_abandoned(&self) -> bool {
        self.ending.is_abandoned.load(Relaxed)
    }

    /// Whether a check option is on.
    pub fn is_on(&self, option: &str) -> bool {
        self.engine.option(option).is_ok_and(|option| option.value == "true")
    }

    pub fn search(&self) -> Option<&Search> {
        self.search.as_ref()
    }

    pub fn start(&mut self, game: &Game, limits: &Limits) -> Result<()> {
        let (inbox, id) =
            (self.inbox.clone(), self.engine.latest_search().map_or(1, |search| search.id() + 1));
        let forward = move |event: Event<'_>| {
            let _ = inbox.send(match event {
                Event::Progress(report) => Message::Progress(report.clone()),
                Event::Finished(result) => Message::Finished(id, result.clone()),
            });
        };
        self.search = Some(self.engine.start_observed(game, limits, forward)?);
        self.is_open_ended = limits.infinite || limits.ponder;
        Ok(())
    }

    /// The pondering search is now an ordinary one.
    pub fn ponder_hit(&mut self, is_infinite: bool) {
        self.search.iter().for_each(Search::ponder_hit);
        self.is_open_ended = is_infinite;
    }

    /// Ends the current search now and returns its result, which the dialect will not hear of again.
    pub fn stop_and_wait(&mut self) -> Option<Result<Report>> {
        let search = self.search.take()?;
        search.stop();
        Some(search.wait())
    }

    pub fn quit(&mut self) {
        self.has_quit = true;
    }

    pub(super) fn serve(mut self, messages: &mpsc::Receiver<Message>) {
        let ending = Arc::clone(&self.ending);
        SERVED.set(Arc::as_ptr(&ending).addr());
        let mut dialect = None;
        while !self.has_quit && !self.is_abandoned() && (self.has_input || self.search.is_some()) {
            let Ok(message) = messages.recv() else { break };
            if let Err(error) = guarded(|| self.handle(&mut dialect, message)) {
                // The output function may be what panicked.
                let _ = guarded(|| dialect.as_mut().map(|dialect| dialect.refuse(&mut self, "", &error)));
            }
            if !self.has_input && self.is_open_ended {
                self.engine.stop();
            }
        }
        drop(self);
        *ending.has_ended.lock().unwrap_or_else(PoisonError::into_inner) = true;
        ending.ended.notify_all();
    }

    fn handle(&mut self, dialect: &mut Option<Box<dyn Dialect>>, message: Message) {
        let current = self.search.as_ref().map(Search::id);
        let dialect = dialect.get_or_insert_with(|| Box::new(Uci::new()));
        match message {
            Message::Line(line) if self.has_input => dialect.command(self, &line),
            Message::Overlong(start, error) => dialect.refuse(self, &start, &error),
            Message::Progress(report) if Some(report.search_id) == current => dialect.progress(self, &report),
            Message::Finished(id, result) if Some(id) == current => {
                self.search = None;
                dialect.finished(self, result);
            }
            Message::EndOfInput => self.has_input = false,
            _ => {}
        }
    }
}
