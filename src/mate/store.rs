//! What the solver knows about positions, kept in memory that the main search's table lends.
//!
//! A position can have several entries, each for a number of plies left. That rids the graph of
//! cycles, and an entry still answers for other depths: a mate for longer ones, all else for shorter.

use crate::chess::Move;
use crate::search::table::Loan;

/// The logarithms of a proof number and a disproof number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Numbers {
    pub proof: i32,
    pub disproof: i32,
}

const NUMBER_BITS: u32 = 14;
/// Numbers saturate here, on both sides of zero.
const MOST: i32 = (1 << (NUMBER_BITS - 1)) - 1;

impl Numbers {
    /// As limits, these are never reached.
    pub const UNLIMITED: Numbers = Numbers { proof: 1 << 28, disproof: 1 << 28 };

    pub fn saturating(proof: i32, disproof: i32) -> Numbers {
        Numbers { proof: proof.clamp(-MOST, MOST), disproof: disproof.clamp(-MOST, MOST) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mate {
    /// The mate takes at most this long.
    pub plies: usize,
    /// The attacker's move, if it is the attacker's turn.
    pub first: Option<Move>,
}

/// Whether the attacker mates in the plies that are left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Mate(Mate),
    NoMate,
    Open(Numbers),
}

/// From the low bits up: a move or two numbers in 28, plies 8, kind 2, work 4, generation 6.
#[derive(Clone, Copy)]
struct Packed(u64);

impl Packed {
    fn new(status: Status, plies: usize, work: u64, generation: u64) -> Packed {
        let (kind, plies, content) = match status {
            Status::Mate(mate) => (0, mate.plies, mate.first.map_or(0, Move::bits).into()),
            Status::NoMate => (1, plies, 0),
            Status::Open(numbers) => {
                (2, plies, ((numbers.proof + MOST) << NUMBER_BITS | (numbers.disproof + MOST)) as u64)
            }
        };
        Packed(content | (plies as u64) << 28 | kind << 36 | work << 38 | generation << 42)
    }

    #[inline(always)]
    fn status(self) -> Status {
        let number = |shift: u32| (self.0 >> shift) as i32 & ((1 << NUMBER_BITS) - 1);
        match self.0 >> 36 & 3 {
            0 => Status::Mate(Mate { plies: self.plies(), first: Move::from_bits(self.0 as u16) }),
            1 => Status::NoMate,
            _ => Status::Open(Numbers { proof: number(NUMBER_BITS) - MOST, disproof: number(0) - MOST }),
        }
    }

    #[inline(always)]
    fn plies(self) -> usize {
        (self.0 >> 28) as u8 as usize
    }

    /// The logarithm to base four of the nodes that the entry took.
    fn work(self) -> u64 {
        self.0 >> 38 & 15
    }

    fn generation(self) -> u64 {
        self.0 >> 42
    }

    /// Whether this entry is of no use beside a new one for the same position.
    fn is_outdated_by(self, new: Packed) -> bool {
        match (new.status(), self.status()) {
            (Status::Mate(_), Status::NoMate) | (Status::NoMate, Status::Mate(_)) => false,
            (Status::Mate(_), _) => self.plies() >= new.plies(),
            (Status::NoMate, _) => self.plies() <= new.plies(),
            (Status::Open(_), old) => matches!(old, Status::Open(_)) && self.plies() == new.plies(),
        }
    }
}

pub struct Store<'a> {
    loan: Loan<'a>,
    /// Entries depend on the game's history, so those of other searches must not match.
    salt: u64,
    /// Tells at a glance that most of those are free.
    generation: u64,
    entries: usize,
}

impl<'a> Store<'a> {
    pub fn new(loan: Loan<'a>) -> Store<'a> {
        let (salt, generation) = (spread(loan.number), loan.number % 63 + 1);
        Store { loan, salt, generation, entries: 0 }
    }

    pub fn declare_use(&self) {
        self.loan.declare_use(self.entries);
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        self.loan.row(key).prefetch();
    }

    #[inline(always)]
    fn check(&self, key: u64) -> u64 {
        (key ^ self.salt) & Loan::WORD_MASK
    }

    #[inline(always)]
    pub fn get(&self, key: u64, plies: usize) -> Option<Status> {
        let (row, check) = (self.loan.row(key), self.check(key));
        let mut found: Option<Packed> = None;
        for slot in (0..Loan::ROW).filter(|&slot| row.first_word(slot) == check) {
            let entry = Packed(row.second_word(slot));
            let is_nearer = found.is_none_or(|found| entry.plies() < found.plies());
            match entry.status() {
                Status::Mate(mate) if mate.plies <= plies => return Some(Status::Mate(mate)),
                Status::NoMate if entry.plies() >= plies => return Some(Status::NoMate),
                Status::Open(_) if entry.plies() >= plies && is_nearer => found = Some(entry),
                _ => {}
            }
        }
        found.map(Packed::status)
    }

    /// If the row is full, the entry that took the least work makes room.
    pub fn put(&mut self, key: u64, plies: usize, status: Status, nodes: u64) {
        let (row, check) = (self.loan.row(key), self.check(key));
        let mut work = u64::from((nodes | 1).ilog2() / 2).min(15);
        let new = Packed::new(status, plies, work, self.generation);
        let mut cheapest = (u64::MAX, 0);
        for slot in 0..Loan::ROW {
            let (old_check, old) = (row.first_word(slot), Packed(row.second_word(slot)));
            let mut is_used =
                (1..=Loan::WORD_MASK).contains(&old_check) && old.generation() == self.generation;
            if old_check == check && old.is_outdated_by(new) {
                (work, is_used) = (work.max(old.work()), false);
                row.write(slot, 0, 0);
                self.entries = self.entries.saturating_sub(1);
            }
            cheapest = cheapest.min((if is_used { old.work() + 1 } else { 0 }, slot));
        }
        self.entries += usize::from(cheapest.0 == 0);
        row.write(cheapest.1, check, Packed::new(status, plies, work, self.generation).0);
    }
}

/// A small number as something to xor with a key.
#[inline(always)]
pub const fn spread(number: u64) -> u64 {
    number.wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
