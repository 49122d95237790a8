//! A game's tags, and what they say about its start.

use super::{MAX_TEXT_BYTES, refusal};
use crate::chess::{Position, Rules};
use crate::error::{Quoted, Result};
use crate::notation::fen;
use crate::notation::symbols::is_gap;
use crate::platform::memory::growth;

const MAX_TAGS: usize = 1_000;
const MAX_NAME_BYTES: usize = 255;

/// The seven tags that every game is written with, and their values where nothing is known.
pub const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

pub const START_TAGS: [&str; 3] = ["SetUp", "FEN", "Variant"];

/// Names of variants, by their letters and digits in lower case, and without the word "chess".
const STANDARD_CHESS: [&str; 6] = ["", "standard", "normal", "classical", "orthodox", "fromposition"];
const CHESS960: [&str; 7] = ["960", "frc", "dfrc", "wildfr", "freestyle", "fischerandom", "fischerrandom"];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<(String, String)>);

pub fn is_name_symbol(symbol: char) -> bool {
    symbol.is_alphanumeric() || matches!(symbol, '_' | '+' | '#' | '=' | ':' | '-')
}

fn known_names() -> impl Iterator<Item = &'static str> {
    ROSTER.iter().map(|(name, _)| *name).chain(START_TAGS)
}

/// The standard's spelling of a tag that has a meaning here.
pub fn known_name(name: &str) -> Option<&'static str> {
    known_names().find(|known| known.eq_ignore_ascii_case(name))
}

pub fn describes_start(name: &str) -> bool {
    known_name(name).is_some_and(|name| START_TAGS.contains(&name))
}

/// A tag as it is kept, on one line.
fn checked(name: &str, value: &str) -> Result<(String, String)> {
    let is_name = name.starts_with(char::is_alphanumeric) && name.chars().all(is_name_symbol);
    if !is_name || name.len() > MAX_NAME_BYTES {
        return Err(refusal(format!("the tag name {} is not 1 to 255 letters and digits", Quoted(name))));
    } else if value.len() > MAX_TEXT_BYTES {
        return Err(refusal(format!("the {name} tag is longer than 1 MiB")));
    }
    let breaks_line = |symbol: char| symbol.is_control() || matches!(symbol, '\u{2028}' | '\u{2029}');
    let mut line = String::new();
    growth::reserve_text(&mut line, value.len())?;
    for (index, part) in value.split(breaks_line).enumerate() {
        line.extend([if index == 0 { "" } else { " " }, part]);
    }
    Ok((growth::copy_text(known_name(name).unwrap_or(name))?, line))
}

impl Tags {
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    fn place(&self, name: &str) -> Option<usize> {
        self.0.iter().rposition(|(other, _)| other.eq_ignore_ascii_case(name))
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.place(name).map(|place| self.0[place].1.as_str())
    }

    /// One tag of each known name is not counted: writing adds them, and the game must read again.
    fn has_room_for(&self, name: &str) -> bool {
        let uncounted = || known_names().filter(|known| self.place(known).is_some()).count();
        self.0.len() < MAX_TAGS
            || self.0.len() - uncounted() < MAX_TAGS
            || (known_name(name).is_some() && self.place(name).is_none())
    }

    /// Keeps any other tag of the same name.
    pub fn add(&mut self, name: &str, value: &str) -> Result<()> {
        let tag = checked(name, value)?;
        if !self.has_room_for(name) {
            return Err(refusal("the game has more than 1,000 tags"));
        }
        growth::push(&mut self.0, tag)
    }

    pub fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let Some(place) = self.place(name) else { return self.add(name, value) };
        self.0[place] = checked(name, value)?;
        Ok(())
    }

    /// A copy of those that describe the start.
    pub fn of_start(&self) -> Result<Tags> {
        let mut tags = Tags::default();
        START_TAGS
            .iter()
            .try_for_each(|name| self.get(name).map_or(Ok(()), |value| tags.add(name, value)))?;
        Ok(tags)
    }

    /// For values that need no check.
    pub fn put(&mut self, name: &str, value: &str) {
        match self.place(name) {
            Some(place) => self.0[place].1 = value.into(),
            None => self.0.push((name.into(), value.into())),
        }
    }

    fn rules(&self) -> Result<Rules> {
        let variant = self.get("Variant").unwrap_or_default();
        let symbols = variant.chars().filter(|symbol| symbol.is_alphanumeric()).take(MAX_NAME_BYTES);
        let name = symbols.collect::<String>().to_ascii_lowercase();
        let short_name = name.trim_start_matches("chess").trim_end_matches("chess");
        if STANDARD_CHESS.contains(&short_name) {
            Ok(Rules::STANDARD)
        } else if CHESS960.contains(&short_name) {
            Ok(Rules::CHESS960)
        } else {
            Err(refusal(format!("the variant {} is not chess or Chess960", Quoted(variant))))
        }
    }

    fn fen(&self) -> Option<&str> {
        self.get("FEN").filter(|fen| !fen.chars().all(is_gap))
    }

    /// The first position, and whether the game is Chess960.
    pub fn start(&self) -> Result<(Position, bool)> {
        let rules = self.rules()?;
        self.fen()
            .map_or_else(|| Ok((Position::start(), rules.chess960)), |fen| fen::parse_in_file(fen, rules))
    }

    /// Adds what other programs need to find the same start.
    pub fn describe_start(&mut self, start: &Position, chess960: bool) {
        if chess960 && self.rules() != Ok(Rules::CHESS960) {
            self.put("Variant", "Chess960");
        }
        let claims_set_up = self.get("FEN").is_some() || self.get("SetUp") == Some("1");
        if chess960 || claims_set_up || *start != Position::start() {
            self.put("SetUp", "1");
            if self.fen().is_none_or(|fen| !fen::is_canonical(fen, start)) {
                self.put("FEN", &fen::write(start, fen::CastlingStyle::Wings));
            }
        }
    }
}
