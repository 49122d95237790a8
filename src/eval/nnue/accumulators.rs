//! The first layer's sums along the line that a search is on, brought up to date only when needed.

use super::{Feature, Heads, Network, View};
use crate::chess::{Castling, Color, Move, MoveList, Piece, PieceKind, Position};
use crate::cpu::Tier;
use crate::enter;
use crate::error::Result;
use crate::nn::input::{self, Chunk, Rows};
use crate::nn::pairwise::{self, Products};
use crate::platform::memory::{self, Block};

/// No evaluation is further from zero.
pub const MAX_SCORE: i32 = 20_000;

/// Pieces that a move takes off the board, or puts on it: one or two.
type Pieces = (Feature, Option<Feature>);

#[derive(Clone, Copy, Default)]
struct Change {
    added: Pieces,
    removed: Pieces,
}

impl Change {
    #[inline(always)]
    fn of(before: &Position, mv: Move) -> Change {
        let mover = before.mover(mv);
        let (us, departure) = (mover.color(), Feature::new(mover, mv.from()));
        if mv.is_castling() {
            let (castling, rook) = (Castling::of(mv), Piece::new(us, PieceKind::Rook));
            return Change {
                added: (Feature::new(mover, castling.king_to), Some(Feature::new(rook, castling.rook_to))),
                removed: (departure, Some(Feature::new(rook, castling.rook_from))),
            };
        }
        let arriving = mv.promotion().map_or(mover, |kind| Piece::new(us, kind));
        let target = if mv.is_en_passant() { mv.en_passant_victim() } else { mv.to() };
        Change {
            added: (Feature::new(arriving, mv.to()), None),
            removed: (departure, before.piece_on(target).map(|victim| Feature::new(victim, target))),
        }
    }

    #[inline(always)]
    fn undone(self) -> Change {
        Change { added: self.removed, removed: self.added }
    }

