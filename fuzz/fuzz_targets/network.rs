#![no_main]

use std::sync::LazyLock;

use tabiya::internals::eval::nnue::{Calibration, HEADER_BYTES, Header, Kind, Shape};
use tabiya::internals::eval::win_model::WinModel;
use tabiya::{Engine, Limits};
use tabiya_fuzz::{accepted, games};

static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    let engine = Engine::new().unwrap();
    engine.set_option("Hash", "1").unwrap();
    engine
});

/// A file with a right length and sum, whose shape, scales and weights come from the input.
fn well_formed(input: &[u8]) -> Option<Vec<u8>> {
    let ([width, mirrored, output_buckets, scales @ ..], rest) = input.split_first_chunk::<15>()?;
    let (king_map, pattern) = rest.split_first_chunk::<64>().filter(|(_, pattern)| !pattern.is_empty())?;
    let shape = Shape {
        width: Shape::WIDTH_STEP * usize::from(1 + width % 2),
        mirrored: mirrored % 2 == 1,
        king_map: king_map.map(|bucket| bucket % 2),
        output_buckets: usize::from(output_buckets % 34),
    };
    let scale = |index: usize| u16::from_le_bytes([scales[2 * index], scales[2 * index + 1]]);
    let curve = |first: usize| [first, first + 1].map(|index| f64::from(scale(index)) / 10.0);
    let calibration = Calibration {
        search_percent: scale(1),
        win_model: WinModel { midpoint: curve(2), spread: curve(4) },
    };
    let header =
        Header { kind: Kind::Deep, shape, centipawns: scale(0), calibration, schooling: Default::default() };
    let length = header.file_bytes() - HEADER_BYTES;
    Some(header.seal(&pattern.repeat(length.div_ceil(pattern.len()))[..length]))
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    accepted(ENGINE.load_network(input));
    if well_formed(input).and_then(|file| accepted(ENGINE.load_network(&file))).is_some() {
        let games = games();
        let game = &games[input.len() % games.len()];
        assert!(ENGINE.evaluate(game).unwrap().abs() <= 19_000);
        assert!(ENGINE.search(game, &Limits::nodes(300)).unwrap().best_move().is_some());
    }
});
