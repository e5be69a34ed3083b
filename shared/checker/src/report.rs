//! The rulings as text for a learner: the earliest failure in full, and then every rule.

pub use files::quoted;

use crate::check::{Check, FOLDER, ORDER};
use crate::judge::{self, Outcome, Ruling};
use crate::play::LIMITS;
pub use crate::wrap::{indent, wrap, wrap_line, wrap_prose};
use crate::{comparison, timing};

const HOW_TO_SET_ASIDE: &str = "put a - before its name in checks/rules.txt, to set it aside. \
    If the scene is your own, rewrite it or delete it.";
/// Of a longer scene, only the lines that lead up to the failure are shown.
const MAX_SCENE_LINES: usize = 30;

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
    /// Whether the reader has keys or buttons, and no shell to type a command into.
    pub has_no_shell: bool,
}

/// It never praises, since the rules are only a part of a verdict.
pub fn write(checks: &[Check], rulings: &[Ruling], style: &Style) -> String {
    if checks.is_empty() {
        return "It builds. This lesson is only visual, so it has no rules to check.\n".into();
    }
    let results = || checks.iter().zip(rulings);
    let earliest = judge::first_failure(rulings.iter()).map(|at| (&checks[at], &rulings[at]));
    let mut text = earliest.map_or(String::new(), |(check, ruling)| {
        failure(check, ruling, style) + "\n"
    });
    text += &other_size(rulings).unwrap_or_default();
    text += "Rule by rule:\n";
    let width = rulings.iter().map(|one| one.outcome.label().len()).max();
    for (check, Ruling { outcome, .. }) in results() {
        let label = if outcome.holds() {
            outcome.label().to_owned()
        } else {
            outcome.label().to_uppercase()
        };
        text += &format!("  {label:<0$}  {1}\n", width.unwrap_or(0), check.name);
    }
    let held = rulings.iter().filter(|ruling| ruling.holds()).count();
    text += &format!("\nRules that hold: {held} of {}.", checks.len());
    if let Some((check, _)) = earliest {
        text += &format!(" Begin with {}, at the top.", check.name);
    }
    text + "\n"
}

/// What a board of another size means for all the rules together.
fn other_size(rulings: &[Ruling]) -> Option<String> {
    let sizes = rulings.iter().filter_map(|ruling| match &ruling.outcome {
        Outcome::OtherSize(how) => Some(how),
        _ => None,
    });
    let sizes: Vec<&String> = sizes.collect();
    let how = sizes.first()?;
    let skipped = sizes.len();
    let left = rulings.len() - skipped;
    let paragraph = format!(
        "Your board's size differs from ours: it has {how}. So the {skipped} marked OTHER \
         SIZE, which set up a board, cannot be tried. The other {left} can still be checked, \
         but a rule about positions may fail for the same reason. A scene of your \
         own in `{FOLDER}` can have your size."
    );
    Some(wrap(&paragraph) + "\n")
}

/// Names the rules that a learner has set aside, so that none is forgotten.
pub fn set_aside(names: &[String]) -> Option<String> {
    (!names.is_empty()).then(|| {
        format!(
            "Set aside in {FOLDER}/{ORDER}, and not tried: {}. A teacher's marking still tries \
             every rule.",
            names.join(", ")
        )
    })
}

/// One failure: the rule, its hint, the evidence, and how to watch it.
pub fn failure(check: &Check, ruling: &Ruling, style: &Style) -> String {
    let Evidence {
        heading,
        earlier_step,
        hints,
        scene,
        finding,
    } = Evidence::new(check, ruling, style);
    let parts = [earlier_step, hints, scene, finding];
    let parts: Vec<String> = parts.into_iter().filter(|it| !it.is_empty()).collect();
    let mut text = wrap_prose(&(heading + &parts.join("\n")));
    if check.is_exact() || matches!(ruling.outcome, Outcome::Unwired(_) | Outcome::OtherSize(_)) {
        return text;
    }
    let levels = check.script.values("levels").next();
    let levels = levels.map(|name| format!(" --levels {}", quoted(&format!("{FOLDER}/{name}"))));
    let mut flags = levels.unwrap_or_default();
    if let Some(seed) = ruling.seed {
        flags += &format!(" --seed {seed}");
    }
    text += "\nWatch it in a window:\n";
    if let Some(folder) = style.folder {
        text += &format!("    cd {}\n", quoted(folder));
    }
    let scene = quoted(&format!("{FOLDER}/{}.scene", check.name));
    text + &format!("    cargo run -- --scene {scene}{flags}\n")
}

/// Why a rule does not hold. Each part is empty or is whole lines, which are not yet wrapped.
pub struct Evidence {
    /// The rule's name, and then the rule.
    pub heading: String,
    /// What to do about a rule from an earlier step.
    pub earlier_step: String,
    pub hints: String,
    pub scene: String,
    /// What was expected, what happened, and what the game printed.
    pub finding: String,
}

