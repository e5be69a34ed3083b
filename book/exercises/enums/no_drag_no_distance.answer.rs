//! `squares_dragged` does not compile, because its `let` has a pattern that may not match. If the
//! player is not dragging, the function should return 0.
//!
//! A `let` can have an `else`, as in `let Some(row) = full_row else { return false; };`. The `else`
//! block runs when the pattern does not match, and it must leave the function. Fix the `let` in
//! that way, without `if` or `match`.

enum Phase {
    Waiting,
    Dragging { from: i32, to: i32 },
}

fn squares_dragged(phase: Phase) -> i32 {
    let Phase::Dragging { from, to } = phase else {
        return 0;
    };
    // `abs` removes the minus sign from a negative number.
    (to - from).abs()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drag_can_go_either_way() {
        assert_eq!(squares_dragged(Phase::Dragging { from: 1, to: 4 }), 3);
        assert_eq!(squares_dragged(Phase::Dragging { from: 7, to: 2 }), 5);
    }

    #[test]
    fn there_is_no_distance_without_a_drag() {
        assert_eq!(squares_dragged(Phase::Waiting), 0);
    }
}
