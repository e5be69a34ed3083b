//! An edit's label, such as "add after `Board::new`", and the context lines that go with it.

use std::collections::BTreeSet;

use super::EditBuilder;
use crate::code::align::Mark;
use crate::code::outline::{Piece, Role, TOP};
use crate::code::select::last_segment;

/// Unchanged lines to show on each side of a change.
const CONTEXT_LINES: usize = 3;
/// An item with no more unchanged lines than this is shown whole.
const MAX_WHOLE_ITEM_LINES: usize = 12;

impl EditBuilder<'_> {
    /// Returns the label. `shown` comes with the changed places, and gains the places that let a
    /// reader find where the label means.
    pub(super) fn label_and_add_context(&self, shown: &mut BTreeSet<usize>) -> String {
        let is_emptied = (0..self.view.len()).all(|place| self.mark(place) == Mark::Removed);
        if is_emptied && self.file.is_deleted {
            return "delete this file".into();
        }
        if self.first_part().mark == Mark::Same {
            return self.label_change(shown);
        }
        let added = self.item_names(Mark::Added);
        let removed = self.item_names(Mark::Removed);
        if shown.len() == self.view.len() {
            let label = match (added.is_empty(), removed.is_empty()) {
                (_, true) if self.file.old.lines.is_empty() => "create this file",
                (_, true) => "add to the file, which is now empty",
                (true, _) => "remove all that is in the file",
                _ => "replace all that is in the file",
            };
            label.into()
        } else if added == removed {
            // As when an empty `impl` gets its first method.
            format!("change {added}")
        } else if let Some(others) = added.strip_prefix(&format!("{removed}, ")) {
            format!("change {removed}, and add {others}")
        } else if removed.is_empty() {
            self.label_addition(shown)
        } else if added.is_empty() {
            format!("remove {removed}")
        } else {
            format!("replace {removed} with {added}")
        }
    }

    /// For a change within one item.
    fn label_change(&self, shown: &mut BTreeSet<usize>) -> String {
        let part = self.first_part();
        let mut context: Vec<usize> = self
            .places(|row| part.rows.contains(&row))
            .skip_while(|&place| self.text(place).is_empty())
            .filter(|place| !shown.contains(place))
            .collect();
        if context.len() > MAX_WHOLE_ITEM_LINES {
            context.retain(|&place| {
                let is_near = |change: &usize| change.abs_diff(place) <= CONTEXT_LINES;
                shown.iter().any(is_near)
            });
        }
        shown.extend(context);
        let Piece { name, role, .. } = &part.piece;
        if *role == Role::File {
            return "change these lines".into();
        }
        if name == TOP {
            return "change the top of the file".into();
        }
        shown.extend(self.head_places(part));
        if *role == Role::Open {
            format!("change the start of `{name}`")
        } else {
            format!("change `{name}`")
        }
    }

    /// For new items. The label names the part above them.
    fn label_addition(&self, shown: &mut BTreeSet<usize>) -> String {
        let start = shown.first().copied().unwrap_or(0);
        let end = shown.last().copied().unwrap_or(0);
        let has_code = |&place: &usize| !self.text(place).is_empty();
        let Some(above) = self.file.parts[..self.parts[0]]
            .iter()
            .rposition(|part| self.file.reader_has(part))
        else {
            let code_below = (end + 1..self.view.len()).find(has_code);
            shown.extend(0..start);
            shown.extend(end..=code_below.unwrap_or(end));
            return "add at the top of the file".into();
        };
        let code_above = (0..start).rfind(has_code);
        shown.extend(code_above.unwrap_or(0)..start);
        let inside = self.first_part().piece.inside.as_ref();
        // Showing the block's closing brace makes it plain that the new item goes within.
        if inside.is_some() && self.is_closing_brace(end + 1) {
            shown.insert(end + 1);
        }
        let Piece { name, role, .. } = &self.file.parts[above].piece;
        if name == TOP {
            return label_below_top(code_above.map_or("", |place| self.text(place))).into();
        }
        shown.extend(match role {
            Role::Close => self.opening_places(name, above),
            _ => self.head_places(&self.file.parts[above]),
        });
        match (role, inside) {
            (Role::Open, _) => format!("add at the start of `{name}`"),
            (_, Some(block)) => format!("add inside `{block}`, after `{}`", last_segment(name)),
            (_, None) => format!("add after `{name}`"),
        }
    }

    fn is_closing_brace(&self, place: usize) -> bool {
        let row = self.view.get(place);
        let mut parts = self.file.parts.iter();
        parts.any(|part| part.piece.role == Role::Close && row == Some(&part.rows.start))
    }

    /// "`a`, `b` and `c`": the outermost items that this edit adds, or removes.
    fn item_names(&self, mark: Mark) -> String {
        let pieces: Vec<&Piece> = self
            .parts
            .iter()
            .map(|&part| &self.file.parts[part])
            .filter(|part| part.mark == mark)
            .map(|part| &part.piece)
            .collect();
        let mut names: Vec<String> = Vec::new();
        for piece in &pieces {
            let name = match piece.name.as_str() {
                TOP => "the top".into(),
                name => format!("`{name}`"),
            };
            let is_nested = pieces.iter().any(|block| piece.is_inside(&block.name));
            if !is_nested && !names.contains(&name) {
                names.push(name);
            }
        }
        match names.as_slice() {
            [] | [_] => names.concat(),
            [others @ .., last] => format!("{} and {last}", others.join(", ")),
        }
    }
}

/// For new items just below the top of the file, which ends with `last_line`.
fn label_below_top(last_line: &str) -> &'static str {
    match last_line.trim_start_matches("pub ").split(' ').next() {
        Some("//!") => "add below the opening comment",
        Some("mod") => "add below the `mod` lines",
        _ => "add below the `use` lines",
    }
}
