//! What is remembered, and what one tick does to it.

use assets::sokoban::{ENDING, GOAL, PUSH, SELECT, SOLVED, STEP, UNDO};
use kit::{Button, Key, Kit, Message, Play};

use crate::board::{Board, Map, Move};
use crate::input::{BUTTONS, Command, Input};
use crate::menu::{self, Entry};
use crate::settings::*;
use crate::square::Direction;

pub enum Screen {
    Menu(Vec<Entry>),
    Play,
    End { ticks: u32 },
}

/// The board has already changed when a walk begins. This says how far the picture has got.
#[derive(Clone, Copy, PartialEq)]
pub enum Motion {
    Standing,
    Walking { ticks: u32, pushed: Option<usize> },
}

pub struct Game {
    pub levels: Vec<Map>,
    /// The first level is 1.
    pub level: usize,
    pub board: Board,
    /// The board as the level began, for starting again.
    start: Board,
    pub motion: Motion,
    /// Ticks spent walking, in all. It picks the picture of the feet.
    pub stride: u32,
    input: Input,
    /// Every move since the start, the latest last.
    history: Vec<Move>,
    pub moves: u32,
    pub pushes: u32,
    pub screen: Screen,
    /// Ticks left until the level has faded in.
    pub fade: u32,
    /// The level that was left half done for the menu, if one was.
    pub paused: Option<usize>,
    /// Ticks left in which a tap would be the second half of a double tap.
    tap_timer: u32,
}

impl Game {
    pub fn new(levels: Vec<Map>) -> Game {
        let board = Board::new(levels[0].clone());
        Game {
            levels,
            level: 1,
            start: board.clone(),
            board,
            motion: Motion::Standing,
            stride: 0,
            input: Input::default(),
            history: Vec::new(),
            moves: 0,
            pushes: 0,
            screen: Screen::Play,
            fade: 0,
            paused: None,
            tap_timer: 0,
        }
    }

    pub fn last_level(&self) -> usize {
        self.levels.len()
    }

    pub fn open(&mut self, level: usize) {
        self.level = level;
        self.begin(Board::new(self.levels[level - 1].clone()));
    }

    pub fn begin(&mut self, board: Board) {
        self.start = board.clone();
        self.board = board;
        self.motion = Motion::Standing;
        self.input = Input::default();
        self.history.clear();
        self.moves = 0;
        self.pushes = 0;
        self.screen = Screen::Play;
    }

    fn start_move(&mut self, direction: Direction, kit: &mut Kit) {
        if let Some(made) = self.board.try_move(direction) {
            let pushed = made.pushed;
            self.motion = Motion::Walking { ticks: 0, pushed };
            self.history.push(made);
            self.moves += 1;
            if pushed.is_some() {
                self.pushes += 1;
            }
            kit.play(match pushed {
                Some(index) if self.board.is_goal(self.board.crates[index].square) => GOAL,
                Some(_) => PUSH,
                None => STEP,
            });
            self.save_if_solved(kit);
        }
    }

    fn save_if_solved(&self, kit: &mut Kit) {
        if self.board.is_solved() {
            kit.save_lowest(&menu::save_name(self.level), self.moves);
        }
    }

    fn keep_walking(&mut self) {
        if let Motion::Walking { ticks, .. } = &mut self.motion {
            *ticks += 1;
            self.stride += 1;
            if *ticks == WALK_TICKS {
                self.motion = Motion::Standing;
            }
        }
    }

    fn undo(&mut self, kit: &mut Kit) {
        if let Some(last) = self.history.pop() {
            self.board.take_back(last);
            self.moves = self.moves.saturating_sub(1);
            if last.pushed.is_some() {
                self.pushes = self.pushes.saturating_sub(1);
            }
            kit.play(UNDO);
        }
    }

    pub fn is_solved(&self) -> bool {
        self.motion == Motion::Standing && self.board.is_solved()
    }

