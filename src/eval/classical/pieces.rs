//! Knights, bishops, rooks and queens, and the map of attacks that the later terms read.

use super::features::*;
use super::geometry::{CENTRAL_FILES, CENTRE, ahead, distance, grid_index, ranks, shade};
use super::king_attack;
use super::score::Score;
use super::trace::{Tally, Tracer};
use crate::chess::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, Color, PieceKind, Position, Square, attacks};
use crate::cpu::Tier;

/// A rook with more moves than this is not trapped.
const TRAPPED_MOVES: usize = 3;

/// What one side attacks.
pub struct Reach {
    by_kind: [Bitboard; 6],
    pub all: Bitboard,
    pub twice: Bitboard,
    /// The danger that its pieces bring by bearing on the enemy king's zone.
    pub pressure: Score,
}

impl Reach {
    #[inline(always)]
    fn of_king_and_pawns(position: &Position, us: Color) -> Reach {
        let stops = position.pieces(us, Pawn).forward(us);
        let twice = stops.east() & stops.west();
        let mut reach =
            Reach { by_kind: [Bitboard::EMPTY; 6], all: Bitboard::EMPTY, twice, pressure: Score::ZERO };
        reach.include(Pawn, stops.beside());
        reach.include(King, attacks::king(position.king(us)));
        reach
    }

    #[inline(always)]
    fn include(&mut self, kind: PieceKind, attacked: Bitboard) {
        self.twice |= self.all & attacked;
        self.all |= attacked;
        self.by_kind[kind as usize] |= attacked;
    }

    #[inline(always)]
    pub fn by(&self, kind: PieceKind) -> Bitboard {
        self.by_kind[kind as usize]
    }
}

/// The index of a knight, bishop, rook or queen in a feature that leaves out pawns.
#[inline(always)]
pub fn non_pawn_index(kind: PieceKind) -> usize {
    kind as usize - Knight as usize
}

#[inline(always)]
pub fn evaluate<T: Tier, R: Tracer>(
    tier: T,
    position: &Position,
    us: Color,
    tracer: &mut R,
) -> (Score, Reach) {
    let (our_pawns, their_pawns) = (position.pieces(us, Pawn), position.pieces(!us, Pawn));
    let unsafe_squares = attacks::pawns(!us, their_pawns);
    let blocked_pawns = our_pawns & position.occupied().forward(!us);
    let idle_pawns = blocked_pawns | (our_pawns & ranks(us, 1, 1));
    let mut survey = Survey {
        tier,
        position,
        us,
        blocked_pawns,
        room: !(unsafe_squares | idle_pawns | position.pieces(us, King)),
        outposts: ranks(us, 3, 5) & attacks::pawns(us, our_pawns) & !ahead(!us, their_pawns).beside(),
        enemy_zone: king_attack::zone(position.king(!us)),
        reach: Reach::of_king_and_pawns(position, us),
    };
    let non_pawns = survey.all_of(Knight, KNIGHT_SQUARE, tracer)
        + survey.all_of(Bishop, BISHOP_SQUARE, tracer)
        + survey.all_of(Rook, ROOK_SQUARE, tracer)
        + survey.all_of(Queen, QUEEN_SQUARE, tracer);
    let mut tally = Tally::new(us, tracer);
    let space = CENTRAL_FILES & ranks(us, 1, 3) & ahead(!us, our_pawns) & !unsafe_squares;
    tally.add_times(SPACE, 0, space.len());
    tally.add_times(CASTLING_RIGHT, 0, (position.castling_rooks() & position.of_color(us)).len());
    tally.add_if(TEMPO, 0, position.side_to_move() == us);
    (non_pawns + tally.sum, survey.reach)
}

struct Survey<'a, T> {
    tier: T,
    position: &'a Position,
    us: Color,
    blocked_pawns: Bitboard,
    /// The squares that count for mobility.
    room: Bitboard,
    outposts: Bitboard,
    enemy_zone: Bitboard,
    reach: Reach,
}

