//! Where things are drawn, in both layouts.

use macroquad::math::{Rect, vec2};

use crate::board::Board;
use crate::layout::Layout;
use crate::pack::Pack;
use crate::settings::*;
use crate::tiles::*;
use crate::view::View;

#[test]
fn a_level_of_any_size_is_centred_and_as_large_as_fits() {
    for (width, height) in [(5, 1), (47, 41), (100, 3), (5, 100), (100, 100)] {
        let margin = (100 - width).min(3);
        let text = format!(
            "{margin}-#@$.{}-#|{}({margin}-{width}#|)",
            width - 5,
            height - 1
        );
        let pack = Pack::read(text.as_bytes()).ok().unwrap();
        let board = Board::new(pack.level(1).map().unwrap());
        for area in [Layout::Wide.map_area(), Layout::Upright.map_area()] {
            // Before step 9 the whole map is fitted, and from it only the part with tiles.
            for (view, left) in [
                (View::fit(width, height, area), 0),
                (View::around(&board, area), margin),
            ] {
                let first = view.place(vec2(left as f32, 0.0));
                let last = view.place(vec2((left + width - 1) as f32, (height - 1) as f32));
                let whole = first.combine_with(last);
                assert!(whole.center().distance(area.center()) < 0.1, "{whole:?}");
                assert!((whole.w - first.w * width as f32).abs() < 0.1, "{whole:?}");
                let spare = (area.w - whole.w).min(area.h - whole.h);
                assert!(
                    spare.abs() < 0.1 || spare > 0.0 && first.w == LARGEST_SQUARE,
                    "{whole:?}"
                );
            }
        }
    }
}

#[test]
fn tiles_are_numbered_in_reading_order() {
    assert_eq!(part_of_sheet(FLOOR), Rect::new(640.0, 384.0, 64.0, 64.0));
    assert_eq!(part_of_sheet(ticked(3)), Rect::new(192.0, 64.0, 64.0, 64.0));
}
