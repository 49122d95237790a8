//! The knowledge of endings, against the Syzygy tables and in searches.

mod common;

use std::collections::BTreeMap;

use common::{data_path, engine_with, game, play_out};
use fastrand::Rng;
use tabiya::internals::chess::{Bitboard, Position};
use tabiya::internals::eval::classical::evaluate_once;
use tabiya::internals::eval::endgame::{FULL_SCALE, Verdict, adjust, scale, verdict};
use tabiya::{Color, Engine, Limits, Outcome, Piece, PieceKind, Rules, Score, Setup, Tablebases, Wdl};

const TABLES: &str = "syzygy/3-4";
/// The score from which a position reads as a win.
const DECISIVE: i32 = 75;

fn tables() -> Tablebases {
    Tablebases::open(data_path(TABLES).to_str().unwrap()).unwrap()
}

/// The men of every ending that has a table, such as "KRkn".
fn endings() -> Vec<String> {
    let paths = std::fs::read_dir(data_path(TABLES)).unwrap().map(|entry| entry.unwrap().path());
    let men =
        |name: &str| name.split_once('v').map(|(white, black)| white.to_string() + &black.to_lowercase());
    let mut endings: Vec<_> =
        paths.filter_map(|path| men(path.file_name()?.to_str()?.strip_suffix(".rtbw")?)).collect();
    endings.sort();
    endings
}

fn placed(men: &str, squares: &[usize], side_to_move: Color) -> Option<Position> {
    let mut setup = Setup::default();
    setup.side_to_move = side_to_move;
    for (man, &square) in men.chars().zip(squares) {
        if setup.board[square].replace(Piece::from_letter(man)?).is_some() {
            return None;
        }
    }
    Position::from_setup(&setup, Rules::STANDARD).ok()
}

/// With the first man, a king, on any of `firsts`.
fn all_positions(men: &str, firsts: Bitboard) -> impl Iterator<Item = Position> {
    firsts.flat_map(move |first| {
        (0..2usize << (6 * (men.len() - 1))).filter_map(move |number| {
            let squares = [first.index(), number >> 1 & 63, number >> 7 & 63, number >> 13];
            placed(men, &squares, Color::ALL[number & 1])
        })
    })
}

fn swap_colours(men: &str) -> String {
    men.chars().map(|man| char::from(man as u8 ^ b' ')).collect()
}

/// With either colour as the stronger side. Every other position is crowded into a corner, where the exceptions are.
fn sampled(men: &str, count: usize) -> impl Iterator<Item = Position> {
    let (mut random, men) = (Rng::with_seed(1), [men.to_string(), swap_colours(men)]);
    let next = move || {
        let (reach, mirror) = (if random.bool() { 8 } else { 4 }, [0, 7, 56, 63][random.usize(..4)]);
        let squares = [(); 4].map(|()| (8 * random.usize(..reach) + random.usize(..reach)) ^ mirror);
        placed(&men[random.usize(..2)], &squares, Color::ALL[random.usize(..2)])
    };
    std::iter::repeat_with(next).flatten().take(count)
}

fn truth(tables: &Tablebases, position: &Position) -> Verdict {
    match tables.wdl(position).unwrap() {
        Wdl::Win => Verdict::Win(position.side_to_move()),
        Wdl::Loss => Verdict::Win(!position.side_to_move()),
        _ => Verdict::Draw,
    }
}

/// Checks every verdict, and counts them.
fn check_verdicts(tables: &Tablebases, positions: impl Iterator<Item = Position>) -> usize {
    let judged = positions.filter_map(|position| Some((verdict(&position)?, position)));
    judged.map(|(verdict, position)| assert_eq!(verdict, truth(tables, &position), "{position:?}")).count()
}

fn engines() -> Vec<Engine> {
    let evaluations: &[&str] =
        if cfg!(feature = "network") { &["nnue", "classical"] } else { &["classical"] };
    evaluations.iter().map(|evaluation| engine_with(&[("Evaluation", evaluation), ("Hash", "2")])).collect()
}

