//! The mate solver: its verdicts, its checker, its limits, and its games.

mod common;

use std::collections::HashMap;
use std::sync::mpsc;
use std::time::Duration;

use common::{KIWIPETE, MOST_MOVES, QUEENS_ALL_ROUND, check_line, data_text, game};
use tabiya::MateVerdict::{NoMate, Proved, Shortest, Unknown};
use tabiya::internals::chess::Position;
use tabiya::internals::cpu::Cpu;
use tabiya::internals::mate::{Replay, Witness};
use tabiya::{Clock, Engine, Game, Limits, MateVerdict, Move, Outcome, Protocol, Report, Rules, Score};

const MATE_IN_TWO: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - -";
const MATE_IN_FOUR: &str = "8/8/8/8/2Np4/3N4/k1K5/8 w - -";
const MATE_IN_TEN: &str = "8/5P2/8/8/8/n7/1pppp2K/br1r1kn1 w - -";
const ROOK_LADDER: &str = "7k/8/8/8/8/8/R7/1R4K1 w - -";

fn engine_with(options: &[(&str, &str)]) -> Engine {
    common::engine_with(&[&[("Hash", "1")], options].concat())
}

fn limits(moves: u32, change: impl FnOnce(&mut Limits)) -> Limits {
    let mut limits = Limits::mate(moves);
    change(&mut limits);
    limits
}

fn shortest(moves: u32) -> Limits {
    limits(moves, |limits| limits.shortest_mate = true)
}

fn played(fen: &str, moves: &str) -> Game {
    let mut game = game(fen);
    game.play_moves(moves).unwrap();
    game
}

fn search(engine: &Engine, game: &Game, limits: &Limits) -> Report {
    let report = engine.search(game, limits).unwrap();
    report.lines.iter().for_each(|line| check_line(game, line));
    report
}

/// The verdict, and the length of the mate if that is proved.
fn answer(engine: &Engine, game: &Game, limits: &Limits) -> (MateVerdict, i32) {
    let report = search(engine, game, limits);
    match (report.mate_verdict.unwrap(), report.lines[0].score) {
        (verdict @ (Proved | Shortest), Score::Mate(moves)) => (verdict, moves),
        (Proved | Shortest, score) => panic!("a proof with the score {score:?}"),
        (verdict, _) => (verdict, 0),
    }
}

