//! The queue between the threads that have something to tell a protocol and the one that serves it.

use std::collections::VecDeque;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError, mpsc};

use super::text::{clean, malformed};
use crate::error::{Error, ErrorKind, Result};

pub const MAX_LINE_BYTES: usize = 1 << 20;
/// No more is taken while lines of this size wait to be carried out.
const MAX_WAITING_BYTES: usize = 64 << 20;
/// About what a waiting line costs beside its text.
const LINE_OVERHEAD_BYTES: usize = 64;
/// So much of a line that is too long is kept, to tell what command it was.
const OVERLONG_START_BYTES: usize = 256;

pub enum Message {
    Line(InputLine),
    /// The search of this number has something to tell.
    News(u64),
    /// Nothing else has come for now. The next message is waited for.
    Lull,
    EndOfInput,
}

/// A line that counts as waiting until it is dropped.
pub struct InputLine {
    /// Trimmed. Of a line that is too long, only the start.
    text: String,
    is_overlong: bool,
    waiting_bytes: Arc<AtomicUsize>,
}

impl InputLine {
    fn new(line: &str, waiting_bytes: &Arc<AtomicUsize>) -> InputLine {
        let is_overlong = line.len() > MAX_LINE_BYTES;
        let start = (0..=OVERLONG_START_BYTES).rev().find_map(|end| line.get(..end)).filter(|_| is_overlong);
        let text = clean(start.unwrap_or(line));
        waiting_bytes.fetch_add(text.len() + LINE_OVERHEAD_BYTES, Relaxed);
        InputLine { text, is_overlong, waiting_bytes: Arc::clone(waiting_bytes) }
    }

    /// Enough to tell the command, even of a line that is refused.
    pub fn start(&self) -> &str {
        &self.text
    }

    /// The whole line, or why it is refused.
    pub fn text(&self) -> Result<&str> {
        if self.is_overlong {
            return Err(malformed(format!("a line is longer than the limit of {MAX_LINE_BYTES} bytes")));
        }
        Ok(&self.text)
    }
}

impl Drop for InputLine {
    fn drop(&mut self) {
        self.waiting_bytes.fetch_sub(self.text.len() + LINE_OVERHEAD_BYTES, Relaxed);
    }
}

fn is_full(waiting_bytes: &AtomicUsize) -> bool {
    waiting_bytes.load(Relaxed) >= MAX_WAITING_BYTES
}

/// The host's end of the queue.
pub struct Entrance {
    sender: mpsc::Sender<Message>,
    /// Its lock also keeps the lines of one text together.
    is_closed: Mutex<bool>,
    waiting_bytes: Arc<AtomicUsize>,
}

/// The protocol's end of the queue.
pub struct Inbox {
    sender: mpsc::Sender<Message>,
    receiver: mpsc::Receiver<Message>,
    /// Messages that were looked at before their turn.
    previewed: VecDeque<Message>,
    is_in_lull: bool,
    waiting_bytes: Arc<AtomicUsize>,
}

pub fn open() -> (Entrance, Inbox) {
    let ((sender, receiver), waiting_bytes) = (mpsc::channel(), Arc::default());
    let entrance = Entrance {
        sender: sender.clone(),
        is_closed: Mutex::new(false),
        waiting_bytes: Arc::clone(&waiting_bytes),
    };
    (entrance, Inbox { sender, receiver, previewed: VecDeque::new(), is_in_lull: false, waiting_bytes })
}

impl Entrance {
    pub fn send(&self, text: &str) -> Result<()> {
        let is_closed = self.is_closed.lock().unwrap_or_else(PoisonError::into_inner);
        if *is_closed {
            return Err(malformed("the protocol's input has ended"));
        }
        if is_full(&self.waiting_bytes) {
            let cause = format!("{} MiB of commands are waiting already", MAX_WAITING_BYTES >> 20);
            return Err(Error::new(ErrorKind::Busy, cause));
        }
        let mut outcome = Ok(());
        for line in text.split(['\n', '\r']).map(|line| InputLine::new(line, &self.waiting_bytes)) {
            match line.text() {
                Ok("") => continue,
                Ok(_) => {}
                Err(error) => outcome = Err(error),
            }
            self.sender.send(Message::Line(line)).map_err(|_| malformed("the protocol has ended"))?;
        }
        outcome
    }

    /// Wakes the protocol, however often it is called.
    pub fn close(&self) {
        *self.is_closed.lock().unwrap_or_else(PoisonError::into_inner) = true;
        let _ = self.sender.send(Message::EndOfInput);
    }
}

impl Inbox {
    pub fn sender(&self) -> mpsc::Sender<Message> {
        self.sender.clone()
    }

    pub fn is_full(&self) -> bool {
        is_full(&self.waiting_bytes)
    }

    pub fn receive(&mut self) -> Message {
        let message = self.previewed.pop_front().or_else(|| {
            if self.is_in_lull { self.receiver.recv().ok() } else { self.receiver.try_recv().ok() }
        });
        self.is_in_lull = message.is_none();
        message.unwrap_or(Message::Lull)
    }

    /// The lines that have come before their turn, and that no earlier call has shown.
    pub fn preview(&mut self) -> impl Iterator<Item = &str> {
        let shown = self.previewed.len();
        self.previewed.extend(self.receiver.try_iter());
        self.previewed.range(shown..).filter_map(|message| match message {
            Message::Line(line) => line.text().ok(),
            _ => None,
        })
    }
}
