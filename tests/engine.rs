//! The engine's options, and the life of a search.

mod common;

use std::sync::{Arc, mpsc};
use std::time::Duration;

use common::game;
use tabiya::{Clock, Engine, ErrorKind, Event, Game, Limits, OptionKind, Outcome};

const A_MOMENT: Duration = Duration::from_millis(30);

fn limits(change: impl FnOnce(&mut Limits)) -> Limits {
    let mut limits = Limits::default();
    change(&mut limits);
    limits
}

#[test]
fn a_refused_option_keeps_its_value() {
    let engine = Engine::new().unwrap();
    engine.set_option("hash", " 2 ").unwrap();
    let before = engine.options();
    for (name, value, kind) in [
        ("Hash", "abc", ErrorKind::InvalidArgument),
        ("Hash", "0", ErrorKind::InvalidArgument),
        ("Hash", "1048576", ErrorKind::OutOfResources),
        ("Threads", "-1", ErrorKind::InvalidArgument),
        ("Ponder", "perhaps", ErrorKind::InvalidArgument),
        ("Cpu", if cfg!(target_arch = "x86_64") { "neon" } else { "sse2" }, ErrorKind::InvalidArgument),
        ("EvalFile", "no such file", ErrorKind::Io),
        ("EvalFile", "Cargo.toml", ErrorKind::InvalidData),
        ("SyzygyPath", "no such directory", ErrorKind::Io),
        ("Contempt", "1", ErrorKind::UnknownOption),
    ] {
        let error = engine.set_option(name, value).unwrap_err();
        assert_eq!((error.kind(), error.to_string().contains(name)), (kind, true), "{error}");
    }
    assert_eq!(engine.options(), before);
    assert_eq!(engine.option("Hash").unwrap().value, "2");
    assert!(engine.search(&Game::new(), &Limits::depth(3)).unwrap().best_move().is_some());
}

#[test]
fn every_option_takes_its_listed_default() {
    let engine = Engine::new().unwrap();
    for option in engine.options().into_iter().filter(|option| option.kind != OptionKind::Button) {
        engine.set_option(option.name, option.default).unwrap();
        assert_eq!(engine.option(option.name), Ok(option));
    }
}

#[test]
#[cfg(feature = "network")]
fn a_damaged_network_leaves_the_old_one() {
    let (engine, position) = (Engine::new().unwrap(), game(common::KIWIPETE));
    let (bytes, before) = (std::fs::read("networks/default.nnue").unwrap(), engine.evaluate(&position));
    assert_eq!(engine.load_network(&bytes[..1000]).unwrap_err().kind(), ErrorKind::InvalidData);
    assert_eq!(engine.evaluate(&position), before);
    engine.load_network(&bytes).unwrap();
    assert_eq!(engine.evaluate(&position), before);
    engine.set_option("Evaluation", "classical").unwrap();
    assert_ne!(engine.evaluate(&position), before);
}

#[test]
fn a_finished_game_has_an_outcome_and_no_move() {
    let engine = Engine::new().unwrap();
    for (fen, outcome) in
        [("7k/6Q1/6K1/8/8/8/8/8 b", Outcome::Checkmate), ("7k/5Q2/8/8/8/8/8/K7 b", Outcome::Stalemate)]
    {
        let report = engine.search(&game(fen), &Limits::default()).unwrap();
        assert_eq!((report.best_move(), report.outcome), (None, Some(outcome)));
    }
}

#[test]
fn no_time_still_gives_a_move() {
    let engine = Engine::new().unwrap();
    for limits in [
        Limits::move_time(Duration::ZERO),
        Limits::nodes(0),
        Limits::depth(0),
        limits(|l| l.clock = Some(Clock::default())),
    ] {
        let report = engine.search(&Game::new(), &limits).unwrap();
        assert!(report.best_move().is_some() && report.nodes < 3_000, "{report:?}");
    }
}

