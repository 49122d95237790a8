//! Depth-first proof-number search (Allis; Nagai) for a mate within a number of plies.
//!
//! The side to move needs one good move, so its number is the least of its children's, each times
//! the odds against that move (Nagai's df-pn+). The other side needs them all. Its number is the
//! greatest of the children's, raised for their count (Ueda and others' weak proof numbers), since a
//! sum would count every transposition and every repeated threat anew.

use super::expansion::Opened;
use super::logarithm::log;
use super::store::{Mate, Numbers, Status, Store, spread};
use super::weights as w;
use crate::chess::{self, Color, Move, Position};
use crate::cpu::Cpu;
use crate::search::score::MAX_PLY;

const FIFTY_MOVES: usize = chess::FIFTY_MOVES as usize;
/// The bits below a child's rank that hold its index.
const INDEX_BITS: u32 = 9;
/// Sets the entries of Black's mates apart from White's.
const BLACK_ATTACKS: u64 = spread(1 << 16);
/// Nodes between two looks at the limits: less than half a millisecond.
const CHECK_INTERVAL: u64 = 2_048;

/// Hears of new nodes, and says how many more the search's limits allow.
pub type Watch<'a> = &'a (dyn Fn(u64) -> u64 + Sync);

/// A position that is neither drawn nor without moves.
pub struct Node<'a> {
    pub position: &'a Position,
    /// The plies left: odd on the attacker's turn, and never zero.
    pub plies: usize,
    /// The moves to choose from, at the root.
    pub only: Option<&'a [Move]>,
    /// The moves that led here, the latest first.
    pub earlier: [Option<Move>; 2],
}

impl<'a> Node<'a> {
    pub fn new(position: &'a Position, plies: usize, only: Option<&'a [Move]>) -> Node<'a> {
        Node { position, plies, only, earlier: [None; 2] }
    }

    pub fn is_attack(&self) -> bool {
        self.plies % 2 == 1
    }

    fn attacker(&self) -> Color {
        if self.is_attack() { self.position.side_to_move() } else { !self.position.side_to_move() }
    }
}

#[derive(Clone, Copy)]
pub struct Child {
    pub mv: Move,
    /// Adds to the number of the side that makes the move.
    pub cost: i32,
    pub numbers: Numbers,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Always at the most promising leaf: the quick way to a mate.
    BestFirst,
    /// Finishes each move before the next: the quick way to show that there is none.
    Exhaustive,
}

pub struct Solver<'a> {
    pub cpu: Cpu,
    pub store: Store<'a>,
    /// By the plies left: the last move that mated, or that held out.
    pub killers: [Option<Move>; MAX_PLY],
    /// The open moves of all nodes on the path. Their numbers are kept here and not read back from
    /// the store, so the search gets on however much of that is overwritten.
    pub children: Vec<Child>,
    pub attacker_key: u64,
    /// The positions that have stood twice in the game. No other repetition matters, because a
    /// quickest mate never passes a position twice. So no entry depends on the path to it.
    repeated: Vec<u64>,
    style: Style,
    pub nodes: u64,
    watch: Watch<'a>,
    watched_nodes: u64,
    next_check: u64,
    pause_at: u64,
    /// Whether the search's limits are reached.
    pub is_halted: bool,
}

