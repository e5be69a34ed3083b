//! Fits the parts of `learn`'s screen into the terminal's real size.

use checker::report::wrap_line;

use crate::console::Style;

/// From the top of the screen to the bottom.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Title,
    /// What is wrong and where.
    Headline,
    /// The rest of the verdict, or a page such as the difference. This is the part that scrolls.
    Details,
    /// The last lines that the game in the window has printed.
    Printed,
    Advice,
    /// The answer to the last key.
    Reply,
    /// Says where replaced code has gone, until it is dismissed.
    Notice,
    /// A line across the screen, which says whether the details go on.
    Divider,
    Tally,
    Window,
    /// What to edit, and what to read.
    Links,
    /// Or else a question.
    Keys,
}

pub const PARTS: usize = Part::Keys as usize + 1;
const ALL: usize = usize::MAX;

/// The rows are handed out in this order. Each entry lets a part grow to so many.
const PRIORITIES: [(Part, usize); 18] = [
    (Part::Headline, 2),
    (Part::Keys, ALL),
    (Part::Headline, 6),
    (Part::Divider, 1),
    (Part::Reply, ALL),
    (Part::Notice, 4),
    (Part::Details, 4),
    (Part::Advice, ALL),
    (Part::Title, 1),
    (Part::Details, 8),
    (Part::Printed, 5),
    (Part::Tally, ALL),
    (Part::Window, ALL),
    (Part::Notice, ALL),
    (Part::Details, ALL),
    (Part::Title, ALL),
    (Part::Links, ALL),
    (Part::Printed, ALL),
];

#[derive(Clone, PartialEq)]
pub struct Line {
    pub text: String,
    pub style: Style,
}

/// Each line of some text, in one style.
pub fn styled(text: &str, style: Style) -> Vec<Line> {
    let line = |text: &str| Line {
        text: text.to_owned(),
        style,
    };
    text.trim_end().lines().map(line).collect()
}

/// The rows of the screen. `scroll` is how many rows of the details are skipped, and is kept in
/// range.
pub fn lay_out(
    parts: &[Vec<Line>; PARTS],
    width: usize,
    height: usize,
    scroll: &mut usize,
) -> Vec<Line> {
    let mut parts = parts.each_ref().map(|lines| wrap(lines, width));
    parts[Part::Divider as usize] = styled("-", Style::Dim);
    let mut rows = [0; PARTS];
    let mut spare = height;
    for (part, limit) in PRIORITIES {
        let wanted = parts[part as usize].len().min(limit);
        let extra = wanted.saturating_sub(rows[part as usize]).min(spare);
        // Half of an address is of no use.
        if part == Part::Links && extra < wanted {
            continue;
        }
        rows[part as usize] += extra;
        spare -= extra;
    }

    let hidden = parts[Part::Details as usize].len() - rows[Part::Details as usize];
    *scroll = (*scroll).min(hidden);
    parts[Part::Details as usize].drain(..*scroll);
    let label = match (*scroll, hidden - *scroll) {
        (0, 0) => String::new(),
        (_, 0) => " Up scrolls back ".into(),
        (_, below) => format!(" {below} more below: press Down or Space "),
    };
    let divider = format!("--{label:-<0$}", width.saturating_sub(2));
    parts[Part::Divider as usize] = styled(&divider, Style::Dim);
    let printed = &mut parts[Part::Printed as usize];
    // Its heading stays, above the latest lines.
    let kept = rows[Part::Printed as usize];
    if 0 < kept && kept < printed.len() {
        printed.drain(1..=printed.len() - kept);
    }

    let mut screen = Vec::new();
    for (index, lines) in parts.into_iter().enumerate() {
        let is_below_title = index == Part::Headline as usize;
        let is_own_paragraph = (Part::Printed as usize..=Part::Divider as usize).contains(&index);
        if rows[index] > 0 && spare > 0 && (is_below_title || is_own_paragraph) {
            screen.push(Line {
                text: String::new(),
                style: Style::Plain,
            });
            spare -= 1;
        }
        screen.extend(lines.into_iter().take(rows[index]));
    }
    screen
}

/// The lines, broken at spaces, with nothing in them that would command a terminal.
fn wrap(lines: &[Line], width: usize) -> Vec<Line> {
    let mut wrapped = Vec::new();
    for line in lines {
        let text = line
            .text
            .replace('\t', "    ")
            .replace(char::is_control, "");
        for text in wrap_line(&text, width) {
            // Only a word that is wider than the screen, such as a path, is split.
            let letters: Vec<char> = text.chars().collect();
            let mut texts: Vec<String> = letters
                .chunks(width.max(1))
                .map(String::from_iter)
                .collect();
            texts.resize(texts.len().max(1), String::new());
            let style = line.style;
            wrapped.extend(texts.into_iter().map(|text| Line { text, style }));
        }
    }
    wrapped
}

#[test]
fn the_headline_and_the_keys_show_at_any_size_and_scrolling_reaches_the_rest() {
    let mut parts: [Vec<Line>; PARTS] = Default::default();
    let long: String = (1..=50)
        .map(|number| format!("detail {number}\n"))
        .collect();
    for (part, text) in [
        (Part::Headline, "error: wrong\n --> src/game.rs:4:1"),
        (Part::Details, &long),
        (Part::Advice, &"some advice ".repeat(20)),
        (Part::Printed, &long),
        (Part::Links, &"x".repeat(200)),
        (Part::Keys, "q quit"),
    ] {
        parts[part as usize] = styled(text, Style::Plain);
    }
    for (width, height) in [(80, 24), (40, 12), (20, 5), (200, 60)] {
        let mut scroll = usize::MAX;
        let screen = lay_out(&parts, width, height, &mut scroll);
        let texts: Vec<&str> = screen.iter().map(|line| line.text.as_str()).collect();
        assert!(texts.len() <= height && texts.iter().all(|text| text.len() <= width));
        for wanted in [
            "error: wrong",
            " --> src/game.rs:4:1",
            "detail 50",
            "q quit",
        ] {
            assert!(texts.contains(&wanted), "{texts:#?}");
        }
    }
}
