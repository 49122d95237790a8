//! The whole searches other than the main one: their definitions on small trees, and their play.

mod common;

use std::collections::HashSet;
use std::time::Duration;

use common::{
    KIWIPETE, MOST_MOVES, QUEENS_ALL_ROUND, check_line, data_path, engine_with, game, play_out, random_game,
};
use tabiya::internals::chess::{Bitboard, attacks};
use tabiya::internals::methods::Algorithm;
use tabiya::internals::methods::whole::abc::{self, Abc, Siblings};
use tabiya::internals::methods::whole::bstar::{self, BStar};
use tabiya::internals::methods::whole::conspiracy::{self, Conspiracy, Ladders};
use tabiya::internals::methods::whole::trajectory::{Routes, Zones};
use tabiya::internals::methods::whole::tree::{ROOT, Tree};
use tabiya::internals::methods::whole::{BestFirst, Crew, GameTree};
use tabiya::internals::search::score::INFINITE;
use tabiya::{Clock, Engine, Event, Game, Limits, Move, Outcome, Piece, Score, Square};

const ALGORITHMS: [&str; 4] = ["bstar", "conspiracy", "abc", "trajectory"];
const RETI: &str = "7K/8/k1P5/7p/8/8/8/8 w - - 0 1";
const TREE_BYTES: usize = 1 << 18;

/// A node of a made-up game. Its estimate is for the side to move, and its hope for the other.
#[derive(Clone, Default)]
struct Toy {
    estimate: i32,
    hope: i32,
    children: Vec<Toy>,
}

impl Toy {
    /// Values are multiples of four, so that B*'s targets fall between them.
    fn random(random: &mut fastrand::Rng, plies: u32) -> Toy {
        let count = if plies == 0 || (plies < 4 && random.u8(..8) == 0) { 0 } else { random.usize(2..=4) };
        let children = (0..count).map(|_| Toy::random(random, plies - 1)).collect();
        let mut toy = Toy { estimate: 4 * random.i32(-10..=10), hope: 0, children };
        toy.hope = -toy.minimax(u32::MAX) + 4 * random.i32(0..4);
        toy
    }

    fn minimax(&self, plies: u32) -> i32 {
        let children = self.children.iter().filter(|_| plies > 0);
        children.map(|child| -child.minimax(plies - 1)).max().unwrap_or(self.estimate)
    }

    fn tell_the_truth(&mut self) {
        self.children.iter_mut().for_each(Toy::tell_the_truth);
        self.estimate = self.minimax(1);
    }
}

struct Walk<'a> {
    path: Vec<&'a Toy>,
    /// Any distinct moves will do as the names of children.
    labels: Vec<Move>,
    estimates: usize,
    /// How long each of those takes.
    delay: Duration,
}

impl<'a> Walk<'a> {
    fn new(root: &'a Toy) -> Walk<'a> {
        Walk { path: vec![root], labels: Game::new().legal_moves(), estimates: 0, delay: Duration::ZERO }
    }

    fn here(&self) -> &'a Toy {
        self.path[self.ply()]
    }

    fn child(&self, mv: Move) -> &'a Toy {
        &self.here().children[self.labels.iter().position(|&label| label == mv).unwrap()]
    }

    fn tree<S: Default>(&self, bytes: usize) -> Tree<'static, S> {
        let mut tree = Tree::new(bytes, true, None);
        tree.plant(&self.moves(), 0);
        tree
    }
}

impl GameTree for Walk<'_> {
    fn ply(&self) -> usize {
        self.path.len() - 1
    }

    fn moves(&self) -> Vec<Move> {
        self.labels[..self.here().children.len()].to_vec()
    }

    fn descend(&mut self, mv: Move) {
        self.path.push(self.child(mv));
    }

    fn ascend(&mut self) {
        self.path.pop();
    }

    fn ending(&mut self) -> Option<i32> {
        None
    }

    fn score_without_moves(&self) -> i32 {
        self.here().estimate
    }

    fn estimate(&mut self, _: i32, _: i32, _: i32) -> i32 {
        std::thread::sleep(self.delay);
        self.estimates += 1;
        self.here().estimate
    }

    fn estimate_after_pass(&mut self, _: i32, _: i32, _: i32) -> Option<i32> {
        Some(self.here().hope)
    }
}

