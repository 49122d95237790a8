//! A position of a test suite, and when a search has solved it.

use anyhow::{Result, ensure};
use tabiya::{Engine, Epd, Game, Limits, Move, Report, Score};

use super::reports;
use super::workers::Stop;

pub struct Problem {
    pub game: Game,
    pub best: Vec<Move>,
    pub avoided: Vec<Move>,
    mate: Option<i32>,
}

pub struct Answer {
    pub result: Report,
    /// The report from which on the answer was right.
    pub solution: Option<Report>,
}

impl Problem {
    pub fn of(record: &Epd) -> Result<Problem> {
        let (best, avoided, mate) = (record.moves("bm")?, record.moves("am")?, record.mate()?);
        ensure!(best.len() + avoided.len() > 0 || mate.is_some(), "there is no bm, am or dm to solve");
        Ok(Problem { game: record.game().clone(), best, avoided, mate })
    }

    fn is_solved_by(&self, report: &Report) -> bool {
        let Some(line) = report.lines.first() else { return false };
        let is_as_quick = |wanted: i32| match line.score {
            Score::Mate(found) => found.signum() == wanted.signum() && found.abs() <= wanted.abs(),
            _ => false,
        };
        (self.best.is_empty() || self.best.contains(&line.moves[0]))
            && !self.avoided.contains(&line.moves[0])
            && self.mate.is_none_or(is_as_quick)
    }

    /// Resets the engine first.
    pub fn answer(&self, engine: &Engine, mut limits: Limits, stop: &Stop) -> Result<Answer> {
        limits.mate = self.mate.and_then(|moves| moves.try_into().ok());
        engine.reset()?;
        let (search, reports) = reports::start(engine, &self.game, &limits)?;
        let result = stop.wait_for(&search)?;
        let solution = reports
            .try_iter()
            .chain([result.clone()])
            .fold(None, |since, report| self.is_solved_by(&report).then(|| since.unwrap_or(report)));
        Ok(Answer { result, solution })
    }
}
