//! `tabiya-lab label`: the positions that `teach` would learn from, for another trainer.

use std::io::{self, ErrorKind, IsTerminal, Write};

use anyhow::{Context, Result, ensure};

use super::school::{self, School, label};
use crate::fork_join::in_parallel;
use crate::{data, progress};

/// A labeller writes about this many positions at a time.
const RUN: u64 = 1 << 12;

/// Play games, and write their positions with a teacher's labels to standard output, as a position file
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    school: school::Arguments,
    /// Stop after this many; without it, go on until the reader closes the pipe
    #[arg(long)]
    positions: Option<u64>,
    /// Write the positions that `teach` measures its loss on instead: whole games, until there are this many
    #[arg(long, value_name = "POSITIONS", conflicts_with = "positions")]
    held_out: Option<usize>,
    /// Decides the games
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    ensure!(!io::stdout().is_terminal(), "positions are not text; send them to a file or a program");
    let school = School::open(&arguments.school)?;
    write(&data::header())?;
    if let Some(count) = arguments.held_out {
        write(&data::bytes(&school.held_out(count)?))?;
    } else {
        let (players, wanted) = (school.players(arguments.seed, 0)?, arguments.positions.unwrap_or(u64::MAX));
        let count = players.len() as u64;
        let outcomes = in_parallel((0..).zip(players), |(number, mut player)| {
            let mut left = wanted / count + u64::from(number < wanted % count);
            while left > 0 && !progress::interrupted() {
                let mut records = label(&mut player, left.min(RUN) as usize, 1)?;
                records.truncate(usize::try_from(left).unwrap_or(usize::MAX));
                left = if write(&data::bytes(&records))? { left - records.len() as u64 } else { 0 };
            }
            Ok(())
        })?;
        outcomes.into_iter().collect::<Result<()>>()?;
    }
    ensure!(!progress::interrupted(), "interrupted");
    Ok(())
}

/// Whether anyone still reads.
fn write(bytes: &[u8]) -> Result<bool> {
    let mut output = io::stdout().lock();
    match output.write_all(bytes).and_then(|()| output.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        written => written.map(|()| true).context("cannot write the positions"),
    }
}