fn random_toys() -> impl Iterator<Item = (u64, Toy)> {
    (0..200).map(|seed| (seed, Toy::random(&mut fastrand::Rng::with_seed(seed), 5)))
}

#[test]
fn conspiracy_numbers_match_schaeffers_example() {
    let leaves = |values: [i32; 2]| values.map(|estimate| Toy { estimate, ..Toy::default() }).to_vec();
    let children = [[5, 2], [3, 4]].map(|values| Toy { children: leaves(values), ..Toy::default() }).to_vec();
    let toy = Toy { children, ..Toy::default() };
    let walk = &mut Walk::new(&toy);
    let mut tree = walk.tree(TREE_BYTES);
    for path in [&[ROOT][..], &[ROOT, 1], &[ROOT, 2]] {
        conspiracy::expand(&mut tree, walk, path, -INFINITE).unwrap();
    }
    let ladders = Ladders::of(&tree, ROOT);
    assert_eq!(tree.node(ROOT).value(), 3);
    assert_eq!([1, 2, 3, 4, 5, 6].map(|target| ladders.conspirators(target)), [2, 1, 0, 1, 1, 2]);
    assert_eq!(ladders.likely_values(2), (2, 5));
    let path = Conspiracy::new(conspiracy::Settings { range: 100, tolerance: 0 }).next_leaf(&tree).unwrap();
    assert_eq!((path.len(), tree.node(path[2]).value()), (3, 2));
}

/// The fewest leaves that must change for the side to move, or else the other, to get `target`.
fn conspirators(tree: &Tree<Ladders>, id: usize, for_the_mover: bool, target: i32) -> usize {
    let node = tree.node(id);
    let below = tree.children(id).map(|child| conspirators(tree, child, !for_the_mover, target));
    match (tree.children(id).is_empty(), for_the_mover) {
        (true, _) if node.value() * if for_the_mover { 1 } else { -1 } >= target => 0,
        (true, _) if node.is_final => conspiracy::MANY,
        (true, _) => 1,
        (false, true) => below.min().unwrap(),
        (false, false) => below.sum::<usize>().min(conspiracy::MANY),
    }
}

#[test]
fn conspiracy_search_finds_the_minimax_value_if_few_estimates_lie() {
    let mut misled = 0;
    for (seed, mut toy) in random_toys() {
        toy.tell_the_truth();
        let mut random = fastrand::Rng::with_seed(seed);
        for _ in 1..conspiracy::MANY {
            let liar = (0..random.u32(1..4)).fold(&mut toy, |node, _| match node.children.len() {
                0 => node,
                count => &mut node.children[random.usize(..count)],
            });
            liar.estimate += random.i32(-40..=40) * i32::from(!liar.children.is_empty());
        }
        let walk = &mut Walk::new(&toy);
        let mut tree = walk.tree(TREE_BYTES);
        let mut method = Conspiracy::new(conspiracy::Settings { range: 100, tolerance: 0 });
        while method.step(&mut tree, walk).is_some() {
            let target = random.i32(-44..=44);
            let by_definition =
                conspirators(&tree, ROOT, true, target) + conspirators(&tree, ROOT, false, -target);
            assert_eq!(Ladders::of(&tree, ROOT).conspirators(target), by_definition, "seed {seed}");
        }
        assert_eq!(tree.node(ROOT).value(), toy.minimax(u32::MAX), "seed {seed}");
        misled += usize::from(toy.minimax(1) != toy.minimax(u32::MAX));
    }
    assert!(misled > 50, "the lies must matter");
}

