//! A game that does whatever the window's tests need: it prints, panics, hangs and takes all input.

use kit::{App, Draw, Fields, Key, Kit, Picture, Play, Scene, Sound};
use macroquad::prelude::*;

const BROKEN_PICTURE: Picture = kit::picture!("main.rs");
const BROKEN_SOUND: Sound = kit::sound!("noise", "main.rs");
/// It starts as an Ogg file does, so macroquad is let try it where it plays the sounds.
const BROKEN_OGG: Sound = Sound::new("ogg", b"OggS and no more");

#[derive(Default)]
struct Probe {
    age: i32,
    presses: u32,
    /// The age at which `tick` panics, and that from which `draw` does. `BREAK_AT` sets the first.
    faults: [[i32; 2]; 1],
    broken_files: bool,
    seen: Vec<String>,
    hover: Option<Vec2>,
}

impl Play for Probe {
    fn tick(&mut self, kit: &mut Kit) {
        self.age += 1;
        println!("age {}", self.age);
        eprintln!("aged {}", self.age);
        assert!(
            self.age != self.faults[0][0] && !kit.pressed(Key::P),
            "too old"
        );
        if kit.pressed(Key::Space) {
            self.presses += 1;
            kit.save_best(self.presses);
        }
        if kit.pressed(Key::M) {
            self.broken_files = is_key_down(KeyCode::M);
        }
        while kit.pressed(Key::H) {
            std::thread::yield_now();
        }
        if kit.held(Key::G) {
            std::hint::black_box(vec![1_u8; 4 << 20].leak());
        }
        trouble("tick", self.age);
        if self.broken_files {
            kit.play(BROKEN_SOUND);
        }
        if self.broken_files && kit.pressed(Key::O) {
            kit.play(BROKEN_OGG);
        }
        let keys = [Key::Tab, Key::Backspace, Key::Z].into_iter();
        self.seen.extend(
            keys.filter(|&key| kit.pressed(key))
                .map(|key| format!("{key:?}")),
        );
        self.seen.extend(kit.typed().map(String::from));
        self.seen
            .extend(kit.right_clicked().map(|at| format!("right:{}", at.x)));
        self.seen
            .extend((kit.wheel() != 0).then(|| format!("wheel:{}", kit.wheel())));
        self.seen
            .extend(kit.pointer_pressed().then(|| "tap".to_string()));
        self.hover = kit.hover();
    }
}

impl Draw for Probe {
    fn draw(&self) {
        assert!(
            self.faults[0][1] == 0 || self.age < self.faults[0][1],
            "cannot draw"
        );
        trouble("draw", self.age);
        clear_background(DARKBLUE);
        kit::draw_label(&self.age.to_string(), 20.0, 20.0, 40.0, WHITE);
        if self.broken_files {
            BROKEN_PICTURE.draw(vec2(200.0, 200.0), vec2(80.0, 80.0), WHITE);
            kit::draw_label("💣", 20.0, 80.0, 40.0, WHITE);
        }
    }
}

impl Scene for Probe {
    fn fields(&mut self, scene: &mut Fields) {
        scene.count("age", &mut self.age);
        scene.count("presses", &mut self.presses);
        scene.numbers("faults", &mut self.faults);
        scene.yes_no("broken_files", &mut self.broken_files);
        if self.presses == 99 {
            scene.derived("kind", Fields::letter_of(Key::Z, &[('a', Key::A)]));
        }
        scene.derived("seen", self.seen.join(" "));
        scene.derived_point("over", self.hover);
    }
}

/// With `TROUBLE="loop draw 30"`, `draw` has an endless loop from the age of 30. In place of
/// `loop`, `flood` prints for ever, and `recurse` overflows the stack.
fn trouble(function: &str, age: i32) {
    let wanted = std::env::var("TROUBLE").unwrap_or_default();
    let words: Vec<&str> = wanted.split(' ').collect();
    if let [kind, place, from] = words[..]
        && place == function
        && from.parse().is_ok_and(|from: i32| age >= from)
    {
        loop {
            match kind {
                "flood" => eprintln!("line {age} of a flood"),
                "recurse" => trouble(function, age),
                _ => std::hint::spin_loop(),
            }
        }
    }
}

fn main() {
    trouble("main", 0);
    let break_at = std::env::var("BREAK_AT").map_or(0, |age| age.parse().unwrap_or(0));
    App::new("Probe", 440.0, 500.0).run(move |_| {
        trouble("new", 0);
        Probe {
            faults: [[break_at, 0]],
            ..Probe::default()
        }
    });
}
