//! `tabiya-lab train`.
#![cfg(feature = "lab")]

mod common;
#[allow(dead_code, reason = "the test only writes position files")]
#[path = "../src/bin/tabiya-lab/data.rs"]
mod data;
#[allow(dead_code, reason = "the test only reads a network")]
mod network_files;
#[allow(dead_code, reason = "only the reader of position files uses it")]
#[path = "../src/bin/tabiya-lab/progress.rs"]
mod progress;

use std::fs;
use std::io::{BufRead, BufReader};
use std::ops::Range;
use std::process::{Command, Stdio};

use data::{DataFile, Record};
use tabiya::Color;
use tabiya::internals::chess::Position;
use tabiya::internals::cpu::Scalar;
use tabiya::internals::eval::nnue::{Accumulators, Network};
use tempfile::TempDir;

/// Enough for a block that is held out, and three to learn from.
const GAMES: u64 = 1500;
const SMALL: &str = "games.bin --width 128 --batch 512 --output-buckets 2";

fn material(position: &Position) -> i16 {
    let pieces = position.occupied().filter_map(|square| position.piece_on(square));
    let value = |piece: tabiya::Piece| [30, 90, 90, 150, 270, 0][piece.kind() as usize];
    pieces.map(|piece| if piece.color() == Color::White { value(piece) } else { -value(piece) }).sum()
}

fn positions(games: Range<u64>) -> Vec<Position> {
    let of_game =
        |seed| common::random_game(seed, 90).positions().iter().step_by(9).cloned().collect::<Vec<_>>();
    games.flat_map(of_game).collect()
}

/// A folder with `games.bin`: random games, scored by material and won by the side with more.
struct Lab(TempDir);

impl Lab {
    fn new(games: u64) -> Lab {
        let lab = Lab(TempDir::new().unwrap());
        lab.append(0..games);
        lab
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn append(&self, games: Range<u64>) {
        let mut records: Vec<_> =
            positions(games).iter().filter_map(|at| Record::new(at, material(at))).collect();
        records.iter_mut().for_each(|record| record.set_result((1 + record.score().signum()) as u8));
        DataFile::open_to_append(&self.path("games.bin")).unwrap().append(&records).unwrap();
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tabiya-lab"));
        command.current_dir(&self.0).arg("train").args(arguments.split(' '));
        command
    }

    /// All that a run with the small shape prints.
    fn train(&self, arguments: &str) -> String {
        let output = self.command(&format!("{SMALL} {arguments}")).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.success(), "{text}");
        text
    }

    #[track_caller]
    fn assert_refuses(&self, arguments: &str, cause: &str) {
        let output = self.command(arguments).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && message.contains(cause), "{arguments}: {message}");
    }

    /// The mean of some `measure` of a network's score for White, in games that it has not seen.
    fn mean(&self, network: &str, measure: impl Fn(i32, &Position) -> i32) -> i32 {
        let mut accumulators =
            Accumulators::new(Network::from_file(&self.path(network)).unwrap(), 0).unwrap();
        let unseen = positions(GAMES..GAMES + 50);
        let measures = unseen.iter().map(|position| {
            accumulators.reset();
            let sign = if position.side_to_move() == Color::White { 1 } else { -1 };
            measure(sign * accumulators.evaluate(Scalar, position), position)
        });
        measures.sum::<i32>() / unseen.len() as i32
    }
}

fn figure(report: &str, name: &str) -> f64 {
    let line = report.lines().find_map(|line| line.strip_prefix(name)).unwrap();
    line.trim_matches([':', ' ', 'c', 'p']).parse().unwrap()
}

#[test]
fn it_learns_material_and_king_buckets_carry_on_from_there() {
    let lab = Lab::new(GAMES);
    let plain = lab.train("--samples 80000 --rate 0.01 --out plain.nnue");
    let error = lab.mean("plain.nnue", |score, position| (score - i32::from(material(position))).abs());
    let knowing_nothing = lab.mean("plain.nnue", |_, position| material(position).abs().into());
    assert!(error < knowing_nothing / 3, "{error} against {knowing_nothing}");

    let more = "--king-buckets 0011/2 --start-from plain.checkpoint";
    let same = lab.train(&format!("{more} --samples 1 --rate 1e-12 --out same.nnue"));
    assert_eq!(figure(&same, "held-out loss"), figure(&plain, "held-out loss"));
    let further = lab.train(&format!("{more} --samples 40000 --threads 2 --out further.nnue"));
    assert!(figure(&further, "held-out loss") < figure(&plain, "held-out loss"), "{plain}{further}");
    assert_eq!(Network::from_file(&lab.path("further.nnue")).unwrap().header.shape.king_buckets(), 3);
    let from_network = "--king-buckets 0011/2 --start-from further.nnue";
    let again = lab.train(&format!("{from_network} --samples 1 --rate 1e-12 --out again.nnue"));
    let ratio = figure(&again, "held-out loss") / figure(&further, "quantised loss");
    assert!((ratio - 1.0).abs() < 0.03, "{further}{again}");
    lab.train(&format!(
        "{from_network} --start-from plain.checkpoint --samples 1 --rate 1e-12 --out mean.nnue"
    ));
    // A pair's place in the file depends on how busy it is, but the output biases have only one place.
    let [first, second, mean] = ["plain.nnue", "further.nnue", "mean.nnue"]
        .map(|name| i32::from_le_bytes(*lab.read(name).last_chunk().unwrap()));
    assert!(10 * (first + second - 2 * mean).abs() < (first - second).abs(), "{first} {second} {mean}");
    for report in [plain, further] {
        assert!(figure(&report, "mean quantisation error") < 1.0, "{report}");
        assert!(figure(&report, "worst quantisation error") < 3.0, "{report}");
    }
}

