//! Positions, searches and options that have broken other engines. They run once for each protocol.

use std::collections::HashSet;

use tabiya::{Game, Outcome, Score};

use super::{Answer, Dialogue, MATE_IN_ONE, MATED, NO_WHITE_KING, STALEMATED, START};
use crate::common::{KIWIPETE, MOST_MOVES, data_path, game, random_game};
use crate::{option_command, position_commands};

fn first_moves(answer: &Answer) -> Vec<&str> {
    answer.thinking.iter().map(|line| line.moves[0].as_str()).collect()
}

/// Every move that the engine considers in a position.
fn root_moves(fen: &str) -> Vec<String> {
    let answer = Dialogue::new().set("MultiPV", "320").search(fen, "", 1);
    first_moves(&answer).into_iter().map(String::from).collect()
}

#[test]
fn a_refused_position_is_explained_and_nothing_is_searched_in_its_place() {
    let dialogue = Dialogue::new();
    for (fen, cause) in [
        (NO_WHITE_KING, "White has no king"),
        ("4k3/8/8/8/8/8/4R3/4K3 w - - 0 1", "in check"),
        ("startpos", "startpos"),
        ("", "FEN"),
    ] {
        let answer = dialogue.search(fen, "", 2);
        assert!(answer.errors[0].contains(cause), "{answer:?}");
        assert!(answer.best_move.is_none() && answer.thinking.is_empty(), "{answer:?}");
        assert_eq!(dialogue.search(MATE_IN_ONE, "", 2).played(), "a1a8");
    }
}

#[test]
fn odd_positions_are_played() {
    for fen in [
        "4k3/8/8/8/8/8/4P3/4K3 w KQkq - 0 1",
        "rnbqkbnr/pppppppp/8/8/4P3/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
        "4k3/8/8/8/8/8/8/4K3 w - - 0 1",
    ] {
        game(fen).parse_move(Dialogue::new().search(fen, "", 4).played()).unwrap();
    }
}

#[test]
fn each_of_218_moves_is_picked_once() {
    let moves = root_moves(MOST_MOVES);
    assert_eq!((moves.len(), moves.iter().collect::<HashSet<_>>().len()), (218, 218));
}

#[test]
fn untidy_fens_are_the_same_position() {
    let search = |fen: &str| Dialogue::new().search(fen, "", 4);
    let four_fields = KIWIPETE.strip_suffix(" 0 1").unwrap();
    for fen in [
        four_fields.into(),
        KIWIPETE.replace(' ', "  "),
        KIWIPETE.replace(' ', "\t"),
        format!("{four_fields} 0 0"),
        format!("{KIWIPETE}\r\n"),
        format!("{four_fields} bm Bxa6; id \"two moves deep\";"),
    ] {
        assert_eq!(search(&fen), search(KIWIPETE), "{fen}");
    }
    let board = KIWIPETE.split(' ').next().unwrap();
    assert_eq!(search(board), search(&format!("{board} w - - 0 1")));
}

#[test]
fn castling_must_not_expose_the_king() {
    let moves = root_moves("4k3/8/8/8/8/8/8/rR2K1N1 w Q - 0 1");
    let castles = |mv: &String| ["e1c1", "e1b1", "O-O-O"].contains(&mv.as_str());
    assert!(!moves.is_empty() && !moves.iter().any(castles), "{moves:?}");
    assert!(root_moves("4k3/8/8/8/8/8/8/R3K1N1 w Q - 0 1").iter().any(castles));
}

#[test]
fn an_en_passant_capture_that_was_never_legal_does_not_hide_a_repetition() {
    let fen = "6k1/1p2p1rp/rP1pR3/2pP1pP1/p1P2P1P/R5K1/8/8 b - - 0 1";
    let dialogue = Dialogue::new();
    let answer = dialogue.set("MultiPV", "99").search(fen, "h7h5 e6h6 g7h7 h6e6 h7g7 e6h6 g7h7 h6e6", 4);
    let repeating = answer.thinking.iter().rfind(|line| line.moves[0] == "h7g7").unwrap();
    assert_eq!((repeating.score, repeating.moves.len()), (Score::Centipawns(0), 1));
}

#[test]
fn a_mate_on_the_hundredth_ply_is_a_mate() {
    let answer = Dialogue::new().search("8/8/2p5/3b1K1k/4p3/4PpR1/5P2/8 w - - 99 113", "", 5);
    assert_eq!((answer.played(), answer.last().score), ("g3h3", Score::Mate(1)));
}

#[test]
fn being_mated_is_a_negative_mate() {
    let answer = Dialogue::new().search("7k/8/6K1/8/8/8/8/R7 b - - 0 1", "", 5);
    assert_eq!((answer.played(), answer.last().score), ("h8g8", Score::Mate(-1)));
}

