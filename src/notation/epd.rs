//! Extended position description: a position and its operations on one line.

use std::borrow::Cow;
use std::cmp::Ordering;

use super::lines::invalid_data;
use super::symbols::{is_gap, is_lone_dash, is_quote, unescape};
use super::{fen, parse_move, without_move_number};
use crate::chess::{Game, Move, Rules};
use crate::error::{Quoted, Result};
use crate::platform::memory::growth;

/// Those that may follow a FEN which lacks fields.
const COMMON_OPCODES: [&str; 6] = ["am", "bm", "c0", "dm", "id", "pv"];
const MAX_WORDS: usize = 65_536;

/// One record of an EPD file. A FEN is a record without operations.
///
/// ```
/// use tabiya::{Epd, Rules};
///
/// let record = Epd::parse(r#"6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; id "back rank";"#, Rules::STANDARD)?;
/// assert_eq!(record.operand("id"), Some("back rank"));
/// assert_eq!(record.moves("bm")?, [record.game().parse_move("a1a8")?]);
/// # Ok::<(), tabiya::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Epd {
    game: Game,
    operations: Vec<(String, String)>,
    /// The places of the operations, sorted by opcode and then by place.
    by_opcode: Vec<usize>,
}

impl Epd {
    /// Reads one record. The FEN may have its counters, or lack any field after the board.
    ///
    /// ```
    /// use tabiya::{Color, Epd, Rules};
    ///
    /// assert_eq!(Epd::parse("4k3/8/8/8/8/8/8/R3K3 b", Rules::STANDARD)?.game().side_to_move(), Color::Black);
    /// # Ok::<(), tabiya::Error>(())
    /// ```
    pub fn parse(text: &str, rules: Rules) -> Result<Epd> {
        let text = unquoted(text)?;
        let (fields, rest) = split_fields(&text);
        let (position, chess960) = fen::parse_in_file(fields, rules)?;
        let operations = operations(rest)?;
        let mut by_opcode = Vec::new();
        growth::reserve(&mut by_opcode, operations.len())?;
        by_opcode.extend(0..operations.len());
        crate::sort::indices(&mut by_opcode, &|a, b| compare(&operations[a].0, &operations[b].0));
        let mut record = Epd { game: Game::from_position(position, chess960), operations, by_opcode };
        let (clock, number) = (record.number("hmvc")?, record.number("fmvn")?);
        if clock.or(number).is_some() {
            let mut setup = record.game.to_setup();
            setup.halfmove_clock = clock.unwrap_or(setup.halfmove_clock);
            setup.fullmove_number = number.unwrap_or(setup.fullmove_number);
            record.game = Game::from_setup(&setup, Rules { chess960, ..rules })?;
        }
        Ok(record)
    }

    /// The position, with the counters of `hmvc` and `fmvn`.
    ///
    /// ```
    /// use tabiya::{Epd, Rules};
    ///
    /// let record = Epd::parse("4k3/8/8/8/8/8/8/R3K3 w - - hmvc 7; fmvn 30;", Rules::STANDARD)?;
    /// assert_eq!(record.game().fen(), "4k3/8/8/8/8/8/8/R3K3 w - - 7 30");
    /// # Ok::<(), tabiya::Error>(())
    /// ```
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Each opcode with its [operand](Epd::operand), in the order of the record.
    ///
    /// ```
    /// use tabiya::{Epd, Rules};
    ///
    /// let record = Epd::parse("4k3/8/8/8/8/8/8/R3K3 w - - bm Ra7; ce 600;", Rules::STANDARD)?;
    /// assert!(record.operations().eq([("bm", "Ra7"), ("ce", "600")]));
    /// # Ok::<(), tabiya::Error>(())
    /// ```
    pub fn operations(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.operations.iter().map(|(opcode, operand)| (opcode.as_str(), operand.as_str()))
    }

