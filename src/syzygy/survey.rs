//! Finding the tables in a list of directories.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::file::{TableFile, TableName, table_name};
use crate::error::{Error, Result};
use crate::platform::file;

/// What becomes of a directory that cannot be read, or of a table that is damaged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnFault {
    /// It is an error, for a caller who can act on one.
    Refuse,
    /// The rest are used, and the fault is kept to be reported.
    Skip,
}

pub struct Survey {
    pub files: BTreeMap<TableName, TableFile>,
    pub skipped: Vec<Error>,
    on_fault: OnFault,
}

impl Survey {
    pub fn of(paths: &str, on_fault: OnFault) -> Result<Survey> {
        let mut survey = Survey { files: BTreeMap::new(), skipped: Vec::new(), on_fault };
        for directory in file::directories(paths) {
            let listed = file::list(&directory)
                .map_err(|error| file::blame(error, "the tablebase directory", &directory));
            for path in survey.admit(listed)?.unwrap_or_default() {
                if let Some(name) = table_name(&path) {
                    survey.add(path, name)?;
                }
            }
        }
        Ok(survey)
    }

    fn add(&mut self, path: PathBuf, name: TableName) -> Result<()> {
        let skips = self.on_fault == OnFault::Skip;
        if let Some(first) = self.files.get(&name) {
            // A large table is loaded this early only if there is a second copy to fall back on.
            let verdict = if skips && !first.is_small() { first.verify() } else { Ok(()) };
            if self.admit(verdict)?.is_some() {
                return Ok(());
            }
            self.files.remove(&name);
        }
        let file = TableFile::new(path, name)
            .and_then(|file| if skips && file.is_small() { file.verify().map(|()| file) } else { Ok(file) });
        if let Some(file) = self.admit(file)? {
            self.files.insert(name, file);
        }
        Ok(())
    }

    /// Nothing for a fault that is skipped.
    fn admit<T>(&mut self, outcome: Result<T>) -> Result<Option<T>> {
        match outcome {
            Err(fault) if self.on_fault == OnFault::Skip => {
                self.skipped.push(fault);
                Ok(None)
            }
            outcome => outcome.map(Some),
        }
    }
}
