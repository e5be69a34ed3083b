//! Text collections: boards, and all that people write around them.

use grid_games_levels::tiles::{FLOOR, GOAL, NOTHING};

use crate::{ROOM, levels};

const PLAIN: &str = "#####|#@$.#|#####";

#[test]
fn each_letter_has_its_other_spellings() {
    let file = levels("  ####\n###-_#\n#p bB.#\n#####\n\nB#Pb\u{a0}*\n\n#+$#");
    assert_eq!(
        file.boards(),
        ["--####-|###--#-|#@-$*.#|#####--", "*#+$-*", "#+$#"]
    );
}

#[test]
fn counts_brackets_and_bars_are_written_out() {
    let file = levels("--3#|3#-#|#pb.#|5#|\n\n2(3(#-)#)\n#@10-$.#\n2(#-|)0$3#\n\n8(#)|#@$.#2-");
    let wide = "#-#-#-##-#-#-#-|#@----------$.#|#--------------|#--------------|###------------";
    assert_eq!(
        file.boards(),
        ["--###|###-#|#@$.#|#####", wide, "########|#@$.#---"]
    );
}

#[test]
fn text_that_holds_board_letters_is_not_a_board() {
    let notes = ":: #####\n:: #@$.#\n; #@$.#\n##########\n# My levels #\n##########\n\n***\n***\n\n\
        #1\n(#2)\n(#3\n(#4)#\n#)#\n20200610 #2\nB\nB\nB\nWalls are #\n# is a wall\n#ab@xy#\n\n";
    let after = "Solution: R\n3r2(UL)\n-----\n";
    assert_eq!(levels(format!("{notes}{ROOM}{after}")).boards(), [PLAIN]);
    assert_eq!(
        levels(format!("#1\n{ROOM}#2\n{ROOM}")).each("title"),
        ["#1", "#2"]
    );
}

#[test]
fn a_comment_block_can_hold_a_whole_board() {
    let block = format!("Comment:\n{ROOM}Title: Not this\nComment-End:\n");
    let file = levels(format!(
        "{ROOM}{block}Title: A\n\n{ROOM}COMMENT: x\n{ROOM}comment_end\n"
    ));
    assert_eq!(file.each("title"), ["A", "-"]);
}

#[test]
fn a_comment_with_no_end_hides_nothing() {
    let file = format!("{ROOM}Comment: one line\n\n{ROOM}Comment:\nComment-End:\n{ROOM}");
    let stray_end = format!("Comment-End:\n{ROOM}Comment:\n{ROOM}");
    assert_eq!(levels(file + &stray_end).boards(), [PLAIN; 5]);
}

#[test]
fn an_end_with_no_comment_hides_nothing() {
    let file = levels(format!("A note\n{ROOM}Comment-End:\n{ROOM}Comment-End:\n"));
    assert_eq!(file.boards(), [PLAIN; 2]);
}

#[test]
fn a_count_of_nothing_inside_brackets_is_not_a_row() {
    assert_eq!(levels(format!("#(@$.3)#\n\n{ROOM}")).boards(), [PLAIN]);
}

#[test]
fn a_row_of_floor_counts_only_inside_a_board() {
    let file = levels(format!("-----\n{ROOM}-\n#*#-\n-------\n\n{ROOM}12\n{ROOM}"));
    assert_eq!(
        file.boards(),
        ["#####|#@$.#|#####|-----|#*#--", PLAIN, PLAIN]
    );
}

#[test]
fn tabs_and_remarks_beside_a_board_are_dropped() {
    assert_eq!(
        levels("\t##### ; one\n\t#@$.#\t\n\t#####  ").boards(),
        [PLAIN]
    );
}

#[test]
fn a_faulty_level_keeps_its_number_and_says_why() {
    let rows = [
        "#-$.#", "#@@$.#", "#@-#", "#@$$.#", "#@$..#", "#@$x.#", "#@$\t.#", "#  #", "#@$.#",
    ];
    let file = levels(rows.map(|row| format!("#####\n{row}\n#####\n\n")).concat());
    let expected = [
        "Level 1 (line 1) has no player",
        "Level 2 (line 5) has 2 players",
        "Level 3 (line 9) has no crate",
        "Level 4 (line 13) has unequal crates (2) and goals (1)",
        "Level 5 (line 17) has unequal crates (1) and goals (2)",
        "Level 6 (line 21) has a stray 'x' in row 2",
        "Level 7 (line 25) has a tab in row 2; use spaces",
        "Level 8 (line 29) has no player",
        PLAIN,
    ];
    assert_eq!(file.boards(), expected);
}

#[test]
fn a_title_in_brackets_does_not_make_it_json_or_xml() {
    for title in ["[1]", "<untitled>"] {
        assert_eq!(levels(format!("{title}\n{ROOM}")).each("title"), [title]);
    }
}

#[test]
fn floor_is_laid_only_where_the_player_could_go() {
    let file = levels("  ####\n###  # *\n#@$ .#\n### ####\n  #### #");
    let map = file.collection().levels[0].map().unwrap();
    let ground = |x: usize, y: usize| map[x][y][0];
    assert_eq!(
        [ground(1, 2), ground(2, 2), ground(4, 1), ground(3, 3)],
        [FLOOR; 4]
    );
    assert_eq!([ground(0, 0), ground(6, 1), ground(6, 4)], [NOTHING; 3]);
    assert_eq!([ground(4, 2), ground(7, 1)], [GOAL; 2]);
}

#[test]
fn walls_may_be_written_as_w_and_a_row_may_be_all_b() {
    let walls = ["WWWWW\nW@$.W\nWWWWW", "5W\nWpb.W\n5W", "5W|W@$.W|5W"];
    assert_eq!(levels(walls.join("\n\n")).boards(), [PLAIN; 3]);
    let crates = levels("BBBBB\nB@$.B\n5B\n\n-B\n#@$.#\nW   W\nBB");
    assert_eq!(
        crates.boards(),
        ["*****|*@$.*|*****", "-*---|#@$.#|#---#|**---"]
    );
}

#[test]
fn a_title_of_board_letters_is_still_a_title() {
    let titles = ["B", "W", "2B", "WOW", "BOB", "Web B"];
    let file = levels(titles.map(|title| format!("{title}\n{ROOM}")).concat());
    assert_eq!(file.boards(), [PLAIN; 6]);
    assert_eq!(file.each("title"), titles);
}

#[test]
fn a_solution_may_have_spaces_and_is_no_title() {
    let notes = ["lr lr R", "R R U", "3r 2(UL)", "Dr Lull 2", "L 12"];
    let file = levels(ROOM.to_string() + &notes.map(|it| format!("\n{it}\n{ROOM}")).concat());
    assert_eq!(
        file.each("title"),
        ["-", "-", "-", "-", "Dr Lull 2", "L 12"]
    );
}
