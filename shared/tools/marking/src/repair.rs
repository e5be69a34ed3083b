//! Makes the fixes that the compiler suggests, to see whether work that does not compile then does.

use anyhow::Result;
use engine::build::rustc::Compiler;
use engine::diagnostic::{self, Diagnostic};
use engine::folder::Files;
use similar::{Algorithm, DiffTag};

/// What the fixes cost, of the full mark.
pub const PENALTY: f64 = 0.15;
/// Code that needs more than this has more than a slip in it.
const MAX_FIXES: usize = 3;

/// The code with the fixes made, if they make it compile. `error` is its first error.
pub fn repair(compiler: &Compiler, code: &Files, error: &Diagnostic) -> Result<Option<Files>> {
    let mut code = code.clone();
    let mut error = error.clone();
    for _ in 0..MAX_FIXES {
        if make_suggested_fix(&mut code, &error).is_none() {
            break;
        }
        let build = compiler.build(&code)?;
        match diagnostic::first_error(&build.diagnostics) {
            Some(next) => error = next.clone(),
            None => return Ok(Some(code)),
        }
    }
    Ok(None)
}

fn make_suggested_fix(code: &mut Files, error: &Diagnostic) -> Option<()> {
    error.suggestion.first()?;
    // The last edit is made first, so that the places of the others stay true.
    for edit in error.suggestion.iter().rev() {
        let file = code.get_mut(&edit.file.replace('\\', "/"))?;
        file.get(edit.bytes.clone())?;
        file.splice(edit.bytes.clone(), edit.becomes.bytes());
    }
    Some(())
}

/// The lines that the fixes changed, each group under its file and line.
pub fn describe(before: &Files, after: &Files) -> String {
    let mut text = String::new();
    for (path, new) in after.iter().filter(|(path, new)| before[*path] != **new) {
        let old = String::from_utf8_lossy(&before[path]);
        let new = String::from_utf8_lossy(new);
        let old: Vec<&str> = old.lines().collect();
        let new: Vec<&str> = new.lines().collect();
        let mut edits = similar::capture_diff_slices(Algorithm::Myers, &old, &new);
        edits.retain(|edit| edit.tag() != DiffTag::Equal);
        for edit in edits {
            text += &format!("    {path}:{}\n", edit.old_range().start + 1);
            for change in edit.iter_changes(&old, &new) {
                text += &format!("    {} {}\n", change.tag(), change.value().trim());
            }
        }
    }
    text
}
