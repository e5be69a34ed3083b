//! `sizes` is a list of bubbles. When a bubble larger than size 1 bursts, it leaves two new
//! bubbles, each one size smaller. A bubble of size 1 leaves nothing. Count the bursts until the
//! list is empty.
//!
//! Use `while let`. `sizes.pop()` removes the last item and returns it in a `Some`, or returns
//! `None` if the list is empty. `sizes.push(size)` adds an item.

fn count_bursts(mut sizes: Vec<u32>) -> u32 {
    let mut bursts = 0;
    while let Some(size) = sizes.pop() {
        bursts += 1;
        if size > 1 {
            sizes.push(size - 1);
            sizes.push(size - 1);
        }
    }
    bursts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_bubble_bursts_once() {
        assert_eq!(count_bursts(vec![]), 0);
        assert_eq!(count_bursts(vec![1, 1]), 2);
    }

    #[test]
    fn a_large_bubble_leaves_two_smaller_bubbles() {
        assert_eq!(count_bursts(vec![2]), 3);
        assert_eq!(count_bursts(vec![3, 1, 2]), 11);
    }
}
