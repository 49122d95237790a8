//! The loop that feeds one protocol with commands and with the news of its searches.

use std::cell::Cell;
use std::collections::VecDeque;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, PoisonError, mpsc};

use super::Ending;
use super::cecp::Cecp;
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

/// The protocol that a line belongs to, if it tells.
fn dialect_of(line: &str) -> Option<Box<dyn Dialect>> {
    if Cecp::recognises(line) {
        Some(Box::new(Cecp::new()))
    } else {
        Uci::recognises(line).then(|| Box::new(Uci::new()) as _)
    }
}

/// Whether a report says more than the one before it.
pub fn is_news(report: &Report, last: Option<&Report>) -> bool {
    last.is_none_or(|last| last.lines != report.lines || last.nodes != report.nodes)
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
    messages: mpsc::Receiver<Message>,
    /// Messages that were looked at before their turn.
    backlog: VecDeque<Message>,
    ending: Arc<Ending>,
    /// The search whose result the dialect has yet to hear.
    search: Option<Search>,
    /// Whether that search has a limit that ends it once it is not pondering.
    has_limit: bool,
    is_pondering: bool,
    has_input: bool,
    has_quit: bool,
}

impl Session {
    pub(super) fn new(
        engine: Engine,
        output: Box<dyn FnMut(&str) + Send>,
        (inbox, messages): (mpsc::Sender<Message>, mpsc::Receiver<Message>),
        ending: Arc<Ending>,
    ) -> Session {
        Session {
            engine,
            output,
            inbox,
            messages,
            backlog: VecDeque::new(),
            ending,
            search: None,
            has_limit: false,
            is_pondering: false,
            has_input: true,
            has_quit: false,
        }
    }

    /// Writes one line. Whatever text it quotes, it stays one line.
    pub fn say(&mut self, line: impl AsRef<str>) {
        if !self.is_abandoned() {
            let is_break = |c: char| (c.is_control() && c != '\t') || matches!(c, '\u{2028}' | '\u{2029}');
            // A panic of the host's function costs it that line, and leaves the conversation whole.
            let _ = guarded(|| (self.output)(&line.as_ref().replace(is_break, "?")));
        }
    }

    pub fn say_all(&mut self, lines: impl IntoIterator<Item = impl AsRef<str>>) {
        lines.into_iter().for_each(|line| self.say(line));
    }

    pub fn expects_commands(&self) -> bool {
        self.has_input && !self.has_quit
    }

    /// The lines that have come, and whose turn has not.
    pub fn upcoming_lines(&mut self) -> impl Iterator<Item = &str> {
        self.backlog.extend(self.messages.try_iter());
        self.backlog.iter().filter_map(|message| match message {
            Message::Line(line) => Some(line.as_str()),
            _ => None,
        })
    }

    /// Whether the host has dropped the protocol, so that long work should end.
    pub fn is_abandoned(&self) -> bool {
        self.ending.is_abandoned.load(Relaxed)
    }

    /// The value of an option.
    pub fn option(&self, name: &str) -> String {
        self.engine.option(name).map(|option| option.value).unwrap_or_default()
    }

    /// Whether a check option is on.
    pub fn is_on(&self, name: &str) -> bool {
        self.option(name) == "true"
    }

    pub fn is_searching(&self) -> bool {
        self.search.is_some()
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
        (self.has_limit, self.is_pondering) = (limits.has_end() && !limits.infinite, limits.ponder);
        Ok(())
    }

    /// The pondering search is now an ordinary one.
    pub fn ponder_hit(&mut self) {
        self.search.iter().for_each(Search::ponder_hit);
        self.is_pondering = false;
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

    pub(super) fn serve(mut self) {
        let ending = Arc::clone(&self.ending);
        SERVED.set(Arc::as_ptr(&ending).addr());
        let mut dialect = None;
        while !self.has_quit && !self.is_abandoned() && (self.has_input || self.search.is_some()) {
            let Some(message) = self.backlog.pop_front().or_else(|| self.messages.recv().ok()) else { break };
            if let Err(error) = guarded(|| self.handle(&mut dialect, message)) {
                let _ = guarded(|| dialect.as_mut().map(|dialect| dialect.refuse(&mut self, "", &error)));
            }
            if !self.has_input && (self.is_pondering || !self.has_limit) {
                self.engine.stop();
            }
        }
        drop(self);
        *ending.has_ended.lock().unwrap_or_else(PoisonError::into_inner) = true;
        ending.ended.notify_all();
    }

    fn handle(&mut self, dialect: &mut Option<Box<dyn Dialect>>, message: Message) {
        let current = self.search.as_ref().map(Search::id);
        if let (None, Message::Line(line) | Message::Overlong(line, _)) = (&dialect, &message) {
            *dialect = dialect_of(line);
        }
        // Until a line tells which protocol is meant, errors take the form of UCI.
        let mut undecided = Uci::new();
        let dialect = dialect.as_deref_mut().unwrap_or(&mut undecided);
        match message {
            Message::Line(line) if self.has_input && !line.is_empty() => dialect.command(self, &line),
            Message::Overlong(start, error) if self.has_input => dialect.refuse(self, &start, &error),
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
