//! Files on their way from the command line, through the library, into play.

use crate::{Levels, ROOM, levels};

#[test]
fn only_bare_ground_can_be_entered() {
    let enters = |cell: &str| {
        let file = levels(format!("[[[[55]],[{cell}],[[22]],[[1]],[[87]]]]"));
        file.states("press right")[0].number("moves") == 1
    };
    for cell in ["[0]", "[76]", "[76.0]", "[76,0,0]"] {
        assert!(enters(cell), "{cell}");
    }
    for cell in [
        "[11]",
        "[22]",
        "[75]",
        "[76,27]",
        "[76,27,0]",
        "[76,0,27]",
        "[76,87]",
    ] {
        assert!(!enters(cell), "{cell}");
    }
}

#[test]
fn each_of_our_levels_is_solved_by_its_stored_solution() {
    let folder = harness::root().join("assets/sokoban");
    let text = std::fs::read_to_string(folder.join("levels.txt")).unwrap();
    let solutions: Vec<_> = text
        .lines()
        .filter_map(|line| line.strip_prefix("Solution: "))
        .collect();
    let mut scene = String::new();
    for (index, solution) in solutions.iter().enumerate() {
        scene += &format!("open {}\n", index + 1);
        for letter in solution.to_lowercase().chars() {
            let key = ["left", "right", "up", "down"]
                .into_iter()
                .find(|key| key.starts_with(letter));
            scene += &format!("press {}\n", key.unwrap());
        }
        scene += "wait 30\nshow\n";
    }
    for name in ["levels.txt", "levels.json"] {
        let states = Levels::at(folder.join(name)).states(&scene);
        assert!(states.len() >= 12 && states.len() as i64 == states[0].number("levels"));
        for (state, solution) in states.iter().zip(&solutions) {
            let pushes = solution.matches(char::is_uppercase).count();
            assert_eq!(
                (
                    state.field("solved"),
                    state.number("moves"),
                    state.number("pushes")
                ),
                ("yes", solution.len() as i64, pushes as i64),
                "{name}: {state:?}"
            );
        }
    }
}

#[test]
fn what_is_not_a_collection_is_refused() {
    levels("").is_refused("no level found");
    levels("Only words.\n#####\n").is_refused("no level found");
    levels(b"PK\x03\x04\0\0").is_refused("not a text file");
    Levels::at(harness::root().join("tests")).is_refused("is a folder");
    Levels::at(harness::root().join("no such file")).is_refused("cannot read");
    levels(ROOM.to_string() + &" ".repeat(16 << 20)).is_refused("over the limit of 16 MiB");
}

#[test]
fn a_crate_on_a_goal_out_of_reach_is_decoration() {
    let solved = levels("*#####\n-#@$.#*\n*#####").states("press right\nwait 1");
    assert_eq!(solved[0].field("solved"), "yes");
}

#[test]
fn every_way_of_saving_gives_the_same_level() {
    let text = format!("Café\n{ROOM}");
    let utf16 = format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let files: [Vec<u8>; 5] = [
        format!("\u{feff}{text}").into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.chars().map(|letter| letter as u8).collect(),
        utf16,
    ];
    let clean = levels(&text).opened();
    assert_eq!(clean[0].field("title"), "Café");
    for file in files {
        assert_eq!(levels(file).opened(), clean);
    }
}

#[test]
fn names_and_faults_reach_the_game() {
    let file = levels(format!(
        "Collection: Set\nAuthor: All\n\nOne\n{ROOM}\n#@$$.#"
    ));
    assert_eq!(file.each("collection"), ["Set"; 2]);
    assert_eq!(file.each("title"), ["One", "-"]);
    assert_eq!(file.each("author"), ["All"; 2]);
    let fault = "Level 2 (line 9) has unequal crates (2) and goals (1)";
    assert_eq!(file.boards(), ["#####|#@$.#|#####", fault]);
}

#[test]
fn a_level_that_starts_solved_is_saved() {
    assert_eq!(
        levels("#@*#").states("press escape")[0].field("fewest"),
        "0"
    );
}
