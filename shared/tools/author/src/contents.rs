//! Checks that the games' files, the folders under `steps` and the book's contents agree.

use engine::game::FOLDER;
use engine::repo::Repo;
use engine::step::Step;

use crate::book::{Drawing, Fault};

/// `pages` has the path, within `book/src`, and the text of each page that the contents list.
pub fn faults(repo: &Repo, pages: &[(String, String)]) -> Vec<Fault> {
    let mut faults = Vec::new();
    let mut fault = |place: String, message: String| faults.push(Fault { place, message });
    let steps = Step::all(repo);
    for step in &steps {
        let folder = step.folder();
        let chapter = step.chapter();
        if let Some(game) = step.game
            && !repo.path(&folder).is_dir()
        {
            let message = format!(
                "`steps` lists a step {}, and there is no folder {folder}",
                step.number
            );
            fault(format!("{FOLDER}/{}.toml", game.name()), message);
        } else if !pages.iter().any(|(path, _)| *path == chapter) {
            let message = format!("{} has no chapter: list {chapter}", step.name());
            fault("book/src/SUMMARY.md".into(), message);
        }
    }
    let entries = repo.path("steps").read_dir();
    for entry in entries.into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_hidden = name.starts_with('.');
        if entry.path().is_dir() && !is_hidden && !steps.iter().any(|step| step.name() == name) {
            let game = name.rsplit_once("_step").map_or("GAME", |(game, _)| game);
            let message = format!(
                "no game lists this folder. \
                 Add its title to `steps` in {FOLDER}/{game}.toml, or move it out"
            );
            fault(format!("steps/{name}"), message);
        }
    }
    for game in repo.games() {
        if let Err(error) = Drawing::load(repo, game) {
            fault(FOLDER.into(), format!("{error:#}"));
        }
    }
    faults
}
