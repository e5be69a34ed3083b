//! The task, as a started project's README.

use anyhow::Result;

use super::{Assignment, starting_code};
use crate::code::align::Mark;
use crate::code::changes::Changes;
use crate::code::outline::TOP;
use crate::html::escape;
use crate::repo::Repo;
use crate::step;

pub const TEACHERS_HEADING: &str = "## Your teacher's rules";
const SCENE_FILE: &str = "src/scene.rs";

const COMMANDS: &str = "\
| to | type, in this folder |
| --- | --- |
| play | `cargo run` |
| see which rules hold | `cargo test` |
| try one rule | `cargo test NAME` |
| watch a rule's scene | `cargo run -- --scene checks/NAME.scene` |
| read about the kit | `cargo doc --no-deps --open -p grid_games_kit` |

The first build takes a minute or so. Change only what is in `src` and `assets`. Marking uses
no other files, and will not have any crate that you add to `Cargo.toml`. To submit your work, zip
this folder without `target`.";

pub fn write(repo: &Repo, assignment: &Assignment, with_gaps: bool) -> Result<String> {
    let task = &assignment.task;
    let step = assignment.subject.step();
    let mut parts = vec![format!("# {}", assignment.title())];
    if with_gaps {
        parts.push(
            "The code in `src` is this step with some functions left empty, each marked `TODO`. \
             Write them.\nUntil you do, the compiler warns about the things that they should use."
                .into(),
        );
        parts.push(list(functions_to_write(repo, assignment)?.into_iter()));
    } else {
        let job = match (step, assignment.subject.game()) {
            (Some(_), _) => "Add this step to the game in `src`.",
            (None, Some(_)) => "Make this change to the finished game in `src`.",
            (None, None) => {
                "`src` has the small game that `cargo course new` makes. Turn it into this one."
            }
        };
        parts.push(format!("{job} The names and the design are yours."));
    }
    parts.push(COMMANDS.into());

    parts.extend(rules(repo, assignment, with_gaps)?);
    let mut items = Vec::new();
    if let Some(step) = step.filter(|_| !with_gaps) {
        let mut changes = Changes::of_step(repo, step)?;
        if assignment.changed_rule.is_none() {
            items = changed_items(&changes);
        }
        parts.extend(scene_lines(&mut changes)?);
    }

    parts.push("## What is checked".into());
    let is_old = |check: &&checker::check::Check| {
        check
            .first_step()
            .is_some_and(|since| step.is_none_or(|step| since < step.number))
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
    if !task.judge.is_empty() {
        parts.push("## What only a person can judge".into());
        parts.push(list(task.judge.iter().cloned()));
    }

    parts.extend([
        "## Hints".into(),
        "Open one at a time, and only when you are stuck.".into(),
    ]);
    for (number, hint) in (1..).zip(&task.hints) {
        parts.push(fold(&format!("Hint {number}"), hint));
    }
    if !items.is_empty() {
        parts.push(fold(
            "What our answer adds and changes",
            &list(items.into_iter()),
        ));
    }
    for check in &new {
        let hints = check.hints().into_iter().rev();
        let nested = hints.fold(String::new(), |later, hint| {
            if later.is_empty() {
                return hint.to_owned();
            }
            format!("{hint}\n\n{}", fold("Another hint", &later))
        });
        if !nested.is_empty() {
            parts.push(fold(
                &format!("If <code>{}</code> fails", escape(&check.name)),
                &nested,
            ));
        }
    }
    parts.push(course_commands(assignment));
    parts.retain(|part| !part.is_empty());
    Ok(parts.join("\n\n") + "\n")
}

/// Each function that has a TODO in the code with gaps.
fn functions_to_write(repo: &Repo, assignment: &Assignment) -> Result<Vec<String>> {
    let gaps = &assignment.task.gaps;
    let open = gaps.iter().filter(|gap| !gap.only_in_chapter);
    let open = open.map(|gap| format!("`{}` in `src/{}`", gap.item, gap.file));
    let mut lines: Vec<String> = open.collect();
    if let Some(file) = &assignment.changed_rule {
        let code = assignment.starting_code(repo, true)?;
        for (name, _) in file.other_jobs(gaps) {
            let path = starting_code::function(&code, name)?.path;
            lines.push(format!("`{name}` in `{path}`, which has code to change"));
        }
    }
    Ok(lines)
}

/// The sections that state the task.
fn rules(repo: &Repo, assignment: &Assignment, with_gaps: bool) -> Result<Vec<String>> {
    let rules = assignment.task.rules.trim();
    let scope = match (with_gaps, &assignment.changed_rule) {
        (false, _) => "",
        (true, None) => {
            "This task and the hints describe the whole step. You write only the functions listed \
             above."
        }
        (true, Some(_)) => {
            "This task and the hints describe the whole step. Begin with the functions listed \
             above, and add whatever else they need."
        }
    };
    let parts = match &assignment.changed_rule {
        None => vec!["## The task", scope, rules],
        Some(file) if assignment.has_usual_rules(repo)? => vec![
            "## The usual rules",
            "Your teacher's rules, in the next section, may change some of these.",
            scope,
            rules,
            TEACHERS_HEADING,
            &file.added_rules,
            "Your teacher has set the checks. Where they differ from the usual rules, follow the \
             checks. You may need to change the numbers in `src/settings.rs`.",
        ],
        Some(file) => vec![
            TEACHERS_HEADING,
            "This is your whole task. The book and its code follow other rules.",
            scope,
            rules,
            &file.added_rules,
        ],
    };
    Ok(parts.into_iter().map(str::to_owned).collect())
}

/// A teacher's task has no commands that lead to our answer, which may break their rules.
fn course_commands(assignment: &Assignment) -> String {
    let is_ours = assignment.changed_rule.is_none();
    let mut rows = vec![("check, with every hint", "`cargo course check DIR --hints`")];
    let diff = format!("`cargo course diff {} DIR`", assignment.subject.name());
    if is_ours {
        rows.push(("compare your code with ours", &diff));
    }
    if assignment.subject.step().is_some() {
        rows.extend([
            (
                "go on to the next step, with your own code",
                "`cargo course next DIR`",
            ),
            (
                "back your code up, and begin this step from ours",
                "`cargo course catch-up DIR`",
            ),
            ("undo `next` or `catch-up`", "`cargo course undo DIR`"),
        ]);
    } else if is_ours {
        rows.extend([
            (
                "back your code up, and take our answer",
                "`cargo course catch-up DIR --answer`",
            ),
            ("undo `catch-up`", "`cargo course undo DIR`"),
        ]);
    }
    let rows = rows
        .iter()
        .map(|(to, words)| format!("\n| {to} | {words} |"));
    format!(
        "## If you have the course\n\n\
         Type these in the course's folder, with the path of this one for `DIR`.\n\n\
         | to | type |\n| --- | --- |{}",
        rows.collect::<String>()
    )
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
