//! What the opening book and the tablebases say about the root, before any search.

use std::cmp::Reverse;

use crate::book::Book;
use crate::chess::{Game, Move};
use crate::search::score::{DRAW, TABLEBASE_WIN, plies_to_mate};
use crate::search::{Bound, Findings, Job, RootMove};
use crate::syzygy::{RankedMove, Wdl};

#[derive(Default)]
pub struct Knowledge {
    pub is_book_move: bool,
    /// Every root move, if the tablebases have the position.
    ranked: Vec<RankedMove>,
}

impl Knowledge {
    /// Narrows the job to a book move, or ranks its moves by the tablebases.
    pub fn consult(job: &mut Job, game: &Game, book: Option<&Book>, dice: u64) -> Knowledge {
        let moves: Vec<Move> = job.root_moves.iter().map(|root_move| root_move.mv).collect();
        let limits = &job.limits;
        let is_analysis =
            limits.infinite || limits.mate.is_some() || limits.scored_move.is_some() || job.wanted_lines > 1;
        if let Some(mv) =
            book.filter(|_| !is_analysis).and_then(|book| book.choose(game, dice, |mv| moves.contains(&mv)))
        {
            // One iteration gives the move a score.
            (job.root_moves, job.limits.depth) = (vec![RootMove::new(mv, 0)], Some(1));
            return Knowledge { is_book_move: true, ranked: Vec::new() };
        }
        // The quickest way to a capture is not the quickest mate, which the host may be asking for.
        let Some(tablebases) = job.tablebases.clone().filter(|_| limits.mate.is_none()) else {
            return Knowledge::default();
        };
        // Without the table, or with a damaged one, the search is on its own.
        let mut ranked = tablebases.rank_root_moves(game, &moves).unwrap_or_default();
        if !ranked.is_empty() {
            ranked.sort_by_key(|ranked| Reverse(ranked.rank));
            job.root_moves = ranked.iter().map(|ranked| RootMove::new(ranked.mv, ranked.rank)).collect();
            job.control.add_tablebase_hits(ranked.len() as u64);
            // The ranks settle the result, so the search is free to look for the mate.
            job.tablebases.take_if(|tablebases| tablebases.has_dtz(game.position()));
        }
        Knowledge { is_book_move: false, ranked }
    }

    /// Gives each line the score of the tablebases, unless the search has a mate to show for it.
    pub fn rescore(&self, findings: &Findings) -> Findings {
        let (mut findings, mut ceiling) = (findings.clone(), i32::MAX);
        for line in &mut findings {
            let Some(ranked) = self.ranked.iter().find(|ranked| ranked.mv == line.moves[0]) else { continue };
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