impl<'a> Solver<'a> {
    /// `history` has the positions of the game that could stand again.
    pub fn new(cpu: Cpu, store: Store<'a>, history: &[Position], watch: Watch<'a>) -> Solver<'a> {
        let mut keys: Vec<u64> = history.iter().map(Position::key).collect();
        crate::sort::by_key(&mut keys, |&key| key);
        Solver {
            cpu,
            store,
            killers: [None; MAX_PLY],
            children: Vec::new(),
            attacker_key: 0,
            repeated: keys.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]).collect(),
            style: Style::BestFirst,
            nodes: 0,
            watch,
            watched_nodes: 0,
            next_check: 0,
            pause_at: 0,
            is_halted: false,
        }
    }

    /// Searches until the node is settled, `nodes` more are spent, or the limits are reached.
    pub fn solve(&mut self, node: &Node, style: Style, nodes: u64) -> Status {
        self.attacker_key = if node.attacker() == Color::White { 0 } else { BLACK_ATTACKS };
        (self.style, self.pause_at) = (style, self.nodes.saturating_add(nodes));
        if node.only.is_none() {
            match self.recall(node.position, node.plies) {
                None | Some(Status::Open(_)) => {}
                Some(settled) => return settled,
            }
            match self.mate_in_one(node.position).filter(|_| node.is_attack()) {
                Some(mv) => return Status::Mate(Mate { plies: 1, first: Some(mv) }),
                None if node.plies == 1 => return Status::NoMate,
                None => {}
            }
        }
        self.search(node, Numbers::UNLIMITED)
    }

    /// Whether the defender can claim a draw in a position that is not mate.
    #[inline(always)]
    pub fn is_drawn(&self, position: &Position) -> bool {
        usize::from(position.halfmove_clock()) >= FIFTY_MOVES
            || self.repeated.iter().any(|&key| key == position.key())
    }

    /// The fifty-move count is part of a position only if it can run out in the plies left.
    #[inline(always)]
    fn key(&self, position: &Position, plies: usize) -> u64 {
        let clock = usize::from(position.halfmove_clock());
        let clock_key = if clock + plies > FIFTY_MOVES { spread(clock as u64 + 1) } else { 0 };
        position.key() ^ self.attacker_key ^ clock_key
    }

    pub fn recall(&self, position: &Position, plies: usize) -> Option<Status> {
        let safe_plies = FIFTY_MOVES.saturating_sub(position.halfmove_clock().into());
        if plies > safe_plies
            && let Some(Status::Mate(mate)) = self.store.get(self.key(position, safe_plies), safe_plies)
        {
            return Some(Status::Mate(mate));
        }
        self.store.get(self.key(position, plies), plies)
    }

    /// Adds the new nodes to the count of all threads, and looks at the limits.
    pub fn check_limits(&mut self) {
        self.store.declare_use();
        let nodes_left = (self.watch)(self.nodes - std::mem::replace(&mut self.watched_nodes, self.nodes));
        (self.next_check, self.is_halted) = (self.nodes + nodes_left.min(CHECK_INTERVAL), nodes_left == 0);
    }

    pub fn has_to_halt(&mut self) -> bool {
        if self.nodes >= self.next_check {
            self.check_limits();
        }
        self.is_halted
    }

    /// Searches until the node is settled or one of its numbers reaches its limit.
    fn search(&mut self, node: &Node, limits: Numbers) -> Status {
        let (first, nodes_before) = (self.children.len(), self.nodes);
        let status = match self.open(node) {
            Opened::Settled(status) => status,
            Opened::Open { .. } if node.is_attack() => self.attack(node, first, limits),
            Opened::Open { longest } => self.defend(node, first, limits, longest),
        };
        self.children.truncate(first);
        let mut plies = node.plies;
        if let Status::Mate(mate) = status {
            plies = mate.plies;
            self.killers[node.plies] = mate.first.or(self.killers[node.plies]);
        }
        // What holds for some of the root's moves does not hold for the position.
        if node.only.is_none() {
            self.store.put(self.key(node.position, plies), plies, status, self.nodes - nodes_before);
        }
        status
    }

    fn search_child(&mut self, node: &Node, mv: Move, limits: Numbers) -> Status {
        let position = &self.after(node.position, mv);
        let limits = if self.style == Style::Exhaustive { Numbers::UNLIMITED } else { limits };
        if cannot_mate(position, node.attacker()) {
            return Status::NoMate;
        }
        let earlier = [Some(mv), node.earlier[0]];
        self.search(&Node { position, plies: node.plies - 1, only: None, earlier }, limits)
    }

    fn is_over(&mut self, numbers: Numbers, limits: Numbers) -> bool {
        let has_reached = numbers.proof >= limits.proof || numbers.disproof >= limits.disproof;
        has_reached || self.nodes >= self.pause_at || self.has_to_halt()
    }

    /// The place of the child with the least rank, and by how much it leads the next.
    fn choose(&self, first: usize, rank: impl Fn(&Child) -> i32) -> (usize, i32) {
        let (mut best, mut second) = (i32::MAX, i32::MAX);
        for (index, child) in self.children[first..].iter().enumerate() {
            let packed = rank(child) << INDEX_BITS | index as i32;
            (best, second) = (best.min(packed), second.min(best.max(packed)));
        }
        (first + (best & ((1 << INDEX_BITS) - 1)) as usize, (second >> INDEX_BITS) - (best >> INDEX_BITS))
    }

    fn attack(&mut self, node: &Node, first: usize, limits: Numbers) -> Status {
        while let Some(hardest) = self.children[first..].iter().map(|child| child.numbers.disproof).max() {
            let breadth = w::DISPROOF_BREADTH.of(log(self.children.len() - first));
            let (place, lead) = self.choose(first, |child| child.numbers.proof + child.cost);
            let Child { mv, cost, numbers } = self.children[place];
            let own = Numbers::saturating(numbers.proof + cost, hardest + breadth);
            if self.is_over(own, limits) {
                return Status::Open(own);
            }
            let proof = (limits.proof - cost).min(numbers.proof + lead + w::PROOF_MARGIN);
            match self.search_child(node, mv, below(numbers, proof, limits.disproof - breadth)) {
                Status::Mate(mate) => return Status::Mate(Mate { plies: mate.plies + 1, first: Some(mv) }),
                Status::NoMate => drop(self.children.swap_remove(place)),
                Status::Open(numbers) => self.children[place].numbers = numbers,
            }
        }
        Status::NoMate
    }

    fn defend(&mut self, node: &Node, first: usize, limits: Numbers, mut longest: usize) -> Status {
        while let Some(hardest) = self.children[first..].iter().map(|child| child.numbers.proof).max() {
            let breadth = w::PROOF_BREADTH.of(log(self.children.len() - first));
            // A defence that has stood up so far is the likeliest to hold.
            let rank = |child: &Child| child.numbers.disproof + child.cost - child.numbers.proof;
            let (place, lead) = self.choose(first, rank);
            let Child { mv, cost, numbers } = self.children[place];
            let own = Numbers::saturating(hardest + breadth, numbers.disproof + cost);
            if self.is_over(own, limits) {
                return Status::Open(own);
            }
            let disproof = (limits.disproof - cost).min(numbers.disproof + lead + w::DISPROOF_MARGIN);
            match self.search_child(node, mv, below(numbers, limits.proof - breadth, disproof)) {
                Status::Mate(mate) => {
                    longest = longest.max(mate.plies);
                    self.children.swap_remove(place);
                }
                Status::NoMate => {
                    self.killers[node.plies] = Some(mv);
                    return Status::NoMate;
                }
                Status::Open(numbers) => self.children[place].numbers = numbers,
            }
        }
        Status::Mate(Mate { plies: longest + 1, first: None })
    }
}

/// A child's limits. They lie above its numbers even where those have saturated, or it would stall.
fn below(numbers: Numbers, proof: i32, disproof: i32) -> Numbers {
    Numbers { proof: proof.max(numbers.proof + 1), disproof: disproof.max(numbers.disproof + 1) }
}

fn cannot_mate(position: &Position, attacker: Color) -> bool {
    !position.of_color(attacker).has_several() || position.has_insufficient_material()
}
