//! `tabiya-lab match`, run as a program.
#![cfg(all(feature = "lab", unix))]

mod lab_common;

use lab_common::Lab;
use tabiya::{Game, Rules};

const MATE_IN_ONE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - -";
const MOCK_MATCH: &str = "match sh~first sh~mater --openings book --jobs 1";

/// A lab with a book of mates in one, an engine that finds the mate, and a first engine.
fn lab_with_mocks(first_on_go: &str, openings: usize) -> Lab {
    let lab = Lab::new();
    lab.write("book", format!("{MATE_IN_ONE}\n").repeat(openings));
    lab.mock("mater", "echo bestmove a1a8");
    lab.mock("first", first_on_go);
    lab
}

fn tag<'a>(tags: &'a str, name: &str) -> Option<&'a str> {
    tags.lines().find_map(|line| line.strip_prefix(&format!("[{name} \""))?.strip_suffix("\"]"))
}

/// The tags and the replayed game of each record.
fn replay(pgn: &str, rules: Rules) -> Vec<(String, Game)> {
    let sections: Vec<&str> = pgn.split("\n\n").collect();
    let games = sections.as_chunks().0.iter().map(|[tags, moves]| {
        let mut game = Game::from_fen(tag(tags, "FEN").unwrap(), rules).unwrap();
        game.play_moves(moves.strip_suffix(tag(tags, "Result").unwrap()).unwrap()).unwrap();
        (tags.to_string(), game)
    });
    games.collect()
}

#[test]
fn an_engine_is_level_with_itself_and_the_pgn_replays() {
    let lab = Lab::new();
    lab.run("match ./tabiya ./tabiya --nodes 100 --pairs 2 --chess960 --play-out --pgn games")
        .succeeds()
        .says("[0, 0, 2, 0, 0]");
    let games = replay(&lab.text("games"), Rules::CHESS960);
    assert_eq!(games.len(), 4);
    assert_eq!(games[0].1, games[1].1);
    assert_ne!(games[0].1, games[2].1);
    assert!(
        games.iter().all(|(tags, game)| game.outcome().is_some() && tag(tags, "Variant") == Some("Chess960"))
    );
}

#[test]
fn more_search_wins() {
    let arguments = "match ./tabiya ./tabiya --nodes 2000 --second-depth 1 --pairs 4 --at-least 100";
    Lab::new().run(arguments).succeeds().says("faults 0:0");
}

#[test]
fn an_interrupted_match_ends_as_an_unbroken_one_does() {
    let lab = Lab::new();
    let command = |rest| format!("match ./tabiya ./tabiya --depth 2 --second-depth 1 {rest}");
    lab.interrupt(&command("--pairs 9999 --state state --pgn broken"), || !lab.read("broken").is_empty())
        .says("interrupted");
    let pairs = lab.text("broken").matches("[Event").count() / 2 + 2;
    let resumed = lab.run(&(command("--state state --pgn broken") + &format!(" --pairs {pairs}"))).succeeds();
    let unbroken = lab.run(&(command("--jobs 1 --pgn unbroken") + &format!(" --pairs {pairs}"))).succeeds();
    assert_eq!(resumed.text, unbroken.text);
    assert_eq!(lab.text("broken").replace("\n\n\n", "\n\n"), lab.text("unbroken"));
}

#[test]
fn each_kind_of_fault_forfeits_and_the_engine_is_restarted() {
    for (on_go, limit, counts) in [
        ("exit", "--nodes 1", "crashes 2, illegal moves 0, time losses 0, hangs 0"),
        ("echo bestmove a1b2", "--nodes 1", "crashes 0, illegal moves 2, time losses 0, hangs 0"),
        ("echo bestmove", "--nodes 1", "crashes 0, illegal moves 2, time losses 0, hangs 0"),
        (":", "--tc 0.01 --second-nodes 1", "crashes 0, illegal moves 0, time losses 2, hangs 0"),
        (":", "--nodes 1 --timeout 1.5", "crashes 0, illegal moves 0, time losses 0, hangs 2"),
    ] {
        let lab = lab_with_mocks(on_go, 2);
        lab.run(&format!("{MOCK_MATCH} {limit}"))
            .fails("had faults")
            .says(counts)
            .says("+0 =0 -4  faults 2:0");
        assert_eq!(lab.text("first.log").lines().filter(|&line| line == "uci").count(), 3);
    }
}

