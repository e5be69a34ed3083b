//! The verdicts as text for a learner: the earliest failure in full, and then every rule.

pub use files::quoted;
use scene::{BOARD, Shown};

use crate::check::{self, Check, FOLDER, ORDER};
use crate::judge::{self, Ruling, Verdict};
use crate::play::LIMITS;
use crate::timing;

const HOW_TO_SET_ASIDE: &str = "put a - before its name in checks/rules.txt, to set it aside. \
    If the scene is your own, rewrite it or delete it.";
const WIDTH: usize = 79;
/// Of a longer scene, only the lines that lead up to the failure are shown.
const MOST_SCENE_LINES: usize = 30;

#[derive(Default)]
pub struct Style<'a> {
    /// The project, if commands are typed somewhere else.
    pub folder: Option<&'a str>,
    /// The name of the step being worked on.
    pub step: &'a str,
    /// Whether to give all of a rule's hints, or only the first.
    pub every_hint: bool,
    /// How to get the hints that are held back.
    pub more_hints: &'a str,
}

pub fn write(checks: &[Check], rulings: &[Ruling], style: &Style) -> String {
    if checks.is_empty() {
        return "It builds. This lesson is only visual, so it has no rules to check:\n\
                run it, and look.\n"
            .into();
    }
    let results = || checks.iter().zip(rulings);
    let earliest = judge::first_failure(rulings.iter()).map(|at| (&checks[at], &rulings[at]));
    let mut text = earliest.map_or(String::new(), |(check, ruling)| {
        failure(check, ruling, style) + "\n"
    });
    text += &other_size(rulings).unwrap_or_default();
    text += "Rule by rule:\n";
    let width = rulings.iter().map(|one| one.verdict.label().len()).max();
    for (check, Ruling { verdict, .. }) in results() {
        let label = match verdict.holds() {
            true => verdict.label().to_owned(),
            false => verdict.label().to_uppercase(),
        };
        text += &format!("  {label:<0$}  {1}\n", width.unwrap_or(0), check.name);
    }
    let held = rulings.iter().filter(|ruling| ruling.holds()).count();
    text += &format!("\nRules that hold: {held} of {}. ", checks.len());
    text + &match earliest {
        Some((check, _)) => format!("Begin with {}, at the top.\n", check.name),
        None => "Well done! Now play it, to judge the look and feel.\n".into(),
    }
}

/// What a board of another size means for all the rules together.
fn other_size(rulings: &[Ruling]) -> Option<String> {
    let sizes = Vec::from_iter(rulings.iter().filter_map(|ruling| match &ruling.verdict {
        Verdict::OtherSize(how) => Some(how),
        _ => None,
    }));
    let (how, left) = (sizes.first()?, rulings.len() - sizes.len());
    Some(
        wrap(&format!(
            "Your board is another size than ours: it has {how}. So the {} marked OTHER SIZE, which set \
         out a board, cannot be tried. The other {left} can still be checked, though one that is about \
         where things are may fail for the same reason. A scene of your own in `{FOLDER}` can have your size.",
            sizes.len()
        )) + "\n",
    )
}

/// Names the rules that a learner has set aside in a folder of checks, so that none is forgotten.
pub fn set_aside(dir: &std::path::Path) -> String {
    let order = check::read_text(&dir.join(ORDER)).unwrap_or_default();
    let names = Vec::from_iter(
        order
            .lines()
            .filter_map(|line| Some(line.trim().strip_prefix('-')?.trim())),
    );
    match names.join(", ") {
        names if names.is_empty() => names,
        names => wrap(&format!(
            "Set aside in {FOLDER}/{ORDER}, and not tried: {names}. A teacher's marking still tries every rule."
        )),
    }
}

