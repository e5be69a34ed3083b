//! All that the kit asks of the system that it runs on.

mod desktop;

pub(crate) use desktop::*;
