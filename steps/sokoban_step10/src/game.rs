//! What is remembered, and what one tick does to it.

use std::collections::VecDeque;
use std::rc::Rc;

use assets::sokoban::{ENDING, GOAL, PUSH, SELECT, SOLVED, STEP, UNDO};
use kit::{Button, Key, Kit, Message, Play};
use levels::Fault;
use macroquad::math::Vec2;

use crate::board::{Board, Move};
use crate::input::{self, Command, Input};
use crate::layout::Layout;
use crate::menu::{self, Entry};
use crate::pack::Pack;
use crate::settings::*;
use crate::square::{Direction, Square};
use crate::view::View;
use crate::walk::way_to;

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

/// A click on a square that the player cannot walk to.
pub struct NoWay {
    pub square: Square,
    ticks_left: u32,
}

impl NoWay {
    fn new(square: Square) -> Self {
        Self {
            square,
            ticks_left: NO_WAY_TICKS,
        }
    }
}

pub struct Game {
    pub pack: Rc<Pack>,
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
    pub layout: Layout,
    /// The moves that are still to be made, on the way to a click.
    pub way: VecDeque<Direction>,
    pub no_way: Option<NoWay>,
}

impl Game {
    pub fn new(pack: Rc<Pack>) -> Game {
        let board = Board::blank();
        let mut game = Game {
            pack,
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
            layout: Layout::Wide,
            way: VecDeque::new(),
            no_way: None,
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
        self.start = board.clone();
        self.board = board;
        self.motion = Motion::Standing;
        self.input = Input::default();
        self.history.clear();
        self.way.clear();
        self.no_way = None;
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
            kit.save_lowest(&self.pack.save_name(self.level), self.moves);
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

    fn listen_for_click(&mut self, kit: &Kit) {
        let area = self.layout.map_area();
        // The second half of a double tap was meant for the menu, or for a message.
        let is_ready = self.tap_timer == 0 && self.fade == 0;
        if is_ready && kit.pointer_pressed() && area.contains(kit.pointer()) {
            let view = View::around(&self.board, area);
            self.input.click(view.square_at(kit.pointer()));
        }
    }

    fn walk_to(&mut self, square: Square) {
        self.no_way = None;
        match way_to(&self.board, square) {
            Some(way) => self.way = VecDeque::from(way),
            None => self.no_way = Some(NoWay::new(square)),
        }
    }

    fn count_down_no_way(&mut self) {
        if let Some(no_way) = &mut self.no_way {
            no_way.ticks_left -= 1;
            if no_way.ticks_left == 0 {
                self.no_way = None;
            }
        }
    }

    /// A walk is finished before anything that was pressed after its click.
    fn next_command(&mut self, kit: &Kit) -> Option<Command> {
        match self.way.pop_front() {
            Some(direction) => Some(Command::Go(direction)),
            None => self.input.take(kit),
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
        self.count_down_no_way();
        self.listen_for_click(kit);
        if self.is_solved() {
            kit.play(SOLVED);
        } else if kit.pressed(Key::Escape) {
            self.leave_for_menu(kit);
        } else if self.motion == Motion::Standing {
            match self.next_command(kit) {
                Some(Command::Go(direction)) => self.start_move(direction, kit),
                Some(Command::Undo) => self.undo(kit),
                Some(Command::WalkTo(square)) => self.walk_to(square),
                None => {}
            }
        }
    }

    fn leave_for_menu(&mut self, kit: &Kit) {
        let is_half_done = self.moves > 0 && !self.board.is_solved();
        self.paused = if is_half_done { Some(self.level) } else { None };
        // Presses that were meant for the level must not move the choice.
        self.input = Input::default();
        self.way.clear();
        self.show_menu(self.level, kit);
    }

    fn show_menu(&mut self, chosen: usize, kit: &Kit) {
        self.level = chosen;
        self.screen = Screen::Menu(menu::page(chosen, &self.pack, kit));
    }

    fn tick_menu(&mut self, clicked: Option<usize>, kit: &mut Kit) {
        if let Some(Command::Go(direction)) = self.input.take(kit) {
            self.move_choice(menu::distance(direction), kit);
        }
        for (key, _, distance) in menu::JUMPS {
            if kit.pressed(key) {
                self.move_choice(distance, kit);
            }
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
        self.save_if_solved(kit);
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
                let clicked = menu::clicked(page, self.layout.size().x, kit);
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
        let is_new = |level: &usize| kit.saved(&self.pack.save_name(*level)).is_none();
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
                let (level, line) = (self.level, self.pack.level(self.level).line);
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
        // A level that starts solved has had no move to save it.
        self.save_if_solved(kit);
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
            _ if self.tap_timer > 0 => Vec::new(),
            Screen::Play if self.is_solved() => Vec::new(),
            Screen::Play => input::buttons(self.layout).to_vec(),
            Screen::End { .. } => vec![input::buttons(self.layout)[0]],
            Screen::Menu(_) => menu::jump_buttons(self.last_level(), self.layout),
            Screen::Unplayable(_) => Vec::new(),
        }
    }

    fn lay_out(&mut self, is_upright: bool) -> Option<Vec2> {
        self.layout = match is_upright {
            true => Layout::Upright,
            false => Layout::Wide,
        };
        Some(self.layout.size())
    }
}
