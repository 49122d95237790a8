//! The Chess Engine Communication Protocol. The tests in `dialogue` run here too, through the words below.

mod common;
mod dialogue;

use common::{KIWIPETE, data_path, game};
use dialogue::{
    Answer, CASTLING_MATES, Dialogue, MATE_IN_ONE, MATED, NO_WHITE_KING, ONE_LEGAL_MOVE, STALEMATED, START,
    TWO_ROOKS_ON_A_WING, Thinking, count_starting,
};
use tabiya::{Engine, Game, Score};

const GREETING: &str = "xboard\nprotover 2";
const PING: &str = "ping 42";
const PONG: &str = "pong 42";
const NEW_GAME: &str = "new";
const ANALYSE: &str = "analyze";
const END_ANALYSIS: &str = "exit";
const OPEN_STATES: [&str; 7] = [
    "xboard",
    "analyze",
    "analyze\nexclude all",
    "edit\n#",
    "hard\nplayother",
    "hard\nsd 2\ngo\nping 1",
    "hint",
];
/// A time control under which only a command ends the thinking.
const ENDLESS: &str = "st 100000";
const KNIGHTS_OUT_AND_BACK: &str = "g1f3\ng8f6\nf3g1\nf6g8";
const NOTHING: [&str; 0] = [];

fn option_command(name: &str, value: &str) -> String {
    format!("option {name}={value}")
}

fn position_commands(fen: &str, moves: &str) -> String {
    let moves = moves.split_whitespace().flat_map(|mv| ["\nusermove ", mv]);
    format!("force\nsetboard {fen}{}", moves.collect::<String>())
}

fn go_commands(depth: u32) -> String {
    format!("post\nsd {depth}\ngo")
}

fn think(dialogue: &Dialogue, depth: u32) -> Vec<String> {
    dialogue.ask(&go_commands(depth))
}

fn is_error(line: &str) -> bool {
    ["Error (", "Illegal move", "tellusererror "].iter().any(|start| line.starts_with(start))
}

fn read_move(line: &str) -> Option<&str> {
    line.strip_prefix("move ")
}

fn read_thinking(line: &str) -> Option<Thinking> {
    let (fields, moves) = line.split_once('\t')?;
    let numbers = fields.split(' ').map(|field| field.parse().ok()).collect::<Option<Vec<i64>>>()?;
    let [depth, score, _, nodes, _, _, hits] = numbers[..] else { return None };
    let score = score as i32;
    Some(Thinking {
        depth: depth as u32,
        score: if score.abs() > 100_000 { Score::Mate(score % 100_000) } else { Score::Centipawns(score) },
        nodes: nodes as u64,
        tablebase_hits: hits as u64,
        moves: moves.trim_end_matches([' ', '!', '?']).split(' ').map(String::from).collect(),
    })
}

fn ask(commands: &str) -> Vec<String> {
    Dialogue::new().ask(commands)
}

fn answer_to(commands: &str) -> Answer {
    Answer::of(&ask(&format!("post\n{commands}")))
}

/// Asserts that the engine's position is `fen`, as far as a search can tell.
#[track_caller]
fn assert_position(commands: &str, fen: &str) {
    let all_moves = |setting_up: &str| {
        let dialogue = Dialogue::new();
        dialogue.ask(setting_up);
        Answer::of(&think(dialogue.send("force\noption Clear Hash\noption MultiPV=99"), 2))
    };
    assert_eq!(all_moves(commands), all_moves(&format!("setboard {fen}")));
}

#[test]
fn the_features_list_every_option_with_its_current_value() {
    let lines =
        Dialogue::silent().ask("xboard\nmemory 3\ncores 2\nhard\nprotover 3\naccepted ping\nrejected x");
    assert_eq!((lines[0].as_str(), lines.last().unwrap().as_str()), ("feature done=0", "feature done=1"));
    for option in Engine::new().unwrap().options() {
        assert_eq!(count_starting(&lines, &format!("feature option=\"{} -", option.name)), 1);
    }
    for part in ["Hash -spin 3 ", "Threads -spin 2 ", "Ponder -check 1", "-combo *auto /// ", "fischerandom"]
    {
        assert!(lines.iter().any(|line| line.contains(part)), "{part}");
    }
}

#[test]
fn any_command_of_the_protocol_chooses_it() {
    for first in ["new", "force", "post", "sd 2", "random"] {
        assert_eq!(Dialogue::silent().ask(first), NOTHING);
    }
    assert!(Dialogue::silent().send("e2e4\n?").until("")[0].starts_with("move "));
}

