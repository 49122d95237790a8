//! The EPD reader.

use tabiya::{Epd, ErrorKind, Reader, Result, Rules};

use super::{Trickle, common, files_under, saved_forms};

const FIELDS: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w Q -";

fn read(mut reader: Reader) -> Vec<Result<Epd>> {
    std::iter::from_fn(|| reader.next_epd(Rules::STANDARD)).collect()
}

fn record(operations: &str) -> Epd {
    Epd::parse(&format!("{FIELDS} {operations}"), Rules::STANDARD).unwrap()
}

fn san(record: &Epd, opcode: &str) -> Vec<String> {
    record.moves(opcode).unwrap().into_iter().map(|mv| record.game().san(mv).unwrap()).collect()
}

#[test]
fn operations_are_read_as_people_write_them() {
    for operations in [
        r#"bm Ra8# O-O-O; id "a; b";"#,
        r#"0 1 bm Ra1-a8, 0-0-0;id "a; b""#,
        r#"; bm Ra8 + e1c1 ; - id "a; b";"#,
        r#"- BM 1.Ra8! or O-O-O id "a; b"#,
        "bm Ra8;\tbm O-O-O; id “a; b”;,,",
    ] {
        let record = record(operations);
        assert_eq!(record.game().fen(), format!("{FIELDS} 0 1"));
        assert_eq!(san(&record, "bm"), ["Ra8#", "O-O-O"], "{operations}");
        assert_eq!(record.operand("id"), Some("a; b"), "{operations}");
    }
    let cell = Epd::parse(&format!(r#""{FIELDS} id ""x"";",,"#), Rules::STANDARD).unwrap();
    assert_eq!(cell, record("id x"));
    assert_eq!(
        record(r#"c0 "a \"b\" \\"; noop"#).operations().collect::<Vec<_>>(),
        [("c0", r#"a "b" \"#), ("noop", "")]
    );
}

#[test]
fn a_string_may_end_in_a_backslash() {
    for rest in ["", " id x;", r#" id "x";"#, r#" c1 "y\" ;"#] {
        let record = record(&format!(r#"c0 "C:\games\"; bm Ra8;{rest}"#));
        assert_eq!(record.operand("c0"), Some(r"C:\games\"), "{rest}");
        assert_eq!(san(&record, "bm"), ["Ra8#"], "{rest}");
    }
    assert_eq!(record(r#"c0 "a \"b\"; c"; noop"#).operand("c0"), Some(r#"a "b"; c"#));
}

#[test]
fn operands_have_their_meaning() {
    assert_eq!(record("hmvc 7; fmvn 30;").game().fen(), format!("{FIELDS} 7 30"));
    assert_eq!(record("pv Ra7 h6 Ra8+;").moves("pv").unwrap().len(), 3);
    assert_eq!(
        ["dm 2", "bm #-3", "bm Ra8#"].map(|text| record(text).mate().unwrap()),
        [Some(2), Some(-3), None]
    );
    assert!(san(&record("bm #1"), "bm").is_empty());
    assert!(record("dm soon").mate().unwrap_err().to_string().contains("'soon'"));
    assert!(
        record("am Rb8").moves("am").unwrap_err().to_string().contains("'am': 'Rb8' is not a legal move")
    );
    let shuffled = "1rbbnnkr/pppppppp/8/8/8/8/PPPPPPPP/QRBB1NKR w KQkq -";
    assert!(Epd::parse(shuffled, Rules::STANDARD).unwrap().game().is_chess960());
    let stale = "r4rk1/8/8/8/8/8/8/R4RK1 w KQkq -";
    assert!(Epd::parse(stale, Rules::STANDARD).unwrap().game().fen().ends_with(" w - - 0 1"));
}

#[test]
fn a_record_may_have_as_many_words_as_the_limit_and_no_more() {
    let most: String = (0..32_768).rev().map(|number| format!("Op{number} {number};")).collect();
    let full = record(&most);
    assert_eq!(full.operations().len(), 32_768);
    assert!(full.operations().all(|(opcode, operand)| full.operand(&opcode.to_lowercase()) == Some(operand)));
    let records = read(Reader::new(format!("{FIELDS} {most} noop\n{FIELDS}").as_bytes()));
    assert!(matches!(&records[..], [Err(error), Ok(_)] if error.to_string().contains("65,536 words")));
    let long = format!("{FIELDS} c0 {}\n{FIELDS}", "a".repeat(16 << 20));
    let records = read(Reader::new(long.as_bytes()));
    assert!(matches!(&records[..], [Err(error), Ok(_)] if error.to_string().contains("16 MiB")));
}

#[test]
fn a_broken_record_is_named_however_the_file_was_saved() {
    let text = format!("# title\n\n{FIELDS} id \"café\";\0\n8/8 w\n{FIELDS} 3 4\x1a");
    for bytes in saved_forms(&text) {
        for records in [read(Reader::new(&bytes[..])), read(Reader::new(Trickle(&bytes)))] {
            let [Ok(first), Err(error), Ok(last)] = &records[..] else { panic!("{records:?}") };
            assert_eq!((first, last), (&record("id café"), &record("3 4")));
            assert_eq!(error.kind(), ErrorKind::InvalidData);
            assert!(error.to_string().starts_with("line 4: the FEN's board"), "{error}");
        }
    }
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn every_public_record_is_read() {
    let root = common::data_path(".");
    let files = files_under(&root, "epd");
    assert!(files.len() >= 20);
    for path in files {
        let records = read(Reader::open(&path).unwrap());
        let text = std::fs::read(&path).unwrap();
        assert_eq!(
            records.len(),
            text.split(|&byte| byte == b'\n').filter(|line| line.contains(&b'/')).count()
        );
        for record in records {
            let answers = record.and_then(|record| {
                let moves = record.moves("bm")?.len() + record.moves("pv")?.len();
                record.moves("am")?;
                Ok(record.operand("bm").is_none() || moves > 0 || record.mate()?.is_some())
            });
            assert_eq!(answers, Ok(true), "{}", path.display());
        }
    }
}
