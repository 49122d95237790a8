//! Zones: a route to a target, the enemy routes that can stop it in time, and the answers to those.

use super::routes::{LONGEST, Routes};
use crate::chess::{Bitboard, Color, Move, PieceKind, Position, Square, attacks};
use crate::cpu::Scalar;
use crate::methods::whole::parameters as p;

/// What a zone is worth for each kind of target, if its main route takes one move.
const WORTH: [i32; 6] = [24, 48, 48, 72, 108, 144];
const PROMOTION_WORTH: i32 = 144;
/// For a square beside the enemy king, where a mate would be given.
const KING_FIELD_WORTH: i32 = 48;
/// A main route's own moves count this many times the worth of its zone.
const MAIN_ROUTE_FACTOR: i32 = 2;
/// Those of a piece that comes to protect it count that worth over this.
const PROTECTOR_DIVISOR: i32 = 2;
/// Of sliders, of pawns after a piece, and of kings while the enemy has many non-pawn pieces.
const SHORT_HORIZON: usize = 2;

/// The squares on which one side can spoil the other's routes. Entry `n` holds those for which it has
/// at least `n` moves.
#[derive(Default)]
struct Gates([Bitboard; LONGEST + 2]);

impl Gates {
    fn open(&mut self, squares: Bitboard, budget: usize) {
        self.0.iter_mut().take(budget + 1).for_each(|gates| *gates |= squares);
    }
}

/// How much each move of the side to move serves all zones together.
pub struct Zones {
    routes: Vec<Routes>,
    mover: Color,
    /// By origin and destination.
    merits: Vec<[i32; 64]>,
}

impl Default for Zones {
    fn default() -> Zones {
        Zones { routes: Vec::new(), mover: Color::White, merits: vec![[0; 64]; 64] }
    }
}

impl Zones {
    /// Zero for a move that lies in no zone.
    pub fn merit(&self, mv: Move) -> i32 {
        self.merits[mv.from().index()][mv.to().index()]
    }

    pub fn rebuild(&mut self, position: &Position) {
        self.mover = position.side_to_move();
        position.of_color(self.mover).for_each(|from| self.merits[from.index()] = [0; 64]);
        let mut all = std::mem::take(&mut self.routes);
        all.clear();
        all.extend(position.occupied().filter_map(|from| routes_from(position, from)));
        let mut guarded =
            Color::ALL.map(|color| attacks::pawns(color, position.pieces(color, PieceKind::Pawn)));
        for routes in all.iter().filter(|routes| routes.piece.kind() != PieceKind::Pawn) {
            guarded[routes.piece.color() as usize] |= routes.rings[1];
        }
        for main in &all {
            let targets = Targets::of(position, main, guarded[!main.piece.color() as usize]);
            for length in 1..=main.horizon {
                let (goals, worth) = targets.among(position, main, length);
                if goals.has_any() {
                    self.add_zone(&all, main, length, goals, worth / length as i32);
                }
            }
            if main.piece.color() == self.mover && main.slides() {
                self.clear_the_way(position, main, targets.pieces);
            }
        }
        self.routes = all;
    }

    fn credit(&mut self, from: Square, steps: Bitboard, merit: i32) {
        steps.for_each(|to| self.merits[from.index()][to.index()] += merit.max(1));
    }

    fn add_zone(&mut self, all: &[Routes], main: &Routes, length: usize, goals: Bitboard, worth: i32) {
        let (attacker, stops) = (main.piece.color(), main.sheaf(length, goals));
        if attacker == self.mover {
            self.credit(main.from, stops[1], MAIN_ROUTE_FACTOR * worth);
            // A piece that comes to protect a stop is two moves from it now.
            let route = stops[1..].iter().fold(Bitboard::EMPTY, |all, &stage| all | stage);
            for friend in
                all.iter().filter(|friend| friend.piece.color() == attacker && friend.from != main.from)
            {
                if (friend.rings[2] & route).has_any() {
                    self.credit(friend.from, friend.sheaf(2, route)[1], worth / PROTECTOR_DIVISOR);
                }
            }
        } else if length == 1 {
            for target in
                all.iter().filter(|routes| routes.piece.color() != attacker && goals.contains(routes.from))
            {
                self.credit(target.from, target.rings[1], MAIN_ROUTE_FACTOR * worth);
            }
        }
        let (mut gates, tempo) = (Gates::default(), usize::from(attacker != self.mover));
        gates.open(stops[0], tempo);
        for stage in 1..=length {
            gates.open(stops[stage], stage + tempo);
            gates.open(main.crossed(&stops, stage), stage + tempo - 1);
        }
        // Levels beyond the mover's last would change no merit.
        let levels = p::trajectory_negation_levels();
        let levels = levels - i32::from(levels % 2 != tempo as i32);
        for level in 1..=levels {
            let side = if level % 2 == 1 { !attacker } else { attacker };
            gates = self.negate(all, side, &gates, worth / (level * level), level < levels);
        }
    }

