//! `visit_squares` calls a closure with the row and column of every square of a board. The
//! test gives it a closure that changes a variable, and so the test does not compile.
//!
//! Fix the first line of `visit_squares`.

fn visit_squares(rows: i32, cols: i32, visit: impl Fn(i32, i32)) {
    for row in 0..rows {
        for col in 0..cols {
            visit(row, col);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_closure_can_change_its_variables() {
        let mut squares = Vec::new();
        visit_squares(2, 2, |row, col| squares.push((row, col)));
        assert_eq!(squares, [(0, 0), (0, 1), (1, 0), (1, 1)]);
    }
}
