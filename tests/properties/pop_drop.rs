//! What must hold in any game of Pop Drop, tried on many seeded ones.

// The step's own files, so that the tests can ask about what no scene prints.
#![allow(dead_code)]
#[path = "../../steps/pop_drop_step7/src/board.rs"]
mod board;
#[path = "../../steps/pop_drop_step7/src/effects.rs"]
mod effects;
#[path = "../../steps/pop_drop_step7/src/game.rs"]
mod game;
#[path = "../../steps/pop_drop_step7/src/level.rs"]
mod level;
#[path = "../../steps/pop_drop_step7/src/settings.rs"]
mod settings;
#[path = "../../steps/pop_drop_step7/src/shot.rs"]
mod shot;

use board::{Board, Kind, Spot, all_spots};
use game::{Game, State};
use kit::{Kit, Play};
use macroquad::math::Vec2;
use rand::RngExt;
use shot::Shot;

/// Worked out from the picture, and not from `neighbours`.
fn touch(one: Spot, other: Spot) -> bool {
    one != other && one.centre(0.0).distance(other.centre(0.0)) < 50.0
}

#[test]
fn neighbours_are_mutual_and_are_the_spots_that_touch() {
    assert_eq!(all_spots().len(), 90);
    for one in all_spots() {
        for other in all_spots() {
            assert_eq!(one.neighbours().contains(&other), touch(one, other));
            assert_eq!(other.neighbours().contains(&one), touch(one, other));
        }
    }
}

/// One shot, and what it did.
struct Turn<'a> {
    before: Board,
    fired: Kind,
    points: usize,
    level: usize,
    after: &'a Game,
}

impl Turn<'_> {
    fn gone(&self) -> usize {
        self.before.filled().len() + 1 - self.after.board.filled().len()
    }
}

/// Plays random shots on levels 1 to 8, some of them thinned out so that they get cleared.
fn for_each_turn(mut check: impl FnMut(&Turn)) {
    for seed in 0..64 {
        let kit = &mut Kit::from_seed(seed);
        let mut game = Game::new(kit);
        game.level.number += seed as usize % 8;
        game.board = Board::new(game.level, &mut kit.dice);
        if seed % 3 == 0 {
            let rows = &mut game.board.rows;
            rows[1..].fill([None; settings::COLS]);
            rows[0] = rows[0].map(|kind| {
                Some(
                    kind.filter(|&kind| kind == Kind::Bean)
                        .map_or(Kind::Apple, |_| Kind::Steel),
                )
            });
            game.loaded = Kind::Apple;
        }
        while game.state == State::Playing {
            let before = Board {
                rows: game.board.rows,
                drops: game.board.drops,
            };
            let fired = game.loaded;
            let score = game.score;
            let level = game.level.number;
            game.effects = Default::default();
            game.shot = Some(Shot::new(fired, kit.effects.random_range(-150.0..-30.0)));
            let landed = (0..600).any(|_| {
                game.tick(kit);
                game.shot.is_none()
            });
            assert!(landed, "a shot flew for ten seconds");
            check(&Turn {
                before,
                fired,
                points: (game.score - score) as usize,
                level,
                after: &game,
            });
        }
    }
}

#[test]
fn a_shot_lands_on_a_spot_that_was_empty() {
    let mut stuck = 0;
    for_each_turn(|turn| {
        let before = &turn.before;
        let after = &turn.after.board;
        let mut changed = after.filled();
        changed.retain(|&spot| before.piece_at(spot) != after.piece_at(spot));
        if turn.points > 0 {
            return assert!(changed.is_empty());
        }
        let [spot] = changed[..] else {
            panic!("{} spots changed", changed.len())
        };
        assert!(before.piece_at(spot).is_none() && after.piece_at(spot) == Some(turn.fired));
        assert!(spot.row == 0 || before.filled().iter().any(|&other| touch(spot, other)));
        assert_eq!(turn.gone(), 0);
        stuck += 1;
    });
    assert!(stuck > 200, "only {stuck} shots stuck");
}

#[test]
fn nothing_hangs_from_nothing_after_a_pop() {
    let mut falls = 0;
    for_each_turn(|turn| {
        if turn.points == 0 {
            return;
        }
        let (mut held, mut rest): (Vec<Spot>, Vec<Spot>) = turn
            .after
            .board
            .filled()
            .iter()
            .partition(|spot| spot.row == 0);
        while let Some(holder) = held.pop() {
            held.extend(rest.extract_if(.., |spot| touch(*spot, holder)));
        }
        assert_eq!(rest.len(), 0);
        falls += turn.after.effects.fallen.len();
    });
    assert!(falls > 20, "only {falls} pieces fell");
}

