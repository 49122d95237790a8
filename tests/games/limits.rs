//! PGN at each stated limit, and just past it.

use std::io::{self, Read};

use tabiya::Reader;

use super::pgn::{GOOD, only, read, read_all};

const MIB: usize = 1 << 20;

fn tags(count: usize) -> String {
    (0..count).map(|number| format!("[T{number} \"\"]\n")).collect()
}

fn after_first_move(text: &str) -> String {
    format!("[Site \"x\"]\n1. e4 {text} *")
}

/// Between two good games, one of this size is read, and a larger one is refused.
#[track_caller]
fn assert_limit(most: usize, cause: &str, game: impl Fn(usize) -> String) {
    for size in [most, most + 1] {
        let games = read(&format!("{GOOD}{}\n\n{GOOD}", game(size)));
        let [Ok(before), middle, Ok(after)] = &games[..] else { panic!("{} games", games.len()) };
        assert!(*before == only(GOOD) && before == after);
        let refusal = middle.as_ref().err().map(ToString::to_string);
        assert_eq!(
            refusal.as_ref().map(|text| text.contains(cause)),
            (size > most).then_some(true),
            "{refusal:?}"
        );
    }
}

#[test]
fn tags_are_limited() {
    assert_limit(1_000, "more than 1,000 tags", |count| tags(count) + "*");
    assert_limit(255, "not 1 to 255", |bytes| format!("[{} \"\"] *", "N".repeat(bytes)));
    assert_limit(MIB, "tag is longer than 1 MiB", |bytes| format!("[Site \"{}\"] *", "a".repeat(bytes)));
    let mut full = only(&tags(1_000));
    assert!(full.set_tag("T7", "replaced").is_ok() && full.set_tag("Added", "").is_err());
    assert_eq!(full.tags().nth(7), Some(("T7", "replaced")));
}

#[test]
fn a_game_with_the_most_tags_reads_again_after_it_is_written() {
    let written = only(&format!("{}[Variant \"960\"]\n1. e4 *", tags(1_000))).to_string();
    assert_eq!(only(&written).tags().len(), 1_010);
    assert_eq!(only(&written).to_string(), written);
    assert_limit(1_001, "more than 1,000 tags", |count| {
        "[Annotator \"\"]\n".repeat(count - 1) + "[Site \"\"] *"
    });
}

#[test]
fn the_text_of_the_moves_is_limited() {
    assert_limit(1_000_000, "more than 1,000,000", |items| after_first_move(&"$1".repeat(items - 1)));
    assert_limit(1_000, "1,000 deep", |depth| after_first_move(&("(e4".repeat(depth) + &")".repeat(depth))));
    assert_limit(MIB, "comment is longer", |bytes| after_first_move(&format!("{{{}}}", "a".repeat(bytes))));
    assert_limit(MIB, "comment is longer", |bytes| after_first_move(&format!(";{}\n", "a".repeat(bytes))));
    assert_limit(255, "255 bytes", |bytes| after_first_move(&format!("e5{}", "!".repeat(bytes - 2))));
    assert_limit(255, "255 bytes", |bytes| after_first_move(&"7".repeat(bytes)));
    let escaped_line = format!("\n%{}\n", "a".repeat(MIB));
    assert_limit(15, "game is longer than 16 MiB", |lines| after_first_move(&escaped_line.repeat(lines)));
}

#[test]
fn a_line_that_is_too_long_breaks_its_own_game_alone() {
    let whole = |before: &str, after: &str| -> Vec<bool> {
        let line = io::repeat(b'a').take(16 * MIB as u64 + 1);
        let games = read_all(Reader::new(before.as_bytes().chain(line).chain(after.as_bytes())));
        games.iter().map(|game| *game == Ok(only(GOOD))).collect()
    };
    assert_eq!(whole(GOOD.strip_suffix('\n').unwrap(), &format!("\n{GOOD}")), [true, false, true]);
    assert_eq!(whole("[Site \"x\"]\n1. e4 e5\n", &format!("\n2. Nf3 Nc6 *\n{GOOD}")), [false, true]);
    assert_eq!(whole("[Event \"x\"]\n\n", &format!("\n{GOOD}")), [false, true]);
    let endless = Reader::new(io::repeat(b'a')).next_pgn().unwrap().unwrap_err();
    assert_eq!(endless.to_string(), "line 1: the line is longer than 16 MiB");
}
