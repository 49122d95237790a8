//! `tabiya-lab datagen` and `fit-wins`, run as programs. Records are read as docs/lab.md lays them out.
#![cfg(all(feature = "lab", unix))]

mod lab_common;

use std::collections::HashSet;

use lab_common::Lab;

const HEADER: &[u8; 16] = b"TABIYAPD\x01\0\0\0\x20\0\0\0";
const SELF_PLAY: &str = "--depth 2 --option Evaluation=classical";
const BOOK_ONLY: &str = "--openings book --random-share 0 --chess960-share 0";

type Record = [u8; 32];

fn records(lab: &Lab, name: &str) -> Vec<Record> {
    let bytes = lab.read(name);
    let (records, rest) = bytes.strip_prefix(HEADER).unwrap().as_chunks();
    assert!(rest.is_empty());
    records.to_vec()
}

fn score(record: &Record) -> i16 {
    i16::from_le_bytes([record[24], record[25]])
}

/// Scores and results are both White's, so large scores go with wins for either colour.
fn assert_scores_foretell_results(records: &[Record]) {
    for (sign, win) in [(1, 2), (-1, 0)] {
        let ahead: Vec<_> = records.iter().filter(|record| sign * score(record) > 600).collect();
        let won = ahead.iter().filter(|record| record[26] == win).count();
        assert!(2 * won > ahead.len(), "{won} of {}", ahead.len());
    }
}

#[test]
fn self_play_depends_on_the_seed_and_not_on_the_threads() {
    let lab = Lab::new();
    for (name, flags) in [("one", "--threads 1"), ("three", "--threads 3"), ("other", "--seed 2")] {
        lab.run(&format!("datagen {name} --positions 1500 {SELF_PLAY} {flags}")).succeeds();
    }
    assert_eq!(records(&lab, "one").len(), 1500);
    assert_eq!(lab.read("one"), lab.read("three"));
    assert_ne!(lab.read("one"), lab.read("other"));
    assert_scores_foretell_results(&records(&lab, "one"));
}

#[test]
fn a_resumed_run_keeps_what_was_there_and_plays_new_games() {
    let lab = Lab::new();
    let command = |positions: usize| format!("datagen out --positions {positions} {SELF_PLAY}");
    lab.interrupt(&command(9_999_999), || lab.read("out").len() > 10_000).says("interrupted");
    let earlier = records(&lab, "out");
    lab.write("out", [lab.read("out"), b"half a record".to_vec()].concat());
    lab.run(&command(earlier.len() + 300)).succeeds().says("300 added");
    let all = records(&lab, "out");
    assert_eq!(all[..earlier.len()], earlier);
    assert!(all[earlier.len()..].iter().all(|record| !earlier.contains(record)));
    lab.run(&command(10)).succeeds().says(": 0 added");
    assert_eq!(records(&lab, "out"), all);
}

#[test]
fn an_interrupt_ends_an_endless_search() {
    let lab = Lab::new();
    let has_begun = || {
        std::thread::sleep(std::time::Duration::from_millis(200));
        lab.read("out") == HEADER
    };
    lab.interrupt("datagen out --positions 10 --depth 99 --threads 1", has_begun).says("interrupted");
}

#[test]
fn a_book_that_is_used_up_gives_no_game_twice() {
    let lab = Lab::new();
    lab.write("book", "k7/8/8/8/8/p7/P7/K7 w - - 92 60");
    let command = format!("datagen out --positions 99999 {SELF_PLAY} {BOOK_ONLY}");
    lab.run(&command).fails("used up");
    let first = records(&lab, "out");
    assert!(!first.is_empty());
    lab.run(&command).fails("used up");
    assert_eq!(records(&lab, "out"), first);
}

#[test]
fn further_lines_of_a_teacher_give_more_positions_a_game() {
    let lab = Lab::new();
    let games = [1, 3].map(|lines| {
        let command = format!(
            "datagen {lines} --positions 6000 --teacher ./tabiya --depth 2 --threads 1 --lines {lines}"
        );
        let text = lab.run(&command).succeeds().text;
        text.split_once(" from ").unwrap().1.split(' ').next().unwrap().parse::<u32>().unwrap()
    });
    assert!(3 * games[1] < 2 * games[0], "{games:?}");
    assert_scores_foretell_results(&records(&lab, "1"));
    assert!(records(&lab, "3").iter().collect::<HashSet<_>>().len() > 4800);
}

/// Writes a teacher that passes commands to the engine one search at a time, and so queues them,
/// until it has made `searches` and runs `then`.
fn queueing_teacher(lab: &Lab, searches: u32, then: &str) {
    let script = format!(
        r#"mkfifo in$$ out$$; ./tabiya <in$$ >out$$ & exec 3>in$$ 4<out$$; count=0
        relay() {{ while read -r reply <&4; do echo "$reply"; case $reply in $1*) return;; esac; done; }}
        while read -r line; do
            echo "$line" >>teacher.log; echo "$line" >&3
            case $line in
                uci) relay uciok;;
                isready) relay readyok;;
                go*) relay bestmove; count=$((count + 1)); [ $count = {searches} ] && {{ {then}; }};;
            esac
        done"#
    );
    lab.write("teacher", script);
}

