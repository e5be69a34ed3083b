//! The scene format, tried on a toy game that has one of everything.

use grid_games_kit::{App, Draw, Fields, Key, Kit, Message, Play, Run, Scene, Sound};

#[derive(Clone, Copy)]
enum Tile {
    Ash,
    Box,
}

const TILES: &[(char, Tile)] = &[('A', Tile::Ash), ('B', Tile::Box)];

#[derive(Clone, Copy)]
enum Form {
    Honeycomb,
    Grid,
    Runs,
    Map,
}

struct Toy {
    form: Form,
    squares: [[Option<Tile>; 3]; 2],
    runs: Vec<Run>,
    map: Vec<Vec<char>>,
    speed: f32,
    ticks: u32,
    over: bool,
    /// What each tick saw.
    seen: Vec<String>,
}

impl Play for Toy {
    fn tick(&mut self, kit: &mut Kit) {
        self.ticks += 1;
        let mut seen = String::from(".");
        if kit.held(Key::Left) {
            seen = if kit.pressed(Key::Left) { "L" } else { "l" }.into();
        }
        if kit.pressed(Key::Up) {
            kit.play(Sound::new("beep", &[]));
        }
        if kit.pointer_held() || kit.pointer_released() {
            let edge = match (kit.pointer_pressed(), kit.pointer_released()) {
                (true, _) => "v",
                (_, true) => "^",
                _ => "",
            };
            seen = format!("{edge}{}", kit.pointer().x.round());
        }
        self.seen.push(seen);
    }

    fn message(&self) -> Option<Message> {
        self.over.then(|| Message::new("Over\nand out", "Again"))
    }

    fn close_message(&mut self, _: &mut Kit) {
        self.over = false;
    }
}

impl Draw for Toy {
    fn draw(&self) {}
}

impl Scene for Toy {
    fn fields(&mut self, scene: &mut Fields) {
        match self.form {
            Form::Honeycomb => {
                scene.honeycomb(&mut self.squares, TILES);
            }
            Form::Grid => {
                scene.grid(&mut self.squares, TILES);
                for (col, row) in [(0, 0), (0, 1), (3, 0), (-1, 0), (0, -1), (0, 2), (0, 9)] {
                    scene.mark(col, row, 'B');
                }
            }
            Form::Runs => self.runs = scene.runs(&self.runs, 5, 2, 3).unwrap_or(self.runs.clone()),
            Form::Map => self.map = scene.map(&self.map, "-#").unwrap_or(self.map.clone()),
        }
        scene.decimal("speed", &mut self.speed, -5.0..=5.0);
        scene.count("age", &mut self.ticks);
        scene.yes_no("over", &mut self.over);
        scene.derived("seen", self.seen.join(" "));
    }
}

fn replay(form: Form, scene: &str) -> Result<String, String> {
    let start = move |_: &mut Kit| Toy {
        form,
        squares: [[None; 3]; 2],
        runs: Vec::new(),
        map: vec![vec!['#']],
        speed: 0.0,
        ticks: 0,
        over: false,
        seen: Vec::new(),
    };
    App::new("Toy", 400.0, 600.0).replay(start, scene)
}

fn printed(scene: &str) -> String {
    replay(Form::Honeycomb, scene)
        .unwrap()
        .trim_end()
        .to_string()
}

#[test]
fn each_line_takes_its_ticks() {
    for (line, seen) in [
        ("press left", "L ."),
        ("hold left+up 0.05", "L l l"),
        ("hold left 0.03\nhold left 0.03", "L l L l"),
        ("wait 0\nhold left 0\nwait 0.001", "."),
        ("click 5 5", "v5 ^5"),
        ("drag 0 0 60 0", "v0 10 20 30 40 50 60 60 ^60"),
        ("key_down left\nticks 2\nkey_up left\nticks 1", "L l ."),
    ] {
        assert_eq!(
            printed(&format!("{line}\nshow seen")),
            format!("seen {seen}")
        );
    }
}

#[test]
fn a_message_pauses_the_game_and_takes_the_key_that_closes_it() {
    let paused = "over yes\nwait 1\npress left\nclick 5 5\n";
    assert_eq!(
        printed(&format!("{paused}show age message")),
        "age 0\nmessage Over"
    );
    for answer in ["press enter", "press space", "click 200 320"] {
        assert_eq!(
            printed(&format!("{paused}{answer}\nshow age over message")),
            "age 1\nover no"
        );
    }
}

#[test]
fn sounds_are_those_since_the_last_show() {
    let scene = "press up\nshow over\npress up\npress up\nshow sounds\nshow sounds";
    assert_eq!(printed(scene), "over no\n\nsounds beep beep\n\nsounds -");
}

#[test]
fn typing_habits_change_nothing() {
    let messy = "\u{feff}  BOARD \r\n\ta b\t.\r\n\r\n// note\r\n End\r\n\
                 \tSpeed\t-1,5 \rOVER Yes\rPress LEFT";
    assert_eq!(
        printed(messy),
        printed("board\nAB.\nend\nspeed -1.5\nover yes\npress left\nshow\n")
    );
}

#[test]
fn each_form_of_board_is_read_and_printed() {
    for (form, given, shown) in [
        (Form::Honeycomb, "A.B", "A . B\n . ."),
        (Form::Grid, "Ab.", "b..\nA.."),
        (Form::Runs, "2222.", ".....\n2222."),
        (Form::Map, " #\n \n#_#", "-#-\n---\n#-#"),
        (Form::Map, "#-#  \n##", "#-#\n##-"),
        (Form::Map, "# #  \n### ", "#-#\n###"),
        (Form::Map, "#  \n##", "#--\n##-"),
        (Form::Map, "\t #\n\t#", "-#\n#-"),
    ] {
        let printed = replay(form, &format!("board\n{given}\nend\nshow board"));
        assert_eq!(printed.unwrap(), format!("board\n{shown}\nend\n\n"));
    }
}