#[test]
fn a_full_tree_stops_growing_within_its_memory() {
    let toy = Toy::random(&mut fastrand::Rng::with_seed(1), 9);
    let [cramped, roomy] = [8_000, TREE_BYTES].map(|bytes| {
        let walk = &mut Walk::new(&toy);
        let mut tree = walk.tree(bytes);
        let mut method = Conspiracy::new(conspiracy::Settings { range: 100, tolerance: 0 });
        let steps = std::iter::from_fn(|| method.step(&mut tree, walk)).count();
        assert!(tree.bytes() <= bytes && tree.lines().len() == toy.children.len());
        steps
    });
    assert!(cramped < roomy);
    for (algorithm, megabytes) in
        Algorithm::ALL.iter().flat_map(|algorithm| [(algorithm, 1), (algorithm, 1000)])
    {
        let (table, tree) = algorithm.divide_memory(megabytes);
        assert_eq!(table + tree, (megabytes as usize) << 20);
    }
}

#[test]
fn a_tree_makes_do_with_the_memory_that_can_be_had() {
    let (_, toy) = random_toys().next().unwrap();
    let walk = &mut Walk::new(&toy);
    let mut tree = walk.tree(usize::MAX);
    assert!(Conspiracy::new(conspiracy::Settings::tuned()).step(&mut tree, walk).is_some());
}

#[test]
fn bstar_selects_the_move_that_is_likeliest_to_reach_the_target() {
    let pairs = [(30, 60), (10, 110), (0, 40)];
    let children = pairs.map(|(value, hope)| Toy { estimate: -value, hope, children: Vec::new() }).to_vec();
    let toy = Toy { children, ..Toy::default() };
    let walk = &mut Walk::new(&toy);
    let (mut tree, mut method) = (walk.tree(TREE_BYTES), BStar::new(bstar::Settings::tuned()));
    method.step(&mut tree, walk).unwrap();
    assert_eq!(method.next_leaf(&mut tree), Some(vec![ROOT, 2]));
    assert_eq!(method.target(), 70);
    assert_eq!([1, 2, 3].map(|id| method.outlook(&tree, ROOT, id, 1).chance), [0, bstar::CERTAIN * 2 / 5, 0]);
}

#[test]
fn bstar_with_valid_bounds_chooses_a_minimax_move() {
    let mut misled = 0;
    for (seed, toy) in random_toys() {
        let walk = &mut Walk::new(&toy);
        let mut tree = walk.tree(TREE_BYTES);
        let mut method =
            BStar::new(bstar::Settings { least_chance: 0, target_halvings: 0, caution_percent: 100 });
        while method.step(&mut tree, walk).is_some() {}
        let chosen = walk.child(tree.node(tree.best_child(ROOT).unwrap()).mv);
        assert_eq!(-chosen.minimax(u32::MAX), toy.minimax(u32::MAX), "seed {seed}");
        let at_first_sight = toy.children.iter().min_by_key(|child| child.estimate).unwrap();
        misled += usize::from(-at_first_sight.minimax(u32::MAX) != toy.minimax(u32::MAX));
    }
    assert!(misled > 50, "the estimates must mislead");
}

#[test]
fn a_helper_takes_over_probes_without_changing_the_tree() {
    let mut helped = 0;
    for (seed, toy) in random_toys().take(10) {
        let grow = |crew: Option<&Crew>, delay: Duration| {
            let walk = &mut Walk { delay, ..Walk::new(&toy) };
            let (mut tree, mut method) =
                (Tree::new(TREE_BYTES, true, crew), BStar::new(bstar::Settings::tuned()));
            tree.plant(&walk.moves(), 0);
            while method.step(&mut tree, walk).is_some() {}
            tree.lines()
        };
        let (crew, mut helper) = (Crew::default(), Walk::new(&toy));
        let shared = std::thread::scope(|scope| {
            scope.spawn(|| crew.serve(&mut helper));
            let lines = grow(Some(&crew), Duration::from_millis(1));
            crew.dismiss();
            lines
        });
        assert_eq!(shared, grow(None, Duration::ZERO), "seed {seed}");
        helped += helper.estimates;
    }
    assert!(helped > 0);
}

#[test]
fn abc_counts_the_siblings_within_its_margin() {
    let options = |values: [i32; 3]| {
        let mut siblings = Siblings::NONE;
        values.into_iter().for_each(|value| siblings.add(value));
        siblings.played = values[0];
        siblings.options(0, 50)
    };
    assert_eq!([[0, -20, -300], [0, -200, -300], [-300, 0, -20]].map(options), [1, 0, 2]);
}

