//! How a conversation ends, in a host's process and as a program. These run once for each protocol.

use std::sync::{Arc, Mutex, mpsc};

use tabiya::{ErrorKind, Protocol};

use super::{Answer, Dialogue, MATE_IN_ONE, PATIENCE, START};
use crate::{ANALYSE, GREETING, PING, PONG, go_commands, option_command, position_commands};

#[test]
fn at_the_end_of_input_a_search_runs_to_its_limit() {
    let dialogue = Dialogue::new();
    dialogue
        .set("Ponder", "1")
        .send(&position_commands(START, ""))
        .send(&go_commands(9))
        .protocol
        .end_input();
    let answer = Answer::of(&dialogue.rest());
    assert_eq!((answer.last().depth, answer.played()), (9, answer.last().moves[0].as_str()));
}

#[test]
fn the_end_of_input_and_quit_end_every_open_state() {
    for state in crate::OPEN_STATES {
        for quits in [false, true] {
            let dialogue = Dialogue::silent();
            dialogue.send(state);
            if quits {
                dialogue.send("quit");
            } else {
                dialogue.protocol.end_input();
            }
            dialogue.rest();
            assert!(dialogue.protocol.send(PING).is_err(), "{state}");
        }
    }
}

#[test]
fn quit_ends_a_long_search_and_nothing_after_it_is_heard() {
    let dialogue = Dialogue::new();
    dialogue.send(&go_commands(200)).until_depth(2);
    let _ = dialogue.protocol.send(&format!("quit\n{PING}"));
    assert!(!dialogue.rest().iter().any(|line| line == PONG));
}

#[test]
fn after_the_end_of_input_lines_are_refused_and_a_drop_still_ends_the_search() {
    let dialogue = Dialogue::new();
    dialogue.send(&go_commands(200)).protocol.end_input();
    assert!(dialogue.protocol.send(PING).unwrap_err().to_string().contains("has ended"));
}

#[test]
fn no_more_is_taken_while_64_mib_of_commands_wait() {
    let dialogue = Dialogue::new();
    let line = option_command("Seed", &"0".repeat(1_000_000));
    dialogue.send(&go_commands(200));
    assert_eq!((0..99).take_while(|_| dialogue.protocol.send(&line).is_ok()).count(), 68);
    assert_eq!(dialogue.protocol.send(PING).unwrap_err().kind(), ErrorKind::Busy);
}

#[test]
fn dropping_ends_a_search_and_frees_the_callback() {
    for command in [ANALYSE, &go_commands(200)] {
        let dialogue = Dialogue::new();
        dialogue.send(command).until_depth(2);
        let Dialogue { protocol, answers } = dialogue;
        drop(protocol);
        answers.try_iter().for_each(drop);
        assert_eq!(answers.try_recv(), Err(mpsc::TryRecvError::Disconnected));
    }
}

#[test]
fn the_callback_may_send_wait_and_drop() {
    let (slot, (alive, gone)) = (Arc::new(Mutex::new(None::<Protocol>)), mpsc::channel());
    let own_slot = Arc::clone(&slot);
    let output = move |line: &str| {
        let mut slot = own_slot.lock().unwrap();
        let protocol = slot.as_ref().expect("no line comes after the drop");
        if line == PONG {
            protocol.wait();
            protocol.send(ANALYSE).unwrap();
        } else if crate::read_thinking(line).is_some() {
            *slot = None;
            alive.send(()).unwrap();
        }
    };
    slot.lock().unwrap().insert(Protocol::new(output).unwrap()).send(PING).unwrap();
    assert_eq!(gone.recv_timeout(PATIENCE), Ok(()));
    assert_eq!(gone.recv_timeout(PATIENCE), Err(mpsc::RecvTimeoutError::Disconnected));
    assert!(!slot.is_poisoned());
}

#[test]
fn a_callback_that_panics_loses_only_its_line() {
    let (sender, answers) = mpsc::channel();
    let output = move |line: &str| {
        if crate::read_thinking(line).is_some() {
            std::panic::resume_unwind(Box::new("the host's fault"));
        }
        sender.send(line.to_string()).unwrap();
    };
    let dialogue = Dialogue { protocol: Protocol::new(output).unwrap(), answers };
    assert_eq!(dialogue.send(GREETING).search(MATE_IN_ONE, "", 3).played(), "a1a8");
}

#[test]
fn a_callback_that_panics_as_it_is_dropped_leaves_nobody_waiting() {
    struct Fragile;
    impl Drop for Fragile {
        fn drop(&mut self) {
            std::panic::resume_unwind(Box::new("the host's fault"));
        }
    }
    let fragile = Fragile;
    let protocol = Protocol::new(move |_| _ = std::hint::black_box(&fragile)).unwrap();
    protocol.send(&format!("{GREETING}\nquit")).unwrap();
    protocol.wait();
    assert!(protocol.has_ended());
}