#[test]
fn a_fault_names_its_line_its_cause_and_what_would_be_right() {
    let wide = format!("board\n{}\nend", "#".repeat(101));
    for (form, scene, words) in [
        (
            Form::Grid,
            "\n// hm\npres left",
            &["line 3", "`pres`", "nearest is `press`"][..],
        ),
        (
            Form::Grid,
            "score 3",
            &["`score`", "board, speed, age, over, seen"],
        ),
        (Form::Grid, "show sped", &["`sped`", "nearest is `speed`"]),
        (Form::Grid, "press spce", &["`spce`", "nearest is `space`"]),
        (Form::Grid, "press", &["missing a key"]),
        (Form::Grid, "wait 1 2", &["too many words", "`2`"]),
        (Form::Grid, "age 1 2", &["too many words", "`2`"]),
        (Form::Grid, "wait -1", &["from 0 to 86400", "`-1`"]),
        (Form::Grid, "speed NaN", &["from -5 to 5", "`NaN`"]),
        (Form::Grid, "click inf 0", &["`inf`"]),
        (Form::Grid, "age 1.5", &["whole number", "`1.5`"]),
        (Form::Grid, "seed -1", &["whole number", "`-1`"]),
        (Form::Grid, "over maybe", &["yes no", "`maybe`"]),
        (Form::Grid, "wait 86400\npress up", &["line 2", "24 hours"]),
        (Form::Grid, "board\n...", &["line 1", "no `end`"]),
        (Form::Grid, "end", &["no `board`"]),
        (
            Form::Grid,
            "board\n...\n...\n...\nend",
            &["line 4", "only 2 rows"],
        ),
        (Form::Grid, "\u{1b}[31m", &["`\\u{1b}[31m`"]),
        (
            Form::Honeycomb,
            "board\n...\n...\nend",
            &["line 3", "3 long and should be 2"],
        ),
        (
            Form::Honeycomb,
            "board\n.X.\nend",
            &["line 2", "`X`", "A B ."],
        ),
        (
            Form::Runs,
            "board\n.222.\nend",
            &["line 2", "place 4", "`22`"],
        ),
        (Form::Runs, "board\n4444.\nend", &["`4`", "1 2 3 ."]),
        (Form::Map, "board\n##\n\t#\nend", &["line 3", "`\\t`"]),
        (Form::Map, "board\nend", &["no rows"]),
        (Form::Map, &wide, &["100 x 100"]),
    ] {
        let error = replay(form, scene).expect_err(scene);
        assert!(
            words.iter().all(|word| error.contains(word)),
            "{scene}: {error}"
        );
    }
}

/// A game of plain values, which notes the rest of the input that it sees.
#[derive(Default)]
struct Plain {
    tiles: [[u32; 3]; 2],
    flags: Vec<Vec<bool>>,
    score: i32,
    lives: u8,
    wheel: u32,
    seen: String,
}

impl Play for Plain {
    fn tick(&mut self, kit: &mut Kit) {
        self.seen.extend(kit.typed());
        if kit.pressed(Key::Tab) {
            self.seen.push('>');
        }
        self.seen
            .extend(kit.right_clicked().map(|at| format!("R{}", at.x)));
        self.seen.extend(kit.hover().map(|at| format!("H{}", at.y)));
        if kit.pressed(Key::M) {
            macroquad::input::mouse_position();
        }
    }
}

impl Draw for Plain {
    fn draw(&self) {}
}

impl Scene for Plain {
    fn fields(&mut self, scene: &mut Fields) {
        scene.numbers("board", &mut self.tiles);
        scene.letters("flags", &mut self.flags, &[('.', false), ('f', true)]);
        scene.count("score", &mut self.score);
        scene.count("lives", &mut self.lives);
        scene.count("wheel", &mut self.wheel);
        scene.derived("seen", &self.seen);
    }
}

fn plain(scene: &str) -> Result<String, String> {
    let start = |_: &mut Kit| Plain {
        flags: vec![vec![false; 2]; 2],
        ..Plain::default()
    };
    App::new("Plain", 400.0, 400.0)
        .opening("Hello", "Play")
        .replay(start, scene)
}

#[test]
fn plain_grids_and_any_integers_are_read_and_printed() {
    let state =
        "board\n2 0 2048\n0 16 0\nend\nflags f. / .f\nscore -5\nlives 255\nwheel 4\nseen \n\n";
    assert_eq!(plain(state).unwrap(), state);
    for (scene, words) in [
        ("board\n1 2 3\nend", "has 2 rows, and this gives 1"),
        (
            "board\n1 2 3\n4 5\nend",
            "line 3: this row is 2 long and should be 3",
        ),
        ("board\n1 2 3\n4 5 x\nend", "has no `x`"),
        ("flags f.f.f / ..", "this row is 5 long and should be 2"),
        ("flags f. / F.", "has no `F`; it has . f"),
        ("lives 256", "from 0 to 255"),
    ] {
        assert!(plain(scene).unwrap_err().contains(words), "{scene}");
    }
}

#[test]
fn a_scene_can_type_hover_and_click_the_right_button() {
    let scene =
        "press 1\npress tab\npress shift+a\ntype Hé z\nright_click 7 8\nhover 1 2\nshow seen";
    assert_eq!(plain(scene).unwrap(), "seen 1>AHézR7H2\n\n");
    assert_eq!(plain("welcome\nshow message").unwrap(), "message Hello\n\n");
    assert!(plain("press m").unwrap_err().contains("outside `draw`"));
}
