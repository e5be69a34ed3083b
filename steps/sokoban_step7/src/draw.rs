//! The state as a picture.

use assets::sokoban::SHEET;
use kit::{Draw, draw_label, draw_label_right};
use macroquad::prelude::*;

use crate::attempt::{Attempt, Motion};
use crate::board::Map;
use crate::game::Game;
use crate::settings::*;
use crate::square::{Direction, Square};
use crate::tiles::*;
use crate::view::View;

const MAP_AREA: Rect = Rect::new(0.0, 0.0, WIDTH, STRIP_TOP);

impl Draw for Game {
    fn draw(&self) {
        clear_background(BACKGROUND);
        draw_rectangle(0.0, STRIP_TOP, WIDTH, HEIGHT - STRIP_TOP, STRIP);
        draw_level(self);
    }
}

fn draw_level(game: &Game) {
    let map = &game.attempt.board.map;
    let view = View::fit(map.len(), map[0].len(), MAP_AREA);
    draw_map(map, &view);
    draw_crates(&game.attempt, &view);
    draw_player(&game.attempt, &view);
    draw_words(game);
}

/// `position` is in squares, not pixels.
fn draw_tile(tile: Tile, position: Vec2, view: &View) {
    SHEET.draw_part(part_of_sheet(tile), view.place(position), WHITE);
}

fn draw_map(map: &Map, view: &View) {
    for x in 0..map.len() {
        for y in 0..map[x].len() {
            for tile in map[x][y] {
                if tile != NOTHING {
                    draw_tile(tile, vec2(x as f32, y as f32), view);
                }
            }
        }
    }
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
        draw_tile(tile, position, view);
    }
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
    draw_tile(tile, position, view);
}

fn draw_words(game: &Game) {
    let level = format!("Level {}", game.level);
    draw_label(&level, 24.0, STRIP_TOP + 16.0, 36.0, GOLDEN);
    let attempt = &game.attempt;
    let counts = format!("Moves {}    Pushes {}", attempt.moves, attempt.pushes);
    draw_label_right(&counts, WIDTH - 24.0, STRIP_TOP + 18.0, 32.0, LIGHT);
    let help = "The arrow keys move. R starts the level again. U takes back a move.";
    draw_label(help, 24.0, STRIP_TOP + 90.0, 30.0, LIGHT);
}
