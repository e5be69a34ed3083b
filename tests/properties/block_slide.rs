//! What must hold on every tick of any game of Block Slide, and what a scene cannot see.
//!
//! `show` would print two overlapping blocks as one, so these tests include the last step's
//! modules and look at the list itself.

#[path = "../../steps/block_slide_step6/src/board.rs"]
mod board;
#[path = "../../steps/block_slide_step6/src/drag.rs"]
mod drag;
#[path = "../../steps/block_slide_step6/src/game.rs"]
mod game;
#[path = "../../steps/block_slide_step6/src/keys.rs"]
mod keys;
#[path = "../../steps/block_slide_step6/src/scene.rs"]
mod scene;
#[path = "../../steps/block_slide_step6/src/settings.rs"]
mod settings;

use std::cell::RefCell;
use std::rc::Rc;

use kit::{App, Dice, Draw, Fields, Kit, Message, Play, Scene};
use macroquad::math::vec2;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use board::{Block, random_row};
use game::{Game, Phase};
use settings::*;

/// The game, with a function that looks at it after every tick.
struct Watched {
    game: Game,
    look: Box<dyn Fn(&Game)>,
}

impl Play for Watched {
    fn tick(&mut self, kit: &mut Kit) {
        self.game.tick(kit);
        (self.look)(&self.game);
    }

    fn message(&self) -> Option<Message> {
        self.game.message()
    }

    fn close_message(&mut self, kit: &mut Kit) {
        self.game.close_message(kit);
    }
}

impl Draw for Watched {
    fn draw(&self) {}
}

impl Scene for Watched {
    fn fields(&mut self, scene: &mut Fields) {
        self.game.fields(scene);
    }
}

/// Plays a scene, and returns what `look` made of its notes.
fn watch<T: Default + 'static>(scene: &str, look: fn(&Game, &mut T)) -> T {
    let notes = Rc::new(RefCell::new(T::default()));
    let shared = notes.clone();
    let start = move |kit: &mut Kit| {
        let notes = shared.clone();
        Watched {
            game: Game::new(kit),
            look: Box::new(move |game| look(game, &mut notes.borrow_mut())),
        }
    };
    App::new("Block Slide", WIDTH, HEIGHT)
        .replay(start, scene)
        .unwrap();
    notes.take()
}

/// Each row as one bit a square. Panics if a block is out of bounds or overlaps another.
fn squares(blocks: &[Block]) -> Vec<u32> {
    let mut rows = vec![0; ROWS as usize + 2];
    for block in blocks {
        assert!((1..=LONGEST).contains(&block.length));
        assert!(block.col >= 0 && block.col + block.length <= COLS);
        let row = &mut rows[usize::try_from(block.row + 1).unwrap()];
        assert_eq!(*row & bits(block), 0, "two blocks overlap");
        *row |= bits(block);
    }
    rows
}

fn bits(block: &Block) -> u32 {
    ((1 << block.length) - 1) << block.col
}

const FULL: u32 = (1 << COLS) - 1;

#[derive(Default)]
struct Seen {
    in_a_turn: bool,
    turns: u32,
    flashing_ticks: u32,
    endings: u32,
}

fn check_the_rules(game: &Game, seen: &mut Seen) {
    let blocks = &game.board.blocks;
    let rows = squares(blocks);
    assert_eq!(rows[0] != 0, game.phase == Phase::Over);
    assert_eq!(rows[ROWS as usize + 1], 0, "a block is under the floor");
    assert!(game.best >= game.score);
    assert!(game.chosen.is_none_or(|chosen| chosen < blocks.len()));
    assert!(game.drag.is_none() || game.phase == Phase::Ready);

    if game.phase == Phase::Ready {
        assert!(!rows.contains(&FULL), "a full row is at rest");
        let can_move = |block: &Block| {
            let beside = bits(block) << 1 | bits(block) >> 1;
            beside & FULL & !rows[block.row as usize + 1] != 0
        };
        assert!(blocks.iter().any(can_move), "there is no move");
        if seen.in_a_turn {
            seen.turns += 1;
            for block in blocks.iter().filter(|block| block.row < ROWS - 1) {
                let under = rows[block.row as usize + 2];
                assert_ne!(under & bits(block), 0, "a turn left a block in the air");
            }
        }
    }
    seen.in_a_turn = matches!(game.phase, Phase::Settling | Phase::Flashing);
    match game.phase {
        Phase::Flashing => seen.flashing_ticks += 1,
        Phase::Over => seen.endings += 1,
        _ => {}
    }
}

/// A player who drags and presses anything, during turns too.
fn random_play(seed: u64) -> String {
    let mut dice = Dice::seed_from_u64(seed);
    let mut scene = format!("seed {seed}\n");
    for _ in 0..400 {
        let x = dice.random_range(0..WIDTH as i32);
        let to = dice.random_range(0..WIDTH as i32);
        let y = dice.random_range(TOP as i32..HEIGHT as i32);
        let keys = ["left", "right", "up", "down", "space", "space", "enter"];
        let key = keys.choose(&mut dice).unwrap();
        scene += &match dice.random_range(0..8) {
            0 => "wait 0.3\n".to_string(),
            1 => format!("pointer_down {x} {y}\npress {key}\npointer_up\n"),
            2 | 3 => format!("press {key}\npress space\npress left\npress {key}\n"),
            _ => format!("drag {x} {y} {to} {y}\n"),
        };
    }
    scene
}

