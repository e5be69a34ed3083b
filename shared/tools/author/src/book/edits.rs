//! The `break`, `answer`, `edit` and `result` directives: stored edits, and their results.

use anyhow::{Context, Result, ensure};

use super::boards::Board;
use super::html::{self, escape};
use super::parse::Directive;
use super::scenes::{self, State};
use super::{Page, diffs};
use crate::experiment::verify::HANG_LIMITS;
use crate::experiment::{Expect, Experiment};
use engine::code::changes::Changes;
use engine::scene::{self, Scene};

pub fn break_it(page: &mut Page, directive: &Directive) -> Result<String> {
    let experiment = load(page, directive)?;
    let outcome = outcome(page, &experiment)?;
    let folded = format!("{outcome}\n\n{}", page.render(&directive.children));
    let fold = html::details("class=\"fold\"", "What happens?", &folded);
    let listings = listings(page, directive, &experiment)?;
    Ok(format!("{listings}\n{}\n\n{fold}", how_to_try(&experiment)))
}

pub fn answer(page: &mut Page, directive: &Directive) -> Result<String> {
    let experiment = load(page, directive)?;
    let text = page.render(&directive.children);
    let listings = listings(page, directive, &experiment)?;
    let folded = format!("{text}\n\n{listings}\n\n{}", outcome(page, &experiment)?);
    Ok(html::details("class=\"fold\"", "One answer", &folded))
}

pub fn edit(page: &mut Page, directive: &Directive) -> Result<String> {
    listings(page, directive, &load(page, directive)?)
}

pub fn result(page: &mut Page, directive: &Directive) -> Result<String> {
    outcome(page, &load(page, directive)?)
}

fn load(page: &Page, directive: &Directive) -> Result<Experiment> {
    let name = directive.first("a stored edit's name")?;
    let name = name.trim_end_matches(".toml");
    if name.contains('/') || page.folder.is_empty() {
        Experiment::load(page.repo, name)
    } else {
        Experiment::load(page.repo, &format!("{}/{name}", page.folder))
    }
}

/// In a step's chapter, the edit is shown on the code that the reader has by then.
fn listings(page: &Page, directive: &Directive, experiment: &Experiment) -> Result<String> {
    let Experiment { name, step, .. } = experiment;
    let chapter = page.chapter.as_ref().filter(|it| it.step == *step);
    let mut old = match chapter.and_then(|it| it.checkpoint_at(page.path, directive.line)) {
        Some(checkpoint) => checkpoint.files.clone(),
        None => step.files(page.repo)?,
    };
    let mut new = experiment.apply(old.clone())?;
    new.retain(|path, bytes| old.get(path) != Some(bytes));
    old.retain(|path, _| new.contains_key(path));
    ensure!(!new.is_empty(), "the edit `{name}` changes nothing");
    let mut changes = Changes::between(&step.as_typed(old), &step.as_typed(new))?;
    let mut edits = Vec::new();
    for file in changes.files.values_mut() {
        edits.extend(file.show(&[], None)?);
    }
    // A stage's reader edits a project of their own.
    if step.game.is_some() {
        for edit in &mut edits {
            edit.path = format!("{}/{}", step.folder(), edit.path);
        }
    }
    let attributes = format!("data-experiment=\"{}\"", escape(name));
    Ok(diffs::listings(&attributes, &edits))
}

/// Where to make the edit, and the command that shows the reader the same thing.
fn how_to_try(experiment: &Experiment) -> String {
    let task = match experiment.expect {
        Expect::Fails(_) => "cargo test",
        _ => "cargo run",
    };
    let watch = |text: &str| html::element("p", "watch", &html::inline(text));
    if experiment.step.game.is_none() {
        return watch(&format!(
            "To try it, make the edit in your project, and type `{task}`. \
             Undo the edit afterwards."
        ));
    }
    // A game that is stuck cannot close its window, but a terminal has Ctrl+C.
    let flag = match experiment.expect {
        Expect::Hang => "--replay",
        _ => "--scene",
    };
    let scene = experiment.scene.as_ref();
    let scene = scene.filter(|scene| experiment.expect.needs_scene() && !scene.only_waits());
    let mut html = String::new();
    let mut theirs = format!("`{task}`");
    let mut ours = format!("{task} -p {}", experiment.step.name());
    match scene {
        None => {}
        Some(Scene { path, .. }) if path.ends_with(".scene") => {
            theirs = format!(
                "`{task} -- {flag} COURSE/{path}`, with the course's folder in place of `COURSE`"
            );
            ours += &format!(" -- {flag} {path}");
        }
        Some(scene) => {
            theirs = format!("`{task} -- {flag} try.scene`");
            ours += &format!(" -- {flag} try.scene");
            html += &watch(
                "Save this scene as `try.scene`, in the folder where you will type the command:",
            );
            html += &html::code_block(&escape(&scene.body()));
        }
    }
    html += &watch(&format!(
        "To try it in your project, make the edit in your own `src`, and type {theirs}."
    ));
    html += &watch(&format!(
        "Or, in the course's folder, edit our file and type `{ours}`. \
         Either way, undo the edit afterwards."
    ));
    let advice = "To try it, make the change in your own code, and press Run. \
                  Undo the change afterwards.";
    html::in_workbench(&format!("<div>{html}</div>"), advice)
}

