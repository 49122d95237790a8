//! Polyglot books: keys, moves, choice by weight, and files that are not books.

mod common;

use std::path::Path;

use common::{data_path, data_text, game};
use tabiya::internals::book::key;
use tabiya::{Book, ErrorKind, Game, Rules, Square};

fn after(mut game: Game, moves: &str) -> Game {
    game.play_moves(moves).unwrap();
    game
}

fn entry(key: u64, mv: &str, weight: u16) -> Vec<u8> {
    let square = |name| Square::from_name(name).unwrap().index() as u16;
    let promotion = ["", "n", "b", "r", "q"].iter().position(|&letter| letter == &mv[4..]).unwrap() as u16;
    let bits = promotion << 12 | square(&mv[..2]) << 6 | square(&mv[2..4]);
    [&key.to_be_bytes()[..], &bits.to_be_bytes(), &weight.to_be_bytes(), &[0; 4]].concat()
}

fn open(bytes: &[u8]) -> tabiya::Result<Book> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), bytes).unwrap();
    Book::open(file.path())
}

fn book_of(game: &Game, moves: &[(&str, u16)]) -> Book {
    open(&moves.iter().flat_map(|&(mv, weight)| entry(key(game), mv, weight)).collect::<Vec<_>>()).unwrap()
}

fn listed(book: &Book, game: &Game) -> String {
    let moves = book.moves(game).into_iter();
    moves.map(|m| format!("{} {}", game.san(m.mv).unwrap(), m.weight)).collect::<Vec<_>>().join(", ")
}

