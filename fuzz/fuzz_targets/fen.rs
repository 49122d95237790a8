#![no_main]

use tabiya::Game;
use tabiya_fuzz::{accepted, all_rules, check_position};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for rules in all_rules() {
        accepted(Game::from_fen(text, rules)).inspect(check_position);
    }
});