/// One failure: the rule, its hint, the evidence, and how to watch it.
pub fn failure(check: &Check, ruling: &Ruling, style: &Style) -> String {
    let mut text = evidence(check, ruling, style);
    if matches!(ruling.verdict, Verdict::Unwired(_) | Verdict::OtherSize(_)) {
        return text;
    }
    let levels = check.script.values("levels").next();
    let levels = levels.map(|name| format!(" --levels {}", quoted(&format!("{FOLDER}/{name}"))));
    let mut flags = levels.unwrap_or_default();
    flags.extend(ruling.seed.map(|seed| format!(" --seed {seed}")));
    text += "\nWatch it in a window:\n";
    if let Some(folder) = style.folder {
        text += &format!("    cd {}\n", quoted(folder));
    }
    let scene = quoted(&format!("{FOLDER}/{}.scene", check.name));
    text + &format!("    cargo run -- --scene {scene}{flags}\n")
}

/// All of a [`failure`] but how to watch it.
pub fn evidence(check: &Check, ruling: &Ruling, style: &Style) -> String {
    let verdict = &ruling.verdict;
    let printed = match ruling.printed.as_str() {
        "" => String::new(),
        printed => format!("\nYour game printed:\n{}", indent(printed)),
    };
    let mut text = format!("Not yet: {}\n{}\n", check.name, wrap(&check.rule()));
    if let Verdict::OtherSize(how) = verdict {
        return text
            + &wrap(&format!(
                "This rule could not be tried, because your board has {how}. If you changed its size on \
             purpose, {HOW_TO_SET_ASIDE} If not, look at the size in src/settings.rs."
            ));
    }
    if let Verdict::Unwired(why) = verdict {
        text += &wrap(&format!(
            "This rule could not be tried, because src/scene.rs is not wired up: {why}. The checks \
             see your game only through that file, so begin there. README.md has the lines that it needs."
        ));
        let hint = check
            .hints()
            .first()
            .map(|hint| wrap(&format!("Hint, for the rule itself: {hint}")));
        return text + &hint.map_or(String::new(), |hint| format!("\n{hint}")) + &printed;
    }
    text += &from_an_earlier_step(check, style).unwrap_or_default();
    let hints = check.hints();
    let given = if style.every_hint {
        hints.len()
    } else {
        hints.len().min(1)
    };
    for hint in &hints[..given] {
        text += &wrap(&format!("Hint: {hint}"));
    }
    if given < hints.len() && !style.more_hints.is_empty() {
        text += &format!("({})\n", style.more_hints);
    }
    text += if hints.is_empty() { "" } else { "\n" };

    let last_show = check.script.shows().len() - 1;
    let show = match verdict {
        Verdict::Differs { show, .. } => *show,
        _ => last_show,
    };
    let evidence = finding(verdict);
    let lines = check.script.header().count()..=timing::line_of_show(&check.script, show);
    let lines = check.script.lines[lines].iter();
    let lines: Vec<&str> = lines.map(|line| line.text.as_str()).collect();
    let skipped = lines.len().saturating_sub(MOST_SCENE_LINES);
    text += if skipped > 0 {
        "The scene ends:\n"
    } else {
        "The scene:\n"
    };
    text += &indent(&lines[skipped..].join("\n"));
    text + &format!("\n{evidence}{printed}")
}

/// What was expected, and what happened.
pub fn finding(verdict: &Verdict) -> String {
    match verdict {
        Verdict::Differs {
            expected,
            actual,
            wrong,
            ..
        } => compare(expected, actual, wrong),
        Verdict::Unlikely(broken) => {
            let finding = match broken.seed {
                Some(_) => format!("{}\n", broken.finding),
                None => wrap(&broken.finding),
            };
            wrap(&format!("Expected: {}", broken.sentence)) + &finding
        }
        Verdict::Refuses(said) => format!("Your game stops:\n{}", indent(said)),
        Verdict::Panics(said) => format!("Your game panics:\n{}", indent(said)),
        _ => wrap(&runaway(verdict)),
    }
}

/// An old rule's hint points at old code, which is seldom where the fault is.
fn from_an_earlier_step(check: &Check, style: &Style) -> Option<String> {
    let now: u32 = style.step.rsplit_once("_step")?.1.parse().ok()?;
    let since = check.first_step().filter(|since| *since < now)?;
    let advice = wrap(&format!(
        "This rule is from step {since}. If it held before, suspect what you have added since, \
         more than the code that the hint is about. To compare your code with ours, type this in \
         the course's folder:"
    ));
    let folder = style.folder.map_or("YOUR_FOLDER".into(), quoted);
    Some(format!(
        "{advice}    cargo course diff {} {folder}\n{}\n",
        style.step,
        wrap(&format!(
            "If you changed this rule on purpose, {HOW_TO_SET_ASIDE}"
        ))
    ))
}

