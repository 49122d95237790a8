//! Positions, games and their notation.

mod common;

use common::{game, random_game};
use proptest::prelude::*;
use tabiya::{ErrorKind, Game, Outcome, Rules};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

fn san_moves(game: &Game) -> Vec<String> {
    game.legal_moves().into_iter().map(|mv| game.san(mv).unwrap()).collect()
}

#[test]
fn a_position_that_cannot_be_played_is_refused_with_the_cause() {
    for (fen, cause) in [
        ("4k3/8/8/8/8/8/8/8 w - - 0 1", "White has no king"),
        ("k3k3/8/8/8/8/8/8/4K3 w", "Black has 2 kings"),
        ("4k3/8/8/8/8/8/4R3/4K3 w - - 0 1", "not to move (Black) is in check"),
        ("8/8/8/8/8/8/4k3/4K3 w", "is in check"),
        ("P3k3/8/8/8/8/8/8/4K3 w", "pawn on the first or last rank, on a8"),
        ("startpos", "does not have 8 ranks"),
        (" ", "is empty"),
        ("4k4/8/8/8/8/8/8/4K3 w", "rank 8 of the FEN's board has more than 8"),
        ("4k3/7/8/8/8/8/8/4K3 w", "rank 7 of the FEN's board has 7 squares"),
        ("4k3/8/8/8/8/8/8/4X3 w", "'X'"),
        ("4k3/8/8/8/8/8/8/4K3 x", "side to move"),
        ("4k3/8/8/8/8/8/8/4K3 w XY", "castling field"),
        ("4k3/8/8/8/8/8/8/4K3 w - e9", "en passant"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1 1", "halfmove clock"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 99999999999", "move number"),
    ] {
        let error = Game::from_fen(fen, Rules::STANDARD).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidPosition);
        assert!(error.to_string().contains(cause), "{fen}: {error}");
    }
}

#[test]
fn what_cannot_apply_is_dropped_or_in_strict_mode_reported() {
    for (fen, read_as, cause) in [
        ("4k3/8/8/8/8/8/4P3/4K3 w KQkq - 0 1", "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1", "castle"),
        ("4k3/8/8/8/8/8/8/R2K3R w KQ - 0 1", "4k3/8/8/8/8/8/8/R2K3R w - - 0 1", "castle"),
        ("4k3/8/8/3P4/8/8/8/4K3 w - e6 0 1", "4k3/8/8/3P4/8/8/8/4K3 w - - 0 1", "en passant"),
        ("4k3/8/8/8/4P3/8/PPPPPPPP/4K3 w - - 0 1", "4k3/8/8/8/4P3/8/PPPPPPPP/4K3 w - - 0 1", "more pieces"),
    ] {
        assert_eq!(game(fen).fen(), read_as);
        assert!(Game::from_fen(fen, Rules::STANDARD.strict()).unwrap_err().to_string().contains(cause));
    }
    assert!(Game::from_fen("4k3/8/8/8/4P3/8/8/4K3 b - e3 0 1", Rules::STANDARD.strict()).is_ok());
}

#[test]
fn an_untidy_fen_reads_like_the_clean_one() {
    let four_fields = START.trim_end_matches(" 0 1");
    for fen in [
        four_fields.to_string(),
        START.replace(' ', "  "),
        START.replace(' ', "\t"),
        START.replace(' ', "\u{a0}"),
        START.replace("0 1", "0 0"),
        format!("\u{feff}{START}\r\n"),
        format!("{four_fields} bm e4; id \"a; b\";"),
        format!("{START} ;D1 20"),
        format!("\u{200b}{START}\x1a"),
        START.replace('-', "−"),
    ] {
        assert_eq!(game(&fen), Game::new(), "{fen}");
    }
    assert_eq!(game(START.split(' ').next().unwrap()).fen(), START.replace("KQkq", "-"));
}

#[test]
fn a_bad_move_in_a_list_is_named_and_nothing_is_played() {
    let mut game = game("4k3/P7/8/8/8/8/8/1N2KN2 w - - 0 1");
    let before = game.clone();
    for (moves, message) in [
        ("e1e2 e8e7 e2e4", "move 3 of the list: 'e2e4' is not a legal move"),
        ("a7a8", "move 1 of the list: 'a7a8' does not name the piece"),
        ("Ke2 Ke7 a8", "move 3 of the list: 'a8' does not name the piece"),
        ("Nd2", "'Nd2' is ambiguous"),
        ("hello", "'hello' is not a move"),
        ("a7a8k", "not a legal move"),
    ] {
        assert!(game.play_moves(moves).unwrap_err().to_string().contains(message), "{moves}");
        assert_eq!(game, before);
    }
}

#[test]
fn moves_are_read_as_people_write_them() {
    let game = game("r3k3/1P6/8/3pP3/8/8/8/4K1NR w - d6 0 1");
    for (texts, uci) in [
        (&["Nf3", "Ng1-f3", "Ng1–f3", "♘f3", "Nf3!?", "g1-f3", "Ngf3"][..], "g1f3"),
        (&["exd6", "exd6e.p.", "ed6", "e5xd6", "Pxd6"], "e5d6"),
        (&["bxa8=Q+", "bxa8Q", "b7a8Q", "bxa8(Q)"], "b7a8q"),
        (&["b8=B", "b8b"], "b7b8b"),
    ] {
        texts.iter().for_each(|text| assert_eq!(game.uci(game.parse_move(text).unwrap()), uci, "{text}"));
    }
}

