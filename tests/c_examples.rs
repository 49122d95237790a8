//! The C examples, linked both ways.
#![cfg(target_os = "linux")]

mod c;
mod common;

use c::{Linkage, Program};

const MATE_IN_ONE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";
const MATED: &str = "R5k1/5ppp/8/8/8/8/8/4K3 b - - 1 1";

/// Checks an example, which must also refuse a bad position and survive a finished game.
fn check(name: &str, check_output: impl Fn(&Program)) {
    let build = |linkage| Program::build(format!("c_examples/{name}.c"), linkage);
    check_output(&build(Linkage::Static));
    let program = build(Linkage::Dynamic);
    check_output(&program);
    program.output(&[MATED], "");
    let refusal = program.run(&["4k3/8/8/8/8/8/8/8 w - - 0 1"], "");
    assert_eq!(refusal.status.code(), Some(1));
    assert_has(&c::text(&[refusal.stdout, refusal.stderr].concat()), &["White has no king"]);
}

/// The parts must come in this order.
#[track_caller]
fn assert_has(output: &str, parts: &[&str]) {
    let mut rest = output;
    for part in parts {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in its place in:\n{output}")).1;
    }
}

#[test]
fn position_setup() {
    check("position_setup", |program| {
        let fen = "4k3/3p4/8/8/8/8/8/4K2R w K - 0 1";
        assert_has(
            &program.output(&[], ""),
            &[" . . . . K . . R\n", fen, "15 legal moves", "O-O", "Taken back", fen],
        );
        assert_has(&program.output(&[common::KIWIPETE], ""), &["48 legal moves", "Perft 3: 97862\n"]);
    });
}

#[test]
fn review() {
    check("review", |program| {
        assert_has(
            &program.output(&[], ""),
            &["C50 Italian Game: Blackburne", "Accuracy: White ", "5. Nxf7?", "Nothing is threatened."],
        );
        assert_has(
            &program.output(&["6k1/5ppp/8/8/8/8/8/R3K3 b"], ""),
            &["White threatens Ra8#, which is a back-rank mate."],
        );
    });
}

#[test]
fn move_picking() {
    check("move_picking", |program| {
        assert_has(
            &program.output(&[], ""),
            &["48 moves in the search's order: Bxa6 ", ": Bxa6(27) Qxf6(15) "],
        );
        assert_eq!(program.output(&[common::MOST_MOVES], "").matches('(').count(), 218);
    });
}

#[test]
fn threaded_search() {
    check("threaded_search", |program| {
        let tier = format!("2 threads with {}\n", tabiya::internals::cpu::Cpu::best().name());
        // Valgrind hides AVX-512.
        let tier = if std::env::var_os("TABIYA_C_RUNNER").is_some() { "2 threads with " } else { &tier };
        assert_has(&program.output(&[], ""), &[tier, "final", " nodes  10. ", "Best move: "]);
        assert_has(&program.output(&[MATE_IN_ONE], ""), &["mate    +1", "1. Ra8#\n", "Best move: Ra8#\n"]);
    });
}

#[test]
fn play() {
    check("play", |program| {
        let output = program.output(&[], "back\ne5\nlevel 1\nlevel 800\r\ne4\nback");
        let start = "2  P P P P P P P P";
        let parts = [
            "no move to take",
            "'e5' is not",
            "UCI_Elo",
            "Level: 800",
            "Tabiya plays",
            "2  P P P P . P P P",
            start,
        ];
        assert_has(&output, &parts);
        assert_has(
            &program.output(&[MATE_IN_ONE], "a1a8\nback\nquit\n"),
            &["Black is mated.", "1  R . . . K"],
        );
    });
}

#[test]
fn analysis() {
    check("analysis", |program| {
        let output = program.output(&[], "");
        assert_has(&output, &["Default, final", "W/D/L", "  3... ", "Classical, final", "W/D/L", "  3... "]);
        let output = program.output(&[MATE_IN_ONE], "");
        assert_has(&output, &["Classical, final", "mate +1  W/D/L 1000/0/0  1. Ra8#", "W/D/L", "W/D/L"]);
    });
}

#[test]
fn embedded_uci() {
    check("embedded_uci", |program| {
        assert_has(
            &program.output(&[], ""),
            &["id name Tabiya", "uciok\n", "readyok\n", "info depth 8 ", "bestmove "],
        );
        assert_has(&program.output(&[MATE_IN_ONE], ""), &["score mate 1 ", "bestmove a1a8\n"]);
    });
}

#[test]
fn two_engines_in_cpp() {
    let program = Program::build("bindings/cpp/two_engines.cpp", Linkage::Dynamic);
    assert_has(
        &program.output(&[], ""),
        &["20 legal moves: ", "Final", "plays ", "Final", "  1... ", "plays "],
    );
    assert_has(&program.output(&[MATE_IN_ONE], ""), &["Final", "  mate 1  1. Ra8#\n", "  cp ", "  cp "]);
    assert_has(&c::text(&program.run(&["4k3/8/8/8/8/8/8/8 w"], "").stderr), &["White has no king"]);
}

#[test]
fn read_games() {
    let program = Program::build("c_examples/read_games.c", Linkage::Dynamic);
    let parts =
        ["White: Fool", "Result: 0-1\nf3 e5 g4 Qh4# \nrnb1kbnr/", "Broken: line 2: ", "White: Patient"];
    assert_has(&program.output(&[], ""), &parts);
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "1. e4 c5 *").unwrap();
    assert_has(&program.output(&[file.path().to_str().unwrap()], ""), &["e4 c5 \n"]);
    assert_eq!(program.run(&["no such file"], "").status.code(), Some(1));
}

#[test]
fn the_program_in_the_manual() {
    let manual = c::read("README.md");
    let code = manual.split_once("```c\n").unwrap().1.split_once("```").unwrap().0;
    let source = tempfile::NamedTempFile::with_suffix(".c").unwrap();
    std::fs::write(&source, code).unwrap();
    assert_eq!(Program::build(&source, Linkage::Dynamic).output(&[], ""), "Qh4#\n");
}
