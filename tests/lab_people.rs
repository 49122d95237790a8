//! `tabiya-lab people`.
#![cfg(all(feature = "lab", unix))]

mod lab_common;

use lab_common::Lab;
use tabiya::Game;
use tabiya::internals::human::model::Model;
use tabiya::internals::human::{Moment, Predictor};
use tabiya::internals::search::Evaluation;

const PUZZLES: &str = "\u{feff}PuzzleId,FEN,Moves,Rating,Themes\r
a,r5k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 1,d1d7 a8a1 d7d1 a1d1,900,mate\r
b,3r2k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1,a1a7 d8d1,600,mate\r
\r
";

/// Weak players open with the h-pawn, and strong ones with the a-pawn. Black gives the queen away, and resigns.
fn games() -> String {
    let game = |number: usize| {
        let (rating, first) = [(800, "h4"), (2400, "a4"), (2400, "a4")][number % 3];
        let moves =
            [first, "e5", "Nf3", "Qg5", "Nxg5"].map(|mv| format!("{mv} {{[%clk 0:09:50]}}")).join(" ");
        let tags = format!(
            "[WhiteElo \"{rating}\"]\n[BlackElo \"1500\"]\n[TimeControl \"600+5\"]\n[Ending \"resign\"]"
        );
        format!("{tags}\n\n{moves} 1-0\n\n")
    };
    (0..15).map(game).collect()
}

#[test]
fn the_rounded_model_has_learnt_what_each_rating_plays() {
    let lab = Lab::new();
    lab.write("games.pgn", games() + "1. e4 *\n");
    lab.write("puzzles.csv", PUZZLES);
    lab.run("people games.pgn --puzzles puzzles.csv --out model --epochs 200 --rate 0.1")
        .succeeds()
        .says("1 of 16 games lack a rating");
    let model = Model::from_bytes(&lab.read("model")).unwrap();
    let (mut predictor, start) = (Predictor::new(model, &Evaluation::Classical).unwrap(), Game::new());
    for (rating, expected) in [(800, "h4"), (2400, "a4")] {
        let likeliest = predictor.predict(Moment::of(&start), rating)[0];
        assert!(start.san(likeliest.mv).unwrap() == expected && likeliest.probability > 0.6, "{likeliest:?}");
    }
}

#[test]
fn bad_files_are_refused_by_their_place_before_any_training() {
    let lab = Lab::new();
    let run = |games: &str, puzzles: &str| {
        lab.write("games.pgn", games);
        lab.write("puzzles.csv", puzzles);
        lab.run("people games.pgn --puzzles puzzles.csv --out model")
    };
    run(&games(), &PUZZLES.replace("d8d1", "d8h1")).fails("puzzles.csv, line 3");
    run(&games().replace("Nxg5", "Nxg6"), PUZZLES).fails("games.pgn");
    run("1. e4 *\n", PUZZLES).fails("too few rated games");
    run(&games().replace("%clk", "%emt"), PUZZLES).fails("[%clk]");
    run(&games().replace("resign", "draw"), PUZZLES).fails("resign");
    assert!(!lab.path("model").exists());
}
