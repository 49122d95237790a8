//! The neural evaluation against its plain definition, and the refusal of bad network files.

mod common;

use std::path::Path;

use proptest::prelude::*;
use tabiya::internals::chess::Position;
use tabiya::internals::cpu::Cpu;
use tabiya::internals::eval::nnue::{Accumulators, FEATURES, MAX_SCORE, Network, Scales, Shape, Weights};
use tabiya::{Color, ErrorKind, Game, Rules, with_tier};

const FULL_BOARD: &str = "knnnnnnn/pppppppp/pppppppp/pppppppp/PPPPPPPP/PPPPPPPP/PPPPPPPP/NNNNNNNK w - -";
const CASTLING_IN_PLACE: &str = "1rk4r/8/8/8/8/8/8/R4KR1 w AGbh -";
const SPECIAL_PAWN_MOVES: &str = "r3k2r/1P4P1/8/2pP4/8/8/1p4p1/R3K2R w KQkq c6";
const DEPTH: usize = 12;

/// A network of a random shape, with weights up to `spread`.
fn random_weights(seed: u64, spread: i16) -> Weights {
    let mut random = fastrand::Rng::with_seed(seed);
    let buckets = random.u8(1..=3);
    let shape = Shape {
        width: Shape::WIDTH_STEP * random.usize(1..=3),
        mirrored: random.bool(),
        king_map: std::array::from_fn(|_| random.u8(..buckets)),
        output_buckets: random.usize(1..=Shape::MAX_BUCKETS),
    };
    let mut rows = |count: usize| -> Vec<i16> {
        (0..count * shape.width).map(|_| random.i16(-spread - 1..=spread)).collect()
    };
    Weights {
        shape,
        scales: Scales { hidden: spread.max(255) as u32, output: 64, centipawns: 200 },
        hidden: rows(shape.feature_rows()).into_iter().map(|weight| weight as i8).collect(),
        hidden_biases: rows(1),
        output: rows(2 * shape.output_buckets),
        output_biases: (0..shape.output_buckets).map(|_| random.i32(..) >> spread.leading_zeros()).collect(),
    }
}

/// The evaluation as docs/network.md defines it, sharing no code with the library's.
fn by_definition(weights: &Weights, position: &Position) -> i32 {
    let (Shape { width, mirrored, king_map, output_buckets }, scales) = (weights.shape, weights.scales);
    let bucket = (position.occupied().len().min(32) - 1) * output_buckets / 32;
    let mut total = weights.output_biases[bucket];
    for (half, side) in [position.side_to_move(), !position.side_to_move()].into_iter().enumerate() {
        let king = position.king(side);
        let flips =
            if side == Color::Black { 56 } else { 0 } | if mirrored && king.file() > 3 { 7 } else { 0 };
        let first_row = usize::from(king_map[king.index() ^ flips]) * FEATURES;
        let mut sums = weights.hidden_biases.clone();
        for square in position.occupied() {
            let piece = position.piece_on(square).unwrap();
            let row = 128 * piece.kind() as usize
                + 64 * usize::from(piece.color() != side)
                + (square.index() ^ flips);
            for (sum, weight) in sums.iter_mut().zip(&weights.hidden[(first_row + row) * width..]) {
                *sum = sum.wrapping_add((*weight).into());
            }
        }
        for (sum, weight) in sums.into_iter().zip(&weights.output[(2 * bucket + half) * width..]) {
            let value = sum.clamp(0, scales.hidden as i16);
            total = total.wrapping_add(i32::from(value.wrapping_mul(*weight)) * i32::from(value));
        }
    }
    let unit = f64::from(scales.centipawns) / (f64::from(scales.hidden).powi(2) * f64::from(scales.output));
    ((f64::from(total) * unit) as i32).clamp(-MAX_SCORE, MAX_SCORE)
}

/// One set of accumulators for each tier, all taken through the same moves.
struct Walker {
    weights: Weights,
    tiers: Vec<(Cpu, Accumulators)>,
    random: fastrand::Rng,
}

