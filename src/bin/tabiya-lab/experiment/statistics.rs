//! Estimates with their 95% intervals, and how the tables write them.

use super::suite::Attempt;
use crate::matches::{MOST_ELO, Tally};
use crate::openings;

const RESAMPLES: usize = 2_000;
const STANDARD_ERRORS: f64 = 1.96;

/// The value, and the ends of its interval.
pub type Estimate = [f64; 3];

/// A statistic of paired samples, with the interval of a bootstrap.
fn bootstrap(pairs: &[[f64; 2]], statistic: fn(&[[f64; 2]]) -> f64) -> Estimate {
    let mut random = openings::generator(&[1]);
    let resample =
        |_| statistic(&pairs.iter().map(|_| pairs[random.usize(..pairs.len())]).collect::<Vec<_>>());
    let mut values: Vec<f64> = (0..RESAMPLES).map(resample).collect();
    values.sort_by(f64::total_cmp);
    [statistic(pairs), values[RESAMPLES / 40], values[RESAMPLES - 1 - RESAMPLES / 40]]
}

fn paired(new: &[Attempt], old: &[Attempt], measure: fn(&Attempt) -> f64) -> Vec<[f64; 2]> {
    new.iter().zip(old).map(|(new, old)| [measure(new), measure(old)]).collect()
}

pub fn ratio_of_squares(new: &[Attempt], old: &[Attempt], measure: fn(&Attempt) -> f64) -> Estimate {
    bootstrap(&paired(new, old, measure), |pairs| {
        let [new, old] = [0, 1].map(|side| pairs.iter().map(|pair| pair[side].powi(2)).sum::<f64>());
        new / old
    })
}

/// The geometric mean of the positions' ratios.
pub fn mean_ratio(new: &[Attempt], old: &[Attempt], measure: fn(&Attempt) -> f64) -> Estimate {
    bootstrap(&paired(new, old, measure), |pairs| {
        (pairs.iter().map(|[new, old]| (new / old).ln()).sum::<f64>() / pairs.len() as f64).exp()
    })
}

/// How many positions were solved, with Wilson's interval.
pub fn solved(attempts: &[Attempt]) -> Estimate {
    let (all, square) = (attempts.len() as f64, STANDARD_ERRORS.powi(2));
    let solved = attempts.iter().filter(|attempt| attempt.solved.is_some()).count() as f64;
    let margin = STANDARD_ERRORS * (solved * (all - solved) / all + square / 4.0).sqrt();
    let end = |margin: f64| (all * (solved + square / 2.0 + margin) / (all + square)).max(0.0);
    [solved, end(-margin), end(margin)]
}

/// The sum of independent estimates.
pub fn sum(estimates: &[Estimate]) -> Estimate {
    let total = estimates.iter().fold(0.0, |total, estimate| total + estimate[0]);
    let margin = |end: usize| estimates.iter().map(|one| (one[end] - one[0]).powi(2)).sum::<f64>().sqrt();
    [total, total - margin(1), total + margin(2)]
}

pub fn with_commas(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}

pub fn signed(value: f64) -> String {
    match value.round() as i64 {
        0 => "0".into(),
        whole => format!("{whole:+}").replace('-', "−"),
    }
}

pub fn difference(estimate: Estimate) -> String {
    let [value, low, high] = estimate.map(signed);
    format!("{value} [{low}, {high}]")
}

pub fn change(ratio: Estimate) -> String {
    difference(ratio.map(|ratio| 100.0 * (ratio - 1.0))).replacen(' ', "% ", 1)
}

pub fn count([value, low, high]: Estimate) -> String {
    format!("{value:.0} [{low:.0}, {high:.0}]")
}

pub fn share(part: u64, whole: u64) -> String {
    if whole == 0 { "–".into() } else { format!("{:.2}%", 100.0 * part as f64 / whole as f64) }
}

/// The positions that only the first solved, and only the second.
pub fn gained_and_lost(new: &[Attempt], old: &[Attempt]) -> String {
    let only = |one: &[Attempt], other| {
        one.iter()
            .zip(other)
            .filter(|(one, other): &(_, &Attempt)| one.solved.is_some() && other.solved.is_none())
            .count()
    };
    format!("+{} −{}", only(new, old), only(old, new))
}

/// An end at the limit of the Elo scale is no bound, and leaves the sum without one too.
pub fn elo_sum(elos: &[Estimate]) -> String {
    let total = sum(elos);
    let [value, low, high] =
        [0, 1, 2].map(|end| match elos.iter().find(|elo| end > 0 && elo[end].abs() >= MOST_ELO) {
            Some(elo) => if elo[end] > 0.0 { "+∞" } else { "−∞" }.into(),
            None => signed(total[end]),
        });
    format!("{value} [{low}, {high}]")
}

/// A sweep gives only one end of an interval. A fault is never hidden in a result.
pub fn elo(tally: &Tally) -> String {
    let (estimate, [losses, draws, wins]) = (tally.elo(), tally.games);
    let text = match (wins + draws, losses + draws) {
        (0, _) => format!("below {}", signed(estimate[2])),
        (_, 0) => format!("above {}", signed(estimate[1])),
        _ => elo_sum(&[estimate]),
    };
    match tally.faults.each_ref().map(|faults| faults.total()) {
        [0, 0] => text,
        [first, second] => format!("{text}, faults {first}:{second}"),
    }
}

pub fn games(tally: &Tally) -> String {
    let [losses, draws, wins] = tally.games;
    format!("+{wins} ={draws} −{losses}")
}

#[cfg(test)]
mod tests {
    use super::super::suite::Effort;
    use super::*;

    fn attempts(nodes: impl Iterator<Item = u64>) -> Vec<Attempt> {
        let attempt = |nodes| {
            let total = Effort { nodes, seconds: 1.0 };
            Attempt { solved: (nodes <= 81).then_some(total), total, counts: Default::default() }
        };
        nodes.map(attempt).collect()
    }

    #[test]
    fn estimates_match_known_values() {
        // Wilson's interval for 81 of 263 is 25.5% to 36.6%.
        assert_eq!(count(solved(&attempts(1..=263))), "81 [67, 96]");
        let (old, doubled) = (attempts(1..=50), attempts((1..=50).map(|nodes| 2 * nodes)));
        let nodes = |attempt: &Attempt| attempt.total.nodes as f64;
        assert_eq!(change(mean_ratio(&old, &doubled, nodes)), "−50% [−50, −50]");
        assert_eq!(change(ratio_of_squares(&doubled, &old, nodes)), "+300% [+300, +300]");
        assert_eq!(gained_and_lost(&doubled, &old), "+0 −10");
        let [level, low, high] = mean_ratio(&old, &attempts((1..=50).rev()), nodes);
        assert!((level - 1.0).abs() < 1e-9 && (0.55..0.7).contains(&low) && (1.45..1.8).contains(&high));
        assert_eq!(sum(&[[10.0, 7.0, 13.0], [20.0, 16.0, 24.0]]), [30.0, 25.0, 35.0]);
        assert_eq!(elo_sum(&[[500.0, 470.0, MOST_ELO], [700.0, 660.0, 800.0]]), "+1200 [+1150, +∞]");
        assert_eq!(with_commas(2_076_001), "2,076,001");
    }
}
