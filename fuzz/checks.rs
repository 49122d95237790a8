//! What the fuzz targets share. A panic anywhere is a finding, even one that the library catches.

use std::time::{Duration, Instant};

use tabiya::{Error, Game, Protocol, Rules};

/// Castling, en passant, promotions, Chess960, and many pieces that reach one square.
pub const POSITIONS: [&str; 5] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r3k2r/1P4P1/8/3pP3/8/2N3N1/1p4p1/R3K2R w KQkq d6 0 9",
    "r3k2r/1P4P1/8/8/3pP3/8/1p4p1/R3K2R b KQkq e3 99 65535",
    "1r4kr/p6p/8/8/8/8/P6P/RK5R w HAhb - 0 1",
    "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1",
];

pub fn games() -> [Game; POSITIONS.len()] {
    POSITIONS.map(|fen| Game::from_fen(fen, Rules::STANDARD).unwrap())
}

pub fn all_rules() -> [Rules; 4] {
    [Rules::STANDARD, Rules::CHESS960, Rules::STANDARD.strict(), Rules::CHESS960.strict()]
}

pub fn check_one_line(text: &str) {
    assert!(!text.contains(['\n', '\r', '\0']), "{text:?}");
}

/// The value, or nothing after an error whose message is one line.
pub fn accepted<T>(result: Result<T, Error>) -> Option<T> {
    result.inspect_err(|error| check_one_line(&error.to_string())).ok()
}

/// The position and each of its moves survive being written and read.
pub fn check_position(game: &Game) {
    let rules = if game.is_chess960() { Rules::CHESS960 } else { Rules::STANDARD };
    for fen in [game.fen(), game.shredder_fen()] {
        assert_eq!(Game::from_fen(&fen, rules).unwrap().fen(), game.fen());
    }
    let mut after = game.clone();
    for mv in game.legal_moves() {
        assert_eq!(game.parse_move(&game.san(mv).unwrap()), Ok(mv));
        assert_eq!(game.parse_move(&game.uci(mv)), Ok(mv));
        after.play(mv).unwrap();
        Game::from_fen(&after.fen(), rules).unwrap();
        after.take_back();
    }
}

/// Whether a line might open a file, or take more of the machine than a fuzzer has.
fn is_costly(line: &str) -> bool {
    let line = line.to_ascii_lowercase();
    let has_any = |words: &[&str]| words.iter().any(|word| line.contains(word));
    has_any(&["file", "path"])
        || has_any(&["hash", "threads", "memory", "cores"]) && line.matches(char::is_numeric).count() > 1
}

/// Sends the lines to a new protocol. However long its searches are, dropping it must not hang.
pub fn converse(greeting: &str, input: &[u8]) {
    const PATIENCE: Duration = Duration::from_millis(15);
    let protocol = Protocol::new(check_one_line).unwrap();
    let text = String::from_utf8_lossy(input);
    for line in [greeting].into_iter().chain(text.split(['\n', '\r']).filter(|line| !is_costly(line))) {
        accepted(protocol.send(line));
    }
    protocol.end_input();
    let started = Instant::now();
    while !protocol.has_ended() && started.elapsed() < PATIENCE {
        std::thread::sleep(Duration::from_micros(200));
    }
}