impl Walker {
    fn new(seed: u64, spread: i16) -> Walker {
        let weights = random_weights(seed, spread);
        let network = Network::from_bytes(&weights.to_bytes()).unwrap();
        let tiers = Cpu::available().map(|cpu| (cpu, Accumulators::new(network.clone(), DEPTH).unwrap()));
        Walker { weights, tiers: tiers.collect(), random: fastrand::Rng::with_seed(seed) }
    }

    fn each(&mut self, action: impl Fn(&mut Accumulators)) {
        self.tiers.iter_mut().for_each(|(_, accumulators)| action(accumulators));
    }

    fn check(&mut self, position: &Position) {
        let expected = by_definition(&self.weights, position);
        for (cpu, accumulators) in &mut self.tiers {
            let score = with_tier!(*cpu, |tier| accumulators.evaluate(tier, position));
            assert_eq!(score, expected, "{} in {position:?}", cpu.name());
        }
    }

    /// Tries every move of the root, and below it wanders as a search does: it branches, passes, and
    /// evaluates only some nodes, before or after their children.
    fn walk(&mut self, game: &Game, ply: usize) {
        if self.random.u8(..4) == 0 {
            self.check(game.position());
        }
        let mut moves = game.legal_moves().to_vec();
        self.random.shuffle(&mut moves);
        if ply > 0 {
            moves.truncate(if ply < DEPTH { [0, 1, 1, 1, 2][self.random.usize(..5)] } else { 0 });
        }
        for &mv in &moves {
            let mut next = game.clone();
            next.play(mv).unwrap();
            self.each(|accumulators| accumulators.push(game.position(), mv));
            self.walk(&next, ply + 1);
            self.each(Accumulators::pop);
        }
        if moves.is_empty() || self.random.bool() {
            self.check(game.position());
        }
        if !game.position().in_check() && self.random.u8(..8) == 0 {
            self.check_after_null_move(game.position(), ply);
        }
    }

    fn check_after_null_move(&mut self, position: &Position, ply: usize) {
        let mut passed = position.clone();
        passed.pass();
        let reply = self.random.choice(passed.legal_moves().to_vec()).filter(|_| ply < DEPTH);
        if let Some(mv) = reply {
            self.each(|accumulators| accumulators.push(&passed, mv));
            self.check(&passed.after(mv));
            self.each(Accumulators::pop);
        }
        self.check(&passed);
    }

    fn walk_from(&mut self, game: &Game) {
        self.each(Accumulators::reset);
        self.walk(game, 0);
    }
}

proptest! {
    #![proptest_config(common::seeded(24))]

    #[test]
    fn every_tier_follows_the_definition_through_random_games(seed: u64, spread in prop_oneof![Just(40), Just(i16::MAX)]) {
        let mut walker = Walker::new(seed, spread);
        for (game_seed, plies) in [0, 12, 30, 80, 200].into_iter().enumerate() {
            walker.walk_from(&common::random_game(seed ^ game_seed as u64, plies));
        }
    }
}

#[test]
fn crowded_boards_and_special_moves_follow_the_definition() {
    for (seed, spread) in [40, 40, 40, 2000, i16::MAX].into_iter().enumerate() {
        let mut walker = Walker::new(seed as u64, spread);
        for fen in [FULL_BOARD, SPECIAL_PAWN_MOVES, common::KIWIPETE, common::QUEENS_ALL_ROUND] {
            walker.walk_from(&common::game(fen));
        }
        walker.walk_from(&Game::from_fen(CASTLING_IN_PLACE, Rules::CHESS960).unwrap());
    }
}

#[test]
fn extreme_weights_and_scales_are_clamped() {
    for (weight, bias, score) in [(i16::MAX, i32::MAX / 2, MAX_SCORE), (i16::MIN, i32::MIN / 2, -MAX_SCORE)] {
        let mut weights = random_weights(0, 1);
        weights.hidden.fill((weight >> 8) as i8);
        weights.hidden_biases.fill(weight);
        weights.output.fill(weight);
        weights.output_biases.fill(bias);
        weights.scales = Scales { hidden: 1, output: 1, centipawns: i16::MAX as u32 };
        assert_eq!(evaluate(Network::from_bytes(&weights.to_bytes()).unwrap(), FULL_BOARD), score);
    }
}

