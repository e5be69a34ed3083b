//! X servers that are not like the usual one.

use std::fs;

use harness::{Display, Step};

#[test]
#[ignore = "needs Xvfb, Mesa's EGL and ImageMagick"]
fn a_screenshot_is_the_same_with_no_glx() {
    let step = Step::build("pop_drop_step7");
    let shoot = |display: &Display| {
        fs::write(display.folder.join("a.scene"), "seed 1").unwrap();
        let mut game = display.command(&step.binary);
        game.args(["--scene", "a.scene", "--screenshot", "a.png"]);
        assert!(game.status().unwrap().success());
        display.folder.join("a.png")
    };
    let usual = Display::new("glx");
    let without = Display::with("no_glx", &["-extension", "GLX"]);
    let unlike = harness::unlikeness(&shoot(&usual), &shoot(&without));
    assert!(unlike < 0.01, "{unlike}");
}
