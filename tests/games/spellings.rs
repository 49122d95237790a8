//! PGN as people type it.

use tabiya::{Game, Reader};

use super::common;
use super::pgn::{GOOD, assert_survives_writing, move_text, only, read};

const ITALIAN: &str = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5";

#[track_caller]
fn assert_read_as(pairs: &[(&str, &str)]) {
    for (text, expected) in pairs {
        assert_eq!(move_text(&only(text)), *expected, "{text}");
        assert_survives_writing(&only(text));
    }
}

fn refusal(text: &str) -> String {
    read(text).remove(0).expect_err(text).to_string()
}

#[test]
fn a_variation_may_go_on_after_its_move() {
    for (text, expected) in [
        ("4. d3 (4... O-O)", "4. d3 (4. d3 O-O) *"),
        ("4. d3 ({or} ...O-O (4... d6)) Nc6", "4. d3 ({or} 4. d3 O-O (4... d6)) 4... Nc6 *"),
        ("4. d3 d6 (5. O-O)", "4. d3 d6 (4... d6 5. O-O) *"),
        ("24. d3 d6 (25. O-O)", "4. d3 d6 (4... d6 5. O-O) *"),
        ("4. d3 (Nc6 5. c3)", "4. d3 (4. d3 Nc6 5. c3) *"),
        ("4. d3 (4. O-O) (O-O) (4... Nc3)", "4. d3 (4. O-O) (4. O-O) (4. Nc3) *"),
        ("4. d3 d6 (4... O-O) (4. O-O)", "4. d3 d6 (4... O-O) (4... O-O) *"),
    ] {
        assert_read_as(&[(&format!("{ITALIAN} {text}"), &format!("{ITALIAN} {expected}"))]);
    }
    assert_read_as(&[("1. e4 e5 2. Nf3 (2... Nc6 3. Bb5)", "1. e4 e5 2. Nf3 (2. Nf3 Nc6 3. Bb5) *")]);
    assert!(refusal("1. e4 (1. e5)").contains("White's move 1: 'e5'"));
    assert!(refusal("1. e4 (1... Ke7)").contains("Black's move 1: 'Ke7'"));
}

#[test]
fn a_result_may_touch_its_move_and_have_any_dash() {
    assert_read_as(&[
        ("1. f3 e5 2. g4 Qh4#0-1", "1. f3 e5 2. g4 Qh4# 0-1"),
        ("1. e4 e5!1–0", "1. e4 e5 $1 1-0"),
        ("1. e4 e51/2-1/2", "1. e4 e5 1/2-1/2"),
        ("1. e4 e5 1 – 0", "1. e4 e5 1-0"),
        ("1. e4 e5 0\u{a0}—\u{a0}1", "1. e4 e5 0-1"),
        ("1. e4 e5 ½ – ½", "1. e4 e5 1/2-1/2"),
        ("1. e4 e5 1 : 0", "1. e4 e5 1-0"),
    ]);
}

#[test]
fn a_tag_may_lack_a_quote() {
    for tag in ["\"Club night]", "Club night\"]", "'Club night']"] {
        for gap in ["\n", " "] {
            let pgn = only(&format!("[Event {tag}{gap}[Site \"Hull [UK]]{gap}1. e4 *"));
            assert_eq!(
                pgn.tags().collect::<Vec<_>>(),
                [("Event", "Club night"), ("Site", "Hull [UK]")],
                "{tag}"
            );
        }
    }
    assert_eq!(only("[Event \"a] [b \"] *").tag("Event"), Some("a] [b "));
}

#[test]
fn a_forum_s_markup_is_passed_over() {
    for (open, close) in
        [("[pgn] ", " [/pgn]"), ("[PGN flip=1]", "[/PGN]"), ("```pgn\n", "\n```"), ("<pre>", "</pre>")]
    {
        assert_eq!(
            read(&format!("{open}1. c4 e5{close}{open}{GOOD}{close}")),
            [Ok(only("1. c4 e5")), Ok(only(GOOD))]
        );
    }
    assert_eq!(only("[Code \"a=b\"] *").tag("Code"), Some("a=b"));
}

