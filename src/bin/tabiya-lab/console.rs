//! Lines for the user. A reader that has gone, such as `head`, is no reason to lose a run or its verdict.

use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};

/// A result, on standard output.
pub fn print(line: &str) -> Result<()> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write the output"),
    }
}

/// A remark, on standard error.
pub fn note(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}