#[test]
fn abc_with_equal_costs_is_plain_alpha_beta() {
    for (seed, toy) in random_toys() {
        let walk = &mut Walk::new(&toy);
        let mut method =
            Abc::new(abc::Settings { margin: 50, costs: [abc::MOVE; 4], stops_one_sided: false });
        for depth in 1..=3 {
            let moves = walk.moves();
            let outcome = method.search(walk, &moves, depth as i32 * abc::MOVE);
            assert_eq!(outcome.score, toy.minimax(2 * depth), "seed {seed}");
            assert_eq!(-walk.child(outcome.best_move().unwrap()).minimax(2 * depth - 1), outcome.score);
        }
    }
}

#[test]
fn abc_follows_a_forced_line_further() {
    let line = (0..6)
        .fold(Toy { estimate: 7, ..Toy::default() }, |toy, _| Toy { children: vec![toy], ..Toy::default() });
    let search = |forced_cost| {
        let costs = [forced_cost, abc::MOVE, abc::MOVE, abc::MOVE];
        let (walk, settings) =
            (&mut Walk::new(&line), abc::Settings { margin: 50, costs, stops_one_sided: true });
        let moves = walk.moves();
        Abc::new(settings).search(walk, &moves, abc::MOVE).score
    };
    assert_eq!((search(abc::MOVE), search(abc::MOVE / 4)), (0, 7));
}

#[test]
fn a_king_has_the_known_numbers_of_shortest_routes() {
    for (from, to, length, expected) in [("e1", "e8", 7, 393), ("h8", "h2", 6, 51)] {
        let [from, to] = [from, to].map(|name| Square::from_name(name).unwrap());
        let stops =
            Routes::new(Piece::WhiteKing, from, Bitboard::EMPTY, Bitboard::EMPTY, 7).sheaf(length, to.bit());
        let mut ends = vec![from];
        for &stage in &stops[1..=length] {
            ends = ends.iter().flat_map(|&square| attacks::king(square) & stage).collect();
            assert_eq!(ends.iter().copied().collect::<Bitboard>(), stage);
        }
        assert_eq!(ends.len(), expected);
    }
}

#[test]
fn retis_king_serves_most_zones_on_the_diagonal() {
    let (mut game, mut zones) = (game(RETI), Zones::default());
    for (best, worse, reply) in [("Kg7", "Kh7", "h4"), ("Kf6", "Kh6", "Kb6"), ("Ke5", "Kg5", "h3")] {
        zones.rebuild(game.position());
        let [best_merit, worse_merit] = [best, worse].map(|text| zones.merit(game.parse_move(text).unwrap()));
        assert!(best_merit > worse_merit && worse_merit > 0, "{best} {best_merit}, {worse} {worse_merit}");
        game.play_moves(&format!("{best} {reply}")).unwrap();
    }
}

fn engine(algorithm: &str, options: &[(&str, &str)]) -> Engine {
    engine_with(&[&[("Hash", "1"), ("Algorithm", algorithm)], options].concat())
}

#[test]
fn trajectories_hold_the_draw_in_retis_study() {
    let (white, black, limits) = (engine("trajectory", &[]), engine("pvs", &[]), Limits::nodes(100_000));
    let study = game(RETI);
    let first = white.search(&study, &limits).unwrap().best_move().unwrap();
    assert_eq!(study.san(first).unwrap(), "Kg7");
    for defence in ["", "Kg7 h4 Kf6 Kb6", "Kg7 h4 Kf6 Kb6 Ke5 h3", "Kg7 Kb6 Kf6 h4 Ke5 Kxc6"] {
        let mut game = study.clone();
        game.play_moves(defence).unwrap();
        let outcome = play_out(game, [&white, &black], &Limits::nodes(30_000)).outcome();
        assert_ne!(outcome, Some(Outcome::Checkmate), "{defence}");
    }
}

