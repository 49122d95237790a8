//! What the test programs share.
#![allow(dead_code, reason = "each test program uses a part")]

use std::path::PathBuf;

use tabiya::{Engine, Game, Limits, Line, Outcome, Rules, Score};

pub const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
pub const MOST_MOVES: &str = "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - -";
pub const QUEENS_ALL_ROUND: &str = "kBQQQQQQ/BR5Q/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - -";

/// A path among the public test files, for a test that does without them too.
pub fn optional_data_path(name: &str) -> Option<PathBuf> {
    let root = std::env::var_os("TABIYA_TEST_DATA").filter(|root| !root.is_empty())?;
    Some(PathBuf::from(root).join(name))
}

/// A path among the public test files, for a test with `#[ignore = "needs TABIYA_TEST_DATA"]`.
pub fn data_path(name: &str) -> PathBuf {
    optional_data_path(name).expect("TABIYA_TEST_DATA is not set")
}

pub fn data_text(name: &str) -> String {
    let path = data_path(name);
    let bytes = std::fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    String::from_utf8_lossy(&bytes).into_owned()
}

pub fn game(fen: &str) -> Game {
    Game::from_fen(fen, Rules::STANDARD).unwrap()
}

/// A game of up to `plies` random moves; odd seeds start from a position of Chess960.
pub fn random_game(seed: u64, plies: usize) -> Game {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut game = if seed % 2 == 1 {
        let start = cozy_chess::Board::double_chess960_startpos(random.u32(..960), random.u32(..960));
        Game::from_fen(&format!("{start:#}"), Rules::CHESS960).unwrap()
    } else {
        Game::new()
    };
    while game.moves().len() < plies && game.outcome().is_none() {
        game.play(random.choice(game.legal_moves()).unwrap()).unwrap();
    }
    game
}

pub fn engine_with(options: &[(&str, &str)]) -> Engine {
    let engine = Engine::new().unwrap();
    options.iter().for_each(|(name, value)| engine.set_option(name, value).unwrap());
    engine
}

/// The line is legal, stops where the game ends, and reaches any mate that it announces.
pub fn check_line(game: &Game, line: &Line) {
    let mut game = game.clone();
    for (index, &mv) in line.moves.iter().enumerate() {
        assert!(index == 0 || game.outcome().is_none(), "{line:?} goes on after the end");
        game.play(mv).unwrap();
    }
    assert_eq!(line.wdl.iter().sum::<u16>(), 1000);
    if let Score::Mate(moves) = line.score {
        assert_eq!(game.outcome(), Some(Outcome::Checkmate));
        assert_eq!(line.moves.len() as i32, if moves > 0 { 2 * moves - 1 } else { -2 * moves });
    }
}

/// Plays until the game ends; `engines` holds the first mover's, then the other's.
pub fn play_out(mut game: Game, engines: [&Engine; 2], limits: &Limits) -> Game {
    while game.outcome().is_none() {
        let report = engines[game.moves().len() % 2].search(&game, limits).unwrap();
        check_line(&game, &report.lines[0]);
        game.play(report.best_move().unwrap()).unwrap();
    }
    game
}

/// Property tests run the same cases every time, and under an emulator only the first of them.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    let cases = if std::env::var_os("TABIYA_C_RUNNER").is_some() { cases.div_ceil(6) } else { cases };
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
