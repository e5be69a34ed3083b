//! The task, as a started project's README.

use anyhow::Result;

use super::Assignment;
use crate::code::align::Mark;
use crate::code::changes::Changes;
use crate::code::outline::TOP;
use crate::html::escape;
use crate::repo::Repo;
use crate::step;

const SCENE_FILE: &str = "src/scene.rs";

const COMMANDS: &str = "\
| to | type, in this folder |
| --- | --- |
| play | `cargo run` |
| see which rules hold | `cargo test` |
| try one rule | `cargo test NAME` |
| watch a rule's scene | `cargo run -- --scene checks/NAME.scene` |
| read about the kit | `cargo doc --no-deps --open -p grid_games_kit` |

The first build takes a minute or so. Change only what is in `src` and `assets`: marking takes
nothing else. To hand it in, zip this folder without `target`.";

pub fn write(repo: &Repo, assignment: &Assignment, with_gaps: bool) -> Result<String> {
    let task = &assignment.task;
    let mut parts = vec![format!("# {}", assignment.title())];
    if with_gaps {
        parts.push(
            "The code in `src` is this step with some functions left empty, each marked `TODO`. \
             Write them.\nUntil you have, the compiler warns about the things that they should use."
                .into(),
        );
        let gaps = task.gaps.iter();
        parts.push(list(
            gaps.map(|gap| format!("`{}` in `src/{}`", gap.item, gap.file)),
        ));
    } else {
        parts
            .push("Add this step to the game in `src`. The names and the design are yours.".into());
    }
    parts.push(COMMANDS.into());

    if let Some(changed) = &assignment.changed_rule {
        parts.push("## Your teacher's rules".into());
        parts.push("Where these, or the checks, differ from the task below, they win.".into());
        parts.push(changed.trim().into());
    }
    parts.push("## The task".into());
    if with_gaps {
        parts.push("This, and the hints, describe the whole step. All but the functions listed above is written for you.".into());
    }
    parts.push(task.rules.clone());
    let mut changes = Changes::of_step(repo, assignment.step)?;
    let items = changed_items(&changes);
    if !with_gaps {
        parts.extend(scene_lines(&mut changes)?);
    }

    parts.push("## What is checked".into());
    let is_old = |check: &&checker::check::Check| {
        check
            .first_step()
            .is_some_and(|since| since < assignment.step.number)
    };
    let (old, new): (Vec<_>, Vec<_>) = assignment.checks.iter().partition(is_old);
    if task.is_visual && assignment.changed_rule.is_none() {
        parts.push(
            "This lesson is only visual, so no check can tell whether you have done it.".into(),
        );
    }
    if !new.is_empty() {
        parts.push(list(
            new.iter()
                .map(|check| format!("`{}`: {}", check.name, check.rule())),
        ));
    }
    if !old.is_empty() {
        parts.push(
            "The rules of earlier steps must still hold. `checks/rules.txt` lists them all.".into(),
        );
    }
    parts.push("## What only a person can judge".into());
    parts.push(list(task.judge.iter().cloned()));

    parts.extend([
        "## Hints".into(),
        "Open one at a time, and only when you are stuck.".into(),
    ]);
    for (number, hint) in (1..).zip(&task.hints) {
        parts.push(fold(&format!("Hint {number}"), hint));
    }
    if !with_gaps {
        parts.push(fold(
            "What our answer adds and changes",
            &list(items.into_iter()),
        ));
    }
    for check in &new {
        let hints = check.hints().into_iter().rev();
        let nested = hints.fold(String::new(), |later, hint| match later.is_empty() {
            true => hint.to_owned(),
            false => format!("{hint}\n\n{}", fold("Another hint", &later)),
        });
        if !nested.is_empty() {
            parts.push(fold(
                &format!("If <code>{}</code> fails", escape(&check.name)),
                &nested,
            ));
        }
    }
    parts.push(format!(
        "## If you have the course\n\nType these in the course's folder, with the path of this one for `DIR`.\n\n\
         | to | type |\n| --- | --- |\n\
         | check, with every hint | `cargo course check DIR --hints` |\n\
         | compare your code with ours | `cargo course diff {} DIR` |\n\
         | go on to the next step, with your own code | `cargo course next DIR` |\n\
         | back your code up, and begin this step from ours | `cargo course catch-up DIR` |",
        assignment.step.name()
    ));
    parts.retain(|part| !part.is_empty());
    Ok(parts.join("\n\n") + "\n")
}

fn list(items: impl Iterator<Item = String>) -> String {
    items
        .map(|item| format!("- {item}"))
        .collect::<Vec<_>>()
        .join("\n")
}

fn fold(summary: &str, markdown: &str) -> String {
    format!("<details><summary>{summary}</summary>\n\n{markdown}\n\n</details>")
}

/// For each file, the names of the items that the step adds or changes.
fn changed_items(changes: &Changes) -> Vec<String> {
    let files = changes.files.values();
    let files = files.filter(|file| ![SCENE_FILE, "Cargo.toml"].contains(&file.path.as_str()));
    let lines = files.filter_map(|file| {
        let mut items: Vec<String> = file.pending().into_iter().map(|item| item.name).collect();
        items.retain(|name| name != TOP && !name.is_empty() && !name.starts_with("impl "));
        let name = step::short_path(&file.path);
        (!items.is_empty()).then(|| format!("`{name}`: `{}`", items.join("`, `")))
    });
    lines.collect()
}

/// The step's own changes to `scene.rs`.
fn scene_lines(changes: &mut Changes) -> Result<Vec<String>> {
    let mut parts = vec!["## The lines for `scene.rs`".to_owned()];
    let file = changes.file(SCENE_FILE)?;
    if file.pending().is_empty() {
        parts.push("This step needs no change to `src/scene.rs`.".into());
        return Ok(parts);
    }
    parts.push(
        "The checks see your game only through `src/scene.rs`. This is how our answer changes it: \
         add the\nlines marked `+`, and remove those marked `-`. Keep the words in quotes, and put \
         your own names in\nplace of ours."
            .into(),
    );
    let edits = file.show(&[], None)?;
    let runs = edits.iter().flat_map(|edit| &edit.runs).map(|run| {
        let lines = run.iter().map(|line| {
            let mark = match line.mark {
                Mark::Same => ' ',
                Mark::Added => '+',
                Mark::Removed => '-',
            };
            format!("{mark} {}", line.text).trim_end().to_owned() + "\n"
        });
        lines.collect::<String>()
    });
    parts.push(format!(
        "```diff\n{}```",
        runs.collect::<Vec<_>>().join("  ...\n")
    ));
    Ok(parts)
}