#[test]
fn san_names_just_enough_of_the_origin() {
    let moves = san_moves(&game("8/7k/8/8/Q2Q4/8/Q7/7K w - - 0 1"));
    for text in ["Qa4c4", "Qdc4", "Q2c4", "Qd7+"] {
        assert_eq!(moves.contains(&text.to_string()), text != "Qd7+", "{text} in {moves:?}");
    }
}

#[test]
fn games_end_by_the_rules() {
    let repeating = "6k1/1p2p1rp/rP1pR3/2pP1pP1/p1P2P1P/R5K1/8/8 b - - 0 1";
    for (fen, moves, outcome) in [
        (repeating, "h5 Rh6 Rh7 Re6 Rg7 Rh6 Rh7 Re6 Rg7", Some(Outcome::Repetition)),
        (repeating, "h5 Rh6 Rh7 Re6 Rg7", None),
        ("4k3/3p4/8/4P3/8/8/8/4K3 b", "d5 Ke2 Ke7 Ke1 Ke8 Ke2 Ke7 Ke1 Ke8", None),
        ("8/8/2p5/3b1K1k/4p3/4PpR1/5P2/8 w - - 99 113", "Rh3", Some(Outcome::Checkmate)),
        ("8/8/2p5/3b1K1k/4p3/4PpR1/5P2/8 w - - 99 113", "Rg1", Some(Outcome::FiftyMoves)),
        ("7k/5Q2/8/8/8/8/8/K7 b", "", Some(Outcome::Stalemate)),
        ("7k/8/8/8/8/8/8/KN6 w", "", Some(Outcome::InsufficientMaterial)),
        ("b6k/8/8/8/8/8/8/KB6 w", "", Some(Outcome::InsufficientMaterial)),
        ("1b5k/8/8/8/8/8/8/KB6 w", "", None),
        ("7k/8/8/8/8/8/8/KNN5 w", "", None),
    ] {
        let mut game = game(fen);
        game.play_moves(moves).unwrap();
        assert_eq!(game.outcome(), outcome, "{fen} {moves}");
    }
}

#[test]
fn castling_in_chess960() {
    let chess960 = |fen| Game::from_fen(fen, Rules::CHESS960).unwrap();
    assert!(!san_moves(&chess960("4k3/8/8/8/8/8/8/rR2K1N1 w Q - 0 1")).contains(&"O-O-O".into()));
    assert_eq!(
        chess960("4k3/8/8/8/8/8/8/RR2K1RR w KQ - 0 1").shredder_fen(),
        "4k3/8/8/8/8/8/8/RR2K1RR w HA - 0 1"
    );
    assert_eq!(game("4k3/8/8/8/8/8/8/RR2K1RR w GA - 0 1").fen(), "4k3/8/8/8/8/8/8/RR2K1RR w GQ - 0 1");

    let mut king_stays = chess960("4k3/8/8/8/8/8/8/6KR w K - 0 1");
    assert_eq!(king_stays.uci(king_stays.parse_move("0-0").unwrap()), "g1h1");
    king_stays.play_moves("g1h1").unwrap();
    assert_eq!(king_stays.fen(), "4k3/8/8/8/8/8/8/5RK1 b - - 1 1");

    let standard = game("4k3/8/8/8/8/8/8/4K2R w K - 0 1");
    assert_eq!(standard.uci(standard.parse_move("O-O").unwrap()), "e1g1");
    assert!(standard.parse_move("e1h1").is_err());
}

#[test]
fn a_game_of_any_length_is_taken_back_to_its_start() {
    let mut game = Game::new();
    game.play_moves(&"Nf3 Nf6 Ng1 Ng8 ".repeat(17_000)).unwrap();
    assert_eq!(std::iter::from_fn(|| game.take_back()).count(), 68_000);
    assert_eq!(game, Game::new());
}

proptest! {
    #![proptest_config(common::seeded(300))]

    #[test]
    fn what_is_written_is_read_back(seed: u64, plies in 0..150usize) {
        let game = random_game(seed, plies);
        let rules = if game.is_chess960() { Rules::CHESS960 } else { Rules::STANDARD };
        for copy in [Game::from_fen(&game.fen(), rules), Game::from_fen(&game.shredder_fen(), rules), Game::from_setup(&game.to_setup(), rules)] {
            prop_assert_eq!(copy.unwrap().to_setup(), game.to_setup());
        }
        for mv in game.legal_moves() {
            prop_assert_eq!(game.parse_move(&game.uci(mv)), Ok(mv));
            prop_assert_eq!(game.parse_move(&game.san(mv).unwrap()), Ok(mv));
        }
    }

    #[test]
    fn a_damaged_fen_is_refused_or_playable(seed: u64, edits in proptest::collection::vec((0..70usize, "[kKqQrRpP1-8/ a-hé-]?"), 1..4)) {
        let mut symbols: Vec<String> = random_game(seed, 20).fen().chars().map(String::from).collect();
        for (place, text) in edits {
            let place = place % symbols.len();
            symbols[place] = text;
        }
        if let Ok(game) = Game::from_fen(&symbols.concat(), Rules::CHESS960) {
            prop_assert_eq!(Game::from_fen(&game.fen(), Rules::CHESS960).unwrap().perft(3), game.perft(3));
        }
    }
}
