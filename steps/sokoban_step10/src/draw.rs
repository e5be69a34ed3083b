//! The state as a picture.

use assets::sokoban::SHEET;
use kit::{Draw, draw_label, draw_label_right};
use macroquad::prelude::*;

use crate::attempt::{Attempt, Motion};
use crate::board::Map;
use crate::draw_marks::draw_marks;
use crate::draw_menu::{draw_ending, draw_menu, draw_names};
use crate::game::{Game, Screen};
use crate::settings::*;
use crate::square::{Direction, Square};
use crate::tiles::*;
use crate::view::View;

impl Draw for Game {
    fn draw(&self) {
        clear_background(BACKGROUND);
        let size = self.layout.size();
        draw_rectangle(0.0, STRIP_TOP, size.x, size.y - STRIP_TOP, STRIP);
        match &self.screen {
            Screen::Menu(menu) => draw_menu(self, menu),
            Screen::Play => draw_level(self),
            Screen::End { ticks } => draw_ending(*ticks, size.x),
            Screen::Unplayable(_) => {}
        }
    }
}

fn draw_level(game: &Game) {
    let view = View::around(&game.attempt.board, game.layout.map_area());
    draw_map(&game.attempt.board.map, &view);
    draw_crates(&game.attempt, &view);
    draw_player(&game.attempt, &view);
    draw_marks(&game.attempt, &view);
    draw_words(game);
    draw_names(game, game.level);
    // The message of a solved level stops the ticks, so its fade would never finish.
    if !game.attempt.is_solved() {
        let cover = BACKGROUND.with_alpha(game.fade as f32 / FADE_TICKS as f32);
        draw_rectangle(0.0, 0.0, WIDTH, STRIP_TOP, cover);
    }
}

fn draw_map(map: &Map, view: &View) {
    let mut tiles = Vec::new();
    for x in 0..map.len() {
        for y in 0..map[x].len() {
            for tile in map[x][y] {
                if tile != NOTHING {
                    tiles.push((part_of_sheet(tile), view.place(vec2(x as f32, y as f32))));
                }
            }
        }
    }
    SHEET.draw_parts(&tiles);
}

fn position_of(square: Square) -> Vec2 {
    vec2(square.x as f32, square.y as f32)
}

/// How far the picture is behind the board, in squares, after `ticks` ticks of a move.
fn lag(direction: Direction, ticks: u32) -> Vec2 {
    let (across, down) = direction.offset();
    let still_to_go = 1.0 - ticks as f32 / WALK_TICKS as f32;
    vec2(across as f32, down as f32) * still_to_go
}

fn draw_crates(attempt: &Attempt, view: &View) {
    let mut tiles = Vec::new();
    for (index, one) in attempt.board.crates.iter().enumerate() {
        let mut tile = one.tile;
        let mut position = position_of(one.square);
        if let Motion::Walking { ticks, pushed } = attempt.motion
            && pushed == Some(index)
        {
            position -= lag(attempt.board.facing, ticks);
        } else if attempt.board.is_goal(one.square) {
            tile = ticked(tile);
        }
        tiles.push((part_of_sheet(tile), view.place(position)));
    }
    SHEET.draw_parts(&tiles);
}

fn draw_player(attempt: &Attempt, view: &View) {
    let mut tile = match attempt.board.facing {
        Direction::Down => FACING_DOWN,
        Direction::Up => FACING_UP,
        Direction::Right => FACING_RIGHT,
        Direction::Left => FACING_LEFT,
    };
    let mut position = position_of(attempt.board.player);
    if let Motion::Walking { ticks, .. } = attempt.motion {
        position -= lag(attempt.board.facing, ticks);
        tile += (attempt.stride / FRAME_TICKS % PICTURES_PER_DIRECTION) as Tile;
    }
    SHEET.draw_part(part_of_sheet(tile), view.place(position), WHITE);
}

fn draw_words(game: &Game) {
    let level = format!("Level {}", game.level);
    draw_label(&level, 24.0, STRIP_TOP + 16.0, 36.0, GOLDEN);
    let attempt = &game.attempt;
    let counts = format!("Moves {}    Pushes {}", attempt.moves, attempt.pushes);
    let right = game.layout.size().x - 24.0;
    draw_label_right(&counts, right, STRIP_TOP + 18.0, 32.0, LIGHT);
}
