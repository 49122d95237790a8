//! The model of people, and the levels that play from it.

mod common;

use std::collections::HashSet;
use std::time::Duration;

use common::game;
use tabiya::internals::human::model::Model;
use tabiya::{
    Analysis, Clock, Engine, EvaluationKind, Game, Limits, Options, Outcome, Reader, Report, Rules, Score,
    Searcher,
};

fn level(elo: u32, seed: u32) -> Searcher {
    let (mut searcher, mut options) = (Searcher::new().unwrap(), Options::default());
    (options.hash_megabytes, options.limit_strength, options.elo, options.seed) = (1, true, elo, seed);
    searcher.set_options(options).unwrap();
    searcher
}

fn with(mut searcher: Searcher, change: impl FnOnce(&mut Options)) -> Searcher {
    let mut options = searcher.options();
    change(&mut options);
    searcher.set_options(options).unwrap();
    searcher
}

fn after(moves: &str) -> Game {
    let mut game = Game::new();
    game.play_moves(moves).unwrap();
    game
}

fn choose(searcher: &mut Searcher, game: &Game) -> Report {
    searcher.search(game, &Limits::depth(100)).unwrap()
}

fn play_out(mut game: Game, mut players: [&mut Searcher; 2], plies: usize) -> Game {
    while game.outcome().is_none() && game.moves().len() < plies {
        let player = &mut players[game.side_to_move() as usize];
        game.play(player.search(&game, &Limits::nodes(20_000)).unwrap().best_move().unwrap()).unwrap();
    }
    game
}

fn probability(searcher: &mut Searcher, game: &Game, rating: u32, san: &str) -> f64 {
    let (mv, predictions) = (game.parse_move(san).unwrap(), searcher.predict(game, rating).unwrap());
    predictions.iter().find(|prediction| prediction.mv == mv).unwrap().probability
}

const FRIED_LIVER: &str = "e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5 d5 exd5";
const SCHOLAR: &str = "e4 e5 Bc4 Nc6 Qh5";

#[test]
fn the_shipped_model_is_whole_and_small() {
    let file = include_bytes!("../networks/people.model");
    assert!(file.len() <= 400_000 && Model::from_bytes(file).is_ok());
    assert!(Model::from_bytes(&file[..file.len() - 1]).is_err());
}

#[test]
fn every_legal_move_gets_a_probability_in_any_position() {
    let mut games = [
        "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w",
        "rnbqkbnr/qqqqqqqq/qqqqqqqq/qqqqqqqq/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/RNBQKBNR w",
        "k7/2Q5/1K6/8/8/8/8/8 b",
        "4k3/8/8/8/8/8/8/4K3 w - - 150 9000",
    ]
    .map(game)
    .to_vec();
    let mut random = fastrand::Rng::with_seed(1);
    let mut chess960 =
        Game::from_fen("1r2k2r/pppppppp/8/8/8/8/PPPPPPPP/R4KR1 w GAhb", Rules::CHESS960).unwrap();
    while chess960.outcome().is_none() && games.len() < 120 {
        games.push(chess960.clone());
        chess960.play(random.choice(chess960.legal_moves()).unwrap()).unwrap();
    }
    let mut searcher = Searcher::new().unwrap();
    for game in games {
        let predictions = searcher.predict(&game, random.choice([0, 1500, u32::MAX]).unwrap()).unwrap();
        let moves: HashSet<_> = predictions.iter().map(|prediction| prediction.mv).collect();
        assert_eq!(
            (predictions.len(), moves),
            (game.legal_moves().len(), game.legal_moves().into_iter().collect())
        );
        assert!(predictions.is_sorted_by(
            |first, second| first.probability >= second.probability && second.probability > 0.0
        ));
        let total: f64 = predictions.iter().map(|prediction| prediction.probability).sum();
        assert!(predictions.is_empty() || (total - 1.0).abs() < 1e-9, "{}", game.fen());
    }
}

#[test]
fn a_prediction_is_the_same_on_every_tier_and_neither_feels_nor_disturbs_a_search() {
    let (game, engine, limits) = (after(FRIED_LIVER), Engine::new().unwrap(), Limits::depth(7));
    let undisturbed = [(); 2].map(|()| engine.search(&game, &limits).unwrap().nodes);
    let expected = engine.predict(&game, 1300).unwrap();
    for cpu in ["scalar", "sse2", "avx2", "avx512", "neon"] {
        if engine.set_option("Cpu", cpu).is_ok() {
            engine.reset().unwrap();
            for nodes in undisturbed {
                assert_eq!(engine.predict(&game, 1300).unwrap(), expected, "{cpu}");
                assert_eq!(engine.search(&game, &limits).unwrap().nodes, nodes, "{cpu}");
            }
        }
    }
}

