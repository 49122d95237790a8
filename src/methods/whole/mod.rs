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
use self::probe::Probe;
use self::rounds::Rounds;
use super::{Algorithm, Plan};
use crate::search::pvs::Assignment;
use crate::search::{Findings, Listener};

/// Thread 0 searches. The others make B*'s probes, and have no work in the other methods.
pub(super) async fn run(plan: &Plan, assignment: Assignment<'_>, listener: &mut dyn Listener) -> Findings {
    let (job, is_helper) = (assignment.job, assignment.thread_number > 0);
    let board = &mut Board::new(Probe::at_root(assignment), &job.table);
    if is_helper {
        if plan.algorithm == Algorithm::BStar {
            plan.crew.serve(board);
        }
        board.probe.report_nodes();
        return Findings::new();
    }
    let mut rounds = Rounds::survey(job, board, listener).await;
    match plan.algorithm {
        Algorithm::BStar => {
            let (method, depth) = (bstar::BStar::new(bstar::Settings::tuned()), p::bstar_probe_depth());
            best_first::grow(&mut rounds, board, plan.tree_bytes, Some(&plan.crew), method, depth).await;
            plan.crew.dismiss();
        }
        Algorithm::Conspiracy => {
            let method = conspiracy::Conspiracy::new(conspiracy::Settings::tuned());
            best_first::grow(&mut rounds, board, plan.tree_bytes, None, method, p::conspiracy_probe_depth())
                .await;
        }
        Algorithm::Abc => {
            let mut method = abc::Abc::new(abc::Settings::tuned());
            depth_first::deepen(&mut rounds, board, &mut |board, moves, depth| {
                method.search(board, moves, depth * p::abc_depth_step())
            })
            .await;
        }
        _ => {
            let mut method = trajectory::Trajectory::new();
            depth_first::deepen(&mut rounds, board, &mut |board, moves, depth| {
                method.search(board, moves, depth)
            })
            .await;
        }
    }
    board.probe.report_nodes();
    rounds.into_findings()
}
