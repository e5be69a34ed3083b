//! The `exercises` directive, and the links from a note to its exercises.

use anyhow::{Result, ensure};
use engine::exercise::{self, Exercise, Topic};
use engine::lesson::help;
use engine::names;

use super::parse::Directive;
use super::{Page, html, turns};

/// On a topic's page, its exercises. On any other page, a table of the topics.
pub fn exercises(page: &mut Page, _: &Directive) -> Result<String> {
    let name = page
        .path
        .trim_start_matches("exercises/")
        .trim_end_matches(".md");
    if !Topic::exists(page.repo, name) {
        return table(page);
    }
    let mut parts = vec![format!(
        "<div data-workbench><p>To do these in your own editor, type this in the course folder:</p>{}</div>",
        html::code_block(&format!("cargo course practise {name}"))
    )];
    for exercise in Topic::load(page.repo, name)?.exercises {
        parts.push(section(page, &exercise)?);
    }
    parts.push("<script>removeEditorsInPrint()</script>".into());
    Ok(parts.join("\n\n"))
}

pub fn table(page: &Page) -> Result<String> {
    let mut markdown =
        "| topic | its name, for `practise` | done |\n| --- | --- | --- |\n".to_owned();
    for topic in Topic::all(page.repo)? {
        let ids: Vec<String> = topic.exercises.iter().map(|it| it.id()).collect();
        let link = page.link(&exercise::page(&topic.name));
        let Topic { title, name, .. } = topic;
        markdown += &format!(
            "| [{title}]({link}) | `{name}` | {} |\n",
            html::done_count(&ids)
        );
    }
    Ok(markdown)
}

fn section(page: &Page, exercise: &Exercise) -> Result<String> {
    let Exercise { name, title, .. } = exercise;
    let text = exercise.starting_text(page.repo)?;
    let code: Vec<&str> = text
        .lines()
        .skip_while(|it| it.starts_with("//!") || it.is_empty())
        .collect();
    let runs = exercise.changes(page.repo, &exercise.answer_text(page.repo)?)?;
    let answer = format!("```rust,ignore\n{}```", exercise::as_text(&runs));
    let hints = help::hints(&exercise.hints[0], &exercise.hints[1]);
    Ok(format!(
        "## {title} {{#{name}}}\n\n{task}\n\n\
         <div class=\"exercise\" data-exercise=\"{name}\" data-done=\"{id}\">\n\n\
         ```rust,editable,mdbook-runnable\n{code}\n```\n\n\
         <p class=\"watch\" data-workbench>You can edit this code here. Its ▶ button sends it to \
         play.rust-lang.org, which runs its tests. Nothing is sent until you press it. For the full \
         check, type <code>cargo course practise {name}</code>.</p>\n\n{help}\n\n</div>",
        task = exercise.task(page.repo)?,
        id = exercise.id(),
        code = code.join("\n"),
        help = turns::help_folds(&hints, &runs, &answer, &exercise.why)?,
    ))
}

/// The line that ends a note. In a chapter, every note must have exercises.
pub fn links_of_note(page: &mut Page, directive: &Directive) -> Result<String> {
    let wanted = exercise::of_note(directive);
    if wanted.is_empty() {
        let has_exercises = page.repo.path(exercise::FOLDER).is_dir();
        ensure!(
            page.chapter.is_none() || !has_exercises,
            "a chapter's note needs `{}=NAME`, to lead to an exercise",
            exercise::NOTE_OPTION
        );
        return Ok(String::new());
    }
    // Only the file names are looked at, since reading every topic for every page would be slow.
    let files = page.repo.names(exercise::FOLDER, "rs");
    let mut links = Vec::new();
    for name in &wanted {
        let link = page.link(&address(page, &files, name)?);
        links.push(format!("[`{name}`]({link})"));
    }
    Ok(format!(
        "\n\n<span class=\"tag\">Practise</span> {}\n",
        links.join(", ")
    ))
}

/// Where an exercise is, within `book/src`. `files` names every exercise's file.
pub fn address(page: &Page, files: &[String], name: &str) -> Result<String> {
    let suffix = format!("/{name}");
    let Some(topic) = files.iter().find_map(|it| it.strip_suffix(&suffix)) else {
        let known = exercise::all(page.repo)?;
        let known = known.iter().map(|it| &it.name);
        return Err(names::unknown("exercise", name, known));
    };
    Ok(format!("{}#{name}", exercise::page(topic)))
}
