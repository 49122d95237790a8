//! Picking moves, and the processor tiers that it can be held to.

use std::ffi::{CStr, c_char, c_void};
use std::mem::MaybeUninit;
use std::{ptr, slice};

use super::game::tabiya_game;
use super::library::{TABIYA_OK, tabiya_status};
use super::moves::{move_of, put_moves, tabiya_move};
use super::pointers::*;
use crate::chess::MAX_MOVES;
use crate::cpu::Cpu;
use crate::parts::{AnyPicker, Ties};
use crate::platform::Memo;
use crate::search::ordering::picker::Key;
use crate::search::ordering::staged_moves;

/// Tier: the best that the processor has.
pub const TABIYA_CPU_AUTO: u32 = 0;
/// Tier: no vectors. Every processor has it, and every tier gives the same results.
pub const TABIYA_CPU_SCALAR: u32 = 1;
/// Tier: SSE2.
pub const TABIYA_CPU_SSE2: u32 = 2;
/// Tier: AVX2 with BMI2.
pub const TABIYA_CPU_AVX2: u32 = 3;
/// Tier: AVX-512.
pub const TABIYA_CPU_AVX512: u32 = 4;
/// Tier: Arm NEON.
pub const TABIYA_CPU_NEON: u32 = 5;

/// Picking flag: only captures and promotions, as in a quiescence search.
pub const TABIYA_PICK_NOISY: u32 = 1;

/// Ties: of equal scores, the higher index comes first.
pub const TABIYA_TIES_HIGHER_INDEX: u32 = 0;
/// Ties: the order of a selection scan that takes the first of the best scores left, and swaps its
/// move with the first move left.
pub const TABIYA_TIES_SELECTION_SCAN: u32 = 1;

// Where a picker's scores are.
const NARROW: u32 = 0;
const WIDE: u32 = 1;
const COPIED: u32 = 2;

const NO_INDEX: i32 = -1;
/// A greater stride is taken for a negative one.
const LONGEST_STRIDE: usize = 65_536;
const TIER_COUNT: usize = TABIYA_CPU_NEON as usize + 1;

/// By tier number. It is found once, because a virtual machine takes microseconds over CPUID.
static TIERS: Memo<[Option<Cpu>; TIER_COUNT]> = Memo::new();

fn detect_tiers() -> [Option<Cpu>; TIER_COUNT] {
    std::array::from_fn(|number| match number as u32 {
        TABIYA_CPU_AUTO => Some(Cpu::best()),
        number => Cpu::named(tier_name(number).to_str().ok()?),
    })
}

fn tier_name(number: u32) -> &'static CStr {
    match number {
        TABIYA_CPU_AUTO => c"auto",
        TABIYA_CPU_SCALAR => c"scalar",
        TABIYA_CPU_SSE2 => c"sse2",
        TABIYA_CPU_AVX2 => c"avx2",
        TABIYA_CPU_AVX512 => c"avx512",
        TABIYA_CPU_NEON => c"neon",
        _ => c"unknown",
    }
}

pub(super) fn tier_number(name: &str) -> u32 {
    (0..TIER_COUNT as u32).find(|&number| tier_name(number).to_bytes() == name.as_bytes()).unwrap_or_default()
}

#[inline(always)]
fn tier(number: u32) -> Option<Cpu> {
    match TIERS.get() {
        Some(tiers) => *tiers.get(number as usize)?,
        None => tier_on_first_use(number),
    }
}

#[cold]
#[inline(never)]
fn tier_on_first_use(number: u32) -> Option<Cpu> {
    *TIERS.get_or_init(detect_tiers).get(number as usize)?
}

/// In place of `call`, for a start on a list. That cannot panic, and the guard would add a tenth to a short list.
#[inline(always)]
fn unguarded(body: impl FnOnce() -> Checked<()>) -> tabiya_status {
    body().map_or_else(Failure::record, |()| TABIYA_OK)
}

