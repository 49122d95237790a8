//! `tabiya-lab teach` and `label`.
#![cfg(feature = "lab")]

mod common;

use std::fs;
use std::io::Read;
use std::process::{Command, Stdio};

use tabiya::internals::cpu::Scalar;
use tabiya::internals::eval::nnue::{Accumulators, Network};
use tempfile::TempDir;

const SMALL: &str = "--width 128 --output-buckets 2 --batch 512 --rate 0.01 --held-out 300 --nodes 40 --reuse 4 --shuffle-buffer 50000";

/// A folder with a teacher that counts material and knows nothing else.
struct School(TempDir);

impl School {
    fn new() -> School {
        let mut file = 0x7af3_2f20_u32.to_le_bytes().to_vec();
        file.resize(16 + 2 * 1024 * (1 + 22_528), 0);
        for plane in (0..22_528).map(|row| row % 704 / 64) {
            let worth: i32 = 16 * [120, 360, 360, 600, 1080, 0][plane / 2] * [1, -1][plane % 2];
            file.extend(worth.to_le_bytes().repeat(8));
        }
        file.resize(file.len() + 8 * (4 + 16 * 1028 + 32 * 36 + 36), 0);
        let school = School(TempDir::new().unwrap());
        fs::write(school.0.path().join("teacher.nnue"), file).unwrap();
        school
    }

    fn lab(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tabiya-lab"));
        command.current_dir(&self.0).args(arguments.split(' '));
        command
    }