#[test]
fn a_finished_game_has_no_move() {
    for fen in [MATED, STALEMATED] {
        let answer = Dialogue::new().search(fen, "", 5);
        assert!(answer.best_move.is_none() && answer.errors.is_empty(), "{answer:?}");
    }
}

#[test]
fn a_game_of_17697_plies_is_taken() {
    let moves = ["g1f3", "g8f6", "f3g1", "f6g8"].into_iter().cycle().take(17_696).chain(["e2e4"]);
    let moves = moves.collect::<Vec<_>>().join(" ");
    let mut game = Game::new();
    game.play_moves(&moves).unwrap();
    game.parse_move(Dialogue::new().search(START, &moves, 4).played()).unwrap();
}

#[test]
fn a_new_game_repeats_a_search_exactly() {
    let dialogue = Dialogue::new();
    let first = dialogue.search(KIWIPETE, "", 8);
    assert_ne!(dialogue.search(KIWIPETE, "", 8), first, "the hash table has no effect");
    assert_eq!(dialogue.send(crate::NEW_GAME).search(KIWIPETE, "", 8), first);
}

#[test]
fn reported_lines_are_legal_and_end_where_the_game_does() {
    let (dialogue, mut mates) = (Dialogue::new(), 0);
    for seed in 0..40 {
        let mut played = random_game(2 * seed, 20 + 5 * seed as usize);
        played.take_back();
        let answer = dialogue.search(&played.fen(), "", 6);
        assert_eq!(answer.played(), answer.last().moves[0]);
        for line in &answer.thinking {
            let mut game = game(&played.fen());
            for mv in &line.moves {
                assert_eq!(game.outcome(), None, "{} {line:?}", played.fen());
                game.play_moves(mv).unwrap();
            }
            if let Score::Mate(moves) = line.score {
                assert_eq!(game.outcome(), Some(Outcome::Checkmate), "{} {line:?}", played.fen());
                assert_eq!(line.moves.len() as i32, if moves > 0 { 2 * moves - 1 } else { -2 * moves });
                mates += 1;
            }
        }
    }
    assert!(mates > 0);
}

#[test]
fn a_bad_option_is_refused_and_the_old_value_stays() {
    let dialogue = Dialogue::new();
    dialogue.set("multipv", "2");
    for (name, value) in [
        ("Hash", "abc"),
        ("Hash", "0"),
        ("Hash", "1048576"),
        ("Hash", "99999999999999999999"),
        ("MultiPV", "-1"),
        ("Threads", ""),
        ("EvalFile", "no such file"),
        ("BookFile", "no such file"),
        ("Contempt", "10"),
    ] {
        let errors = Answer::of(&dialogue.ask(&option_command(name, value))).errors;
        assert!(errors.first().is_some_and(|error| error.contains(name)), "{name} {value}: {errors:?}");
    }
    assert_eq!(dialogue.search(START, "", 1).thinking.len(), 2);
}

#[test]
fn an_option_may_be_set_during_a_search() {
    let dialogue = Dialogue::new();
    dialogue.send(crate::ANALYSE).until_depth(3);
    dialogue.send(&option_command("Hash", "2")).send(&option_command("Threads", "2"));
    assert_eq!(Answer::of(&dialogue.ask(crate::END_ANALYSIS)).errors, [""; 0]);
    assert_eq!(dialogue.search(MATE_IN_ONE, "", 3).played(), "a1a8");
}

