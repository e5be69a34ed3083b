//! Tests of comparing pictures: a stale one differs, and one from another graphics driver does not.

use grid_games_author::picture::Picture;
use grid_games_author::shot::check_or_update;

/// Smooth, and with more colours than a palette holds.
fn picture() -> Picture {
    let pixels = (0..64 * 64)
        .map(|index| [(index % 64) as u8, (index / 64) as u8, 60])
        .collect();
    Picture {
        width: 64,
        height: 64,
        pixels,
    }
}

fn changed(change: impl Fn(usize, usize) -> u8) -> Picture {
    let mut picture = picture();
    for (index, pixel) in picture.pixels.iter_mut().enumerate() {
        pixel[2] += change(index % 64, index / 64);
    }
    picture
}

#[test]
fn noise_is_no_difference() {
    assert_eq!(
        picture().difference(&changed(|x, y| ((x + y) % 4) as u8)),
        None
    );
    assert_eq!(
        picture().difference(&changed(|x, y| if x % 9 == 0 && y % 5 == 0 {
            150
        } else {
            0
        })),
        None
    );
}

#[test]
fn smoothing_an_edge_is_no_difference_but_moving_it_is() {
    let edge = |shade| {
        changed(|x, _| {
            if x == 30 {
                shade
            } else if x > 30 {
                180
            } else {
                0
            }
        })
    };
    assert_eq!(edge(0).difference(&edge(90)), None);
    assert!(edge(0).difference(&edge(180)).is_some());
}

#[test]
fn one_stroke_of_a_digit_or_a_new_shade_is_a_difference() {
    for left in 10..18 {
        let stroke = changed(|x, y| {
            if (left..left + 5).contains(&x) && y == 30 {
                150
            } else {
                0
            }
        });
        assert!(picture().difference(&stroke).is_some());
    }
    assert!(
        picture()
            .difference(&changed(|x, y| if x > 40 && y > 40 { 15 } else { 0 }))
            .is_some()
    );
    assert!(
        picture()
            .difference(&picture().crop([0, 0, 64, 63]).unwrap())
            .is_some()
    );
    assert!(picture().crop([1, 0, 64, 64]).is_err());
}

#[test]
fn a_picture_is_rewritten_only_when_stale() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("a.png");
    assert!(check_or_update(&picture(), &path, false).is_err());
    assert!(check_or_update(&picture(), &path, true).unwrap());
    assert!(!check_or_update(&picture(), &path, true).unwrap());
    assert!(check_or_update(&changed(|_, _| 100), &path, false).is_err());
}
