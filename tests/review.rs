//! Game review: its classes and reasons on small positions, and the same result from every driver.

mod common;

use std::ops::ControlFlow;

use common::{engine_with, game, random_game};
use tabiya::{
    Analysis, Color, Game, Limits, Mark, MoveClass, MoveReview, Notation, Phase, Reader, ReasonKind, Searcher,
};

fn played(fen: &str, moves: &str) -> Game {
    let mut game = if fen.is_empty() { Game::new() } else { game(fen) };
    game.play_moves(moves).unwrap();
    game
}

fn last_move(fen: &str, moves: &str) -> MoveReview {
    Searcher::new()
        .unwrap()
        .run(Analysis::last_move(&played(fen, moves), &Limits::nodes(40_000)).unwrap())
        .unwrap()
}

const LEGAL: &str = "1. e4 e5 2. Nf3 d6 3. Bc4 Nc6 4. Nc3 Bg4 5. h3 Bh5";

#[test]
fn each_class_has_its_move() {
    for (fen, moves, class) in [
        ("", "1. e4 f6 2. Qh5+ g6", MoveClass::Forced),
        ("", "1. Nf3 d5 2. d4", MoveClass::Book),
        ("", "1. e4 e5 2. Qh5 Nc6 3. Qxe5+", MoveClass::Blunder),
        ("6k1/pp3pp1/7p/3r4/8/7P/PP3PP1/3R2K1 w", "Rc1", MoveClass::MissedWin),
        ("", "1. e4 e5 2. Nf3 Qh4 3. Nxh4", MoveClass::Best),
        ("", &format!("{LEGAL} 6. Nxe5"), MoveClass::Brilliant),
        ("r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 w", "Nc7+", MoveClass::Great),
        ("", "1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6 4. d3 Bb4+", MoveClass::Good),
    ] {
        let review = last_move(fen, moves);
        assert_eq!(review.class, class, "{moves}: {:?}", [review.played.score, review.best.score]);
        assert_eq!(review.second.is_some(), matches!(class, MoveClass::Great | MoveClass::Brilliant));
    }
}

#[test]
fn a_reason_says_what_happens() {
    for (fen, moves, sentence) in [
        ("6k1/5ppp/8/8/8/8/r4PPP/4R1K1 b", "Ra3", "This allows Re8#, which is a back-rank mate."),
        ("r6k/6pp/7N/q7/8/1Q6/6PP/7K w", "h3", "This misses a smothered mate in 2, starting with Qg8+."),
        ("", "1. e4 e5 2. Nf3 Qh4", "This allows Nxh4, which takes the undefended queen."),
        ("k7/8/1K6/8/8/8/8/2Q5 w", "Qc7", "This is stalemate."),
        ("r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 w", "h3", "This misses Nc7+, which forks the king and the rook."),
    ] {
        assert_eq!(last_move(fen, moves).reason.map(|reason| reason.sentence).as_deref(), Some(sentence));
    }
}

#[test]
fn a_reason_claims_no_trade_for_a_promotion_and_no_draw_that_stood_before() {
    let sentence =
        |fen, moves| last_move(fen, moves).reason.map(|reason| reason.sentence).unwrap_or_default();
    assert!(!sentence("8/1P3ppk/7p/4r3/8/7b/5P1P/5QK1 w", "b8=N").contains("for a knight"));
    let late = "4k3/p7/8/8/8/8/P7/Q3K3 w - - 99 80";
    assert_eq!(
        [sentence(late, "Kd2"), sentence(late, "Kd2 Kd7 Qd4+")],
        ["This is a draw by the fifty-move rule.", ""]
    );
}

#[test]
fn a_lost_mate_is_marked_by_what_is_left() {
    let review = last_move("6k1/5ppp/8/8/8/8/5PPP/3R2K1 w", "Rd8+");
    assert_eq!((review.mark, review.motifs.len()), (None, 2));
    assert_eq!(last_move("6k1/5ppp/8/8/8/7r/5P1P/3R2K1 w", "Kg2").mark, Some(Mark::Blunder));
}

