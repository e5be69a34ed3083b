//! What the steps' tests share.

mod random_play;
mod rules;
mod step;
mod window;

pub use rules::test_step;
pub use step::{State, Step, root, scratch};
pub use window::{Display, Window};
