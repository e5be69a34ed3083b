//! The readers of level files, and the picture that their levels make.

use kit::Kit;
use macroquad::math::{Rect, vec2};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::board::Board;
use crate::collection::{Collection, Layout, Level};
use crate::settings::*;
use crate::tiles::*;
use crate::view::View;

const SAMPLES: [&str; 3] = [
    "; Set\n\nOne\n  ####\n###.-#\n#@$*b.#\n-\n2(3#)|\nTitle: é\nComment:\n#@#\nComment-End:\n\t#+$#",
    "<?xml version='1.0'?><!DOCTYPE a><a><Title>&amp;é</Title><Level Id='&#49;'><L> #@$.#</L><L/></Level></a>",
    "[[[[76,55],[22,0,27]],[[76,1],[87]]],\n[[[0]]]]",
];

#[rustfmt::skip]
const PIECES: [&str; 24] = [
    "#", "@", "$", "*", " ", "\t", "\n", "|", "(", ")", "0", "99", "[", "]", ",", "<", ">", "</a>",
    "&", ";", "é", "\u{a0}", "\u{feff}", "Comment:",
];

fn board_of(text: &str) -> Board {
    let collection = Collection::read(text.as_bytes()).ok().unwrap();
    collection.levels[0].board().ok().unwrap()
}

#[test]
fn no_damage_to_a_file_makes_its_reader_panic() {
    let dice = &mut Kit::from_seed(1).dice;
    for sample in SAMPLES {
        let (mut played, mut faulty) = (0, 0);
        for _ in 0..3000 {
            let mut bytes = sample.as_bytes().to_vec();
            for _ in 0..dice.random_range(1..5) {
                let start = dice.random_range(0..=bytes.len());
                let end = (start + dice.random_range(0..4)).min(bytes.len());
                bytes.splice(start..end, PIECES.choose(dice).unwrap().bytes());
            }
            let Ok(collection) = Collection::read(&bytes) else {
                faulty += 1;
                continue;
            };
            for level in collection.levels {
                match level.board() {
                    Ok(_) => played += 1,
                    Err(_) => faulty += 1,
                }
            }
        }
        assert!(
            played > 10 && faulty > 10,
            "{played} and {faulty} of {sample}"
        );
    }
}

#[test]
fn floor_is_laid_only_where_the_player_could_go() {
    let board = board_of("  ####\n###  # *\n#@$ .#\n### ####\n  #### #");
    let ground = |x: usize, y: usize| board.map[x][y][0];
    assert_eq!(
        [ground(1, 2), ground(2, 2), ground(4, 1), ground(3, 3)],
        [FLOOR; 4]
    );
    assert_eq!([ground(0, 0), ground(6, 1), ground(6, 4)], [NOTHING; 3]);
    assert_eq!([ground(4, 2), ground(7, 1)], [GOAL; 2]);
}

#[test]
fn a_level_of_any_size_is_centred_and_as_large_as_fits() {
    for (width, height) in [(5, 1), (47, 41), (100, 3), (5, 100), (100, 100)] {
        let margin = (100 - width).min(3);
        let text = format!(
            "{margin}-#@$.{}-#|{}({margin}-{width}#|)",
            width - 5,
            height - 1
        );
        let view = View::fit(&board_of(&text));
        let first = view.place(vec2(margin as f32, 0.0));
        let whole =
            first.combine_with(view.place(vec2((margin + width - 1) as f32, (height - 1) as f32)));
        let middle = Rect::new(0.0, 0.0, WIDTH, STRIP_TOP).center();
        assert!(whole.center().distance(middle) < 0.1, "{whole:?}");
        assert!((whole.w - first.w * width as f32).abs() < 0.1, "{whole:?}");
        let spare = (WIDTH - whole.w).min(STRIP_TOP - whole.h);
        assert!(
            (spare - 24.0).abs() < 0.1 || spare > 24.0 && first.w == LARGEST_SQUARE,
            "{whole:?}"
        );
    }
}

#[test]
fn tiles_are_numbered_in_reading_order() {
    assert_eq!(part_of_sheet(FLOOR), Rect::new(640.0, 384.0, 64.0, 64.0));
    assert_eq!(part_of_sheet(ticked(3)), Rect::new(192.0, 64.0, 64.0, 64.0));
}

#[test]
fn a_collection_holds_only_so_many_levels() {
    let mut collection = Collection::default();
    let mut add = || collection.add(Level::new(1, Layout::Letters(String::new())));
    assert!((0..200_000).all(|_| add().is_ok()));
    let error = add().err().unwrap().to_string();
    assert_eq!(error, "it is over the limit of 200000 levels");
}