fn outcome(page: &Page, experiment: &Experiment) -> Result<String> {
    let name = &experiment.name;
    let remedy = format!("`cargo course experiments {name} --write` stores it");
    let stored = || {
        let result = experiment.result.edited.as_deref();
        result.with_context(|| format!("the edit has no result yet; {remedy}"))
    };
    let with_output =
        |sentence| stored().map(|it| format!("<p>{sentence}</p>{}", html::terminal(it)));
    let html = match &experiment.expect {
        Expect::Error(_) => with_output("It does not compile:")?,
        Expect::Warning(_) => with_output("It compiles, with a warning:")?,
        Expect::Panic(_) => with_output("It compiles, and then panics:")?,
        Expect::Logs(_) => with_output("The terminal says:")?,
        Expect::Fails(_) => with_output("A test fails:")?,
        Expect::Builds => "<p>It compiles.</p>".into(),
        Expect::Hang => format!(
            "<p>It compiles, but the scene does not end. \
             We stop it after {} seconds or {} MB; \
             <span data-workbench=\"the page\">Ctrl+C</span> stops yours.</p>",
            HANG_LIMITS.time.as_secs(),
            HANG_LIMITS.memory >> 20,
        ),
        Expect::Output | Expect::Same => printed(page, experiment, stored()?)?,
        Expect::Picture => {
            let [edited, unedited] = experiment.pictures();
            let panel = |heading: &str, path: &str| {
                let alt = format!("The window, {}.", heading.to_lowercase());
                html::image(page, path, &alt, &remedy).map(|image| html::panel(heading, &image))
            };
            let unedited = panel("Without the edit", &unedited)?;
            let edited = panel("With the edit", &edited)?;
            let is_prepared = experiment.scene.as_ref().is_some_and(|it| !it.only_waits());
            let caption = html::picture_caption(experiment.framing.is_cropped(), is_prepared);
            format!("<div class=\"panels pair\">{unedited}{edited}</div>{caption}")
        }
    };
    Ok(html::element("div", "outcome", &html))
}

/// What a scene printed with the edit, beside what it prints without.
fn printed(page: &Page, experiment: &Experiment, result: &str) -> Result<String> {
    let game = experiment.step.game.context("a stage runs no scenes")?;
    let style = &page.board_style(game);
    let edited = scene::shows(result);
    let mut states = Vec::new();
    if let Some(scene) = &experiment.scene
        && let Some(rows) = scene.script.first_board()
        && edited.iter().any(|shown| shown.board().is_some())
    {
        states.push(State::at_start(Board::whole(style, &rows)));
    }
    let Some(unedited) = &experiment.result.unedited else {
        states.extend(scenes::states(style, &edited, "At the end"));
        let sentence = "<p>The scene prints just what it did before.</p>";
        return Ok(sentence.to_owned() + &scenes::panels(states));
    };
    let unedited = scenes::states(style, &scene::shows(unedited), "");
    let edited = scenes::states(style, &edited, "");
    for (mut without, mut with) in unedited.into_iter().zip(edited) {
        if without.board == with.board && without.fields == with.fields {
            continue;
        }
        let which = match with.heading.as_str() {
            "" => String::new(),
            heading => format!(" ({heading})"),
        };
        without.heading = format!("Without the edit{which}");
        with.heading = format!("With the edit{which}");
        states.extend([without, with]);
    }
    Ok(scenes::panels(states))
}
