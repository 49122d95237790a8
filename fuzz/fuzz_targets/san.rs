#![no_main]

use tabiya_fuzz::{accepted, check_position, games};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for mut game in games() {
        if let Some(mv) = accepted(game.parse_move(text)) {
            assert!(game.legal_moves().contains(&mv));
        }
        match accepted(game.play_moves(text)) {
            None => assert!(game.moves().is_empty()),
            Some(()) if !game.moves().is_empty() => check_position(&game),
            Some(()) => {}
        }
    }
});
