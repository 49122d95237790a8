//! The PGN reader and writer.

use std::io::{self, Read};

use proptest::prelude::*;
use tabiya::{ErrorKind, Game, Pgn, PgnItem, Reader, Result};

use super::{Trickle, common, files_under, saved_forms};

pub const GOOD: &str = "[Event \"good\"]\n[White \"José\"]\n\n1. d4 d5 {é} 1-0\n\n";

pub fn read_all(mut reader: Reader) -> Vec<Result<Pgn>> {
    std::iter::from_fn(|| reader.next_pgn()).collect()
}

pub fn read(text: &str) -> Vec<Result<Pgn>> {
    read_all(Reader::new(text.as_bytes()))
}

#[track_caller]
pub fn only(text: &str) -> Pgn {
    let mut games = read(text);
    assert_eq!(games.len(), 1, "{text}: {games:?}");
    games.remove(0).unwrap_or_else(|error| panic!("{text}: {error}"))
}

pub fn move_text(pgn: &Pgn) -> String {
    pgn.to_string().split("\n\n").nth(1).unwrap().replace('\n', " ")
}

#[track_caller]
pub fn assert_survives_writing(pgn: &Pgn) {
    let (text, again) = (pgn.to_string(), only(&pgn.to_string()));
    assert_eq!((again.items(), again.to_string()), (pgn.items(), text));
}

#[test]
fn the_export_format_is_written() {
    let pgn = only(
        r#"[Zone "z"] [Black "a \"b\" \\"] [fen "4k3/8/8/8/8/8/4P3/R3K3 b Q"] [ECO ""]
        {first} 1...Kd7!? 2.0-0-0+ {a
        b} Ke6 (2...Kc6 $14 (2...Ke8) 3.e4) 3.e2e4 ; x } y
        Z0 1-0"#,
    );
    let expected = r#"[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "?"]
[Black "a \"b\" \\"]
[Result "1-0"]
[ECO ""]
[FEN "4k3/8/8/8/8/8/4P3/R3K3 b Q - 0 1"]
[SetUp "1"]
[Zone "z"]

{first} 1... Kd7 $5 2. O-O-O+ {a b} 2... Ke6 (2... Kc6 $14 (2... Ke8) 3. e4)
3. e4 ;x } y
3... -- 1-0

"#;
    assert_eq!(pgn.to_string(), expected);
    assert_survives_writing(&pgn);
}

#[test]
fn moves_are_read_as_people_write_them() {
    for (text, expected) in [
        ("1 e4, e5 2.♘f3 2. ... Nc6 3…Bb5 ½–½", "1. e4 e5 2. Nf3 Nc6 3. Bb5 1/2-1/2"),
        ("1.e4 a6 2.e5 d5 3.exd6 e.p. e5 1 - 0", "1. e4 a6 2. e5 d5 3. exd6 e5 1-0"),
        ("1.e4 a6 2.e5 d5 3.exd6e.p.! 0-1.", "1. e4 a6 2. e5 d5 3. exd6 $1 0-1"),
        ("1.e4 ?! f5?? +- 2.Qh5+!± N g6$1=*", "1. e4 $6 f5 $4 $18 2. Qh5+ $1 $16 $146 g6 $1 $10 *"),
        ("1.e4(1.d4 1-0)--\n%escaped\n2.d4 0-1 {resigns}", "1. e4 (1. d4 {1-0}) 1... -- 2. d4 {resigns} 0-1"),
        ("1.e4...e5 2.Nf3!.Nc6.3.Bb5.", "1. e4 e5 2. Nf3 $1 Nc6 3. Bb5 *"),
        ("01. e4 e5 02.Nf3 02...Nc6 0.5-0.5", "1. e4 e5 2. Nf3 Nc6 1/2-1/2"),
        ("[FEN \"4k3/8/8/8/8/8/8/4K2R b K - 0 0\"] 0...Kd8 1. 00", "1... Kd8 2. O-O *"),
        ("[Site \"x\"] ; see [\ne4", "{see [} 1. e4 *"),
        ("[Result \"0-0\"]\n\n1.e4 0-0", "1. e4 *"),
        (
            "[Result \"0-1\"] ; note\n[Site “x”]\n1.e4 {a\n\nb\n[Site \"y\"]}",
            "{note} 1. e4 {a b [Site \"y\"]} 0-1",
        ),
    ] {
        assert_eq!(move_text(&only(text)), expected);
    }
}