#[test]
fn threats_are_found_by_a_pass() {
    let threat = |fen, moves| {
        let analysis = Analysis::threat(&played(fen, moves), &Limits::nodes(20_000)).unwrap();
        Searcher::new().unwrap().run(analysis).unwrap().map(|threat| (threat.kind, threat.sentence))
    };
    let fork = "White threatens Nc7+, which forks the king and the rook.";
    assert_eq!(
        threat("r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 b", ""),
        Some((ReasonKind::ThreatensMaterial, fork.into()))
    );
    for (fen, moves) in [("", ""), ("", "e4 f6 Qh5+"), ("", "f3 e5 g4 Qh4#"), ("k7/2Q5/1K6/8/8/8/8/8 w", "")]
    {
        assert_eq!(threat(fen, moves), None, "{fen}{moves}");
    }
}

#[test]
fn every_driver_gives_the_same_review_whatever_it_did_before() {
    let (game, limits) = (random_game(1, 24), Limits::nodes(3_000));
    let analysis = || Analysis::review(&game, &limits).unwrap();
    let mut searcher = Searcher::new().unwrap();
    let expected = searcher.run(analysis()).unwrap();
    let mut sliced = analysis();
    assert_eq!(
        std::iter::repeat_with(|| searcher.advance_analysis(&mut sliced, 200).unwrap())
            .flatten()
            .next()
            .unwrap(),
        expected
    );
    assert_eq!(sliced.progress().done, 24);

    let engine = engine_with(&[("UCI_LimitStrength", "true"), ("MultiPV", "3")]);
    engine.search(&game, &limits).unwrap();
    let mut done = Vec::new();
    let hear = |progress: tabiya::Progress| {
        done.push(progress.done);
        ControlFlow::Continue(())
    };
    assert_eq!(engine.run(analysis(), hear).unwrap().unwrap().moves, expected.moves);
    assert!(done.is_sorted());
}

#[test]
fn a_review_between_the_moves_of_a_level_leaves_it_as_weak() {
    let engine = engine_with(&[("UCI_LimitStrength", "true"), ("UCI_Elo", "800"), ("Seed", "3")]);
    let game = played("", LEGAL);
    let alone = engine.search(&game, &Limits::depth(20)).unwrap();
    engine
        .run(Analysis::last_move(&game, &Limits::nodes(20_000)).unwrap(), |_| ControlFlow::Continue(()))
        .unwrap();
    assert_eq!(engine.search(&game, &Limits::depth(20)).unwrap().lines, alone.lines);
}

#[test]
fn a_stop_of_the_engine_gives_no_verdict_from_half_a_search() {
    let (engine, mut stops) = (engine_with(&[]), 0);
    let analysis = Analysis::last_move(&played("", LEGAL), &Limits::depth(14)).unwrap();
    let stop_thrice = |_| {
        stops += 1;
        (stops <= 3).then(|| engine.stop());
        ControlFlow::Continue(())
    };
    assert!(engine.run(analysis, stop_thrice).unwrap().unwrap().best.depth >= 13);
}

