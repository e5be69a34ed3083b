//! A `u8` holds a whole number from 0 to 255. A result outside that range is an *overflow*, and
//! both of these functions can panic because of one. Make the energy stop at 0 and at 255.
//!
//! Keep the types. `a.saturating_sub(b)` subtracts, and `a.saturating_add(b)` adds, but each stops
//! at the limit of the type.

fn after_push(energy: u8, cost: u8) -> u8 {
    energy.saturating_sub(cost)
}

fn after_apple(energy: u8, gain: u8) -> u8 {
    energy.saturating_add(gain)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn energy_stops_at_zero() {
        assert_eq!(after_push(30, 10), 20);
        assert_eq!(after_push(3, 10), 0);
    }

    #[test]
    fn energy_stops_at_the_maximum() {
        assert_eq!(after_apple(30, 10), 40);
        assert_eq!(after_apple(250, 10), u8::MAX);
    }
}
