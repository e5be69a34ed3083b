//! The directives that change the reader's program: `diff` and `temporary`.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use crate::code::changes::{Changes, FileChanges};
use crate::code::edit::Edit;
use crate::code::pick::Pick;
use crate::code::select;
use crate::code::temporary::{Code, Place};
use crate::page::{Arguments, Fence};

pub const DIFF_OPTIONS: &[&str] = &["with", "only", "except", "without"];
pub const TEMPORARY_OPTIONS: &[&str] = &["after", "from"];

/// What one directive has the reader do.
#[derive(Default)]
pub struct Listing {
    pub edits: Vec<Edit>,
    /// Files to copy, which are not text.
    pub binaries: Vec<String>,
    pub is_temporary: bool,
    /// The number of the checkpoint that it leads to.
    pub checkpoint: usize,
}

pub fn diff(changes: &mut Changes, arguments: &Arguments) -> Result<Listing> {
    let (name, items) = arguments
        .words
        .split_first()
        .context("`diff` needs a file")?;
    let folder = format!("{}/", name.trim_end_matches('/'));
    let is_named = |path: &mut String| path == name || path.starts_with(&folder);
    let binaries: Vec<String> = changes.binaries.extract_if(.., is_named).collect();
    let mut edits = Vec::new();
    if binaries.is_empty() {
        let pick = Pick {
            with: arguments.option("with"),
            only: arguments.options("only"),
            except: arguments.options("except"),
        };
        let (file, items) = (changes.file(name)?, select::names_in(items));
        edits = match arguments.option("without") {
            Some(names) => file.show_without(&items, &pick, names)?,
            None => file.show(&items, Some(&pick))?,
        };
    }
    Ok(Listing {
        edits,
        binaries,
        ..Listing::default()
    })
}

pub fn temporary(
    changes: &mut Changes,
    arguments: &Arguments,
    fences: &[&Fence],
) -> Result<Listing> {
    let (name, items) = arguments
        .words
        .split_first()
        .context("`temporary` needs a file")?;
    let items = select::names_in(items);
    let place = match (
        items.as_slice(),
        arguments.option("after"),
        arguments.option("from"),
    ) {
        ([], None, None) => Place::File,
        ([], Some(item), None) => Place::After(item),
        ([item], None, None) => Place::Item(item),
        ([item], None, Some("step")) => Place::StepsItem(item),
        _ => bail!(
            "after its file, `temporary` takes nothing, `ITEM`, `ITEM from=step` or `after=ITEM`"
        ),
    };
    let texts: Vec<String> = fences.iter().map(|fence| fence.text()).collect();
    let code = match fences {
        [fence] if fence.info != "diff" => Code::Whole(&texts[0]),
        [_, ..] if fences.iter().all(|fence| fence.info == "diff") => Code::Replace(
            texts
                .iter()
                .map(|text| sides(text))
                .collect::<Result<_>>()?,
        ),
        _ => bail!("`temporary` holds one fence of code, or fences marked `diff`"),
    };
    if matches!((&place, &code), (Place::File, Code::Whole(_))) && changes.file(name).is_err() {
        let is_module = name.ends_with(".rs") && !name.contains('/');
        let path = if is_module {
            format!("src/{name}")
        } else {
            name.clone()
        };
        let file = FileChanges::new(&path, Arc::default(), Arc::default(), true);
        changes.files.insert(path, file);
    }
    Ok(Listing {
        edits: changes.file(name)?.rewrite(&place, &code)?,
        is_temporary: true,
        ..Listing::default()
    })
}

/// The text before and after, from lines that begin with `-`, `+` or a space.
fn sides(diff: &str) -> Result<(String, String)> {
    let (mut before, mut after) = (String::new(), String::new());
    for line in diff.lines() {
        let (mark, text) = line.split_at_checked(1).unwrap_or((" ", line));
        ensure!(
            ["-", "+", " "].contains(&mark),
            "each line of a `diff` fence begins with `-`, `+` or a space, and `{line}` does not"
        );
        for (side, without) in [(&mut before, "+"), (&mut after, "-")] {
            if mark != without {
                side.extend([text, "\n"]);
            }
        }
    }
    ensure!(
        !before.trim().is_empty(),
        "give a line that the reader has, after a space or a `-`, to show the place"
    );
    Ok((before, after))
}
