//! `right_edge` finds where a rectangle ends. `button_edge` calls it for a button that starts at
//! `x` and is 120 pixels wide, but the call does not compile.
//!
//! Fix the call. `right_edge` takes two `f32` values, which are numbers that can have a fraction.

fn right_edge(x: f32, width: f32) -> f32 {
    x + width
}

fn button_edge(x: f32) -> f32 {
    right_edge(x, 120)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_button_is_120_pixels_wide() {
        assert_eq!(button_edge(30.0), 150.0);
        assert_eq!(button_edge(2.5), 122.5);
    }

    #[test]
    fn right_edge_still_takes_fractions() {
        assert_eq!(right_edge(1.0, 2.5), 3.5);
    }
}
