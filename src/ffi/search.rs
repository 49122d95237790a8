//! Searches, blocking and in the background.

use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::time::Duration;

use super::engine::tabiya_engine;
use super::game::tabiya_game;
use super::library::{TABIYA_ERROR_TIMEOUT, tabiya_status};
use super::limits::{read_limits, tabiya_limits};
use super::pointers::*;
use super::report::tabiya_report;
use crate::engine::{Event, Search};
use crate::error::ErrorKind;

/// One search, running or finished. It ends in exactly one result, which stays with this handle,
/// and nothing that is done through the handle touches another search.
pub struct tabiya_search(Search);

/// A timeout that never runs out, as does any other below zero.
#[allow(dead_code, reason = "only C uses it")]
pub const TABIYA_FOREVER: i64 = -1;

/// Hears of a search's progress and then, exactly once, of its result (`is_final`). The report
/// lasts until the callback returns; tabiya_report_clone keeps it.
///
/// It runs on the engine's main thread, which does not search meanwhile, and perhaps before the
/// call that started the search has returned. It may call anything, but to wait for a search of
/// its own engine gives TABIYA_ERROR_BUSY. For the result the engine is idle, so the callback can
/// set options and start the next search. Where no move is legal, the result is all that it hears.
pub type tabiya_report_callback =
    Option<unsafe extern "C" fn(user_data: *mut c_void, report: *const tabiya_report)>;

fn observer(callback: tabiya_report_callback, user_data: *mut c_void) -> impl FnMut(u64, Event<'_>) + Send {
    let user_data = UserData(user_data);
    move |search_id, event| {
        let Some(callback) = callback else { return };
        let report = match event {
            Event::Progress(report) | Event::Finished(Ok(report)) => tabiya_report::of(report.clone()),
            Event::Finished(Err(error)) => {
                tabiya_report::failed(search_id, Failure::from(error.clone()).record())
            }
        };
        // SAFETY: the host gave the function for this.
        unsafe { callback(user_data.get(), &report) };
    }
}

/// ======== SEARCHES ========
///
/// Searches the game's current position and returns the result, once a limit is reached or
/// tabiya_engine_stop is called. `callback` may be NULL. An engine runs one search at a time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_engine_search(
    engine: *mut tabiya_engine,
    game: Option<&tabiya_game>,
    limits: *const tabiya_limits,
    callback: tabiya_report_callback,
    user_data: *mut c_void,
    result: Option<&mut MaybeUninit<Box<tabiya_report>>>,
) -> tabiya_status {
    call(|| {
        // SAFETY: the rules for ownership and structs. The engine is not used during the wait.
        let (engine, limits) = unsafe { (shared(engine, "engine")?, read_limits(limits)?) };
        let (game, result) = (&need!(game).0, need!(result));
        // A callback must be refused before it starts a search that it cannot wait for.
        match engine.engine.latest_search().map(|search| search.wait_timeout(Duration::ZERO)) {
            Some(Err(error)) if error.kind() == ErrorKind::Busy => return Err(error.into()),
            _ => {}
        }
        let search = engine.start(game, &limits, observer(callback, user_data))?;
        put(result, Box::new(tabiya_report::of(search.wait()?)))
    })
}

/// Starts a search in the background. You may change or free the game and the limits at once.
/// `callback` may be NULL, and so may `search` if you want no handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_engine_start(
    engine: *mut tabiya_engine,
    game: Option<&tabiya_game>,
    limits: *const tabiya_limits,
    callback: tabiya_report_callback,
    user_data: *mut c_void,
    search: Option<&mut MaybeUninit<Box<tabiya_search>>>,
) -> tabiya_status {
    call(|| {
        // SAFETY: the rules for ownership and structs.
        let (engine, limits) = unsafe { (shared(engine, "engine")?, read_limits(limits)?) };
        let started = engine.start(&need!(game).0, &limits, observer(callback, user_data))?;
        search.map_or(Ok(()), |place| put(place, Box::new(tabiya_search(started))))
    })
}

/// Asks the running search to end, and returns at once. With none running, it does nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_engine_stop(engine: *mut tabiya_engine) -> tabiya_status {
    call(|| {
        // SAFETY: the rule for ownership.
        let engine = &unsafe { shared(engine, "engine") }?.engine;
        Ok(engine.require_own_process().map(|()| engine.stop())?)
    })
}

/// Asks this search to end, and returns at once. If it has ended, it does nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_search_stop(search: *mut tabiya_search) -> tabiya_status {
    call(|| {
        // SAFETY: the rule for ownership.
        let search = &unsafe { shared(search, "search") }?.0;
        Ok(search.require_own_process().map(|()| search.stop())?)
    })
}

/// Tells a pondering search that the expected move was played, so that its clock now runs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_search_ponder_hit(search: *mut tabiya_search) -> tabiya_status {
    call(|| {
        // SAFETY: the rule for ownership.
        let search = &unsafe { shared(search, "search") }?.0;
        Ok(search.require_own_process().map(|()| search.ponder_hit())?)
    })
}

/// The number of the search among its engine's, from 1, as in its reports.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_search_id(
    search: Option<&tabiya_search>,
    id: Option<&mut MaybeUninit<u64>>,
) -> tabiya_status {
    call(|| {
        let (place, search) = (need!(id), &need!(search).0);
        search.require_own_process()?;
        put(place, search.id())
    })
}

/// Gives the newest report without waiting. Before the first, that is one without lines. Once it
/// is final the engine is idle, though the last callback may still be running.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_search_poll(
    search: Option<&tabiya_search>,
    report: Option<&mut MaybeUninit<Box<tabiya_report>>>,
) -> tabiya_status {
    call(|| {
        let (search, place) = (&need!(search).0, need!(report));
        put(
            place,
            Box::new(search.poll()?.map_or_else(|| tabiya_report::blank(search.id()), tabiya_report::of)),
        )
    })
}

/// Waits until the search has ended and its last callback has returned, and gives the result, as
/// often as you ask. After TABIYA_ERROR_TIMEOUT the search goes on. `result` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_search_wait(
    search: Option<&tabiya_search>,
    timeout_ms: i64,
    result: Option<&mut MaybeUninit<Box<tabiya_report>>>,
) -> tabiya_status {
    call(|| {
        let search = &need!(search).0;
        let late = || {
            Failure(
                TABIYA_ERROR_TIMEOUT,
                format!("search {} has not ended after {timeout_ms} ms", search.id()),
            )
        };
        let report = match timeout_ms.try_into() {
            Ok(timeout) => search.wait_timeout(Duration::from_millis(timeout))?.ok_or_else(late)?,
            Err(_) => search.wait()?,
        };
        result.map_or(Ok(()), |place| put(place, Box::new(tabiya_report::of(report))))
    })
}

/// Frees the handle. It does not stop the search or its callbacks.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_search_free(search: Option<Box<tabiya_search>>) {
    drop(search);
}
