//! `fraction_taken` should say how full a row is: 2 squares out of 8 is 0.25. It does not compile,
//! because `taken` and `cols` are whole numbers (`i32`), and the result must be an `f32`.
//!
//! Fix it with `as`. Take care: dividing one whole number by another drops the fraction.

fn fraction_taken(taken: i32, cols: i32) -> f32 {
    taken / cols
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_row_is_one() {
        assert_eq!(fraction_taken(8, 8), 1.0);
    }

    #[test]
    fn the_fraction_is_kept() {
        assert_eq!(fraction_taken(2, 8), 0.25);
        assert_eq!(fraction_taken(5, 10), 0.5);
    }
}
