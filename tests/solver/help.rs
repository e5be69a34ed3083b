//! Walks, marks and hints, on random levels from fixed seeds, through the real binary.

mod plain;

use harness::{Step, cases};
use plain::{Level, WAYS};

fn step() -> Step {
    let binary = env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME")));
    Step::new(env!("CARGO_PKG_NAME"), binary)
}

/// A level that starts solved has a message over it.
fn levels(count: usize) -> Vec<Level> {
    let all = (0..count as u64).map(Level::random);
    all.filter(|level| !level.is_solved(&level.start)).collect()
}

#[test]
fn a_click_walks_a_shortest_way_or_stays_put() {
    let levels = levels(cases(4, 60));
    let clicks: Vec<_> = levels
        .iter()
        .flat_map(|level| level.floor.iter().map(move |place| (level, *place)))
        .collect();
    let scene: String = clicks
        .iter()
        .map(|(level, place)| level.scene() + &level.click(*place) + "show no_way\nwait 4\nshow\n")
        .collect();
    let states = step().states(&scene);
    assert_eq!(states.len(), 2 * clicks.len());
    for ((level, place), shown) in clicks.into_iter().zip(states.chunks(2)) {
        let fewest = level.fewest_steps(place);
        let mut after = level.clone();
        if fewest.is_some() {
            after.start.player = place;
        }
        let case = format!("{place:?} in\n{}", level.text());
        assert_eq!(shown[0].field("no_way") == "-", fewest.is_some(), "{case}");
        assert_eq!(
            shown[1].number("moves") as usize,
            fewest.unwrap_or(0),
            "{case}"
        );
        assert_eq!(shown[1].board.join("\n") + "\n", after.text(), "{case}");
    }
}

#[test]
fn only_crates_that_can_never_reach_a_goal_are_marked() {
    let level_count = cases(12, 400);
    let levels = levels(level_count);
    let scene: String = levels
        .iter()
        .map(|level| level.scene() + "show stuck\n")
        .collect();
    let mut marked = 0;
    let mut lost = 0;
    for (level, state) in levels.iter().zip(step().states(&scene)) {
        let positions = level.positions();
        let is_lost = |index: &usize| {
            let mut places = positions
                .iter()
                .map(|(position, _)| position.crates[*index]);
            !places.any(|place| level.goals.contains(&place))
        };
        let count = (0..level.start.crates.len()).filter(is_lost).count() as i64;
        assert!(state.number("stuck") <= count, "\n{}", level.text());
        marked += state.number("stuck");
        lost += count;
    }
    assert!(
        lost > level_count as i64 / 4 && marked * 10 > lost * 8,
        "{marked} of {lost}"
    );
}

#[test]
fn following_the_hints_solves_a_level_in_the_fewest_pushes() {
    let mut solved = 0;
    let mut impossible = 0;
    let count = cases(12, 100);
    for level in levels(count) {
        let mut scene = level.scene();
        let text = level.text();
        let ask = |scene: &str| {
            step()
                .states(&format!("{scene}press h\nwait 16\nshow\n"))
                .remove(0)
        };
        let Some(fewest) = level.fewest_pushes() else {
            assert_eq!(ask(&scene).field("hint"), "none", "\n{text}");
            impossible += 1;
            continue;
        };
        for _ in 0..fewest {
            let state = ask(&scene);
            let [x, y, key] = state.field("hint").split(' ').collect::<Vec<_>>()[..] else {
                panic!("{state:?} from\n{text}");
            };
            let way = WAYS.iter().find(|way| way.0 == key).unwrap().1;
            let behind = (
                x.parse::<i32>().unwrap() - way.0,
                y.parse::<i32>().unwrap() - way.1,
            );
            scene += &format!("{}wait 4\npress {key}\nwait 0.2\n", level.click(behind));
        }
        let end = step().states(&scene).remove(0);
        assert_eq!(end.field("solved"), "yes", "\n{text}");
        assert_eq!(end.number("pushes") as usize, fewest, "\n{text}");
        solved += 1;
    }
    assert!(
        solved > count / 5 && impossible > count / 5,
        "{solved} and {impossible}"
    );
}

#[test]
fn each_of_our_own_levels_has_a_hint() {
    let count = step().states("show levels")[0].number("levels") as usize;
    let scene: String = (1..=cases(3, count))
        .map(|level| format!("open {level}\npress h\nwait 16\nshow hint\n"))
        .collect();
    for state in step().states(&scene) {
        assert_eq!(state.field("hint").split(' ').count(), 3, "{state:?}");
    }
}

#[test]
fn a_hint_gives_up_at_once_on_thousands_of_crates() {
    let rows = ["-".repeat(100), format!("--{}--", "$.".repeat(48))].join("\n") + "\n";
    let scene = format!("board\n{}@\nend\npress h\nshow stuck hint", rows.repeat(49));
    let state = &step().states(&scene)[0];
    assert_eq!(
        (state.field("stuck"), state.field("hint")),
        ("0", "gave up")
    );
}