    /// Finds the routes of `side` that reach a gate in time, and returns the gates of those routes if
    /// they are `answered`.
    fn negate(&mut self, all: &[Routes], side: Color, gates: &Gates, merit: i32, answered: bool) -> Gates {
        let mut next = Gates::default();
        for routes in all.iter().filter(|routes| routes.piece.color() == side) {
            // A king that is too late for one task may gain the time by threatening another.
            let may_be_late = routes.piece.kind() == PieceKind::King && routes.horizon > SHORT_HORIZON;
            let grace = if may_be_late { p::trajectory_late_moves() as usize } else { 0 };
            let mut first_steps = Bitboard::EMPTY;
            for length in 1..=routes.horizon {
                let ends = routes.rings[length] & gates.0[length.saturating_sub(grace).max(1)];
                if ends.is_empty() {
                    continue;
                }
                let stops = routes.sheaf(length, ends);
                first_steps |= stops[1];
                if answered {
                    let budget = gates.0.iter().rposition(|&gates| (gates & ends).has_any()).unwrap_or(0);
                    let way = stops[..length].iter().fold(Bitboard::EMPTY, |all, &stage| all | stage);
                    next.open(way, (budget + 1).saturating_sub(length));
                }
            }
            if side == self.mover {
                self.credit(routes.from, first_steps, merit);
            }
        }
        next
    }

    /// Any move of a piece that stands between its own slider and a target opens a route.
    fn clear_the_way(&mut self, position: &Position, slider: &Routes, targets: Bitboard) {
        let blockers = slider.rings[1] & position.of_color(self.mover);
        let behind = attacks::piece(Scalar, slider.piece, slider.from, position.occupied() ^ blockers);
        for target in behind & !slider.rings[1] & targets {
            for blocker in attacks::between(slider.from, target) & blockers {
                self.credit(blocker, !attacks::line(slider.from, target), worth_of(position, target.bit()));
            }
        }
    }
}

fn routes_from(position: &Position, from: Square) -> Option<Routes> {
    let piece = position.piece_on(from)?;
    let enemy = !piece.color();
    let (horizon, avoided) = match piece.kind() {
        PieceKind::Pawn => (LONGEST, Bitboard::EMPTY),
        PieceKind::Knight => (p::trajectory_knight_horizon() as usize, Bitboard::EMPTY),
        PieceKind::King => {
            let is_endgame = position.non_pawn_pieces(enemy).len() as i32 <= p::trajectory_endgame_pieces();
            let avoided = attacks::pawns(enemy, position.pieces(enemy, PieceKind::Pawn));
            (if is_endgame { LONGEST } else { SHORT_HORIZON }, avoided)
        }
        _ => (SHORT_HORIZON, Bitboard::EMPTY),
    };
    Some(Routes::new(piece, from, position.occupied(), avoided, horizon))
}

/// The worth of the best piece on `squares`.
fn worth_of(position: &Position, squares: Bitboard) -> i32 {
    let best = PieceKind::ALL.into_iter().rfind(|&kind| (position.of_kind(kind) & squares).has_any());
    best.map_or(0, |kind| WORTH[kind as usize])
}

/// What one piece has reason to go for.
struct Targets {
    /// Enemies that are unguarded or worth more than it, and for a pawn all.
    pieces: Bitboard,
    /// Its promotion square, or the squares around the enemy king.
    squares: Bitboard,
}

impl Targets {
    fn of(position: &Position, routes: &Routes, guarded: Bitboard) -> Targets {
        let (kind, enemy) = (routes.piece.kind(), !routes.piece.color());
        let is_dearer =
            |&other: &PieceKind| kind == PieceKind::Pawn || WORTH[other as usize] > WORTH[kind as usize];
        let prey = PieceKind::ALL
            .into_iter()
            .filter(is_dearer)
            .fold(!guarded, |all, other| all | position.of_kind(other));
        let squares = match kind {
            PieceKind::Pawn => Bitboard::relative_rank(enemy, 0) & Bitboard::file(routes.from.file()),
            _ => attacks::king(position.king(enemy)),
        };
        Targets { pieces: prey & position.of_color(enemy), squares }
    }

    /// Those that are `length` moves away, and the worth of the best.
    fn among(&self, position: &Position, routes: &Routes, length: usize) -> (Bitboard, i32) {
        let (is_pawn, ring) = (routes.piece.kind() == PieceKind::Pawn, routes.rings[length]);
        let pieces = if is_pawn && length > SHORT_HORIZON { Bitboard::EMPTY } else { self.pieces & ring };
        let squares = self.squares & ring;
        let worth = i32::from(squares.has_any()) * if is_pawn { PROMOTION_WORTH } else { KING_FIELD_WORTH };
        (pieces | squares, worth.max(worth_of(position, pieces)))
    }
}
