//! `--solve`, through the real binary.

mod plain;

use std::fs;

use harness::{Step, cases, root};
use plain::{Level, WAYS};

fn step() -> Step {
    Step::new("sokoban_step13", env!("CARGO_BIN_EXE_sokoban_step13"))
}

/// Each level's line, without its number.
fn solve(file: &str) -> Vec<String> {
    let output = step().run(&["--solve", "-"], file.as_bytes());
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
    let printed = String::from_utf8(output.stdout).unwrap();
    let answer = |(line, number): (&str, usize)| {
        let answer = line.strip_prefix(&format!("{number} "));
        answer.expect("the lines are in order").to_string()
    };
    printed.lines().zip(1..).map(answer).collect()
}

fn way_of(letter: char) -> (&'static str, plain::Place) {
    let mut ways = WAYS.into_iter();
    ways.find(|way| way.0.starts_with(letter.to_ascii_lowercase()))
        .unwrap()
}

#[test]
fn the_solver_agrees_with_a_plain_search() {
    let count = cases(16, 500);
    let levels: Vec<Level> = (0..count as u64).map(Level::random).collect();
    let lines = solve(
        &levels
            .iter()
            .map(|level| level.text() + "\n")
            .collect::<String>(),
    );
    assert_eq!(lines.len(), levels.len());
    let mut solved = 0;
    for (level, line) in levels.iter().zip(lines) {
        let case = format!("{line} for\n{}", level.text());
        match level.fewest_pushes() {
            None => assert_eq!(line, "none", "{case}"),
            Some(0) => assert_eq!(line, "solved", "{case}"),
            Some(fewest) => {
                let mut position = level.start.clone();
                for letter in line.chars() {
                    let (next, pushed) = level.step(&position, way_of(letter).1).expect(&case);
                    assert_eq!(pushed, letter.is_uppercase(), "{case}");
                    position = next;
                }
                assert!(level.is_solved(&position), "{case}");
                assert_eq!(line.matches(char::is_uppercase).count(), fewest, "{case}");
                solved += 1;
            }
        }
    }
    assert!(solved > count / 5, "too few solutions to prove anything");
}

#[test]
fn solutions_to_our_own_levels_play_in_the_game() {
    let lines = solve(&fs::read_to_string(root().join("assets/sokoban/levels.json")).unwrap());
    assert!(lines.len() >= 12);
    for (line, level) in lines.iter().zip(1..) {
        let presses: String = line
            .chars()
            .map(|it| format!("press {}\n", way_of(it).0))
            .collect();
        let end = &step().states(&format!("open {level}\n{presses}wait 60"))[0];
        assert_eq!(end.field("solved"), "yes", "level {level}");
        assert_eq!(end.number("moves") as usize, line.len(), "level {level}");
    }
}

/// The counts are from a breadth-first search that rules out only squares with no way to a goal.
#[test]
#[ignore = "slow: `.ci/checks/long-tests` runs it"]
fn the_practice_levels_take_the_fewest_pushes() {
    let lines = solve(&fs::read_to_string(root().join("assets/sokoban/practice.txt")).unwrap());
    let pushes: Vec<usize> = lines
        .iter()
        .map(|line| line.matches(char::is_uppercase).count())
        .collect();
    assert_eq!(pushes, [13, 14, 15, 11, 12, 11, 15, 11, 15, 13, 12, 10]);
}

#[test]
fn odd_levels_keep_their_numbers() {
    let cases = [
        ("#@$.#*#", "R"),
        ("#@$.#$.#", "none"),
        ("#@*#", "solved"),
        ("#@$$.#", "faulty: has unequal crates (2) and goals (1)"),
        ("#@$.@#", "faulty: has 2 players"),
        ("#@$.98-#", "faulty: is over the limit of 100 x 100"),
        ("*@$.*", "R"),
        ("#.#|#$#|#@#", "U"),
    ];
    assert_eq!(
        solve(&cases.map(|case| case.0).join("\n\n")),
        cases.map(|case| case.1)
    );
}

#[test]
#[ignore = "slow: `.ci/checks/long-tests` runs it"]
fn one_crate_crosses_the_largest_room() {
    let lines = solve("#@97-#|#-$96-#|97(#98-#|)#97-.#");
    assert_eq!(lines[0].matches(char::is_uppercase).count(), 96 + 98);
}

#[test]
#[ignore = "slow: `.ci/checks/long-tests` runs it"]
fn thousands_of_crates_are_given_up_on_and_the_next_level_waits_for_them() {
    let crowd = "#@97-#|42(#-48($-)-#|#-48(-.)-#|)#98-#";
    assert_eq!(solve(&format!("{crowd}\n\n#@$.#")), ["gave up", "R"]);
}

#[test]
fn a_bad_file_or_another_flag_is_refused() {
    for (arguments, status, words) in [
        (&["--solve", "-"][..], 1, "standard input: no level found"),
        (&["--solve", "no such file"], 1, "cannot read no such file"),
        (&["--solve"], 2, "--solve"),
        (&["--solve", "-", "--levels", "-"], 2, "no other flag"),
        (&["--replay", "-", "--solve", "-"], 2, "no other flag"),
    ] {
        let output = step().run(arguments, b"Not a level");
        assert_eq!(output.status.code(), Some(status), "{output:?}");
        assert!(
            String::from_utf8_lossy(&output.stderr).contains(words),
            "{output:?}"
        );
        assert!(output.stdout.is_empty(), "{output:?}");
    }
    let help = String::from_utf8(step().run(&["--help"], b"").stdout).unwrap();
    assert!(
        help.contains("--solve FILE") && help.contains("--levels FILE"),
        "{help}"
    );
}