#[test]
fn an_unknown_first_line_does_not_choose_the_protocol() {
    let dialogue = Dialogue::silent();
    assert!(dialogue.send("hello").until("")[0].contains("unknown command"));
    assert_eq!(dialogue.ask(GREETING), Dialogue::silent().ask(GREETING));
}

#[cfg(feature = "cli")]
mod program {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Child, Command, Stdio};

    use super::*;

    fn spawn() -> Child {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tabiya"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    fn run(input: &[u8]) -> Answer {
        let mut child = spawn();
        child.stdin.take().unwrap().write_all(input).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        Answer::of(&String::from_utf8(output.stdout).unwrap().lines().map(String::from).collect::<Vec<_>>())
    }

    fn script() -> String {
        [GREETING, &position_commands(START, "e2e4"), &go_commands(4)].join("\n")
    }

    #[test]
    fn a_script_reads_the_same_however_it_was_saved() {
        let clean = run(format!("{}\n", script()).as_bytes());
        assert_eq!((clean.errors.len(), clean.last().depth), (0, 4));
        let utf16 = format!("\u{feff}{}", script()).encode_utf16().flat_map(u16::to_le_bytes).collect();
        for input in [
            script().into_bytes(),
            format!("\u{feff}{}\r\n\u{1a}", script().replace('\n', "\r\n")).into_bytes(),
            script().replace('\n', "\r").into_bytes(),
            script().replace('\n', " \0\n\n\t").replace(' ', " \t").into_bytes(),
            script().replace('\n', "\u{200b}\n\u{feff}").into_bytes(),
            utf16,
        ] {
            assert_eq!(run(&input), clean, "{:?}", String::from_utf8_lossy(&input));
        }
    }

    #[test]
    fn bad_bytes_and_overlong_lines_cost_one_error_each() {
        let overlong = vec![b'x'; 3 * Protocol::MAX_LINE_BYTES];
        let lines = [GREETING.as_bytes(), b"caf\xe9 \xff\xfe", &overlong, script().as_bytes()].join(&b'\n');
        let answer = run(&lines);
        assert!(answer.errors.len() == 2 && answer.best_move.is_some(), "{answer:?}");
    }

    #[test]
    fn an_overlong_line_is_refused_before_it_ends() {
        let mut child = spawn();
        child.stdin.as_mut().unwrap().write_all(&vec![b'x'; Protocol::MAX_LINE_BYTES + 1]).unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        assert!(line.contains("longer than the limit"), "{line}");
        assert!(child.wait().unwrap().success());
    }

    #[test]
    fn a_script_that_runs_far_ahead_of_the_engine_loses_no_line() {
        let mut child = spawn();
        let mut input = child.stdin.take().unwrap();
        // Nobody reads the answers to the greetings yet, which holds the engine up.
        input.write_all(format!("{GREETING}\n").repeat(200).as_bytes()).unwrap();
        let line = option_command("Seed", &format!("{}\n", "x".repeat(1_000_000)));
        (0..67).for_each(|_| input.write_all(line.as_bytes()).unwrap());
        let writer = std::thread::spawn(move || input.write_all(line.repeat(5).as_bytes()).unwrap());
        std::thread::sleep(std::time::Duration::from_millis(200));
        let output = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
        writer.join().unwrap();
        assert_eq!(output.matches("option Seed: 'x").count(), 72);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn an_output_that_cannot_be_written_is_a_failure() {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_tabiya"));
        let mut child = command.stdin(Stdio::piped()).stdout(full).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(GREETING.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(output.stderr.starts_with(b"tabiya: cannot write"), "{output:?}");
    }

    #[test]
    fn no_input_is_a_clean_end() {
        assert_eq!(run(b""), Answer::of(&[]));
    }

    #[test]
    fn quit_and_a_closed_output_end_the_program_while_its_input_is_open() {
        for closes_output in [false, true] {
            let mut child = spawn();
            let (mut input, mut output) =
                (child.stdin.take().unwrap(), child.stdout.take().map(BufReader::new));
            writeln!(input, "{ANALYSE}").unwrap();
            output.as_mut().unwrap().read_line(&mut String::new()).unwrap();
            output.take_if(|_| closes_output);
            // With its output closed, the program may be gone already.
            let _ = writeln!(input, "{}", if closes_output { PING } else { "quit" });
            assert!(child.wait().unwrap().success());
        }
    }
}
