//! The experiments on the searches that replace the main one.

use std::time::Duration;

use anyhow::Result;

use super::chart::{Chart, Series};
use super::page::{Figure, Table};
use super::player::DEFAULT;
use super::statistics::{self as stats, with_commas};
use super::suite::{Attempt, Budget};
use super::trials::Positions::WinAtChess;
use super::trials::Trials;
use crate::matches::Limit;

const GAMES: u64 = 100;
const CLOCK: Limit = Limit::Clock { base: Duration::from_millis(200), increment: Duration::from_millis(2) };
/// Nodes a move for a method, and for the default that gives it odds.
const ODDS: [u64; 2] = [8_000, 500];
const TACTICS_MILLISECONDS: u64 = 200;
const CURVE_MARKS: [f64; 8] = [1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, TACTICS_MILLISECONDS as f64];
const CURVE_STEPS: u8 = 40;
const BERLINER_NODES: [u64; 3] = [2_000, 8_000, 32_000];

/// How many positions were solved for good by each moment.
fn curve(name: &str, attempts: &[Attempt]) -> Series {
    let point = |step| {
        let time = (TACTICS_MILLISECONDS as f64).powf(f64::from(step) / f64::from(CURVE_STEPS));
        // The result itself comes a moment after the limit.
        let is_in_time = |seconds: f64| step == CURVE_STEPS || 1000.0 * seconds <= time;
        let solved = attempts.iter().filter_map(|attempt| attempt.solved);
        (time, [solved.filter(|effort| is_in_time(effort.seconds)).count() as f64; 3])
    };
    Series { name: name.into(), points: (0..=CURVE_STEPS).map(point).collect() }
}

pub fn algorithms(trials: &mut Trials) -> Result<Vec<Figure>> {
    let caption = format!(
        "WAC at {TACTICS_MILLISECONDS} ms; {GAMES} games against the default at {CLOCK} seconds; \
         and {GAMES} at odds, with {} nodes a move against the default's {}.",
        with_commas(ODDS[0]),
        with_commas(ODDS[1])
    );
    let headings = ["Algorithm", "WAC solved", "Share", "Games", "Elo", "Games at odds", "Elo at odds"];
    let (mut table, mut curves) = (Table::new(&caption, 1, &headings), Vec::new());
    for name in ["pvs", "bstar", "conspiracy", "abc", "trajectory", "proof"] {
        let player = format!("Algorithm={name}");
        let attempts = trials.solve(&player, WinAtChess, Budget::Milliseconds(TACTICS_MILLISECONDS))?;
        let mut play = |is_wanted: bool, limits| -> Result<[String; 2]> {
            let tally = is_wanted.then(|| trials.play([&player, DEFAULT], limits, GAMES)).transpose()?;
            Ok(tally.map(|tally| [stats::games(&tally), stats::elo(&tally)]).unwrap_or_default())
        };
        let [games, elo] = play(name != "pvs", [CLOCK; 2])?;
        let [games_at_odds, elo_at_odds] = play(!matches!(name, "pvs" | "proof"), ODDS.map(Limit::Nodes))?;
        let solved = stats::solved(&attempts);
        let share = format!("{:.0}%", 100.0 * solved[0] / attempts.len() as f64);
        table.add(&[
            &format!("`{name}`"),
            &stats::count(solved),
            &share,
            &games,
            &elo,
            &games_at_odds,
            &elo_at_odds,
        ]);
        curves.push(curve(name, &attempts));
    }
    let marks = CURVE_MARKS.map(|time| (time, time.to_string()));
    let chart = Chart::lines("Win at Chess: positions solved for good", "Milliseconds", &marks, &curves);
    Ok(vec![Figure::Table("algorithms", table), Figure::Chart("algorithms-tactics", chart)])
}

pub fn berliner(trials: &mut Trials) -> Result<Vec<Figure>> {
    let caption =
        format!("WAC at each budget, and {GAMES} games against the same search with a quarter of it.");
    let mut table = Table::new(&caption, 1, &["Algorithm", "Nodes", "WAC solved", "Games", "Elo gained"]);
    let mut curves = Vec::new();
    for name in ["pvs", "bstar"] {
        let (player, mut gains, mut points) = (format!("Algorithm={name}"), Vec::new(), Vec::new());
        for (step, nodes) in BERLINER_NODES.into_iter().enumerate() {
            let solved =
                stats::count(stats::solved(&trials.solve(&player, WinAtChess, Budget::Nodes(nodes))?));
            let mut result = <[String; 2]>::default();
            if let Some(&fewer) = BERLINER_NODES[..step].last() {
                let tally = trials.play([&player, &player], [nodes, fewer].map(Limit::Nodes), GAMES)?;
                result = [stats::games(&tally), stats::elo(&tally)];
                gains.push(tally.elo());
            }
            table.add(&[&format!("`{name}`"), &with_commas(nodes), &solved, &result[0], &result[1]]);
            points.push((nodes as f64, stats::sum(&gains)));
        }
        table.add(&[&format!("`{name}`"), "both steps", "", "", &stats::elo_sum(&gains)]);
        curves.push(Series { name: name.into(), points });
    }
    let marks = BERLINER_NODES.map(|nodes| (nodes as f64, with_commas(nodes)));
    let chart =
        Chart::lines("Elo gained over the same search at the least budget", "Nodes a move", &marks, &curves);
    Ok(vec![Figure::Table("berliner", table), Figure::Chart("berliner-elo", chart)])
}
