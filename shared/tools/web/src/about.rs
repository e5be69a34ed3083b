//! The `STEP.json` file, which the player downloads first, and never takes from the cache.
//!
//! The running program reports its own keys, layouts and flag, so they are not here.

use std::collections::BTreeMap;

use engine::folder::Files;
use serde::Serialize;

#[derive(Default, Serialize)]
pub struct About {
    /// The page's title. Without one, the page takes the title that the program gives `App::new`.
    pub title: Option<String>,
    /// What the step adds, and its controls.
    pub summary: String,
    /// How to play, for a game whose summary is meant for a reader of its code.
    pub instructions: Option<String>,
    /// The project's ID, which names its saved data.
    pub id: Option<String>,
    /// The name that each file has on the server, where that is not its plain name.
    pub files: BTreeMap<String, String>,
}

impl About {
    pub fn of(program: &Files) -> About {
        let main = program.get("src/main.rs").map_or(&[][..], Vec::as_slice);
        About {
            summary: summary(&String::from_utf8_lossy(main)),
            ..About::default()
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("strings can always be written as JSON")
    }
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
        assert_eq!(About::of(&program).summary, "One. Two.");
    }
}
