//! `break`, `answer`, `edit` and `result`: stored edits, and what they were seen to do.

use anyhow::{Context, Result, ensure};

use super::boards::Board;
use super::html::{self, escape};
use super::parse::Directive;
use super::scenes::{self, State};
use super::{Page, diffs};
use crate::experiment::{Expect, Experiment};
use crate::trial::HANG;
use course::code::changes::Changes;
use course::scene::{self, Scene};

pub fn break_it(page: &mut Page, directive: &Directive) -> Result<String> {
    let experiment = load(page, directive)?;
    let folded = format!(
        "{}\n\n{}",
        outcome(page, &experiment)?,
        page.render(&directive.children)
    );
    let fold = html::details("class=\"fold\"", "What happens?", &folded);
    Ok(format!(
        "{}\n{}\n\n{fold}",
        listings(page, directive, &experiment)?,
        how_to_try(&experiment)
    ))
}

pub fn answer(page: &mut Page, directive: &Directive) -> Result<String> {
    let experiment = load(page, directive)?;
    let text = page.render(&directive.children);
    let folded = format!(
        "{text}\n\n{}\n\n{}",
        listings(page, directive, &experiment)?,
        outcome(page, &experiment)?
    );
    Ok(html::details("class=\"fold\"", "One answer", &folded))
}

pub fn edit(page: &mut Page, directive: &Directive) -> Result<String> {
    listings(page, directive, &load(page, directive)?)
}

pub fn result(page: &mut Page, directive: &Directive) -> Result<String> {
    outcome(page, &load(page, directive)?)
}

fn load(page: &Page, directive: &Directive) -> Result<Experiment> {
    match directive
        .first("a stored edit's name")?
        .trim_end_matches(".toml")
    {
        name if name.contains('/') || page.folder.is_empty() => Experiment::load(page.repo, name),
        name => Experiment::load(page.repo, &format!("{}/{name}", page.folder)),
    }
}

/// In a step's chapter, the edit is shown on the code that the reader has by then.
fn listings(page: &Page, directive: &Directive, experiment: &Experiment) -> Result<String> {
    let chapter = page.chapter.as_ref();
    let chapter = chapter.filter(|it| it.step == experiment.step);
    let mut old = match chapter.and_then(|it| it.checkpoint_at(page.path, directive.line)) {
        Some(checkpoint) => checkpoint.files.clone(),
        None => experiment.step.files(page.repo)?,
    };
    let mut new = experiment.apply_to(old.clone())?;
    new.retain(|path, bytes| old.get(path) != Some(bytes));
    old.retain(|path, _| new.contains_key(path));
    ensure!(
        !new.is_empty(),
        "the edit `{}` changes nothing",
        experiment.name
    );
    let mut changes = Changes::between(
        &experiment.step.as_typed(old),
        &experiment.step.as_typed(new),
    )?;
    let mut edits = Vec::new();
    for file in changes.files.values_mut() {
        edits.extend(file.show(&[], None)?);
    }
    // A stage's reader edits a project of their own.
    for edit in edits.iter_mut().filter(|_| experiment.step.game.is_some()) {
        edit.path = format!("{}/{}", experiment.step.folder(), edit.path);
    }
    Ok(diffs::listings(
        &format!("data-experiment=\"{}\"", escape(&experiment.name)),
        &edits,
    ))
}

/// Where to make the edit, and the command that shows the reader the same thing.
fn how_to_try(experiment: &Experiment) -> String {
    let task = match experiment.expect {
        Expect::Fails(_) => "cargo test",
        _ => "cargo run",
    };
    let watch = |text: &str| format!("<p class=\"watch\">{}</p>", html::inline(text));
    if experiment.step.game.is_none() {
        return watch(&format!(
            "To try it, make the edit in your project, and type `{task}`. Undo the edit afterwards."
        ));
    }
    // A game that is stuck cannot close its window, but a terminal has Ctrl+C.
    let flag = match experiment.expect {
        Expect::Hang => "--replay",
        _ => "--scene",
    };
    let scene = experiment.scene.as_ref();
    let scene = scene.filter(|scene| experiment.expect.needs_scene() && !scene.only_waits());
    let ours = format!("{task} -p {}", experiment.step.name());
    let (theirs, ours, first) = match scene {
        None => (format!("`{task}`"), format!("`{ours}`"), String::new()),
        Some(Scene { path, .. }) if path.ends_with(".scene") => (
            format!(
                "`{task} -- {flag} COURSE/{path}`, with the course's folder in place of `COURSE`"
            ),
            format!("`{ours} -- {flag} {path}`"),
            String::new(),
        ),
        Some(scene) => (
            format!("`{task} -- {flag} try.scene`"),
            format!("`{ours} -- {flag} try.scene`"),
            watch("Save this scene as `try.scene`, in the folder where you will type the command:")
                + &format!(
                    "<pre><code class=\"language-text\">{}</code></pre>",
                    escape(&scene.body())
                ),
        ),
    };
    [
        first,
        watch(&format!(
            "To try it in your project, make the edit in your own `src`, and type {theirs}."
        )),
        watch(&format!(
            "Or, in the course's folder, edit our file and type {ours}. Either way, undo the edit afterwards."
        )),
    ]
    .concat()
}

