//! The picker of every tier against a plain sort.

mod common;

use std::cmp::Reverse;

use proptest::collection::vec;
use proptest::prelude::*;
use tabiya::internals::cpu::{Cpu, Scalar};
use tabiya::internals::search::ordering::picker::{Key, Picker};
use tabiya::internals::search::ordering::selection_scan::SelectionScan;
use tabiya::with_tier;

fn sorted<K: Key>(scores: &[K]) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..scores.len()).collect();
    indices.sort_by_key(|&index| Reverse((scores[index], index)));
    indices
}

fn check_every_tier<K: Key + std::fmt::Debug>(scores: &[K]) {
    // One picker serves all, as it does all the nodes of a ply.
    let mut picker = Picker::default();
    for cpu in Cpu::available() {
        picker.restart();
        let picks: Vec<_> =
            with_tier!(cpu, |tier| std::iter::from_fn(|| picker.next(tier, scores)).collect());
        assert_eq!(picks, sorted(scores), "{cpu:?} on {scores:?}");
        assert_eq!(picker.next(Scalar, scores), None);
    }
}

/// Scores from the whole range, with many ties and many at its ends.
fn scores<K: Key + std::fmt::Debug>() -> impl Strategy<Value = Vec<K>> {
    let score = prop_oneof![K::MIN_SCORE..=K::MAX_SCORE, -2..2, Just(K::MIN_SCORE), Just(K::MAX_SCORE)];
    prop_oneof![0..=40usize, 0..=K::MOST_MOVES]
        .prop_flat_map(move |len| vec(score.clone().prop_map(K::wrap), len))
}

proptest! {
    #![proptest_config(common::seeded(500))]

    #[test]
    fn narrow_keys_pick_as_a_sort_does(scores in scores::<i16>()) {
        check_every_tier(&scores);
    }

    #[test]
    fn wide_keys_pick_as_a_sort_does(scores in scores::<i32>()) {
        check_every_tier(&scores);
    }

    #[test]
    fn the_yardstick_picks_in_the_same_order(scores in vec(-50..50, 0..100)) {
        let mut scan = SelectionScan::default();
        prop_assert_eq!(std::iter::from_fn(|| scan.next(Scalar, &scores)).collect::<Vec<_>>(), sorted(&scores));
    }
}

fn check_the_ends_at_every_length<K: Key + std::fmt::Debug>() {
    for len in 0..=K::MOST_MOVES {
        check_every_tier(&vec![K::wrap(K::MIN_SCORE); len]);
        check_every_tier(&vec![K::wrap(K::MAX_SCORE); len]);
    }
}

#[test]
fn no_score_is_lost_at_the_ends_of_the_range() {
    assert_eq!((i16::MIN_SCORE, i16::MAX_SCORE, i16::MOST_MOVES), (-512, 511, 64));
    check_the_ends_at_every_length::<i16>();
    check_the_ends_at_every_length::<i32>();
}
