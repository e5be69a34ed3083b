//! The menu and saved progress, with collections other than the game's own.

use crate::{ROOM, levels};

#[test]
fn jumps_and_their_buttons_cross_a_long_collection() {
    let file = levels(format!("{ROOM}\n").repeat(2000));
    let keys = ["h", "g", "f", "a", "s", "d"].map(|key| format!("press {key}"));
    let clicks = [1250, 1040, 830, 20, 230, 440].map(|x| format!("click {x} 780"));
    for jumps in [keys, clicks] {
        let scene = format!("press escape\n{}\nshow", jumps.join("\nshow\n"));
        let chosen: Vec<_> = file
            .states(&scene)
            .iter()
            .map(|state| state.number("level"))
            .collect();
        assert_eq!(chosen, [1501, 1651, 1666, 166, 16, 1]);
    }
}

#[test]
fn a_jump_as_long_as_the_collection_has_no_button() {
    let after_a_click = |count| {
        let file = levels(format!("{ROOM}\n").repeat(count));
        file.states("press escape\nclick 740 840")[0].number("level")
    };
    assert_eq!((after_a_click(15), after_a_click(16)), (1, 16));
}

#[test]
fn the_last_page_holds_what_is_left() {
    let file = levels(format!("{ROOM}\n").repeat(32));
    let states = file.states("open 31\npress escape\nclick 640 200\nshow\nclick 400 200\nshow");
    assert_eq!(states[0].field("screen"), "menu");
    assert_eq!(
        (states[1].field("screen"), states[1].number("level")),
        ("play", 32)
    );
}

#[test]
fn going_on_to_a_faulty_level_leads_to_the_menu() {
    let file = levels(format!("{ROOM}\n#@#\n\n{ROOM}"));
    let states = file.states(
        "press right\nwait 1\npress enter\nshow\npress enter\nshow\npress right\npress enter\nshow",
    );
    let seen: Vec<_> = states
        .iter()
        .map(|s| (s.number("level"), s.field("screen"), s.field("message")))
        .collect();
    assert_eq!(
        seen,
        [
            (2, "menu", "Level 2 (line 5) has no crate"),
            (2, "menu", ""),
            (3, "play", "")
        ]
    );
}

/// The number is in players' saved files, so no release may work it out differently.
#[test]
fn progress_follows_the_boards_and_not_the_notes() {
    let scene = "saved 9 level 1\nsaved 7 b1aef2d2ad9f0475 level 1\npress escape";
    let fewest = |text: &str| levels(text).states(scene)[0].field("fewest").to_string();
    assert_eq!(fewest(ROOM), "7");
    assert_eq!(
        fewest(&format!("A new title\r\n{}", ROOM.replace('\n', " \r\n"))),
        "7"
    );
    assert_eq!(fewest(&format!("{ROOM}\n{ROOM}")), "-");
    assert_eq!(fewest("#####\n#.$@#\n#####"), "-");
}