    fn tick_play(&mut self, kit: &mut Kit) {
        if kit.pressed(Key::R) {
            self.begin(self.start.clone());
        }
        self.fade = self.fade.saturating_sub(1);
        self.keep_walking();
        if self.is_solved() {
            kit.play(SOLVED);
        } else if kit.pressed(Key::Escape) {
            self.leave_for_menu(kit);
        } else if self.motion == Motion::Standing {
            match self.input.take(kit) {
                Some(Command::Go(direction)) => self.start_move(direction, kit),
                Some(Command::Undo) => self.undo(kit),
                None => {}
            }
        }
    }

    fn leave_for_menu(&mut self, kit: &Kit) {
        let is_half_done = self.moves > 0 && !self.board.is_solved();
        self.paused = if is_half_done { Some(self.level) } else { None };
        // Presses that were meant for the level must not move the choice.
        self.input = Input::default();
        self.show_menu(self.level, kit);
    }

    fn show_menu(&mut self, chosen: usize, kit: &Kit) {
        self.level = chosen;
        self.screen = Screen::Menu(menu::page(chosen, self.last_level(), kit));
    }

    fn tick_menu(&mut self, clicked: Option<usize>, kit: &mut Kit) {
        if let Some(Command::Go(direction)) = self.input.take(kit) {
            self.move_choice(menu::distance(direction), kit);
        }
        if clicked.is_some() || is_confirmed(kit) {
            self.level = clicked.unwrap_or(self.level);
            if self.paused == Some(self.level) {
                self.screen = Screen::Play;
            } else {
                self.fade_into(self.level, kit);
            }
        }
    }

    fn move_choice(&mut self, distance: i32, kit: &Kit) {
        let chosen = (self.level as i32 + distance).clamp(1, self.last_level() as i32);
        self.show_menu(chosen as usize, kit);
    }

    fn fade_into(&mut self, level: usize, kit: &mut Kit) {
        self.open(level);
        self.fade = FADE_TICKS;
        kit.play(SELECT);
    }
}

fn is_confirmed(kit: &Kit) -> bool {
    kit.pressed(Key::Enter) || kit.pressed(Key::Space)
}

impl Play for Game {
    fn tick(&mut self, kit: &mut Kit) {
        self.input.listen(kit);
        self.tap_timer = self.tap_timer.saturating_sub(1);
        match &mut self.screen {
            Screen::Play => self.tick_play(kit),
            Screen::Menu(page) => {
                let clicked = menu::clicked(page, kit);
                self.tick_menu(clicked, kit);
            }
            Screen::End { ticks } => {
                *ticks += 1;
                if is_confirmed(kit) || kit.pressed(Key::Escape) {
                    self.leave_for_menu(kit);
                }
            }
        }
    }

    fn welcome(&mut self, kit: &mut Kit) {
        let is_new = |level: &usize| kit.saved(&menu::save_name(*level)).is_none();
        let first_new = (1..=self.last_level()).find(is_new);
        self.show_menu(first_new.unwrap_or(1), kit);
    }

    fn message(&self) -> Option<Message> {
        match &self.screen {
            Screen::Play if self.is_solved() => {
                let (level, moves, pushes) = (self.level, self.moves, self.pushes);
                let text = format!("Level {level} solved!\nMoves {moves}     Pushes {pushes}");
                Some(Message::new(&text, "Go on").or_key(Key::Escape).low())
            }
            _ => None,
        }
    }

    fn close_message(&mut self, kit: &mut Kit) {
        if kit.pointer_pressed() {
            self.tap_timer = DOUBLE_TAP_TICKS;
        }
        if kit.pressed(Key::Escape) {
            self.leave_for_menu(kit);
        } else if self.level < self.last_level() {
            self.fade_into(self.level + 1, kit);
        } else {
            self.screen = Screen::End { ticks: 0 };
            kit.play(ENDING);
        }
    }

    fn buttons(&self) -> Vec<Button> {
        match self.screen {
            _ if self.tap_timer > 0 => Vec::new(),
            Screen::Play => BUTTONS.to_vec(),
            Screen::End { .. } => vec![BUTTONS[0]],
            Screen::Menu(_) => Vec::new(),
        }
    }
}
