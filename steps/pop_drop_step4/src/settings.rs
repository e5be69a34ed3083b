//! The numbers worth changing. Distances are in the game's own pixels.

pub const WIDTH: f32 = 440.0;
pub const HEIGHT: f32 = 940.0;

pub const ROWS: usize = 12;
pub const COLS: usize = 8;
pub const START_ROWS: usize = 4;

pub const PIECE_SIZE: f32 = 48.0;
pub const RADIUS: f32 = PIECE_SIZE / 2.0;
/// Less than a piece, because each row fits into the gaps of the row above.
pub const ROW_HEIGHT: f32 = 42.0;

pub const LEFT_WALL: f32 = 28.0;
pub const RIGHT_WALL: f32 = LEFT_WALL + COLS as f32 * PIECE_SIZE;
pub const TOP: f32 = 100.0;
pub const FLOOR: f32 = 680.0;

pub const LAUNCHER_X: f32 = 220.0;
pub const LAUNCHER_Y: f32 = 630.0;
/// Angles are in degrees, clockwise from pointing right, because y points down.
pub const STRAIGHT_UP: f32 = -90.0;
/// A flatter shot would bounce for too long.
pub const FURTHEST_LEFT: f32 = -165.0;
pub const FURTHEST_RIGHT: f32 = -15.0;
/// Degrees per second.
pub const TURN_SPEED: f32 = 100.0;
/// Pixels per second.
pub const SHOT_SPEED: f32 = 900.0;
/// A little under a piece, so that a shot slips through a gap that looks wide enough.
pub const HIT_DISTANCE: f32 = 0.85 * PIECE_SIZE;

pub const FEWEST_TO_POP: usize = 3;
pub const POP_POINTS: u32 = 10;