    /// What follows an opcode, without quotes; several operands are joined by spaces. Opcodes are
    /// compared without regard to case.
    ///
    /// ```
    /// use tabiya::{Epd, Rules};
    ///
    /// let record = Epd::parse(r#"4k3/8/8/8/8/8/8/R3K3 w - - id "lone rook";"#, Rules::STANDARD)?;
    /// assert_eq!((record.operand("ID"), record.operand("bm")), (Some("lone rook"), None));
    /// # Ok::<(), tabiya::Error>(())
    /// ```
    pub fn operand(&self, opcode: &str) -> Option<&str> {
        self.operands(opcode).next()
    }

    fn operands<'a>(&'a self, opcode: &str) -> impl Iterator<Item = &'a str> {
        let order = move |&place: &usize| compare(&self.operations[place].0, opcode);
        let from_first = &self.by_opcode[self.by_opcode.partition_point(|place| order(place).is_lt())..];
        let places = from_first.iter().take_while(move |place| order(place).is_eq());
        places.map(|&place| self.operations[place].1.as_str())
    }

    /// The moves of an operation such as `bm` or `am`; none if the record lacks it. Those of `pv`
    /// follow one another, and all others are alternatives.
    ///
    /// ```
    /// use tabiya::{Epd, Rules};
    ///
    /// let record = Epd::parse("4k3/8/8/8/8/8/8/R3K3 w - - bm Ra7 Ke2;", Rules::STANDARD)?;
    /// assert_eq!(record.moves("bm")?.len(), 2);
    /// # Ok::<(), tabiya::Error>(())
    /// ```
    pub fn moves(&self, opcode: &str) -> Result<Vec<Move>> {
        let is_line = opcode.eq_ignore_ascii_case("pv");
        let (mut position, mut moves) = (self.game.position().clone(), Vec::new());
        let words = self.operands(opcode).flat_map(|operand| operand.split([' ', ',', '/']));
        for word in words.map(without_move_number) {
            let is_mark = word.chars().all(|symbol| "+#!?".contains(symbol));
            if is_mark || word == opcode || mate_in(word).is_some() || matches!(word, "or" | "ep" | "e.p.") {
                continue;
            }
            let mv = parse_move(&position, word, self.game.is_chess960())
                .map_err(|error| error.at(Quoted(opcode)))?;
            growth::push(&mut moves, mv)?;
            if is_line {
                position = position.after(mv);
            }
        }
        Ok(moves)
    }

    /// The moves to mate, by `dm 3` or `bm #3`; negative if the side to move is the one to be mated.
    ///
    /// ```
    /// use tabiya::{Epd, Rules};
    ///
    /// assert_eq!(Epd::parse("kbK5/pp6/1P6/8/8/8/8/R7 w - - dm 2;", Rules::STANDARD)?.mate()?, Some(2));
    /// # Ok::<(), tabiya::Error>(())
    /// ```
    pub fn mate(&self) -> Result<Option<i32>> {
        let direct = self.number::<i16>("dm")?.map(i32::from);
        Ok(direct.or_else(|| self.operand("bm")?.split(' ').find_map(mate_in)).filter(|&moves| moves != 0))
    }

    fn number<T: std::str::FromStr>(&self, opcode: &str) -> Result<Option<T>> {
        let parse = |text: &str| {
            let cause = |_| invalid_data(format!("'{opcode}': {} is not a number of moves", Quoted(text)));
            text.parse().map_err(cause)
        };
        self.operand(opcode).map(parse).transpose()
    }
}

/// Orders opcodes without regard to case.
fn compare(first: &str, second: &str) -> Ordering {
    let [first, second] = [first, second].map(|opcode| opcode.bytes().map(|byte| byte.to_ascii_lowercase()));
    first.cmp(second)
}

fn mate_in(word: &str) -> Option<i32> {
    word.strip_prefix('#')?.parse::<i16>().ok().map(i32::from)
}

/// Whether a line of a file is blank or a comment.
pub(super) fn is_remark(line: &str) -> bool {
    let (line, _) = without_wrapping(line);
    line.is_empty() || line.starts_with(['#', ';', '%']) || line.starts_with("//")
}

