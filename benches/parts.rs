//! Every bit scan, and every layout of slider attacks, on the boards of random games.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use tabiya::internals::chess::{Bitboard, Position, attacks};
use tabiya::internals::cpu::{Cpu, Scalar, Tier};
use tabiya::internals::parts::bits::Method;
use tabiya::{Color, Game, Square, with_tier};

#[path = "../src/chess/magics.rs"]
mod magics;

const GAME_PLIES: usize = 80;
const LOOKUPS: usize = 1 << 16;
/// About the lookups of 25 nodes of a search.
const BATCH: usize = 256;
/// What those nodes read beside them: 128 KiB, from a buffer of 8 MiB.
const OTHER_LINES: usize = 2_048;
const BUFFER_LINES: usize = 1 << 17;

fn positions() -> impl Iterator<Item = Position> {
    let (mut random, mut game) = (fastrand::Rng::with_seed(1), Game::new());
    std::iter::repeat_with(move || {
        match random.choice(game.legal_moves()).filter(|_| game.moves().len() < GAME_PLIES) {
            Some(mv) => game.play(mv).unwrap(),
            None => game = Game::new(),
        }
        game.position().clone()
    })
}

fn scan(criterion: &mut Criterion, name: &str, boards: &[u64], work: impl Fn(Method, u64) -> u32 + Copy) {
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(boards.len() as u64));
    // The method is a constant in each loop, and `black_box` keeps the loop out of vectors.
    macro_rules! methods {
        ($($method:ident),+) => {$(
            group.bench_function(stringify!($method), |bencher| {
                bencher.iter(|| boards.iter().for_each(|&board| _ = black_box(work(Method::$method, board))));
            });
        )+};
    }
    methods!(Hardware, DeBruijn, Faxon, WordTables);
}

fn bit_scans(criterion: &mut Criterion) {
    let sets = |position: Position| {
        let queens =
            position.diagonal_sliders().map(|square| attacks::queen(Scalar, square, position.occupied()));
        queens.chain([position.of_color(Color::White), position.of_color(Color::Black)]).collect::<Vec<_>>()
    };
    let mut boards: Vec<u64> = positions().flat_map(sets).map(|set| set.0).take(LOOKUPS).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut boards);
    scan(criterion, "first-bit", &boards, Method::first);
    scan(criterion, "last-bit", &boards, Method::last);
    scan(criterion, "count-bits", &boards, Method::count);
    scan(criterion, "pop-every-bit", &boards, |method, mut board| {
        std::iter::from_fn(|| (board != 0).then(|| method.pop_first(&mut board))).sum()
    });
}

struct Row {
    blockers: u64,
    magic: u64,
    shift: u32,
    start: usize,
}

/// A bitboard for every index, in rows of a fixed length or else of just the length needed.
struct PlainTable {
    rows: [Row; 64],
    sets: Vec<u64>,
}

impl PlainTable {
    fn new(is_rook: bool, fixed_row: Option<usize>, by_pext: bool) -> PlainTable {
        let attacks = if is_rook { attacks::rook::<Scalar> } else { attacks::bishop::<Scalar> };
        let mut sets = Vec::new();
        let rows = std::array::from_fn(|index| {
            let attacks = |occupied| attacks(Scalar, Square::wrapping(index), Bitboard(occupied)).0;
            let blockers = (0..64).map(|bit| 1 << bit).filter(|&bit| attacks(bit) != attacks(0)).sum::<u64>();
            let magic = if is_rook { magics::ROOK[index] } else { magics::BISHOP[index] };
            let (row, len) = (
                Row { blockers, magic, shift: blockers.count_zeros(), start: sets.len() },
                1 << blockers.count_ones(),
            );
            sets.resize(row.start + fixed_row.unwrap_or(len), 0);
            for number in 0..len {
                let occupied = Scalar.deposit_bits(number as u64, blockers);
                sets[row.start + if by_pext { number } else { row.hash(occupied) }] = attacks(occupied);
            }
            row
        });
        PlainTable { rows, sets }
    }

    #[inline(always)]
    fn look_up(&self, square: Square, place: impl FnOnce(&Row) -> usize) -> u64 {
        // SAFETY: `new` filled every place of every row. A bounds check would be unfair to these layouts.
        unsafe { *self.sets.get_unchecked(place(&self.rows[square.index()])) }
    }

    #[inline(always)]
    fn fixed<const ROW: usize>(&self, square: Square, occupied: u64) -> u64 {
        self.look_up(square, |row| square.index() * ROW + row.hash(occupied))
    }
}

impl Row {
    #[inline(always)]
    fn hash(&self, occupied: u64) -> usize {
        ((occupied & self.blockers).wrapping_mul(self.magic) >> self.shift) as usize
    }
}

type Lookup = (Square, u64);