#[test]
fn a_book_move_from_e1_to_h1_by_a_rook_is_a_rook_move() {
    const E1_TO_H1: u16 = 4 << 6 | 7;
    for (fen, expected) in [("8/1k6/8/8/8/8/K7/4R3 w - - 0 1", "e1h1"), (KIWIPETE, "e1g1")] {
        let key = tabiya::internals::book::key(&game(fen));
        let entry = [&key.to_be_bytes()[..], &E1_TO_H1.to_be_bytes(), &1u16.to_be_bytes(), &[0; 4]].concat();
        let book = tempfile::Builder::new().prefix("my  book = ").tempfile().unwrap();
        std::fs::write(&book, entry).unwrap();
        let dialogue = Dialogue::new();
        dialogue.set("BookFile", book.path().to_str().unwrap());
        assert_ne!(dialogue.search(fen, "", 4).played(), expected);
        assert_eq!(dialogue.set("OwnBook", "1").search(fen, "", 4).played(), expected);
    }
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn a_tablebase_win_is_converted_in_time_or_scored_as_a_draw() {
    let tables = data_path("syzygy/3-4");
    let dialogue = Dialogue::new();
    dialogue.set("SyzygyPath", tables.to_str().unwrap());
    // The mate takes 27 plies.
    let rook_ending = |clock| format!("8/8/8/4k3/8/8/8/R3K3 w - - {clock} 100");
    let too_late = dialogue.search(&rook_ending(90), "", 4);
    assert_eq!(too_late.last().score, Score::Centipawns(0));
    assert!(too_late.last().tablebase_hits > 0);
    let mut game = game(&rook_ending(70));
    while game.outcome().is_none() {
        game.play_moves(dialogue.search(&game.fen(), "", 1).played()).unwrap();
    }
    assert_eq!(game.outcome(), Some(Outcome::Checkmate));
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn a_faulty_directory_or_table_is_reported_and_the_rest_are_used() {
    let tables = data_path("syzygy/3-4");
    let downloads = tempfile::tempdir().unwrap();
    let whole = |name| std::fs::read(tables.join(name)).unwrap();
    // Cut anywhere, cut at a size that a table can have, and at its full size with the end still blank.
    let blank_end = [&whole("KRvKP.rtbw")[..80_000], &vec![0; whole("KRvKP.rtbw").len() - 80_000]].concat();
    for (name, bytes) in [
        ("KQvKR.rtbw", &whole("KQvKR.rtbw")[..10_000]),
        ("KRvK.rtbz", &whole("KRvK.rtbz")[..4096 + 16]),
        ("KRvKP.rtbw", &blank_end),
    ] {
        std::fs::write(downloads.path().join(name), bytes).unwrap();
    }
    let path = std::env::join_paths([&downloads.path().join("absent"), downloads.path(), &tables]).unwrap();
    let dialogue = Dialogue::new();
    let lines = dialogue.ask(&crate::option_command("SyzygyPath", path.to_str().unwrap()));
    assert_eq!(lines.len(), 4, "{lines:?}");
    for (line, name) in lines.iter().zip(["absent", "KQvKR.rtbw", "KRvK.rtbz", "KRvKP.rtbw"]) {
        assert!(crate::is_error(line) && line.contains(name), "{line}");
    }
    for fen in ["8/8/8/4k3/8/8/8/R3K3 w", "7r/8/8/4k3/8/8/8/1Q2K3 w", "8/7p/8/4k3/8/8/8/R3K3 w"] {
        let answer = dialogue.search(fen, "", 2);
        assert!(answer.errors.is_empty() && answer.last().tablebase_hits > 0, "{answer:?}");
    }
    // Only a DTZ table knows that this win comes too late.
    let too_late = dialogue.search("8/8/8/4k3/8/8/8/R3K3 w - - 90 100", "", 2);
    assert_eq!(too_late.last().score, Score::Centipawns(0));
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn a_large_table_is_reported_once_when_a_search_finds_it_damaged() {
    let tables = data_path("syzygy/3-4");
    let directory = tempfile::tempdir().unwrap();
    std::fs::copy(tables.join("KRvK.rtbw"), directory.path().join("KRvK.rtbw")).unwrap();
    let mut magic_alone = std::fs::read(tables.join("KRvK.rtbz")).unwrap()[..4].to_vec();
    magic_alone.resize((1 << 20) + 16, 0);
    std::fs::write(directory.path().join("KRvK.rtbz"), magic_alone).unwrap();
    let dialogue = Dialogue::new();
    dialogue.set("SyzygyPath", directory.path().to_str().unwrap());
    let [first, second] = [(); 2].map(|()| dialogue.search("8/8/8/4k3/8/8/8/R3K3 w", "", 2));
    assert!(matches!(&first.errors[..], [error] if error.contains("KRvK.rtbz")), "{first:?}");
    assert!(first.best_move.is_some() && first.last().tablebase_hits > 0, "{first:?}");
    assert_eq!(second.errors, [""; 0]);
}

#[test]
fn unknown_commands_are_reported_on_one_short_line() {
    let dialogue = Dialogue::new();
    for line in ["hello", "héllo\u{2028}move e2e4\u{b}", "(a) {b} \"c\"", &"x".repeat(100_000)] {
        let lines = dialogue.ask(line);
        assert!(matches!(&lines[..], [error] if error.contains("unknown command")), "{lines:?}");
        assert!(lines[0].len() < 300 && !lines[0].contains(['\u{2028}', '\u{b}']));
    }
    assert_eq!(dialogue.search(MATE_IN_ONE, "", 2).played(), "a1a8");
}

#[test]
fn an_overlong_position_is_refused_like_any_other() {
    let dialogue = Dialogue::new();
    let padded = format!("{MATE_IN_ONE}{}", " ".repeat(tabiya::Protocol::MAX_LINE_BYTES));
    assert!(dialogue.protocol.send(&position_commands(&padded, "")).is_err());
    let answer = Answer::of(&crate::think(&dialogue, 2));
    assert!(answer.errors[0].contains("longer than the limit") && answer.best_move.is_none(), "{answer:?}");
}

#[test]
fn the_limit_on_length_holds_for_each_line_alone() {
    let blank_line = format!("{}\n", " ".repeat(tabiya::Protocol::MAX_LINE_BYTES));
    assert_eq!(Dialogue::new().ask(&blank_line.repeat(2)), [""; 0]);
}
