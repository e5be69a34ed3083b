//! Simulates a reader who has only the page. It shares no code with the tool: it reads each
//! listing's HTML, finds the lines that it already has by reading down the file, and types
//! the rest.

use engine::folder::Files;

/// Makes the edits that a page shows for a step, in order. `ours` supplies the files that the page
/// says to copy, which are not text.
pub fn follow(page: &str, step: &str, files: &mut Files, ours: &Files) {
    let start = format!("<figure class=\"listing\" data-diff=\"{step}\"");
    for listing in page.split(&start).skip(1) {
        let path = text_of(between(listing, "<span class=\"file\">", "</span>"));
        let label = text_of(between(listing, "<span class=\"place\">", "</figcaption>"));
        assert_eq!(
            label == "create this file",
            !files.contains_key(&path),
            "{step}, {path}: {label}"
        );
        let old = String::from_utf8(files.remove(&path).unwrap_or_default()).unwrap();
        let mut lines: Vec<String> = old.split_inclusive('\n').map(str::to_owned).collect();
        let original = lines.clone();
        let mut from = 0;
        for run in
            between(listing, "<pre tabindex=\"0\">", "</pre>").split("<span class=\"gap\"></span>")
        {
            let before = lines_of(run, "<ins>");
            let after = lines_of(run, "<del>");
            let at = (from..=lines.len()).find(|&at| lines[at..].starts_with(&before));
            let at =
                at.unwrap_or_else(|| panic!("{step}, {path}: {label}: cannot find {before:#?}"));
            from = at + after.len();
            lines.splice(at..at + before.len(), after);
        }
        let line: usize = between(listing, "data-line=\"", "\"").parse().unwrap();
        assert_eq!(
            original[..line - 1],
            lines[..line - 1],
            "{step}, {path}: a change above line {line}"
        );
        if label != "delete this file" {
            files.insert(path, lines.concat().into_bytes());
        }
    }
    for copy in page.split("<p data-binary=").skip(1) {
        let path = text_of(between(copy, "\"", "\""));
        files.insert(path.clone(), ours[&path].clone());
    }
}

/// A run's lines, but for those with this tag.
fn lines_of(run: &str, except: &str) -> Vec<String> {
    let lines = run
        .split_inclusive("&#10;")
        .filter(|line| line.ends_with("&#10;"));
    lines
        .filter(|line| !line.contains(except))
        .map(text_of)
        .collect()
}

pub fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).unwrap().1.split_once(end).unwrap().0
}

pub fn text_of(html: &str) -> String {
    let text: String = html
        .split('<')
        .map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text))
        .collect();
    let entities = [
        ("&#10;", "\n"),
        ("&#123;", "{"),
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&quot;", "\""),
        ("&amp;", "&"),
    ];
    entities
        .iter()
        .fold(text, |text, (entity, plain)| text.replace(entity, plain))
}

#[track_caller]
pub fn assert_same(step: &str, rebuilt: &Files, real: &Files) {
    assert!(
        rebuilt.keys().eq(real.keys()),
        "{step}: {:?} is not {:?}",
        rebuilt.keys(),
        real.keys()
    );
    for (path, bytes) in real {
        let typed = String::from_utf8_lossy(&rebuilt[path]);
        assert!(
            rebuilt[path] == *bytes,
            "following the page makes {path} of {step}:\n{typed}"
        );
    }
}