#[test]
fn stronger_people_fall_for_less_whatever_the_evaluation() {
    let mut first_format = Searcher::new().unwrap();
    first_format.load_network(include_bytes!("stored/format-1.nnue")).unwrap();
    let classical = with(Searcher::new().unwrap(), |options| options.evaluation = EvaluationKind::Classical);
    for mut searcher in [Searcher::new().unwrap(), first_format, classical] {
        let [weak, strong] =
            [800, 2200].map(|rating| probability(&mut searcher, &after(SCHOLAR), rating, "Nf6"));
        assert!(weak > 2.0 * strong, "{weak} {strong}");
        assert!(probability(&mut searcher, &after("d4 e5 dxe5 d6 exd6 Qxd6 Qxd6"), 800, "Bxd6") > 0.5);
    }
}

#[test]
fn a_level_varies_with_the_seed_and_repeats_with_it() {
    let play = |seed| play_out(Game::new(), [&mut level(1000, seed), &mut level(1000, seed)], 30);
    assert_eq!(play(7), play(7));
    assert_ne!(play(7), play(8));
    assert_ne!(play(0), play(0));
    let first_moves: HashSet<_> =
        (1..=40).map(|seed| choose(&mut level(1600, seed), &Game::new()).best_move()).collect();
    assert!(first_moves.len() > 2);
}

#[test]
fn a_level_plays_the_same_whatever_else_is_asked_and_scores_honestly() {
    let (game, mut analyst, mut errors) = (after(FRIED_LIVER), Searcher::new().unwrap(), 0.0);
    for (seed, elo) in (1..=20).zip([600, 1200, 1900, 2700].into_iter().cycle()) {
        let alone = choose(&mut level(elo, seed), &game);
        let (mut searcher, mut limits) =
            (with(level(elo, seed), |options| options.multi_pv = 4), Limits::depth(100));
        limits.scored_move = game.parse_move("Ke7").ok();
        let report = searcher.search(&game, &limits).unwrap();
        assert_eq!((&report.lines[0], report.behaviour), (&alone.lines[0], alone.behaviour));
        assert_eq!(report.lines.iter().map(|line| line.moves[0]).collect::<HashSet<_>>().len(), 4);
        assert_eq!(report.scored_line.map(|line| line.moves[0]), limits.scored_move);

        searcher.start(&game, &Limits::default()).unwrap();
        let sliced = std::iter::repeat_with(|| searcher.advance(100).unwrap())
            .flatten()
            .find(|report| report.is_final);
        assert_eq!(sliced.unwrap().lines[0], alone.lines[0]);

        limits = Limits::depth(8);
        limits.root_moves = vec![alone.best_move().unwrap()];
        let chance = |report: Report| report.lines[0].score.winning_chance();
        errors += (chance(analyst.search(&game, &limits).unwrap()) - chance(alone)).abs();
    }
    assert!(errors / 20.0 < 6.0, "{errors}");
}

#[test]
fn a_level_keeps_to_the_limits_and_the_moves_of_the_host() {
    let game = after(SCHOLAR);
    for elo in [600, 3190] {
        for mut limits in [Limits::nodes(1), Limits::depth(1), Limits::move_time(Duration::ZERO)] {
            limits.root_moves = ["a6", "g6"].map(|san| game.parse_move(san).unwrap()).to_vec();
            let report = level(elo, 1).search(&game, &limits).unwrap();
            assert!(limits.root_moves.contains(&report.best_move().unwrap()) && report.nodes < 2_000);
        }
        assert!(choose(&mut level(elo, 1), &after("f3 e5 g4 Qh4#")).lines.is_empty());
    }
}

#[test]
fn the_weakest_level_converts_won_endings_against_the_best_defence() {
    let endings = [
        "8/8/8/4k3/8/8/8/KQ6 w",
        "8/8/8/4k3/8/8/8/KR6 w",
        "8/8/4k3/8/8/4K3/4P3/8 w",
        "8/5pk1/6p1/8/8/6P1/5PK1/R7 w",
    ];
    for (seed, fen) in (1..=2).flat_map(|seed| endings.map(|fen| (seed, fen))) {
        let end = play_out(game(fen), [&mut level(600, seed), &mut level(2800, seed)], 400);
        assert_eq!(
            (end.outcome(), end.moves().len() % 2),
            (Some(Outcome::Checkmate), 1),
            "{fen}, seed {seed}"
        );
    }
}

