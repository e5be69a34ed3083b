//! Our checks for a step: its scenes that any right answer passes, and the assignments' own.

use anyhow::{Context, Result};
use checker::check::{self, Check};

use super::{DATA, Task, game_of};
use crate::folder::Files;
use crate::names;
use crate::repo::Repo;
use crate::scene::Scene;
use crate::step::Step;

/// The rules of a step's task.
pub fn ours(repo: &Repo, step: Step) -> Result<Vec<Check>> {
    let mut checks = of_chapter(repo, step)?;
    checks.retain(|check| !check.is_exact());
    Ok(checks)
}

/// Those, and the `exact` ones with which a turn asks for more than the task does. Earlier steps'
/// rules come first, since later ones rest on them.
pub fn of_chapter(repo: &Repo, step: Step) -> Result<Vec<Check>> {
    let game = game_of(step)?;
    let tasks = (1..=step.number).map(|number| Task::load(repo, Step { number, ..step }));
    let tasks = tasks.collect::<Result<Vec<Task>>>()?;
    let own = format!("{DATA}/{}/checks", game.name());
    let mut checks = Vec::new();
    for folder in [&format!("tests/scenes/{}", game.name()), &own] {
        for name in repo.names(folder, "scene") {
            let scene = Scene::load(repo, folder, &name)?;
            let missing = || format!("{} needs a line such as `// steps: 2,4-7`", scene.path);
            let steps = scene.script.steps().with_context(missing)?;
            let is_only_a_test = *folder != own && scene.values("exact").next().is_some();
            if !steps.contains(&step.number) || is_only_a_test {
                continue;
            }
            let mut check = if *folder == own {
                Check::read(&repo.path(folder), &name)?
            } else {
                Check::expecting(&name, &scene.text, &scene.snapshot(repo, step)?)?
            };
            if let Some(ticks) = tasks.iter().find_map(|task| task.slack.get(&name)) {
                let text = scene
                    .text
                    .replacen('\n', &format!("\n// slack: {ticks}\n"), 1);
                check = Check::expecting(&name, &text, &check.answer)?;
            }
            checks.push(check);
        }
    }
    let task = &tasks[tasks.len() - 1];
    for name in task.first.iter().chain(task.slack.keys()) {
        if !checks.iter().any(|check| check.name == *name) {
            let known = checks.iter().map(|check| &check.name);
            return Err(names::unknown("check", name, known).context(super::path(step)));
        }
    }
    checks.sort_by_cached_key(|check| {
        let since = check.first_step().unwrap_or(1).max(1);
        let first = &tasks[since as usize - 1].first;
        let place = first.iter().position(|name| *name == check.name);
        (since, place.unwrap_or(usize::MAX), check.script.lines.len())
    });
    Ok(checks)
}

/// What a folder of these checks holds.
pub fn files(checks: &[Check]) -> Result<Files> {
    let mut order = String::from("// The rules, from the earliest to the latest.\n");
    let mut files = Files::new();
    for check in checks {
        order += &format!("{}\n", check.name);
        files.extend(check.files()?);
    }
    files.insert(check::ORDER.into(), order.into());
    Ok(files)
}
