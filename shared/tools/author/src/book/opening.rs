//! The `opening`, `picture`, `steps` and `games` directives.

use anyhow::{Result, ensure};

use super::Page;
use super::html::{self, escape};
use super::parse::Directive;
use crate::shot::{Framing, PICTURES, SCENES};
use engine::page::PLAY;
use engine::scene::Scene;
use engine::step::{OWN_PROJECT, Step};

const HOW_TO_BUILD: &str = "run <code>cargo course web</code>, then build the book again.";

fn is_playable(page: &Page, step: Step) -> bool {
    let file = format!("book/src/{PLAY}/{}.json", step.name());
    page.repo.path(&file).is_file()
}

/// `data-step`, and `data-playable` if `theme/play.js` can run that step here.
pub(super) fn step_attributes(page: &Page, step: Step) -> String {
    let mut attributes = format!("data-step=\"{}\"", step.name());
    if is_playable(page, step) {
        attributes += " data-playable";
    }
    attributes
}

pub fn opening(page: &mut Page, directive: &Directive) -> Result<String> {
    let step = page.step(directive)?;
    let name = step.name();
    let mut alt = directive.text(0);
    if alt.is_empty() {
        let title = step.title(page.repo);
        alt = format!("The window of step {}, {title}.", step.number);
    }
    let image;
    let command;
    let place;
    if step.game.is_some() {
        image = shot(page, &name, &alt)?;
        command = format!("cargo run -p {name}");
        place = "In the course's folder, the one that holds `steps` and `book`, type:".to_owned();
    } else {
        let path = format!("book/src/on-your-own/{name}.png");
        image = html::image(page, &path, &alt, "save a screenshot there")?;
        command = "cargo run".to_owned();
        place = format!(
            "When you have made this chapter's changes, type this in your `{OWN_PROJECT}` folder:"
        );
    }
    let mut attributes = step_attributes(page, step);
    if let Some(previous) = step.previous().filter(|&step| is_playable(page, step)) {
        attributes += &format!(" data-previous=\"{}\"", previous.name());
    }
    let mut notes = String::new();
    if page.path == step.chapter() {
        let command = html::code_block(&format!("cargo course diff {name}"));
        notes += &format!(
            "<div data-workbench><p>To see all that it changes, in the course's folder:</p>\
             {command}</div>"
        );
    }
    if step.game.is_some() {
        notes += &format!(
            "<p class=\"needs-editor\">To edit and run the code in this page, type \
             <a href=\"{}\"><code>cargo course learn --browser</code></a>.</p>",
            page.link("reference/playground.html")
        );
        if !is_playable(page, step) {
            notes += &format!(
                "<p class=\"watch unbuilt\" data-workbench>To play it in this page, \
                 {HOW_TO_BUILD}</p>"
            );
        }
    }
    let command = html::code_block(&command);
    let mut how = format!("<div><p>{}</p>{command}</div>", html::inline(&place));
    if step.game.is_some() {
        let advice = "Press Run, above the editor, to build and play your own code. \
                      Where the chapter speaks of the terminal, look under the editor.";
        how = html::in_workbench(&how, advice);
    }
    Ok(format!(
        "<div class=\"opening\" {attributes}><div class=\"screen\">{image}</div>\
         <div class=\"how\"><p class=\"heading\">Run it</p>{how}\
         {caption}<p>Our code is in <code>{folder}/src</code>.</p>{notes}</div></div>",
        caption = caption(page, &name)?,
        folder = step.folder(),
    ))
}

/// The finished games, each with a link that plays it on a page of its own.
pub fn games(page: &mut Page, _: &Directive) -> Result<String> {
    let mut cards = String::new();
    let mut unbuilt = String::new();
    for game in page.repo.games() {
        let Some(&last) = game.steps().last() else {
            continue;
        };
        let name = last.name();
        let title = game.title();
        let alt = format!("{title}, after its last step.");
        let image = shot(page, &name, &alt)?;
        let mut play = String::new();
        if is_playable(page, last) {
            let player = page.link("player/index.html");
            play = format!(
                "<a class=\"play\" href=\"{player}?step={name}&amp;player\" aria-label=\"Play {title}\">\
                 <span class=\"pill\">Play</span></a>"
            );
        } else {
            unbuilt = format!("<p class=\"watch unbuilt\">To play them here, {HOW_TO_BUILD}</p>");
        }
        cards += &format!(
            "<li><div class=\"screen\">{image}{play}</div><strong>{title}</strong>\
             <a href=\"{}\">Build it in {} steps</a></li>",
            page.link(&format!("{}/index.md", game.name())),
            last.number,
        );
    }
    Ok(format!("<ul class=\"games\">{cards}</ul>{unbuilt}"))
}

pub fn picture(page: &mut Page, directive: &Directive) -> Result<String> {
    let name = directive.first("a picture's name")?;
    ensure!(
        directive.words.len() > 1,
        "after its name, say what the picture shows"
    );
    let picture = shot(page, name, &directive.text(1))? + &caption(page, name)?;
    Ok(html::element("div", "picture", &picture))
}

fn caption(page: &Page, name: &str) -> Result<String> {
    // A stage's picture has no scene.
    let Ok(scene) = Scene::load(page.repo, SCENES, name) else {
        return Ok(String::new());
    };
    let is_cropped = Framing::of(&scene)?.is_cropped();
    Ok(html::picture_caption(is_cropped, !scene.only_waits()))
}

fn shot(page: &Page, name: &str, alt: &str) -> Result<String> {
    let remedy = format!("`cargo course shots {name}` makes it from {SCENES}/{name}.scene");
    html::image(page, &format!("{PICTURES}/{name}.png"), alt, &remedy)
}

pub fn steps(page: &mut Page, directive: &Directive) -> Result<String> {
    let mut table = "| step | chapter | folder |\n| --- | --- | --- |\n".to_owned();
    for step in Step::of(page.repo, page.step(directive)?.game) {
        let title = escape(&step.title(page.repo));
        let link = page.link(&step.chapter());
        table += &format!(
            "| {} | [{title}]({link}) | `{}` |\n",
            step.number,
            step.folder()
        );
    }
    Ok(table)
}
