//! What a rule can find out from the learner's code, and from ours.

use std::cell::OnceCell;

use serde::Deserialize;

use super::braces::{self, Fault};
use super::definitions::{self, Definition};
use super::pattern::{Captures, words};
use crate::diagnostic::Diagnostic;
use crate::folder::Files;

const NUMBERS: [&str; 12] = [
    "i8", "i16", "i32", "i64", "isize", "u8", "u16", "u32", "u64", "usize", "f32", "f64",
];

/// Each reads the captures `$name` and `$type`, and adds its own. If it finds nothing, the rule
/// does not fit. A `$place` is a file and line of theirs. A `$home` is a place in our code.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lookup {
    /// Every capture is a type of number.
    Numbers,
    /// `$type` is a struct or an enum of theirs. Adds `$place`.
    Type,
    /// The same, if it is a type that should be `Copy`.
    CopyType,
    /// They define `$name`: in `$type`, or else outside all braces. Adds `$place` and `$module`.
    Defined,
    /// Our version of the file has a `use` line for `$name`. Adds `$module`.
    Imported,
    /// `$name` is a variant of one of their enums. Adds `$owner`.
    Variant,
    /// `$name`, or the code around the error, is not where ours is. Adds `$item`, `$place` and
    /// `$home`.
    Misplaced,
    /// We define `$name` and they do not. Adds `$home`.
    Unwritten,
    /// The same, and they define nearly that name in its place. Adds `$similar` and `$place`.
    Misnamed,
    /// The compiler offers a name that is nearly `$name`. Adds `$similar`.
    Similar,
    /// The block that begins at line `$opened` needs a `}` after `$line`.
    Unclosed,
    /// `$line` needs a `{`.
    Unopened,
    /// `$line` has a `}` too many.
    Stray,
}

pub struct Context<'a> {
    pub error: &'a Diagnostic,
    /// The path and the text of their file that the error is in.
    file: Option<(&'a str, &'a str)>,
    /// The text of our version of that file.
    our_text: Option<&'a str>,
    theirs: Vec<Definition>,
    ours: Vec<Definition>,
    fault: OnceCell<Option<Fault>>,
}

