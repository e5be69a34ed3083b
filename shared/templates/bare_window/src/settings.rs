//! The numbers worth changing. Distances are in the game's own pixels.

pub const WIDTH: f32 = 440.0;
pub const HEIGHT: f32 = 640.0;
