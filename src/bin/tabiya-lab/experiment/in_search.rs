//! The experiments on changes to the main search.

use anyhow::{Context, Result};
use tabiya::internals::methods::inside::Method;

use super::chart::Chart;
use super::page::{Figure, Table};
use super::player::DEFAULT;
use super::statistics::{self as stats, Estimate, change, share, with_commas};
use super::suite::{Attempt, Budget};
use super::trials::Positions::{BratkoKopec, WinAtChess};
use super::trials::Trials;
use crate::matches::{Limit, Tally};

const GAMES: u64 = 600;
const GAME_NODES: u64 = 3_000;
const TACTICS_NODES: u64 = 100_000;
const SPEED_NODES: u64 = 100_000;
const AUDIT_NODES: u64 = 400_000;
const SUHARDJO_PLIES: u32 = 9;
const SPRT: [f64; 2] = [0.0, 10.0];

const PRUNE: &str = "InfluencePruning=prune";
const REDUCE: &str = "InfluencePruning=reduce";
const REDUCE_AT_RANDOM: &str = "InfluencePruning=reduce at-random";
const ILLOGICAL: &str = "IllogicalReduction=true";
const ANALOGIES: &str = "Analogies=true";
const SAME_THREAT: &str = "SameThreatExtension=true";

fn tactics(trials: &mut Trials, player: &str) -> Result<Vec<Attempt>> {
    trials.solve(player, WinAtChess, Budget::Nodes(TACTICS_NODES))
}

fn to_depth(trials: &mut Trials, player: &str) -> Result<Vec<Attempt>> {
    trials.solve(player, BratkoKopec, Budget::Depth(SUHARDJO_PLIES))
}

fn play(trials: &mut Trials, players: [&str; 2]) -> Result<Tally> {
    trials.play(players, [Limit::Nodes(GAME_NODES); 2], GAMES)
}

fn tree_size(new: &[Attempt], old: &[Attempt]) -> String {
    change(stats::mean_ratio(new, old, |attempt| attempt.total.nodes as f64))
}

fn match_limits() -> String {
    format!("{GAMES} games at {} nodes a move", with_commas(GAME_NODES))
}

pub fn suhardjo(trials: &mut Trials) -> Result<Vec<Figure>> {
    let caption = format!(
        "Win at Chess (WAC) at {} nodes a position, and Bratko-Kopec (BK) to {SUHARDJO_PLIES} plies. \
         Changes are against the row without the board.",
        with_commas(TACTICS_NODES)
    );
    let headings =
        ["LMR", "Board", "WAC solved", "Σ time²", "Σ nodes²", "BK 12, nodes", "BK 12", "All BK, nodes"];
    let mut table = Table::new(&caption, 2, &headings);
    table.add(&["1998", "none", "292", "", "", "2,176,761", "", ""]);
    table.add(&["1998", "Suhardjo's", "292", "−13%", "", "1,515,774", "−30%", ""]);
    let mut matches = Vec::new();
    for (lmr, base) in [("off", "no-lmr"), ("on", DEFAULT)] {
        let twelfth = |attempts: &[Attempt]| {
            attempts
                .get(11)
                .map(|attempt| attempt.total.nodes)
                .context("Bratko-Kopec has no twelfth position")
        };
        let (old_tactics, old_trees) = (tactics(trials, base)?, to_depth(trials, base)?);
        let old_nodes = twelfth(&old_trees)?;
        table.add(&[
            lmr,
            "none",
            &stats::solved(&old_tactics)[0].to_string(),
            "",
            "",
            &with_commas(old_nodes),
            "",
            "",
        ]);
        for (board, words) in [("prune", PRUNE), ("reduce", REDUCE), ("reduce at random", REDUCE_AT_RANDOM)] {
            let player = format!("{words} {base}");
            let (tactics, trees) = (tactics(trials, &player)?, to_depth(trials, &player)?);
            let squares = |measure| change(stats::ratio_of_squares(&tactics, &old_tactics, measure));
            let nodes = twelfth(&trees)?;
            table.add(&[
                lmr,
                board,
                &stats::solved(&tactics)[0].to_string(),
                &squares(|attempt| attempt.cost().seconds),
                &squares(|attempt| attempt.cost().nodes as f64),
                &with_commas(nodes),
                &(stats::signed(100.0 * (nodes as f64 / old_nodes as f64 - 1.0)) + "%"),
                &tree_size(&trees, &old_trees),
            ]);
            matches.push((format!("LMR {lmr}, {board}"), play(trials, [&player, base])?.elo()));
        }
    }
    let title = format!("The match that Suhardjo could not run: {}", match_limits());
    let chart = Chart::intervals(&title, "Elo against the same search without the board", &matches);
    Ok(vec![Figure::Table("suhardjo", table), Figure::Chart("suhardjo-match", chart)])
}

