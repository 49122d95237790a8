//! The game as the GUI builds it up, command by command.

use crate::chess::{Bitboard, Color, Game, Move, Piece, PieceKind, Rules, Setup, Square};
use crate::error::{Error, Quoted, Result};
use crate::protocol::text::malformed;

pub struct Board {
    /// `None` after a refusal, so that no other position is searched in the place of the refused one.
    game: Option<Game>,
    /// The game as it was before `white` or `black` gave the move to the other side.
    before_turn: Option<Game>,
    /// The moves that searches of this position leave out.
    excluded: Vec<Move>,
}

fn no_position() -> Error {
    malformed("no position")
}

impl Board {
    pub fn new(game: Option<Game>) -> Board {
        Board { game, before_turn: None, excluded: Vec::new() }
    }

    pub fn game(&self) -> Result<&Game> {
        self.game.as_ref().ok_or_else(no_position)
    }

    pub fn plies(&self) -> usize {
        self.game.as_ref().map_or(0, |game| game.moves().len())
    }

    fn changing_game(&mut self) -> Result<&mut Game> {
        *self = Board::new(self.game.take());
        self.game.as_mut().ok_or_else(no_position)
    }

    pub fn play(&mut self, mv: Move) -> Result<()> {
        self.changing_game()?.play(mv)
    }

    pub fn take_back(&mut self, plies: usize) -> Result<()> {
        if self.game()?.moves().len() < plies {
            return Err(malformed("command not legal now"));
        }
        let game = self.changing_game()?;
        for _ in 0..plies {
            game.take_back();
        }
        Ok(())
    }

    /// Old GUIs turn the move over and back just to set the clocks, which must lose nothing.
    pub fn give_move_to(&mut self, color: Color) {
        if let Some(game) = self.before_turn.take_if(|game| game.side_to_move() == color) {
            *self = Board::new(Some(game));
        } else if let Some(game) = self.game.take_if(|game| game.side_to_move() != color) {
            let setup = Setup { side_to_move: color, en_passant: None, ..game.to_setup() };
            let rules = Rules { chess960: game.is_chess960(), ..Rules::STANDARD };
            *self = Board { before_turn: Some(game), ..Board::new(Game::from_setup(&setup, rules).ok()) };
        }
    }

    /// `text` is a move or `all`.
    pub fn set_excluded(&mut self, text: &str, is_excluded: bool) -> Result<()> {
        let game = self.game()?;
        let moves = if text == "all" { game.legal_moves() } else { vec![game.parse_move(text)?] };
        self.excluded.retain(|mv| !moves.contains(mv));
        self.excluded.extend(moves.iter().filter(|_| is_excluded));
        Ok(())
    }

    pub fn included_moves(&self) -> Vec<Move> {
        let mut moves = self.game.as_ref().map(Game::legal_moves).unwrap_or_default();
        moves.retain(|mv| !self.excluded.contains(mv));
        moves
    }

    /// The root moves of a search, where none stands for all. `None` if every move is excluded.
    pub fn root_moves(&self) -> Option<Vec<Move>> {
        if self.excluded.is_empty() {
            return Some(Vec::new());
        }
        Some(self.included_moves()).filter(|moves| !moves.is_empty())
    }
}

/// The state between `edit` and `.`.
pub struct Editor {
    setup: Setup,
    color: Color,
    /// The first line that was not understood, which spoils the position.
    flaw: Option<String>,
}

impl Editor {
    pub fn new(board: &Board) -> Editor {
        let Setup { board, side_to_move, .. } = board.game().map(Game::to_setup).unwrap_or_default();
        Editor { setup: Setup { board, side_to_move, ..Setup::default() }, color: Color::White, flaw: None }
    }

    pub fn take(&mut self, line: &str) {
        match line {
            "#" => self.setup.board.fill(None),
            "c" => self.color = !self.color,
            _ if self.place(line).is_some() => {}
            _ => self.spoil(line),
        }
    }

    pub fn spoil(&mut self, line: &str) {
        self.flaw.get_or_insert_with(|| line.into());
    }

    fn place(&mut self, line: &str) -> Option<()> {
        let mut symbols = line.chars();
        let piece = match symbols.next()? {
            'x' | 'X' => None,
            letter => Some(Piece::new(self.color, PieceKind::from_letter(letter)?)),
        };
        self.setup.board[Square::from_name(symbols.as_str())?.index()] = piece;
        Some(())
    }

    /// The outermost rooks may castle, where the rules allow that.
    pub fn finish(mut self, rules: Rules) -> Result<Game> {
        if let Some(line) = self.flaw {
            return Err(malformed(format!("{} is not a command of the edit mode", Quoted(&line))));
        }
        for color in Color::ALL {
            let at_home = |kind| self.setup.squares_of(color, kind) & Bitboard::relative_rank(color, 0);
            let (Some(king), rooks) = (at_home(PieceKind::King).next(), at_home(PieceKind::Rook)) else {
                continue;
            };
            let outermost =
                [rooks.min().filter(|&rook| rook < king), rooks.max().filter(|&rook| rook > king)];
            self.setup.castling_rooks.extend(outermost.into_iter().flatten());
        }
        Game::from_setup(&self.setup, rules)
    }
}