#[test]
fn every_method_reports_ordered_legal_lines_within_its_limits() {
    for (algorithm, seed) in
        ALGORITHMS.iter().flat_map(|algorithm| (0..12).map(move |seed| (algorithm, seed)))
    {
        let options = [("MultiPV", ["1", "3"][seed % 2]), ("Threads", ["1", "1", "3"][seed % 3])];
        let (engine, game) = (engine(algorithm, &options), random_game(seed as u64, 20 + 9 * seed));
        let (moves, mut limits) = (game.legal_moves(), Limits::nodes(8_000));
        limits.root_moves = moves.iter().copied().step_by(1 + seed % 4).collect();
        limits.scored_move = moves.last().copied().filter(|_| seed % 5 < 2);
        let (sender, reports) = std::sync::mpsc::channel();
        let observer = move |event: Event| match event {
            Event::Progress(report) | Event::Finished(Ok(report)) => sender.send(report.clone()).unwrap(),
            _ => {}
        };
        let result = engine.start_observed(&game, &limits, observer).unwrap().wait().unwrap();
        assert!(result.nodes < 10_000, "{algorithm} {seed}");
        let allowed: HashSet<_> = limits.root_moves.iter().chain(&limits.scored_move).collect();
        for report in reports {
            report.lines.iter().chain(&report.scored_line).for_each(|line| check_line(&game, line));
            let firsts: HashSet<_> = report.lines.iter().map(|line| &line.moves[0]).collect();
            assert!(firsts.is_subset(&allowed) && firsts.len() == allowed.len().min(1 + 2 * (seed % 2)));
            assert!(
                report
                    .lines
                    .iter()
                    .chain(&report.scored_line.clone())
                    .all(|line| line.raw_score <= report.lines[0].raw_score)
            );
            assert_eq!(report.scored_line.map(|line| line.moves[0]), limits.scored_move);
        }
    }
}

#[test]
fn every_method_repeats_itself_and_differs_from_the_others() {
    let results = ["pvs"].iter().chain(&ALGORITHMS).map(|algorithm| {
        let engine = engine(algorithm, &[]);
        let [first, second] = [(); 2].map(|()| {
            engine.reset().unwrap();
            let by_depth = engine.search(&game(KIWIPETE), &Limits::depth(3)).unwrap();
            assert_eq!(by_depth.lines[0].depth, 3, "{algorithm}");
            (by_depth.nodes, engine.search(&game(KIWIPETE), &Limits::nodes(20_000)).unwrap().lines)
        });
        assert_eq!(first, second, "{algorithm}");
        first.0
    });
    assert_eq!(results.collect::<HashSet<_>>().len(), 5);
}

#[test]
fn every_method_knows_mates_and_draws() {
    let mut repeating = game("7k/8/8/8/8/8/8/KQ6 w");
    repeating.play_moves("Qc1 Kg8 Qb1 Kh8 Qc1 Kg8 Qb1").unwrap();
    let cases = [
        (game("6k1/5ppp/8/8/8/8/8/R3K3 w"), Score::Mate(1)),
        (game("2r3k1/5ppp/8/8/8/8/3R4/3R2K1 w"), Score::Mate(2)),
        (game("7k/8/6K1/8/8/8/8/R7 b"), Score::Mate(-1)),
        (game("8/8/2p5/3b1K1k/4p3/4PpR1/5P2/8 w - - 99 113"), Score::Mate(1)),
        (game("8/8/8/3k4/8/8/8/KQ6 w - - 98 113"), Score::Centipawns(0)),
        (repeating, Score::Centipawns(0)),
    ];
    for (algorithm, (game, score)) in
        ALGORITHMS.iter().flat_map(|name| cases.iter().map(move |case| (name, case)))
    {
        let report = engine(algorithm, &[]).search(game, &Limits::nodes(20_000)).unwrap();
        assert_eq!(report.lines[0].score, *score, "{algorithm}: {report:?}");
        check_line(game, &report.lines[0]);
    }
}

