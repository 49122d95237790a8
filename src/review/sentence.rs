//! A reason in plain English. It says only what its line shows on the board.

use super::motifs::{Motif, MotifKind};
use super::reason::{Reason, ReasonKind};
use crate::chess::{Outcome, PieceKind};
use crate::notation::Notation;

/// A reader can follow this many plies without a board.
const MOST_PLIES: usize = 5;

const NAMES: [&str; 6] = ["pawn", "knight", "bishop", "rook", "queen", "king"];

/// `outcome` is how the game stands at the end of the reason's line.
pub fn of(reason: &Reason, outcome: Option<Outcome>, has_promotion: bool) -> String {
    use ReasonKind::*;
    let opening = match reason.kind {
        AllowsMate | LosesMaterial | AllowsDraw => "This allows".into(),
        MissesMate | MissesMaterial => "This misses".into(),
        ThreatensMate | ThreatensMaterial | ThreatensAdvantage => {
            format!("{} threatens", reason.start.side_to_move())
        }
    };
    match reason.kind {
        AllowsMate | MissesMate | ThreatensMate => format!("{opening} {}.", mate(reason)),
        AllowsDraw => draw(reason, outcome),
        ThreatensAdvantage => format!("{opening} {}.", moves(reason, 1)),
        LosesMaterial | MissesMaterial | ThreatensMaterial => material(reason, &opening, has_promotion),
    }
}

/// The first so many plies of the line.
fn moves(reason: &Reason, plies: usize) -> String {
    reason.start.format_line(&reason.moves[..plies], Notation::San).unwrap_or_default()
}

fn mate(reason: &Reason) -> String {
    let pattern = reason.motifs.iter().find_map(|motif| match motif.kind {
        MotifKind::BackRankMate => Some("a back-rank mate"),
        MotifKind::SmotheredMate => Some("a smothered mate"),
        _ => None,
    });
    match (pattern.unwrap_or("mate"), reason.moves.len().div_ceil(2)) {
        (mate, 1) => format!("{}, which is {mate}", moves(reason, 1)),
        (mate, length) => format!("{mate} in {length}, starting with {}", moves(reason, 1)),
    }
}

fn draw(reason: &Reason, outcome: Option<Outcome>) -> String {
    let draw = match outcome {
        Some(Outcome::Stalemate) => "stalemate",
        Some(Outcome::Repetition) => "a draw by repetition",
        Some(Outcome::FiftyMoves) => "a draw by the fifty-move rule",
        _ => "a draw by insufficient material",
    };
    match reason.moves.len() {
        0 => format!("This is {draw}."),
        _ => format!("This allows {draw}, {}.", way(reason)),
    }
}

fn way(reason: &Reason) -> String {
    match reason.moves.len() {
        plies @ ..=MOST_PLIES => format!("after {}", moves(reason, plies)),
        _ => format!("starting with {}", moves(reason, 1)),
    }
}

fn material(reason: &Reason, opening: &str, has_promotion: bool) -> String {
    let told = reason
        .motifs
        .iter()
        .filter(|motif| motif.ply < MOST_PLIES)
        .find_map(|motif| Some((motif.ply, effect(reason, motif)?)));
    if let Some((ply, effect)) = told {
        return format!("{opening} {}, which {effect}.", moves(reason, ply + 1));
    }
    // A new queen is neither lost nor taken.
    let trade = match &reason.given[..] {
        _ if has_promotion => "material".into(),
        [] => pieces(&reason.won),
        given => format!("{} for {}", pieces(&reason.won), pieces(given)),
    };
    match reason.kind {
        ReasonKind::LosesMaterial => {
            format!("This loses {trade}, {}.", way(reason)).replace(", after", " after")
        }
        _ if reason.moves.len() <= MOST_PLIES => {
            format!("{opening} {}, which wins {trade}.", moves(reason, reason.moves.len()))
        }
        _ => format!("{opening} {}, which goes on to win {trade}.", moves(reason, 1)),
    }
}

fn effect(reason: &Reason, motif: &Motif) -> Option<String> {
    let target = |place: usize| NAMES[motif.targets[place].0.kind() as usize];
    let two = || match (target(0), target(1)) {
        (first, second) if first == second => format!("two {first}s"),
        (first, "pawn") => format!("the {first} and a pawn"),
        (first, second) => format!("the {first} and the {second}"),
    };
    let (actor, square) = (NAMES[motif.actor.0.kind() as usize], motif.targets.first()?.1);
    Some(match motif.kind {
        MotifKind::Fork => format!("forks {}", two()),
        MotifKind::Skewer => format!("skewers {}", two()),
        MotifKind::Pin if reason.moves[motif.ply].to() == motif.actor.1 => {
            format!("pins the {} on {square} to the {}", target(0), target(1))
        }
        MotifKind::Pin => format!("uses the pin of the {} on {square} to the {}", target(0), target(1)),
        MotifKind::DiscoveredAttack if target(0) == "king" => format!("uncovers a check by the {actor}"),
        MotifKind::DiscoveredAttack => format!("uncovers an attack by the {actor} on the {}", target(0)),
        MotifKind::DoubleCheck => "is a double check".into(),
        MotifKind::HangingPiece => format!("takes the undefended {}", target(0)),
        MotifKind::TrappedPiece => format!("leaves the {} on {square} trapped", target(0)),
        MotifKind::BackRankMate | MotifKind::SmotheredMate | MotifKind::Mate => return None,
    })
}

/// Such as "a rook and two pawns".
fn pieces(kinds: &[PieceKind]) -> String {
    let group = |same: &[PieceKind]| match (same.len(), NAMES[same[0] as usize]) {
        (1, name) => format!("a {name}"),
        (count @ 2..=4, name) => format!("{} {name}s", ["two", "three", "four"][count - 2]),
        (count, name) => format!("{count} {name}s"),
    };
    let mut groups: Vec<String> = kinds.chunk_by(|a, b| a == b).map(group).collect();
    let last = groups.pop().unwrap_or_default();
    if groups.is_empty() { last } else { format!("{} and {last}", groups.join(", ")) }
}
