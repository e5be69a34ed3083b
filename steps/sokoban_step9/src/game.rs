//! What is remembered, and what one tick does to it.

use std::rc::Rc;

use assets::sokoban::{ENDING, GOAL, PUSH, SELECT, SOLVED, STEP, UNDO};
use kit::{Button, Key, Kit, Message, Play};
use macroquad::math::Rect;

use crate::board::{Board, Move};
use crate::collection::Collection;
use crate::error::Fault;
use crate::input::{Command, Input};
use crate::menu::{self, Entry};
use crate::settings::*;
use crate::square::Direction;

const BUTTON_TOP: f32 = HEIGHT - 158.0;
const BUTTONS: [Button; 7] = [
    Button::new(
        "Menu",
        Key::Escape,
        Rect::new(16.0, BUTTON_TOP, 180.0, 150.0),
    ),
    Button::new("Reset", Key::R, Rect::new(200.0, BUTTON_TOP, 180.0, 150.0)),
    Button::new("Undo", Key::U, Rect::new(424.0, BUTTON_TOP, 180.0, 150.0)),
    Button::arrow(Key::Left, Rect::new(648.0, BUTTON_TOP, 154.0, 150.0)),
    Button::arrow(Key::Up, Rect::new(802.0, BUTTON_TOP, 154.0, 150.0)),
    Button::arrow(Key::Down, Rect::new(956.0, BUTTON_TOP, 154.0, 150.0)),
    Button::arrow(Key::Right, Rect::new(1110.0, BUTTON_TOP, 154.0, 150.0)),
];

pub enum Screen {
    Menu(Vec<Entry>),
    Play,
    End { ticks: u32 },
    Unplayable(Fault),
}

/// The board has already changed when a walk begins. This says how far the picture has got.
#[derive(Clone, Copy, PartialEq)]
pub enum Motion {
    Standing,
    Walking { ticks: u32, pushed: Option<usize> },
}

pub struct Game {
    pub collection: Rc<Collection>,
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
}

impl Game {
    pub fn new(collection: Rc<Collection>) -> Game {
        let board = Board::blank();
        let mut game = Game {
            collection,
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
        };
        game.open(1);
        game
    }

    pub fn last_level(&self) -> usize {
        self.collection.levels.len()
    }

    pub fn open(&mut self, level: usize) {
        self.level = level;
        match self.collection.levels[level - 1].board() {
            Ok(board) => self.begin(board),
            Err(fault) => {
                self.begin(Board::blank());
                self.screen = Screen::Unplayable(fault);
            }
        }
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
            kit.save_lowest(&self.collection.save_name(self.level), self.moves);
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
        // Presses that were meant for the level must not move the choice.
        self.input = Input::default();
        self.show_menu(self.level, kit);
    }

    fn show_menu(&mut self, chosen: usize, kit: &Kit) {
        self.level = chosen;
        self.screen = Screen::Menu(menu::page(chosen, &self.collection, kit));
    }

    fn tick_menu(&mut self, clicked: Option<usize>, kit: &mut Kit) {
        if let Some(Command::Go(direction)) = self.input.take(kit) {
            self.move_choice(menu::distance(direction), kit);
        }
        for (key, _, levels) in menu::JUMPS {
            if kit.pressed(key) {
                self.move_choice(levels, kit);
            }
        }
        if clicked.is_some() || is_confirmed(kit) {
            self.fade_into(clicked.unwrap_or(self.level), kit);
        }
    }

    fn move_choice(&mut self, levels: i32, kit: &Kit) {
        let chosen = (self.level as i32 + levels).clamp(1, self.last_level() as i32);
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
            Screen::Unplayable(_) => {}
        }
    }

    fn welcome(&mut self, kit: &mut Kit) {
        let is_new = |level: &usize| kit.saved(&self.collection.save_name(*level)).is_none();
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
            Screen::Unplayable(fault) => {
                let (level, line) = (self.level, self.collection.levels[self.level - 1].line);
                let text = format!("Level {level} (line {line}) {fault}\nIt cannot be played.");
                Some(Message::new(&text, "Menu").or_key(Key::Escape))
            }
            _ => None,
        }
    }

    fn close_message(&mut self, kit: &mut Kit) {
        if kit.pressed(Key::Escape) || matches!(self.screen, Screen::Unplayable(_)) {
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
            Screen::Play => BUTTONS.to_vec(),
            Screen::End { .. } => vec![BUTTONS[0]],
            Screen::Menu(_) => menu::jump_buttons(self.last_level()),
            Screen::Unplayable(_) => Vec::new(),
        }
    }
}
