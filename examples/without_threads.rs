//! Searches on this thread alone: first in one piece, and then in slices, as a browser's worker would.
//!
//! `cargo run --release --example without_threads -- [DEPTH [FEN]]`

use std::time::{Duration, Instant};

use tabiya::{Game, Limits, Notation, Report, Rules, Searcher};

/// The longest that the thread should be deaf to its other work.
const SLICE: Duration = Duration::from_millis(20);
/// The nodes between two looks at the clock.
const STEP: u64 = 1_000;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let limits = Limits::depth(arguments.next().map_or(Ok(16), |depth| depth.parse())?);
    let game = arguments.next().map_or(Ok(Game::new()), |fen| Game::from_fen(&fen, Rules::STANDARD))?;
    let mut searcher = Searcher::new()?;
    show("In one piece", &game, &searcher.search(&game, &limits)?)?;

    searcher.reset()?;
    searcher.start(&game, &limits)?;
    let (mut reports, mut slices) = (Vec::new(), Vec::new());
    while searcher.is_searching() {
        let start = Instant::now();
        while searcher.is_searching() && start.elapsed() < SLICE {
            reports.extend(searcher.advance(STEP)?);
        }
        // Here a host would read its messages, and perhaps call `searcher.stop()`.
        slices.push(start.elapsed());
    }
    let title = format!("In {} slices of up to {:.1?}", slices.len(), slices.iter().max().unwrap_or(&SLICE));
    Ok(reports.last().map_or(Ok(()), |result| show(&title, &game, result))?)
}

fn show(title: &str, game: &Game, report: &Report) -> tabiya::Result<()> {
    println!("{title}: {} nodes in {:.1?}", report.nodes, report.elapsed);
    for line in &report.lines {
        println!("  {:?} {}", line.score, game.format_line(&line.moves, Notation::NumberedSan)?);
    }
    Ok(())
}
