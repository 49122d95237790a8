//! The legacy engine of c_examples/legacy, built by its Makefile under each switch.
#![cfg(target_os = "linux")]

mod c;
mod common;

use std::path::Path;
use std::process::Command;

const PERFTS: [(&str, u32, u64); 4] = [
    (common::KIWIPETE, 3, 97_862),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 4, 43_238),
    ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 3, 9_467),
    (common::MOST_MOVES, 1, 218),
];
const SAME_TREE: &str = "BITS=1 ATTACKS=1 MOVEGEN=1 EXCHANGE=1 PICKER=1";

fn make(program: &Path, arguments: &str) -> String {
    let library = c::library("libtabiya.so");
    c::succeed(
        Command::new("make")
            .current_dir(c::in_repository("c_examples/legacy"))
            .env_remove("MAKEFLAGS")
            .args(["-s", "LINK=shared", "CFLAGS=-pedantic -Wall -Wextra -Werror"])
            .arg(format!("EXE={}", program.display()))
            .arg(format!("LIBDIR={}", library.parent().unwrap().display()))
            .args(arguments.split_whitespace()),
    )
}

/// Checks a build's perft counts and its play, and gives the moves, scores and nodes of its searches.
fn searches(switches: &str) -> String {
    let directory = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let program = directory.path().join("legacy");
    make(&program, switches);
    let run = |commands: &[&str]| c::succeed(Command::new(&program).args(commands));
    let mut tree = run(&["bench 4"]).rsplit_once(" nodes ").unwrap().0.to_string();
    for (fen, depth, leaves) in PERFTS {
        let output = run(&[&format!("position fen {fen}"), &format!("perft {depth}"), "go depth 2"]);
        assert_eq!(output.lines().next().unwrap(), leaves.to_string(), "{switches}: {fen}");
        tree += &output;
    }
    let game = "position fen 7k/P7/8/8/8/8/8/4K2R b K - moves h8g7 e1g1 g7h8 a7a8r h8h7 a8a6 h7h8 a6a7 h8g8";
    let output = run(&[
        "setoption name Hash value 1",
        "setoption name Threads value 2",
        game,
        "go depth 8 nodes 20000",
    ]);
    assert!(output.contains("score mate 2 "), "{switches}: {output}");
    assert_eq!(output.contains("error"), !switches.contains("SEARCH"), "{switches}: {output}");
    tree
}

#[test]
fn parts_that_should_not_change_the_tree_do_not() {
    let own = searches("");
    for switches in SAME_TREE.split(' ').chain(["BITS=calls", "ATTACKS=inline"]) {
        assert_eq!(searches(switches), own, "{switches}");
    }
}

#[test]
fn the_strided_picker_breaks_ties_as_the_scan_does() {
    let own = searches("TIES=1");
    assert_eq!(searches("TIES=1 PICKER=strided"), own);
    assert_ne!(searches("TIES=1 PICKER=1"), own);
}

#[test]
fn the_network_and_the_time_budget_play() {
    assert_ne!(searches("EVAL=1"), searches("EVAL=1 SEARCH=1"));
    let directory = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let program = directory.path().join("legacy");
    make(&program, "EVAL=1 CLOCK=1");
    // No time is left beyond the overhead, so only the first iteration is searched.
    let commands = ["position fen 4k3/p7/8/3q4/4P3/8/PP6/4K3 w", "go wtime 5", "go wtime 9999999 depth 3"];
    let output = c::succeed(Command::new(&program).args(commands));
    assert!(output.starts_with("info depth 1 ") && output.contains("info depth 3 "), "{output}");
    assert_eq!(output.matches("bestmove e4d5").count(), 2, "{output}");
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn the_programs_that_measure_the_evaluator_and_the_probes_work() {
    let directory = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let program = directory.path().join("legacy");
    assert!(
        make(&program, "time-evaluator ROUNDS=1 NODES=500").contains("| A call, on the boards of Tabiya's")
    );
    let alone = c::Program::build("c_examples/legacy/evaluator_only.c", c::Linkage::Dynamic);
    assert!(alone.output(&[], "").trim().parse::<i32>().unwrap() > 0);
    let tables = common::data_path("syzygy/3-4");
    let output = make(&program, &format!("time-probes ROUNDS=1 SYZYGY={}", tables.display()));
    assert!(output.contains("| tabiya_tablebases_probe_root |"));
}

#[test]
fn the_other_parts_search_trees_of_their_own() {
    let [history, table, search] = ["HISTORY=1", "TABLE=1", "SEARCH=1"].map(searches);
    assert!(history != table && table != search && search != history);
    assert_eq!(searches(&format!("{SAME_TREE} TABLE=1")), table);
    assert_eq!(searches(&format!("{SAME_TREE} HISTORY=1 TABLE=1 SEARCH=1")), search);
}

#[test]
fn the_programs_that_measure_the_picker_work() {
    let directory = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    assert!(make(&directory.path().join("legacy"), "time-pickers ROUNDS=1").contains("| 35 of 35 |"));
    let program = c::Program::build("c_examples/legacy/picker_only.c", c::Linkage::Dynamic);
    assert_eq!(program.output(&[], ""), "2 1\n0 0\n1 2\n");
}