#[test]
fn every_method_mates_with_a_queen() {
    for algorithm in ALGORITHMS {
        let engines = [&engine(algorithm, &[]), &engine("pvs", &[])];
        let outcome = play_out(game("8/8/8/4k3/8/8/8/KQ6 w"), engines, &Limits::nodes(20_000)).outcome();
        assert_eq!(outcome, Some(Outcome::Checkmate), "{algorithm}");
    }
}

#[test]
fn every_method_answers_on_crowded_boards_without_time_and_when_stopped() {
    let queens = "knqqqqqq/nnqqqqqq/qqqqqqqq/qqqqqqqq/QQQQQQQQ/QQQQQQQQ/QQQQQQNN/QQQQQQNK w";
    let mut no_time = Limits::default();
    no_time.clock = Some(Clock::new(Duration::ZERO, Duration::ZERO));
    for engine in ALGORITHMS.map(|algorithm| engine(algorithm, &[("Threads", "2"), ("MultiPV", "320")])) {
        for game in [KIWIPETE, MOST_MOVES, QUEENS_ALL_ROUND, queens].map(game) {
            let unlimited = engine.start(&game, &Limits::default()).unwrap();
            unlimited.wait_timeout(Duration::from_millis(10)).unwrap();
            unlimited.stop();
            for report in
                [unlimited.wait(), engine.search(&game, &no_time), engine.search(&game, &Limits::nodes(1))]
            {
                assert_eq!(report.unwrap().lines.len(), game.legal_moves().len());
            }
        }
    }
}

#[test]
fn a_search_that_is_cut_short_still_sees_mates_and_stalemates() {
    // So many lines, or so many captures, outlast the nodes that the first iteration may take.
    let captures = "QQQQQQbk/qqqqqQpp/QQQQqqpp/qqqqQQqq/QQQQqqQQ/qqqqQQqq/PPQQqqQQ/KBNNNNNN w";
    for (algorithm, game) in
        Algorithm::NAMES.iter().flat_map(|name| [QUEENS_ALL_ROUND, captures].map(|fen| (name, game(fen))))
    {
        let report = engine(algorithm, &[("MultiPV", "320")]).search(&game, &Limits::nodes(1)).unwrap();
        assert_eq!(report.lines[0].score, Score::Mate(1), "{algorithm}");
        for line in &report.lines {
            let after = game.position().after(line.moves[0]);
            let end = if after.in_check() { Score::Mate(1) } else { Score::Centipawns(0) };
            assert!(!after.legal_moves().is_empty() || line.score == end, "{algorithm}: {line:?}");
        }
    }
}

#[test]
fn every_method_takes_the_greatest_limits_and_counters() {
    let mut shuffled = game("7k/8/6K1/8/8/8/8/R7 w");
    shuffled.play_moves(&"Rb1 Kg8 Ra1 Kh8 ".repeat(100)).unwrap();
    let pawns = game("4k3/pppppppp/pppppppp/8/8/PPPPPPPP/PPPPPPPP/4K3 w - - 65535 65535");
    let mut limits = Limits::nodes(5_000);
    (limits.depth, limits.mate, limits.move_time) = (Some(u32::MAX), Some(u32::MAX), Some(Duration::MAX));
    for algorithm in Algorithm::NAMES {
        let engine = engine(algorithm, &[("Threads", "4"), ("MultiPV", "320")]);
        let [mate, _] = [&shuffled, &pawns].map(|game| {
            let report = engine.search(game, &limits).unwrap();
            assert_eq!(report.lines.len(), game.legal_moves().len(), "{algorithm}");
            report.lines.iter().for_each(|line| check_line(game, line));
            report.lines[0].score
        });
        assert_eq!(mate, Score::Mate(1), "{algorithm}");
    }
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn every_method_obeys_the_tablebases_at_the_root() {
    let path = data_path("syzygy/3-4");
    for algorithm in ALGORITHMS {
        let engine = engine(algorithm, &[("SyzygyPath", path.to_str().unwrap()), ("MultiPV", "30")]);
        let outcome =
            play_out(game("8/8/8/4k3/8/8/8/KBN5 w - - 36 1"), [&engine; 2], &Limits::depth(2)).outcome();
        assert_eq!(outcome, Some(Outcome::Checkmate), "{algorithm}");
    }
}
