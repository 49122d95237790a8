//! Opening books in the Polyglot format.

mod entry;
mod key;
mod numbers;

use std::cmp::Reverse;
use std::fmt;
use std::io::BufReader;
use std::path::Path;

use crate::chess::{Game, Move};
use crate::error::Result;
use crate::platform::file;
use entry::Entry;
pub use key::key;

/// A move of a book.
///
/// ```
/// use tabiya::{Book, BookMove, Game};
///
/// let entry = [&Game::new().key().to_be_bytes()[..], &[3, 28, 0, 7, 0, 0, 0, 0]].concat();
/// let BookMove { mv, weight, .. } = Book::from_bytes(&entry)?.moves(&Game::new())[0];
/// assert_eq!((Game::new().san(mv)?.as_str(), weight), ("e4", 7));
/// # Ok::<(), tabiya::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BookMove {
    /// A legal move.
    pub mv: Move,
    /// How often to play it, against the other moves of its position. Zero is never.
    pub weight: u16,
}

/// A Polyglot book. It is held in memory, so its file may change while it is in use.
///
/// ```
/// use tabiya::{Book, Game, Limits, Searcher};
///
/// // One entry: the key of the position, the move e2e4, its weight, and four bytes that are not used.
/// let entry = [&Game::new().key().to_be_bytes()[..], &[3, 28, 0, 1, 0, 0, 0, 0]].concat();
/// let mut searcher = Searcher::new()?;
/// searcher.set_book(Some(Book::from_bytes(&entry)?.into()))?;
/// assert!(searcher.search(&Game::new(), &Limits::depth(20))?.from_book);
/// # Ok::<(), tabiya::Error>(())
/// ```
pub struct Book {
    entries: Vec<Entry>,
}

impl Book {
    /// Reads a book and checks it.
    ///
    /// ```
    /// let error = tabiya::Book::open("missing.bin").unwrap_err();
    /// assert!(error.to_string().starts_with("the book 'missing.bin'"));
    /// ```
    pub fn open(path: impl AsRef<Path>) -> Result<Book> {
        let path = path.as_ref();
        let entries =
            file::open(path).and_then(|(file, size)| entry::read_all(&mut BufReader::new(file), size));
        Ok(Book { entries: entries.map_err(|error| file::blame(error, "the book", path))? })
    }

    /// The same for the bytes of a book.
    ///
    /// ```
    /// use tabiya::{Book, ErrorKind};
    ///
    /// assert_eq!(Book::from_bytes(b"not a book").unwrap_err().kind(), ErrorKind::InvalidData);
    /// ```
    pub fn from_bytes(mut bytes: &[u8]) -> Result<Book> {
        let size = bytes.len() as u64;
        Ok(Book { entries: entry::read_all(&mut bytes, size)? })
    }

    /// The book's legal moves in the game's current position, each once, the heaviest first.
    ///
    /// ```
    /// use tabiya::{Book, Game};
    ///
    /// let mut game = Game::new();
    /// let book = Book::from_bytes(&[&game.key().to_be_bytes()[..], &[3, 28, 0, 1, 0, 0, 0, 0]].concat())?;
    /// game.play(book.moves(&game)[0].mv)?;
    /// assert!(book.moves(&game).is_empty());
    /// # Ok::<(), tabiya::Error>(())
    /// ```
    pub fn moves(&self, game: &Game) -> Vec<BookMove> {
        if key::is_left_out(game.position()) {
            return Vec::new();
        }
        let (key, legal) = (key(game), game.position().legal_moves());
        let first = self.entries.partition_point(|entry| entry.key < key);
        let mut moves: Vec<BookMove> = Vec::new();
        for entry in self.entries[first..].iter().take_while(|entry| entry.key == key) {
            let Some(&mv) = legal.iter().find(|&&mv| entry.names(mv)) else { continue };
            match moves.iter_mut().find(|known| known.mv == mv) {
                Some(known) => known.weight = known.weight.saturating_add(entry.weight),
                None => moves.push(BookMove { mv, weight: entry.weight }),
            }
        }
        crate::sort::by_key(&mut moves, |choice| Reverse(choice.weight));
        moves
    }

    /// One of the allowed book moves. If `random` is uniform, each is as likely as it is heavy.
    #[doc(hidden)]
    pub fn choose(&self, game: &Game, random: u64, allowed: impl Fn(Move) -> bool) -> Option<Move> {
        let mut moves = self.moves(game);
        moves.retain(|choice| allowed(choice.mv));
        let ticket = random.checked_rem(moves.iter().map(|choice| u64::from(choice.weight)).sum())?;
        let mut tickets = 0;
        moves.iter().find_map(|choice| {
            tickets += u64::from(choice.weight);
            (ticket < tickets).then_some(choice.mv)
        })
    }
}

impl Game {
    /// A 64-bit key of the current position, without its counters. It is that of Polyglot books, and
    /// so the same in every version.
    ///
    /// ```
    /// assert_eq!(tabiya::Game::new().key(), 0x463b_9618_1691_fc9c);
    /// ```
    pub fn key(&self) -> u64 {
        key(self)
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Book of {} entries", self.entries.len())
    }
}
