#![no_main]

use std::sync::LazyLock;

use tabiya::internals::eval::nnue::{Scales, Shape, Weights};
use tabiya::{Engine, Limits};
use tabiya_fuzz::{accepted, games};

static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    let engine = Engine::new().unwrap();
    engine.set_option("Hash", "1").unwrap();
    engine
});

/// A file with a right length and sum, whose shape, scales and weights come from the input.
fn well_formed(input: &[u8]) -> Option<Vec<u8>> {
    let ([width, mirrored, output_buckets, scales @ ..], rest) = input.split_first_chunk::<9>()?;
    let (king_map, pattern) = rest.split_first_chunk::<64>().filter(|(_, pattern)| !pattern.is_empty())?;
    let shape = Shape {
        width: Shape::WIDTH_STEP * usize::from(1 + width % 2),
        mirrored: mirrored % 2 == 1,
        king_map: king_map.map(|bucket| bucket % 2),
        output_buckets: usize::from(output_buckets % 34),
    };
    let scale = |index: usize| u16::from_le_bytes([scales[2 * index], scales[2 * index + 1]]).into();
    let byte = |index: usize| pattern[index % pattern.len()];
    let wide = |index: usize| i16::from_le_bytes([byte(index), byte(index + 1)]);
    let rows = shape.feature_rows() * shape.width;
    let weights = Weights {
        shape,
        scales: Scales { hidden: scale(0), output: scale(1), centipawns: scale(2) },
        hidden: pattern.repeat(rows.div_ceil(pattern.len()))[..rows].iter().map(|&byte| byte as i8).collect(),
        hidden_biases: (0..shape.width).map(wide).collect(),
        output: (1..=2 * shape.output_buckets * shape.width).map(wide).collect(),
        output_biases: (0..shape.output_buckets).map(|index| i32::from(wide(index)) << 16).collect(),
    };
    Some(weights.to_bytes())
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