#[inline(always)]
fn require_tier(cpu: u32) -> Checked<Cpu> {
    tier(cpu).ok_or_else(|| invalid("cpu", format_args!("is {cpu}, not a tier of this processor")))
}

/// The state of picking from a list of scores. Put it anywhere, such as on the stack: it needs no
/// clearing before an init call, and no freeing. One thread uses it at a time. It never grows.
#[repr(C)]
pub struct tabiya_picker {
    pub opaque: [u64; 512],
}

/// What a `tabiya_picker` holds. Any bytes are one, and zeros have nothing to pick.
#[repr(C)]
struct State {
    picker: AnyPicker,
    scores: *const (),
    count: usize,
    source: u32,
    tier: u32,
}

const _: () = assert!(size_of::<State>() <= size_of::<tabiya_picker>());
const _: () = assert!(align_of::<State>() <= align_of::<tabiya_picker>());

impl tabiya_picker {
    #[inline(always)]
    fn state(&mut self) -> &mut State {
        // SAFETY: it fits, it is aligned, and any bytes are one.
        unsafe { &mut *ptr::from_mut(self).cast() }
    }
}

impl State {
    #[inline(always)]
    fn begin<K: Key>(&mut self, scores: &[K], cpu: u32) -> Checked<()> {
        require_tier(cpu)?;
        self.picker.begin(scores);
        (self.scores, self.count, self.source, self.tier) =
            (scores.as_ptr().cast(), scores.len(), if K::WIDE { WIDE } else { NARROW }, cpu);
        Ok(())
    }

    /// # Safety
    /// The scores that `begin` saw are still there.
    #[inline(always)]
    unsafe fn next(&mut self) -> i32 {
        match self.picker.next_ranked() {
            Some(index) => index as i32,
            None if self.source == COPIED => self.next_copied(),
            // SAFETY: as above.
            None => unsafe { self.next_unranked() },
        }
    }

    /// Apart from `next`, so that its usual path saves no registers.
    #[inline(never)]
    extern "C" fn next_copied(&mut self) -> i32 {
        self.picker.next_copied(|| tier(self.tier)).map_or(NO_INDEX, |index| index as i32)
    }

    /// The same for scores that stay with the caller.
    ///
    /// # Safety
    /// The scores that `begin` saw are still there.
    #[inline(never)]
    unsafe extern "C" fn next_unranked(&mut self) -> i32 {
        let Some(cpu) = tier(self.tier).filter(|_| self.count > 0) else { return NO_INDEX };
        // SAFETY: as above.
        let index = unsafe {
            match self.source {
                NARROW => self.picker.next::<i16>(cpu, slice::from_raw_parts(self.scores.cast(), self.count)),
                _ => self.picker.next::<i32>(cpu, slice::from_raw_parts(self.scores.cast(), self.count)),
            }
        };
        index.map_or(NO_INDEX, |index| index as i32)
    }
}

/// ======== PICKING ========
///
/// The best tier of this processor: a TABIYA_CPU_ value other than TABIYA_CPU_AUTO.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_cpu_best() -> u32 {
    tier(TABIYA_CPU_AUTO).map_or(TABIYA_CPU_SCALAR, |cpu| tier_number(cpu.name()))
}

/// A tier's name in the Cpu option, such as "avx2". The text is static, and never NULL.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_cpu_name(cpu: u32) -> *const c_char {
    tier_name(cpu).as_ptr()
}

/// Lists the legal moves in the stages in which a new search picks them: the hash move, captures
/// and promotions that do not lose material (greatest gain first), the killer, the quiet moves,
/// and the rest. A hash move or killer that does not apply, such as TABIYA_NO_MOVE, is passed
/// over. `flags` is 0 or TABIYA_PICK_NOISY.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_game_pick_moves(
    game: Option<&tabiya_game>,
    hash_move: tabiya_move,
    killer: tabiya_move,
    flags: u32,
    moves: *mut tabiya_move,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> tabiya_status {
    call(|| {
        // SAFETY: the rule for lists.
        let moves = unsafe { Buffer::new(moves, capacity, Some(need!(count)), "moves") }?;
        known_flags(flags, TABIYA_PICK_NOISY, "flags")?;
        let [hash_move, killer] = [hash_move, killer].map(|number| move_of(number).ok());
        put_moves(
            moves,
            &staged_moves(need!(game).0.position(), hash_move, killer, flags & TABIYA_PICK_NOISY != 0),
        )
    })
}

