//! What the solver looks at to guess how likely a move is to be the right one.

use super::logarithm::log;
use super::weights::{Attack, Defence};
use crate::chess::glance::{Glance, glance};
use crate::chess::movegen::{Sink, Stage};
use crate::chess::{Bitboard, Move, Piece, PieceKind, Position, Square, attacks};
use crate::cpu::Tier;

/// The defender's legal moves, summed up.
pub struct Replies<'a> {
    position: &'a Position,
    checking: [Bitboard; 6],
    pub count: usize,
    checks: usize,
    flights: Bitboard,
    /// Where any piece can go.
    targets: Bitboard,
    can_promote: bool,
}

impl<'a> Replies<'a> {
    #[inline(always)]
    pub fn of<T: Tier>(tier: T, position: &'a Position) -> Replies<'a> {
        let (checking, flights, targets) =
            (position.checking_squares(tier), Bitboard::EMPTY, Bitboard::EMPTY);
        let mut replies =
            Replies { position, checking, count: 0, checks: 0, flights, targets, can_promote: false };
        position.generate(tier, Stage::All, &mut replies);
        replies
    }

    #[inline(always)]
    fn add(&mut self, kind: PieceKind, targets: Bitboard) {
        self.count += targets.len();
        self.checks += (targets & self.checking[kind as usize]).len();
        self.targets |= targets;
    }
}

impl Sink for Replies<'_> {
    #[inline(always)]
    fn single(&mut self, _: Move) {
        self.count += 1;
    }

    #[inline(always)]
    fn piece_moves(&mut self, from: Square, targets: Bitboard) {
        let kind = self.position.piece_on(from).map_or(PieceKind::King, Piece::kind);
        self.add(kind, targets);
        self.flights = if kind == PieceKind::King { targets } else { self.flights };
    }

    #[inline(always)]
    fn pawn_moves(&mut self, targets: Bitboard, _: i8) {
        self.add(PieceKind::Pawn, targets);
    }

    #[inline(always)]
    fn promotions(&mut self, targets: Bitboard, _: i8) {
        self.add(PieceKind::Queen, targets);
        self.count += 3 * targets.len();
        self.can_promote |= targets.has_any();
    }
}

#[inline(always)]
fn worth(kind: Option<PieceKind>) -> i32 {
    kind.map_or(0, |kind| [1, 3, 3, 4, 6, 0][kind as usize])
}

#[inline(always)]
fn count(squares: Bitboard) -> i32 {
    squares.len() as i32
}

/// The squares that a king could reach in one, two and four steps if nothing else moved.
#[inline(always)]
fn room(king: Square, closed: Bitboard) -> [Bitboard; 3] {
    let step = |squares: Bitboard| squares.with_neighbours() & !closed;
    let one = step(king.bit());
    let two = step(one);
    [one, two, step(step(two))]
}