#[test]
fn moves_are_answered_unless_in_force_mode() {
    let dialogue = Dialogue::new();
    let moves_made = |commands| count_starting(&dialogue.ask(commands), "move ");
    assert_eq!(moves_made("new\nsd 2\nusermove e2e4"), 1);
    assert_eq!(moves_made("Ke2"), 1);
    assert_eq!(moves_made("new\nsd 2\nforce\ne2e4\ne7e5"), 0);
    assert_eq!(moves_made("playother"), 0);
    assert_eq!(moves_made("g1f3"), 1);
    assert_eq!(moves_made("go\ngo"), 2);
    assert_eq!(moves_made("new\nresult 1-0 {Black resigns}\ne2e4"), 0);
}

#[test]
fn errors_have_the_forms_of_the_specification() {
    assert_eq!(ask("force\ne2e4\nusermove e2e4"), ["Illegal move (ply 2): e2e4"]);
    assert_eq!(ask("setboard 4k3/P7/8/8/8/8/8/4K3 w\na7a8"), ["Illegal move (ply 1): a7a8"]);
    assert_eq!(ask("O-O\n@@@@"), ["Illegal move (ply 1): O-O", "Illegal move (ply 1): @@@@"]);
    assert_eq!(ask("fly away"), ["Error (unknown command): fly away"]);
    assert_eq!(ask("force\ne2e4\nremove"), ["Error (command not legal now): remove"]);
    for line in
        ["level 1 2 3 4", "level 0 x 0", "st", "st nan", "sd (", "time x", "egtpath nalimov /", "exclude e5"]
    {
        let lines = ask(line);
        let cause =
            lines[0].strip_prefix("Error (").and_then(|rest| rest.strip_suffix(&format!("): {line}")));
        assert!(lines.len() == 1 && cause.is_some_and(|cause| !cause.contains(['(', ')'])), "{lines:?}");
    }
}

#[test]
fn quoted_words_are_not_taken_for_the_engines_own() {
    let fatal = [
        "unknown host",
        "No remote directory",
        "not found",
        "No such file",
        "can't alloc",
        "Permission denied",
    ];
    let dialogue = Dialogue::new();
    for words in fatal.into_iter().chain(["offer a draw", "illegal move"]) {
        for command in ["say", "ping", "usermove", "sd", "option BookFile=", "egtpath syzygy"] {
            let lines = dialogue.ask(&format!("{command} {words}"));
            let is_inert = |line: &String| !line.contains(words) && !line.contains("No such file");
            assert!(!lines.is_empty() && lines.iter().all(is_inert), "{lines:?}");
        }
    }
}

#[test]
fn an_overlong_line_is_refused_in_its_turn_and_spoils_an_edit() {
    let (dialogue, padding) = (Dialogue::new(), " ".repeat(tabiya::Protocol::MAX_LINE_BYTES));
    assert!(dialogue.protocol.send(&format!("sd 7\ngo\nforce{padding}")).is_err());
    let lines = dialogue.ask("");
    assert!(matches!(&lines[..], [mv, error] if mv.starts_with("move ") && is_error(error)), "{lines:?}");
    assert!(dialogue.protocol.send(&format!("edit\nPa3{padding}\n.")).is_err());
    assert!(dialogue.ask("")[1].starts_with("tellusererror Illegal position"));
}

#[test]
fn a_refusal_holds_until_the_next_position() {
    for refused in [&format!("setboard {NO_WHITE_KING}"), "edit\n#\n.", "edit\nZz9\n.", "variant atomic"] {
        let dialogue = Dialogue::new();
        assert!(is_error(&dialogue.ask(refused)[0]));
        let lines = dialogue.ask("hard\ne2e4\nundo\nwhite\ngo\nhint\nbk\nplayother\nanalyze\nexit");
        assert!(lines.len() == 6 && lines.iter().all(|line| is_error(line)), "{lines:?}");
        Answer::of(&dialogue.ask("new\nsd 1\ne2e4")).played();
    }
}

#[test]
fn a_ping_waits_for_the_move_and_a_question_mark_hurries_it() {
    let lines = ask(&format!("{ENDLESS}\ngo\nping 1\n?\n?"));
    assert!(matches!(&lines[..], [mv, pong] if mv.starts_with("move ") && pong == "pong 1"), "{lines:?}");
}

