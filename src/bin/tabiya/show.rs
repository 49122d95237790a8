//! Scores and lines as text and as JSON.

use anyhow::Result;
use serde_json::{Value, json};
use tabiya::{Color, Game, Move, Score};

/// Turns a score for `side` into one for White.
pub fn for_white(score: Score, side: Color) -> Score {
    match (score, side) {
        (_, Color::White) => score,
        (Score::Centipawns(centipawns), Color::Black) => Score::Centipawns(-centipawns),
        (Score::Mate(moves), Color::Black) => Score::Mate(-moves),
    }
}

pub fn score_json(score: Score) -> Value {
    match score {
        Score::Centipawns(centipawns) => json!({ "cp": centipawns }),
        Score::Mate(moves) => json!({ "mate": moves }),
    }
}

/// Moves that follow one another, in SAN.
pub fn san_line(game: &Game, moves: &[Move]) -> Result<Vec<String>> {
    let mut game = Game::from_position(game.position().clone(), game.is_chess960());
    let mut play = |&mv| game.san(mv).and_then(|san| game.play(mv).map(|()| san));
    Ok(moves.iter().map(&mut play).collect::<Result<_, _>>()?)
}

/// Plies since the start of a game that had all of its moves.
pub fn ply_number(game: &Game) -> usize {
    2 * usize::from(game.position().fullmove_number() - 1) + usize::from(game.side_to_move() == Color::Black)
}

/// Such as `12.` or `12...`.
pub fn move_number(ply: usize) -> String {
    format!("{}{}", ply / 2 + 1, if ply.is_multiple_of(2) { "." } else { "..." })
}
