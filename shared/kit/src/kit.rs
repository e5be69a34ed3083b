//! [`Kit`], the context that a game gets on every tick: input, random numbers, sound and saves.

use std::cell::Cell;
use std::fmt;

use macroquad::math::{Vec2, vec2};
use rand::RngExt;
use scene::Key;

use crate::chance::{Dice, dice_for};
use crate::input::{self, Extra, Input};
use crate::save::{BEST, Keep, Saved};
use crate::sound::Sound;

const SHAKE_DECAY: f32 = 0.9;
const MIN_SHAKE: f32 = 0.1;

/// A game's link to the world: input, chance, sound and saved data.
pub struct Kit {
    /// Chance for the rules. The same seed gives the same numbers, and so the same game.
    pub dice: Dice,
    /// Chance for what is only drawn, so that adding a sparkle cannot change the game.
    pub effects: Dice,
    pub(crate) input: Input,
    pub(crate) saved: Saved,
    /// Sounds asked for and not yet passed on.
    pub(crate) sounds: Vec<Sound>,
    pub(crate) shake_offset: Vec2,
    shake: f32,
    /// A bit for each [`Extra`] that the game has asked about.
    extras: Cell<u8>,
    /// A bit for each key that the game has asked about.
    keys_read: Cell<u64>,
}

/// Shows only the public fields.
impl fmt::Debug for Kit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Kit")
            .field("dice", &self.dice)
            .field("effects", &self.effects)
            .finish_non_exhaustive()
    }
}

impl Kit {
    /// A kit with nothing pressed and nothing saved, for testing a game's rules.
    pub fn from_seed(seed: u64) -> Kit {
        let (dice, effects) = dice_for(seed);
        Kit {
            dice,
            effects,
            input: Input::default(),
            saved: Saved::default(),
            sounds: Vec::new(),
            shake_offset: Vec2::ZERO,
            shake: 0.0,
            extras: Cell::new(0),
            keys_read: Cell::new(0),
        }
    }

    /// Did this key go down since the last tick? True once for each press.
    pub fn pressed(&self, key: Key) -> bool {
        self.note_key(key);
        self.input.pressed(key)
    }

    /// Is this key down?
    pub fn held(&self, key: Key) -> bool {
        self.note_key(key);
        self.input.held(key)
    }

    /// The letter, digit or mark that was typed since the last tick, in the player's own alphabet.
    pub fn typed(&self) -> Option<char> {
        self.input.typed
    }

    /// Where the mouse or finger is while it is held, or last was, in the game's own pixels.
    pub fn pointer(&self) -> Vec2 {
        self.input.pointer
    }

    /// Did the pointer go down since the last tick?
    pub fn pointer_pressed(&self) -> bool {
        self.input.pointer_pressed
    }

    /// Is the pointer down?
    pub fn pointer_held(&self) -> bool {
        self.note_use(Extra::Drag);
        self.input.pointer_held()
    }

    /// Was the pointer let go since the last tick?
    pub fn pointer_released(&self) -> bool {
        self.input.pointer_released
    }

    /// Where the right button went down, or a finger pressed for long, since the last tick.
    pub fn right_clicked(&self) -> Option<Vec2> {
        self.note_use(Extra::RightClick);
        self.input.right_click
    }

    /// Where the mouse is, held or not. `None` until it has moved, and so on a touch screen.
    pub fn hover(&self) -> Option<Vec2> {
        self.note_use(Extra::Hover);
        self.input.hover
    }

    /// How many notches the wheel has turned since the last tick: up, or below zero for down.
    pub fn wheel(&self) -> i32 {
        self.note_use(Extra::Wheel);
        self.input.wheel
    }

    /// Plays a sound, over any that are playing.
    pub fn play(&mut self, sound: Sound) {
        self.sounds.push(sound);
    }

    /// Shakes the picture by up to this many pixels. The shake dies away by itself.
    pub fn shake(&mut self, pixels: f32) {
        self.shake = self.shake.max(pixels);
    }

    /// The best score so far, or 0.
    pub fn best(&self) -> u32 {
        self.saved(BEST).unwrap_or(0)
    }

    /// Saves this score if it beats the best.
    pub fn save_best(&mut self, score: u32) {
        if score > self.best() {
            self.save_highest(BEST, score);
        }
    }

    /// The number saved under this name, if there is one.
    pub fn saved(&self, name: &str) -> Option<u32> {
        self.saved.get(name)
    }

    /// Saves a number, unless a higher one is saved under this name.
    pub fn save_highest(&mut self, name: &str, number: u32) {
        self.saved.offer(name, number, Keep::Highest);
    }

    /// Saves a number, unless a lower one is saved under this name.
    pub fn save_lowest(&mut self, name: &str, number: u32) {
        self.saved.offer(name, number, Keep::Lowest);
    }

    fn note_key(&self, key: Key) {
        self.keys_read.set(self.keys_read.get() | input::bit(key));
    }

    pub(crate) fn uses_key(&self, key: Key) -> bool {
        self.keys_read.get() & input::bit(key) != 0
    }

    pub(crate) fn note_use(&self, extra: Extra) {
        self.extras.set(self.extras.get() | 1 << extra as u8);
    }

    pub(crate) fn uses(&self, extra: Extra) -> bool {
        self.extras.get() & 1 << extra as u8 != 0
    }

    pub(crate) fn reseed(&mut self, seed: u64) {
        (self.dice, self.effects) = dice_for(seed);
        self.shake = 0.0;
    }

    pub(crate) fn end_tick(&mut self) {
        self.input.end_tick();
        self.shake_offset = Vec2::ZERO;
        if self.shake >= MIN_SHAKE {
            let mut random = || self.effects.random_range(-1.0..=1.0);
            self.shake_offset = vec2(random(), random()) * self.shake;
            self.shake *= SHAKE_DECAY;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shake_dies_away_and_leaves_the_dice_alone() {
        let mut kit = Kit::from_seed(7);
        kit.shake(10.0);
        for tick in 0..40 {
            kit.end_tick();
            let size = kit.shake_offset.abs().max_element();
            assert!(size > 0.0 && size <= 10.001 * 0.9f32.powi(tick));
        }
        (0..10).for_each(|_| kit.end_tick());
        assert_eq!(kit.shake_offset, Vec2::ZERO);
        assert_eq!(kit.dice, Kit::from_seed(7).dice);
    }
}
