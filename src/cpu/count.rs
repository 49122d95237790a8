//! The population count for code that carries no tier.

/// POPCNT or its like, if the processor has one.
#[inline(always)]
pub fn count_bits_in_hardware(board: u64) -> Option<u32> {
    #[cfg(any(target_arch = "x86_64", target_arch = "x86"))]
    {
        #[target_feature(enable = "popcnt")]
        fn popcnt(board: u64) -> u32 {
            board.count_ones()
        }
        // SAFETY: the processor has the instruction.
        is_x86_feature_detected!("popcnt").then(|| unsafe { popcnt(board) })
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "x86")))]
    cfg!(target_arch = "aarch64").then(|| board.count_ones())
}
