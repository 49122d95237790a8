//! The lines that a protocol is given, and the limits on them.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::text::{clean, malformed};
use crate::error::{Error, ErrorKind, Result};

pub const MAX_LINE_BYTES: usize = 1 << 20;
/// No more is taken while lines of this size wait to be carried out.
const MAX_WAITING_BYTES: usize = 64 << 20;
/// About what a waiting line costs beside its text.
const LINE_OVERHEAD_BYTES: usize = 64;
/// So much of a line that is too long is kept, to tell what command it was.
const OVERLONG_START_BYTES: usize = 256;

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

/// Counts the lines that have been taken and not yet carried out. Clones share the count.
#[derive(Clone, Default)]
pub struct Backlog(Arc<AtomicUsize>);

impl Backlog {
    pub fn is_full(&self) -> bool {
        self.0.load(Relaxed) >= MAX_WAITING_BYTES
    }

    /// Hands each line of `text` to `take`. One that is too long is an error, but is handed on like the rest.
    pub fn admit(&self, text: &str, mut take: impl FnMut(InputLine) -> Result<()>) -> Result<()> {
        if self.is_full() {
            let cause = format!("{} MiB of commands are waiting already", MAX_WAITING_BYTES >> 20);
            return Err(Error::new(ErrorKind::Busy, cause));
        }
        let mut outcome = Ok(());
        for line in text.split(['\n', '\r']).map(|line| InputLine::new(line, &self.0)) {
            match line.text() {
                Ok("") => continue,
                Ok(_) => {}
                Err(error) => outcome = Err(error),
            }
            take(line)?;
        }
        outcome
    }
}
