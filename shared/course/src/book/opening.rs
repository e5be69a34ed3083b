//! `opening`, `picture` and `steps`.

use anyhow::Result;

use super::Page;
use super::html::{self, escape};
use super::parse::Directive;
use crate::shot::{PICTURES, SCENES};
use crate::step::{OWN_PROJECT, Step};

/// `data-step` and `data-previous`, by which a script knows what it could run here.
pub fn step_attributes(step: Step) -> String {
    let previous = step
        .previous()
        .map(|previous| format!(" data-previous=\"{}\"", previous.name()));
    format!(
        "data-step=\"{}\"{}",
        step.name(),
        previous.unwrap_or_default()
    )
}

pub fn opening(page: &mut Page, directive: &Directive) -> Result<String> {
    let step = page.step(directive)?;
    let (name, folder) = (step.name(), step.folder());
    let mut alt = directive.text(0);
    if alt.is_empty() {
        alt = format!(
            "The window of step {}, {}.",
            step.number,
            step.title(page.repo)?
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
    Ok(format!(
        "<div class=\"opening\" {}><div class=\"screen\">{image}</div><div class=\"how\">\
         <p class=\"heading\">Run it</p><p>{place}</p>\
         <pre><code class=\"language-text\">{command}</code></pre>\
         <p>Our code is in <code>{folder}/src</code>. To see all that it changes, in the course's folder:</p>\
         <pre><code class=\"language-text\">cargo course diff {name}</code></pre></div></div>",
        step_attributes(step),
    ))
}

pub fn picture(page: &mut Page, directive: &Directive) -> Result<String> {
    let name = directive.first("a picture's name")?;
    anyhow::ensure!(
        directive.words.len() > 1,
        "after its name, say what the picture shows"
    );
    Ok(format!(
        "<div class=\"picture\">{}</div>",
        shot(page, name, &directive.text(1))?
    ))
}

fn shot(page: &Page, name: &str, alt: &str) -> Result<String> {
    let remedy = format!("`cargo course shots {name}` makes it from {SCENES}/{name}.scene");
    html::image(page, &format!("{PICTURES}/{name}.png"), alt, &remedy)
}

pub fn steps(page: &mut Page, directive: &Directive) -> Result<String> {
    let mut table = "| step | chapter | folder |\n| --- | --- | --- |\n".to_owned();
    for step in Step::of(page.repo, page.step(directive)?.game) {
        let (title, link) = (escape(&step.title(page.repo)?), page.link(&step.chapter()));
        table += &format!(
            "| {} | [{title}]({link}) | `{}` |\n",
            step.number,
            step.folder()
        );
    }
    Ok(table)
}
