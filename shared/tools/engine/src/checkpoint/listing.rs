//! Applies the directives that change the reader's program: `diff`, `temporary` and `turn`.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::turn::Turn;
use crate::code::changes::{Changes, FileChanges};
use crate::code::edit::Edit;
use crate::code::pick::Pick;
use crate::code::select;
use crate::code::temporary::{Code, Place};
use crate::page::{Arguments, Fence};
use crate::step::Step;
use crate::task::gaps::Gap;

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
    /// If it has one, `edits` are our answer.
    pub turn: Option<Arc<Turn>>,
}

impl Listing {
    /// Every edit that a reader makes who only types along.
    pub fn all_edits(&self) -> impl Iterator<Item = &Edit> {
        let stub = self.turn.iter().flat_map(|turn| &turn.stub);
        stub.chain(&self.edits)
    }
}

/// As [`diff`], but the reader is to write the changes. `gaps` are those that no turn has taken.
pub fn turn(
    step: Step,
    changes: &mut Changes,
    arguments: &Arguments,
    gaps: &mut Vec<Gap>,
) -> Result<Listing> {
    let name = arguments.words.first().context("`turn` needs a file")?;
    let mut file = changes.file(name)?.clone();
    diff(changes, arguments)?;
    let (turn, edits) = Turn::new(step, &mut file, &changes.file(name)?.current(), gaps)?;
    Ok(Listing {
        edits,
        turn: Some(turn.into()),
        ..Listing::default()
    })
}

/// Shows some of the changes to one file, or hands over files that are not text.
pub fn diff(changes: &mut Changes, arguments: &Arguments) -> Result<Listing> {
    let (name, items) = arguments
        .words
        .split_first()
        .context("`diff` needs a file")?;
    let folder = format!("{}/", name.trim_end_matches('/'));
    let is_named = |path: &mut String| path == name || path.starts_with(&folder);
    let binaries: Vec<String> = changes.binaries.extract_if(.., is_named).collect();
    if !binaries.is_empty() {
        return Ok(Listing {
            binaries,
            ..Listing::default()
        });
    }
    let pick = Pick {
        with: arguments.option("with"),
        only: arguments.options("only"),
        except: arguments.options("except"),
    };
    let file = changes.file(name)?;
    let items = select::names_in(items);
    let edits = match arguments.option("without") {
        Some(names) => file.show_without(&items, &pick, names)?,
        None => file.show(&items, Some(&pick))?,
    };
    Ok(Listing {
        edits,
        ..Listing::default()
    })
}

/// Puts the code in `fences` into one file, which may be new.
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
    let place = parse_place(&items, arguments)?;
    let code = parse_code(fences)?;
    if matches!((&place, &code), (Place::File, Code::Whole(_))) && changes.file(name).is_err() {
        let is_module = name.ends_with(".rs") && !name.contains('/');
        let path = if is_module {
            format!("src/{name}")
        } else {
            name.clone()
        };
        // The step has no such file, so the chapter must delete it again.
        let file = FileChanges::new(&path, Arc::default(), Arc::default(), true);
        changes.files.insert(path, file);
    }
    Ok(Listing {
        edits: changes.file(name)?.rewrite(&place, &code)?,
        is_temporary: true,
        ..Listing::default()
    })
}

fn parse_place<'a>(items: &'a [String], arguments: &'a Arguments) -> Result<Place<'a>> {
    match (items, arguments.option("after"), arguments.option("from")) {
        ([], None, None) => Ok(Place::File),
        ([], Some(item), None) => Ok(Place::After(item)),
        ([item], None, None) => Ok(Place::Item(item)),
        ([item], None, Some("step")) => Ok(Place::StepsItem(item)),
        _ => bail!(
            "after its file, `temporary` takes nothing, `ITEM`, `ITEM from=step` or `after=ITEM`"
        ),
    }
}

fn parse_code(fences: &[&Fence]) -> Result<Code> {
    match fences {
        [fence] if fence.info != "diff" => Ok(Code::Whole(fence.text())),
        [_, ..] if fences.iter().all(|fence| fence.info == "diff") => {
            let pairs = fences.iter().map(|fence| split_diff(&fence.text()));
            Ok(Code::Replace(pairs.collect::<Result<_>>()?))
        }
        _ => bail!("`temporary` holds one fence of code, or fences marked `diff`"),
    }
}

/// The text before and after, from lines that begin with `-`, `+` or a space.
fn split_diff(diff: &str) -> Result<(String, String)> {
    let mut before = String::new();
    let mut after = String::new();
    for line in diff.lines() {
        let (mark, text) = line.split_at_checked(1).unwrap_or((" ", line));
        ensure!(
            ["-", "+", " "].contains(&mark),
            "each line of a `diff` fence begins with `-`, `+` or a space, and `{line}` does not"
        );
        if mark != "+" {
            before.extend([text, "\n"]);
        }
        if mark != "-" {
            after.extend([text, "\n"]);
        }
    }
    ensure!(
        !before.trim().is_empty(),
        "give a line that the reader has, after a space or a `-`, to show the place"
    );
    Ok((before, after))
}
