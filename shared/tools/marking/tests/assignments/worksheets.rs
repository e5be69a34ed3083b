//! The worksheets' one answer that follows from boards, and that no directive can write.

use engine::scene::{self, Scene};

use crate::{has, repo, step};

#[test]
fn the_beats_in_the_key_are_those_of_the_snapshot() {
    let repo = &repo();
    let step = step("block_slide_step4");
    let turn = Scene::test(repo, step.game.unwrap(), "a_chain_beat_by_beat").unwrap();
    let shows = scene::shows(&turn.snapshot(repo, step).unwrap());
    let mut beats = Vec::new();
    let mut before = "";
    for board in shows.iter().map(|show| show.get("board")) {
        let gaps = |board: &str| board.matches('.').count();
        let beat = if board == before {
            let has_full_row = board.lines().any(|row| gaps(row) == 0);
            if has_full_row { "Flash" } else { "End" }
        } else if !before.is_empty() && gaps(board) > gaps(before) {
            "Clear"
        } else {
            "Fall"
        };
        beats.push(beat);
        before = board;
    }
    let page = repo.read("book/src/teachers/worksheets.md").unwrap();
    has(&page, &format!("**2.** {}.", beats.join(", ")));
}
