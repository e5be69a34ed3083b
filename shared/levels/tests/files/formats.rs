//! XML and JSON collections.

use crate::levels;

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
fn an_slc_file_is_read_whatever_encoding_it_names() {
    for file in [levels(SLC), levels(SLC.replace("ISO-8859-1", "UTF-8"))] {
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
        assert_eq!(levels(&SLC[SLC.find(start).unwrap()..]).boards().len(), 3);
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
fn faulty_json_names_the_level_the_cell_and_the_cause() {
    let second = |level: &str| levels(format!("[[[[55]]], {level}]"));
    second("[[[0],[0],[88]]]").is_refused("level 2: cell x 0, y 2: 88 is not a tile from 0 to 87");
    second("[[[0]],[[\"#\"]]]").is_refused("level 2: cell x 1, y 0: \"#\" is not a tile");
    second("[[[1.5]]]").is_refused("1.5 is not a tile");
    second("[[[-1]]]").is_refused("-1 is not a tile");
    second("[[[0,0,0,0]]]").is_refused("cell x 0, y 0: it has 4 layers, and the maximum is 3");
    second("[[[]]]").is_refused("cell x 0, y 0: expected a list");
    second("[[[0]],[[0],[0]]]").is_refused("level 2: column 1 is not the same length");
    second("[7]").is_refused("level 2: column 0: expected a list");
    second("[]").is_refused("level 2: expected a list");
    second("\n[[[0]]").is_refused("line 2");
}
