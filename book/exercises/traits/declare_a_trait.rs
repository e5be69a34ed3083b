//! Write the trait `Block`, which the two `impl` blocks need. Leave those blocks as they are.
//!
//! Every type must write `strength` for itself. `breaks_after` has a default body: a block breaks
//! if the number of hits is at least its strength.

struct Wood {
    layers: u32,
}

impl Block for Wood {
    fn strength(&self) -> u32 {
        self.layers * 2
    }
}

/// A struct with no fields needs no braces.
struct Steel;

impl Block for Steel {
    fn strength(&self) -> u32 {
        50
    }

    fn breaks_after(&self, _hits: u32) -> bool {
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wood_breaks_and_steel_does_not() {
        assert!(Wood { layers: 1 }.breaks_after(2));
        assert!(Wood { layers: 1 }.breaks_after(3));
        assert!(!Wood { layers: 2 }.breaks_after(3));
        assert!(!Steel.breaks_after(99));
    }
}
