//! A position as a board editor or a FEN gives it, and the checks that make it playable.

use super::{Bitboard, Castling, Color, Piece, PieceKind, Position, Square};
use crate::cpu::Scalar;
use crate::error::{Error, ErrorKind, Result};

/// A position that has not been checked yet.
///
/// ```
/// use tabiya::{Game, Rules, Square};
///
/// let mut setup = Game::new().to_setup();
/// setup.board[Square::from_name("b1").unwrap().index()] = None;
/// let knight_odds = Game::from_setup(&setup, Rules::STANDARD)?;
/// assert!(knight_odds.fen().contains("/R1BQKBNR "));
/// # Ok::<(), tabiya::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The piece on each square, by [`Square::index`].
    pub board: [Option<Piece>; 64],
    /// Whose turn it is.
    pub side_to_move: Color,
    /// The squares of the rooks that may still castle.
    pub castling_rooks: Vec<Square>,
    /// The square that a pawn has just passed.
    pub en_passant: Option<Square>,
    /// Plies since the last capture or pawn move.
    pub halfmove_clock: u16,
    /// The number of the move, from 1; 0 counts as 1.
    pub fullmove_number: u16,
}

/// How to read a position. The default is standard chess, leniently.
///
/// ```
/// use tabiya::Rules;
///
/// assert_eq!(Rules::default(), Rules::STANDARD);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// Castle from any starting squares, and write castling as the king taking its rook.
    pub chess960: bool,
    /// Refuse unreachable material, and rights that cannot apply in place of dropping them.
    pub strict: bool,
}

impl Rules {
    /// Standard chess.
    ///
    /// ```
    /// use tabiya::{Game, Rules};
    ///
    /// assert!(!Game::from_fen("4k3/8/8/8/8/8/8/4K2R w K", Rules::STANDARD)?.is_chess960());
    /// # Ok::<(), tabiya::Error>(())
    /// ```
    pub const STANDARD: Rules = Rules { chess960: false, strict: false };
    /// Chess960.
    ///
    /// ```
    /// use tabiya::{Game, Rules};
    ///
    /// let game = Game::from_fen("4k3/8/8/8/8/8/8/4K2R w K", Rules::CHESS960)?;
    /// assert_eq!(game.uci(game.parse_move("O-O")?), "e1h1");
    /// # Ok::<(), tabiya::Error>(())
    /// ```
    pub const CHESS960: Rules = Rules { chess960: true, strict: false };

    /// The same rules, in strict mode.
    ///
    /// ```
    /// use tabiya::{Game, Rules};
    ///
    /// let right_without_rook = "4k3/8/8/8/8/8/8/4K3 w K - 0 1";
    /// assert!(Game::from_fen(right_without_rook, Rules::STANDARD).is_ok());
    /// assert!(Game::from_fen(right_without_rook, Rules::STANDARD.strict()).is_err());
    /// ```
    pub const fn strict(self) -> Rules {
        Rules { strict: true, ..self }
    }

    /// Reports a flaw that only strict mode minds.
    pub(crate) fn object(self, flaw: impl FnOnce() -> String) -> Result<()> {
        if self.strict { Err(invalid(flaw())) } else { Ok(()) }
    }
}

pub(crate) fn invalid(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidPosition, cause)
}

impl Default for Setup {
    /// An empty board with White to move.
    fn default() -> Setup {
        Setup {
            board: [None; 64],
            side_to_move: Color::White,
            castling_rooks: Vec::new(),
            en_passant: None,
            halfmove_clock: 0,
            fullmove_number: 1,
        }
    }
}

impl Setup {
    pub(crate) fn squares_of(&self, color: Color, kind: PieceKind) -> Bitboard {
        Bitboard::FULL.filter(|square| self.board[square.index()] == Some(Piece::new(color, kind))).collect()
    }

    fn check_kings_and_pawns(&self, color: Color) -> Result<()> {
        match self.squares_of(color, PieceKind::King).len() {
            0 => return Err(invalid(format!("{color} has no king"))),
            1 => {}
            kings => return Err(invalid(format!("{color} has {kings} kings"))),
        }
        match (self.squares_of(color, PieceKind::Pawn) & Bitboard::BACK_RANKS).next() {
            Some(square) => {
                Err(invalid(format!("{color} has a pawn on the first or last rank, on {square}")))
            }
            None => Ok(()),
        }
    }