/// The last attacks. In a chain each lookup waits for the one before it.
#[inline(always)]
fn look_up_all(batch: &[Lookup], is_chained: bool, queen: impl Fn(Square, u64) -> u64) -> u64 {
    let (zero, mut last) = (black_box(0), 0);
    if is_chained {
        for &(square, occupied) in batch {
            last = queen(square, occupied | last & zero);
        }
    } else {
        for &(square, occupied) in batch {
            last = black_box(queen(square, occupied));
        }
    }
    last
}

/// Hot, one batch is repeated. Pressed, the batches of many games take turns with other reads,
/// which are not timed.
fn time_layout(
    criterion: &mut Criterion,
    name: &str,
    lookups: &[Lookup],
    run: impl Fn(&[Lookup], bool) -> u64,
) {
    for &(square, occupied) in lookups {
        assert_eq!(
            run(&[(square, occupied)], true),
            attacks::queen(Scalar, square, Bitboard(occupied)).0,
            "{name}"
        );
    }
    let buffer = vec![[1u64; 8]; BUFFER_LINES];
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(BATCH as u64));
    for (suffix, is_chained) in [("", false), ("-chained", true)] {
        group.bench_function(format!("hot{suffix}"), |bencher| {
            bencher.iter(|| run(&lookups[..BATCH], is_chained))
        });
        let mut turns = lookups.chunks(BATCH).cycle().zip(buffer.chunks(OTHER_LINES).cycle());
        group.bench_function(format!("pressed{suffix}"), |bencher| {
            let take_turn = |(batch, lines): (&[Lookup], &[[u64; 8]])| {
                black_box(lines.iter().fold(0, |all, line| all | line[0]));
                black_box(batch.iter().fold(0, |all, lookup| all | lookup.1));
                let began = Instant::now();
                black_box(run(batch, is_chained));
                began.elapsed()
            };
            bencher.iter_custom(|count| turns.by_ref().take(count as usize).map(take_turn).sum());
        });
    }
}

fn has_fast_pext<T: Tier>(_: T) -> bool {
    T::FAST_PEXT
}

/// A lookup is a queen's: one in the bishops' table and one in the rooks'.
fn attack_layouts(criterion: &mut Criterion) {
    let sliders = |position: Position| {
        (position.diagonal_sliders() | position.straight_sliders())
            .map(move |square| (square, position.occupied().0))
    };
    let (lookups, cpu): (Vec<_>, _) = (positions().flat_map(sliders).take(LOOKUPS).collect(), Cpu::best());
    macro_rules! layout {
        ($name:literal, |$tier:ident, $square:ident, $occupied:ident| $queen:expr) => {
            time_layout(criterion, $name, &lookups, |batch, is_chained| {
                with_tier!(cpu, |$tier| look_up_all(
                    batch,
                    is_chained,
                    #[inline(always)]
                    |$square, $occupied| $queen
                ))
            })
        };
    }
    let [rooks, wide_bishops, bishops] = [(true, 4096), (false, 4096), (false, 512)]
        .map(|(is_rook, row)| PlainTable::new(is_rook, Some(row), false));
    layout!("fixed-4096-4096", |_tier, square, occupied| {
        rooks.fixed::<4096>(square, occupied) | wide_bishops.fixed::<4096>(square, occupied)
    });
    layout!("fixed-4096-512", |_tier, square, occupied| {
        rooks.fixed::<4096>(square, occupied) | bishops.fixed::<512>(square, occupied)
    });
    let [rooks, bishops] = [true, false].map(|is_rook| PlainTable::new(is_rook, None, false));
    layout!("dense-magics", |_tier, square, occupied| {
        let place = |row: &Row| row.start + row.hash(occupied);
        rooks.look_up(square, place) | bishops.look_up(square, place)
    });
    layout!("packed-magics", |_tier, square, occupied| attacks::queen(Scalar, square, Bitboard(occupied)).0);
    if with_tier!(cpu, |tier| has_fast_pext(tier)) {
        let [rooks, bishops] = [true, false].map(|is_rook| PlainTable::new(is_rook, None, true));
        layout!("dense-pext", |tier, square, occupied| {
            let [rook, bishop] = [&rooks.rows[square.index()], &bishops.rows[square.index()]];
            let rook = rook.start + tier.extract_bits(occupied, rook.blockers) as usize;
            let bishop = bishop.start + tier.extract_bits(occupied, bishop.blockers) as usize;
            rooks.look_up(square, |_| rook) | bishops.look_up(square, |_| bishop)
        });
        layout!("packed-pext", |tier, square, occupied| attacks::queen(tier, square, Bitboard(occupied)).0);
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(500))
        .sample_size(20)
        .nresamples(2_000);
    targets = bit_scans, attack_layouts
}
criterion_main!(benches);
