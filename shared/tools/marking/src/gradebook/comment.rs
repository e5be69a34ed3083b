//! The comment that Moodle is sent, and telling it from a person's when it comes back.
//!
//! Each ends with a checksum of its words. So it is ours only until someone edits it.

use engine::html::escape;

use crate::csv_writer::FORMULA_STARTS;

const SIGNATURE: &str = " (Automatic comment ";

/// Some text as Moodle's HTML, with nothing in it that a spreadsheet would take for a formula.
pub fn signed(text: &str) -> String {
    let mut html = String::new();
    for letter in escape(text).chars() {
        let before = html.trim_end_matches(' ');
        if FORMULA_STARTS.contains(&letter) && (before.is_empty() || before.ends_with(';')) {
            html += &format!("&#{};", u32::from(letter));
        } else {
            html.push(letter);
        }
    }
    format!("{html}{SIGNATURE}{})", checksum(&html))
}

pub fn is_ours(comment: &str) -> bool {
    // Moodle's editor adds these when the page is saved, even with no change.
    let comment = comment.replace("<p>", "").replace("</p>", "");
    let parts = comment.trim().rsplit_once(SIGNATURE);
    parts.is_some_and(|(html, sum)| sum == format!("{})", checksum(html)))
}

/// A comment without the signature, wherever in it that is.
pub fn unsigned(comment: &str) -> String {
    let (before, rest) = comment.split_once(SIGNATURE).unwrap_or((comment, ""));
    before.to_owned() + rest.split_once(')').map_or(rest, |(_, after)| after)
}

/// Only letters and digits count, since a worksheet may have the entities decoded.
fn checksum(html: &str) -> String {
    let mut crc = flate2::Crc::new();
    for piece in html.split_inclusive(';') {
        let is_entity = |name: &str| {
            ["amp;", "lt;", "gt;", "quot;"].contains(&name)
                || (name.starts_with('#') && name.ends_with(';'))
        };
        let text = match piece.rsplit_once('&') {
            Some((text, name)) if is_entity(name) => text,
            _ => piece,
        };
        crc.update(text.replace(|c: char| !c.is_alphanumeric(), "").as_bytes());
    }
    format!("{:06x}", crc.sum() >> 8)
}