#[test]
fn signs_become_glyphs() {
    assert_read_as(&[
        ("1. e4 e5 2. Nc3 D", "1. e4 e5 2. Nc3 $201 *"),
        ("1. e4 e5 2. Nc3 → Nc6→", "1. e4 e5 2. Nc3 $40 Nc6 $41 *"),
        ("1. e4!N e5 !N 2. Nf3N Nc6?!TN±", "1. e4 $1 $146 e5 $1 $146 2. Nf3 $146 Nc6 $6 $146 $16 *"),
        (
            "1. e4↑ e5 ⇆ 2. f4 =/∞ (⌓2. Nf3) exf4 (!?) +/−",
            "1. e4 $36 e5 $133 2. f4 $44 ($142 2. Nf3) 2... exf4 $5 $16 *",
        ),
        ("[FEN \"8/PP6/8/8/8/8/8/k6K w\"] a8N Ka2 b8(N)!N", "1. a8=N Ka2 2. b8=N $1 $146 *"),
    ]);
}

#[test]
fn en_passant_in_brackets_is_no_variation() {
    for mark in [" (e.p.)", "(ep)", " ( E.P. )", " e. p.", " ()", " (3.)"] {
        assert_read_as(&[(&format!("1. e4 a6 2. e5 d5 3. exd6{mark} e5"), "1. e4 a6 2. e5 d5 3. exd6 e5 *")]);
    }
}

#[test]
fn letters_may_have_any_case_where_one_move_fits() {
    assert_read_as(&[
        (
            "1. E4 E5 2. NF3 nc6 3. bb5 A6 4. BXC6 DXC6 5. E1G1",
            "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 5. O-O *",
        ),
        ("1. e4 d5 2. Exd5 B6 3. bc4", "1. e4 d5 2. exd5 b6 3. Bc4 *"),
    ]);
    let both = common::game("4k3/8/8/8/1P6/2p5/1P6/4BBK1 w");
    let san = |text| both.parse_move(text).and_then(|mv| both.san(mv));
    assert_eq!([san("bxc3"), san("Bxc3")], [Ok("bxc3".into()), Ok("Bxc3".into())]);
    for text in ["BXC3", "bb5"] {
        assert!(san(text).unwrap_err().to_string().contains("ambiguous"), "{text}");
    }
    assert!(common::game("4k3/8/8/8/8/2p5/1P6/6K1 w").parse_move("Bxc3").is_err());
}

#[test]
fn another_language_s_letters_are_named() {
    let pawn_could_capture = common::game("4k3/P7/8/4p3/3P4/8/8/4K3 w");
    for text in ["Sf3", "Cf3", "Lb5", "Txe1+", "Dxe5", "a8=D", "Фh5", "Крe2"] {
        let message = pawn_could_capture.parse_move(text).unwrap_err().to_string();
        assert!(message.contains("another language's piece letter"), "{message}");
    }
    assert!(refusal("1. Sf3 Sf6 *").contains("S is the knight in German"));
    assert!(Game::new().parse_move("Xf3").unwrap_err().to_string().contains("is not a move"));
}

#[test]
fn the_moves_before_a_fault_can_be_had() {
    let game = common::random_game(2, 58);
    let moves = Game::new().format_line(game.moves(), tabiya::Notation::NumberedSan).unwrap();
    let text = format!("[White \"A\"]\n{moves} {{fine}} 30. Ka9 Ka8 *\n\n[FEN \"x\"] *\n{GOOD}");
    let mut reader = Reader::new(text.as_bytes());
    assert!(reader.next_pgn().unwrap().unwrap_err().to_string().contains("White's move 30"));
    let partial = reader.take_partial_pgn().unwrap();
    assert_eq!((partial.game(), partial.tag("White"), partial.items().len()), (game, Some("A"), 59));
    assert!(reader.next_pgn().unwrap().is_err() && reader.take_partial_pgn().is_none());
    assert!(reader.next_pgn().unwrap().is_ok() && reader.take_partial_pgn().is_none());
}
