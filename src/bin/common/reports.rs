//! Brings a search's progress to the calling thread.

use std::sync::mpsc::{self, Receiver};

use tabiya::{Engine, Event, Game, Limits, Report, Result, Search};

/// The reports do not include the final one.
pub fn start(engine: &Engine, game: &Game, limits: &Limits) -> Result<(Search, Receiver<Report>)> {
    let (sender, reports) = mpsc::channel();
    let search = engine.start_observed(game, limits, move |event| {
        if let Event::Progress(report) = event {
            let _ = sender.send(report.clone());
        }
    })?;
    Ok((search, reports))
}
