//! The `STEP.json` file that the player downloads beside a game.
//!
//! It holds only text for the reader. The running program reports its own keys, layouts and flag.

use engine::folder::Files;
use serde::Serialize;

#[derive(Serialize)]
struct About<'a> {
    /// The page's title. Without one, the page takes the title that the program gives `App::new`.
    title: Option<&'a str>,
    /// What the step adds, and its controls.
    summary: String,
}

pub fn json(title: Option<&str>, program: &Files) -> String {
    let main = program.get("src/main.rs").map_or(&[][..], Vec::as_slice);
    let about = About {
        title,
        summary: summary(&String::from_utf8_lossy(main)),
    };
    serde_json::to_string(&about).expect("strings can always be written as JSON")
}

/// The opening doc comment of `main.rs`, less its first line, which is a title.
fn summary(main: &str) -> String {
    let comment = main.lines().map_while(|line| line.strip_prefix("//!"));
    let words = comment.skip(1).flat_map(str::split_whitespace);
    words.collect::<Vec<_>>().join(" ").replace('`', "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_summary_is_the_doc_comment_without_its_title() {
        let main = "//! Title.\n//!\n//! One.\n//! `Two`.\n\nfn main() {}";
        let program = Files::from([("src/main.rs".into(), main.into())]);
        assert_eq!(
            json(None, &program),
            r#"{"title":null,"summary":"One. Two."}"#
        );
    }
}
