//! What is remembered, and what one tick does to it.

use std::rc::Rc;

use assets::sokoban::{ENDING, SELECT, SOLVED};
use kit::{Button, Key, Kit, Message, Play};
use levels::Fault;
use macroquad::math::Vec2;

use crate::attempt::{Attempt, Motion};
use crate::board::Board;
use crate::input::{self, Command, Input, is_confirmed};
use crate::layout::Layout;
use crate::menu::Menu;
use crate::pack::Pack;
use crate::settings::*;

#[derive(Debug)]
pub enum Screen {
    Menu(Menu),
    Play,
    End { ticks: u32 },
    Unplayable(Fault),
}

#[derive(Debug)]
pub struct Game {
    pub pack: Rc<Pack>,
    /// The first level is 1.
    pub level: usize,
    pub attempt: Attempt,
    input: Input,
    pub screen: Screen,
    /// Ticks left until the level has faded in.
    pub fade: u32,
    /// Ticks left in which a tap would be the second half of a double tap.
    tap_timer: u32,
    pub layout: Layout,
}

impl Game {
    pub fn new(pack: Rc<Pack>) -> Game {
        let board = Board::blank();
        let mut game = Game {
            pack,
            level: 1,
            attempt: Attempt::new(board),
            input: Input::default(),
            screen: Screen::Play,
            fade: 0,
            tap_timer: 0,
            layout: Layout::Wide,
        };
        game.open(1);
        game
    }

    pub fn last_level(&self) -> usize {
        self.pack.collection.levels.len()
    }

    pub fn open(&mut self, level: usize) {
        self.level = level;
        match self.pack.level(level).map() {
            Ok(map) => self.begin(Board::new(map)),
            Err(fault) => {
                self.begin(Board::blank());
                self.screen = Screen::Unplayable(fault);
            }
        }
    }

    pub fn begin(&mut self, board: Board) {
        self.attempt = Attempt::new(board);
        self.input = Input::default();
        self.screen = Screen::Play;
    }

    fn tick_play(&mut self, kit: &mut Kit) {
        if kit.pressed(Key::R) {
            self.begin(self.attempt.start.clone());
        }
        self.fade = self.fade.saturating_sub(1);
        self.attempt.keep_walking();
        if self.attempt.is_solved() {
            kit.play(SOLVED);
        } else if kit.pressed(Key::Escape) {
            self.show_menu(kit);
        } else if self.attempt.motion == Motion::Standing {
            match self.input.take(kit) {
                Some(Command::Go(direction)) => self.attempt.start_move(direction, kit),
                Some(Command::Undo) => self.attempt.undo(kit),
                None => {}
            }
            self.save_if_solved(kit);
        }
    }

    fn save_if_solved(&self, kit: &mut Kit) {
        if self.attempt.board.is_solved() {
            kit.save_lowest(&self.pack.save_name(self.level), self.attempt.moves);
        }
    }

    fn show_menu(&mut self, kit: &Kit) {
        // Presses that were meant for the level must not move the choice.
        self.input = Input::default();
        self.screen = Screen::Menu(Menu::new(self.level, &self.pack, kit));
    }

    /// Did the player leave this level half done, to go to the menu?
    pub fn is_paused(&self, level: usize) -> bool {
        level == self.level && self.attempt.moves > 0 && !self.attempt.board.is_solved()
    }

    fn fade_into(&mut self, level: usize, kit: &mut Kit) {
        self.open(level);
        self.save_if_solved(kit);
        self.fade = FADE_TICKS;
        kit.play(SELECT);
    }
}

impl Play for Game {
    fn tick(&mut self, kit: &mut Kit) {
        self.input.listen(kit);
        self.tap_timer = self.tap_timer.saturating_sub(1);
        match &mut self.screen {
            Screen::Play => self.tick_play(kit),
            Screen::Menu(menu) => {
                let command = self.input.take(kit);
                match menu.tick(command, self.layout, kit) {
                    Some(level) if self.is_paused(level) => self.screen = Screen::Play,
                    Some(level) => self.fade_into(level, kit),
                    None => {}
                }
            }
            Screen::End { ticks } => {
                *ticks += 1;
                if is_confirmed(kit) || kit.pressed(Key::Escape) {
                    self.show_menu(kit);
                }
            }
            Screen::Unplayable(_) => {}
        }
    }

    fn welcome(&mut self, kit: &mut Kit) {
        let mut menu = Menu::new(1, &self.pack, kit);
        if let Some(unsolved) = menu.entries.iter().find(|entry| entry.fewest.is_none()) {
            menu.chosen = unsolved.level;
        }
        self.screen = Screen::Menu(menu);
    }

    fn message(&self) -> Option<Message> {
        let level = self.level;
        match &self.screen {
            Screen::Play if self.attempt.is_solved() => {
                let Attempt { moves, pushes, .. } = self.attempt;
                let text = format!("Level {level} solved!\nMoves {moves}     Pushes {pushes}");
                Some(Message::new(&text, "Go on").or_key(Key::Escape).low())
            }
            Screen::Unplayable(fault) => {
                let line = self.pack.level(level).line;
                let text = format!("Level {level} (line {line}) {fault}\nIt cannot be played.");
                Some(Message::new(&text, "Menu").or_key(Key::Escape))
            }
            _ => None,
        }
    }

    fn close_message(&mut self, kit: &mut Kit) {
        if kit.pointer_pressed() {
            self.tap_timer = DOUBLE_TAP_TICKS;
        }
        // A level that starts solved has no moves, so `tick_play` has not saved it.
        self.save_if_solved(kit);
        if kit.pressed(Key::Escape) || matches!(self.screen, Screen::Unplayable(_)) {
            self.show_menu(kit);
        } else if self.level < self.last_level() {
            self.fade_into(self.level + 1, kit);
        } else {
            self.screen = Screen::End { ticks: 0 };
            kit.play(ENDING);
        }
    }

    fn buttons(&self) -> Vec<Button> {
        match &self.screen {
            _ if self.tap_timer > 0 => Vec::new(),
            Screen::Play if self.attempt.is_solved() => Vec::new(),
            Screen::Play => input::buttons(self.layout).to_vec(),
            Screen::End { .. } => vec![input::buttons(self.layout)[0]],
            Screen::Menu(menu) => menu.jump_buttons(self.layout),
            Screen::Unplayable(_) => Vec::new(),
        }
    }

    fn lay_out(&mut self, is_upright: bool) -> Option<Vec2> {
        if is_upright {
            self.layout = Layout::Upright;
        } else {
            self.layout = Layout::Wide;
        }
        Some(self.layout.size())
    }
}
