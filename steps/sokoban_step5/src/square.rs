//! Places on the map, and the four ways to go from one.

#[derive(Clone, Copy, Debug)]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    /// What one move this way adds to x and to y.
    pub fn offset(self) -> (i32, i32) {
        match self {
            Direction::Left => (-1, 0),
            Direction::Right => (1, 0),
            Direction::Up => (0, -1),
            Direction::Down => (0, 1),
        }
    }
}

/// Signed numbers, because the square beyond the top or the left edge is at -1.
#[derive(Clone, Copy, Debug)]
pub struct Square {
    pub x: i32,
    pub y: i32,
}

impl Square {
    pub fn new(x: usize, y: usize) -> Square {
        Square {
            x: x as i32,
            y: y as i32,
        }
    }

    pub fn next(self, direction: Direction) -> Square {
        let (across, down) = direction.offset();
        Square {
            x: self.x + across,
            y: self.y + down,
        }
    }
}
