//! Connects a protocol to standard input and output.

use std::io::{self, BufRead, Write};
use std::sync::Arc;
use std::time::Duration;
use std::{process, thread};

use tabiya::{ErrorKind, Protocol};

/// How long a script is left unread when it has run too far ahead of the engine.
const PAUSE: Duration = Duration::from_millis(10);

pub fn run() -> anyhow::Result<()> {
    let protocol = Arc::new(Protocol::new(write_line)?);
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

fn write_line(line: &str) {
    match io::stdout().write_all(format!("{line}\n").as_bytes()) {
        Ok(()) => {}
        // Nobody is listening any more.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => process::exit(0),
        Err(error) => {
            let _ = writeln!(io::stderr(), "tabiya: cannot write to standard output: {error}");
            process::exit(1);
        }
    }
}

fn pass_lines(input: impl BufRead, protocol: &Protocol) -> io::Result<()> {
    let (mut line, mut is_refused) = (Vec::new(), false);
    for byte in input.bytes() {
        match byte? {
            b'\n' | b'\r' => {
                pass(&mut line, protocol);
                is_refused = false;
            }
            _ if is_refused => {}
            byte => line.push(byte),
        }
        // One byte over the limit is enough to have the line refused, whether or not it ever ends.
        if line.len() > Protocol::MAX_LINE_BYTES {
            pass(&mut line, protocol);
            is_refused = true;
        }
    }
    pass(&mut line, protocol);
    Ok(())
}

/// Empties `line` into the protocol, which itself answers a line that it refuses.
fn pass(line: &mut Vec<u8>, protocol: &Protocol) {
    let text = String::from_utf8_lossy(line);
    while protocol.send(&text).is_err_and(|error| error.kind() == ErrorKind::Busy) {
        thread::sleep(PAUSE);
    }
    line.clear();
}