#[test]
fn keys_are_those_of_the_specification() {
    for (moves, expected) in [
        ("", 0x463b96181691fc9c),
        ("e4", 0x823c9b50fd114196),
        ("e4 d5", 0x0756b94461c50fb0),
        ("e4 d5 e5", 0x662fafb965db29d4),
        ("e4 d5 e5 f5", 0x22a48b5a8e47ff78),
        ("e4 d5 e5 f5 Ke2", 0x652a607ca3f242c1),
        ("e4 d5 e5 f5 Ke2 Kf7", 0x00fdd303c946bdd9),
        ("a4 b5 h4 b4 c4", 0x3c8123ea7b067637),
        ("a4 b5 h4 b4 c4 bxc3 Ra3", 0x5c3f9b829b279560),
    ] {
        let played = after(Game::new(), moves);
        assert_eq!((key(&played), key(&game(&played.fen()))), (expected, expected), "{moves}");
    }
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn keys_match_the_public_list() {
    let text = data_text("polyglot/zobrist.csv");
    let rows: Vec<_> = text.lines().filter_map(|row| row.strip_prefix("chess,")?.split_once(",0x")).collect();
    assert_eq!(rows.len(), 100);
    for (moves, hex) in rows {
        assert_eq!(key(&after(Game::new(), moves)), u128::from_str_radix(hex, 16).unwrap() as u64, "{moves}");
    }
}

#[test]
fn an_illegal_en_passant_capture_counts_in_the_key() {
    let pinned = after(game("4r1k1/3p4/8/4P3/8/8/8/4K3 b - -"), "d5");
    let free = after(game("6k1/3p4/8/4P3/8/8/8/4K3 b - -"), "d5");
    let en_passant_part = |played: &Game| key(played) ^ key(&game(&played.fen().replace("d6", "-")));
    assert_eq!(pinned.position().en_passant(), None);
    assert_ne!(en_passant_part(&free), 0);
    assert_eq!(en_passant_part(&pinned), en_passant_part(&free));
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn public_books_are_read() {
    let directory = data_path("polyglot");
    let book = Book::open(directory.join("performance.bin")).unwrap();
    assert_eq!(listed(&book, &Game::new()), "e4 1, d4 1, c4 1");
    assert_eq!(listed(&book, &after(Game::new(), "a4 h5 Ra3")), "");

    let trap = Book::open(directory.join("lasker-trap.bin")).unwrap();
    let promoting = game("rnbqk1nr/ppp2ppp/8/4P3/1BP5/8/PP2KpPP/RN1Q1BNR b kq - 1 7");
    assert_eq!(listed(&trap, &promoting), "fxg1=N+ 2");
}

#[test]
fn castling_is_told_from_a_rook_move() {
    let moves = [("e1h1", 2), ("e1a1", 1)];
    for (fen, expected) in [
        ("4k3/8/8/8/8/8/8/R3K2R w KQ -", "O-O 2, O-O-O 1"),
        ("3k4/8/8/8/8/8/4K3/4R3 w - -", "Rh1 2, Ra1 1"),
        ("4k3/8/8/8/8/8/8/R3K2R w - -", ""),
    ] {
        assert_eq!(listed(&book_of(&game(fen), &moves), &game(fen)), expected);
    }
    let standard = game("4k3/8/8/8/8/8/8/R3K2R w KQ -");
    assert_eq!(listed(&book_of(&standard, &[("e1g1", 1)]), &standard), "O-O 1");
    let shuffled = Game::from_fen("4k3/8/8/8/8/8/8/1R3K1R w KQ -", Rules::CHESS960).unwrap();
    let book = book_of(&shuffled, &[("f1h1", 3), ("f1g1", 2), ("f1b1", 1)]);
    assert_eq!(listed(&book, &shuffled), "O-O 3, Kg1 2, O-O-O 1");
}

#[test]
fn moves_are_legal_merged_and_chosen_by_weight() {
    let start = Game::new();
    let moves = [("a2a3", 0), ("d2d4", 1), ("e2e5", 9), ("a1a1", 9), ("e2e4", 2), ("e2e4", 1)];
    let book = book_of(&start, &moves);
    assert_eq!(listed(&book, &start), "e4 3, d4 1, a3 0");

    let [e4, d4, a3] = ["e4", "d4", "a3"].map(|text| start.parse_move(text).unwrap());
    let times = |mv| (0..400).filter(|&random| book.choose(&start, random, |_| true) == Some(mv)).count();
    assert_eq!([e4, d4, a3].map(times), [300, 100, 0]);
    assert_eq!(book.choose(&start, u64::MAX, |mv| mv != e4), Some(d4));
    assert_eq!(book.choose(&start, 0, |mv| mv == a3), None);
}

#[test]
fn comment_entries_are_passed_over() {
    let bytes = [&[0; 8][..], b"@PG@\n1.0", &entry(key(&Game::new()), "e2e4", 1)].concat();
    assert_eq!(listed(&open(&bytes).unwrap(), &Game::new()), "e4 1");
}

#[test]
fn empty_moves_and_the_unused_bit_are_ignored() {
    let start = Game::new();
    assert_eq!(listed(&book_of(&start, &[("a1a1", 5), ("a1a1", 5), ("e2e4", 1)]), &start), "e4 1");
    let mut bytes = entry(key(&start), "e2e4", 1);
    bytes[8] |= 0x80;
    assert_eq!(listed(&open(&bytes).unwrap(), &start), "e4 1");
}

#[test]
fn a_key_means_that_the_outer_rook_may_castle() {
    let [outer, inner] = ["H", "G"]
        .map(|file| Game::from_fen(&format!("4k3/8/8/8/8/8/8/4K1RR w {file} -"), Rules::CHESS960).unwrap());
    let book = book_of(&outer, &[("h1h2", 1)]);
    assert_eq!(key(&outer), key(&inner));
    assert_eq!([listed(&book, &outer), listed(&book, &inner)], ["Rh2 1", ""]);
}

#[test]
fn foreign_files_are_refused_with_the_cause() {
    let unsorted = [entry(2, "e2e4", 1), entry(1, "e2e4", 1)].concat();
    let nonsense = [entry(1, "e2e4", 1), entry(2, "a1h5", 1), entry(3, "e2e4q", 1)].concat();
    for (bytes, cause) in [
        (&unsorted[..], "entry 2 is not sorted"),
        (&unsorted[..20], "20 bytes"),
        (&nonsense, "not chess moves"),
        (b"", "no chess moves"),
        (&[0; 64], "no chess moves"),
        (b"[Event \"Final\"]\n", "no chess moves"),
    ] {
        let error = open(bytes).unwrap_err();
        assert!(error.kind() == ErrorKind::InvalidData && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn only_regular_files_are_opened() {
    let directory = tempfile::tempdir().unwrap();
    let message = |path: &Path| Book::open(path).unwrap_err().to_string();
    assert!(message(directory.path()).contains("is a directory"));
    let path = directory.path().join("book.bin");
    assert!(message(&path).contains("book.bin"));
    if cfg!(unix) {
        assert!(std::process::Command::new("mkfifo").arg(&path).status().unwrap().success());
        assert!(message(&path).contains("not a regular file"));
    }
}