#[test]
fn commands_that_stop_the_clocks_end_the_thinking_without_a_move() {
    for command in ["force", "new", "result * {unfinished}", &format!("setboard {KIWIPETE}"), "edit\n."] {
        assert_eq!(ask(&format!("{ENDLESS}\ngo\neasy\notim 5\n{command}")), NOTHING);
    }
}

#[test]
fn post_takes_effect_during_the_thinking() {
    let dialogue = Dialogue::new();
    dialogue.send(&format!("{ENDLESS}\ngo\npost")).until_depth(3);
    assert_eq!(count_starting(&dialogue.ask("nopost\n?"), "move "), 1);
    assert_eq!(dialogue.ask("sd 3\ngo").len(), 1);
}

#[test]
fn moves_are_taken_back() {
    assert_position("force\ne2e4\ne7e5\nundo\nundo", START);
    assert_position("sd 2\ne2e4\nremove", START);
    assert_eq!(count_starting(&ask("sd 2\ne2e4\nremove\nd2d4"), "move "), 2);
}

#[test]
fn edit_keeps_the_side_to_move_and_assumes_castling() {
    let pieces = "edit\n#\nKe1\nRh1\nPa2\nQd4\nxd4\nc\nKe8\nRa8\nRg8\n.";
    assert_position(pieces, "r3k1r1/8/8/8/8/8/P7/4K2R w Kq - 0 1");
    assert_position(&format!("force\na2a3\n{pieces}"), "r3k1r1/8/8/8/8/8/P7/4K2R b Kq - 0 1");
    assert_eq!(ask(&format!("variant fischerandom\nforce\na2a3\n{pieces}\nO-O")), NOTHING);
}

#[test]
fn white_and_black_set_the_side_to_move() {
    assert_position("black", &START.replace(" w ", " b "));
    let in_check = "force\ne2e4\nf7f6\nd1h5";
    assert_eq!(answer_to(&format!("{in_check}\nwhite\ntime 100\notim 100\nblack\ngo")).played(), "g7g6");
}

#[test]
fn every_time_control_gives_a_move() {
    for control in
        ["st 0.05", "st 0", "level 0 0:01 0.01", "level 40 0:02+5 0", "time 0", "time -300\notim -1"]
    {
        let answer = answer_to(&format!("{control}\ngo"));
        assert_eq!(answer.played(), answer.last().moves[0], "{control}");
    }
    for control in ["st 1e300", "level 99999999999 99999999999999999999:99 1e99", "nps 1\nlevel 1 1 1e99"] {
        assert_eq!(answer_to(&format!("{control}\nsd 1\ngo\ngo")).last().depth, 1, "{control}");
    }
}

#[test]
fn nodes_stand_for_time_and_show_how_the_clocks_are_read() {
    for (control, expected) in [
        ("nps 1\nst 5000", 5000),
        ("nps 10000\nst 0.5", 5000),
        ("nps 1000\nlevel 0 2:30 1", 150_000 / 31 + 1000),
        ("nps 1000\nlevel 0 2:30 1\ntime 31000", 11_000),
        ("nps 1000\nst 1\nlevel 4 0:30 0", 6000),
        ("nps 1000\nlevel 4 0:30 0\nforce\ne4\ne5\nd4\nd5", 10_000),
        ("nps 1000\nforce\ne4\ne5\nd4\nd5\nlevel 4 0:30 0", 6000),
        ("nps 1000\nlevel 1 0:10 0\ngo", 7500),
        ("level 1 0:10 0\ntime 1\nsd 1\nnew\nnps 1000", 5000),
    ] {
        let nodes = answer_to(&format!("{control}\ngo")).last().nodes;
        assert!(nodes.abs_diff(expected) <= expected / 100, "{control}: {nodes}");
    }
}

#[test]
fn the_end_of_a_game_is_announced() {
    let said = |fen: &str, commands: &str| ask(&format!("setboard {fen}\nsd 3\n{commands}"));
    assert_eq!(said(MATE_IN_ONE, "go"), ["move a1a8", "1-0 {White mates}"]);
    assert_eq!(said(MATED, "go"), ["1-0 {White mates}"]);
    assert_eq!(said(STALEMATED, "go"), ["1/2-1/2 {Stalemate}"]);
    assert_eq!(said(START, "force\nf3\ne5\ng4\nQh4"), ["0-1 {Black mates}"]);
    assert_eq!(said("7k/8/8/8/8/8/r7/K7 w - -", "a1a2"), ["1/2-1/2 {Insufficient material}"]);
    let repeating = format!("force\n{KNIGHTS_OUT_AND_BACK}\ng1f3\ng8f6\nf3g1\nplayother\nf6g8");
    assert_eq!(said(START, &repeating), ["1/2-1/2 {Draw by repetition}"]);
    let claim = ["offer draw", "move g1h2", "1/2-1/2 {Draw by fifty-move rule}"];
    assert_eq!(said(&ONE_LEGAL_MOVE.replace(" 0 1", " 99 80"), "go"), claim);
}

