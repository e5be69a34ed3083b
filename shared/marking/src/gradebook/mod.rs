//! A school's list of students: reading it, matching work to it, and filling it in.

mod list;
mod matching;
mod table;
mod upload;
mod words;

pub use list::{ClassList, Student};
pub use matching::{Match, match_all};
pub use upload::{Entry, Upload};