#[test]
fn tags_may_be_laid_out_freely() {
    let expected = read(&"[Event \"a\"]\n[Site \"b]\"]\n\n1. e4 *\n".repeat(2));
    for tags in [
        "[ Event\t\"a\" ][Site\"b]\"]",
        "[\nEvent\n  \"a\"\n] [Site\n\"b]\"\n]",
        "[Event \"a\"\r\n]\r\n[Site \r\n\"b]\"]",
        "[Event “a”] [Site “b]”]",
    ] {
        let text = format!("{tags} 1. e4 *\n").repeat(2);
        assert_eq!(read(&text), expected, "{tags}");
        assert_eq!(read_all(Reader::new(Trickle(text.as_bytes()))), expected, "{tags}");
    }
    assert!(matches!(read("[Event \"a\"")[..], [Err(_)]));
}

#[test]
fn the_start_is_written_once_and_so_that_any_program_can_read_it() {
    let (rook, start) = ("4k3/8/8/8/4P3/8/8/4K2R b", Game::new().fen());
    let fen_tag = |fields| format!("[FEN \"{rook} {fields}\"]");
    for (tags, fen) in [
        (format!("[Setup \"1\"]{}", fen_tag("K e3 0 1")), format!("{rook} K e3 0 1")),
        (fen_tag("H - 0 1"), format!("{rook} H - 0 1")),
        (fen_tag("KQkq - 0 0"), format!("{rook} K - 0 1")),
        (fen_tag("K - bm Kd8"), format!("{rook} K - 0 1")),
        (fen_tag("- - 0 1") + &fen_tag("K - 0 1"), format!("{rook} K - 0 1")),
        ("[SetUp \"1\"]".into(), start.clone()),
        ("[FEN \"\"]".into(), start),
    ] {
        let written = only(&tags).to_string();
        assert!(written.ends_with(&format!("\"*\"]\n[FEN \"{fen}\"]\n[SetUp \"1\"]\n\n*\n\n")), "{written}");
    }
}

#[test]
fn games_are_told_apart_without_blank_lines_results_or_tags() {
    for text in [
        "[Event \"a\"] 1.e4 e5 * [Event \"b\"] 1.d4 *",
        "[Event \"a\"]\n1.e4 e5\n[Event \"b\"]\n1.d4",
        "1.e4 e5 1-0 1.d4 0-1",
        "1.e4 e5\n\n1.d4",
        "1.e4 e5\n1.d4",
        "1. Openings 2. Endings\n1.e4\n1...e5\n01.d4",
        "My {best games\n[Event \"a\"]\n\n1.e4 e5 1-0\n\n-----\nPage 2 (of 2)\n\u{feff}[Event \"b\"]\n1.d4 *\nThe end",
        "2024\n1. e4 for White\n[White to move]\n\n[Site \"a\"]\n\n[White \"a\"]\n1.e4 e5\n\n[Site \"b\"]\n1.d4",
    ] {
        let lengths: Vec<_> = read(text).into_iter().map(|pgn| pgn.map(|pgn| pgn.items().len())).collect();
        assert_eq!(lengths, [Ok(2), Ok(1)], "{text}");
    }
    assert_eq!(read("[Site \"a\"]\n\n[Site \"b\"]\n").len(), 2);
    assert_eq!(read(" \n"), []);
    assert!(matches!(read("1.e4 e4\n\n1.d4")[..], [Err(_), Ok(_)]));
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let expected = read(&GOOD.repeat(2));
    for bytes in saved_forms(&format!("Downloaded today\n{GOOD}{GOOD}\x1a")) {
        assert_eq!(read_all(Reader::new(&bytes[..])), expected);
        assert_eq!(read_all(Reader::new(Trickle(&bytes))), expected);
    }
    let wide: Vec<u8> = "1.e4 {🙂}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read_all(Reader::new(Trickle(&wide))), read("1.e4 {🙂}"));
    assert_eq!(read_all(Reader::new(&b"1.e4 {\x93\x8a\x94}"[..])), read("1.e4 {“Š”}"));
}