#[test]
fn each_side_gets_its_own_limit_and_options() {
    let lab = lab_with_mocks("echo bestmove a1a8", 1);
    lab.run("match sh~first,hash=3 sh~mater --openings book --tc 50+0.5 --second-tc 70").succeeds();
    let (first, second) = (lab.text("first.log"), lab.text("mater.log"));
    assert!(first.contains("go wtime 50000 btime 70000 winc 500 binc 0\n"), "{first}");
    assert!(second.contains("go wtime 70000 btime 50000 winc 0 binc 500\n"), "{second}");
    assert!(
        first.contains("name Hash value 3\n") && !first.contains("value 16") && second.contains("value 16")
    );
}

#[test]
fn agreed_scores_end_a_game_unless_it_is_played_out() {
    let lab = Lab::new();
    lab.write("book", "4k3/p7/8/8/8/8/P7/4K3 w - -");
    let tours = "e1d1 e8d8 d1c1 d8c8 c1b1 c8b8 b1a1 b8a8 a1b1 a8b8 b1a1 b8a8 a1b1 a8b8";
    // White always claims to be winning, and Black to be losing. The line's length gives the ply.
    let on_position = format!(
        "ply=$(tail -n2 \"$0.log\" | head -n1 | cut -s -d' ' -f10- | wc -w); set -- {tours}; shift $ply; \
         echo info score cp $((900 - ply % 2 * 1800)); echo info string score cp 0; echo bestmove $1"
    );
    ["one", "two"].into_iter().for_each(|name| lab.mock(name, &on_position));
    for (flags, file, result, plies) in [("", "short", "1-0", 8), (" --play-out", "long", "1/2-1/2", 14)] {
        lab.run(&format!("match sh~one sh~two --openings book --nodes 1 --pgn {file}{flags}")).succeeds();
        let (tags, game) = &replay(&lab.text(file), Rules::STANDARD)[0];
        assert_eq!((tag(tags, "Result"), game.moves().len()), (Some(result), plies));
    }
}

#[test]
fn the_statistics_match_figures_computed_elsewhere() {
    let lab = lab_with_mocks("echo bestmove a1a8", 1);
    let command = format!("{MOCK_MATCH} --state state --sprt 0 10");
    lab.run(&command).fails("undecided");
    let mut state: serde_json::Value = serde_json::from_str(&lab.text("state")).unwrap();
    state["tally"]["pentanomial"] = serde_json::json!([3, 20, 41, 29, 7]);
    lab.write("state", state.to_string());
    lab.run(&command).says("Elo +30 [-3, +63]").says("LLR +0.88 (±2.94)");
}

#[test]
fn the_sprt_stops_at_either_bound() {
    let lab = lab_with_mocks("echo bestmove a1a8", 200);
    lab.run(&format!("{MOCK_MATCH} --sprt 0 100")).fails("the SPRT failed").says("[0, 0, 12, 0, 0]");
    lab.run(&format!("{MOCK_MATCH} --sprt -100 0")).succeeds().says("[0, 0, 12, 0, 0]");
}

#[test]
fn a_state_file_that_does_not_fit_is_refused_and_kept() {
    let lab = lab_with_mocks("echo bestmove a1a8", 1);
    let command = format!("{MOCK_MATCH} --state state --nodes 5");
    lab.run(&command).succeeds();
    let state = lab.text("state");
    lab.run(&format!("{command}0")).fails("was `nodes 5` and is now `nodes 50`");
    for (contents, cause) in [
        (state.replace("\"version\": 1", "\"version\": 2"), "version 2"),
        (state.replace("pentanomial", "other"), "damaged"),
        ("my notes".into(), "not the state file"),
    ] {
        lab.write("state", &contents);
        lab.run(&command).fails(cause);
        assert_eq!(lab.text("state"), contents);
    }
    lab.write("state", state);
    lab.write("book", MATE_IN_ONE.replace("R3K3", "R4K2"));
    lab.run(&command).fails("openings");
}

