//! What the search finds, and what its reports promise.

mod common;

use std::time::Duration;

use common::{
    KIWIPETE, MOST_MOVES, QUEENS_ALL_ROUND, check_line, data_path, data_text, engine_with, game, play_out,
    random_game,
};
use tabiya::internals::cpu::Cpu;
use tabiya::internals::search::score::MATE;
use tabiya::internals::search::table::{Entry, Table};
use tabiya::internals::search::{RawLine, elect};
use tabiya::{Bound, Clock, Engine, Event, Game, Limits, Outcome, Report, Score};

const EVALUATIONS: &[&str] = if cfg!(feature = "network") { &["classical", "nnue"] } else { &["classical"] };

fn best_san(game: &Game, report: &Report) -> String {
    game.san(report.best_move().unwrap()).unwrap()
}

#[test]
fn every_tier_and_every_run_searches_the_same_tree() {
    for evaluation in EVALUATIONS {
        let engine = engine_with(&[("Evaluation", evaluation)]);
        let run = |cpu: Cpu, game: &Game| {
            engine.set_option("Cpu", cpu.name()).unwrap();
            engine.reset().unwrap();
            let report = engine.search(game, &Limits::nodes(20_000)).unwrap();
            (report.nodes, report.lines)
        };
        for game in [game(KIWIPETE), game(MOST_MOVES), random_game(1, 12)] {
            let expected = run(Cpu::best(), &game);
            Cpu::available().for_each(|cpu| assert_eq!(run(cpu, &game), expected, "{cpu:?}"));
        }
    }
}

