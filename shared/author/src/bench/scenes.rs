//! The scenes that the games are measured on.

use course::game::Game;

/// Longer than any measurement lasts.
const ROUNDS: usize = 200;

/// Play that stays on as full a board as the game can hold.
pub fn fullest(game: Game) -> String {
    let board = |rows: Vec<String>| format!("board\n{}\nend\n", rows.join("\n"));
    let rows = |count, row: &dyn Fn(usize) -> String| board((0..count).map(row).collect());
    match game.name() {
        "block_slide" => {
            let round = rows(9, &|_| "1111111.".into()) + "drag 345 585 395 585\nwait 0.5\n";
            round.repeat(ROUNDS)
        }
        "pop_drop" => {
            let row = |row: usize| "ABCEGLMSAB"[row % 3..][..8 - row % 2].to_string();
            (rows(10, &row) + "misses 0\nhold left 0.1\npress space\nhold right 0.1\nwait 0.3\n")
                .repeat(ROUNDS)
        }
        "tetris" => {
            let play = "piece T 0 3 -2\npress left\npress up\npress right\nwait 0.5\n";
            (rows(18, &|_| "IJLOSTZIJ.".into()) + play).repeat(ROUNDS)
        }
        _ => {
            let row = |row: usize| match row {
                0 | 49 => "#".repeat(50),
                1 => format!("#@{}$.#", "-".repeat(45)),
                _ => format!("#{}#", "$.**".repeat(12)),
            };
            rows(50, &row) + &"hold right 1\nhold left 1\n".repeat(ROUNDS)
        }
    }
}

/// Two moves a second, with Enter now and then to get past any message. It ends with many `show`s.
pub fn hours_of_play(game: Game, hours: usize) -> String {
    let keys: &[&str] = match game.name() {
        "block_slide" => &[],
        "pop_drop" => &["left", "right", "space"],
        "tetris" => &["left", "right", "up", "down", "space", "c", "z"],
        _ => &["left", "right", "up", "down", "u"],
    };
    let mut state: usize = 1;
    let mut random = |below: usize| {
        state = (state * 75 + 74) % 65_537;
        state % below
    };
    let mut scene = String::new();
    for half_second in 0..hours * 7200 {
        // Each of these is 30 ticks.
        scene += &if half_second % 20 == 0 {
            "press enter\nticks 28\n".to_string()
        } else if game.name() == "sokoban" && half_second % 200 == 1 {
            // Its undo history is as long as one attempt at a level.
            "press r\nticks 28\n".to_string()
        } else if keys.is_empty() {
            let y = 135 + 50 * random(10);
            format!(
                "drag {} {y} {} {y}\nticks 21\n",
                20 + random(400),
                20 + random(400)
            )
        } else {
            format!("hold {} 0.2\nticks 18\n", keys[random(keys.len())])
        };
    }
    scene + &"show\n".repeat(5000)
}