#[test]
fn points_match_the_pieces_removed() {
    let mut cleared = 0;
    for_each_turn(|turn| {
        let effects = &turn.after.effects;
        let popped = effects.popped.len();
        let fallen = effects.fallen.len();
        match turn.after.state {
            State::Playing => {
                assert!(popped == 0 || popped >= 3);
                assert!(effects.popped.iter().all(|piece| piece.kind == turn.fired));
                assert_eq!(
                    (turn.gone(), turn.points),
                    (popped + fallen, 10 * popped + 20 * fallen)
                );
            }
            State::Cleared { .. } => {
                // These boards have steel only in row 0, where it earns nothing.
                let steel = effects
                    .fallen
                    .iter()
                    .filter(|piece| piece.kind == Kind::Steel)
                    .count();
                assert_eq!(turn.gone(), popped + fallen);
                assert_eq!(
                    turn.points,
                    10 * popped + 20 * (fallen - steel) + 100 * turn.level
                );
                cleared += 1;
            }
            State::Over => assert!((10 * turn.gone()..=20 * turn.gone()).contains(&turn.points)),
        }
    });
    assert!(cleared > 3, "only {cleared} boards were cleared");
}

#[test]
fn a_pop_lasts_a_quarter_second_and_a_fall_ends_below_the_window() {
    let kit = &mut Kit::from_seed(1);
    let mut game = Game::new(kit);
    game.effects.add_popped(Kind::Egg, Vec2::ZERO);
    game.effects.add_fallen(Kind::Egg, Vec2::ZERO);
    let mut popping = 0;
    let mut heights = Vec::new();
    for _ in 0..200 {
        popping += game.effects.popped.len();
        heights.extend(game.effects.fallen.iter().map(|piece| piece.position.y));
        game.tick(kit);
    }
    assert_eq!(popping, 15);
    // After n ticks it has gone -100 n / 60 + 1800 n (n + 1) / 7200, which passes 964 at n = 65.
    assert_eq!(
        (heights[3].round(), heights[60].round(), heights.len()),
        (-2.0, 815.0, 65)
    );
}

/// A board with one apple, at this spot.
fn lone_apple(spot: Spot) -> Board {
    let rows = [[None; settings::COLS]; settings::ROWS];
    let mut board = Board { rows, drops: 0 };
    board.put(spot, Kind::Apple);
    board
}

#[test]
fn a_shot_at_exactly_the_hit_distance_slips_past() {
    let spot = Spot { row: 2, col: 0 };
    let board = lone_apple(spot);
    let beside = |distance| spot.centre(board.ceiling()) - Vec2::X * distance;
    assert!(!board.stops(beside(settings::HIT_DISTANCE)));
    assert!(board.stops(beside(settings::HIT_DISTANCE - 0.01)));
}

/// No scene shows this, because a shot only ever stops near the ceiling or a piece.
#[test]
fn the_nearest_free_spot_has_something_to_hang_from_however_far_it_is() {
    let board = lone_apple(Spot { row: 0, col: 3 });
    let far_below = Spot { row: 9, col: 3 }.centre(board.ceiling());
    assert!(board.nearest_free(far_below) == Some(Spot { row: 1, col: 3 }));
}

#[test]
fn a_shot_that_only_touches_a_wall_has_not_bounced_yet() {
    // Fired level, a shot moves 15 pixels a tick.
    for (aim, wall, step) in [(-180.0, 52.0, -15.0), (0.0, 388.0, 15.0)] {
        let mut shot = Shot::new(Kind::Apple, aim);
        shot.position.x = wall - step;
        let path = [(); 3].map(|()| {
            shot.fly();
            shot.position.x
        });
        assert_eq!(path, [wall, wall, wall - step]);
    }
}

#[test]
fn only_beating_the_best_is_a_new_best() {
    for (best, verdict) in [
        (20, "You scored 30: a new best!"),
        (30, "You scored 30."),
        (40, "You scored 30."),
    ] {
        let kit = &mut Kit::from_seed(1);
        kit.save_best(best);
        let mut game = Game::new(kit);
        // The shot pops two apples, and leaves a column of beans that crosses the red line.
        game.board = lone_apple(Spot { row: 0, col: 3 });
        game.board.put(Spot { row: 0, col: 4 }, Kind::Apple);
        for row in 0..settings::ROWS {
            game.board.put(Spot { row, col: 0 }, Kind::Bean);
        }
        game.shot = Some(Shot::new(Kind::Apple, settings::STRAIGHT_UP));
        (0..60).for_each(|_| game.tick(kit));
        let message = format!("{:?}", game.message());
        assert!(message.contains(verdict), "{message}");

        // Another tab does better.
        game.best = 90;
        assert!(!format!("{:?}", game.message()).contains("new best"));
    }
}
