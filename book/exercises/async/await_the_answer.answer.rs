//! `load_total` adds up the points of the levels from 1 to `last`. It does not compile, because
//! `load_points` is an `async fn`, so a call gives a future and not a number.
//!
//! Make `load_total` an `async fn` too, and use `.await`. The tests run it with `block_on`.

async fn load_points(level: u32) -> u32 {
    level * 100
}

async fn load_total(last: u32) -> u32 {
    let mut total = 0;
    for level in 1..=last {
        total += load_points(level).await;
    }
    total
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::task::{Context, Poll, Waker};

    /// Resumes a future again and again, until it has its answer.
    fn block_on(future: impl Future<Output = u32>) -> u32 {
        let mut future = std::pin::pin!(future);
        let mut context = Context::from_waker(Waker::noop());
        loop {
            if let Poll::Ready(answer) = future.as_mut().poll(&mut context) {
                return answer;
            }
        }
    }

    #[test]
    fn it_adds_up_the_levels() {
        assert_eq!(block_on(load_total(1)), 100);
        assert_eq!(block_on(load_total(3)), 600);
    }
}
