//! Hash functions.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

/// A hash for a cache's key. It may change with the compiler's version.
pub fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

/// FNV-1a, which is the same on every machine and compiler, and so can be stored.
pub fn fnv1a(bytes: impl Iterator<Item = u8>) -> u64 {
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}
