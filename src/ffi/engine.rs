//! Engines, and what makes freeing one safe while its callback runs.

use std::mem::MaybeUninit;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use super::game::tabiya_game;
use super::library::{TABIYA_ERROR_BUSY, tabiya_status};
use super::options::Catalogue;
use super::picker::tier_number;
use super::pointers::*;
use crate::chess::Game;
use crate::engine::{Engine, Event, Search};
use crate::search::Limits;

/// An engine with its own options, hash table and threads. A process can have any number.
pub struct tabiya_engine {
    pub(super) engine: Engine,
    pub(super) catalogue: Catalogue,
    /// Locked while a search starts, so that none starts unseen by `close`.
    is_closing: Mutex<bool>,
    /// Set when the engine is freed, which a search outlives if its own callback did that.
    is_gone: Arc<AtomicBool>,
}

impl tabiya_engine {
    /// The observer is told the search's id, which the event of a failure lacks.
    pub(super) fn start(
        &self,
        game: &Game,
        limits: &Limits,
        mut observer: impl FnMut(u64, Event<'_>) + Send + 'static,
    ) -> Checked<Search> {
        self.engine.require_own_process()?;
        let is_closing = self.is_closing.lock().unwrap_or_else(PoisonError::into_inner);
        if *is_closing {
            return Err(Failure(TABIYA_ERROR_BUSY, "the engine is being freed".into()));
        }
        let is_gone = Arc::clone(&self.is_gone);
        let id = self.engine.latest_search().map_or(1, |search| search.id() + 1);
        Ok(self.engine.start_observed(game, limits, move |event| {
            if !is_gone.load(Relaxed) {
                observer(id, event);
            }
        })?)
    }

    /// After this no callback runs, but for the one that called it.
    fn close(&self) {
        if self.engine.require_own_process().is_err() {
            return;
        }
        *self.is_closing.lock().unwrap_or_else(PoisonError::into_inner) = true;
        if let Some(search) = self.engine.latest_search() {
            search.stop();
            // From a callback this fails at once, and a failed search has ended all the same.
            let _ = search.wait();
        }
        self.is_gone.store(true, Relaxed);
    }
}

/// ======== ENGINES ========
///
/// Makes an engine with the default options: one thread and a hash table of 16 MB.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_engine_new(engine: Option<&mut MaybeUninit<Box<tabiya_engine>>>) -> tabiya_status {
    call(|| {
        let (place, engine) = (need!(engine), Engine::new()?);
        let catalogue = Catalogue::of(&engine);
        put(
            place,
            Box::new(tabiya_engine { engine, catalogue, is_closing: false.into(), is_gone: Arc::default() }),
        )
    })
}

/// Stops any search, waits for its final callback, ends the threads and frees the engine.
///
/// Meanwhile the callback may still use the engine, though it can start no search. A thread that
/// is waiting for the search, in tabiya_engine_search too, gets its result. Do not hold a lock
/// that the callback needs. If the callback itself frees the engine, it is not called again, and
/// the last thread ends shortly after it returns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_engine_free(engine: *mut tabiya_engine) {
    if !engine.is_null() {
        // SAFETY: the rule for ownership. Once the engine is closed, no callback shares it.
        let _ = crate::error::guarded(|| unsafe {
            (*engine).close();
            drop(Box::from_raw(engine));
        });
    }
}

/// Makes an idle engine forget its searches, as for a new game. The options stay. After a reset,
/// a search on one thread to a depth or a number of nodes gives the same result on every run and
/// every tier; with UCI_LimitStrength or OwnBook it needs a Seed for that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_engine_reset(engine: *mut tabiya_engine) -> tabiya_status {
    // SAFETY: the rule for ownership.
    call(|| Ok(unsafe { shared(engine, "engine") }?.engine.reset()?))
}

/// Gives an idle engine a copy of a network of `size` bytes, as the EvalFile option does from a file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_engine_load_network(
    engine: *mut tabiya_engine,
    bytes: *const std::ffi::c_void,
    size: usize,
) -> tabiya_status {
    // SAFETY: the rules for ownership and lists.
    call(|| unsafe {
        Ok(shared(engine, "engine")?.engine.load_network(array(bytes.cast(), size, "bytes")?)?)
    })
}

/// The tier that the engine uses: a TABIYA_CPU_ value other than TABIYA_CPU_AUTO.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_engine_cpu(
    engine: Option<&tabiya_engine>,
    cpu: Option<&mut MaybeUninit<u32>>,
) -> tabiya_status {
    call(|| {
        let (place, engine) = (need!(cpu), &need!(engine).engine);
        engine.require_own_process()?;
        put(place, tier_number(engine.cpu()))
    })
}

/// The engine's static evaluation for the side to move, on the scale of its scores. It may be
/// called during a search, unless the evaluation is your own.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_engine_evaluate(
    engine: Option<&tabiya_engine>,
    game: Option<&tabiya_game>,
    centipawns: Option<&mut MaybeUninit<i32>>,
) -> tabiya_status {
    call(|| put(need!(centipawns), need!(engine).engine.evaluate(&need!(game).0)?))
}
