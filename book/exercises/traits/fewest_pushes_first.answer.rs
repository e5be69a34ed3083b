//! `rank` does not compile, because solutions have no order. Derive the traits that it needs:
//! `Ord`, and those that `Ord` requires.
//!
//! The solution with fewer pushes must come first. If the pushes are equal, the one with fewer
//! steps comes first. You may change the struct.

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Solution {
    pushes: u32,
    steps: u32,
}

fn rank(solutions: &mut [Solution]) {
    solutions.sort();
}

#[cfg(test)]
mod tests {
    use super::*;

    fn solution(pushes: u32, steps: u32) -> Solution {
        Solution { pushes, steps }
    }

    #[test]
    fn pushes_count_before_steps() {
        let mut found = [solution(5, 20), solution(4, 90), solution(5, 12)];
        rank(&mut found);
        assert_eq!(found, [solution(4, 90), solution(5, 12), solution(5, 20)]);
    }
}