impl<T: Tier> Survey<'_, T> {
    #[inline(always)]
    fn all_of<R: Tracer>(&mut self, kind: PieceKind, squares: Feature, tracer: &mut R) -> Score {
        let (position, us) = (self.position, self.us);
        let pieces = position.pieces(us, kind);
        let (mut attackers, mut king_attacks) = (0, 0);
        let mut tally = Tally::new(us, tracer);
        for square in pieces {
            let attacked = self.attacks_from(kind, square);
            let moves = (attacked & self.room).len();
            self.reach.include(kind, attacked);
            attackers += usize::from((attacked & self.enemy_zone).has_any());
            king_attacks += (attacked & attacks::king(position.king(!us))).len();
            tally.add(MATERIAL, kind as usize);
            tally.add_times(PIECE_WITH_PAWN, non_pawn_index(kind), position.pieces(us, Pawn).len());
            tally.add(squares, grid_index(us, square));
            match kind {
                Knight => self.add_knight(square, attacked, moves, &mut tally),
                Bishop => self.add_bishop(square, attacked, moves, &mut tally),
                Rook => self.add_rook(square, moves, &mut tally),
                _ => tally.add(QUEEN_MOBILITY, moves / 2),
            }
        }
        if kind != Queen {
            tally.add_if(PIECE_PAIR, non_pawn_index(kind), pieces.has_several());
        }
        let sum = tally.sum;
        let mut danger = Tally::new(us, tracer);
        danger.add_times(DANGER_ATTACKER, non_pawn_index(kind), attackers);
        danger.add_times(DANGER_ZONE_ATTACK, 0, king_attacks);
        self.reach.pressure += danger.sum;
        sum
    }

    /// Bishops see through queens, and rooks through queens and their own rooks.
    #[inline(always)]
    fn attacks_from(&self, kind: PieceKind, square: Square) -> Bitboard {
        let (occupied, queens) = (self.position.occupied(), self.position.of_kind(Queen));
        match kind {
            Knight => attacks::knight(square),
            Bishop => attacks::bishop(self.tier, square, occupied ^ queens),
            Rook => attacks::rook(self.tier, square, occupied ^ queens ^ self.position.pieces(self.us, Rook)),
            _ => attacks::queen(self.tier, square, occupied),
        }
    }

    #[inline(always)]
    fn add_minor<R: Tracer>(&self, kind: PieceKind, square: Square, tally: &mut Tally<R>) {
        let (position, index) = (self.position, non_pawn_index(kind));
        tally.add_if(OUTPOST, index, self.outposts.contains(square));
        tally.add_if(MINOR_BEHIND_PAWN, index, position.of_kind(Pawn).forward(!self.us).contains(square));
        tally.add_times(MINOR_KING_DISTANCE, index, distance(square, position.king(self.us)));
    }

    #[inline(always)]
    fn add_knight<R: Tracer>(&self, square: Square, attacked: Bitboard, moves: usize, tally: &mut Tally<R>) {
        self.add_minor(Knight, square, tally);
        tally.add(KNIGHT_MOBILITY, moves);
        let free_outposts = self.outposts & !self.position.of_color(self.us);
        tally.add_if(REACHABLE_OUTPOST, 0, (attacked & free_outposts).has_any());
    }

    #[inline(always)]
    fn add_bishop<R: Tracer>(&self, square: Square, attacked: Bitboard, moves: usize, tally: &mut Tally<R>) {
        self.add_minor(Bishop, square, tally);
        tally.add(BISHOP_MOBILITY, moves);
        tally.add_times(BISHOP_PAWNS, 0, (self.position.pieces(self.us, Pawn) & shade(square)).len());
        tally.add_times(BISHOP_PAWNS, 1, (self.blocked_pawns & shade(square)).len());
        tally.add_if(LONG_DIAGONAL, 0, (attacked & CENTRE).has_several());
    }

    #[inline(always)]
    fn add_rook<R: Tracer>(&self, square: Square, moves: usize, tally: &mut Tally<R>) {
        let (position, king) = (self.position, self.position.king(self.us));
        tally.add(ROOK_MOBILITY, moves);
        let pawns = position.of_kind(Pawn) & Bitboard::file(square.file());
        let is_free = (pawns & position.of_color(self.us)).is_empty();
        tally.add_if(ROOK_FILE, usize::from(pawns.is_empty()), is_free);
        let is_cornered = (king.rank() == square.rank()) & ((king.file() < 4) == (square < king));
        let may_castle = position.castling_rooks().contains(square);
        tally.add_if(TRAPPED_ROOK, 0, (moves <= TRAPPED_MOVES) & is_cornered & !is_free & !may_castle);
    }
}
