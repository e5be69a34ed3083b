//! The `progress` directive: tables that `theme/progress.js` fills with what a reader has done.

use anyhow::Result;
use engine::challenge::Challenge;
use engine::checkpoint::turn;
use engine::subject::Subject;
use engine::task::Task;

use super::parse::Directive;
use super::{Page, exercises, html};

pub fn progress(page: &mut Page, _: &Directive) -> Result<String> {
    let mut markdown = "| game | steps | turns written without our code | challenges |\n\
                        | --- | --- | --- | --- |\n"
        .to_owned();
    let games = page.repo.games().into_iter().map(Some).chain([None]);
    for game in games {
        let mut steps = Vec::new();
        let mut turns = Vec::new();
        for step in game.into_iter().flat_map(|game| game.steps()) {
            steps.push(Subject::from(step).id());
            let gaps = Task::load(page.repo, step)?.gaps.into_iter();
            turns.extend(
                gaps.filter(|gap| gap.turn.is_some())
                    .map(|gap| turn::id(step, &gap.item)),
            );
        }
        let challenges = Challenge::all(page.repo)?
            .into_iter()
            .filter(|it| it.game == game);
        let challenges: Vec<String> = challenges.map(|it| it.id()).collect();
        let title = game.map_or("Whole games", |game| game.title());
        let [steps, turns, challenges] =
            [steps, turns, challenges].map(|names| html::done_count(&names));
        markdown += &format!("| {title} | {steps} | {turns} | {challenges} |\n");
    }
    Ok(format!(
        "## Games\n\n{markdown}\n## Exercises\n\n{}\n<p data-clear-progress></p>",
        exercises::table(page)?
    ))
}
