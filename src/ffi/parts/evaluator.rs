//! The network for the host's own search.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use super::bitboards::{read_board, tabiya_bitboards, value_or};
use crate::eval::nnue::Network;
use crate::ffi::library::tabiya_status;
use crate::ffi::pointers::*;
use crate::parts::{BoardEvaluator, Scale};
use crate::search::Evaluation;

/// What tabiya_evaluator_score gives for bad arguments. It is below every real score.
pub const TABIYA_NO_SCORE: i32 = -32768;

const GREATEST_PAWN: u32 = 10_000;
const GREATEST_LIMIT: u32 = i16::MAX as u32;

/// Tabiya's evaluation for your own search. One thread uses it at a time, so make one for each.
pub struct tabiya_evaluator(BoardEvaluator);

/// ======== EVALUATORS ========
///
/// Makes an evaluator with the library's network, whose weights all evaluators share. In a library
/// that was built without one it has the classical evaluation, as an engine does.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_evaluator_new(
    evaluator: Option<&mut MaybeUninit<Box<tabiya_evaluator>>>,
) -> tabiya_status {
    call(|| put(need!(evaluator), Box::new(tabiya_evaluator(BoardEvaluator::new()?))))
}

/// Frees an evaluator.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_evaluator_free(evaluator: Option<Box<tabiya_evaluator>>) {
    drop(evaluator);
}

/// The score for the side to move: the network's, corrected by what is known of endings. On the
/// default scale it is the static evaluation of Tabiya's search, before that allows for the
/// fifty-move count and for its correction history. It does not see mates, stalemates or
/// repetitions, and `en_passant` plays no part.
///
/// Boards may come in any order, and the order never changes a score. The work is in proportion to
/// the pieces that differ from earlier boards, so there is nothing to call when you make or unmake
/// a move. Nothing is allocated, except for the message of a failure.
///
/// Either side may be in check. It gives TABIYA_NO_SCORE, and tabiya_last_error() the reason, for a
/// bad argument, for bitboards that contradict each other, for a side without exactly one king,
/// and for a pawn on the first or last rank.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_evaluator_score(
    evaluator: Option<&mut tabiya_evaluator>,
    board: *const tabiya_bitboards,
) -> i32 {
    // SAFETY: the rule for structs.
    value_or(TABIYA_NO_SCORE, || Ok(need!(evaluator).0.score(&unsafe { read_board(board) }?)?))
}

/// Fits the scores to your search. `pawn` is what a pawn counts in your evaluation, from 1 to 10000:
/// 100 of the network's centipawns come to that. The default is the scale of Tabiya's own search,
/// which each network states, and on which a pawn may count nearer 200 than 100.
///
/// No score is further from zero than `limit`, which is from 1 to 32767 and should lie below your
/// mate scores. The default is 28000. Where the limit needs it, scores beyond half of it are
/// squeezed and not cut off, so that they still lead to a mate. For either, 0 is the default.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_evaluator_set_scale(
    evaluator: Option<&mut tabiya_evaluator>,
    pawn: u32,
    limit: u32,
) -> tabiya_status {
    const _: () = assert!(Scale::DEFAULT.limit == 28_000);
    let checked = |value: u32, name, most| match value {
        0 => Ok(None),
        _ if value > most => Err(invalid(name, format_args!("is {value}, above {most}"))),
        _ => Ok(Some(value as i32)),
    };
    call(|| {
        need!(evaluator).0.scale = Scale {
            pawn: checked(pawn, "pawn", GREATEST_PAWN)?,
            limit: checked(limit, "limit", GREATEST_LIMIT)?.unwrap_or(Scale::DEFAULT.limit),
        };
        Ok(())
    })
}

/// Gives the evaluator a copy of a network file of `size` bytes. Your `pawn` and `limit` stay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_evaluator_load_network(
    evaluator: Option<&mut tabiya_evaluator>,
    bytes: *const c_void,
    size: usize,
) -> tabiya_status {
    call(|| {
        // SAFETY: the rule for lists.
        let (evaluator, bytes) = (need!(evaluator), unsafe { array(bytes.cast(), size, "bytes") }?);
        Ok(evaluator.0.set_evaluation(&Evaluation::Network(Network::from_bytes(bytes)?.into()))?)
    })
}