#[test]
fn a_share_of_the_result_moves_the_scores_towards_the_winner() {
    let lab = Lab::new(GAMES);
    lab.train("--samples 20000 --rate 0.02 --result-share 0 --out scores.nnue");
    lab.train("--samples 20000 --rate 0.02 --result-share 1 --out results.nnue");
    let [scores, results] = ["scores.nnue", "results.nnue"]
        .map(|name| lab.mean(name, |score, position| score * i32::from(material(position).signum())));
    assert!(scores > 0 && results > scores * 3 / 2, "{results} against {scores}");
}

#[test]
fn soap_improves_on_the_network_that_it_starts_from() {
    let lab = Lab::new(GAMES);
    let [first, further] = ["--out first.nnue", "--out further.nnue --soap --start-from first.nnue"]
        .map(|choice| figure(&lab.train(&format!("--samples 30000 --rate 0.005 {choice}")), "held-out loss"));
    assert!(further < 0.8 * first, "{further} against {first}");
}

#[test]
#[cfg(unix)]
fn an_interrupted_run_resumes_to_the_same_network_though_its_data_grew() {
    let lab = Lab::new(GAMES);
    let settings = |samples: u64, out: &str| {
        format!(
            "--samples {samples} --checkpoint-every 10000 --shuffle-buffer 4096 --threads 2 --soap --out {out}"
        )
    };
    let is_interrupted = |&samples: &u64| {
        let _ = fs::remove_file(lab.path("broken.checkpoint"));
        let mut command = lab.command(&format!("{SMALL} {}", settings(samples, "broken.nnue")));
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
        lines.find(|line| line.contains("held-out loss")).unwrap();
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
        let stopped = lines.any(|line| line.contains("the same command resumes"));
        child.wait().unwrap();
        stopped
    };
    // A fast machine may finish a short run before the signal arrives.
    let samples = [40_000, 400_000, 4_000_000].into_iter().find(is_interrupted).unwrap();
    lab.train(&settings(samples, "whole.nnue"));
    lab.append(GAMES..GAMES + 500);
    assert!(!lab.train(&settings(samples, "broken.nnue")).contains("starting at sample 0"));
    assert!(lab.read("broken.nnue") == lab.read("whole.nnue"));
}

#[test]
fn bad_settings_and_data_are_refused_and_nothing_is_lost() {
    Lab::new(10).assert_refuses("games.bin --samples 1 --out a.nnue", "too few positions");
    let lab = Lab::new(GAMES);
    let mut games = lab.read("games.bin");
    for (arguments, cause) in [
        ("--out a.nnue --width 100", "multiple of 128"),
        ("--out a.nnue --king-buckets 0?1", "--king-buckets"),
        ("--out a.nnue --output-buckets 0", "output buckets"),
        ("--out a.nnue --rate NaN", "--rate"),
        ("--out a.nnue --result-share 2", "--result-share"),
        ("--out a.nnue missing.bin", "missing.bin"),
        ("--out a.nnue --checkpoint games.bin", "not a Tabiya checkpoint"),
        ("--out a.checkpoint", "two paths"),
        ("--out games.bin", "will not be replaced"),
        ("--out missing/a.nnue", "does not exist"),
    ] {
        lab.assert_refuses(&format!("games.bin --samples 1 {arguments}"), cause);
    }
    assert!(lab.read("games.bin") == games);
    games[16 + 32 * 5000..][..32].fill(0);
    fs::write(lab.path("games.bin"), games).unwrap();
    lab.assert_refuses(&format!("{SMALL} --samples 20000 --out a.nnue"), "games.bin: record 5001");
}

