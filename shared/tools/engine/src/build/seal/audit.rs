//! Checks what the compiler has read, before any of its messages or its program is let out.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::{Seal, scan};
use crate::build::invoke::{self, Compiled, Crate};
use crate::diagnostic::Diagnostic;
use crate::folder;

/// The compiler lists here each file and environment variable that the code made it read.
const INPUTS: &str = "inputs.d";

/// Runs the compiler. No sentence here quotes a path of the compiler's, because a macro can build
/// one from the text of another file.
pub fn compile(seal: &Seal, krate: &Crate, rustc: &mut Command, file: PathBuf) -> Result<Compiled> {
    let list = krate.dir.join(INPUTS);
    rustc.arg(format!("--emit=link,dep-info={INPUTS}"));
    let mut compiled = krate.compile_with(rustc, file)?;
    let inputs = fs::read(&list).map(|bytes| Inputs::parse(&String::from_utf8_lossy(&bytes)));
    // The next crate in this folder must not be judged by it.
    let _ = fs::remove_file(&list);

    let is_outside = |path: &str| !scan::is_inside(Path::new(path), krate.dir);
    let mut unread = compiled.diagnostics.iter().filter_map(unread_file);
    let has_read_outside = match &inputs {
        Ok(inputs) => inputs.files.iter().any(|file| is_outside(file)),
        Err(_) => last_place(&compiled.diagnostics).is_some_and(is_outside),
    };
    if has_read_outside || unread.any(is_outside) {
        let escape = "the code has the compiler read a file outside the work";
        return Ok(refuse(vec![escape.to_owned()]));
    }
    let Ok(inputs) = inputs else {
        return Ok(Compiled {
            diagnostics: syntax_errors(seal, krate, compiled.diagnostics)?,
            ..Compiled::default()
        });
    };
    let is_given = |name: &String| krate.variables.iter().any(|(given, _)| given == name);
    if !inputs.variables.iter().all(is_given) {
        let escape = "the code has the compiler read an environment variable";
        return Ok(refuse(vec![escape.to_owned()]));
    }
    compiled.escapes = scan::attempts(krate.dir, &inputs.files);
    Ok(compiled)
}

/// A build that has failed for these reasons, and says nothing else.
pub fn refuse(escapes: Vec<String>) -> Compiled {
    let error = |escape| Diagnostic::error(format!("{escape}, and marked work may not do that"));
    Compiled {
        file: None,
        diagnostics: escapes.iter().map(error).collect(),
        escapes,
    }
}

struct Inputs {
    files: Vec<String>,
    /// Only those that had a value.
    variables: Vec<String>,
}

impl Inputs {
    /// The list is a makefile, with an empty rule for each file and a comment for each variable.
    fn parse(text: &str) -> Inputs {
        let file = |line: &str| Some(line.strip_suffix(':')?.replace("\\ ", " "));
        let variable = |line: &str| {
            let (name, _) = line.strip_prefix("# env-dep:")?.split_once('=')?;
            Some(name.to_owned())
        };
        Inputs {
            files: text.lines().filter_map(file).collect(),
            variables: text.lines().filter_map(variable).collect(),
        }
    }
}

/// The file that an error says could not be read. The compiler's list leaves it out.
fn unread_file(error: &Diagnostic) -> Option<&str> {
    let rest = error.summary.strip_prefix("couldn't read `")?;
    Some(rest.rsplit_once('`').map_or(rest, |(file, _)| file))
}

fn last_place(diagnostics: &[Diagnostic]) -> Option<&str> {
    let mut errors = diagnostics.iter().filter(|it| it.is_error()).rev();
    errors.find_map(|error| Some(error.place.as_ref()?.0.as_str()))
}

/// After an unclosed bracket, say, the compiler stops before it writes its list, so its messages
/// could quote anything. This keeps those that it gives again when it only parses the file.
fn syntax_errors(seal: &Seal, krate: &Crate, mut all: Vec<Diagnostic>) -> Result<Vec<Diagnostic>> {
    const COPY: &str = "parsed.rs";
    let mut again = Vec::new();
    let file = last_place(&all).map(str::to_owned);
    if let Some(Ok(text)) = file.as_ref().map(|file| fs::read(krate.dir.join(file))) {
        // With this first, no macro is expanded and no module is opened.
        let text = [b"#![cfg(false)]", text.as_slice()].concat();
        folder::write(&krate.dir.join(COPY), text)?;
        let mut rustc = seal.rustc(krate);
        rustc.args(invoke::FLAGS);
        rustc.args([COPY, "--crate-type=rlib", "--emit=metadata"]);
        (_, again) = invoke::run(&mut rustc)?;
    }
    let line = |it: &Diagnostic| it.place.as_ref().map(|(_, line)| *line);
    let was_stopped = all
        .first()
        .filter(|it| invoke::is_about_a_limit(it))
        .cloned();
    all.retain(|it| {
        let is_same = |other: &Diagnostic| other.summary == it.summary && line(other) == line(it);
        it.place.as_ref().map(|(file, _)| file) == file.as_ref() && again.iter().any(is_same)
    });
    if !all.iter().any(Diagnostic::is_error) {
        let stopped = || Diagnostic::error("the compiler could not read all of the code".into());
        all = vec![was_stopped.unwrap_or_else(stopped)];
    }
    Ok(all)
}