#[test]
fn an_infinite_or_pondering_search_holds_its_result() {
    let (engine, mate_in_one) = (Engine::new().unwrap(), game("7k/8/6K1/8/8/8/8/R7 w"));
    let search = engine.start(&mate_in_one, &limits(|l| (l.infinite, l.depth) = (true, Some(2)))).unwrap();
    search.ponder_hit();
    assert_eq!(search.wait_timeout(A_MOMENT), Ok(None));
    assert_eq!(engine.set_option("Hash", "1").unwrap_err().kind(), ErrorKind::Busy);
    assert_eq!(engine.start(&mate_in_one, &Limits::depth(1)).err().unwrap().kind(), ErrorKind::Busy);
    search.stop();
    assert!(search.wait().unwrap().is_final);

    let pondering = engine
        .start(&Game::new(), &limits(|l| (l.ponder, l.clock) = (true, Some(Clock::default()))))
        .unwrap();
    search.stop();
    assert_eq!(pondering.wait_timeout(A_MOMENT), Ok(None));
    pondering.ponder_hit();
    assert_eq!(pondering.wait().unwrap().search_id, search.id() + 1);
}

#[test]
fn every_search_ends_in_one_result() {
    let (engine, (sender, results)) = (Engine::new().unwrap(), mpsc::channel());
    for round in 0..200 {
        engine.set_option("Threads", &(1 + round % 3).to_string()).unwrap();
        let sender = sender.clone();
        let observer = move |event: Event| {
            if let Event::Finished(result) = event {
                sender.send(result.as_ref().unwrap().search_id).unwrap();
            }
        };
        let search = engine.start_observed(&Game::new(), &Limits::default(), observer).unwrap();
        engine.stop();
        search.wait().unwrap();
    }
    assert_eq!(results.try_iter().collect::<Vec<_>>(), (1..=200).collect::<Vec<_>>());
}

#[test]
fn an_observer_may_stop_but_not_wait() {
    let (engine, (sender, refusals)) = (Arc::new(Engine::new().unwrap()), mpsc::channel());
    let own = Arc::clone(&engine);
    let observer = move |_: Event| {
        sender.send(own.latest_search().unwrap().wait().unwrap_err().kind()).unwrap();
        own.stop();
    };
    let search = engine.start_observed(&Game::new(), &Limits::default(), observer).unwrap();
    // The observer now holds the last reference, so the engine is dropped on its own thread.
    drop(engine);
    assert!(search.wait().unwrap().best_move().is_some());
    assert_eq!(refusals.iter().next(), Some(ErrorKind::Busy));
}

#[test]
fn a_panic_in_a_search_is_an_error_and_the_engine_lives() {
    let engine = Engine::new().unwrap();
    engine.set_option("Threads", "2").unwrap();
    let search = engine.start_observed(&Game::new(), &Limits::default(), |_| panic!("on purpose")).unwrap();
    assert_eq!(search.wait().unwrap_err().kind(), ErrorKind::Internal);
    assert!(engine.search(&Game::new(), &Limits::depth(5)).unwrap().best_move().is_some());
}

#[cfg(unix)]
#[test]
fn a_forked_child_gets_errors_and_drops_harmlessly() {
    let (engine, protocol) = (Engine::new().unwrap(), tabiya::Protocol::new(|_| {}).unwrap());
    let search = engine.start(&Game::new(), &limits(|l| l.infinite = true)).unwrap();
    // SAFETY: the child uses only the library and the allocator, and ends without unwinding.
    if unsafe { libc::fork() } == 0 {
        // SAFETY: it has no preconditions.
        unsafe { libc::alarm(60) };
        engine.stop();
        search.stop();
        protocol.end_input();
        protocol.wait();
        let errors = [engine.reset().err(), search.wait().err(), protocol.send("isready").err()];
        let is_refused =
            errors.iter().all(|e| e.as_ref().is_some_and(|e| e.kind() == ErrorKind::InvalidArgument));
        let has_ended = !search.is_running() && protocol.has_ended() && engine.latest_search().is_none();
        drop((engine, search, protocol));
        // SAFETY: it has no preconditions.
        unsafe { libc::_exit(i32::from(!(is_refused && has_ended))) };
    }
    let mut status = -1;
    // SAFETY: `status` is a place for an integer.
    assert!(unsafe { libc::wait(&mut status) } > 0);
    assert!(status == 0 && search.is_running(), "{status}");
}

#[test]
fn dropping_an_engine_ends_its_search() {
    let search = Engine::new().unwrap().start(&Game::new(), &limits(|l| l.infinite = true)).unwrap();
    assert!(search.poll().unwrap().unwrap().is_final);
}
