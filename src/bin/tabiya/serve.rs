//! Connects a protocol to standard input and output.

use std::error::Error;
use std::io::{self, BufRead, Read, Write};
use std::sync::Arc;
use std::{process, thread};

use tabiya::Protocol;

pub fn run() -> Result<(), Box<dyn Error>> {
    let protocol = Arc::new(Protocol::new(|line| {
        // Nobody is listening any more.
        if io::stdout().write_all(format!("{line}\n").as_bytes()).is_err() {
            process::exit(0);
        }
    })?);
    // Reading has its own thread, since after `quit` it may never return.
    let reader = Arc::clone(&protocol);
    thread::Builder::new().spawn(move || {
        // A broken input ends like an empty one.
        let _ = pass_lines(&mut io::stdin().lock(), &reader);
        reader.end_input();
    })?;
    protocol.wait();
    Ok(())
}

fn pass_lines(input: &mut impl BufRead, protocol: &Protocol) -> io::Result<()> {
    let mut line = Vec::new();
    while input.by_ref().take(Protocol::MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line)? > 0 {
        // The protocol answers a line that it refuses.
        let _ = protocol.send(&String::from_utf8_lossy(&line));
        if !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        line.clear();
    }
    Ok(())
}