#[test]
fn a_game_may_be_entered_and_played_past_a_draw() {
    let lines = ask(&format!("force\n{KNIGHTS_OUT_AND_BACK}\n{KNIGHTS_OUT_AND_BACK}\nsd 2\ngo"));
    assert_eq!((count_starting(&lines, "move "), count_starting(&lines, "1/2")), (1, 0));
}

#[test]
fn a_draw_is_accepted_only_in_a_poor_position() {
    for (side, offers) in [("w", 0), ("b", 1)] {
        for commands in ["draw\ngo", "go\ndraw"] {
            let lines = ask(&format!("setboard 4k3/pppp4/8/8/8/8/PPPP4/3QK3 {side}\nsd 4\n{commands}"));
            assert_eq!(count_starting(&lines, "offer draw"), offers, "{side} {commands}");
        }
    }
}

/// A dialogue in which the engine was told to make White's first move now, the game, and what it said.
/// A search that is cut short just as a new move fails high expects no reply, so then a longer one is tried.
fn expecting_a_reply(mode: &str) -> (Dialogue, Game, Vec<String>) {
    let attempt = |depth| {
        let dialogue = Dialogue::new();
        let mut lines = dialogue.send(&format!("{mode}\npost\n{ENDLESS}\ngo")).until_depth(depth);
        lines.extend(dialogue.ask("?"));
        let (answer, mut game) = (Answer::of(&lines), Game::new());
        game.play_moves(answer.played()).unwrap();
        (answer.last().moves.len() > 1).then_some((dialogue, game, lines))
    };
    (4..12).find_map(attempt).unwrap()
}

/// The same with the engine pondering, and the reply that it has named.
fn pondering() -> (Dialogue, Game, String) {
    let (dialogue, game, lines) = expecting_a_reply("hard");
    (dialogue, game, lines.iter().find_map(|line| line.strip_prefix("Hint: ")).unwrap().into())
}

#[test]
fn a_ponder_hit_goes_on_with_the_same_search() {
    let (dialogue, mut game, reply) = pondering();
    game.play_moves(&reply).unwrap();
    let pondered = Answer::of(&dialogue.until_depth(2)).last().clone();
    game.parse_move(&pondered.moves[0]).unwrap();
    assert_eq!(count_starting(&dialogue.ask("?"), "move "), 0);
    let answer = Answer::of(&dialogue.send(&format!("{reply}\n?")).until("move "));
    assert!(answer.thinking.iter().all(|line| line.nodes >= pondered.nodes), "{answer:?}");
    game.parse_move(answer.played()).unwrap();
}

#[test]
fn pondering_that_is_turned_on_late_names_the_reply_before_its_first_line() {
    let (dialogue, mut game, _) = expecting_a_reply("easy");
    let lines = dialogue.send("hard").until_depth(1);
    game.play_moves(lines[0].strip_prefix("Hint: ").unwrap()).unwrap();
    game.play_moves(&Answer::of(&lines).last().moves.join(" ")).unwrap();
}

#[test]
fn another_reply_or_another_limit_starts_a_new_search() {
    for is_hit in [false, true] {
        let (dialogue, mut game, reply) = pondering();
        let reply = if is_hit {
            &reply
        } else if reply == "h7h5" {
            "a7a5"
        } else {
            "h7h5"
        };
        game.play_moves(reply).unwrap();
        let answer = Answer::of(&dialogue.send(&format!("sd 3\n{reply}")).until("move "));
        assert_eq!(answer.last().depth, 3);
        game.parse_move(answer.played()).unwrap();
    }
}

#[test]
fn a_ponder_search_that_has_reached_its_depth_moves_on_the_hit() {
    let dialogue = Dialogue::new();
    let hint = dialogue.ask("hard\nsd 4\ngo").pop().unwrap();
    Answer::of(&dialogue.ask(hint.strip_prefix("Hint: ").unwrap())).played();
}