impl<'a> Context<'a> {
    pub fn new(error: &'a Diagnostic, theirs: &'a Files, ours: &'a Files) -> Context<'a> {
        // In a workspace, Cargo puts the package's folder in front of the path.
        let file = error.place.as_ref().and_then(|(path, _)| {
            let path = format!("/{}", path.replace('\\', "/"));
            let is_it = |(name, _): &(&String, _)| path.ends_with(&format!("/{name}"));
            let (name, bytes) = theirs.iter().find(is_it)?;
            Some((name.as_str(), str::from_utf8(bytes).ok()?))
        });
        Context {
            error,
            file,
            our_text: file.and_then(|(name, _)| str::from_utf8(ours.get(name)?).ok()),
            theirs: definitions::of(theirs),
            ours: definitions::of(ours),
            fault: OnceCell::new(),
        }
    }

    fn line_number(&self) -> usize {
        self.error.place.as_ref().map_or(0, |(_, line)| *line)
    }

    /// The line of code that the error points at.
    pub fn line(&self) -> &str {
        let index = self.line_number().saturating_sub(1);
        let line = self.file.and_then(|(_, text)| text.lines().nth(index));
        line.unwrap_or_default()
    }

    pub fn look_up(&self, lookup: Lookup, captures: &Captures) -> Option<Captures> {
        let name = captures.get("name").map_or("", String::as_str);
        let owner = captures.get("type").map(|it| bare_type(it));
        let is_wanted = |it: &&Definition| it.name == name && it.owner() == owner;
        let their_type = || self.theirs.iter().find(|it| is_type(it, owner));
        let unwritten = || {
            let is_written = self.theirs.iter().any(|it| is_wanted(&it));
            self.ours.iter().find(is_wanted).filter(|_| !is_written)
        };
        let mut found = match lookup {
            Lookup::Numbers => {
                let is_number = |it: &String| NUMBERS.contains(&it.as_str());
                captures.values().all(is_number).then(Vec::new)?
            }
            Lookup::Type => vec![("place", place(their_type()?))],
            Lookup::CopyType => {
                let theirs = their_type()?;
                let ours = self.ours.iter().find(|it| is_type(it, owner));
                let should_be_copy = ours.map_or(theirs.kind == "enum", |it| it.derives_copy);
                should_be_copy.then(|| vec![("place", place(theirs))])?
            }
            Lookup::Defined => {
                let it = self.theirs.iter().find(is_wanted)?;
                vec![("place", place(it)), ("module", module(&it.file))]
            }
            Lookup::Imported => vec![("module", imported_from(self.our_text?, name)?.into())],
            Lookup::Variant => {
                let is_it = |it: &&Definition| it.kind == "variant" && it.name == name;
                vec![("owner", self.theirs.iter().find(is_it)?.owner()?.into())]
            }
            Lookup::Misplaced => {
                let (theirs, ours) = self.misplaced(name)?;
                let item = theirs.name.clone();
                vec![
                    ("item", item),
                    ("place", place(theirs)),
                    ("home", home(ours)),
                ]
            }
            Lookup::Unwritten => vec![("home", home(unwritten()?))],
            Lookup::Misnamed => {
                let ours = unwritten()?;
                let it = self.theirs.iter().find(|it| {
                    let is_beside = it.kind == ours.kind && it.parent == ours.parent;
                    is_beside && is_nearly(&it.name, name) && !has(&self.ours, it)
                })?;
                vec![("similar", it.name.clone()), ("place", place(it))]
            }
            Lookup::Similar => {
                let (_, offer) = self.error.text.split_once("help:")?;
                let offer = offer.contains("similar name").then_some(offer)?;
                let similar = words(offer).find(|word| is_nearly(word, name))?;
                vec![("similar", similar.to_owned())]
            }
            Lookup::Unclosed | Lookup::Unopened | Lookup::Stray => self.brace(lookup)?,
        };
        found.extend(owner.map(|owner| ("type", owner.to_owned())));
        let owned = |(key, text): (&str, String)| (key.to_owned(), text);
        Some(found.into_iter().map(owned).collect())
    }

    /// Their definition and ours, where each has a place that the other program leaves empty.
    fn misplaced(&self, name: &str) -> Option<(&Definition, &Definition)> {
        let holds_error = |it: &Definition| {
            self.file.is_some_and(|(path, _)| path == it.file)
                && it.lines.contains(&self.line_number())
        };
        let suspects = self.theirs.iter();
        let mut suspects = suspects.filter(|it| it.name == name || holds_error(it));
        suspects.find_map(|theirs| {
            let ours = self.ours.iter().find(|it| {
                it.kind == theirs.kind && it.name == theirs.name && !has(&self.theirs, it)
            })?;
            (!has(&self.ours, theirs)).then_some((theirs, ours))
        })
    }

    fn brace(&self, lookup: Lookup) -> Option<Vec<(&'static str, String)>> {
        let fault = self.fault.get_or_init(|| braces::fault(self.file?.1));
        let lines = match (lookup, (*fault)?) {
            // An empty block would compile, and is seldom what was meant. So there is no `$line`.
            (Lookup::Unclosed, Fault::Unclosed { opened, after }) if opened == after => {
                vec![("opened", opened)]
            }
            (Lookup::Unclosed, Fault::Unclosed { opened, after }) => {
                vec![("opened", opened), ("line", after)]
            }
            (Lookup::Unopened, Fault::Unopened(line)) | (Lookup::Stray, Fault::Stray(line)) => {
                vec![("line", line)]
            }
            _ => return None,
        };
        let as_text = |(key, line): (_, usize)| (key, line.to_string());
        Some(lines.into_iter().map(as_text).collect())
    }
}

/// Whether a program defines this name in the same file and the same block.
fn has(program: &[Definition], wanted: &Definition) -> bool {
    let mut all = program.iter();
    all.any(|it| it.name == wanted.name && it.file == wanted.file && it.parent == wanted.parent)
}

/// `a::b`, for the name `C` and a file with `use a::b::{C, D};`.
fn imported_from<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    text.lines().find_map(|line| {
        let (module, names) = line.strip_prefix("use ")?.rsplit_once("::")?;
        let is_it = !module.contains('{') && words(names).any(|word| word == name);
        is_it.then_some(module)
    })
}

fn is_type(it: &Definition, name: Option<&str>) -> bool {
    ["struct", "enum"].contains(&it.kind) && name == Some(&it.name)
}

/// `Board`, for `&mut board::Board<'_>`.
fn bare_type(text: &str) -> &str {
    let path = text.split('<').next().unwrap_or(text);
    path.rsplit(['&', ' ', ':']).next().unwrap_or(path)
}

/// Whether two names differ by no more than a slip of the fingers.
fn is_nearly(a: &str, b: &str) -> bool {
    let plain = |name: &str| name.to_lowercase().replace('_', "");
    let allowed = a.len().min(b.len()).div_ceil(3).saturating_sub(1).min(2);
    a != b && strsim::damerau_levenshtein(&plain(a), &plain(b)) <= allowed
}

fn place(it: &Definition) -> String {
    format!("{}:{}", it.file, it.lines.start())
}

fn home(it: &Definition) -> String {
    match &it.parent {
        Some(parent) => format!("{}, inside `{parent}`", it.file),
        None => format!("{}, outside all braces", it.file),
    }
}

/// `crate::board`, for `src/board.rs`.
fn module(file: &str) -> String {
    let parts = file.trim_end_matches(".rs").split('/').skip(1);
    let parts = parts.filter(|part| !["main", "lib", "mod"].contains(part));
    parts.fold("crate".to_owned(), |path, part| format!("{path}::{part}"))
}
