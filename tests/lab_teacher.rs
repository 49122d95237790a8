//! The lab's reading of a teacher's network.
#![cfg(feature = "lab")]

mod common;
#[path = "../src/bin/tabiya-lab/teach/teacher.rs"]
mod teacher;
#[path = "../src/bin/tabiya-lab/teach/teacher_file.rs"]
mod teacher_file;

use std::fs;
use std::path::Path;
use std::sync::Arc;

use fastrand::Rng;
use tabiya::internals::cpu::{Cpu, Scalar};
use tabiya::with_tier;
use teacher::{Teacher, Verdict};
use teacher_file::TeacherNetwork;
use tempfile::NamedTempFile;

const ROWS: usize = 22_528;
const NARROW: usize = 1024;
const WIDE: usize = 3072;
/// The neurons in each half of a row that have weights.
const BUSY: usize = 24;

#[test]
#[ignore = "needs TABIYA_TEST_DATA and TABIYA_TEACHER"]
fn the_teacher_gives_its_published_scores_on_every_tier() {
    let rows = common::data_text("teacher.csv");
    let path = std::env::var_os("TABIYA_TEACHER").expect("TABIYA_TEACHER is not set");
    let network = Arc::new(TeacherNetwork::read(Path::new(&path)).unwrap());
    assert!(rows.lines().count() > 500);
    for cpu in Cpu::available() {
        // Each score starts from the sums of earlier boards, so the updates are checked too.
        let mut teacher = Teacher::new(Arc::clone(&network)).unwrap();
        for row in rows.lines().skip(1) {
            let [fen, material, positional] = row.split(',').collect::<Vec<_>>()[..] else { panic!("{row}") };
            let verdict = with_tier!(cpu, |tier| teacher.judge(tier, common::game(fen).position()));
            let published =
                Verdict { material: material.parse().unwrap(), positional: positional.parse().unwrap() };
            assert_eq!(verdict, published, "{} in {fen}", cpu.name());
        }
    }
}

/// Numbers of `size` bytes each, or else compressed.
fn table(numbers: &[i32], size: usize, is_compressed: bool) -> Vec<u8> {
    let mut bytes = Vec::new();
    for &(mut number) in numbers {
        while is_compressed && !(-64..64).contains(&number) {
            bytes.push(number as u8 | 128);
            number >>= 7;
        }
        match is_compressed {
            true => bytes.push(number as u8 & 127),
            false => bytes.extend_from_slice(&number.to_le_bytes()[..size]),
        }
    }
    match is_compressed {
        true => [b"COMPRESSED_LEB128", &(bytes.len() as u32).to_le_bytes()[..], &bytes].concat(),
        false => bytes,
    }
}

fn header() -> Vec<u8> {
    [0x7af3_2f20_u32, 0, 0, 0].map(u32::to_le_bytes).concat()
}

/// The same random function at any width: only the last neurons of each half have weights.
fn random_file(width: usize, is_compressed: bool) -> Vec<u8> {
    let mut random = Rng::with_seed(1);
    let mut numbers = |groups: usize, length: usize, busy: usize, range: std::ops::Range<i32>| {
        let mut numbers = vec![0; groups * length];
        for group in numbers.chunks_mut(length) {
            group[length - busy..].fill_with(|| random.i32(range.clone()));
        }
        numbers
    };
    let mut file = header();
    file.extend(table(&numbers(2, width / 2, BUSY, -200..200), 2, is_compressed));
    file.extend(table(&numbers(2 * ROWS, width / 2, BUSY, -70..70), 2, is_compressed));
    file.extend(table(&numbers(ROWS, 8, 8, -20_000..20_000), 4, is_compressed));
    for _ in 0..8 {
        file.extend([0; 4]);
        file.extend(table(&numbers(1, 16, 16, -999..999), 4, false));
        file.extend(table(&numbers(2 * 16, width / 2, BUSY, -20..20), 1, false));
        for outputs in [32, 1] {
            file.extend(table(&numbers(1, outputs, outputs, -999..999), 4, false));
            file.extend(table(&numbers(outputs, 32, 32, -20..20), 1, false));
        }
    }
    file
}

fn read(bytes: &[u8]) -> Result<Teacher, String> {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    let network = TeacherNetwork::read(file.path()).map_err(|error| format!("{error:#}"))?;
    Ok(Teacher::new(Arc::new(network)).unwrap())
}

#[test]
fn a_wide_compressed_teacher_judges_as_the_same_plain_one_does_on_its_own_scale() {
    let mut plain = read(&random_file(NARROW, false)).unwrap();
    let mut wide = read(&random_file(WIDE, true)).unwrap();
    let mut positional_scores = std::collections::BTreeSet::new();
    for (seed, cpu) in (0..60).zip(Vec::from_iter(Cpu::available()).into_iter().cycle()) {
        let game = common::random_game(seed, 3 * seed as usize);
        let verdict = plain.judge(Scalar, game.position());
        assert_eq!(with_tier!(cpu, |tier| wide.judge(tier, game.position())), verdict, "seed {seed}");
        positional_scores.insert(verdict.positional);
    }
    assert!(positional_scores.len() > 40);

    let (start, ending) = (tabiya::Game::new(), common::game("4k3/pp6/8/8/8/8/PPP5/4K3 w - - 0 1"));
    for (game, thousandths) in [(start, [350, 290]), (ending, [270, 260])] {
        let Verdict { material, positional } = plain.judge(Scalar, game.position());
        let labels = [&mut plain, &mut wide].map(|teacher| teacher.centipawns(Scalar, game.position()));
        assert_eq!(labels, thousandths.map(|thousandths| (material + positional) * thousandths / 1000));
    }
}

#[test]
fn a_faulty_compressed_table_is_refused() {
    let (biases, zeros) = (table(&[0; WIDE], 2, true), table(&[0; 128], 2, true));
    let raw = |bytes: &[u8]| [b"COMPRESSED_LEB128", &(bytes.len() as u32).to_le_bytes()[..], bytes].concat();
    for (tables, cause) in [
        (biases[..100].to_vec(), "truncated"),
        (table(&[1 << 15], 2, true), "out of range"),
        (raw(&[0, 128]), "out of range"),
        (raw(&[128, 128, 128, 128, 128, 128, 1]), "out of range"),
        (zeros.clone(), "not the network"),
        ([&biases[..], &zeros, &zeros].concat(), "not the network"),
    ] {
        let error = read(&[header(), tables].concat()).err().unwrap();
        assert!(error.contains(cause), "{error}");
    }
}
