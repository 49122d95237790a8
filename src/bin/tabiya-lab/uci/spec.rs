//! An engine as the command line names it: `command,Option=value,...`.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};

use crate::common::arguments::Setting;

#[derive(Clone, Debug)]
pub struct Spec {
    text: String,
    pub program: String,
    pub arguments: Vec<String>,
    pub settings: Vec<Setting>,
}

impl Spec {
    /// `text` is what messages call it.
    pub fn new(text: String, program: &str, arguments: &[&str]) -> Spec {
        let arguments = arguments.iter().map(|&argument| argument.into()).collect();
        Spec { text, program: program.into(), arguments, settings: Vec::new() }
    }
}

impl FromStr for Spec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Spec> {
        let mut parts = text.split(',');
        let command = parts.next().unwrap_or_default();
        let words = if Path::new(command).is_file() { vec![command.into()] } else { split_words(command)? };
        let (program, arguments) = words.split_first().context("the engine's command is empty")?;
        let settings = parts.map(str::parse).collect::<Result<_>>()?;
        Ok(Spec { text: text.into(), program: program.clone(), arguments: arguments.to_vec(), settings })
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

/// Splits at white space outside quotes. A backslash is plain, for the sake of Windows paths.
fn split_words(command: &str) -> Result<Vec<String>> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for symbol in command.chars() {
        match (quote, symbol) {
            (None, '"' | '\'') => {
                quote = Some(symbol);
                word.get_or_insert_default();
            }
            (Some(opening), _) if opening == symbol => quote = None,
            (None, _) if symbol.is_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(symbol),
        }
    }
    ensure!(quote.is_none(), "a quote in the command {command:?} is not closed");
    words.extend(word);
    Ok(words)
}
