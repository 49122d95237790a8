//! Lets a later run tell what this one wrote from what somebody has changed.

/// FNV-1a. Files keep its values, so it can never change.
pub fn of(parts: &[&str]) -> u32 {
    let bytes = parts.iter().flat_map(|part| part.bytes().chain([0]));
    bytes.fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// Four hexadecimal digits, for where people have to read round it.
pub fn short(parts: &[&str]) -> String {
    let hash = of(parts);
    format!("{:04x}", (hash ^ (hash >> 16)) & 0xffff)
}
