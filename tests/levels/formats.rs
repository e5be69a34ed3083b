//! XML and JSON collections, and the game's own levels.

use crate::{Levels, levels};

const SLC: &str = r#"<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE SokobanLevels SYSTEM "SokobanLev.dtd">
<SokobanLevels>
  <Title>Nuts &amp; b&#111;lts</Title>
  <Description>#@$.#</Description>
  <LevelCollection Copyright="Zoë &amp; co">
    <!-- <Level><L>#@$.#</L></Level> -->
    <Level Id="Début">
      <L>  ###</L>
      <L><![CDATA[#+$ #]]></L>
      <L/>
      <L>&#35;##  </L>
    </Level>
    <Level Id='2' Copyright="Another"><Title>Not the collection's</Title></Level>
    <Level><L>#@$.#</L></Level>
  </LevelCollection>
</SokobanLevels>"#;

#[test]
fn an_slc_file_is_read_in_latin_1_or_utf_8() {
    let latin_1: Vec<u8> = SLC.chars().map(|letter| letter as u8).collect();
    for file in [levels(latin_1), levels(SLC.replace("ISO-8859-1", "UTF-8"))] {
        let boards = [
            "--###|#+$-#|-----|###--",
            "Level 2 (line 14) has no player",
            "#@$.#",
        ];
        assert_eq!(file.boards(), boards);
        assert_eq!(file.each("title"), ["Début", "2", "-"]);
        assert_eq!(file.each("author"), ["Zoë & co", "Another", "Zoë & co"]);
        assert_eq!(file.each("collection")[0], "Nuts & bolts");
    }
}

#[test]
fn an_slc_file_needs_no_declaration() {
    for start in ["<!DOCTYPE", "<SokobanLevels>"] {
        assert_eq!(levels(&SLC[SLC.find(start).unwrap()..]).opened().len(), 3);
    }
}

#[test]
fn faulty_xml_is_refused_with_its_line() {
    levels(SLC.replace("###</L>", "###</M>")).is_refused("line 9: ");
    levels(SLC.replace("&amp; b", "&nuts; b")).is_refused("line 4: ");
    levels(SLC.replace("</SokobanLevels>", "")).is_refused("line 17: the file is cut short");
    levels("<?xml version='1.0'?><html/>").is_refused("no level");
}

#[test]
fn json_levels_may_be_any_size_and_faulty_ones_keep_their_numbers() {
    let file = levels(" [\n[[[76,55]],\n[[76,0,10]],[[87]]],\n\n[[[76]]],\n[[[76]]]]");
    let boards = [
        "@$.",
        "Level 2 (line 5) has no player",
        "Level 3 (line 6) has no player",
    ];
    assert_eq!(file.boards(), boards);
}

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
fn faulty_json_names_the_level_the_cell_and_the_cause() {
    let second = |level: &str| levels(format!("[[[[55]]], {level}]"));
    second("[[[0],[0],[88]]]").is_refused("level 2: cell x 0, y 2: 88 is not a tile from 0 to 87");
    second("[[[0]],[[\"#\"]]]").is_refused("level 2: cell x 1, y 0: \"#\" is not a tile");
    second("[[[1.5]]]").is_refused("1.5 is not a tile");
    second("[[[-1]]]").is_refused("-1 is not a tile");
    second("[[[0,0,0,0]]]").is_refused("cell x 0, y 0: it has 4 layers, and the most is 3");
    second("[[[]]]").is_refused("cell x 0, y 0: expected a list");
    second("[[[0]],[[0],[0]]]").is_refused("level 2: column 1 is not the same length");
    second("[7]").is_refused("level 2: column 0: expected a list");
    second("[]").is_refused("level 2: expected a list");
    second("\n[[[0]]").is_refused("line 2");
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
        let states = Levels(folder.join(name)).states(&scene);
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
