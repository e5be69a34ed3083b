//! The rules, tried without a window.

use insta::assert_snapshot;
use macroquad::math::ivec2;

use crate::board::{Bird, DOWN, LEFT, NEST, RIGHT, UP};
use crate::clock::Clock;
use crate::game::{Game, Phase};
use crate::settings::{COLUMNS, DAY, ROWS};

/// Plays one tick for each letter, steering Up, Down, Left or Right first.
fn play(game: &mut Game, letters: &str) {
    for letter in letters.chars() {
        game.steer(match letter {
            'U' => UP,
            'D' => DOWN,
            'L' => LEFT,
            'R' => RIGHT,
            _ => panic!("{letter} is not U, D, L or R"),
        });
        game.tick();
    }
}

/// `D` is the duck, `o` her line, `?` a lost duckling and `N` the nest.
fn show(game: &Game) -> String {
    let board = &game.board;
    let mut text = format!("{:?}, score {}\n", game.phase, board.score);
    for y in 0..ROWS {
        for x in 0..COLUMNS {
            text.push(match ivec2(x, y) {
                cell if cell == board.duck.at => 'D',
                cell if board.line_is_at(cell) => 'o',
                cell if board.lost.contains(&cell) => '?',
                NEST => 'N',
                _ => '.',
            });
        }
        text.push('\n');
    }
    text
}

/// A game with ducklings in a row behind the duck, and none lost.
fn leading(ducklings: i32) -> Game {
    let mut game = Game::new(1);
    game.board.lost.clear();
    game.board.duck = Bird::new(NEST + LEFT);
    for behind in 1..=ducklings {
        let cell = game.board.duck.at + LEFT * behind;
        game.board.line.push(Bird::new(cell));
    }
    game
}

#[test]
fn a_found_duckling_follows_and_another_is_lost() {
    let mut game = Game::new(1);
    play(&mut game, "RRU");
    assert_snapshot!(show(&game), @"
    Swimming, score 0
    .............
    .........?...
    ...........?.
    ....D........
    ....o.N......
    .............
    .............
    ...?.........
    .............
    ");
}

#[test]
fn swimming_into_the_line_ends_the_game() {
    let mut game = leading(4);
    play(&mut game, "ULD");
    assert_snapshot!(show(&game), @"
    Bumped, score 0
    .............
    .............
    .............
    ....Do.......
    ...oooN......
    .............
    .............
    .............
    .............
    ");
}

#[test]
fn the_last_duckling_gets_out_of_the_way() {
    let mut game = leading(3);
    play(&mut game, "ULD");
    assert_eq!(game.phase, Phase::Swimming);
}

#[test]
fn three_brought_home_together_score_six() {
    let mut game = leading(3);
    play(&mut game, "R");
    assert_eq!(game.board.score, 6);
    assert!(game.board.line.is_empty());
}

#[test]
fn every_bank_ends_the_game() {
    for way in ["U", "D", "L", "R"] {
        let mut game = Game::new(1);
        play(&mut game, &way.repeat(COLUMNS as usize));
        assert_eq!(game.phase, Phase::Bumped, "swimming {way}");
    }
}

#[test]
fn the_day_ends() {
    let mut game = leading(0);
    play(&mut game, &"ULDR".repeat(DAY as usize));
    assert_eq!((game.phase, game.ticks), (Phase::Dusk, DAY));
}

#[test]
fn two_quick_turns_both_count_and_going_backwards_does_not() {
    let mut game = Game::new(1);
    play(&mut game, "RL");
    assert_eq!(game.board.heading, RIGHT);
    game.steer(UP);
    game.steer(LEFT);
    game.tick();
    assert_eq!(game.board.heading, UP);
    game.tick();
    assert_eq!(game.board.heading, LEFT);
}

#[test]
fn a_long_wait_is_not_made_up_for() {
    let mut clock = Clock::default();
    clock.add(60.0);
    clock.take_tick();
    assert!(!clock.take_tick());
}

#[test]
fn a_tap_turns_her_to_its_side() {
    use crate::input::way_of_tap;

    let ahead_and_a_little_above = macroquad::math::vec2(200.0, -10.0);
    let mut game = Game::new(1);
    assert_eq!(way_of_tap(&game, ahead_and_a_little_above), RIGHT);
    play(&mut game, "R");
    assert_eq!(way_of_tap(&game, ahead_and_a_little_above), UP);
    play(&mut game, "U");
    assert_eq!(way_of_tap(&game, ahead_and_a_little_above), RIGHT);
}
