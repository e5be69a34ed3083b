//! The three traits that make a type a game.

use macroquad::math::Vec2;

use crate::{Button, Fields, Kit, Message};

/// What happens in a game as time passes. Every method is optional.
pub trait Play {
    /// Moves the game on by one [`TICK`](crate::TICK). It is not called while a message is up.
    fn tick(&mut self, _kit: &mut Kit) {}

    /// The message that the game's state calls for, if any. It pauses the game.
    fn message(&self) -> Option<Message> {
        None
    }

    /// The player has answered the message. Change the state, or the message stays up.
    fn close_message(&mut self, _kit: &mut Kit) {}

    /// The on-screen controls. The kit draws them, and presses their keys when they are touched.
    fn buttons(&self) -> Vec<Button> {
        Vec::new()
    }

    /// Called once before the first tick, unless the game begins from a scene. A new game is in
    /// play, so a game that opens on a menu goes to it here.
    fn welcome(&mut self, _kit: &mut Kit) {}

    /// The window has become taller than it is wide, or wide again. A game with a layout for each
    /// changes to the right one and returns its size, in the game's own pixels. A game starts wide,
    /// and a scene turns it with the line `upright yes`.
    fn lay_out(&mut self, _is_upright: bool) -> Option<Vec2> {
        None
    }
}

/// How a game looks.
pub trait Draw {
    /// Draws the whole picture, in the game's own pixels.
    fn draw(&self);
}

/// A game's state as the text of a scene, and back.
pub trait Scene {
    /// Names the board and each field, one call to `scene` each, in the order that `show` prints
    /// them. The kit calls this both to print the state and to set a part of it.
    fn fields(&mut self, _scene: &mut Fields) {}

    /// For a game that opens on a menu: `None` until play begins, and then the scene lines (such
    /// as `open 3`) that bring a new game to this same state. A recording starts with them.
    fn recording_start(&self) -> Option<String> {
        Some(String::new())
    }
}

/// All three, so that the kit can hold any game in one box and be compiled only once.
pub(crate) trait Game: Play + Draw + Scene {}

impl<G: Play + Draw + Scene> Game for G {}

/// Stands in until a game has been made, and for one that cannot be.
pub(crate) struct NoGame;

impl Play for NoGame {}

impl Scene for NoGame {}

impl Draw for NoGame {
    fn draw(&self) {
        macroquad::window::clear_background(crate::rgb(24, 22, 40));
    }
}

pub(crate) type Start = dyn Fn(&mut Kit) -> Box<dyn Game>;
