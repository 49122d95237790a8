//! The record of which weights an evaluation used, for the tuner and for reading it term by term.

use super::features::{FEATURES, Feature, Group, WEIGHT_COUNT, WEIGHTS};
use super::score::{FULL_PHASE, Score};
use super::{evaluate_for_white, for_side, king_attack};
use crate::chess::{Color, Position};
use crate::cpu::Scalar;
use crate::eval::endgame;

/// Hears of every use of a weight. In play it is `()`, which compiles to nothing.
pub(super) trait Tracer {
    const LISTENS: bool;

    fn note(&mut self, color: Color, place: usize, count: usize);
}

impl Tracer for () {
    const LISTENS: bool = false;

    #[inline(always)]
    fn note(&mut self, _: Color, _: usize, _: usize) {}
}

/// A sum of weights for one side. It is the only way to a weight, so no use escapes the trace.
pub(super) struct Tally<'a, R> {
    pub sum: Score,
    color: Color,
    tracer: &'a mut R,
}

impl<'a, R: Tracer> Tally<'a, R> {
    #[inline(always)]
    pub fn new(color: Color, tracer: &'a mut R) -> Self {
        Tally { sum: Score::ZERO, color, tracer }
    }

    #[inline(always)]
    pub fn add_times(&mut self, feature: Feature, index: usize, count: usize) {
        debug_assert!(index < feature.weights.len(), "{} has no weight {index}", feature.name);
        self.sum += WEIGHTS[feature.first + index] * count;
        self.tracer.note(self.color, feature.first + index, count);
    }

    #[inline(always)]
    pub fn add(&mut self, feature: Feature, index: usize) {
        self.add_times(feature, index, 1);
    }

    #[inline(always)]
    pub fn add_if(&mut self, feature: Feature, index: usize, applies: bool) {
        self.add_times(feature, index, usize::from(applies));
    }
}

/// One evaluation, taken apart.
#[derive(Clone, Debug)]
pub struct Trace {
    /// How often each weight counted for White and for Black.
    pub counts: [[u16; 2]; WEIGHT_COUNT],
    pub phase: i32,
    /// Whether a rule for mating a bare king or for a known ending overrode the weights.
    pub is_overridden: bool,
    /// The evaluation for White.
    pub value: i32,
}

impl Tracer for Trace {
    const LISTENS: bool = true;

    fn note(&mut self, color: Color, place: usize, count: usize) {
        self.counts[place][color as usize] += count as u16;
    }
}

impl Trace {
    pub fn of(position: &Position) -> Trace {
        let mut trace = Trace {
            counts: [[0; 2]; WEIGHT_COUNT],
            phase: super::phase(position),
            is_overridden: super::side_that_mates_a_bare_king(position).is_some(),
            value: 0,
        };
        let (mover, weighed) = (
            position.side_to_move(),
            evaluate_for_white(Scalar, position, &mut Default::default(), &mut trace),
        );
        trace.value = for_side(mover, endgame::adjust(position, for_side(mover, weighed)));
        trace.is_overridden |= trace.value != weighed;
        trace
    }

    fn centipawns(&self, group: Group, color: Color) -> i32 {
        let places = FEATURES.iter().filter(|feature| feature.group == group).flat_map(Feature::places);
        let sum = places
            .fold(Score::ZERO, |sum, place| sum + WEIGHTS[place] * self.counts[place][color as usize].into());
        let score = if group == Group::KingAttack { king_attack::worth_of_danger(sum) } else { sum };
        score.blend(self.phase) / FULL_PHASE
    }
}

/// What one part of the evaluation gives each side, in centipawns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    pub name: &'static str,
    pub white: i32,
    pub black: i32,
}

const NAMED_GROUPS: [(&str, Group); 10] = [
    ("material", Group::Material),
    ("squares", Group::Squares),
    ("mobility", Group::Mobility),
    ("pieces", Group::Pieces),
    ("pawns", Group::Pawns),
    ("passed pawns", Group::PassedPawns),
    ("threats", Group::Threats),
    ("king shelter", Group::KingShelter),
    ("king attack", Group::KingAttack),
    ("tempo", Group::Tempo),
];

/// The same terms for every position. The sum of `white - black` is the evaluation for White.
///
/// The last is what draw scaling, known endings, mop-up, the limit and rounding change, booked to the side ahead.
pub fn terms(position: &Position) -> Vec<Term> {
    let trace = Trace::of(position);
    let mut terms = Vec::from(NAMED_GROUPS.map(|(name, group)| {
        let [white, black] = Color::ALL.map(|color| trace.centipawns(group, color));
        Term { name, white, black }
    }));
    let unscaled: i32 = terms.iter().map(|term| term.white - term.black).sum();
    let rest = trace.value - unscaled;
    let white_leads = unscaled > 0 || (unscaled == 0 && rest > 0);
    let (white, black) = if white_leads { (rest, 0) } else { (0, -rest) };
    terms.push(Term { name: "scaling", white, black });
    terms
}
