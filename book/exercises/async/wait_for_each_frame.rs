//! `fall` must move a block down one row in each frame, so a fall of 3 rows pauses 3 times.
//! It compiles, but it never pauses. Find the bug in `fall`, and fix it.

use std::task::Poll;

async fn fall(row: &mut u32, floor: u32) {
    while *row < floor {
        *row += 1;
        next_frame();
    }
}

/// Pauses once. This function is right.
async fn next_frame() {
    let mut answers = [Poll::Pending, Poll::Ready(())].into_iter();
    std::future::poll_fn(|_| answers.next().unwrap()).await;
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::task::{Context, Waker};

    /// Runs a future to its end, and returns the number of times that it paused.
    fn block_on(future: impl Future) -> u32 {
        let mut future = std::pin::pin!(future);
        let mut context = Context::from_waker(Waker::noop());
        let mut pauses = 0;
        while future.as_mut().poll(&mut context).is_pending() {
            pauses += 1;
        }
        pauses
    }

    #[test]
    fn each_row_takes_one_frame() {
        let mut row = 0;
        assert_eq!(block_on(fall(&mut row, 3)), 3);
        assert_eq!(block_on(fall(&mut row, 8)), 5);
        assert_eq!(row, 8);
    }
}
