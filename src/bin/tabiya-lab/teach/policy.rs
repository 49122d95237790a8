//! Which quiet moves deserve a look. It is learnt as the games go, from which of the moves that it
//! offered the search preferred, so that a search of three moves plays much like one of all.

use fastrand::Rng;
use tabiya::Move;
use tabiya::internals::chess::{MoveList, Position, exchange};
use tabiya::internals::cpu::Tier;

/// With this many pieces or fewer, moves are judged as those of an ending.
const ENDING_PIECES: usize = 15;
const BY_SQUARES: usize = 2 * 6 * 64 * 64;
const BY_TACTICS: usize = 2 * 6 * 8;
const LEARNING_RATES: [f32; 2] = [0.1, 0.005];
/// At 1, moves would be offered in proportion to their chances of being preferred.
const TEMPERATURE: f32 = 0.8;

/// A move's two weights: by its squares, and by the threats and checks that it has to do with.
type Traits = [usize; 2];

pub struct Policy {
    weights: Vec<f32>,
    /// Gumbel's distribution, which turns taking the greatest weights into drawing by their odds.
    noise: [f32; 256],
    offered: Vec<(Move, Traits)>,
    unoffered: Vec<(f32, Move, Traits)>,
}

impl Policy {
    pub fn new() -> Policy {
        let noise = std::array::from_fn(|step| -(-((step as f32 + 0.5) / 256.0).ln()).ln() * TEMPERATURE);
        Policy {
            weights: vec![0.0; BY_SQUARES + BY_TACTICS],
            noise,
            offered: Vec::new(),
            unoffered: Vec::new(),
        }
    }

    fn weight(&self, traits: Traits) -> f32 {
        self.weights[traits[0]] + self.weights[traits[1]]
    }

    /// Of the legal `moves`, the captures and `breadth` quiet ones, none of which loses material.
    #[inline(always)]
    pub fn offer<T: Tier>(
        &mut self,
        tier: T,
        position: &Position,
        moves: &[Move],
        breadth: usize,
        random: &mut Rng,
    ) -> MoveList {
        let (us, threats, checks) =
            (position.side_to_move(), position.threats(tier), position.checking_squares(tier));
        let (phase, mut chosen) = (usize::from(position.occupied().len() <= ENDING_PIECES), MoveList::new());
        self.offered.clear();
        self.unoffered.clear();
        for &mv in moves {
            let (kind, squares) = (position.mover(mv).kind() as usize, [mv.from(), mv.to()]);
            if !position.is_noisy(mv) {
                let (from, to) = (squares[0].relative_to(us).index(), squares[1].relative_to(us).index());
                let tactics = 4 * usize::from(checks[kind].contains(mv.to()))
                    + 2 * usize::from(threats.contains(mv.from()))
                    + usize::from(threats.contains(mv.to()));
                let traits = [
                    ((6 * phase + kind) * 64 + from) * 64 + to,
                    BY_SQUARES + (6 * phase + kind) * 8 + tactics,
                ];
                self.unoffered.push((
                    self.weight(traits) + self.noise[usize::from(random.u8(..))],
                    mv,
                    traits,
                ));
            } else if exchange::reaches(tier, position, mv, 0) {
                chosen.push(mv);
            }
        }
        while self.offered.len() < breadth {
            let lot = |at: &usize| self.unoffered[*at].0;
            let Some(best) = (0..self.unoffered.len()).reduce(|a, b| if lot(&b) > lot(&a) { b } else { a })
            else {
                break;
            };
            let (_, mv, traits) = self.unoffered.swap_remove(best);
            if !threats.contains(mv.to()) || exchange::reaches(tier, position, mv, 0) {
                self.offered.push((mv, traits));
                chosen.push(mv);
            }
        }
        chosen
    }

    /// One step of logistic regression, if the `preferred` move is a quiet one of the last offer.
    pub fn learn(&mut self, preferred: Move) {
        if self.offered.iter().all(|&(mv, _)| mv != preferred) {
            return;
        }
        let mut odds: MoveList<f32> = MoveList::new();
        self.offered.iter().for_each(|&(_, traits)| odds.push(self.weight(traits).exp()));
        let total: f32 = odds.iter().sum();
        for (&(mv, traits), odds) in self.offered.iter().zip(odds.iter()) {
            for (place, rate) in traits.into_iter().zip(LEARNING_RATES) {
                self.weights[place] += rate * (f32::from(mv == preferred) - odds / total);
            }
        }
    }
}
