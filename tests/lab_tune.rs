//! `tabiya-lab tune`.
#![cfg(feature = "lab")]

mod common;
#[allow(dead_code, reason = "the test only writes position files")]
#[path = "../src/bin/tabiya-lab/data.rs"]
mod data;
#[allow(dead_code, reason = "only the reader of position files uses it")]
#[path = "../src/bin/tabiya-lab/progress.rs"]
mod progress;

use std::fs;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use data::{DataFile, Record};
use tabiya::internals::eval::classical::Trace;
use tabiya::{Color, PieceKind};
use tempfile::TempDir;

const BUILT_IN: &str = include_str!("../src/eval/classical/weights.rs");
const TRUE_K: f64 = 0.005;

/// A folder with `games.bin`: random games, with results drawn as if a knight were worth more.
fn folder_with_games(games: u64, knight_bonus: i32) -> TempDir {
    let (folder, mut random) = (TempDir::new().unwrap(), fastrand::Rng::with_seed(1));
    let mut file = DataFile::open_to_append(&folder.path().join("games.bin")).unwrap();
    for seed in 0..games {
        let record = |position: &tabiya::internals::chess::Position| {
            let [white, black] =
                Color::ALL.map(|color| position.pieces(color, PieceKind::Knight).len() as i32);
            let value = Trace::of(position).value + knight_bonus * (white - black);
            let mut record = Record::new(position, value as i16).unwrap();
            record.set_result(2 * u8::from(random.f64() < 1.0 / (1.0 + (-TRUE_K * f64::from(value)).exp())));
            record
        };
        file.append(&common::random_game(seed, 100).positions().iter().map(record).collect::<Vec<_>>())
            .unwrap();
    }
    folder
}

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tabiya-lab"));
    command.current_dir(folder).arg("tune").args(arguments.split(' '));
    command
}

fn stdout_of(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn tune(folder: &TempDir, arguments: &str) -> String {
    stdout_of(command(folder.path(), arguments).output().unwrap())
}

fn refusal(folder: &TempDir, arguments: &str) -> String {
    let output = command(folder.path(), arguments).output().unwrap();
    assert!(!output.status.success(), "{arguments}");
    String::from_utf8(output.stderr).unwrap()
}

fn text(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

/// The numbers that follow the first `marker`.
fn numbers_after(text: &str, marker: &str) -> Vec<f64> {
    let rest = text.split_once(marker).unwrap().1;
    rest.split([' ', ',', '(', ')', '\n']).filter_map(|word| word.parse().ok()).collect()
}

#[test]
fn without_an_epoch_it_fits_k_and_writes_the_built_in_weights() {
    let folder = folder_with_games(200, 0);
    let report = tune(&folder, "games.bin --out weights.rs --epochs 0");
    assert_eq!(text(&folder, "weights.rs"), BUILT_IN.replace('\r', ""));
    assert!((numbers_after(&report, " K ")[0] / TRUE_K - 1.0).abs() < 0.1, "{report}");
    assert!(numbers_after(&report, "evaluation:")[0] < 1.5, "{report}");
    assert!(!folder.path().join("weights.rs.state").exists());
}

#[test]
fn it_finds_a_planted_value_unless_it_is_held_fast() {
    let folder = folder_with_games(150, 200);
    let knight = |source: &str| numbers_after(source, "const MATERIAL")[2];
    let report = tune(&folder, "games.bin --out free.rs --epochs 60 --k 0.005 --score-share 0.5");
    assert!(numbers_after(&report, "after:")[1] < numbers_after(&report, "before:")[1], "{report}");
    let gain = knight(&text(&folder, "free.rs")) - knight(BUILT_IN);
    assert!((80.0..260.0).contains(&gain), "{gain}");
    tune(&folder, "games.bin --out held.rs --epochs 20 --stiffness 100000");
    assert!((knight(&text(&folder, "held.rs")) - knight(BUILT_IN)).abs() < 3.0);
}

#[cfg(unix)]
#[test]
fn neither_an_interrupt_nor_threads_change_the_result() {
    let folder = folder_with_games(60, 100);
    tune(&folder, "games.bin --out whole.rs --epochs 150 --threads 1");
    let arguments = "games.bin --out resumed.rs --epochs 150 --threads 3";
    let mut child =
        command(folder.path(), arguments).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let state = folder.path().join("resumed.rs.state");
    while !fs::read_to_string(&state).is_ok_and(|text| !text.contains("\"epochs_done\": 0")) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    assert!(
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success()
    );
    assert!(String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap().contains("interrupted"));
    assert!(!folder.path().join("resumed.rs").exists());
    assert!(refusal(&folder, "games.bin --out resumed.rs --epochs 7").contains("another run"));
    assert!(tune(&folder, arguments).contains("going on after epoch"));
    assert_eq!(text(&folder, "resumed.rs"), text(&folder, "whole.rs"));
}

#[test]
fn bad_input_is_named_and_costs_nothing() {
    let folder = folder_with_games(30, 0);
    let write = |name, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    let games = fs::read(folder.path().join("games.bin")).unwrap();
    write("few.bin", &games[..1000]);
    write("damaged.bin", &[&games[..48], &[0; 32]].concat());
    write("notes.txt", b"some notes that must not be lost");
    write("future.state", br#"{"format": "tabiya-tune", "version": 2}"#);
    write("cut.state", br#"{"format": "tabiya-tune", "version": 1}"#);
    for (arguments, cause) in [
        ("missing.bin --out w.rs", "missing.bin"),
        ("notes.txt --out w.rs", "notes.txt: not a Tabiya position file"),
        ("few.bin --out w.rs", "too few"),
        ("damaged.bin --out w.rs", "damaged.bin: record 2"),
        ("games.bin --out games.bin", "games.bin: not a file of weights"),
        ("games.bin --out nowhere/w.rs", "folder does not exist"),
        ("games.bin --out w.rs --state notes.txt", "notes.txt: not the state file"),
        ("games.bin --out w.rs --state future.state", "version 2"),
        ("games.bin --out w.rs --state cut.state", "damaged"),
        ("games.bin --out w.rs --score-share NaN", "from 0 to 1"),
    ] {
        let message = refusal(&folder, arguments);
        assert!(message.contains(cause), "{arguments}: {message}");
    }
    assert_eq!(fs::read(folder.path().join("games.bin")).unwrap(), games);
    assert_eq!(text(&folder, "notes.txt"), "some notes that must not be lost");
    assert!(!folder.path().join("w.rs").exists());
}
