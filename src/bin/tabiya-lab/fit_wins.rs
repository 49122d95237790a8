//! `fit-wins`: the win model that makes the results of self-play games most likely.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use tabiya::internals::eval::nnue::{HEADER_BYTES, Kind, Network};
use tabiya::internals::eval::win_model::WinModel;

use crate::adjudication::WHITE_WINS;
use crate::data::DataFile;
use crate::{console, files, progress};

/// Midpoints and spreads stay in this range; a fit that runs to its edge has found nothing.
const LEAST_PARAMETER: f64 = 2.0;
const MOST_PARAMETER: f64 = 5000.0;
const FIRST_STEP: f64 = 32.0;
const LAST_STEP: f64 = 0.01;
/// Keeps the logarithm finite where the model all but rules a result out.
const LEAST_CHANCE: f64 = 1e-12;
const TABLE_ROWS: i16 = 12;

/// Fit the model that turns scores into chances of a win, a draw and a loss
#[derive(clap::Args)]
pub struct Arguments {
    /// Position files from self-play with one evaluation
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Leave out larger scores, whose results adjudication decides
    #[arg(long, default_value_t = 600, value_parser = value_parser!(i16).range(1..))]
    max_score: i16,
    /// Write the model into this network, which played the games
    #[arg(long, value_name = "NETWORK")]
    into: Option<PathBuf>,
}

/// The positions that have one score and one phase, seen from the side that is ahead.
struct Cell {
    score: i16,
    phase: f64,
    /// Wins, draws and losses.
    counts: [f64; 3],
}

impl Cell {
    fn chances(&self, model: &WinModel) -> [f64; 3] {
        let [win, loss] = [self.score, -self.score].map(|score| model.win_chance(score.into(), self.phase));
        [win, 1.0 - win - loss, loss]
    }

    fn positions(&self) -> f64 {
        self.counts.iter().sum()
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let cells = read_cells(arguments)?;
    let [wins, draws, losses] = total(cells.iter().map(|cell| cell.counts));
    ensure!(
        draws > 0.0 && wins + losses > 0.0,
        "a fit needs positions from drawn and from decided games, with scores up to {}",
        arguments.max_score
    );
    let (model, positions) = (fit(&cells)?, wins + draws + losses);
    let WinModel { midpoint, spread } = model;
    console::print(&format!("WinModel {{ midpoint: {midpoint:.1?}, spread: {spread:.1?} }}"))?;
    console::print(&format!(
        "{positions} positions, log loss {:.4}\n",
        log_loss(&cells, &model) / positions
    ))?;
    console::print(&calibration(&cells, &model))?;
    arguments
        .into
        .iter()
        .try_for_each(|path| write_into(path, model).with_context(|| path.display().to_string()))
}

fn write_into(path: &Path, model: WinModel) -> Result<()> {
    let mut header = Network::from_file(path)?.header;
    ensure!(header.kind == Kind::Deep, "a network of format 1 has no room for a win model");
    header.calibration.win_model = model;
    let file = header.seal(&fs::read(path)?[HEADER_BYTES..]);
    Network::from_bytes(&file).context("the model does not fit the format")?;
    files::replace(path, file)
}

/// Counting first makes the fit's time and memory independent of the amount of data.
fn read_cells(arguments: &Arguments) -> Result<Vec<Cell>> {
    let mut cells = BTreeMap::new();
    for path in &arguments.files {
        DataFile::open(path)?.scan(|number, record| {
            let score = record.score().saturating_abs();
            if score <= arguments.max_score {
                let place = || format!("{}: record {}", path.display(), number + 1);
                let phase = WinModel::phase(&record.position().with_context(place)?);
                let cell =
                    cells.entry((score, phase.to_bits())).or_insert(Cell { score, phase, counts: [0.0; 3] });
                let half_points_lost =
                    if record.score() < 0 { record.result() } else { WHITE_WINS - record.result() };
                cell.counts[usize::from(half_points_lost)] += 1.0;
            }
            Ok(())
        })?;
    }
    Ok(cells.into_values().collect())
}

fn total(rows: impl Iterator<Item = [f64; 3]>) -> [f64; 3] {
    rows.fold([0.0; 3], |sums, row| std::array::from_fn(|result| sums[result] + row[result]))
}

fn log_loss(cells: &[Cell], model: &WinModel) -> f64 {
    let terms = cells.iter().flat_map(|cell| cell.chances(model).into_iter().zip(cell.counts));
    terms
        .filter(|&(_, count)| count > 0.0)
        .map(|(chance, count)| -count * chance.max(LEAST_CHANCE).ln())
        .sum()
}

/// A compass search: with four parameters and a smooth loss it needs no gradient.
fn fit(cells: &[Cell]) -> Result<WinModel> {
    let to_model = |[a, b, c, d]: [f64; 4]| WinModel { midpoint: [a, b], spread: [c, d] };
    let mean_score = cells.iter().map(|cell| f64::from(cell.score) * cell.positions()).sum::<f64>()
        / cells.iter().map(Cell::positions).sum::<f64>();
    let mut best = [mean_score.clamp(FIRST_STEP, MOST_PARAMETER); 4];
    let (mut least_loss, mut step) = (log_loss(cells, &to_model(best)), FIRST_STEP);
    while step >= LAST_STEP {
        ensure!(!progress::interrupted(), "interrupted");
        let before = best;
        for (index, change) in (0..best.len()).flat_map(|index| [(index, step), (index, -step)]) {
            let mut trial = best;
            trial[index] = (trial[index] + change).clamp(LEAST_PARAMETER, MOST_PARAMETER);
            let loss = log_loss(cells, &to_model(trial));
            if loss < least_loss {
                (best, least_loss) = (trial, loss);
            }
        }
        if best == before {
            step /= 2.0;
        }
    }
    ensure!(
        best.iter().all(|&parameter| LEAST_PARAMETER < parameter && parameter < MOST_PARAMETER),
        "the positions do not determine a model; it takes more games, with scores that bear on their results"
    );
    Ok(to_model(best))
}

/// `cells` are in the order of their scores.
fn calibration(cells: &[Cell], model: &WinModel) -> String {
    let mut text = String::from("Per cent, for the side that is ahead: predicted / observed\n");
    text += &format!("{:>11} {:>10} {:>13} {:>13} {:>13}", "Raw score", "Positions", "Win", "Draw", "Loss");
    let width = cells.last().map_or(0, |cell| cell.score) / TABLE_ROWS + 1;
    for row in cells.chunk_by(|a, b| a.score / width == b.score / width) {
        let observed = total(row.iter().map(|cell| cell.counts));
        let predicted =
            total(row.iter().map(|cell| cell.chances(model).map(|chance| chance * cell.positions())));
        let positions: f64 = observed.iter().sum();
        text +=
            &format!("\n{:>11} {positions:>10}", format!("{}-{}", row[0].score, row[row.len() - 1].score));
        for (predicted, observed) in predicted.into_iter().zip(observed) {
            let [predicted, observed] = [predicted, observed].map(|count| 100.0 * count / positions);
            text += &format!(" {:>13}", format!("{predicted:.1} / {observed:4.1}"));
        }
    }
    text
}
