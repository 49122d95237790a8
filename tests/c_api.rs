//! Runs the tests in tests/c, which stand where a host would.
#![cfg(target_os = "linux")]

mod c;
mod common;

use c::{Linkage, Program};

/// A test that passes prints nothing, so any output would be the library's.
fn run(name: &str, arguments: &[&str]) {
    assert_eq!(Program::build(format!("tests/c/{name}.c"), Linkage::Dynamic).output(arguments, ""), "");
}

#[test]
fn positions_and_moves() {
    run("positions", &[]);
}

#[test]
fn pickers() {
    run("pickers", &[]);
}

#[test]
fn parts_for_other_engines() {
    ["bits", "bitboards", "host_tables", "host_evaluation"].iter().for_each(|name| run(name, &[]));
}

#[test]
fn the_network_as_a_part() {
    let networks = ["networks/default.nnue", "tests/stored/format-1.nnue"].map(c::in_repository);
    run("evaluator", &networks.each_ref().map(|path| path.to_str().unwrap()));
}

#[test]
fn probes_from_bitboards() {
    let data = common::optional_data_path("");
    run("probes", &data.iter().map(|path| path.to_str().unwrap()).collect::<Vec<_>>());
}

#[test]
fn time_management_as_a_part() {
    run("time_budget", &[]);
}

#[test]
fn searches() {
    run("searches", &[c::in_repository("networks/default.nnue").to_str().unwrap()]);
}

#[test]
fn a_rust_searcher_counts_the_same_nodes() {
    let mut searcher = tabiya::Searcher::new().unwrap();
    let report = searcher.search(&common::game(common::KIWIPETE), &tabiya::Limits::depth(8)).unwrap();
    let program = Program::build("tests/c/node_count.c", Linkage::Dynamic);
    assert_eq!(program.output(&[common::KIWIPETE, "8"], ""), report.nodes.to_string());
}

#[test]
fn mate_solver() {
    run("mates", &[]);
}

#[test]
fn callbacks_and_lifetimes() {
    run("callbacks", &[]);
}

#[test]
fn structs_of_other_versions() {
    run("sizes", &[]);
}

#[test]
fn null_pointers_and_short_buffers() {
    let directory = tempfile::tempdir().unwrap();
    let book = directory.path().join("book.bin");
    // The key of the start position, e2e4, a weight of 7, and no learning.
    let entry = [&0x463b_9618_1691_fc9c_u64.to_be_bytes()[..], &[0x03, 0x1c, 0, 7, 0, 0, 0, 0]].concat();
    std::fs::write(&book, entry).unwrap();
    let tables = common::optional_data_path("syzygy/3-4");
    let paths = [Some(book), tables];
    run("arguments", &paths.iter().flatten().map(|path| path.to_str().unwrap()).collect::<Vec<_>>());
}

#[test]
fn values_out_of_range_and_broken_text() {
    run("values", &[]);
}

#[test]
fn pgn_and_epd() {
    run("games", &[]);
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn books_and_tablebases() {
    let data = common::data_path("");
    let paths = ["polyglot/performance.bin", "syzygy/3-4"].map(|name| data.join(name));
    run("tables", &paths.each_ref().map(|path| path.to_str().unwrap()));
}

#[test]
fn the_cpp_wrapper() {
    let data = common::optional_data_path("");
    let arguments: Vec<_> = data.iter().map(|path| path.to_str().unwrap()).collect();
    assert_eq!(Program::build("tests/c/wrapper.cpp", Linkage::Dynamic).output(&arguments, ""), "");
}