#[test]
fn a_checkpoint_that_does_not_fit_is_refused() {
    let lab = Lab::new(GAMES);
    lab.train("--samples 1 --out a.nnue");
    lab.assert_refuses(&format!("{SMALL} --samples 2 --out a.nnue"), "other settings");
    lab.assert_refuses("games.bin --samples 1 --out b.nnue --start-from a.checkpoint", "shape differs");
    let again = format!("{SMALL} --samples 1 --out a.nnue");
    fs::write(lab.path("games.bin"), &lab.read("games.bin")[..200_000]).unwrap();
    lab.assert_refuses(&again, "shorter than when the run began");
    let good = lab.read("a.checkpoint");
    let with = |at: usize| [&good[..at], &[good[at] ^ 1], &good[at + 1..]].concat();
    for (bytes, cause) in [
        (good[..9000].to_vec(), "truncated"),
        (with(9000), "damaged"),
        ([&good[..8], &[4], &good[9..]].concat(), "version 4"),
    ] {
        fs::write(lab.path("a.checkpoint"), bytes).unwrap();
        lab.assert_refuses(&again, cause);
    }
}

const FORMAT_1: &[u8] = include_bytes!("stored/format-1.nnue");
const ITS_SHAPE: &str = "--king-buckets 0000/1";

/// The checkpoint from which release 1.0 would have written `FORMAT_1`, after two steps of a run of three.
fn checkpoint_of_version_1(records: u64) -> Vec<u8> {
    let scale = |at: usize| f32::from(u16::from_le_bytes([FORMAT_1[at], FORMAT_1[at + 1]]));
    let (mut layers, hidden, output) = (network_files::Numbers(&FORMAT_1[128..]), scale(28), scale(32));
    let mut take =
        |count, bytes, one: f32| layers.take(count, bytes).into_iter().map(move |value| value as f32 / one);
    let (mut features, factor): (Vec<_>, Vec<_>) = (
        take(2 * 768 * 128, 1, hidden).collect(),
        (0..768 * 128).map(|at| (at % 7) as f32 / 100.0).collect(),
    );
    features.iter_mut().zip(factor.iter().cycle()).for_each(|(weight, shared)| *weight -= shared);
    let weights: Vec<f32> =
        (features.into_iter().chain(take(128, 2, hidden)).chain(take(4 * 128, 2, output)))
            .chain(take(2, 4, hidden * hidden * output).chain([0.0; 126]))
            .chain(factor)
            .collect();
    let run = format!(
        r#"{{"recipe":{{"width":128,"no_mirror":false,"king_buckets":"0000/1","output_buckets":2,"samples":1536,"batch":512,"rate":1e-6,"decay":0.01,"result_share":0.0,"sigmoid_scale":200,"shuffle_buffer":4194304,"seed":1}},"lengths":[{records}],"steps_done":2}}"#
    );
    let mut file = [b"TABIYACK\x01\0\0\0", run.as_bytes(), b"\n"].concat();
    file.extend(
        [&weights[..], &vec![0.0; weights.len()], &vec![1e-6; weights.len()]]
            .concat()
            .into_iter()
            .flat_map(f32::to_le_bytes),
    );
    file.extend(network_files::fnv(&file).to_le_bytes());
    file
}

#[test]
fn networks_and_checkpoints_of_release_1_0_go_on_with_what_they_knew() {
    let lab = Lab::new(GAMES);
    fs::write(lab.path("old.nnue"), FORMAT_1).unwrap();
    let records = DataFile::open(&lab.path("games.bin")).unwrap().records();
    fs::write(lab.path("resumed.checkpoint"), checkpoint_of_version_1(records)).unwrap();
    let resume = format!("{ITS_SHAPE} --samples 1536 --rate 1e-6 --out resumed.nnue");
    assert!(lab.train(&resume).contains("starting at sample 1024"));
    assert!(lab.train(&resume).contains("starting at sample 1536"));
    lab.train(&format!("{ITS_SHAPE} --samples 1 --rate 1e-12 --start-from old.nnue --out started.nnue"));
    let size = lab.mean("old.nnue", |_, position| network_files::by_definition(FORMAT_1, position).abs());
    for name in ["resumed.nnue", "started.nnue"] {
        let error = lab.mean(name, |for_white, position| {
            let score = if position.side_to_move() == Color::White { for_white } else { -for_white };
            (score - network_files::by_definition(FORMAT_1, position)).abs()
        });
        assert!(10 * error < size, "{name}: {error} of {size}");
    }
}

#[test]
fn a_checkpoint_of_release_1_1_holds_its_network() {
    const ITS_NETWORK: &[u8] = include_bytes!("stored/format-2.nnue");
    let lab = Lab::new(GAMES);
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/version-2.checkpoint.gz");
    let unpacked = Command::new("gzip").args(["-dc", stored]).output().unwrap();
    fs::write(lab.path("stored.checkpoint"), unpacked.stdout).unwrap();
    lab.train("--samples 1 --rate 1e-12 --start-from stored.checkpoint --out again.nnue");
    let error = lab.mean("again.nnue", |for_white, position| {
        let score = if position.side_to_move() == Color::White { for_white } else { -for_white };
        (score - network_files::by_definition(ITS_NETWORK, position)).abs()
    });
    assert_eq!(error, 0);
}
