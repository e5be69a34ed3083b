//! Files that are too big, or are not levels at all.

use crate::{ROOM, levels};

#[test]
#[ignore = "slow: `.ci/checks/long-tests` runs it"]
fn counts_cannot_fill_the_memory() {
    let nested = "999(999(999(999#)))";
    for row in [
        "1000000000#",
        "99999999999999999999999#",
        nested,
        "0(9000000#)0(9000000#)",
    ] {
        levels(format!("{ROOM}\n{row}"))
            .is_refused("line 5: its repeat counts add more than the limit");
    }
    levels("9000000#\n\n9000000#").is_refused("line 3: its repeat counts");
}

#[test]
fn brackets_go_eight_deep() {
    let deep = |depth: usize| format!("{}#@$.#{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(levels(deep(8)).boards(), ["#@$.#"]);
    for depth in [9, 100_000] {
        levels(deep(depth)).is_refused("line 1: brackets are more than 8 deep");
    }
    levels("[".repeat(100_000)).is_refused("line 1");
    levels("[".repeat(100_000) + &"]".repeat(100_000)).is_refused("level 1: recursion limit");
}

#[test]
fn xml_entities_are_refused() {
    let file = r#"<!DOCTYPE a [<!ENTITY b "&c;&c;"><!ENTITY c "&b;&b;">]><a>&b;</a>"#;
    levels(file).is_refused("line 1: it defines XML entities");
}

#[test]
fn a_level_may_be_100_by_100() {
    let text = "#@$.95-#|99(#|)\n\n#@$.96-#\n\n#@$.#|100(#|)\n\n\t#@$.95-#";
    let too_big =
        |level, line| format!("Level {level} (line {line}) is over the limit of 100 x 100");
    let boards = levels(text).boards();
    assert_eq!(boards[1..3], [too_big(2, 3), too_big(3, 5)]);
    assert!(boards[0].starts_with("#@$.") && boards[3].starts_with("#@$."));

    let wide = |size: usize| format!("[{}[[55]],[[87,1]]]", "[[0]],".repeat(size - 2));
    let tall = |size: usize| format!("[[{}[55],[87,1]]]", "[0],".repeat(size - 2));
    let json = [wide(100), tall(100), wide(101), tall(101)].join(",");
    let boards = levels(format!("[{json}]")).boards();
    assert_eq!(boards[2..], [too_big(3, 1), too_big(4, 1)]);
    assert!(boards[0].ends_with("@*") && boards[1].ends_with("@|*"));
}

#[test]
fn a_json_level_may_take_two_million_bytes() {
    let file = |bytes: usize| levels(format!("[[{}[[55]]]]", " ".repeat(bytes - 8)));
    assert_eq!(file(2_000_000).boards().len(), 1);
    file(2_000_001).is_refused("level 1: it is over the limit of 2000000 bytes");
}

#[test]
fn text_with_no_level_is_refused() {
    levels("").is_refused("no level found");
    levels("Only words.\n#####\n").is_refused("no level found");
}

#[test]
#[ignore = "slow: `.ci/checks/long-tests` runs it"]
fn a_collection_holds_only_so_many_levels() {
    let file = |count: usize| levels("#@#\n\n".repeat(count));
    assert_eq!(file(200_000).collection().levels.len(), 200_000);
    file(200_001).is_refused("it is over the limit of 200000 levels");
}