impl Evidence {
    pub fn new(check: &Check, ruling: &Ruling, style: &Style) -> Evidence {
        let mut evidence = Evidence {
            heading: format!("Not yet: {}\n{}\n", check.name, check.rule()),
            earlier_step: String::new(),
            hints: String::new(),
            scene: String::new(),
            finding: String::new(),
        };
        match &ruling.outcome {
            Outcome::OtherSize(how) => {
                evidence.hints = format!(
                    "This rule could not be tried, because your board has {how}. If you changed \
                     its size on purpose, {HOW_TO_SET_ASIDE} If not, look at the size in \
                     src/settings.rs.\n"
                );
            }
            Outcome::Unwired(why) => {
                evidence.hints = format!(
                    "This rule could not be tried, because src/scene.rs is not complete: {why}. \
                     The checks see your game only through that file, so begin there. README.md \
                     has the lines that it needs.\n"
                );
                if let Some(hint) = check.hints().first() {
                    evidence.hints += &format!("\nHint, for the rule itself: {hint}\n");
                }
            }
            outcome => {
                evidence.earlier_step = from_an_earlier_step(check, style).unwrap_or_default();
                evidence.hints = hints(check, style);
                evidence.scene = scene(check, outcome);
                evidence.finding = finding(outcome);
            }
        }
        if !ruling.printed.is_empty() {
            evidence.finding += &format!("\nYour game printed:\n{}", indent(&ruling.printed));
        }
        evidence
    }
}

fn hints(check: &Check, style: &Style) -> String {
    let hints = check.hints();
    let given = if style.every_hint { hints.len() } else { 1 };
    let lines = hints.iter().take(given);
    let mut text: String = lines.map(|hint| format!("Hint: {hint}\n")).collect();
    if given < hints.len() && !style.more_hints.is_empty() {
        text += &format!("({})\n", style.more_hints);
    }
    text
}

/// A scene to play, which ends where the evidence does.
pub fn scene_to_play(check: &Check, ruling: &Ruling) -> String {
    let seed = ruling.seed.map(|seed| format!("seed {seed}\n"));
    let lines = check.script.lines[..=failing_line(check, &ruling.outcome)].iter();
    let lines = lines.map(|line| format!("{}\n", line.text));
    seed.into_iter().chain(lines).collect()
}

/// The index of the `show` at which a scene fails, or else of its last.
fn failing_line(check: &Check, outcome: &Outcome) -> usize {
    let show = match outcome {
        Outcome::Differs { show, .. } => *show,
        _ => check.script.shows().len() - 1,
    };
    timing::line_of_show(&check.script, show)
}

/// The lines of a scene that lead up to its failure.
fn scene(check: &Check, outcome: &Outcome) -> String {
    let lines = check.script.header().count()..=failing_line(check, outcome);
    let lines = check.script.lines[lines].iter();
    let lines: Vec<&str> = lines.map(|line| line.text.as_str()).collect();
    let skipped = lines.len().saturating_sub(MAX_SCENE_LINES);
    let heading = if skipped > 0 {
        "The scene ends:"
    } else {
        "The scene:"
    };
    format!("{heading}\n{}", indent(&lines[skipped..].join("\n")))
}

/// What was expected, and what happened.
pub fn finding(outcome: &Outcome) -> String {
    match outcome {
        Outcome::Differs {
            expected,
            actual,
            wrong,
            ..
        } => comparison::table(expected, actual, wrong),
        Outcome::Unlikely(broken) => format!("Expected: {}\n{}\n", broken.sentence, broken.finding),
        Outcome::Refuses(said) => format!("Your game stops:\n{}", indent(said)),
        Outcome::Panics(said) => format!("Your game panics:\n{}", indent(said)),
        _ => runaway(outcome) + "\n",
    }
}

/// An old rule's hint points at old code, which is seldom where the fault is.
fn from_an_earlier_step(check: &Check, style: &Style) -> Option<String> {
    let now: u32 = style.step.rsplit_once("_step")?.1.parse().ok()?;
    let since = check.first_step().filter(|since| *since < now)?;
    let mut text = format!(
        "This rule is from step {since}. If it passed before, the bug is probably in your newer \
         code, not in the code that the hint names."
    );
    if !style.has_no_shell {
        text += &format!(
            " To compare your code with ours, type this in the course's folder:\n    \
             cargo course diff {} {}",
            style.step,
            style.folder.map_or("YOUR_FOLDER".into(), quoted)
        );
    }
    Some(format!(
        "{text}\nIf you changed this rule on purpose, {HOW_TO_SET_ASIDE}\n"
    ))
}

fn runaway(outcome: &Outcome) -> String {
    match outcome {
        Outcome::OutOfTime => format!(
            "Your game was still running after {} seconds, and was stopped. Look for a loop that \
             never ends.",
            LIMITS.time.as_secs()
        ),
        Outcome::TooSlow(time) => format!(
            "Your game is too slow for this scene. It was still playing it after {} seconds, and \
             was stopped. Do less work in each tick or, if the scene is yours, make it shorter.",
            time.as_secs()
        ),
        Outcome::OutOfMemory => format!(
            "Your game needed more than {} MiB of memory, and was stopped. Look for a loop that \
             adds to a list for ever.",
            LIMITS.memory >> 20
        ),
        Outcome::TooMuchOutput => "Your game printed far too much, and was stopped. Look for a \
                                   `println!` in a loop that never ends."
            .into(),
        _ => "This rule was not tried, because earlier scenes had to be stopped.".into(),
    }
}
