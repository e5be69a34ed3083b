//! What no scene prints: the first screen, and the clocks that the animations follow.

use std::rc::Rc;

use kit::{Kit, Play};

use crate::attempt::Motion;
use crate::game::{Game, Screen};
use crate::pack::Pack;
use crate::settings::*;

fn game_of(levels: usize) -> Game {
    let text = "#@$.#\n\n".repeat(levels);
    Game::new(Rc::new(Pack::read(text.as_bytes()).unwrap()))
}

#[test]
fn the_game_opens_on_the_menu_at_the_first_unsolved_level() {
    for (solved, chosen) in [(&[][..], 1), (&[1, 3], 2), (&[1, 2], 3), (&[1, 2, 3], 1)] {
        let kit = &mut Kit::from_seed(1);
        let mut game = game_of(3);
        for &level in solved {
            kit.save_lowest(&game.pack.save_name(level), 1);
        }
        game.welcome(kit);
        let Screen::Menu(menu) = &game.screen else {
            panic!("the game opened on {:?}", game.screen);
        };
        assert_eq!(menu.chosen, chosen, "with {solved:?} solved");
    }
}

#[test]
fn the_feet_move_only_during_a_walk() {
    let kit = &mut Kit::from_seed(1);
    let mut game = game_of(1);
    game.attempt.motion = Motion::Walking {
        ticks: 0,
        pushed: None,
    };
    for tick in 1..2 * WALK_TICKS {
        game.tick(kit);
        assert_eq!(game.attempt.stride, tick.min(WALK_TICKS));
    }
}

#[test]
fn the_ending_counts_its_ticks() {
    let kit = &mut Kit::from_seed(1);
    let mut game = game_of(1);
    game.close_message(kit);
    (0..5).for_each(|_| game.tick(kit));
    assert!(matches!(game.screen, Screen::End { ticks: 5 }));
}

#[test]
fn a_level_that_starts_solved_is_saved_as_soon_as_it_is_reached() {
    let kit = &mut Kit::from_seed(1);
    let mut game = Game::new(Rc::new(Pack::read(b"#@*#\n\n#*@#").unwrap()));
    game.close_message(kit);
    let saved = [1, 2].map(|level| kit.saved(&game.pack.save_name(level)));
    assert_eq!(saved, [Some(0); 2]);
}
