//! Random numbers that a seed repeats exactly, on every platform.

use rand::SeedableRng;

/// A generator of random numbers. `use rand::RngExt` brings in `random_range` and the rest.
pub type Dice = rand::rngs::Xoshiro256PlusPlus;

/// The dice for a game's rules, and the dice for its effects.
pub(crate) fn dice_for(seed: u64) -> (Dice, Dice) {
    (Dice::seed_from_u64(seed), Dice::seed_from_u64(!seed))
}
