//! History tables that a host owns and indexes. Unlike those of the search, whose numbers are
//! retuned, these keep the behaviour that the header states.

pub const LIMIT: i32 = 16_384;
const BONUS_PER_PLY: i32 = 128;
const GREATEST_BONUS: i32 = 2_048;

/// Moves `score` by `bonus`, less and less as it nears the limit, so that old results fade.
#[inline(always)]
pub fn adjusted(score: i16, bonus: i32) -> i16 {
    let [score, bonus] = [score.into(), bonus].map(|number: i32| number.clamp(-LIMIT, LIMIT));
    (score + bonus - score * bonus.abs() / LIMIT) as i16
}

/// Rewards the move that cut off at `depth`, and punishes those tried before it. Slots beyond the
/// table are passed over.
#[inline(always)]
pub fn update(table: &mut [i16], best: u32, tried: &[u32], depth: i32) {
    let bonus = depth.clamp(1, GREATEST_BONUS / BONUS_PER_PLY) * BONUS_PER_PLY;
    let mut adjust = |slot: u32, bonus| {
        if let Some(score) = table.get_mut(slot as usize) {
            *score = adjusted(*score, bonus);
        }
    };
    adjust(best, bonus);
    tried.iter().filter(|&&slot| slot != best).for_each(|&slot| adjust(slot, -bonus));
}
