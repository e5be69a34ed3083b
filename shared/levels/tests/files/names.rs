//! Titles and authors in a text collection.

use crate::{ROOM, levels};

#[test]
fn a_title_stands_before_its_board_or_after_it() {
    let file = levels(format!(
        "; Tiny rooms\n\n; Some notes\n; that run on.\n;\n; 1\n\n{ROOM}\n\
         Level 2: Corners\n{ROOM}\nA long note\nof two lines\n\n{ROOM}\n\
         Heading\n{ROOM}title: Four\n\nTitle: Five\n{ROOM}Six\n{ROOM}\n{ROOM}; Seven\n\n\
         {ROOM}\nComment: no title\n\n{ROOM}Title: Nine\n{ROOM}"
    ));
    let titles = [
        "1",
        "Level 2: Corners",
        "-",
        "Four",
        "Five",
        "Six",
        "Seven",
        "-",
        "Nine",
        "-",
    ];
    assert_eq!(file.each("title"), titles);
    assert_eq!(file.each("collection")[0], "Tiny rooms");
}

#[test]
fn only_a_lone_heading_or_a_key_names_the_collection() {
    let name = |top: &str| {
        levels(format!("{top}\n\n{ROOM}\nA\n\nB\n{ROOM}"))
            .each("collection")
            .remove(0)
    };
    assert_eq!(name("Two lines\nof notes\n\n1"), "-");
    assert_eq!(name("Title: Set\n\nA note\n\n1"), "Set");
    assert_eq!(name(":: A remark\nCollection: Set"), "Set");
}

#[test]
fn a_level_with_no_author_takes_that_of_the_collection() {
    let file =
        format!("; Copyright: All\n\n{ROOM}\n{ROOM}\nAuthor: Two\nCopyright: Else\n\n{ROOM}");
    assert_eq!(levels(file).each("author"), ["All", "Two", "All"]);
}

#[test]
fn a_title_is_one_short_line() {
    let file = levels(format!("{ROOM}Title: a\x1bb\u{a0}{}", "é".repeat(500)));
    assert_eq!(file.each("title"), [format!("a b {}", "é".repeat(76))]);
}

#[test]
fn a_line_of_moves_is_no_title() {
    for moves in ["R", "RRR", "ullDRR", "lurd", "3r2(UL)", "Rdl2uRRdlluuRR"] {
        for gap in ["", "\n"] {
            let file = levels(format!("{ROOM}{gap}{moves}\n\n{ROOM}{gap}{moves}\n{ROOM}"));
            assert_eq!(file.each("title"), ["-"; 3], "{moves}");
        }
    }
}

#[test]
fn a_title_may_be_spelt_with_the_letters_of_moves() {
    let titles = ["R", "Dull", "L12", "12", "C", "D", "Solution in sight"];
    let file = levels(titles.map(|title| format!("{title}\n{ROOM}\n")).concat());
    assert_eq!(file.each("title"), titles);
}

#[test]
fn the_author_of_a_solution_is_not_that_of_the_puzzle() {
    let solutions = [
        "Solution: R\nAuthor: Solver\n",
        "\nSolution\nR\nAuthor: Solver\nTitle: Quick\n",
        "\nBest solution (moves)\nAuthor: Solver\nR\n",
        "\nullDRR\n\nAuthor: Solver\n\n",
        "\nSolution 1\nR\nCopyright: Solver\n\n",
    ];
    for solution in solutions {
        let file = levels(format!(
            "Author: All\n\nA\n{ROOM}Author: Maker\n{solution}{ROOM}Title: B\n{solution}"
        ));
        assert_eq!(file.each("author"), ["Maker", "All"], "{solution}");
        assert_eq!(file.each("title"), ["A", "B"], "{solution}");
    }
}

#[test]
fn names_after_a_solution_may_still_be_a_puzzles() {
    let file = levels(format!(
        "{ROOM}Solution: R\nTitle: A\nAuthor: One\n\n{ROOM}R\n\nAuthor: Three\n{ROOM}"
    ));
    assert_eq!(file.each("title"), ["A", "-", "-"]);
    assert_eq!(file.each("author"), ["One", "-", "Three"]);
}

#[test]
fn a_date_or_another_fact_is_no_title() {
    for fact in [
        "Date Created: 2020-06-10",
        "Date of Last Change: today",
        "Email: a@b",
    ] {
        let file = levels(format!("{fact}\n\nA\n{ROOM}\n{fact}\n\n{ROOM}{fact}\n"));
        assert_eq!(file.each("collection"), ["-"; 2]);
        assert_eq!(file.each("title"), ["A", "-"]);
    }
}