#[test]
fn a_broken_game_is_named_and_the_rest_are_read() {
    for (broken, message) in [
        (
            "[Site \"x\"]\n\n1. e4 e5\n2. Ke3 {a\nb} Nc6 (Nf6 *) *",
            "line 9: White's move 2: 'Ke3' is not a legal move",
        ),
        ("1. e4 e4 2. d4 *", "line 6: Black's move 1: 'e4' is not a legal"),
        ("[Site \"x\"]\n1. e4 {never closed\n1-0", "line 7: a comment lacks"),
        ("[Site \"x\"]\n1. e4 (1. d4\nd5 1-0", "line 7: a variation lacks"),
        ("[Site \"x\"]\n1. e4 ) *", "line 7: ')' ends no variation"),
        ("[Site \"x\"]\n(1. e4) *", "line 7: a variation follows no move"),
        ("[Site \"x\"]\n1. e4 f5 2. Qh5+ -- *", "line 7: a side in check cannot pass"),
        ("[Event \"x\n[Site \"x\"]\n1. e4 *", "line 6: the tag is not"),
        ("[Site \"x\"]\n[Round 1]\n[White \"x\"]\n1. e4 *", "line 7: '[Round 1]' is not"),
        ("[FEN \"4k3/8/8/8/8/8/8/8 w\"]\n*", "line 6: White has no king"),
        ("[Variant \"Three-check\"]\n1. e4 *", "line 6: the variant 'Three-check' is not"),
        ("[Event \"x\"\n[Site \"x\"]\n1. e4 *", "line 6: the tag is not"),
        ("[Site\n\"x\"\n]\n1. e5 *", "line 9: White's move 1"),
        ("1. Sf3 d5 2. c4 *", "line 6: White's move 1: 'Sf3' has another language's"),
        ("1. e4 Sf6 2. Sc3 *", "line 6: Black's move 1: 'Sf6' has another language's"),
    ] {
        let text = format!("{GOOD}{broken}\n\n{GOOD}");
        let mut reader = Reader::new(text.as_bytes());
        assert_eq!(reader.next_pgn(), Some(Ok(only(GOOD))));
        let error = reader.next_pgn().unwrap().unwrap_err();
        assert!(error.kind() == ErrorKind::InvalidData && error.to_string().starts_with(message), "{error}");
        assert!(reader.text() == broken, "{message}");
        assert_eq!(read_all(reader), read(GOOD), "{message}");
    }
}

#[test]
fn what_is_not_pgn_is_named() {
    let message = |reader| read_all(reader).remove(0).unwrap_err().to_string();
    assert!(message(Reader::new(common::KIWIPETE.as_bytes())).contains("holds no game"));
    assert!(message(Reader::new(b"\x28\xb5\x2f\xfd".chain(io::repeat(1)))).contains("zstd"));
    let games = read_all(Reader::new(io::repeat(b'a').take(17 << 20).chain(&b"\n1.e4"[..])));
    assert!(matches!(&games[..], [Err(error), Ok(_)] if error.to_string().contains("16 MiB")));
    assert_eq!(Reader::open("no such file").err().unwrap().kind(), ErrorKind::Io);
}

#[test]
fn a_failing_stream_gives_no_half_game() {
    struct Failing;
    impl Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the disk is gone"))
        }
    }
    let games = read_all(Reader::new(GOOD.as_bytes().chain(&b"1.e4 e5\n"[..]).chain(Failing)));
    assert!(matches!(&games[..], [Ok(_), Err(error)] if error.kind() == ErrorKind::Io), "{games:?}");
}

#[test]
fn short_san_finds_its_move_or_is_ambiguous() {
    for game in (0..60).map(|seed| common::random_game(seed, 3 * seed as usize)) {
        for mv in game.legal_moves() {
            let san = game.san(mv).unwrap();
            assert_eq!(game.parse_move(san.trim_end_matches(['+', '#'])), Ok(mv), "{san} in {}", game.fen());
        }
    }
    let error = common::game("4k3/8/8/8/8/8/8/1N2KN2 w").parse_move("Nd2").unwrap_err();
    assert!(error.to_string().contains("ambiguous"));
}

