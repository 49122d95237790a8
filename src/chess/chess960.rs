//! The starts of Chess960, by Reinhard Scharnagl's numbers.

use super::{Color, Game, Piece, PieceKind, Rules, Square};
use crate::error::{Error, ErrorKind, Result};

const STARTS: u32 = 960;

/// The digits of the number place the two bishops, the queen and the pair of knights, in turn.
fn back_rank(number: usize) -> [PieceKind; 8] {
    let (light_bishop, dark_bishop) = (number % 4 * 2 + 1, number / 4 % 4 * 2);
    let (queen, knights) = (number / 16 % 6, number / 96);
    let mut pairs = (0..5).flat_map(|left| (left + 1..5).map(move |right| (left, right)));
    let (left_knight, right_knight) = pairs.nth(knights).unwrap_or_default();
    // They go in in the opposite order, as each place counts only the squares that were free then.
    let mut rank = vec![PieceKind::Rook, PieceKind::King, PieceKind::Rook];
    rank.insert(left_knight, PieceKind::Knight);
    rank.insert(right_knight, PieceKind::Knight);
    rank.insert(queen, PieceKind::Queen);
    rank.insert(light_bishop.min(dark_bishop), PieceKind::Bishop);
    rank.insert(light_bishop.max(dark_bishop), PieceKind::Bishop);
    std::array::from_fn(|file| rank[file])
}

impl Game {
    /// A game of Chess960 from the start with this number, 0 to 959. That of standard chess is 518.
    ///
    /// ```
    /// use tabiya::Game;
    ///
    /// assert_eq!(Game::chess960_start(518)?.fen(), Game::new().fen());
    /// # Ok::<(), tabiya::Error>(())
    /// ```
    pub fn chess960_start(number: u32) -> Result<Game> {
        if number >= STARTS {
            let cause = format!("the starts of Chess960 are numbered 0 to {}, not {number}", STARTS - 1);
            return Err(Error::new(ErrorKind::InvalidArgument, cause));
        }
        let mut setup = Game::new().to_setup();
        setup.castling_rooks.clear();
        for (file, kind) in back_rank(number as usize).into_iter().enumerate() {
            for color in Color::ALL {
                let square = Square::wrapping(file).relative_to(color);
                setup.board[square.index()] = Some(Piece::new(color, kind));
                setup.castling_rooks.extend((kind == PieceKind::Rook).then_some(square));
            }
        }
        Game::from_setup(&setup, Rules::CHESS960)
    }
}