    fn has_reachable_material(&self, color: Color) -> bool {
        let beyond = |squares: Bitboard, original: usize| squares.len().saturating_sub(original);
        let of = |kind| self.squares_of(color, kind);
        let promoted = beyond(of(PieceKind::Knight), 2)
            + beyond(of(PieceKind::Bishop) & Bitboard::LIGHT_SQUARES, 1)
            + beyond(of(PieceKind::Bishop) & !Bitboard::LIGHT_SQUARES, 1)
            + beyond(of(PieceKind::Rook), 2)
            + beyond(of(PieceKind::Queen), 1);
        of(PieceKind::Pawn).len() + promoted <= 8
    }

    fn usable_castling_rooks(&self, rules: Rules) -> Result<Bitboard> {
        let mut usable = Bitboard::EMPTY;
        for &rook in &self.castling_rooks {
            let color = if rook.rank() == 0 { Color::White } else { Color::Black };
            let (home, king) =
                (Bitboard::relative_rank(color, 0), self.squares_of(color, PieceKind::King).lowest());
            let has_rival = (usable & home).any(|other| other != rook && (other > king) == (rook > king));
            if (self.squares_of(color, PieceKind::Rook) & home).contains(rook)
                && home.contains(king)
                && (rules.chess960 || Castling::new(king, rook).is_standard())
                && !has_rival
            {
                usable |= rook.bit();
            } else {
                rules.object(|| format!("the right to castle with a rook on {rook} cannot apply"))?;
            }
        }
        Ok(usable)
    }

    fn pawn_just_passed(&self, square: Square) -> bool {
        let us = self.side_to_move;
        let on = |step: i8| self.board[square.offset(step).index()];
        square.relative_to(us).rank() == 5
            && on(-us.forward()) == Some(Piece::new(!us, PieceKind::Pawn))
            && on(0).is_none()
            && on(us.forward()).is_none()
    }
}

impl Position {
    /// Accepts any position that the rules can play, reachable or not.
    pub fn from_setup(setup: &Setup, rules: Rules) -> Result<Position> {
        for color in Color::ALL {
            setup.check_kings_and_pawns(color)?;
            if rules.strict && !setup.has_reachable_material(color) {
                return Err(invalid(format!("{color} has more pieces than promotions can explain")));
            }
        }
        let mut position = Position::unchecked(setup, setup.usable_castling_rooks(rules)?);
        let (us, them) = (setup.side_to_move, !setup.side_to_move);
        if (position.attackers(Scalar, position.king(them), position.occupied()) & position.of_color(us))
            .has_any()
        {
            return Err(invalid(format!("the side not to move ({them}) is in check")));
        }
        match setup.en_passant {
            Some(square) if setup.pawn_just_passed(square) => position.offer_en_passant(Scalar, square),
            Some(square) => {
                rules.object(|| format!("no pawn can just have passed the en passant square {square}"))?
            }
            None => {}
        }
        Ok(position)
    }

    pub fn to_setup(&self) -> Setup {
        Setup {
            board: std::array::from_fn(|index| self.piece_on(Square::wrapping(index))),
            side_to_move: self.side_to_move(),
            castling_rooks: self.castling_rooks().collect(),
            en_passant: self.en_passant(),
            halfmove_clock: self.halfmove_clock(),
            fullmove_number: self.fullmove_number(),
        }
    }

    /// The start of standard chess.
    pub fn start() -> Position {
        use PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
        let mut setup =
            Setup { castling_rooks: [0, 7, 56, 63].map(Square::wrapping).to_vec(), ..Setup::default() };
        for color in Color::ALL {
            let pieces =
                [Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook].into_iter().chain([Pawn; 8]);
            for (square, kind) in Bitboard::FULL.zip(pieces) {
                setup.board[square.relative_to(color).index()] = Some(Piece::new(color, kind));
            }
        }
        Position::unchecked(&setup, setup.castling_rooks.iter().copied().collect())
    }
}
