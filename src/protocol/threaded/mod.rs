//! A protocol on a thread of its own, over a threaded engine.

mod ending;
mod engine_driver;
mod inbox;

use std::sync::Arc;

use ending::Ending;
use engine_driver::EngineDriver;
use inbox::Entrance;

use super::input;
use super::session::Session;
use crate::engine::Engine;
use crate::error::{Result, guarded};
use crate::platform::thread::{self, JoinHandle};
use crate::platform::{ProcessBound, memory};
use crate::syzygy::OnFault;

const STACK_BYTES: usize = 2 << 20;

/// An engine behind UCI or CECP, whichever its first command belongs to.
///
/// Commands are carried out in order on a thread of the protocol's own, which is also the only one
/// that calls the output function. Dropping the protocol ends any search and waits for that thread.
/// In a forked child the protocol has ended, and dropping it is harmless.
///
/// ```
/// let (sender, answers) = std::sync::mpsc::channel();
/// let protocol = tabiya::Protocol::new(move |line| drop(sender.send(line.to_string())))?;
/// protocol.send("position startpos moves f2f3 e7e5 g2g4")?;
/// protocol.send("go depth 3")?;
/// assert_eq!(answers.iter().find(|line| line.starts_with("bestmove")).unwrap(), "bestmove d8h4");
/// # Ok::<(), tabiya::Error>(())
/// ```
pub struct Protocol(ProcessBound<Link>);

/// The host's hold on the protocol's thread.
struct Link {
    entrance: Entrance,
    ending: Arc<Ending>,
    thread: Option<JoinHandle<()>>,
}

impl Protocol {
    /// The longest line that is taken, in bytes: ten times the longest possible game.
    ///
    /// ```
    /// use tabiya::Protocol;
    ///
    /// assert!(Protocol::new(|_| {})?.send(&"x".repeat(Protocol::MAX_LINE_BYTES + 1)).is_err());
    /// # Ok::<(), tabiya::Error>(())
    /// ```
    pub const MAX_LINE_BYTES: usize = input::MAX_LINE_BYTES;

    /// A new engine whose answers go to `output`, a line at a time and without line ends.
    ///
    /// ```
    /// let protocol = tabiya::Protocol::new(|line| println!("{line}"))?;
    /// protocol.send("uci")?;
    /// # Ok::<(), tabiya::Error>(())
    /// ```
    pub fn new(output: impl FnMut(&str) + Send + 'static) -> Result<Protocol> {
        Protocol::around(Engine::new()?, output)
    }

    /// The same for an engine that an experiment has prepared.
    #[doc(hidden)]
    pub fn around(engine: Engine, output: impl FnMut(&str) + Send + 'static) -> Result<Protocol> {
        engine.change(|resources| resources.on_tablebase_fault = OnFault::Skip)?;
        let (ending, (entrance, inbox)) = (Arc::new(Ending::default()), inbox::open());
        let session = Session::new(EngineDriver::new(engine, inbox, Arc::clone(&ending)), Box::new(output));
        let served = Arc::clone(&ending);
        // The host's function may panic even as it is dropped, which must not leave anyone waiting.
        let serve = move || served.serve(|| drop(guarded(|| engine_driver::serve(session))));
        memory::require_headroom(STACK_BYTES)?;
        let thread = Some(thread::spawn("tabiya-protocol", STACK_BYTES, serve)?);
        Ok(Protocol(ProcessBound::new("protocol", Link { entrance, ending, thread })))
    }

    /// Passes in one or more lines, and returns at once. Any thread may call it, the output
    /// function's too. A command that is wrong is answered through the output, as the protocol has it.
    ///
    /// It fails if the protocol or its input has ended, or if a line is too long; the other lines are
    /// still taken. While 64 MiB of commands wait for their turn, it takes nothing and fails with
    /// [`ErrorKind::Busy`](crate::ErrorKind::Busy).
    ///
    /// ```
    /// let (sender, answers) = std::sync::mpsc::channel();
    /// let protocol = tabiya::Protocol::new(move |line| drop(sender.send(line.to_string())))?;
    /// protocol.send("xboard\nping 7")?;
    /// assert_eq!(answers.recv().unwrap(), "pong 7");
    /// # Ok::<(), tabiya::Error>(())
    /// ```
    pub fn send(&self, text: &str) -> Result<()> {
        self.0.get()?.entrance.send(text)
    }

    /// Says that no more lines will come. A search with a limit runs on to it, any other is stopped,
    /// and then the protocol ends.
    ///
    /// ```
    /// let protocol = tabiya::Protocol::new(|_| {})?;
    /// protocol.end_input();
    /// assert!(protocol.send("uci").is_err());
    /// # Ok::<(), tabiya::Error>(())
    /// ```
    pub fn end_input(&self) {
        if let Ok(link) = self.0.get() {
            link.entrance.close();
        }
    }

    /// Whether the protocol has ended, by `quit` or after [`Protocol::end_input`].
    ///
    /// ```
    /// assert!(!tabiya::Protocol::new(|_| {})?.has_ended());
    /// # Ok::<(), tabiya::Error>(())
    /// ```
    pub fn has_ended(&self) -> bool {
        self.0.get().map_or(true, |link| link.ending.has_ended())
    }

    /// Waits until the protocol has ended. From the output function it returns at once.
    ///
    /// ```
    /// let protocol = tabiya::Protocol::new(|_| {})?;
    /// protocol.send("quit")?;
    /// protocol.wait();
    /// assert!(protocol.has_ended());
    /// # Ok::<(), tabiya::Error>(())
    /// ```
    pub fn wait(&self) {
        if let Ok(link) = self.0.get() {
            link.ending.wait();
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.ending.abandon();
        self.entrance.close();
        if let Some(thread) = self.thread.take().filter(|_| !self.ending.is_own_thread()) {
            let _ = thread.join();
        }
    }
}

impl std::fmt::Debug for Protocol {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Protocol").finish_non_exhaustive()
    }
}