#[test]
fn a_level_that_is_winning_does_not_repeat_even_with_the_best_move() {
    // The fork wins a rook, and any other move keeps a won game.
    let mut game = game("2r3k1/5ppp/8/3N4/8/7P/Q4PP1/6K1 w");
    assert_eq!(game.san(choose(&mut level(2800, 1), &game).best_move().unwrap()).unwrap(), "Ne7+");
    game.play_moves("Ne7+ Kh8 Nd5 Kg8").unwrap();
    for seed in 1..=4 {
        assert_ne!(game.san(choose(&mut level(2800, seed), &game).best_move().unwrap()).unwrap(), "Ne7+");
    }
}

#[test]
fn a_level_that_is_winning_does_not_repeat() {
    let mut game = game("r5k1/5ppp/8/8/8/2N5/1Q3PPP/6K1 w");
    game.play_moves("Qb7 Rd8 Qc7 Ra8").unwrap();
    for seed in 1..=40 {
        assert_ne!(game.san(choose(&mut level(600, seed), &game).best_move().unwrap()).unwrap(), "Qb7");
    }
}

#[test]
fn a_weak_level_sometimes_allows_and_misses_a_mate_and_the_strongest_never() {
    let errs = |elo, seeds, moves: &str, is_error: fn(Score) -> bool| {
        let (game, mut searcher) = (after(moves), level(elo, 1));
        (1..=seeds).any(|seed| {
            searcher = with(std::mem::replace(&mut searcher, level(elo, 1)), |options| options.seed = seed);
            is_error(searcher.search(&game, &Limits::nodes(10_000)).unwrap().lines[0].score)
        })
    };
    for (elo, seeds) in [(600, 100), (3190, 10)] {
        assert_eq!(errs(elo, seeds, SCHOLAR, |score| score == Score::Mate(-1)), elo == 600);
        assert_eq!(errs(elo, seeds, "f4 e6 g4", |score| score != Score::Mate(1)), elo == 600);
    }
}

#[test]
fn a_level_says_what_a_person_would_do() {
    let behaviours = |game: &Game, seconds| {
        let limits = Limits::clock(Clock::new(Duration::from_secs(seconds), Duration::ZERO));
        (1..=30)
            .map(|seed| level(2000, seed).search(game, &limits).unwrap().behaviour.unwrap())
            .collect::<Vec<_>>()
    };
    let time = |game: &Game, seconds| {
        behaviours(game, seconds).iter().map(|person| person.thinking_time).sum::<Duration>()
    };
    let open = game("2r2rk1/1p2qpp1/p3p2p/3nN3/3P4/P2Q3P/1P3PP1/2R1R1K1 w - - 0 24");
    assert!(time(&open, 1_800) > 3 * time(&open, 60) && time(&open, 600) > 2 * time(&Game::new(), 600));
    assert!(
        behaviours(&open, 4)
            .iter()
            .all(|person| person.thinking_time <= Duration::from_secs(1) && !person.resigns)
    );
    let lost = behaviours(&after("e4 e5 Nf3 Qh4 Nxh4"), 600);
    assert!(lost.iter().any(|person| person.resigns) && lost.iter().all(|person| person.accepts_draw));
    assert!(
        behaviours(&after("e4 e5 Nf3 Qh4"), 600).iter().all(|person| !person.resigns && !person.accepts_draw)
    );
    assert_eq!(Searcher::new().unwrap().search(&open, &Limits::depth(2)).unwrap().behaviour, None);
}

#[test]
fn a_review_says_how_likely_the_best_move_was_at_each_rating() {
    let text = "[WhiteElo \"2300\"]\n[BlackElo \"?\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. d3 *";
    let (pgn, mut searcher) = (Reader::new(text.as_bytes()).next_pgn().unwrap().unwrap(), level(900, 1));
    let review = searcher.run(Analysis::review_of_pgn(&pgn, &Limits::nodes(3_000)).unwrap()).unwrap();
    assert_eq!([review.moves[5].rating, review.moves[6].rating], [900, 2300]);
    assert_eq!(
        review.moves[6].best_move_probability,
        probability(&mut searcher, &after("e4 e5 Bc4 Nc6 Qh5 Nf6"), 2300, "Qxf7#")
    );
}

#[test]
fn a_rare_mate_makes_a_harder_puzzle_than_a_common_one() {
    let rating = |game: Game| {
        let puzzles =
            Searcher::new().unwrap().run(Analysis::puzzles(&game, None, &Limits::nodes(20_000)).unwrap());
        puzzles.unwrap().last().unwrap().rating
    };
    let legal = after("e4 e5 Nf3 d6 Bc4 Nc6 Nc3 Bg4 Nxe5 Bxd1");
    assert!(rating(legal) > rating(after("e4 e5 Bc4 Nc6 Qh5 Nf6")) + 200);
}

#[test]
fn the_model_of_release_1_1_is_still_read() {
    Model::from_bytes(include_bytes!("stored/people-1.model")).unwrap();
}
