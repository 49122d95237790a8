#![no_main]

use tabiya::Reader;
use tabiya_fuzz::{accepted, all_rules};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (mut reader, rules) = (Reader::new(input), all_rules()[input.len() % 4]);
    while let Some(record) = reader.next_epd(rules) {
        let Some(record) = accepted(record) else { continue };
        accepted(record.mate());
        for (opcode, _) in record.operations() {
            assert!(record.operand(opcode).is_some());
            if let Some(first) = accepted(record.moves(opcode)).and_then(|moves| moves.first().copied()) {
                assert!(record.game().legal_moves().contains(&first));
            }
        }
    }
});