#[test]
fn accuracy_follows_its_definition() {
    let review = Searcher::new()
        .unwrap()
        .run(Analysis::review(&random_game(2, 45), &Limits::nodes(1_500)).unwrap())
        .unwrap();
    let for_white = |index: usize, chance: f64| if index.is_multiple_of(2) { chance } else { 100.0 - chance };
    let mut chances = vec![review.moves[0].best.score.winning_chance()];
    chances.extend(
        review.moves.iter().enumerate().map(|(index, it)| for_white(index, it.played.score.winning_chance())),
    );
    // A tenth of 45 plies is a window of four, of which the first serves three moves.
    let windows: Vec<_> = [&chances[..4]; 2].into_iter().chain(chances.windows(4)).collect();
    let deviation = |window: &[f64]| {
        let mean = window.iter().sum::<f64>() / 4.0;
        (window.iter().map(|chance| (chance - mean).powi(2)).sum::<f64>() / 4.0).sqrt().clamp(0.5, 12.0)
    };
    let blacks: Vec<_> = review
        .moves
        .iter()
        .zip(windows)
        .skip(1)
        .step_by(2)
        .map(|(it, window)| (it.accuracy(), deviation(window)))
        .collect();
    let harmonic = 22.0 / blacks.iter().map(|(accuracy, _)| accuracy.recip()).sum::<f64>();
    let weighted = blacks.iter().map(|(accuracy, weight)| accuracy * weight).sum::<f64>()
        / blacks.iter().map(|it| it.1).sum::<f64>();
    assert!((review.accuracy(Color::Black, None).unwrap() - f64::midpoint(harmonic, weighted)).abs() < 0.051);
    assert!(review.moves.is_sorted_by_key(|it| it.phase) && review.moves[0].phase == Phase::Opening);
}

#[test]
fn notes_with_reasons_are_replaced_by_a_second_review_and_a_changed_one_stays() {
    let annotate = |text: &str| {
        let pgn = Reader::new(text.as_bytes()).next_pgn().unwrap().unwrap();
        let review = Searcher::new()
            .unwrap()
            .run(Analysis::review_of_pgn(&pgn, &Limits::nodes(4_000)).unwrap())
            .unwrap();
        review.annotate(&pgn).unwrap().to_string()
    };
    let first = annotate("1. e4 e5 2. Nf3 Qh4 3. -- Nc6 4. Nxh4 *");
    assert!(first.contains("undefended") && first.contains("[ECO \"C40\"]"), "{first}");
    assert_eq!(annotate(&first), first);
    let again = annotate(&first.replacen("undefended", "poor", 1));
    assert!(again.contains("undefended") && again.contains("poor"));
    assert!(!annotate("[ECO \"X99\"] 1. e4 *").contains("Opening"));
}

#[test]
fn a_puzzle_has_one_winning_move_at_each_step() {
    let puzzles = |fen, moves, solver| {
        let analysis = Analysis::puzzles(&played(fen, moves), solver, &Limits::nodes(15_000)).unwrap();
        let found = Searcher::new().unwrap().run(analysis).unwrap();
        found
            .iter()
            .map(|it| (it.before.format_line(&it.moves, Notation::San).unwrap(), it.themes.join(" ")))
            .collect::<Vec<_>>()
    };
    let fork = "2q1k3/pp3ppp/8/8/4N3/7P/PP3PP1/3R2K1 b";
    let found = puzzles(fork, "h6 a3", Some(Color::White));
    assert!(
        found.len() == 1 && found[0].0.starts_with("h6 Nd6+") && found[0].0.contains("Nxc8"),
        "{found:?}"
    );
    assert!(found[0].1.contains("endgame fork"));
    // Two moves mate, and one move takes a queen that hangs.
    assert_eq!(puzzles("7k/5ppp/8/8/8/8/q4PPP/2R1R1K1 b", "Qb2", None), []);
    assert_eq!(puzzles("", "e4 e5 Nf3 Qh4", None), []);
}

#[test]
fn an_opening_is_found_through_transpositions_and_repetitions() {
    let direct = played("", "1. d4 Nf6 2. c4 e6 3. Nc3 Bb4").opening().unwrap();
    let roundabout =
        played("", "1. Nf3 Nf6 2. Ng1 Ng8 3. c4 e6 4. Nc3 Bb4 5. d4 Nf6 6. h4").opening().unwrap();
    assert_eq!((direct.eco.as_str(), direct.name.as_str(), direct.plies), ("E20", "Nimzo-Indian Defense", 6));
    assert_eq!((roundabout.name, roundabout.plies, roundabout.book_plies), (direct.name, 10, 10));
    assert_eq!(played("4k3/8/8/8/8/8/8/4K2R w", "Rh2").opening(), None);
}
