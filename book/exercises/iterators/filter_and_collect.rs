//! `empty_goals` lists the goals that have no crate on them, in their order. The comment in it
//! shows how a loop would do that.
//!
//! Write it as a chain with `filter` and `collect`, and with no `for`, `while` or `loop`.

fn empty_goals(goals: &[(i32, i32)], crates: &[(i32, i32)]) -> Vec<(i32, i32)> {
    // let mut empty = Vec::new();
    // for goal in goals {
    //     if !crates.contains(goal) {
    //         empty.push(*goal);
    //     }
    // }
    // empty
    todo!()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_goal_with_a_crate_is_left_out() {
        let goals = [(1, 1), (1, 2), (4, 0)];
        assert_eq!(empty_goals(&goals, &[(1, 2), (3, 3)]), [(1, 1), (4, 0)]);
        assert!(empty_goals(&goals, &goals).is_empty());
    }
}