fn runaway(verdict: &Verdict) -> String {
    match verdict {
        Verdict::OutOfTime => format!(
            "Your game was still going after {} seconds, and was stopped. Look for a loop that \
             never ends.",
            LIMITS.time.as_secs()
        ),
        Verdict::OutOfMemory => format!(
            "Your game wanted more than {} MiB of memory, and was stopped. Look for a loop that \
             adds to a list for ever.",
            LIMITS.memory >> 20
        ),
        Verdict::TooMuchOutput => "Your game printed far too much, and was stopped. Look for a \
                                   `println!` in a loop that never ends."
            .into(),
        _ => "This rule was not tried, because earlier scenes had to be stopped.".into(),
    }
}

/// The expected and the actual, side by side.
fn compare(expected: &Shown, actual: &Shown, wrong: &[String]) -> String {
    let mut table = vec![["".into(), "expected".into(), "yours".into(), "".into()]];
    for (name, ours) in &expected.fields {
        let (theirs, is_wrong) = (actual.get(name), wrong.contains(name));
        if name == BOARD {
            table.extend(board_rows(ours, theirs, is_wrong));
        } else {
            let [ours, theirs] = [ours.as_str(), theirs].map(|value| match value {
                "" => "(none)".to_owned(),
                value => value.chars().take(60).collect(),
            });
            let mark = if is_wrong { "<- differs" } else { "" };
            table.push([name.clone(), ours, theirs, mark.into()]);
        }
    }
    let [a, b, c] = [0, 1, 2].map(|column| {
        let widths = table.iter().map(|row| row[column].chars().count());
        widths.max().unwrap_or(0)
    });
    let lines = table.iter().map(|[name, ours, theirs, mark]| {
        let line = format!("    {name:<a$}   {ours:<b$}   {theirs:<c$}   {mark}");
        line.trim_end().to_owned() + "\n"
    });
    lines.collect()
}

fn board_rows(ours: &str, theirs: &str, is_wrong: bool) -> Vec<[String; 4]> {
    let [ours, theirs] = [ours, theirs].map(|board| board.lines().collect::<Vec<_>>());
    let pair = |row: usize| [&ours, &theirs].map(|rows| rows.get(row).copied().unwrap_or(""));
    let is_empty = |row| pair(row).concat().chars().all(|c| c == '.' || c == ' ');
    let height = ours.len().max(theirs.len());
    let mut table = Vec::new();
    let mut row = 0;
    while row < height {
        let empties = (row..height).take_while(|&row| is_empty(row)).count();
        if empties > 2 {
            let name = format!("rows {row}-{}", row + empties - 1);
            table.push([name, "(empty)".into(), "(empty)".into(), "".into()]);
            row += empties;
            continue;
        }
        let [a, b] = pair(row);
        let differs = is_wrong && a != b;
        let mark = if differs { "<- differs" } else { "" };
        table.push([format!("row {row}"), a.into(), b.into(), mark.into()]);
        if differs {
            let places = 0..a.len().max(b.len());
            let same = |at| a.as_bytes().get(at) == b.as_bytes().get(at);
            let marks: String = places.map(|at| if same(at) { ' ' } else { '^' }).collect();
            table.push(["".into(), marks.clone(), marks, "".into()]);
        }
        row += 1;
    }
    table
}

pub fn indent(text: &str) -> String {
    text.lines().map(|line| format!("    {line}\n")).collect()
}

/// A paragraph, in lines that fit a small terminal.
pub fn wrap(paragraph: &str) -> String {
    let mut text = String::new();
    let mut used = 0;
    for word in paragraph.split_whitespace() {
        let length = word.chars().count();
        if used > 0 && used + 1 + length > WIDTH {
            text.push('\n');
            used = 0;
        } else if used > 0 {
            text.push(' ');
            used += 1;
        }
        text += word;
        used += length;
    }
    text + "\n"
}
