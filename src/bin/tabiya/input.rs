//! The file that a command reads, which may be standard input or a pipe.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::thread;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use same_file::Handle;
use tabiya::Reader;

use crate::progress;
use crate::settings::EncodingSettings;

/// The work is done, except on games or records that were broken.
const BROKEN_INPUT_STATUS: u8 = 3;

pub struct Input {
    pub name: String,
    /// Only a regular file can be read twice, or harmed.
    path: Option<PathBuf>,
    identity: Option<Handle>,
}

impl Input {
    pub fn open(path: &Path, settings: &EncodingSettings) -> Result<(Input, Reader<'static>)> {
        let (input, mut reader) = Input::open_bytes(path)?;
        settings.encoding.iter().try_for_each(|name| reader.set_encoding(name))?;
        Ok((input, reader))
    }

    fn open_bytes(path: &Path) -> Result<(Input, Reader<'static>)> {
        let is_regular =
            |handle: &Handle| handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file());
        if path == Path::new("-") {
            let identity = Handle::stdin().ok().filter(is_regular);
            return Ok((
                Input { name: "standard input".into(), path: None, identity },
                Reader::new(io::stdin()),
            ));
        }
        let name = path.display().to_string();
        ensure!(!path.is_dir(), "{name} is a directory");
        let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
        let identity = file.try_clone().and_then(Handle::from_file).ok().filter(is_regular);
        // On some systems, a second opening of /dev/stdin shares its place with the first.
        let path = (identity.is_some() && !path.starts_with("/dev")).then(|| path.into());
        Ok((Input { name, path, identity }, Reader::new(file)))
    }

    /// Whether it can end early because another program has failed.
    pub fn is_pipe(&self) -> bool {
        self.identity.is_none()
    }

    /// Refuses to write to the input, under any name. No path means standard output.
    pub fn protect_from(&self, output: Option<&Path>) -> Result<()> {
        // To open a FIFO would block.
        let output = match output {
            Some(path) => path.is_file().then(|| Handle::from_path(path)),
            None => Some(Handle::stdout()),
        };
        let is_same = output.and_then(Result::ok).is_some_and(|output| Some(output) == self.identity);
        ensure!(!is_same, "the output is the same file as the input, {}; name another", self.name);
        Ok(())
    }

    /// A bar that learns its length from a second reader, which `skips` one entry at a time.
    pub fn bar(&self, done: u64, unit: &str, skips: fn(&mut Reader) -> bool) -> Result<ProgressBar> {
        let bar = progress::bar(done, 0, unit).with_finish(ProgressFinish::AndClear);
        let with_length = bar.style();
        bar.set_style(ProgressStyle::with_template(&format!("{{human_pos}} {unit}, {{elapsed}}  {{msg}}"))?);
        if let Some(path) = self.path.as_ref().filter(|_| !bar.is_hidden()) {
            let (mut reader, bar) = (Reader::open(path)?, bar.downgrade());
            thread::Builder::new().spawn(move || {
                let length = (0..).take_while(|_| skips(&mut reader)).count();
                if let Some(bar) = bar.upgrade() {
                    bar.with_style(with_length).set_length(length as u64);
                }
            })?;
        }
        bar.tick();
        Ok(bar)
    }
}

/// How a command ends that has worked through its input.
pub fn exit_code(broken: u64) -> ExitCode {
    match broken {
        _ if progress::interrupted() => progress::INTERRUPTED_STATUS.into(),
        0 => ExitCode::SUCCESS,
        _ => BROKEN_INPUT_STATUS.into(),
    }
}
