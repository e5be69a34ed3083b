//! Coins: walk on to a coin with the arrow keys, and another appears.

use kit::{App, Draw, Fields, Key, Kit, Play, Scene, draw_disc, draw_label};
use macroquad::prelude::*;
// macroquad has a `rand` of its own. The two colons pick the library.
use ::rand::RngExt;

const COLS: i32 = 8;
const SQUARE: f32 = 50.0;
const WIDTH: f32 = COLS as f32 * SQUARE;
const HEIGHT: f32 = 200.0;

struct Game {
    player: i32,
    coin: i32,
    score: u32,
}

impl Game {
    fn new(_kit: &mut Kit) -> Game {
        Game {
            player: 0,
            coin: COLS - 1,
            score: 0,
        }
    }
}

impl Play for Game {
    fn tick(&mut self, kit: &mut Kit) {
        if kit.pressed(Key::Left) && self.player > 0 {
            self.player -= 1;
        }
        if kit.pressed(Key::Right) && self.player < COLS - 1 {
            self.player += 1;
        }
        if self.player == self.coin {
            self.score += 1;
            kit.shake(6.0);
            // At least one square along, so that it never lands on the player.
            self.coin = (self.coin + kit.dice.random_range(1..COLS)) % COLS;
        }
    }
}

impl Draw for Game {
    fn draw(&self) {
        clear_background(DARKBLUE);
        draw_label(&format!("Coins {}", self.score), 16.0, 16.0, 28.0, WHITE);
        draw_disc((self.coin as f32 + 0.5) * SQUARE, 130.0, 12.0, GOLD);
        draw_disc((self.player as f32 + 0.5) * SQUARE, 130.0, 22.0, WHITE);
    }
}

impl Scene for Game {
    fn fields(&mut self, scene: &mut Fields) {
        scene.whole("player", &mut self.player, 0..=COLS - 1);
        scene.whole("coin", &mut self.coin, 0..=COLS - 1);
        scene.count("score", &mut self.score);
    }
}

fn main() {
    App::new("Coins", WIDTH, HEIGHT).run(Game::new);
}

#[test]
fn walking_on_to_a_coin_scores() {
    let scene = "player 2 \n coin 3 \n press right \n show player score";
    let printed = App::new("Coins", WIDTH, HEIGHT).replay(Game::new, scene);
    assert_eq!(printed.unwrap(), "player 3\nscore 1\n\n");
}