/// `child` follows `mv` in `position`, and `last` is the attacker's move before it.
#[inline(always)]
pub fn attack<T: Tier>(
    tier: T,
    position: &Position,
    mv: Move,
    last: Option<Move>,
    replies: &Replies,
) -> Attack {
    let (child, us, piece) = (replies.position, position.side_to_move(), position.mover(mv));
    let (king, is_check, kind) = (child.king(!us), child.in_check(), piece.kind());
    let threat = if is_check {
        Glance { mate: None, checks: 0, attacked: child.threats(tier) }
    } else {
        let mut passed = child.clone();
        passed.pass();
        glance(tier, &passed)
    };
    let [_, near, far] = room(king, threat.attacked | child.of_color(!us));
    let (ring, zone) = (attacks::king(king), attacks::king(king).with_neighbours());
    let reach = attacks::piece(tier, piece, mv.to(), child.occupied());
    let (before, after) = (i32::from(mv.from().distance(king)), i32::from(mv.to().distance(king)));
    let (is_offered, loose) = (replies.targets.contains(mv.to()), replies.targets & !threat.attacked);
    let non_pawns = child.non_pawn_pieces(us);
    let is = |wanted: PieceKind| i32::from(kind == wanted);
    let (check, quiet) = (i32::from(is_check), i32::from(!is_check));
    Attack {
        check,
        evasions: check * log(replies.count),
        replies: quiet * log(replies.count),
        only_king_moves: i32::from(replies.count == replies.flights.len()),
        threatens_mate: threat.mate.is_some().into(),
        next_checks: log(threat.checks + 1),
        flights: count(replies.flights),
        flights_from_check: check * count(replies.flights),
        no_flight: replies.flights.is_empty().into(),
        near_room: log(near.len() + 1),
        far_room: log(far.len() + 1),
        guarded_ring: count(ring & threat.attacked),
        guarded_zone: count(zone & threat.attacked),
        allows_check: i32::from(replies.checks > 0),
        allowed_checks: log(replies.checks + 1),
        allows_promotion: replies.can_promote.into(),
        quiet_offer: quiet * i32::from(is_offered),
        checking_offer: check * i32::from(is_offered),
        offered_worth: i32::from(loose.contains(mv.to())) * worth(Some(kind)),
        loose_pieces: count(loose & non_pawns & !mv.to().bit()),
        pieces_left: log(non_pawns.len() + usize::from((loose & non_pawns).is_empty())),
        capture: position.victim(mv).is_some().into(),
        victim_worth: worth(position.victim(mv)),
        queening: i32::from(mv.promotion() == Some(PieceKind::Queen)),
        underpromotion: i32::from(mv.promotion().is_some_and(|kind| kind != PieceKind::Queen)),
        pawn: is(PieceKind::Pawn),
        pawn_rank: is(PieceKind::Pawn) * i32::from(mv.to().relative_to(us).rank()),
        knight: is(PieceKind::Knight),
        queen: is(PieceKind::Queen),
        king: is(PieceKind::King),
        king_approach: is(PieceKind::King) * (before - after),
        knight_distance: is(PieceKind::Knight) * after,
        distance_before: before,
        distance_after: after,
        reach: log(reach.len()),
        reach_in_ring: count(reach & ring),
        same_piece: last.is_some_and(|last| last.to() == mv.from()).into(),
        goes_back: last.is_some_and(|last| last.to() == mv.from() && last.from() == mv.to()).into(),
    }
}

/// `child` follows `mv` in `position`, and `prospects` are the attacker's there.
#[inline(always)]
pub fn defence<T: Tier>(
    tier: T,
    position: &Position,
    mv: Move,
    child: &Position,
    prospects: &Glance,
) -> Defence {
    let (us, piece) = (position.side_to_move(), position.mover(mv));
    let (king, is_king) = (child.king(us), piece.kind() == PieceKind::King);
    let [flights, near, far] = room(king, prospects.attacked | child.of_color(us));
    let (is_check, is_offered) = (child.in_check(), prospects.attacked.contains(mv.to()));
    let reach = attacks::piece(tier, piece, mv.to(), child.occupied());
    Defence {
        safe_check: i32::from(is_check && !is_offered),
        offered_check: i32::from(is_check && is_offered),
        offer: is_offered.into(),
        offered_worth: i32::from(is_offered) * worth(Some(piece.kind())),
        capture: position.victim(mv).is_some().into(),
        victim_worth: worth(position.victim(mv)),
        queening: i32::from(mv.promotion() == Some(PieceKind::Queen)),
        underpromotion: i32::from(mv.promotion().is_some_and(|kind| kind != PieceKind::Queen)),
        pawn: i32::from(piece.kind() == PieceKind::Pawn),
        king: is_king.into(),
        ring: count(attacks::king(king)),
        flights: count(flights),
        near_room: log(near.len() + 1),
        far_room: log(far.len() + 1),
        guarded_ring: count(attacks::king(king) & prospects.attacked),
        checks_left: log(prospects.checks + 1),
        attacked_squares: count(prospects.attacked),
        reach: log(reach.len()),
        reach_in_ring: i32::from(!is_king) * count(reach & attacks::king(king)),
        attacked_pieces: count(reach & child.non_pawn_pieces(!us)),
        reach_at_their_king: count(reach & attacks::king(child.king(!us))),
    }
}
