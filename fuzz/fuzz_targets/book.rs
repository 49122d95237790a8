#![no_main]

use tabiya::Book;
use tabiya::internals::book::key;
use tabiya_fuzz::{accepted, games};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    accepted(Book::from_bytes(input));
    // No fuzzer would guess a position's key, so the first byte of an entry chooses one.
    let (games, mut entries) = (games(), input.as_chunks::<16>().0.to_vec());
    for entry in &mut entries {
        if let Some(game) = games.get(usize::from(entry[0] % 8)) {
            entry[..8].copy_from_slice(&key(game).to_be_bytes());
        }
    }
    entries.sort_unstable();
    let Some(book) = accepted(Book::from_bytes(entries.as_flattened())) else { return };
    for game in &games {
        let moves = book.moves(game);
        assert!(moves.iter().all(|choice| game.legal_moves().contains(&choice.mv)));
        let chosen = book.choose(game, input.len() as u64, |_| true);
        assert_eq!(chosen.is_some(), moves.iter().any(|choice| choice.weight > 0));
    }
});
