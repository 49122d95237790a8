//! How a game in an earlier run's output stands to the game of the input that it should have come from.

use std::collections::HashMap;

use tabiya::internals::notation::{Ending, Extent};
use tabiya::internals::review::signature::{self, ANALYSIS_TAG, SIGNATURE};
use tabiya::internals::review::turns::main_line;
use tabiya::{Pgn, PgnItem};

use super::entry::{Content, Entry};

/// The tags that come first, and that notes do not change.
const ROSTER_LINES: usize = 7;

/// A game of the output.
pub struct Written {
    pub extent: Extent,
    pub skipped_text: String,
    pub text: String,
    pub game: tabiya::Result<Pgn>,
    pub partial: Option<Pgn>,
}

#[derive(PartialEq)]
pub enum Standing {
    Finished,
    /// It has its notes, but not all that the input has.
    Lacking,
    /// It has no notes, all that the input has, and perhaps a person's additions.
    Copied,
    /// It has nothing that the input or a search cannot give again.
    Replaceable,
    /// It must be done again, and a person may have written in it.
    Doubtful,
    Foreign,
}

/// Only the last game of the output can have been cut short.
pub fn standing(entry: &Entry, written: &Written, is_last: bool, analysis: &str) -> Standing {
    let (text, given_text) = (without_spaces(&written.text), without_spaces(&entry.text));
    // A copy that was cut within a comment got a brace.
    let is_start_of_text = given_text.starts_with(text.trim_end_matches('}'));
    let Content::Game(given) = &entry.content else {
        let first_line = entry.text.lines().next().unwrap_or_default();
        return match () {
            _ if is_last && is_start_of_text && text != without_spaces(&entry.copy()) => {
                Standing::Replaceable
            }
            _ if text.contains(&without_spaces(first_line)) => Standing::Finished,
            _ => Standing::Foreign,
        };
    };
    let settings = analysis_in(&written.text).map(without_version);
    let has_notes = settings == Some(without_version(analysis));
    if !has_notes && settings.is_some() && settings != analysis_in(&entry.text).map(without_version) {
        return Standing::Foreign;
    }
    let has_result = written.extent.ending == Ending::Result && !written.text.ends_with(" 1/2");
    let redone =
        |pgn| if is_part(pgn, given, Tags::WithValues) { Standing::Replaceable } else { Standing::Doubtful };
    match &written.game {
        Ok(pgn) if (has_result || !is_last) && has_same_moves(pgn, given) => {
            match (has_notes, is_part(given, pgn, Tags::ByName)) {
                (true, true) => Standing::Finished,
                (true, false) if is_last && redone(pgn) == Standing::Replaceable => Standing::Replaceable,
                (true, false) => Standing::Lacking,
                (false, true) => Standing::Copied,
                (false, false) => redone(pgn),
            }
        }
        _ if is_last && is_start_of_text => Standing::Replaceable,
        Ok(pgn) if is_last && is_start(written, given, has_result) => redone(pgn),
        Err(_) if is_last && !has_result && is_start(written, given, has_result) => Standing::Doubtful,
        _ => Standing::Foreign,
    }
}

/// Whether a finished game of the output is the input's, with notes from these limits and options.
pub fn is_annotated_copy(written: &Pgn, given: &Pgn, analysis: &str) -> bool {
    has_same_moves(written, given)
        && written.tag(ANALYSIS_TAG).map(without_version) == Some(without_version(analysis))
}

pub fn without_spaces(text: &str) -> String {
    text.replace(|symbol: char| symbol.is_whitespace() || symbol == '\u{feff}', "")
}

/// From the text, since a game that is cut among its tags has no others.
fn analysis_in(text: &str) -> Option<&str> {
    let (_, rest) = text.rsplit_once(&format!("[{ANALYSIS_TAG} \"Tabiya "))?;
    Some(rest.split_once("\"]")?.0)
}

fn without_version(analysis: &str) -> &str {
    analysis.split_once(", ").map_or(analysis, |(_, settings)| settings)
}

fn has_same_moves(written: &Pgn, given: &Pgn) -> bool {
    written.game_before(0) == given.game_before(0) && main_line(written.items()) == main_line(given.items())
}

/// Whether it is what is left of the game when the input, or a run, ends within it.
fn is_start(written: &Written, given: &Pgn, has_result: bool) -> bool {
    let roster: String = written.text.split_inclusive('\n').take(ROSTER_LINES).collect();
    let has_roster = given.to_string().starts_with(&roster);
    let Some(pgn) = written.game.as_ref().ok().or(written.partial.as_ref()) else { return has_roster };
    let agrees = |name| pgn.tag(name).is_none_or(|value| is_unknown(value) || given.tag(name) == Some(value));
    let mut moves = main_line(pgn.items());
    // Half of a move may be another move.
    moves.truncate(moves.len().saturating_sub(usize::from(!has_result)));
    (has_roster || ["Event", "Round", "White", "Black"].into_iter().all(agrees))
        && main_line(given.items()).starts_with(&moves)
}

fn is_unknown(value: &str) -> bool {
    value.chars().all(|symbol| "?.*".contains(symbol))
}

#[derive(Clone, Copy)]
enum Tags {
    ByName,
    WithValues,
}

/// Whether every move, glyph, word and tag that people gave one game is in the other too.
fn is_part(part: &Pgn, whole: &Pgn, tags: Tags) -> bool {
    let whole = contents(whole, tags);
    contents(part, tags).iter().all(|(thing, count)| whole.get(thing).is_some_and(|found| found >= count))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', ',', '.', ';', ':']).filter(|word| !word.is_empty())
}

fn contents(pgn: &Pgn, tags: Tags) -> HashMap<String, usize> {
    let mut counts = HashMap::new();
    let is_given = |&(name, value): &(&str, &str)| !is_unknown(value) && !signature::is_own_tag(pgn, name);
    for (name, value) in pgn.tags().filter(is_given) {
        match tags {
            // The program's own tag may have taken the place.
            Tags::ByName => counts.insert(format!("[ {}", name.trim_start_matches("Old").to_lowercase()), 1),
            Tags::WithValues => counts.insert(format!("[ {name} {value}"), 1),
        };
    }
    let mut add = |thing| *counts.entry(thing).or_default() += 1;
    for item in signature::without_own_notes(pgn).into_iter().flatten() {
        match item {
            // A variation of version 1.0 may have given way to a longer one.
            PgnItem::Comment(text) if matches!(tags, Tags::ByName) && text.contains(SIGNATURE) => {}
            PgnItem::Comment(text) => words(&text).for_each(|word| add(word.into())),
            PgnItem::Move(_) | PgnItem::Pass | PgnItem::Glyph(_) => add(format!(" {item:?}")),
            _ => {}
        }
    }
    counts
}