    #[inline(always)]
    fn apply<T: Tier>(
        self,
        tier: T,
        rows: Rows<i8>,
        view: View,
        (source, target): (&[Chunk], &mut [Chunk]),
        visit: impl FnMut(usize, &Chunk),
    ) {
        let row = |feature| rows.get(view.row(feature));
        let (added, removed) = (row(self.added.0), row(self.removed.0));
        match (self.added.1, self.removed.1) {
            (None, None) => input::update(tier, target, source, [added], [removed], visit),
            (None, Some(off)) => input::update(tier, target, source, [added], [removed, row(off)], visit),
            (Some(on), None) => input::update(tier, target, source, [added, row(on)], [removed], visit),
            (Some(on), Some(off)) => {
                input::update(tier, target, source, [added, row(on)], [removed, row(off)], visit);
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Ply {
    /// What led here from the ply before.
    change: Change,
    /// The view that each side's sums were made for; `View::NONE` until they are made.
    views: [View; 2],
}

/// For each view, the sums of the position that was last refreshed in it. The next one is usually
/// only a few pieces away.
struct RefreshCache {
    positions: Vec<Option<Position>>,
    sums: Block<Chunk>,
}

impl RefreshCache {
    fn new(network: &Network) -> Result<RefreshCache> {
        let (views, biases) =
            (network.header.shape.king_buckets() * View::PER_BUCKET, network.input.biases());
        let mut sums = Block::zeroed(views * biases.len())?;
        sums.chunks_exact_mut(biases.len()).for_each(|row| row.copy_from_slice(biases));
        Ok(RefreshCache { positions: memory::filled(None, views)?, sums })
    }

    #[inline(always)]
    fn sums_of<T: Tier>(&mut self, tier: T, rows: Rows<i8>, view: View, position: &Position) -> &[Chunk] {
        let sums = &mut self.sums[view.index() * rows.chunks_per_row..][..rows.chunks_per_row];
        let (mut added, mut removed) = (MoveList::<u16, 64>::new(), MoveList::<u16, 64>::new());
        let before = &mut self.positions[view.index()];
        let row = |piece, square| view.row(Feature::new(piece, square)) as u16;
        for square in before.as_ref().map_or(position.occupied(), |before| before.squares_unlike(position)) {
            if let Some(piece) = position.piece_on(square) {
                added.push(row(piece, square));
            }
            if let Some(piece) = before.as_ref().and_then(|before| before.piece_on(square)) {
                removed.push(row(piece, square));
            }
        }
        *before = Some(position.clone());
        input::update_by_lists(tier, rows, sums, &added, &removed);
        sums
    }
}

/// One search thread's state for a network.
pub struct Accumulators {
    network: Network,
    plies: Vec<Ply>,
    /// A row for each side at each ply.
    sums: Block<Chunk>,
    top: usize,
    cache: RefreshCache,
    products: Products,
}

impl Accumulators {
    /// Has room for `max_plies` pushed moves.
    pub fn new(network: Network, max_plies: usize) -> Result<Accumulators> {
        let plies = max_plies.saturating_add(1);
        Ok(Accumulators {
            plies: memory::filled(Ply { change: Change::default(), views: [View::NONE; 2] }, plies)?,
            sums: Block::zeroed(plies.saturating_mul(2 * network.input.rows().chunks_per_row))?,
            top: 0,
            cache: RefreshCache::new(&network)?,
            products: Products::new(2 * network.input.rows().chunks_per_row)?,
            network,
        })
    }

    /// Forgets the line, for a new root.
    pub fn reset(&mut self) {
        self.top = 0;
        self.plies[0].views = [View::NONE; 2];
    }

    /// Notes a legal move. A null move changes no piece and is not pushed.
    #[inline(always)]
    pub fn push(&mut self, before: &Position, mv: Move) {
        self.top += 1;
        self.plies[self.top] = Ply { change: Change::of(before, mv), views: [View::NONE; 2] };
    }

    /// Takes back the last pushed move.
    #[inline(always)]
    pub fn pop(&mut self) {
        self.top -= 1;
    }

    /// Centipawns for the side to move in `position`, which the pushed moves led to.
    #[inline(always)]
    pub fn evaluate<T: Tier>(&mut self, tier: T, position: &Position) -> i32 {
        for side in Color::ALL {
            self.multiply(tier, side, position);
        }
        self.output(tier, position)
    }

    /// What the search multiplies an evaluation by, in hundredths.
    #[inline(always)]
    pub fn search_percent(&self) -> i32 {
        self.network.header.calibration.search_percent.into()
    }

    #[inline(always)]
    fn output<T: Tier>(&mut self, tier: T, position: &Position) -> i32 {
        let (network, us) = (&self.network, position.side_to_move());
        let head = network.header.shape.output_bucket(position.occupied().len());
        let sums = Rows { chunks: &self.sums, chunks_per_row: network.input.rows().chunks_per_row };
        let sides = [sums.get(row_of(self.top, us)), sums.get(row_of(self.top, !us))];
        let centipawns = match &network.heads {
            Heads::Deep(heads) => heads.evaluate(tier, head, &self.products),
            Heads::SingleLayer(heads) => enter!(tier, heads.evaluate(tier, head, sides)),
        };
        centipawns.clamp(-MAX_SCORE, MAX_SCORE)
    }

    /// Brings a side's sums up to date, and makes their products if the network has any.
    #[inline(always)]
    fn multiply<T: Tier>(&mut self, tier: T, side: Color, position: &Position) {
        let view = self.network.header.shape.view(side, position.king(side));
        let (length, top) = (self.network.input.rows().chunks_per_row, self.top);
        let first = usize::from(side != position.side_to_move()) * length;
        let has_products = matches!(self.network.heads, Heads::Deep(_));
        // The last move waits for memory and the products for arithmetic, so they share a pass. That
        // gains nothing with the narrow vectors of SSE2 and WebAssembly.
        if self.catch_up(tier, side, view, position, has_products && !T::SLOW_BYTE_PRODUCTS) {
            if has_products {
                self.products.set(tier, first, &self.sums[row_of(top, side) * length..][..length]);
            }
            return;
        }
        let products = self.products.room(first);
        self.plies[top].change.apply(
            tier,
            self.network.input.rows(),
            view,
            neighbours(&mut self.sums, length, side, top - 1, top),
            #[inline(always)]
            |index, chunk| pairwise::multiply(tier, chunk, &mut products[index]),
        );
        self.plies[top].views[side as usize] = view;
    }

    /// Changes add up in any one view, wherever the king went in between. So the nearest sums serve
    /// whenever they were made for the present view. The result is false if the last move was left out.
    #[inline(always)]
    fn catch_up<T: Tier>(
        &mut self,
        tier: T,
        side: Color,
        view: View,
        position: &Position,
        may_leave_last: bool,
    ) -> bool {
        let mut known = self.top;
        while known > 0 && self.plies[known].views[side as usize] == View::NONE {
            known -= 1;
        }
        if self.plies[known].views[side as usize] != view {
            enter!(tier, self.refresh(tier, side, view, position));
            return true;
        }
        let leaves_last = may_leave_last && known < self.top;
        for ply in known..self.top - usize::from(leaves_last) {
            self.derive(tier, side, view, self.plies[ply + 1].change, ply, ply + 1);
        }
        !leaves_last
    }

    /// Starts afresh at the top. Then it works back to the king's last move, so that the other moves
    /// of those plies need no refresh.
    #[inline(always)]
    fn refresh<T: Tier>(&mut self, tier: T, side: Color, view: View, position: &Position) {
        let rows = self.network.input.rows();
        let target = &mut self.sums[row_of(self.top, side) * rows.chunks_per_row..][..rows.chunks_per_row];
        input::update(tier, target, self.cache.sums_of(tier, rows, view, position), [], [], |_, _| {});
        self.plies[self.top].views[side as usize] = view;
        let king = Feature::new(Piece::new(side, PieceKind::King), position.king(side));
        for ply in (0..self.top).rev() {
            let change = self.plies[ply + 1].change;
            if change.added.0 == king || self.plies[ply].views[side as usize] == view {
                break;
            }
            self.derive(tier, side, view, change.undone(), ply + 1, ply);
        }
    }

    /// Makes one side's sums at ply `to` from those at its neighbour `from`.
    #[inline(always)]
    fn derive<T: Tier>(&mut self, tier: T, side: Color, view: View, change: Change, from: usize, to: usize) {
        let rows = self.network.input.rows();
        change.apply(
            tier,
            rows,
            view,
            neighbours(&mut self.sums, rows.chunks_per_row, side, from, to),
            |_, _| {},
        );
        self.plies[to].views[side as usize] = view;
    }
}

#[inline(always)]
fn row_of(ply: usize, side: Color) -> usize {
    2 * ply + side as usize
}

/// A side's sums at ply `from`, and those at the next or the last ply `to`.
#[inline(always)]
fn neighbours(
    sums: &mut [Chunk],
    length: usize,
    side: Color,
    from: usize,
    to: usize,
) -> (&[Chunk], &mut [Chunk]) {
    let (lower, upper) = sums[row_of(from.min(to), side) * length..].split_at_mut(2 * length);
    let (source, target) = if from < to { (lower, upper) } else { (upper, lower) };
    (&source[..length], &mut target[..length])
}