/// Each player against the default, with its Elo for a chart.
fn compare(trials: &mut Trials, players: &[(&str, &str)]) -> Result<(Table, Vec<(String, Estimate)>)> {
    let caption = format!(
        "WAC at {} nodes, the nodes for {SUHARDJO_PLIES} plies on BK, and {} against the default.",
        with_commas(TACTICS_NODES),
        match_limits()
    );
    let headings = ["Search", "WAC solved", "Gained, lost", "BK nodes", "Node rate", "Games", "Elo", "LLR"];
    let (mut table, mut elos) = (Table::new(&caption, 1, &headings), Vec::new());
    let (old_tactics, old_trees) = (tactics(trials, DEFAULT)?, to_depth(trials, DEFAULT)?);
    table.add(&["Default", &stats::count(stats::solved(&old_tactics)), "", "", "", "", "", ""]);
    for &(label, player) in players {
        let (tactics, trees) = (tactics(trials, player)?, to_depth(trials, player)?);
        let race = trials.solve_in_turn([player, DEFAULT], BratkoKopec, Budget::Nodes(SPEED_NODES))?;
        let (new, old): (Vec<_>, Vec<_>) = race.into_iter().map(|[new, old]| (new, old)).unzip();
        let tally = play(trials, [player, DEFAULT])?;
        table.add(&[
            label,
            &stats::count(stats::solved(&tactics)),
            &stats::gained_and_lost(&tactics, &old_tactics),
            &tree_size(&trees, &old_trees),
            &change(stats::mean_ratio(&new, &old, |attempt| attempt.total.rate())),
            &stats::games(&tally),
            &stats::elo(&tally),
            &format!("{:+.1}", tally.log_likelihood_ratio(SPRT)).replace('-', "−"),
        ]);
        elos.push((label.into(), tally.elo()));
    }
    Ok((table, elos))
}

pub fn options(trials: &mut Trials) -> Result<Vec<Figure>> {
    let players = [
        ("Influence, prune", PRUNE),
        ("Influence, reduce", REDUCE),
        ("Illogical moves", ILLOGICAL),
        ("Analogies", ANALOGIES),
        ("Same threat", SAME_THREAT),
    ];
    let (table, elos) = compare(trials, &players)?;
    let chart =
        Chart::intervals(&format!("The options: {}", match_limits()), "Elo against the default", &elos);
    Ok(vec![Figure::Table("options", table), Figure::Chart("options-elo", chart)])
}

pub fn aspiration(trials: &mut Trials) -> Result<Vec<Figure>> {
    Ok(vec![Figure::Table("aspiration", compare(trials, &[("No windows", "no-aspiration")])?.0)])
}

pub fn audit(trials: &mut Trials) -> Result<Vec<Figure>> {
    let caption = format!(
        "The default search of BK at {} nodes a position. A move is good if it beats alpha.",
        with_commas(AUDIT_NODES)
    );
    let headings =
        ["Test", "Judged", "Marked", "Share", "Marked but good", "Good, if marked", "Good, if not"];
    let mut table = Table::new(&caption, 1, &headings);
    // An audit leaves the tree alone, so one search serves several methods.
    let together = [REDUCE, ILLOGICAL, ANALOGIES, SAME_THREAT].join(" ");
    for (label, words, method) in [
        ("Influence, prune", PRUNE, Method::Influence),
        ("Influence, reduce", &together, Method::Influence),
        ("The same at random", REDUCE_AT_RANDOM, Method::Influence),
        ("Illogical moves", &together, Method::Illogical),
        ("Analogies", &together, Method::Analogies),
        ("Those from other positions", &together, Method::AnalogiesElsewhere),
        ("Same threat", &together, Method::SameThreat),
    ] {
        let attempts = trials.solve(&format!("{words} audit"), BratkoKopec, Budget::Nodes(AUDIT_NODES))?;
        let total =
            |index: usize| attempts.iter().map(|attempt| attempt.counts[method as usize][index]).sum();
        let [judged, marked, good, wrong]: [u64; 4] = std::array::from_fn(total);
        let [wrong, if_marked, if_not] = match method {
            Method::SameThreat => Default::default(),
            _ => [
                with_commas(wrong),
                share(wrong, marked),
                share(good.saturating_sub(wrong), judged.saturating_sub(marked)),
            ],
        };
        table.add(&[
            label,
            &with_commas(judged),
            &with_commas(marked),
            &share(marked, judged),
            &wrong,
            &if_marked,
            &if_not,
        ]);
    }
    Ok(vec![Figure::Table("audit", table)])
}