#[test]
fn any_item_has_its_game() {
    let pgn = only("1.e4 (1.d4 d5 (1...Nf6) 2.c4) e5 (1...-- 2.d4)");
    let game = |moves| {
        let mut game = Game::new();
        game.play_moves(moves).map(|()| game).unwrap()
    };
    for (index, moves) in [(0, ""), (2, ""), (6, "d4 Nf6"), (8, "d4 d5 c4"), (9, "e4"), (99, "e4 e5")] {
        assert_eq!(pgn.game_before(index), game(moves), "{index}");
    }
    assert_eq!(pgn.game(), game("e4 e5"));
    let mut open = only("1.e4 e5");
    [PgnItem::BeginVariation, PgnItem::Glyph(1)].into_iter().for_each(|item| open.push(item).unwrap());
    assert_eq!((open.game(), open.game_before(4)), (game("e4 e5"), game("e4")));
    open.take_items();
    assert_eq!(open.game(), game(""));
    assert!(pgn.game_before(13).fen().starts_with("rnbqkbnr/pppppppp/8/8/3PP3/8/PPP2PPP/RNBQKBNR b"));
}

#[test]
fn a_refused_change_changes_nothing() {
    let mut pgn = only(GOOD);
    assert!(pgn.push(PgnItem::Move(Game::new().parse_move("d4").unwrap())).is_err());
    for (name, value) in [("FEN", common::KIWIPETE), ("Variant", "Chess960"), ("a b", ""), ("", "")] {
        assert!(pgn.set_tag(name, value).is_err(), "{name}");
    }
    assert_eq!(pgn, only(GOOD));
}

proptest! {
    #![proptest_config(common::seeded(200))]

    #[test]
    fn any_text_stays_text(seed in 0..99_u64, text in r#"(\[Event "x"\]|1-0|[ \n%;{}"\\\]\[é\x00a]){0,150}"#) {
        let game = common::random_game(seed, 30);
        let mut pgn = Pgn::from_game(&game).unwrap();
        pgn.set_tag("White", &text).unwrap();
        for comment in [text.replace('}', ""), text] {
            pgn.push(PgnItem::Comment(comment)).unwrap();
        }
        assert_survives_writing(&pgn);
        let again = only(&pgn.to_string());
        prop_assert_eq!((again.game(), again.tag("White")), (game, pgn.tag("White")));
    }

    #[test]
    fn the_size_of_the_pieces_makes_no_difference(text in r#"(\[Site|Site|"x"|1\.|2\.|e4|e5|Sf3|0|1-0|[ \n\n\r(){};%\[\]“\\…]){0,30}"#) {
        // Where a stream pauses after a game, that game cannot wait for a comment.
        prop_assume!(!text.split(['\n', '\r']).skip_while(|line| !line.contains("1-0")).skip(1).any(|line| line.contains(['{', ';'])));
        prop_assert_eq!(read_all(Reader::new(Trickle(text.as_bytes()))), read(&text));
    }

    #[test]
    fn whatever_is_read_can_be_written(text in r#"(\[Site "x"\]|1\.|e4|e5|d4|--|\$1|1-0|[ \n(){};*!+½\["]| ){0,30}"#) {
        read(&text).iter().flatten().for_each(assert_survives_writing);
    }
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn every_public_game_is_read_or_refused_by_name() {
    let root = common::data_path("pgn");
    let (mut count, mut refusals) = (0, Vec::new());
    for path in files_under(&root, "pgn") {
        for game in read_all(Reader::open(&path).unwrap()) {
            count += 1;
            match game {
                Ok(pgn) => {
                    assert!(pgn.to_string().lines().all(|line| line.starts_with('[') || line.len() < 80));
                    assert_survives_writing(&pgn);
                }
                Err(error) => refusals.push(error.to_string()),
            }
        }
    }
    let named = |name| refusals.iter().filter(|refusal| refusal.contains(name)).count();
    // One file is cut short, and in another the queen stands in the way of castling.
    assert_eq!(["'Antichess'", "'Crazyhouse'", "'Kx'", "'0-0-0'"].map(named), [2, 2, 1, 1], "{refusals:?}");
    assert!(refusals.len() == 6 && count > 900, "{count} {refusals:?}");
}