/// Drops what editors and spreadsheets put round a line, and says whether that included quotes.
fn without_wrapping(line: &str) -> (&str, bool) {
    let line = line.trim_matches(|symbol| is_gap(symbol) || symbol == ',');
    let cell = line.strip_prefix(is_quote).and_then(|rest| rest.strip_suffix(is_quote));
    (cell.unwrap_or(line), cell.is_some())
}

/// A spreadsheet doubles the quotes within a quoted cell.
fn unquoted(line: &str) -> Result<Cow<'_, str>> {
    let (line, true) = without_wrapping(line) else { return Ok(without_wrapping(line).0.into()) };
    let mut text = String::new();
    for (index, part) in line.split("\"\"").enumerate() {
        growth::append(&mut text, &[if index == 0 { "" } else { "\"" }, part])?;
    }
    Ok(text.into())
}

fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches(is_gap);
    text.split_at(
        text.find(|symbol| is_gap(symbol) || is_quote(symbol) || symbol == ';').unwrap_or(text.len()),
    )
}

/// The fields of the FEN, and the text after them.
fn split_fields(record: &str) -> (&str, &str) {
    let (mut text, mut fields) = (record, 0);
    loop {
        let (word, rest) = split_word(text);
        let is_field = match fields {
            0..4 => !word.is_empty() && !COMMON_OPCODES.contains(&word),
            4 | 5 => word.starts_with(|symbol: char| symbol.is_ascii_digit()),
            _ => false,
        };
        if !is_field {
            return record.split_at(record.len() - text.len());
        }
        (text, fields) = (rest, fields + 1);
    }
}

/// The text up to the closing quote, and what follows that.
///
/// The standard has no escapes, but some programs write them. So `\";` ends a string only if no plain
/// quote can.
fn split_string(text: &str, opening: char) -> Result<(String, &str)> {
    let mut is_escaped = false;
    let closes = |symbol: char| {
        let is_end = !is_escaped && (symbol == '"' || (opening != '"' && is_quote(symbol)));
        is_escaped = !is_escaped && symbol == '\\';
        is_end
    };
    let plain = text.split_once(closes);
    let (mut string, mut rest) = plain.unwrap_or((text, ""));
    let ends_operation = |rest: &str| rest.trim_start_matches(is_gap).chars().next().is_none_or(|c| c == ';');
    if !(plain.is_some() && ends_operation(rest))
        && let Some(end) =
            string.rmatch_indices('"').map(|(end, _)| end).find(|end| ends_operation(&text[end + 1..]))
    {
        (string, rest) = (&text[..end], &text[end + 1..]);
    }
    Ok((unescape(string)?, rest))
}

fn operations(mut text: &str) -> Result<Vec<(String, String)>> {
    let mut operations: Vec<(String, String)> = Vec::new();
    let (mut wants_opcode, mut words) = (true, 0);
    while words <= MAX_WORDS {
        let (word, rest) = split_word(text);
        let mut symbols = rest.chars();
        let (word, is_bare) = match word.is_empty().then(|| symbols.next()) {
            None => {
                text = rest;
                (growth::copy_text(word)?, true)
            }
            Some(None) => return Ok(operations),
            Some(Some(';')) => {
                (text, wants_opcode) = (symbols.as_str(), true);
                continue;
            }
            Some(Some(quote)) => {
                let string;
                (string, text) = split_string(symbols.as_str(), quote)?;
                (string, false)
            }
        };
        words += 1;
        // People forget the semicolon before the name, and leave a dash too many after the FEN.
        let begins_name = is_bare && word == "id" && text.trim_start().starts_with(is_quote);
        match operations.last_mut() {
            Some((_, operand)) if !wants_opcode && !begins_name => {
                let gap = if operand.is_empty() { "" } else { " " };
                growth::append(operand, &[gap, &word])?;
            }
            _ if is_lone_dash(&word) => {}
            _ => {
                growth::push(&mut operations, (word, String::new()))?;
                wants_opcode = false;
            }
        }
    }
    Err(invalid_data("the record has more than 65,536 words"))
}
