//! A school's list of students: reading it, matching work to it, and filling it in.

mod comment;
mod list;
mod matching;
mod normalize;
mod read_back;
mod table;
mod upload;
mod worksheet;

pub use list::{ClassList, Student};
pub use matching::{Match, match_all};
pub use read_back::FilledUpload;
pub use upload::{Entry, Upload};
