//! The text protocols of chess GUIs, as lines in and lines out. They do no I/O of their own.

mod cecp;
mod session;
mod text;
mod uci;

use std::sync::{Arc, Condvar, Mutex, PoisonError, mpsc};
use std::thread::{self, JoinHandle};

use session::{Message, Session};

use crate::engine::Engine;
use crate::error::{Error, Result};

/// So much of a line that is too long is kept, to tell what command it was.
const OVERLONG_START_CHARS: usize = 64;

/// An engine behind UCI or CECP, whichever its first command belongs to.
///
/// Commands are carried out in order on a thread of the protocol's own, which is also the only one
/// that calls the output function. Dropping the protocol ends any search and waits for that thread.
///
/// ```
/// let (sender, answers) = std::sync::mpsc::channel();
/// let protocol = tabiya::Protocol::new(move |line| drop(sender.send(line.to_string())))?;
/// protocol.send("position startpos moves f2f3 e7e5 g2g4")?;
/// protocol.send("go depth 3")?;
/// assert_eq!(answers.iter().find(|line| line.starts_with("bestmove")).unwrap(), "bestmove d8h4");
/// # Ok::<(), tabiya::Error>(())
/// ```
pub struct Protocol {
    inbox: mpsc::Sender<Message>,
    ending: Arc<Ending>,
    thread: Option<JoinHandle<()>>,
}

/// How far a protocol is on its way out.
#[derive(Default)]
struct Ending {
    is_abandoned: std::sync::atomic::AtomicBool,
    has_ended: Mutex<bool>,
    ended: Condvar,
}

impl Protocol {
    /// The longest line that is taken, in bytes: ten times the longest possible game.
    pub const MAX_LINE_BYTES: usize = 1 << 20;

    /// A new engine whose answers go to `output`, a line at a time and without line ends.
    pub fn new(output: impl FnMut(&str) + Send + 'static) -> Result<Protocol> {
        Protocol::around(Engine::new()?, output)
    }

    /// The same for an engine that an experiment has prepared.
    #[doc(hidden)]
    pub fn around(engine: Engine, output: impl FnMut(&str) + Send + 'static) -> Result<Protocol> {
        let (ending, (inbox, messages)) = (Arc::new(Ending::default()), mpsc::channel());
        let session = Session::new(engine, Box::new(output), (inbox.clone(), messages), Arc::clone(&ending));
        let thread = thread::Builder::new().name("tabiya-protocol".into()).spawn(move || session.serve());
        Ok(Protocol { inbox, ending, thread: Some(thread.map_err(Error::no_thread)?) })
    }

    /// Passes in one or more lines, and returns at once. Any thread may call it, the output
    /// function's too. A command that is wrong is answered through the output, as the protocol has it.
    ///
    /// It fails if the protocol has ended, or if a line is too long; the other lines are still taken.
    pub fn send(&self, text: &str) -> Result<()> {
        let mut outcome = Ok(());
        for line in text.split(['\n', '\r']) {
            let message = if line.len() > Protocol::MAX_LINE_BYTES {
                let cause = format!("a line is longer than the limit of {} bytes", Protocol::MAX_LINE_BYTES);
                let error = text::malformed(cause);
                outcome = Err(error.clone());
                Message::Overlong(text::clean(line).chars().take(OVERLONG_START_CHARS).collect(), error)
            } else {
                Message::Line(text::clean(line))
            };
            self.inbox.send(message).map_err(|_| text::malformed("the protocol has ended"))?;
        }
        outcome
    }

    /// Says that no more lines will come. A search with a limit runs on to it, any other is stopped,
    /// and then the protocol ends.
    pub fn end_input(&self) {
        let _ = self.inbox.send(Message::EndOfInput);
    }

    /// Whether the protocol has ended, by `quit` or after [`Protocol::end_input`].
    pub fn has_ended(&self) -> bool {
        *self.ending.has_ended.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits until the protocol has ended. From the output function it returns at once.
    pub fn wait(&self) {
        if !self.is_own_thread() {
            let has_ended = self.ending.has_ended.lock().unwrap_or_else(PoisonError::into_inner);
            drop(self.ending.ended.wait_while(has_ended, |has_ended| !*has_ended));
        }
    }

    fn is_own_thread(&self) -> bool {
        session::is_serving(&self.ending)
    }
}

impl Drop for Protocol {
    fn drop(&mut self) {
        self.ending.is_abandoned.store(true, std::sync::atomic::Ordering::Relaxed);
        self.end_input();
        if let Some(thread) = self.thread.take().filter(|_| !self.is_own_thread()) {
            let _ = thread.join();
        }
    }
}

impl std::fmt::Debug for Protocol {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Protocol").finish_non_exhaustive()
    }
}
