//! `count_crates` takes only a `&str`, so the test that gives it a `String` does not compile.
//!
//! Use `AsRef`, so that the function takes either type.

fn count_crates(row: &str) -> usize {
    row.matches('$').count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_takes_a_str() {
        assert_eq!(count_crates("#@$ $#"), 2);
    }

    #[test]
    fn it_takes_a_string() {
        let row: String = ["$", "$", "$"].join(" ");
        assert_eq!(count_crates(row), 3);
    }
}
