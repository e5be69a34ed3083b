//! Files that are too big, or are not levels at all.

use crate::{Levels, ROOM, levels};

#[test]
fn what_is_not_a_collection_is_refused() {
    levels("").is_refused("no level found");
    levels("Only words.\n#####\n").is_refused("no level found");
    levels(b"PK\x03\x04\0\0").is_refused("not a text file");
    Levels(harness::root().join("tests")).is_refused("is a folder");
    Levels(harness::root().join("no such file")).is_refused("cannot read");
    levels(ROOM.to_string() + &" ".repeat(16 << 20)).is_refused("over the limit of 16 MiB");
}

#[test]
fn counts_cannot_fill_the_memory() {
    let nested = "999(999(999(999#)))";
    for row in [
        "1000000000#",
        "99999999999999999999999#",
        nested,
        "0(9000000#)0(9000000#)",
    ] {
        levels(format!("{ROOM}\n{row}")).is_refused("line 5: its counts add more than the limit");
    }
    levels("9000000#\n\n9000000#").is_refused("line 3: its counts");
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
    assert_eq!(
        levels(text).each("message"),
        ["", &too_big(2, 3), &too_big(3, 5), ""]
    );

    let wide = |size: usize| format!("[{}[[55]],[[87,1]]]", "[[0]],".repeat(size - 2));
    let tall = |size: usize| format!("[[{}[55],[87,1]]]", "[0],".repeat(size - 2));
    let json = [wide(100), tall(100), wide(101), tall(101)].join(",");
    let faults = &levels(format!("[{json}]")).boards()[2..];
    assert_eq!(faults, [too_big(3, 1), too_big(4, 1)]);
    assert_eq!(levels(format!("[{json}]")).each("screen")[..2], ["play"; 2]);
}

#[test]
fn a_json_level_may_take_two_million_bytes() {
    let file = |bytes: usize| levels(format!("[[{}[[55]]]]", " ".repeat(bytes - 8)));
    assert_eq!(file(2_000_000).opened().len(), 1);
    file(2_000_001).is_refused("level 1: it is over the limit of 2000000 bytes");
}
