//! What stands before, after and between games is kept, or is reported.

use tabiya::Reader;

use super::Trickle;
use super::pgn::{GOOD, move_text, only, read, read_all};

const GOOD_MOVES: &str = "1. d4 d5 {é} 1-0";

/// The moves of each game, or its error.
fn games(text: &str) -> Vec<String> {
    read(text).iter().map(|game| game.as_ref().map_or_else(ToString::to_string, move_text)).collect()
}

#[test]
fn a_comment_goes_with_the_game_beside_it() {
    let before = "{note} 1. d4 d5 {é} 1-0";
    let after = "1. d4 d5 {é} {note} 1-0";
    for note in ["{note}", "; note", "{\nnote\n\n}"] {
        assert_eq!(games(&format!("{note}\n{GOOD}")), [before]);
        assert_eq!(games(&format!("{note}\n\nA title\n\n{GOOD}")), [before]);
        assert_eq!(games(&format!("{GOOD}{note}")), [after]);
        assert_eq!(games(&format!("{GOOD}The end\n{note}\n")), [after]);
        assert_eq!(games(&format!("{GOOD}{note}\n\n{GOOD}")), [after, GOOD_MOVES]);
        assert_eq!(games(&format!("{GOOD}{note}\n{GOOD}")), [GOOD_MOVES, before]);
    }
    assert_eq!(games(&format!("{{open\n{GOOD}")), ["line 1: a comment lacks its '}'", GOOD_MOVES]);
}

#[test]
fn a_stream_that_pauses_gives_its_game_and_reports_a_comment_that_comes_too_late() {
    let text = format!("{GOOD}{{note}}");
    let mut reader = Reader::new(Trickle(text.as_bytes()));
    assert_eq!(reader.next_pgn(), Some(Ok(only(GOOD))));
    assert_eq!(reader.next_pgn().unwrap().unwrap_err().to_string(), "line 6: a comment has no game");
    assert_eq!(reader.text(), "{note}");
}

#[test]
fn notes_may_follow_the_result() {
    for (text, expected) in [
        ("1. e4 e5 1-0 (2. f4 exf4)", "1. e4 e5 (1... e5 2. f4 exf4) 1-0"),
        ("1. e4 e5 2. Nf3 1-0\n(2. f4 exf4 *) $18 {so}", "1. e4 e5 2. Nf3 (2. f4 exf4) $18 {so} 1-0"),
        ("1. e4 e5 1-0 ± 1-0 (time)", "1. e4 e5 $16 {(time)} 1-0"),
        ("1. e4 e5 1-0 2. Nf3 was next", "1. e4 e5 {2. Nf3 was next} 1-0"),
        ("[Result \"1-0\"] 1. e4 e5 0-1", "1. e4 e5 {0-1} 1-0"),
    ] {
        assert_eq!(games(text), [expected]);
    }
}

#[test]
fn moves_may_follow_a_star_or_a_result() {
    for (text, expected) in [
        ("1. e4 e5 2. Nf3* Nc6 3. Bb5 1-0", "1. e4 e5 2. Nf3 {*} 2... Nc6 3. Bb5 1-0"),
        ("1. e4 e5 *\n2. Nf3 Nc6 0-1", "1. e4 e5 {*} 2. Nf3 Nc6 0-1"),
        ("1. e4 1-0 1... e5 *", "1. e4 {1-0} 1... e5 *"),
        ("1. e4 e5* Nf3 Nc6", "1. e4 e5 {*} 2. Nf3 Nc6 *"),
    ] {
        assert_eq!(games(text), [expected]);
    }
    assert_eq!(games("e4 e5 * d4 d5 *"), ["1. e4 e5 *", "1. d4 d5 *"]);
    assert!(games("1. e4 e5 2. Nf3* Nc7 3. Bb5 1-0")[1].contains("line 1: White's move 1: 'Nc7'"));
}

#[test]
fn a_game_without_tags_is_found_however_it_starts() {
    for (text, expected) in [
        ("Game 2: 1. e4 e5", "1. e4 e5 *"),
        ("Smith - Jones, 1999 1. e4 {!} e5 2. Nf3 Nc6", "1. e4 {!} 1... e5 2. Nf3 Nc6 *"),
        ("2. 1.e4 e5 1-0", "1. e4 e5 1-0"),
        ("Game 2: e4 e5", "1. e4 e5 *"),
        ("1) e4 e5 2) Nf3 (2) f4)", "1. e4 e5 2. Nf3 (2. f4) *"),
        ("1: e4 e5", "1. e4 e5 *"),
        ("1. E4 E5", "1. e4 e5 *"),
        ("- 1. e4", "1. e4 *"),
        ("e4 -- d4", "1. e4 -- 2. d4 *"),
        ("b3 *", "1. b3 *"),
        ("Nf3\nd5", "1. Nf3 d5 *"),
        ("1. P-K4 P-K4", "line 6: White's move 1: 'P-K4' is not a move"),
        ("1. king's pawn 2. Nf3 Nc6", "line 6: White's move 1: 'king's' is not a move"),
        ("Later: 12. Ra3 Rb8", "line 6: White's move 1: 'Ra3' is not a legal move in this position"),
    ] {
        assert_eq!(games(&format!("{GOOD}{text}\n\n{GOOD}")), [GOOD_MOVES, expected, GOOD_MOVES], "{text}");
    }
}

#[test]
fn titles_are_no_games_and_can_be_had() {
    let titles = "Game1\nA4\nThe 1. e4 e5 repertoire\nGames with 1. d4\n1. B20 Sicilian\nWeak: d5 and e6\n1-0\n% escaped\n";
    let text = format!("{titles}[Site \"x\"]\n% within\n1. e4 *\n\n{titles}");
    let mut reader = Reader::new(text.as_bytes());
    assert_eq!(reader.next_pgn(), Some(Ok(only("[Site \"x\"] 1. e4 *"))));
    assert_eq!((reader.line(), reader.skipped_text()), (9, &*format!("{titles}% within\n")));
    assert_eq!((reader.next_pgn(), reader.skipped_text()), (None, titles));
    assert_eq!(read_all(reader), []);
}