fn evaluate(network: Network, fen: &str) -> i32 {
    let mut accumulators = Accumulators::new(network, 0).unwrap();
    with_tier!(Cpu::best(), |tier| accumulators.evaluate(tier, common::game(fen).position()))
}

#[test]
fn the_embedded_network_is_the_sound_file_and_knows_material() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("networks/default.nnue");
    assert!(path.metadata().unwrap().len() <= 1_000_000);
    let checked = Network::from_file(&path).unwrap();
    assert_eq!(Network::embedded().is_some(), cfg!(feature = "network"));
    for (fen, expected) in [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - -", -50..100),
        ("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - -", 400..3000),
        ("r1bqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b - -", -1500..-200),
        ("8/8/3k4/8/8/3K4/8/7R w - -", 200..3000),
    ] {
        let score = evaluate(checked.clone(), fen);
        assert!(expected.contains(&score), "{score} for {fen}");
        assert!(Network::embedded().is_none_or(|embedded| evaluate(embedded, fen) == score));
    }
}

#[test]
fn bytes_load_at_any_alignment() {
    let weights = random_weights(1, 40);
    let shifted = [&[0][..], &weights.to_bytes()].concat();
    let expected = by_definition(&weights, common::game(common::KIWIPETE).position());
    assert_eq!(evaluate(Network::from_bytes(&shifted[1..]).unwrap(), common::KIWIPETE), expected);
}

#[track_caller]
fn assert_refused(result: tabiya::Result<Network>, kind: ErrorKind, cause: &str) {
    let error = result.unwrap_err();
    assert_eq!(error.kind(), kind, "{error}");
    assert!(error.to_string().contains(cause), "{error}");
}

#[test]
fn bad_bytes_are_refused_with_the_cause() {
    let good = random_weights(2, 40).to_bytes();
    let with = |at: usize, byte: u8| [&good[..at], &[byte], &good[at + 1..]].concat();
    for (bytes, cause) in [
        (vec![], "empty"),
        (b"[Event \"?\"]".to_vec(), "not a Tabiya network"),
        (good[..5].to_vec(), "truncated"),
        (good[..127].to_vec(), "truncated"),
        (good[..good.len() - 1].to_vec(), "truncated"),
        ([&good[..], &[0]].concat(), "too long"),
        (with(8, 2), "version 2"),
        (with(16, 1), "width"),
        (with(19, 255), "width"),
        (with(24, 0), "0 output buckets"),
        (with(32, 0), "a scale is 0"),
        (with(64, 255), "256 king buckets"),
        (with(5000, !good[5000]), "checksum"),
    ] {
        assert_refused(Network::from_bytes(&bytes), ErrorKind::InvalidData, cause);
    }
    for at in (0..128).chain([good.len() - 1]) {
        assert!(Network::from_bytes(&with(at, good[at] ^ 1)).is_err(), "byte {at}");
    }
}

#[test]
fn bad_files_are_refused_with_their_names() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("mine.nnue");
    assert_refused(Network::from_file(&path), ErrorKind::Io, "mine.nnue");
    assert_refused(Network::from_file(directory.path()), ErrorKind::Io, "a directory");
    std::fs::write(&path, random_weights(3, 40).to_bytes()).unwrap();
    Network::from_file(&path).unwrap();
    #[cfg(unix)]
    {
        // A terabyte of holes, which would take minutes to read.
        std::fs::File::options().write(true).open(&path).unwrap().set_len(1 << 40).unwrap();
        assert_refused(Network::from_file(&path), ErrorKind::InvalidData, "too long");
        let pipe = directory.path().join("pipe");
        assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        for path in [&pipe, Path::new("/dev/zero")] {
            assert_refused(Network::from_file(path), ErrorKind::Io, "not a regular file");
        }
    }
}