    /// Whether it succeeded, and all that it printed.
    fn teach(&self, arguments: &str) -> (bool, String) {
        let output = self.lab(&format!("teach {arguments}")).output().unwrap();
        (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    }

    fn network(&self, samples: u64, name: &str) -> Network {
        let (succeeded, text) = self.teach(&format!(
            "teacher.nnue {SMALL} --labellers 2 --checkpoint-every 20000 --samples {samples} --out {name}"
        ));
        assert!(succeeded && text.contains("held-out loss"), "{text}");
        Network::from_file(&self.0.path().join(name)).unwrap()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }
}

/// How much a network thinks that Black misses its queen.
fn worth_of_a_queen(network: Network) -> i32 {
    let mut accumulators = Accumulators::new(network, 0).unwrap();
    let [without, with] = ["rnb1kbnr", "rnbqkbnr"].map(|rank| {
        accumulators.reset();
        accumulators.evaluate(
            Scalar,
            common::game(&format!("{rank}/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w")).position(),
        )
    });
    without - with
}

#[test]
fn a_run_learns_from_its_teacher_and_goes_on_from_the_network_alone() {
    let school = School::new();
    let first = school.network(102_400, "a.nnue");
    assert_eq!(first.header.schooling.samples, 102_400);
    assert!(worth_of_a_queen(first.clone()) > 100);

    // Two more steps keep what it knew: from the checkpoint, without one, and beside one that is out of date.
    let (checkpoint, stale) = (school.0.path().join("a.checkpoint"), school.read("a.checkpoint"));
    for samples in [103_424, 104_448] {
        let later = school.network(samples, "a.nnue");
        assert_eq!(later.header.schooling.samples, samples);
        assert!(later.header.schooling.positions > first.header.schooling.positions);
        assert!(worth_of_a_queen(later).abs_diff(worth_of_a_queen(first.clone())) < 10);
        fs::remove_file(&checkpoint).unwrap();
    }
    fs::write(checkpoint, stale).unwrap();
    let (_, text) = school.teach(&format!("teacher.nnue {SMALL} --samples 103424 --out a.nnue"));
    assert!(text.contains("has learnt from 104448 samples"), "{text}");
}

#[test]
fn the_same_command_teaches_the_same_network() {
    let school = School::new();
    let [first, second] =
        ["a.nnue", "b.nnue"].map(|name| (school.network(30_000, name), school.read(name)).1);
    assert!(first == second);
}

#[test]
fn labelled_positions_are_a_file_to_train_on() {
    let school = School::new();
    let output = school.lab("label teacher.nnue --labellers 2 --positions 50001").output().unwrap();
    assert!(output.status.success());
    assert_eq!(output.stdout.len(), 16 + 32 * 50_001);
    fs::write(school.0.path().join("a.bin"), output.stdout).unwrap();
    let train =
        "train a.bin --width 128 --output-buckets 2 --batch 512 --rate 0.01 --samples 102400 --out a.nnue";
    assert!(school.lab(train).output().unwrap().status.success());
    assert!(worth_of_a_queen(Network::from_bytes(&school.read("a.nnue")).unwrap()) > 100);
}

#[test]
fn the_seed_chooses_the_games_but_not_the_held_out_ones() {
    let school = School::new();
    let label = |options: &str| school.lab(&format!("label teacher.nnue {options}")).output().unwrap().stdout;
    assert!(label("--positions 100 --seed 1") != label("--positions 100 --seed 2"));
    let held_out = label("--held-out 100 --seed 1");
    assert!(held_out.len() >= 16 + 32 * 100 && held_out == label("--held-out 100 --seed 2"));
}

#[test]
fn the_guide_chooses_the_moves_of_its_share_of_the_games_but_of_no_held_out_one() {
    let school = School::new();
    fs::write(school.0.path().join("strong.nnue"), include_bytes!("../networks/default.nnue")).unwrap();
    fs::write(school.0.path().join("old.nnue"), include_bytes!("stored/format-1.nnue")).unwrap();
    let label = |options: &str| {
        let output = school.lab(&format!("label teacher.nnue {options}")).output().unwrap();
        assert!(output.status.success(), "{options}");
        output.stdout
    };
    let guided = |options: &str| label(&format!("--positions 5000 --guide {options}"));
    let strong = guided("strong.nnue");
    assert!(strong == guided("strong.nnue"));
    assert!(strong != guided("old.nnue") && strong != guided("strong.nnue --guide-nodes 100"));
    assert!(guided("strong.nnue --guided-share 0") == label("--positions 5000"));
    assert!(label("--held-out 100 --guide strong.nnue") == label("--held-out 100"));
}

#[test]
fn labelling_ends_quietly_when_its_reader_has_had_enough() {
    let school = School::new();
    let mut labeller = school.lab("label teacher.nnue --labellers 2").stdout(Stdio::piped()).spawn().unwrap();
    labeller.stdout.take().unwrap().read_exact(&mut [0; 1000]).unwrap();
    assert!(labeller.wait().unwrap().success());
}

#[test]
fn what_does_not_fit_is_refused_and_left_as_it_is() {
    let school = School::new();
    school.network(512, "done.nnue");
    let (teacher, done) = (school.read("teacher.nnue"), school.read("done.nnue"));
    for (name, bytes) in [
        ("short.nnue", &teacher[..1000]),
        ("long.nnue", &[&teacher[..], &[0]].concat()),
        ("old.nnue", include_bytes!("stored/format-1.nnue")),
    ] {
        fs::write(school.0.path().join(name), bytes).unwrap();
    }
    for (arguments, cause) in [
        ("short.nnue --out a.nnue", "short.nnue: it is truncated"),
        ("long.nnue --out a.nnue", "longer"),
        ("done.nnue --out a.nnue", "not the network of Stockfish 15.1 or 17.1"),
        ("missing.nnue --out a.nnue", "missing.nnue"),
        ("teacher.nnue --out teacher.nnue", "will not be replaced"),
        ("teacher.nnue --out old.nnue", "will not be replaced"),
        ("teacher.nnue --out done.nnue", "raise --samples"),
        ("teacher.nnue --out done.nnue --seed 2", "other settings"),
        ("teacher.nnue --out a.nnue --result-share 0.1", "no result"),
        ("teacher.nnue --out a.nnue --guide short.nnue", "short.nnue"),
        ("teacher.nnue --out a.nnue --guided-share 50", "--guide <NETWORK>"),
    ] {
        let (succeeded, text) = school.teach(&format!("{arguments} {SMALL} --samples 512"));
        assert!(!succeeded && text.contains(cause), "{arguments}: {text}");
    }
    assert!(school.read("teacher.nnue") == teacher && school.read("done.nnue") == done);
}