#[test]
fn a_teacher_that_dies_or_falls_silent_loses_no_finished_game() {
    let lab = Lab::new();
    let command = |name| {
        format!("datagen {name} --teacher sh~teacher --depth 1 --threads 1 --interleave 4 --timeout 3")
    };
    for (name, then, cause) in [("dead", "exit", "crash"), ("silent", "cat 5>&1 >/dev/null", "hang")] {
        queueing_teacher(&lab, 600, then);
        lab.run(&(command(name) + " --positions 99999")).fails(cause).says("the teacher sh teacher failed");
    }
    let kept = records(&lab, "dead");
    assert!(kept.len() > 100);
    assert_eq!(records(&lab, "silent"), kept);
    queueing_teacher(&lab, 0, ":");
    lab.run(&(command("sound") + &format!(" --positions {}", kept.len()))).succeeds();
    assert_eq!(records(&lab, "sound"), kept);
    let log = lab.text("teacher.log");
    assert!(log.lines().filter(|line| line.starts_with("position")).all(|line| line.ends_with(" 0 1")));
}

#[test]
fn bad_input_is_named_and_nothing_is_overwritten() {
    let lab = Lab::new();
    lab.mock("cheat", "echo bestmove a1a1");
    lab.write("notes", "these are not positions");
    for (arguments, cause) in [
        ("notes --depth 1", "notes: not a Tabiya position file"),
        ("out", "--nodes"),
        ("out --depth 1 --option Colour=red", "Colour"),
        ("out --depth 1 --lines 2", "--teacher"),
        ("out --depth 1 --openings notes", "notes: line 1"),
        ("out --depth 1 --openings notes --random-share 95", "more than 100"),
        ("out --depth 1 --teacher ./missing", "cannot start ./missing"),
        ("out --depth 1 --teacher sh~cheat", "illegal move \"a1a1\""),
    ] {
        lab.run(&format!("datagen --positions 10 {arguments}")).fails(cause);
    }
    assert!(lab.text("cheat.log").contains("setoption name Hash value 2\n"));
    assert_eq!(lab.text("notes"), "these are not positions");
    let writer = std::fs::File::open(lab.path("out")).unwrap();
    writer.lock().unwrap();
    lab.run("datagen out --positions 10 --depth 1").fails("another program");
}

/// Bare kings, or the start position.
fn record(is_start: bool, score: i16, result: u8) -> Record {
    let mut record = [0; 32];
    if is_start {
        record[..8].copy_from_slice(&0xffff_0000_0000_ffff_u64.to_le_bytes());
        record[8..12].copy_from_slice(&[0x13, 0x42, 0x25, 0x31]);
        record[16..24].copy_from_slice(&[0x88, 0x88, 0x88, 0x88, 0x9b, 0xca, 0xad, 0xb9]);
    } else {
        (record[0], record[7], record[8]) = (1, 1, 0xd5);
    }
    record[24..26].copy_from_slice(&score.to_le_bytes());
    (record[26], record[29]) = (result, 64);
    record
}

#[test]
fn fit_wins_finds_the_model_that_made_the_results() {
    let (lab, mut random) = (Lab::new(), fastrand::Rng::with_seed(1));
    let [midpoints, spreads] = [[240.0, 150.0], [60.0, 110.0]];
    let made = (0..60_000).map(|index| {
        let (phase, score, lot) = (index % 2, 10 * random.i16(-60..=60), random.f64());
        let win = |score: i16| 1.0 / (1.0 + ((midpoints[phase] - f64::from(score)) / spreads[phase]).exp());
        record(phase == 1, score, u8::from(lot >= win(-score)) + u8::from(lot > 1.0 - win(score)))
    });
    lab.write("games", HEADER.iter().copied().chain(made.flatten()).collect::<Vec<u8>>());
    let text = lab.run("fit-wins games").succeeds().says("60000 positions").says("predicted / observed").text;
    let fitted =
        text.lines().next().unwrap().split(['[', ']', ',', ' ']).filter_map(|word| word.parse().ok());
    let errors: Vec<f64> =
        fitted.zip([midpoints, spreads].concat()).map(|(found, made): (f64, f64)| found - made).collect();
    assert!(errors.len() == 4 && errors.iter().all(|error| error.abs() < 6.0), "{text}");
}

#[test]
fn fit_wins_refuses_data_that_determines_nothing() {
    let lab = Lab::new();
    for (records, cause) in [
        (vec![], "needs positions"),
        (vec![record(true, 10, 1)], "needs positions"),
        (vec![record(true, 10, 1), record(true, 300, 2)], "do not determine"),
        (vec![record(true, 10, 1), [0; 32]], "games: record 2"),
    ] {
        lab.write("games", [HEADER, records.as_flattened()].concat());
        lab.run("fit-wins games").fails(cause);
    }
}
