//! `opening`, `picture`, `steps` and `games`.

use anyhow::Result;

use super::Page;
use super::html::{self, escape};
use super::parse::Directive;
use crate::shot::{Framing, PICTURES, SCENES};
use course::page::PLAY;
use course::scene::Scene;
use course::step::{OWN_PROJECT, Step};

const HOW_TO_BUILD: &str = "run <code>cargo course web</code>, then build the book again.";

fn is_playable(page: &Page, step: Step) -> bool {
    let file = format!("book/src/{PLAY}/{}.wasm", step.name());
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
    let (name, folder) = (step.name(), step.folder());
    let mut alt = directive.text(0);
    if alt.is_empty() {
        alt = format!(
            "The window of step {}, {}.",
            step.number,
            step.title(page.repo)
        );
    }
    let (image, command, place) = if step.game.is_some() {
        let place = "In the course's folder, the one that holds <code>steps</code> and <code>book</code>, type:";
        (
            shot(page, &name, &alt)?,
            format!("cargo run -p {name}"),
            place.to_owned(),
        )
    } else {
        let path = format!("book/src/on-your-own/{name}.png");
        let place = format!(
            "When you have made this chapter's changes, type this in your <code>{OWN_PROJECT}</code> folder:"
        );
        (
            html::image(page, &path, &alt, "save a screenshot there")?,
            "cargo run".to_owned(),
            place,
        )
    };
    let mut attributes = step_attributes(page, step);
    if let Some(previous) = step.previous().filter(|&step| is_playable(page, step)) {
        attributes += &format!(" data-previous=\"{}\"", previous.name());
    }
    let mut changes = String::new();
    if page.path == step.chapter() {
        changes = format!(
            "<p>To see all that it changes, in the course's folder:</p>\
             <pre><code class=\"language-text\">cargo course diff {name}</code></pre>"
        );
    }
    if step.game.is_some() {
        changes += &format!(
            "<p class=\"needs-editor\">To edit and run the code in this page, type \
             <a href=\"{}\"><code>cargo course learn --browser</code></a>.</p>",
            page.link("reference/playground.html")
        );
    }
    let mut unbuilt = String::new();
    if step.game.is_some() && !is_playable(page, step) {
        unbuilt = format!("<p class=\"watch unbuilt\">To play it in this page, {HOW_TO_BUILD}</p>");
    }
    Ok(format!(
        "<div class=\"opening\" {attributes}><div class=\"screen\">{image}</div><div class=\"how\">\
         <p class=\"heading\">Run it</p><p>{place}</p>\
         <pre><code class=\"language-text\">{command}</code></pre>\
         {caption}<p>Our code is in <code>{folder}/src</code>.</p>{changes}{unbuilt}</div></div>",
        caption = caption(page, &name)?,
    ))
}

/// The finished games, each with a link that plays it on a page of its own.
pub fn games(page: &mut Page, _: &Directive) -> Result<String> {
    let (mut cards, mut unbuilt) = (String::new(), String::new());
    for game in page.repo.games() {
        let Some(&last) = game.steps().last() else {
            continue;
        };
        let (name, title) = (last.name(), game.title());
        let image = shot(
            page,
            &name,
            &format!("{title}, as its last step leaves it."),
        )?;
        let mut play = String::new();
        if is_playable(page, last) {
            let player = page.link("player/index.html");
            play = format!(
                "<a class=\"play\" href=\"{player}?step={name}\" aria-label=\"Play {title}\"><span class=\"pill\">Play</span></a>"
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
    anyhow::ensure!(
        directive.words.len() > 1,
        "after its name, say what the picture shows"
    );
    Ok(format!(
        "<div class=\"picture\">{}{}</div>",
        shot(page, name, &directive.text(1))?,
        caption(page, name)?
    ))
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
        let (title, link) = (escape(&step.title(page.repo)), page.link(&step.chapter()));
        table += &format!(
            "| {} | [{title}]({link}) | `{}` |\n",
            step.number,
            step.folder()
        );
    }
    Ok(table)
}
