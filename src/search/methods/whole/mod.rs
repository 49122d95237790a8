//! Four searches that replace the main one. `bstar` and `conspiracy` grow a `tree` in memory, best
//! first; `abc` and `trajectory` deepen depth first. `rounds` keeps the limits and lines of all.

pub mod abc;
mod batch;
mod best_first;
pub mod bstar;
pub mod conspiracy;
mod crew;
mod depth_first;
mod game_tree;
pub mod parameters;
mod probe;
mod rounds;
pub mod trajectory;
pub mod tree;

pub use best_first::BestFirst;
pub use crew::Crew;
pub use game_tree::GameTree;

use self::game_tree::Board;
use self::parameters as p;
use self::probe::with_probe;
use self::rounds::Rounds;
use super::Algorithm;
use crate::search::{Findings, Job, ThreadMemory};

/// Thread 0 searches. The others make B*'s probes, and have no work in the other methods.
pub(super) fn run(
    job: &Job,
    memory: &mut ThreadMemory,
    thread: usize,
    report: &mut dyn FnMut(&Findings),
) -> Findings {
    with_probe(job, memory, thread, &mut |probe| {
        let board = &mut Board::new(probe, &job.table);
        if thread > 0 {
            if job.algorithm == Algorithm::BStar {
                job.crew.serve(board);
            }
            return Findings::new();
        }
        let mut rounds = Rounds::survey(job, board, report);
        match job.algorithm {
            Algorithm::BStar => {
                let method = bstar::BStar::new(bstar::Settings::tuned());
                best_first::grow(&mut rounds, board, Some(&job.crew), &method, p::bstar_probe_depth());
                job.crew.dismiss();
            }
            Algorithm::Conspiracy => {
                let method = conspiracy::Conspiracy::new(conspiracy::Settings::tuned());
                best_first::grow(&mut rounds, board, None, &method, p::conspiracy_probe_depth());
            }
            Algorithm::Abc => {
                let mut method = abc::Abc::new(abc::Settings::tuned());
                depth_first::deepen(&mut rounds, board, &mut |board, moves, depth| {
                    method.search(board, moves, depth * p::abc_depth_step())
                });
            }
            _ => {
                let mut method = trajectory::Trajectory::new();
                depth_first::deepen(&mut rounds, board, &mut |board, moves, depth| {
                    method.search(board, moves, depth)
                });
            }
        }
        rounds.into_findings()
    })
}
