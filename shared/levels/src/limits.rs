//! Every size that a file controls has a limit, so that no file can use up the memory.

/// The largest file that a caller should read, in MiB. It is also the most that a file's counts,
/// such as `9#`, may add to it.
pub const MOST_MEBIBYTES: usize = 16;
/// The most levels in one collection.
pub const MOST_LEVELS: usize = 200_000;
/// The most squares that a level may have, across and down.
pub const LARGEST_LEVEL: usize = 100;
/// How deep brackets may go in a row.
pub(crate) const MAX_BRACKET_DEPTH: usize = 8;