fn outcome(page: &Page, experiment: &Experiment) -> Result<String> {
    let remedy = format!(
        "`cargo course experiments {} --write` stores it",
        experiment.name
    );
    let stored = || {
        experiment
            .result
            .as_deref()
            .with_context(|| format!("the edit has no result yet; {remedy}"))
    };
    let said = |sentence: &str| {
        Ok::<_, anyhow::Error>(format!("<p>{sentence}</p>{}", html::terminal(stored()?)))
    };
    let html = match &experiment.expect {
        Expect::Error(_) => said("It does not compile:")?,
        Expect::Warning(_) => said("It compiles, with a warning:")?,
        Expect::Panic(_) => said("It compiles, and then panics:")?,
        Expect::Logs(_) => said("The terminal says:")?,
        Expect::Fails(_) => said("A test fails:")?,
        Expect::Builds => "<p>It compiles.</p>".into(),
        Expect::Hang => format!(
            "<p>It compiles, but the scene does not end. We stop it after {} seconds or {} MB; Ctrl+C stops yours.</p>",
            HANG.time.as_secs(),
            HANG.memory >> 20,
        ),
        Expect::Output | Expect::Same => printed(experiment, stored()?)?,
        Expect::Picture => {
            let [edited, unedited] = experiment.pictures();
            let panel = |heading: &str, path: &str| {
                let alt = format!("The window, {}.", heading.to_lowercase());
                html::image(page, path, &alt, &remedy).map(|image| html::panel(heading, &image))
            };
            let (unedited, edited) = (
                panel("Without the edit", &unedited)?,
                panel("With the edit", &edited)?,
            );
            let is_prepared = experiment.scene.as_ref().is_some_and(|it| !it.only_waits());
            let caption = html::picture_caption(experiment.framing.is_cropped(), is_prepared);
            format!("<div class=\"panels pair\">{unedited}{edited}</div>{caption}")
        }
    };
    Ok(format!("<div class=\"outcome\">{html}</div>"))
}

/// What a scene printed with the edit, beside what it prints without.
fn printed(experiment: &Experiment, result: &str) -> Result<String> {
    let game = experiment.step.game.context("a stage runs no scenes")?;
    let (edited, unedited) = (
        scene::shows(result),
        experiment.unedited.as_deref().map(scene::shows),
    );
    let start = experiment
        .scene
        .as_ref()
        .and_then(|scene| scene.script.first_board());
    let start = start.filter(|_| edited.iter().any(|shown| shown.board().is_some()));
    let start = start.map(|rows| State {
        heading: "At the start".into(),
        board: Some(Board::whole(game, &rows)),
        fields: Vec::new(),
    });
    let mut states: Vec<State> = start.into_iter().collect();
    let Some(unedited) = &unedited else {
        states.extend(scenes::states(game, &edited, "At the end"));
        return Ok(format!(
            "<p>The scene prints just what it did before.</p>{}",
            scenes::panels(states)
        ));
    };
    let pairs = scenes::states(game, unedited, "")
        .into_iter()
        .zip(scenes::states(game, &edited, ""));
    for (without, with) in pairs.filter(|(a, b)| (&a.board, &a.fields) != (&b.board, &b.fields)) {
        let which = if with.heading.is_empty() {
            String::new()
        } else {
            format!(" ({})", with.heading)
        };
        states.push(State {
            heading: format!("Without the edit{which}"),
            ..without
        });
        states.push(State {
            heading: format!("With the edit{which}"),
            ..with
        });
    }
    Ok(scenes::panels(states))
}
