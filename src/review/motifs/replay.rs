//! A line played out on the board, and what it wins.

use super::board::{captured_square, exchange_gain, lead};
use super::{Motif, MotifKind};
use crate::chess::{Castling, Color, Game, Move, Position, Square};

pub struct Replay<'a> {
    pub moves: &'a [Move],
    /// The position before each move, and the one after the last.
    pub positions: Vec<Position>,
    pub winner: Color,
    pub mates: bool,
    /// The game's last move, and the position before it.
    pub history: Option<(&'a Position, Move)>,
    /// The winner's lead in material once the captures that the line leaves open are made.
    final_lead: i32,
}

/// One move of the winner's.
pub struct Turn<'a> {
    pub line: &'a Replay<'a>,
    pub ply: usize,
    pub mv: Move,
    pub before: &'a Position,
    pub after: &'a Position,
    /// Where the moved piece stands; after castling, the rook.
    pub moved: Square,
}

impl<'a> Replay<'a> {
    pub fn new(game: &'a Game, moves: &'a [Move]) -> Self {
        let winner = game.side_to_move();
        let mut positions = vec![game.position().clone()];
        for (ply, &mv) in moves.iter().enumerate() {
            positions.push(positions[ply].after(mv));
        }
        let end = &positions[moves.len()];
        Replay {
            moves,
            winner,
            mates: end.side_to_move() != winner && end.in_check() && end.legal_moves().is_empty(),
            history: game.positions().iter().rev().nth(1).zip(game.moves().last().copied()),
            final_lead: settled_lead(end, winner),
            positions,
        }
    }

    /// The winner's moves that lead to mate, or that soon win material in a line that keeps it.
    pub fn winning_turns(&self) -> impl Iterator<Item = Turn<'_>> {
        let turns = self.moves.iter().enumerate().step_by(2).map(|(ply, &mv)| Turn {
            line: self,
            ply,
            mv,
            before: &self.positions[ply],
            after: &self.positions[ply + 1],
            moved: if mv.is_castling() { Castling::of(mv).rook_to } else { mv.to() },
        });
        turns.filter(|turn| self.mates || (self.gain(&self.positions[0]) > 0 && turn.wins_soon()))
    }

    /// The material that the winner gains from a position to the end of the line.
    pub fn gain(&self, position: &Position) -> i32 {
        self.final_lead - lead(position, self.winner)
    }
}

impl Turn<'_> {
    /// Whether the line gains material from here, and shows a gain within three moves or ends by then.
    fn wins_soon(&self) -> bool {
        let (line, gain) = (self.line, self.line.gain(self.before));
        let shows = |plies| line.positions.get(self.ply + plies).is_none_or(|later| line.gain(later) < gain);
        gain > 0 && [2, 4, 6].into_iter().any(shows)
    }

    /// The move that comes some plies after this one.
    pub fn later(&self, plies: usize) -> Option<Move> {
        self.line.moves.get(self.ply + plies).copied()
    }

    /// The winner's next move, if it captures, and the position before it.
    pub fn next_capture(&self) -> Option<(&Position, Move)> {
        let mv = self.later(2)?;
        let position = &self.line.positions[self.ply + 2];
        position.victim(mv).map(|_| (position, mv))
    }

    /// The winner's capture of the piece that stands on a square after this move, wherever that
    /// piece goes first, if it comes within some plies.
    pub fn capture_of(&self, mut square: Square, plies: usize) -> Option<Move> {
        let Replay { positions, moves, .. } = self.line;
        for (position, &mv) in positions.iter().zip(*moves).skip(self.ply + 1).take(plies) {
            if captured_square(position, mv) == Some(square) {
                return Some(mv);
            }
            if mv.is_castling() && (mv.from() == square || mv.to() == square) {
                return None;
            }
            if mv.from() == square {
                square = mv.to();
            }
        }
        None
    }

    pub fn losing_king(&self) -> Square {
        self.after.king(!self.line.winner)
    }

    /// A motif of the pieces that stand on these squares after the move.
    #[inline(never)]
    pub fn motif(&self, kind: MotifKind, actor: Square, targets: &[Square]) -> Option<Motif> {
        let placed = |&square: &Square| Some((self.after.piece_on(square)?, square));
        let targets = targets.iter().filter_map(placed).collect();
        Some(Motif { kind, ply: self.ply, actor: placed(&actor)?, targets })
    }
}

/// The winner's lead after its best capture, which follows the loser's best reply if one is due. A
/// line may stop in the middle of an exchange, or once the loser cannot save a piece.
fn settled_lead(position: &Position, winner: Color) -> i32 {
    let moves = position.legal_moves();
    let settled = if position.side_to_move() == winner {
        let gain = |&mv| if position.is_noisy(mv) { exchange_gain(position, mv).max(0) } else { 0 };
        moves.iter().map(gain).max().map(|gain| lead(position, winner) + gain)
    } else {
        moves.iter().map(|&reply| settled_lead(&position.after(reply), winner)).min()
    };
    // No material counts if the winner is mated or the game is drawn.
    settled.unwrap_or(i32::MIN / 2)
}
