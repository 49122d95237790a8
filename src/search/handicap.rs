//! Playing below full strength, in the ways that people do: by thinking less, by misjudging
//! positions, and by overlooking moves, above all quiet ones deep in a line.
//!
//! Every error is a function of the seed and the position. So a move that is overlooked stays
//! overlooked for the whole search, and the machine's speed changes nothing.

use crate::chess::{Move, Position, Square};
use crate::eval::classical::side_that_mates_a_bare_king;

/// The nodes that even the weakest level spends on mating a bare king.
const MATING_NODES: u64 = 4_000;
/// The chance of an oversight is a product of thousandths and sixths.
const CERTAIN_OVERSIGHT: u64 = 1_000 * 6;

#[derive(Clone, Copy, Debug)]
pub struct Handicap {
    pub nodes: u64,
    /// The greatest error in a static evaluation.
    misjudgement: i32,
    /// The chance, in thousandths, of overlooking a quiet move in reply; it grows with each ply.
    oversight: u64,
    seed: u64,
}

/// Nodes, misjudgement and oversight at every 200 Elo from the weakest level, set by the matches of
/// docs/levels.md.
const LEVELS: [[u32; 3]; 12] = [
    [40, 900, 450],
    [57, 730, 390],
    [82, 590, 337],
    [113, 480, 285],
    [165, 385, 235],
    [277, 286, 175],
    [570, 187, 109],
    [2_200, 77, 33],
    [7_000, 24, 6],
    [14_000, 18, 3],
    [26_000, 14, 1],
    [52_000, 10, 0],
];

fn scramble(mut bits: u64) -> u64 {
    for _ in 0..2 {
        bits = (bits ^ bits >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
    }
    bits ^ bits >> 32
}

impl Handicap {
    pub const MIN_ELO: u32 = 600;
    pub const MAX_ELO: u32 = 2800;
    const STEP: u32 = 200;

    pub fn new(elo: u32, seed: u64, root: &Position) -> Handicap {
        let above_least = elo.clamp(Self::MIN_ELO, Self::MAX_ELO) - Self::MIN_ELO;
        let (level, part) = ((above_least / Self::STEP) as usize, above_least % Self::STEP);
        let (below, above) = (LEVELS[level], LEVELS[(level + 1).min(LEVELS.len() - 1)]);
        let [nodes, misjudgement, oversight] =
            [0, 1, 2].map(|i| (below[i] * (Self::STEP - part) + above[i] * part) / Self::STEP);
        if side_that_mates_a_bare_king(root) == Some(root.side_to_move()) {
            return Handicap { nodes: MATING_NODES.max(nodes.into()), misjudgement: 0, oversight: 0, seed };
        }
        Handicap { nodes: nodes.into(), misjudgement: misjudgement as i32, oversight: oversight.into(), seed }
    }

    /// A number that the seed and the position determine, and that otherwise looks random.
    pub fn dice(seed: u64, position: &Position) -> u64 {
        scramble(scramble(seed) ^ position.key())
    }

    /// Small errors are likelier than large ones.
    #[cold]
    pub fn misjudgement_of(&self, position: &Position) -> i32 {
        let dice = Handicap::dice(self.seed, position);
        (i32::from(dice as u8) - i32::from((dice >> 8) as u8)) * self.misjudgement / i32::from(u8::MAX)
    }

    /// A recapture is always seen, and other captures and forward moves more often than the rest.
    #[cold]
    pub fn overlooks(&self, position: &Position, mv: Move, ply: usize, last_arrival: Option<Square>) -> bool {
        let us = position.side_to_move();
        let retreats = mv.to().relative_to(us).rank() < mv.from().relative_to(us).rank();
        let sixths = match (position.is_noisy(mv), retreats) {
            _ if last_arrival == Some(mv.to()) => 0,
            (true, false) => 2,
            (true, true) => 3,
            (false, false) => 6,
            (false, true) => 8,
        };
        scramble(Handicap::dice(self.seed, position) ^ u64::from(mv.bits())) % CERTAIN_OVERSIGHT
            < self.oversight * sixths * ply as u64
    }
}
