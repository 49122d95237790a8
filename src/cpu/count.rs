//! The population count for code that carries no tier.

/// POPCNT or its like, if the processor has one.
#[inline(always)]
pub fn count_bits_in_hardware(board: u64) -> Option<u32> {
    #[cfg(target_arch = "x86_64")]
    {
        is_x86_feature_detected!("popcnt").then(|| {
            let mut count = board;
            // SAFETY: the processor has the instruction. Its intrinsic would cost a call here.
            unsafe { std::arch::asm!("popcnt {0}, {0}", inout(reg) count, options(nomem, nostack)) };
            count as u32
        })
    }
    #[cfg(not(target_arch = "x86_64"))]
    cfg!(any(target_arch = "aarch64", target_feature = "popcnt")).then(|| board.count_ones())
}
