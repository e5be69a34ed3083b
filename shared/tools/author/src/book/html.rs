//! Pieces of HTML that several directives use. Each is one line, so that Markdown leaves it alone.

use anyhow::{Context, Result};

use super::Page;
use crate::highlight;
use crate::picture::Picture;
use engine::code::align::Mark;
use engine::code::edit::Line;
pub use engine::html::escape;

/// Plain text, but for `code` in backticks.
pub fn inline(text: &str) -> String {
    let mut html = String::new();
    for (index, piece) in text.split('`').map(escape).enumerate() {
        match index % 2 {
            0 => html += &piece,
            _ => html.extend(["<code>", &piece, "</code>"]),
        }
    }
    html
}

/// An element with a class, around HTML.
pub fn element(tag: &str, class: &str, html: &str) -> String {
    format!("<{tag} class=\"{class}\">{html}</{tag}>")
}

/// Gives an element the text that it has beside the workbench. With no text, it is left out there.
pub fn in_workbench(element: &str, text: &str) -> String {
    element.replacen('>', &format!(" data-workbench=\"{}\">", escape(text)), 1)
}

/// A fold around Markdown. `summary` is HTML.
pub fn details(attributes: &str, summary: &str, markdown: &str) -> String {
    format!("<details {attributes}><summary>{summary}</summary>\n\n{markdown}\n\n</details>")
}

/// Something for the reader to copy, such as a command. It is already HTML.
pub fn code_block(html: &str) -> String {
    format!("<pre><code class=\"language-text\">{html}</code></pre>")
}

/// Text as a terminal shows it.
pub fn terminal(text: &str) -> String {
    let text = escape(text);
    format!("<pre class=\"terminal\" tabindex=\"0\">{text}</pre>")
}

/// Runs of lines of code under a file's name. The marks of a diff come from the style sheet, so
/// they are never copied.
pub fn listing(attributes: &str, file: &str, label: &str, runs: &[Vec<Line>]) -> String {
    let mut html = format!(
        "<figure class=\"listing\" {attributes}><figcaption><span class=\"file\">{}</span> \
         <span class=\"place\">{}</span></figcaption><pre tabindex=\"0\">",
        escape(file),
        inline(label),
    );
    for (index, run) in runs.iter().enumerate() {
        if index > 0 {
            html += "<span class=\"gap\"></span>";
        }
        for line in run {
            let (open, close) = match line.mark {
                Mark::Same => ("<span class=\"line\">", "&#10;</span>"),
                Mark::Added => ("<ins>", "&#10;</ins>"),
                Mark::Removed => ("<del>", "&#10;</del>"),
            };
            // A page may have added to the end of the line.
            let added = escape(&line.text[line.source.lines[line.index].len()..]);
            let code = &highlight::file(&line.source)[line.index];
            html.extend([open, code, &added, close]);
        }
    }
    html + "</pre></figure>"
}

/// A PNG file of the checkout. `remedy` says how to make it if it is missing.
pub(super) fn image(page: &Page, path: &str, alt: &str, remedy: &str) -> Result<String> {
    let size = Picture::size(&page.repo.path(path)).ok();
    let (width, height) = size.with_context(|| format!("there is no picture {path}; {remedy}"))?;
    let source = escape(&page.link(path));
    let alt = escape(&alt.replace('`', ""));
    Ok(format!(
        "<img class=\"shot\" src=\"{source}\" alt=\"{alt}\" width=\"{width}\" height=\"{height}\">"
    ))
}

/// Says why the reader's window will not look like a picture, if it will not.
pub fn picture_caption(is_cropped: bool, is_prepared: bool) -> String {
    let part = "The picture shows only part of the window.";
    let set_up = "We set up a game for the picture, so yours may look different.";
    let text = match (is_cropped, is_prepared) {
        (false, false) => return String::new(),
        (true, false) => part.to_owned(),
        (false, true) => set_up.to_owned(),
        (true, true) => format!("{part} We set up a game for it, so yours may look different."),
    };
    format!("<p class=\"watch caption\">{text}</p>")
}

/// One of several things that stand side by side, under a heading. Both are HTML.
pub fn panel(heading: &str, html: &str) -> String {
    format!("<div class=\"panel\"><p class=\"heading\">{heading}</p>{html}</div>")
}

/// `theme/progress.js` puts a box to tick in this. The names are those of [`engine::done`].
pub fn done_box(name: &str) -> String {
    format!("<div data-done=\"{}\"></div>", escape(name))
}

/// How many of these are done. With no script, it says how many there are.
pub fn done_count(names: &[String]) -> String {
    if names.is_empty() {
        return String::new();
    }
    format!(
        "<span data-count=\"{}\">{}</span>",
        escape(&names.join(" ")),
        names.len()
    )
}
