//! The one place that decides where a search's move comes from: the book, a level, the tablebases, or the
//! best line. Each narrows the job, so that the move still gets a score and a line.

use std::cmp::Reverse;

use crate::book::Book;
use crate::chess::{Game, Move};
use crate::search::score::{DRAW, TABLEBASE_WIN, plies_to_mate};
use crate::search::{Bound, Findings, Handicap, Job, RootMove};
use crate::sort;
use crate::syzygy::{RankedMove, Wdl};

pub enum RootChoice {
    Book,
    /// The best line that the level finds.
    Level,
    /// The best line among the moves that rank highest. It holds every root move.
    Tablebases(Vec<RankedMove>),
    Best,
}

impl RootChoice {
    /// `elo` is that of the level, if there is one.
    pub fn make(job: &mut Job, game: &Game, book: Option<&Book>, elo: Option<u32>, seed: u64) -> RootChoice {
        if let Some(elo) = elo {
            let handicap = Handicap::new(elo, seed, game.position());
            job.limits.nodes =
                Some(job.limits.nodes.map_or(handicap.nodes, |nodes| nodes.min(handicap.nodes)));
            // A person does not know the tablebases by heart.
            (job.handicap, job.tablebases) = (Some(handicap), None);
        }
        let moves: Vec<Move> = job.root_moves.iter().map(|root_move| root_move.mv).collect();
        let is_analysis = job.limits.infinite || job.limits.mate.is_some() || job.wants_several_lines();
        let dice = Handicap::dice(seed, game.position());
        if let Some(mv) =
            book.filter(|_| !is_analysis).and_then(|book| book.choose(game, dice, |mv| moves.contains(&mv)))
        {
            // One iteration gives the move a score.
            (job.root_moves, job.limits.depth) = (vec![RootMove::new(mv, 0)], Some(1));
            return RootChoice::Book;
        }
        if elo.is_some() {
            return RootChoice::Level;
        }
        rank_by_tablebases(job, game, &moves).map_or(RootChoice::Best, RootChoice::Tablebases)
    }

    /// Gives each line the score of the tablebases, unless the search has a mate to show for it.
    pub fn rescore(&self, findings: &Findings) -> Findings {
        let RootChoice::Tablebases(ranked) = self else { return findings.clone() };
        let (mut findings, mut ceiling) = (findings.clone(), i32::MAX);
        for line in &mut findings {
            let Some(ranked) = ranked.iter().find(|ranked| ranked.mv == line.moves[0]) else { continue };
            let known = match ranked.wdl {
                Wdl::Win => TABLEBASE_WIN,
                Wdl::Loss => -TABLEBASE_WIN,
                _ => DRAW,
            };
            let shows_mate = plies_to_mate(line.score).is_some() && line.score.signum() == known.signum();
            if !shows_mate || line.score > ceiling {
                (line.score, line.bound) = (known.min(ceiling), Bound::Exact);
            }
            ceiling = line.score;
        }
        findings
    }
}

fn rank_by_tablebases(job: &mut Job, game: &Game, moves: &[Move]) -> Option<Vec<RankedMove>> {
    // The quickest way to a capture is not the quickest mate, which the host may be asking for.
    let tablebases = job.tablebases.as_ref().filter(|_| job.limits.mate.is_none() && !moves.is_empty())?;
    // Without the table, or with a damaged one, the search is on its own.
    let mut ranked = tablebases.rank_root_moves(game, moves).ok()?;
    sort::by_key(&mut ranked, |ranked| Reverse(ranked.rank));
    job.root_moves = ranked.iter().map(|ranked| RootMove::new(ranked.mv, ranked.rank)).collect();
    job.control.add_tablebase_hits(ranked.len() as u64);
    // The ranks settle the result, so the search is free to look for the mate.
    job.tablebases.take_if(|tablebases| tablebases.has_dtz(game.position()));
    Some(ranked)
}