#[test]
fn analysis_follows_the_board_and_never_moves() {
    let dialogue = Dialogue::new();
    for (commands, fen) in [
        ("analyze", START),
        (&format!("setboard {KIWIPETE}"), KIWIPETE),
        ("e1g1", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R4RK1 b kq -"),
        ("undo", KIWIPETE),
        ("edit\n#\nKa1\nQb1\nc\nKh8\n.", "7k/8/8/8/8/8/8/KQ6 w"),
        ("new", START),
    ] {
        // This passes over the last lines of the old position.
        dialogue.ask(commands);
        let answer = Answer::of(&dialogue.until_depth(2));
        assert!(answer.best_move.is_none() && answer.errors.is_empty(), "{answer:?}");
        game(fen).play_moves(&answer.last().moves.join(" ")).unwrap();
    }
    let status = dialogue.send(".").until("stat01: ").pop().unwrap();
    assert!(status.split(' ').count() == 6 && status.ends_with(" 20"), "{status}");
    dialogue.ask("exit");
    assert_eq!(dialogue.ask(".\ne2e4"), NOTHING);
}

#[test]
fn analysis_shows_several_lines_with_the_best_last() {
    let dialogue = Dialogue::new();
    dialogue.send(&format!("setboard {MATE_IN_ONE}\noption MultiPV=3\nanalyze"));
    let lines = Answer::of(&dialogue.until_line(|line| line.contains(" 100001 "))).thinking;
    assert_eq!((lines.len(), lines[2].moves[0].as_str()), (3, "a1a8"));
}

#[test]
fn moves_are_excluded_until_the_position_changes() {
    let dialogue = Dialogue::new();
    dialogue.send(&format!("setboard {MATE_IN_ONE}\nexclude all\nanalyze"));
    assert_eq!(dialogue.ask("."), ["stat01: 0 0 0 0 0"]);
    assert_eq!(Answer::of(&dialogue.send("include a1a2").until_depth(3)).last().moves[0], "a1a2");
    dialogue.ask("exit");
    assert_ne!(Answer::of(&dialogue.ask("include all\nexclude Ra8\nsd 3\ngo")).played(), "a1a8");
    assert_eq!(Answer::of(&dialogue.ask("undo\ngo")).played(), "a1a8");
}

#[test]
fn a_hint_is_a_good_move_for_the_side_to_move() {
    assert_eq!(ask(&format!("setboard {MATE_IN_ONE}\nhint")), ["Hint: a1a8"]);
    assert_eq!(ask(&format!("setboard {MATED}\nhint")), NOTHING);
    let answer = answer_to("sd 4\ngo");
    assert_eq!(ask("sd 4\ngo\nhint")[1], format!("Hint: {}", answer.last().moves[1]));
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn bk_lists_the_book_moves() {
    assert_eq!(ask("bk"), [" no book moves", ""]);
    let book = data_path("polyglot/performance.bin");
    assert_eq!(ask(&format!("option BookFile={}\nbk", book.display())).len(), 3 + 1);
    assert_eq!(count_starting(&ask(&format!("option BookFile={}\nbk", book.display())), " e4 33%"), 1);
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn egtpath_names_the_tablebases() {
    let lines = ask("egtpath syzygy /no/tables");
    assert!(
        lines[0].starts_with("# ") && lines[1] == "Error (refused): egtpath syzygy /no/tables",
        "{lines:?}"
    );
    assert_eq!(ask("rejected debug\negtpath syzygy /no/tables"), lines[1..]);
    let tables = data_path("syzygy/3-4");
    let commands = format!("egtpath syzygy {}\nsetboard 7k/8/8/8/8/8/P7/K7 w\nsd 3\ngo", tables.display());
    assert!(answer_to(&commands).last().tablebase_hits > 0);
}

#[test]
fn fischerandom_castles_with_letters_until_the_next_game() {
    let dialogue = Dialogue::new();
    dialogue.send("new\nvariant fischerandom");
    for fen in [CASTLING_MATES, &CASTLING_MATES.replace(" K ", " H ")] {
        let answer = dialogue.search(fen, "", 3);
        assert_eq!((answer.played(), answer.last().moves[0].as_str()), ("O-O", "O-O"));
    }
    assert!(is_error(&dialogue.ask(&position_commands(TWO_ROOKS_ON_A_WING, "O-O"))[0]));
    assert_eq!(dialogue.ask(&position_commands(&TWO_ROOKS_ON_A_WING.replace(" K ", " G "), "O-O")), NOTHING);
    assert!(is_error(&dialogue.send("new").ask(&position_commands(CASTLING_MATES, "O-O"))[0]));
}