#[test]
fn blocks_never_overlap_and_a_board_at_rest_has_a_move_and_no_full_row() {
    let mut turns = 0;
    let mut clears = 0;
    let mut endings = 0;
    let games = harness::cases(6, 30) as u32;
    for seed in 0..u64::from(games) {
        let seen = watch(&random_play(seed), check_the_rules);
        turns += seen.turns;
        clears += seen.flashing_ticks / kit::ticks(FLASH_SECONDS);
        endings += seen.endings;
    }
    assert!(
        turns > 10 * games && clears > 5 * games / 3 && endings > games / 3,
        "too few to prove much: {turns} turns, {clears} clears, {endings} endings"
    );
}

#[test]
fn a_move_is_left_even_when_each_new_row_empties_the_board() {
    let mut scene = "board\n...1....\nend\nnext_row 4444.333\ndrag 195 585 245 585\n".to_string();
    for row in ["........", "44444444", "........"] {
        scene += &format!("next_row {row}\nwait 0.5\n").repeat(2);
    }
    assert_eq!(watch(&(scene + "wait 5"), check_the_rules).turns, 1);
}

#[test]
fn random_rows_fit_are_never_full_and_keep_to_their_chances() {
    const TRIES: usize = 20_000;
    let mut dice = Dice::seed_from_u64(2);
    // What a row starts with is never cut short or removed. Entry 0 counts the gaps.
    let mut starts = [0; LONGEST as usize + 1];
    for _ in 0..TRIES {
        let row = random_row(0, &mut dice);
        assert_ne!(squares(&row)[1], FULL);
        let first = row.first().filter(|block| block.col == 0);
        starts[first.map_or(0, |block| block.length as usize)] += 1;
    }
    for (length, count) in starts.into_iter().enumerate() {
        let chance = if length == 0 { 0.3 } else { 0.7 / 4.0 };
        assert!((count as f64 / TRIES as f64 - chance).abs() < 0.015);
    }
}

#[test]
fn a_picture_glides_three_tenths_of_the_way_each_tick() {
    let scene = "board\n1.......\n........\n..1.....\nend\ndrag 145 585 215 585\nticks 1";
    let drawn = watch(scene, |game, drawn: &mut Vec<_>| {
        drawn.push([0, 1].map(|index| game.board.blocks[index].drawn));
    });
    // One falls from y = 460 to 510. The other is let go at x = 190, and takes the column at 170.
    let expected = [
        [vec2(20.0, 460.0), vec2(190.0, 560.0)],
        [vec2(20.0, 475.0), vec2(184.0, 560.0)],
        [vec2(20.0, 485.5), vec2(179.8, 560.0)],
    ];
    let last = drawn[drawn.len() - 3..].concat();
    for (drawn, expected) in last.into_iter().zip(expected.concat()) {
        assert!(drawn.distance(expected) < 0.01, "{drawn} for {expected}");
    }
}

/// The last move of a game, with this score and this best.
fn last_move(score: u32, best: u32) -> String {
    let tower = "1.......\n".repeat(ROWS as usize - 1);
    format!("board\n{tower}1.....1.\nend\nscore {score}\nbest {best}\ndrag 345 585 395 585\n")
}

#[test]
fn at_game_over_every_block_is_drawn_where_it_is() {
    let in_place = watch(&last_move(0, 0), |game, in_place: &mut bool| {
        let mut blocks = game.board.blocks.iter();
        *in_place = game.phase == Phase::Over && blocks.all(|block| block.drawn == block.place());
    });
    assert!(in_place);
}

#[test]
fn only_beating_the_best_is_a_new_best() {
    for (score, verdict) in [
        (40, "You scored 40. The best is 50."),
        (50, "You scored 50. The best is 50."),
        (60, "You scored 60: a new best!"),
    ] {
        let message = watch(&last_move(score, 50), |game, message: &mut String| {
            *message = format!("{:?}", game.message());
        });
        assert!(message.contains(verdict), "{message}");
    }
}

#[test]
fn a_best_that_another_tab_has_beaten_is_not_new() {
    let kit = &mut Kit::from_seed(1);
    let mut game = Game::new(kit);
    game.score = 60;
    game.phase = Phase::Settling;
    (0..60).for_each(|_| game.tick(kit));
    game.phase = Phase::Over;
    assert!(format!("{:?}", game.message()).contains("a new best"));

    game.best = 9000;
    assert!(format!("{:?}", game.message()).contains("The best is 9000."));
}

#[test]
fn the_window_follows_from_the_board() {
    assert_eq!((WIDTH, HEIGHT), (440.0, 640.0));
}
