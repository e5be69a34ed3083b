//! A block falls faster and faster. It falls 1 pixel in the first tick, 2 more pixels in the second
//! tick, 3 more in the third, and so on.
//!
//! Replace `todo!()`, which marks unfinished code. Use a `while` loop to return the number of ticks
//! that the block needs to fall `height` pixels or more.

fn ticks_to_fall(height: i32) -> i32 {
    let mut ticks = 0;
    let mut fallen = 0;
    while fallen < height {
        ticks += 1;
        fallen += ticks;
    }
    ticks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_block_gets_faster() {
        assert_eq!(ticks_to_fall(6), 3);
        assert_eq!(ticks_to_fall(7), 4);
        assert_eq!(ticks_to_fall(55), 10);
    }

    #[test]
    fn a_block_on_the_floor_needs_no_ticks() {
        assert_eq!(ticks_to_fall(0), 0);
    }
}
