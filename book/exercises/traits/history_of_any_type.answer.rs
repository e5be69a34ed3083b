//! A `History` remembers the states that a game has been in. It can hold only a `u32`, so the
//! second test does not compile.
//!
//! Make `History` generic, so that it holds any type that can be compared with `==`.

struct History<T> {
    states: Vec<T>,
}

impl<T: PartialEq> History<T> {
    fn new() -> Self {
        History { states: Vec::new() }
    }

    /// Returns `true` if the state is new.
    fn visit(&mut self, state: T) -> bool {
        let is_new = !self.states.contains(&state);
        self.states.push(state);
        is_new
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_remembers_level_numbers() {
        let mut history = History::new();
        assert_eq!([3, 4, 3].map(|it| history.visit(it)), [true, true, false]);
    }

    #[test]
    fn it_remembers_rows() {
        let mut history = History::new();
        let rows = ["@$ ", "@$ ", " @$"].map(String::from);
        assert_eq!(rows.map(|it| history.visit(it)), [true, false, true]);
    }
}
