//! Connects a protocol to standard input and output.

use std::io::{self, BufRead, Write};
use std::sync::Arc;
use std::{process, thread};

use tabiya::Protocol;

pub fn run() -> anyhow::Result<()> {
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
        let _ = pass_lines(io::stdin().lock(), &reader);
        reader.end_input();
    })?;
    protocol.wait();
    Ok(())
}

fn pass_lines(input: impl BufRead, protocol: &Protocol) -> io::Result<()> {
    // The protocol itself answers a line that it refuses.
    let pass = |line: &[u8]| drop(protocol.send(&String::from_utf8_lossy(line)));
    let mut line = Vec::new();
    for byte in input.bytes() {
        match byte? {
            b'\n' | b'\r' => pass(&std::mem::take(&mut line)),
            // One byte over the limit is enough to have the line refused.
            byte if line.len() <= Protocol::MAX_LINE_BYTES => line.push(byte),
            _ => {}
        }
    }
    pass(&line);
    Ok(())
}