#[test]
fn published_problems_are_solved() {
    let engine = engine_with(&[]);
    let report = search(&engine, &game(MATE_IN_FOUR), &Limits::mate(4));
    assert_eq!((report.mate_verdict, report.no_mate_within), (Some(Shortest), 3));
    assert_eq!(game(MATE_IN_FOUR).san(report.best_move().unwrap()).unwrap(), "Nb4+");
    assert_eq!(answer(&engine, &game(MATE_IN_FOUR), &Limits::mate(3)), (NoMate, 0));
    assert_eq!(answer(&engine, &played(MATE_IN_FOUR, "Nb4+"), &Limits::mate(3)), (Shortest, -3));
    assert_eq!(answer(&engine, &game(MATE_IN_FOUR), &shortest(u32::MAX)), (Shortest, 4));
    assert_eq!(answer(&engine, &game(MATE_IN_TEN), &limits(10, |l| l.nodes = Some(20_000_000))).1, 10);
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn published_short_mates_are_proved_shortest() {
    let engine = engine_with(&[]);
    for (file, moves) in [("mates/mate_in_2.epd", 2), ("mates/mate_in_3.epd", 3)] {
        for fen in data_text(file).lines().step_by(10) {
            let (verdict, found) = answer(&engine, &game(fen), &Limits::mate(moves));
            assert!(verdict == Shortest && (1..=moves as i32).contains(&found), "{fen}");
        }
    }
}

/// Whether the attacker, who moves when `plies` is odd, forces mate. It tries everything, by the rules
/// of [`Game`].
fn forces_mate(game: &mut Game, plies: u32) -> bool {
    let moves = game.legal_moves();
    let mut wins = |&mv: &Move| {
        game.play(mv).unwrap();
        let wins = match (plies > 1 || game.in_check()).then(|| game.outcome()).flatten() {
            Some(outcome) => outcome == Outcome::Checkmate && plies % 2 == 1,
            None => plies > 1 && forces_mate(game, plies - 1),
        };
        game.take_back();
        wins
    };
    if plies % 2 == 1 { moves.iter().any(&mut wins) } else { moves.iter().all(&mut wins) }
}

/// A few men near the black king, at times with the fifty moves nearly over or with repetitions behind.
fn small_game(random: &mut fastrand::Rng) -> Option<Game> {
    let mut board = [['1'; 8]; 8];
    board[random.usize(..2)][random.usize(..4)] = 'k';
    for men in ["K", "QR", "RBNP", "BNPP1", "pnb1", "ppr11"] {
        board[random.usize(..5)][random.usize(..6)] = random.choice(men.as_bytes()).map(|&man| man.into())?;
    }
    let rank = |rank: &[char; 8]| {
        let text = String::from_iter(rank);
        (2..=8).rev().fold(text, |text, run| text.replace(&"1".repeat(run), &run.to_string()))
    };
    let (side, clock) = (random.choice(["w", "w", "b"])?, random.choice([0, 0, 0, 90, 95, 96, 97, 98])?);
    let fen = format!("{} {side} - - {clock} 99", board.iter().map(rank).collect::<Vec<_>>().join("/"));
    let mut game = Game::from_fen(&fen, Rules::STANDARD).ok()?;
    if clock < 95 && random.bool() {
        for ply in 0..random.usize(5..8) {
            let undo = |mv: Move| format!("{}{}", mv.to(), mv.from());
            let mv = match ply {
                0 | 1 => random.choice(game.legal_moves())?,
                _ => game.parse_move(&undo(game.moves()[ply - 2])).ok()?,
            };
            game.play(mv).unwrap();
        }
    }
    game.outcome().is_none().then_some(game)
}

#[test]
fn verdicts_agree_with_an_exhaustive_search() {
    let (engine, mut random) = (engine_with(&[]), fastrand::Rng::with_seed(7));
    let mut seen = HashMap::new();
    for mut game in std::iter::repeat_with(|| small_game(&mut random)).flatten().take(200) {
        let expected = match (1..=6).find(|&plies| forces_mate(&mut game, plies)) {
            Some(plies) if plies % 2 == 1 => (Shortest, plies.div_ceil(2) as i32),
            Some(plies) => (Shortest, -(plies as i32) / 2),
            None => (NoMate, 0),
        };
        assert_eq!(answer(&engine, &game, &shortest(3)), expected, "{} {:?}", game.fen(), game.moves());
        *seen.entry(expected.1).or_insert(0) += 1;
    }
    assert!((-3..=3).all(|moves| seen.contains_key(&moves)), "{seen:?}");
}

#[test]
fn every_kind_of_move_can_mate() {
    let engine = engine_with(&[]);
    // Black moves first, so that the mate is found below the root.
    for (fen, only, mate) in [
        ("4rkr1/p3p1p1/8/8/8/8/8/6KR b K -", "a6", "O-O#"),
        ("5brr/5pkb/6pp/4P1N1/6N1/8/8/K7 b - -", "f5", "exf6#"),
        ("6bq/p4Prk/6pp/8/8/8/8/K7 b - -", "a6", "f8=N#"),
        ("6bk/p6p/8/8/8/2P5/1B6/K7 b - -", "a6", "c4#"),
    ] {
        let game = Game::from_fen(fen, Rules::CHESS960).unwrap();
        let only = game.parse_move(only).unwrap();
        let report = search(&engine, &game, &limits(1, |limits| limits.root_moves = vec![only]));
        assert_eq!(report.mate_verdict, Some(Shortest), "{fen}");
        let mut after = game.clone();
        after.play(only).unwrap();
        assert_eq!(after.san(report.lines[0].moves[1]).unwrap(), mate);
    }
}

#[test]
fn draws_are_no_mates() {
    let engine = engine_with(&[]);
    let with_clock = |clock: u32| answer(&engine, &game(&format!("{ROOK_LADDER} {clock} 90")), &shortest(3));
    assert_eq!([with_clock(97), with_clock(98)], [(Shortest, 2), (NoMate, 0)]);
    // The pawn's move starts the count anew, but only after Black could have claimed the draw.
    assert_eq!(answer(&engine, &game(&format!("{MATE_IN_TWO} 99 90")), &shortest(2)), (NoMate, 0));

    // The only key leads to a position that has stood once, and then twice.
    let after_the_key = "kbK5/pp6/RP6/8/8/8/8/8 b - -";
    let once = played(after_the_key, "Bh2 Ra1 Bb8");
    assert_eq!(answer(&engine, &once, &shortest(2)), (Shortest, 2));
    let twice = played(after_the_key, "Bh2 Ra1 Bb8 Ra6 Bh2 Ra1 Bb8");
    assert_eq!(answer(&engine, &twice, &shortest(2)), (NoMate, 0));

    // A queen would stalemate.
    let underpromotion = game("8/k1P5/2K5/8/8/8/8/8 w - -");
    let report = search(&engine, &underpromotion, &Limits::mate(2));
    assert_eq!(underpromotion.san(report.best_move().unwrap()).unwrap(), "c8=R");
    assert_eq!(answer(&engine, &game("7k/8/8/8/8/8/8/KB6 w"), &Limits::mate(99)), (NoMate, 0));
    assert_eq!(search(&engine, &game("7k/5Q2/6K1/8/8/8/8/8 b"), &Limits::mate(2)).mate_verdict, None);
}

/// Claims that each of its moves, wherever it is legal, mates in the plies that are left.
struct Boaster(&'static str);

impl Witness for Boaster {
    fn suggest(&mut self, position: &Position, plies: usize) -> Option<(Move, usize)> {
        let game = Game::from_position(position.clone(), false);
        Some((self.0.split(' ').find_map(|text| game.parse_move(text).ok())?, plies))
    }

    fn holds_out(&self, _: &Position, _: usize) -> bool {
        false
    }

    fn keep_note(&mut self, _: u64, _: (Move, usize)) {}

    fn note(&self, _: u64, _: usize) -> Option<(Move, usize)> {
        None
    }
}

#[test]
fn the_replay_refuses_false_proofs() {
    let replay = |game: &Game, first: &str, then: &'static str| {
        let mut replay = Replay { witness: &mut Boaster(then), history: game.positions() };
        replay.line(game.parse_move(first).unwrap(), 3).map(|line| line.len())
    };
    assert_eq!(replay(&game(ROOK_LADDER), "Ra7", "b1b8"), Some(3));
    assert_eq!(replay(&game(ROOK_LADDER), "Ra7", "a7a8"), None, "a check that is no mate");
    assert_eq!(replay(&game(ROOK_LADDER), "Ra6", "b1b8"), None, "a flight");
    assert_eq!(replay(&game(MATE_IN_TWO), "Ra6", "a6a7 b6b7"), Some(3));
    assert_eq!(replay(&game(MATE_IN_TWO), "Ra6", "a6a7"), None, "one defence without an answer");
    assert_eq!(replay(&game("8/k1P5/2K5/8/8/8/8/8 w"), "c8=Q", "c8a8"), None, "stalemate");
    assert_eq!(replay(&game(&format!("{ROOK_LADDER} 98 90")), "Ra7", "b1b8"), None, "fifty moves");
    let repeated = played(ROOK_LADDER, "Ra7 Kg8 Ra2 Kh8 Ra7 Kg8 Ra2 Kh8");
    assert_eq!(replay(&repeated, "Ra7", "b1b8"), None, "repetition");
}

#[test]
fn root_moves_and_further_lines_are_honoured() {
    let (engine, ladder) = (engine_with(&[]), game(ROOK_LADDER));
    let mv = |text| ladder.parse_move(text).unwrap();
    let only = |text, moves| limits(moves, |l| (l.root_moves, l.shortest_mate) = (vec![mv(text)], true));
    assert_eq!(answer(&engine, &ladder, &only("Ra3", 3)), (NoMate, 0));
    assert_eq!(answer(&engine, &ladder, &only("Ra3", 5)), (Shortest, 4));
    assert_eq!(search(&engine, &ladder, &only("Ra3", 4)).best_move(), Some(mv("Ra3")));

    engine.set_option("MultiPV", "3").unwrap();
    let report = search(&engine, &ladder, &limits(2, |limits| limits.scored_move = Some(mv("Kh1"))));
    assert_eq!((report.lines.len(), report.lines[0].score), (3, Score::Mate(2)));
    assert_eq!(report.scored_line.unwrap().moves[0], mv("Kh1"));
    let report = search(&engine, &played(MATE_IN_TWO, "Ra6"), &Limits::mate(1));
    assert_eq!(report.lines.iter().map(|line| line.score).collect::<Vec<_>>(), [Score::Mate(-1); 3]);
}

#[test]
fn every_limit_ends_the_solver_with_a_move() {
    let hurried = Clock::new(Duration::from_millis(50), Duration::ZERO);
    for threads in ["1", "3"] {
        let engine = engine_with(&[("Threads", threads)]);
        for limits in [
            limits(30, |limits| limits.nodes = Some(0)),
            limits(30, |limits| limits.nodes = Some(30_000)),
            limits(30, |limits| limits.depth = Some(2)),
            limits(30, |limits| limits.move_time = Some(Duration::from_millis(20))),
            limits(30, |limits| limits.clock = Some(hurried)),
        ] {
            let report = search(&engine, &game(KIWIPETE), &limits);
            assert_eq!((report.mate_verdict, report.lines.len()), (Some(Unknown), 1));
            assert!(limits.nodes.is_none_or(|nodes| report.nodes < nodes + 10_000), "{report:?}");
        }
        let running = engine.start(&game(KIWIPETE), &Limits::mate(30)).unwrap();
        assert!(running.wait_timeout(Duration::from_millis(20)).unwrap().is_none());
        running.stop();
        assert!(running.wait().unwrap().best_move().is_some());

        let held = engine.start(&game(MATE_IN_TWO), &limits(2, |limits| limits.infinite = true)).unwrap();
        assert!(held.wait_timeout(Duration::from_millis(20)).unwrap().is_none());
        held.stop();
        held.wait().unwrap();
        assert_eq!(answer(&engine, &game(MATE_IN_FOUR), &shortest(5)), (Shortest, 4));
        for crowded in [MOST_MOVES, QUEENS_ALL_ROUND] {
            assert_eq!(answer(&engine, &game(crowded), &Limits::mate(3)), (Shortest, 1));
        }
    }
}

#[test]
fn every_tier_and_every_run_proves_alike() {
    let engine = engine_with(&[]);
    let run = |cpu: Cpu| {
        engine.set_option("Cpu", cpu.name()).unwrap();
        engine.reset().unwrap();
        [MATE_IN_TEN, KIWIPETE].map(|fen| {
            let report = search(&engine, &game(fen), &limits(10, |limits| limits.nodes = Some(150_000)));
            (report.nodes, report.lines, report.mate_verdict, report.no_mate_within, report.hash_used)
        })
    };
    let expected = run(Cpu::best());
    Cpu::available().for_each(|cpu| assert_eq!(run(cpu), expected, "{cpu:?}"));
}

#[test]
fn the_main_search_gets_its_whole_table_back() {
    let (engine, fresh) = (engine_with(&[]), engine_with(&[]));
    assert!(
        search(&engine, &game(KIWIPETE), &limits(9, |limits| limits.nodes = Some(400_000))).hash_used > 100
    );
    assert_eq!(search(&engine, &game(MATE_IN_TWO), &Limits::depth(12)).lines[0].score, Score::Mate(2));
    engine.reset().unwrap();
    let [after, expected] =
        [engine, fresh].map(|engine| search(&engine, &game(KIWIPETE), &Limits::nodes(50_000)));
    assert_eq!((after.lines, after.hash_used), (expected.lines, expected.hash_used));
}

#[test]
fn the_proof_algorithm_plays_whole_games() {
    let engine = engine_with(&[("Algorithm", "proof")]);
    let report = search(&engine, &Game::new(), &Limits::depth(6));
    assert_eq!((report.lines[0].depth, report.mate_verdict), (6, None));
    let problem = game(MATE_IN_TEN);
    assert!(matches!(search(&engine, &problem, &Limits::nodes(3_000_000)).lines[0].score, Score::Mate(10..)));
    let mut game = game("r3k3/pp6/8/8/8/8/5PPP/R2QK2R w");
    while game.outcome().is_none() {
        game.play(search(&engine, &game, &Limits::nodes(10_000)).best_move().unwrap()).unwrap();
    }
    assert_eq!(game.outcome(), Some(Outcome::Checkmate));
}

#[test]
fn uci_tells_the_verdict() {
    let (sender, answers) = mpsc::channel();
    let protocol = Protocol::new(move |line| drop(sender.send(line.to_string()))).unwrap();
    let verdict = |position: &str, go: &str| {
        protocol.send(&format!("position fen {position}\ngo {go}")).unwrap();
        let lines: Vec<_> = answers.iter().take_while(|line| !line.starts_with("bestmove")).collect();
        assert!(lines.last().unwrap().starts_with("info depth"), "{lines:?}");
        lines.iter().rev().find_map(|line| line.strip_prefix("info string proof: ")).map(String::from)
    };
    assert_eq!(verdict(MATE_IN_FOUR, "mate 9 shortest").unwrap(), "mate in 4, shortest");
    assert_eq!(verdict(MATE_IN_FOUR, "mate 3").unwrap(), "no mate within 3");
    assert_eq!(verdict(&format!("{MATE_IN_TWO} moves a1a6"), "mate 3").unwrap(), "mated in 1, shortest");
    assert_eq!(verdict(ROOK_LADDER, "searchmoves a2a3 shortest mate 5").unwrap(), "mate in 4, shortest");
    assert!(verdict("8/8/8/3k4/8/8/R7/1R4K1 w", "mate 12").unwrap().ends_with(", maybe not shortest"));
    assert!(verdict(KIWIPETE, "mate 20 nodes 100000").unwrap().starts_with("unknown, but none within "));
    assert_eq!(verdict(MATE_IN_TWO, "depth 4"), None);
}