/// For White.
fn searched(engine: &Engine, fen: &str) -> i32 {
    let game = game(fen);
    engine.reset().unwrap();
    let score = match engine.search(&game, &Limits::nodes(100_000)).unwrap().lines[0].score {
        Score::Centipawns(centipawns) => centipawns,
        Score::Mate(moves) => moves.signum() * 30_000,
    };
    if game.side_to_move() == Color::White { score } else { -score }
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn king_and_pawn_against_king_is_exact() {
    let tables = tables();
    for men in ["KPk", "Kkp"] {
        assert_eq!(check_verdicts(&tables, all_positions(men, Bitboard::FULL)), 331_352);
    }
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn every_verdict_is_that_of_the_tables() {
    let tables = tables();
    let has_verdicts = |men: &String| check_verdicts(&tables, sampled(men, 10_000)) > 0;
    let known: Vec<_> = endings().into_iter().filter(has_verdicts).collect();
    assert_eq!(known, ["KBBk", "KBPk", "KBk", "KBkb", "KBkn", "KNNk", "KNk", "KNkn", "KPPk", "KPk"]);
}

#[test]
#[ignore = "takes a minute"]
fn slow_every_verdict_on_four_men_is_that_of_the_tables() {
    let tables = tables();
    for men in ["KBBk", "KBPk", "KBkb", "KBkn", "KNNk", "KNkn", "KPPk"] {
        // The rest are mirror images, of which the sampled test has some.
        let kings = Bitboard(if men.contains('P') { 0x0f0f_0f0f_0f0f_0f0f } else { 0x080c_0e0f });
        let verdicts = check_verdicts(&tables, all_positions(men, kings));
        println!("{men}: {verdicts} verdicts");
        assert!(verdicts > 0);
    }
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn no_score_of_a_won_position_becomes_a_draw() {
    let tables = tables();
    for position in endings().iter().flat_map(|men| sampled(men, 2_000)) {
        if truth(&tables, &position) != Verdict::Draw {
            for score in [i32::MIN, -300, -1, 1, 300, i32::MAX] {
                assert_ne!(adjust(&position, score), 0, "{position:?}");
            }
        }
    }
}

/// Wins by a capture or a check that is at hand are the search's to find, so only the defender's turn counts.
#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn where_a_lead_is_scaled_down_it_seldom_wins() {
    let tables = tables();
    let mut counts = BTreeMap::<(String, i32), [usize; 2]>::new();
    for men in endings() {
        for position in sampled(&men, 20_000).filter(|position| !position.in_check()) {
            let leader = !position.side_to_move();
            let scale = scale(&position, leader);
            if scale < FULL_SCALE && verdict(&position).is_none() {
                let [wins, all] = counts.entry((men.clone(), scale)).or_default();
                *wins += usize::from(truth(&tables, &position) == Verdict::Win(leader));
                *all += 1;
            }
        }
    }
    for ((men, scale), [wins, all]) in &counts {
        let most_percent = if *scale < FULL_SCALE / 2 { 2 } else { 10 };
        assert!(wins * 100 <= all * most_percent, "{men} at {scale}: {wins} wins in {all}");
    }
}

#[test]
fn certain_draws_score_nothing() {
    for fen in [
        "8/7k/8/8/6K1/4N3/5N2/8 w",
        "7k/8/6KP/8/8/3B4/8/8 w",
        "7k/8/6KP/7P/8/3B4/8/8 w",
        "7k/8/8/7P/8/3B1B2/4K3/8 w",
        "8/8/4b3/8/8/p1k5/8/1K6 b",
        "k7/8/8/P7/8/2B1K3/8/8 w",
        "k7/8/P7/8/8/2B1K3/8/8 b",
        "7k/8/8/7P/8/3BKB2/8/8 w",
        "8/8/8/3k4/8/8/3P4/3K4 w",
        "8/8/4k3/8/4K3/4P3/8/8 w",
    ] {
        assert_eq!(evaluate_once(game(fen).position()), 0, "{fen}");
        for engine in engines() {
            assert_eq!(engine.evaluate(&game(fen)), Ok(0), "{fen}");
            assert_eq!(searched(&engine, fen), 0, "{fen}");
        }
    }
}

#[test]
fn fortresses_and_book_draws_do_not_read_as_wins() {
    for engine in engines() {
        for (name, fen) in [
            ("the wrong bishop against pawns", "7k/8/1p4KP/8/8/3B4/8/8 w"),
            ("the wrong bishop and doubled pawns against a pawn", "7k/1p6/6KP/7P/8/3B4/8/8 b"),
            ("a knight and a rook's pawn on the seventh", "k7/P7/2N5/8/8/4K3/8/8 b"),
            ("a bishop shut in by its pawn", "8/Bk6/1P6/8/8/4K3/8/8 w"),
            ("a bishop's pawn against a queen", "6K1/8/8/4Q3/8/8/2p5/1k6 w"),
            ("a rook's pawn against a queen", "6K1/8/8/3Q4/8/8/p7/1k6 w"),
            ("a bishop against a rook", "8/8/3kb3/8/3K4/8/8/R7 w"),
            ("a knight against a rook", "8/8/3kn3/8/8/3K4/8/R7 w"),
            ("a rook against rook and bishop", "8/4r3/3k4/8/3KB3/8/8/R7 w"),
            ("a rook against rook and knight", "8/4r3/3k4/8/3K4/3N4/8/R7 w"),
            ("a bishop against two minor pieces", "8/4b3/3k4/8/3K4/3NB3/8/8 w"),
            ("Philidor's defence", "4k3/R7/7r/3KP3/8/8/8/8 w"),
            ("a rook and a pawn against a queen", "6k1/6p1/5r2/8/4K3/8/1Q6/8 w"),
            ("a blockade against bishop and pawn", "8/8/3k4/3P4/2K1B3/7n/8/8 w"),
            ("opposite bishops", "8/4bpk1/6p1/8/7P/3B1PP1/6K1/8 w"),
        ] {
            let score = searched(&engine, fen);
            assert!(score.abs() < DECISIVE, "{name}: {score} by {:?}", engine.option("Evaluation"));
        }
    }
}

#[test]
fn the_wins_beside_them_still_read_as_wins() {
    for engine in engines() {
        for (name, fen) in [
            ("the right bishop", "7k/8/6KP/8/8/4B3/8/8 w"),
            ("the wrong bishop, with the king shut out", "5k2/7B/5K1P/8/8/8/8/8 w"),
            ("a mate with two knights", "7k/4N3/6K1/4N3/8/8/8/8 w"),
            ("the opposition", "8/8/4k3/8/4K3/4P3/8/8 b"),
            ("a queen against a rook's pawn, with the king near", "8/8/8/1K1Q4/8/8/p7/1k6 w"),
            ("a queen against a knight's pawn", "6K1/8/8/4Q3/8/8/1p6/2k5 w"),
            ("a rook against a bishop in the wrong corner", "5bk1/8/6K1/8/8/8/8/R7 w"),
            ("a rook against a knight that is cut off", "3n4/4R3/8/8/8/2K5/8/4k3 b"),
            ("Lucena's position", "1K1k4/1P6/8/8/8/8/r7/2R5 w"),
        ] {
            let score = searched(&engine, fen);
            assert!(score >= DECISIVE, "{name}: {score} by {:?}", engine.option("Evaluation"));
        }
    }
}

#[test]
fn a_shallow_search_converts_a_won_pawn_ending() {
    let is_won = |position: &Position| verdict(position) == Some(Verdict::Win(position.side_to_move()));
    for engine in engines() {
        for position in sampled("KPk", 60).filter(is_won) {
            let start = tabiya::Game::from_position(position.clone(), false);
            let end = play_out(start, [&engine; 2], &Limits::nodes(3_000));
            assert_eq!(end.outcome(), Some(Outcome::Checkmate), "{position:?}");
        }
    }
}

#[test]
fn middlegames_are_left_alone_and_mirror_images_are_alike() {
    let mut changed = 0;
    for position in (0..100).flat_map(|seed| common::random_game(2 * seed, 400).positions().to_vec()) {
        let mut setup = Setup::default();
        setup.side_to_move = !position.side_to_move();
        for square in Bitboard::FULL {
            let piece = position.piece_on(square).map(|piece| Piece::new(!piece.color(), piece.kind()));
            setup.board[63 - square.index()] = piece;
        }
        let turned = Position::from_setup(&setup, Rules::STANDARD).unwrap();
        let is_middlegame = position.occupied().len() - position.of_kind(PieceKind::Pawn).len() > 8;
        for score in [-400, 400] {
            assert_eq!(adjust(&position, score), adjust(&turned, score), "{position:?}");
            assert!(!is_middlegame || adjust(&position, score) == score, "{position:?}");
            changed += usize::from(adjust(&position, score) != score);
        }
    }
    assert!(changed > 100);
}
