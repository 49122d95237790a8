//! What a score means for the result of a game.