/// Starts picking from your own 16-bit scores, which must stay in place and unchanged while you
/// pick. `cpu` is TABIYA_CPU_AUTO, or a tier of this processor. Nothing is allocated.
///
/// Any values and up to INT32_MAX scores come out exactly. Vectors serve up to 512 scores, and are
/// fastest for up to 64 from -512 to 511.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_picker_init_i16(
    picker: Option<&mut tabiya_picker>,
    scores: *const i16,
    count: usize,
    cpu: u32,
) -> tabiya_status {
    // SAFETY: the rule for lists.
    unguarded(|| need!(picker).state().begin(unsafe { array(scores, count, "scores") }?, cpu))
}

/// The same for 32-bit scores. Vectors serve up to 512 scores from -4194304 to 4194303.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_picker_init_i32(
    picker: Option<&mut tabiya_picker>,
    scores: *const i32,
    count: usize,
    cpu: u32,
) -> tabiya_status {
    // SAFETY: the rule for lists.
    unguarded(|| need!(picker).state().begin(unsafe { array(scores, count, "scores") }?, cpu))
}

/// The same for scores inside an array of structs, such as `&list[0].score` with a `stride` of
/// `sizeof list[0]`. They are signed integers of `score_size` bytes, 2 or 4, and there are at most
/// TABIYA_MOVES_CAPACITY. `ties` is a TABIYA_TIES_ value.
///
/// This call reads all the scores, so they may change afterwards. Your array is never written, and
/// the indices are those that the moves have now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_picker_init_strided(
    picker: Option<&mut tabiya_picker>,
    scores: *const c_void,
    score_size: usize,
    stride: usize,
    count: usize,
    ties: u32,
    cpu: u32,
) -> tabiya_status {
    unguarded(|| {
        let state = need!(picker).state();
        require_tier(cpu)?;
        let ties = match ties {
            TABIYA_TIES_HIGHER_INDEX => Ties::HigherIndex,
            TABIYA_TIES_SELECTION_SCAN => Ties::SelectionScan,
            _ => return Err(invalid("ties", format_args!("is {ties}, not a TABIYA_TIES_ value"))),
        };
        if count > MAX_MOVES {
            return Err(invalid("count", format_args!("is {count}, above TABIYA_MOVES_CAPACITY")));
        } else if scores.is_null() && count > 0 {
            return Err(null("scores"));
        } else if !matches!(score_size, 2 | 4) {
            return Err(invalid("score_size", format_args!("is {score_size}, not 2 or 4")));
        } else if !(score_size..=LONGEST_STRIDE).contains(&stride) {
            return Err(invalid(
                "stride",
                format_args!("is {stride}, not from {score_size} to {LONGEST_STRIDE}"),
            ));
        }
        // SAFETY: the caller has a score at each of these places.
        let score = |index: usize| unsafe {
            let place = scores.byte_add(index * stride);
            if score_size == 2 {
                place.cast::<i16>().read_unaligned().into()
            } else {
                place.cast::<i32>().read_unaligned()
            }
        };
        state.picker.begin_copy(count, score, ties);
        (state.source, state.tier) = (COPIED, cpu);
        Ok(())
    })
}

/// The index of the best score not yet picked; of equal scores the higher index comes first, unless
/// you chose other ties. It gives -1 once all are picked, and for a picker that is NULL or all
/// zeros.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_picker_next(picker: Option<&mut tabiya_picker>) -> i32 {
    // SAFETY: the caller keeps the scores in place.
    picker.map_or(NO_INDEX, |picker| unsafe { picker.state().next() })
}
