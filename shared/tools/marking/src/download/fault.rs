//! The error for a submission that has nothing to mark.

use std::fmt;

use anyhow::Result;

/// Why a submission has nothing to mark.
#[derive(Clone, Debug)]
pub enum Fault {
    BadZip(String),
    TooLarge(String),
    Unreadable(String),
    NoCode,
}

impl Fault {
    pub(super) fn damaged(why: impl fmt::Display) -> Fault {
        Fault::BadZip(format!("it cannot be unpacked: {why}"))
    }

    /// Separates the submission's fault, which is the inner error, from a failure of this
    /// computer, which is the outer one and stops the marking.
    pub(super) fn catch<T>(result: Result<T>) -> Result<Result<T, Fault>> {
        match result {
            Ok(value) => Ok(Ok(value)),
            Err(error) => error.downcast().map(Err),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Fault::BadZip(why) | Fault::TooLarge(why) | Fault::Unreadable(why) => why,
            Fault::NoCode => "there is no Rust code in it",
        })
    }
}

impl std::error::Error for Fault {}