#[test]
fn every_reported_line_keeps_its_promises() {
    for seed in 0..60 {
        let engine =
            engine_with(&[("MultiPV", ["1", "3"][seed % 2]), ("Threads", ["1", "1", "2"][seed % 3])]);
        let game = random_game(seed as u64, 20 + 3 * seed);
        let (sender, reports) = std::sync::mpsc::channel();
        let observer = move |event: Event| match event {
            Event::Progress(report) | Event::Finished(Ok(report)) => sender.send(report.clone()).unwrap(),
            _ => {}
        };
        engine.start_observed(&game, &Limits::nodes(10_000), observer).unwrap().wait().unwrap();
        for report in reports {
            report.lines.iter().for_each(|line| check_line(&game, line));
            assert!(report.lines.is_sorted_by_key(|line| -line.raw_score));
        }
    }
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn published_short_mates_are_found_at_their_length() {
    let engine = engine_with(&[("Hash", "1")]);
    for (file, moves) in [("mates/mate_in_2.epd", 2), ("mates/mate_in_3.epd", 3)] {
        let text = data_text(file);
        for fen in text.lines().step_by(50) {
            let mut limits = Limits::nodes(5_000_000);
            limits.mate = Some(moves);
            let report = engine.search(&game(fen), &limits).unwrap();
            assert!(matches!(report.lines[0].score, Score::Mate(1..=3)), "{fen}: {report:?}");
            check_line(&game(fen), &report.lines[0]);
        }
    }
}

#[test]
fn no_pruning_hides_a_short_mate_for_either_side() {
    for (fen, first, moves) in [
        ("3r2rk/p4p1p/3p1Pp1/3R4/2p1B2Q/8/1q4PP/4R1K1 w", "Qxh7+", 2),
        ("r1bk2nr/ppp2ppp/3p4/bQ3q2/3p4/B1P5/P3BPPP/RN1KR3 w", "Qe8+", 3),
    ] {
        for (evaluation, lines) in EVALUATIONS.iter().zip(["3", "1"]) {
            let (engine, mut game) =
                (engine_with(&[("Evaluation", evaluation), ("MultiPV", lines)]), game(fen));
            let report = engine.search(&game, &Limits::nodes(100_000)).unwrap();
            assert_eq!((best_san(&game, &report), report.lines[0].score), (first.into(), Score::Mate(moves)));
            check_line(&game, &report.lines[0]);
            game.play_moves(first).unwrap();
            engine.reset().unwrap();
            assert_eq!(
                engine.search(&game, &Limits::nodes(100_000)).unwrap().lines[0].score,
                Score::Mate(1 - moves)
            );
        }
    }
}

#[test]
fn a_short_mate_is_seen_coming_at_a_small_depth_and_by_every_thread() {
    let game = game("r1bk2nr/ppp2ppp/3p2q1/bQ6/3p4/B1P5/P3BPPP/RN1KR3 b");
    let [mated, safe] = ["Qf5", "Qc2+"].map(|text| game.parse_move(text).unwrap());
    for (threads, mut limits) in
        [("1", Limits::depth(7)), ("2", Limits::nodes(400_000)), ("3", Limits::nodes(400_000))]
    {
        let engine = engine_with(&[("Threads", threads)]);
        limits.root_moves = vec![mated];
        assert_eq!(engine.search(&game, &limits).unwrap().lines[0].score, Score::Mate(-3), "{threads}");
        limits.root_moves.push(safe);
        assert_eq!(engine.search(&game, &limits).unwrap().best_move(), Some(safe), "{threads}");
    }
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn a_plain_search_finds_the_published_short_mates() {
    let engine = engine_with(&[("Hash", "1")]);
    for (file, moves) in [("mates/mate_in_2.epd", 2), ("mates/mate_in_3.epd", 3)] {
        let text = data_text(file);
        for fen in text.lines().step_by(25) {
            let report = engine.search(&game(fen), &Limits::nodes(100_000)).unwrap();
            assert!(
                matches!(report.lines[0].score, Score::Mate(found) if (1..=moves).contains(&found)),
                "{fen}"
            );
            check_line(&game(fen), &report.lines[0]);
        }
    }
}

#[test]
fn a_draw_by_the_rules_forestalls_a_short_mate() {
    let engine = Engine::new().unwrap();
    let score = |game: &Game| engine.search(game, &Limits::nodes(50_000)).unwrap().lines.remove(0).score;
    let at_clock = |clock: u16| score(&game(&format!("7k/8/5K2/8/8/8/8/R7 w - - {clock} 90")));
    assert_eq!([97, 98].map(at_clock), [Score::Mate(2), Score::Centipawns(0)]);
    // Kg6 Kg8 would mate in two, were it not the third occurrence of that position.
    let mut repeated = game("6k1/8/6K1/8/8/8/8/R7 w");
    repeated.play_moves("Kf6 Kh8 Kg6 Kg8 Kf6 Kh8").unwrap();
    let mut limits = Limits::nodes(50_000);
    limits.root_moves = vec![repeated.parse_move("Kg6").unwrap()];
    assert_eq!(engine.search(&repeated, &limits).unwrap().lines[0].score, Score::Centipawns(0));
}

#[test]
fn a_thread_that_is_failing_low_votes_with_its_new_score() {
    let moves = Game::new().legal_moves();
    let ballot = |mv: usize, score, fall| {
        vec![RawLine { moves: vec![moves[mv]], score, bound: Bound::Exact, depth: 9, deepest_ply: 9, fall }]
    };
    let winner = |fall| elect(vec![ballot(0, 50, fall), ballot(1, 20, 0)])[0].moves[0];
    assert_eq!([0, 100].map(winner), [moves[0], moves[1]]);
}

#[test]
fn the_table_keeps_mates_by_their_distance_from_the_position() {
    let table = Table::new(1).unwrap();
    for (key, stored, read) in [(1, MATE - 9, MATE - 7), (2 << 60, 9 - MATE, 7 - MATE), (3 << 60, -50, -50)] {
        let entry = Entry {
            best_move: None,
            score: stored,
            bound: Some(Bound::Exact),
            eval: -7,
            depth: 5,
            was_pv: true,
        };
        table.store(key, 4, entry);
        assert_eq!(table.probe(key, 2), Some(Entry { score: read, ..entry }));
        assert_eq!(table.probe(key ^ 0x55, 2), None);
    }
}

#[test]
fn the_part_of_the_table_in_use_grows_seldom_and_shrinks_only_when_it_is_cleared() {
    const MEGABYTE: usize = 1 << 20;
    let (table, mut random) = (Table::new(16).unwrap(), fastrand::Rng::with_seed(1));
    let keys: Vec<u64> = (0..400_000).map(|_| random.u64(..)).collect();
    let fill = || keys.iter().for_each(|&key| table.store(key, 0, Entry::of_evaluation(1, false)));
    let kept = || keys.iter().filter(|&&key| table.probe(key, 0).is_some()).count();
    table.claim(2 * MEGABYTE);
    fill();
    let in_an_eighth = kept();
    assert!((180_000..200_000).contains(&in_an_eighth), "{in_an_eighth}");
    assert!((115..=125).contains(&table.thousandths_used()));
    for bytes in [0, 5 * MEGABYTE / 2] {
        table.claim(bytes);
        assert_eq!(kept(), in_an_eighth);
    }
    table.begin_search();
    table.claim(usize::MAX);
    fill();
    table.claim(2 * MEGABYTE);
    assert!(kept() > 390_000);
    table.clear();
    table.claim(2 * MEGABYTE);
    fill();
    assert_eq!(kept(), in_an_eighth);
}

#[test]
fn a_search_on_a_short_clock_leaves_the_whole_table_to_the_next_analysis() {
    let (engine, fresh, mut limits) = (Engine::new().unwrap(), Engine::new().unwrap(), Limits::default());
    limits.clock = Some(Clock::new(Duration::from_millis(100), Duration::ZERO));
    engine.search(&Game::new(), &limits).unwrap();
    let [used, expected] = [engine, fresh]
        .map(|engine| engine.search(&game(KIWIPETE), &Limits::nodes(400_000)).unwrap().hash_used);
    // The clock's search could fill no more than a sixteenth.
    assert!(expected > 100 && used > 100, "{used} and {expected}");
}

#[test]
fn a_stored_mate_is_not_trusted_beyond_the_fifty_moves() {
    let table = Table::new(1).unwrap();
    let mate = Entry {
        best_move: None,
        score: MATE - 9,
        bound: Some(Bound::Exact),
        eval: 0,
        depth: 9,
        was_pv: false,
    };
    table.store(1, 0, mate);
    let bound_at = |clock: u16| {
        let game = game(&format!("8/8/8/3k4/8/8/8/KQ6 w - - {clock} 99"));
        table.recall(1, game.position(), 0).unwrap().bound
    };
    assert_eq!([91, 92, u16::MAX].map(bound_at), [mate.bound, None, None]);
}

#[test]
fn the_rules_of_draws_reach_into_the_search() {
    let engine = Engine::new().unwrap();
    let search = |game: &Game| engine.search(game, &Limits::depth(10)).unwrap().lines.remove(0).score;
    assert_eq!(search(&game("8/8/2p5/3b1K1k/4p3/4PpR1/5P2/8 w - - 99 113")), Score::Mate(1));
    assert_eq!(search(&game("8/8/8/3k4/8/8/8/KQ6 w - - 98 113")), Score::Centipawns(0));
    let mut lost = game("7k/8/8/8/8/8/8/KQ6 w");
    lost.play_moves("Qc1 Kg8 Qb1 Kh8 Qc1 Kg8 Qb1").unwrap();
    assert_eq!(search(&lost), Score::Centipawns(0));
}

#[test]
fn crowded_boards_are_searched_within_the_limit() {
    for evaluation in EVALUATIONS {
        let engine = engine_with(&[("Evaluation", evaluation)]);
        for fen in
            [QUEENS_ALL_ROUND, "knqqqqqq/nnqqqqqq/qqqqqqqq/qqqqqqqq/QQQQQQQQ/QQQQQQQQ/QQQQQQNN/QQQQQQNK w"]
        {
            let report = engine.search(&game(fen), &Limits::nodes(5_000)).unwrap();
            check_line(&game(fen), &report.lines[0]);
            assert!(report.nodes < 5_400);
        }
    }
}

#[test]
fn each_of_218_moves_gets_one_line() {
    let report = engine_with(&[("MultiPV", "256")]).search(&game(MOST_MOVES), &Limits::depth(1)).unwrap();
    let firsts: std::collections::HashSet<_> = report.lines.iter().map(|line| line.moves[0]).collect();
    assert_eq!((report.lines.len(), firsts.len()), (218, 218));
}

#[test]
fn a_scored_move_never_outscores_the_best() {
    let engine = engine_with(&[("Hash", "1")]);
    for game in (0..8).map(|seed| random_game(seed, 16)) {
        for mv in game.legal_moves().into_iter().step_by(4) {
            let mut limits = Limits::nodes(3_000);
            limits.scored_move = Some(mv);
            let report = engine.search(&game, &limits).unwrap();
            let scored = report.scored_line.unwrap();
            assert_eq!((scored.moves[0], scored.depth, report.lines.len()), (mv, report.lines[0].depth, 1));
            assert!(scored.raw_score <= report.lines[0].raw_score);
        }
    }
}

#[test]
fn root_moves_restrict_the_choice() {
    let (game, mut limits) = (Game::new(), Limits::depth(4));
    limits.root_moves = ["a3", "h4"].map(|text| game.parse_move(text).unwrap()).to_vec();
    let report = engine_with(&[("MultiPV", "5")]).search(&game, &limits).unwrap();
    assert_eq!(report.lines.len(), 2);
    assert!(report.lines.iter().all(|line| limits.root_moves.contains(&line.moves[0])));
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn null_move_does_not_hide_zugzwang() {
    std::thread::scope(|threads| {
        for evaluation in EVALUATIONS {
            threads.spawn(|| solve_zugzwangs(evaluation));
        }
    });
}

fn solve_zugzwangs(evaluation: &str) {
    for row in data_text("tactics/zugzwang.epd").lines() {
        let wanted = row.split(" bm ").nth(1).unwrap().split(';').next().unwrap();
        let report =
            engine_with(&[("Evaluation", evaluation)]).search(&game(row), &Limits::nodes(2_000_000)).unwrap();
        // There several moves draw, and the win that the file's move starts is very deep.
        if !(row.contains("zugzwang.003") && report.lines[0].score == Score::Centipawns(0)) {
            assert_eq!(best_san(&game(row), &report), wanted, "{evaluation}");
        }
    }
}

#[test]
fn a_bare_king_is_mated() {
    let engines = [(); 2].map(|()| Engine::new().unwrap());
    for (pieces, nodes) in [("KQ6", 5_000), ("KR6", 10_000), ("KBB5", 30_000), ("KBN5", 100_000)] {
        let end =
            play_out(game(&format!("8/8/8/4k3/8/8/8/{pieces} w")), engines.each_ref(), &Limits::nodes(nodes));
        assert_eq!(end.outcome(), Some(Outcome::Checkmate), "{pieces}");
    }
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn book_moves_are_played_but_not_in_analysis() {
    let path = data_path("polyglot/lasker-trap.bin");
    let engine = engine_with(&[("BookFile", path.to_str().unwrap())]);
    let game = game("rnbqk1nr/ppp2ppp/8/4P3/1BP5/8/PP2KpPP/RN1Q1BNR b kq - 1 7");
    let search = || engine.search(&game, &Limits::depth(3)).unwrap();
    assert!(!search().from_book);
    engine.set_option("OwnBook", "true").unwrap();
    assert!(engine.set_option("BookFile", "no such book").is_err());
    assert_eq!((search().from_book, best_san(&game, &search())), (true, "fxg1=N+".into()));
    engine.set_option("MultiPV", "2").unwrap();
    assert!(!search().from_book);
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn tablebases_decide_the_root_and_guide_the_search() {
    let path = data_path("syzygy/3-4");
    let engine = engine_with(&[("SyzygyPath", path.to_str().unwrap())]);
    let search = |fen| engine.search(&game(fen), &Limits::depth(4)).unwrap();
    assert_eq!(search("8/8/8/4k3/8/8/8/KBN5 w - - 0 1").lines[0].wdl, [1000, 0, 0]);
    assert_eq!(search("8/8/8/4k3/8/8/8/KBN5 w - - 80 1").lines[0].score, Score::Centipawns(0));
    let five_men = search("8/8/8/4k3/8/8/2r5/KBN5 w - - 0 1");
    assert!(five_men.tablebase_hits > 0 && five_men.lines[0].wdl[0] == 1000, "{five_men:?}");
    let end = play_out(game("8/8/8/4k3/8/8/8/KBN5 w - - 36 1"), [&engine; 2], &Limits::depth(1));
    assert_eq!(end.outcome(), Some(Outcome::Checkmate));
}