#[test]
fn games_go_into_no_file_of_another_kind() {
    let lab = lab_with_mocks("echo bestmove a1a8", 1);
    lab.run(&format!("{MOCK_MATCH} --pgn book")).fails("does not begin with a game");
    assert_eq!(lab.text("book"), format!("{MATE_IN_ONE}\n"));
    lab.run(&format!("{MOCK_MATCH} --pgn both --state both")).fails("does not begin with a game");
}

#[test]
fn saving_the_state_keeps_a_link_and_other_files() {
    let lab = lab_with_mocks("echo bestmove a1a8", 1);
    lab.write("real", "");
    lab.write("state.part", "my notes");
    std::os::unix::fs::symlink("real", lab.path("state")).unwrap();
    lab.run(&format!("{MOCK_MATCH} --state state")).succeeds();
    assert!(lab.text("real").contains("tabiya-match") && lab.text("state.part") == "my notes");
}

#[test]
fn a_closed_pipe_does_not_change_the_verdict() {
    let lab = lab_with_mocks("echo bestmove a1a8", 1);
    lab.run_unheard(MOCK_MATCH).succeeds();
    lab.run_unheard(&format!("{MOCK_MATCH} --at-least 50")).fails("below +50");
}

#[test]
fn names_stay_text_in_the_pgn() {
    let lab = lab_with_mocks("echo bestmove a1a8", 1);
    lab.run(r#"match sh~first~"a\]" sh~mater --openings book --pgn games"#).succeeds();
    assert_eq!(tag(&lab.text("games"), "White"), Some(r#"sh first \"a\\]\""#));
}

#[test]
fn openings_read_the_same_however_they_were_saved() {
    let lab = lab_with_mocks("echo bestmove a1a8", 1);
    let text =
        format!("\u{feff}# café\r\n\r\n{MATE_IN_ONE} id \"x\";\r\n  {MATE_IN_ONE} 3 40\r{MATE_IN_ONE}\0\x1a");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let latin1 = text.chars().skip(1).map(|symbol| symbol as u8).collect();
    for book in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), latin1, text.clone().into_bytes()] {
        lab.write("book", book);
        lab.run(MOCK_MATCH).succeeds().says("[0, 0, 3, 0, 0]");
    }
}

#[test]
fn bad_input_is_named() {
    let lab = lab_with_mocks("echo bestmove a1a8", 1);
    for (arguments, cause) in [
        ("./missing sh~mater", "cannot start ./missing"),
        ("true sh~mater", "does not answer `uci`"),
        ("sh~first,Colour=red sh~mater", "no option Colour"),
        ("./tabiya,Hash=lots sh~mater", "refuses an option"),
        ("sh~first,Hash sh~mater", "not NAME=VALUE"),
        ("sh~first,Hash=1\nquit sh~mater", "control character"),
        ("a b --tc 40/60", "SECONDS+INCREMENT"),
        ("a b --tc inf", "SECONDS+INCREMENT"),
        ("a b --sprt 5 0", "lower Elo first"),
        ("a b --pgn no/such/folder", "no/such/folder"),
    ] {
        lab.run(&format!("match {arguments}")).fails(cause);
    }
    for (book, cause) in [
        ("\n".into(), "book: there are no positions"),
        (format!("{MATE_IN_ONE}\n\n8/8 w"), "book: line 3"),
        ("R5k1/5ppp/8/8/8/8/8/4K3 b - -".into(), "already over"),
        ("1r2k3/8/8/8/8/8/8/1R2K3 w Qq -".into(), "--chess960"),
    ] {
        lab.write("book", book);
        lab.run(MOCK_MATCH).fails(cause);
    }
}
