//! The slips in `tests/slips`: each must get advice that fits, on a screen that shows it all.
//! To read the advice, run the test `each_slip_gets` with `--nocapture`.

use std::collections::BTreeMap;

use engine::build::rustc::Compiler;
use engine::diagnostic::{self, Diagnostic};
use engine::folder::{self, Files, only_src};
use engine::jobs;
use engine::lesson::advice;
use engine::repo::Repo;
use engine::step::Step;
use serde::Deserialize;

use crate::terminal::Terminal;

const CORPUS: [&str; 2] = ["authors", "readers"];
const EXAMPLES: &str = "examples";

#[derive(Clone, Deserialize)]
struct Slip {
    name: String,
    step: String,
    /// Words that the advice must contain. If there are none, there must be no advice.
    advice: Vec<String>,
    edit: Vec<Edit>,
}

#[derive(Clone, Deserialize)]
struct Edit {
    file: String,
    find: String,
    becomes: String,
}

/// A slip, and what the compiler and the engine make of it.
struct Case {
    slip: Slip,
    files: Files,
    error: Diagnostic,
    advice: Option<String>,
}

fn read(repo: &Repo, sets: &[&str]) -> Vec<Slip> {
    #[derive(Deserialize)]
    struct File {
        slip: Vec<Slip>,
    }
    let read = |set| repo.read_toml::<File>(&format!("tests/slips/{set}.toml"));
    sets.iter()
        .flat_map(|set| read(set).unwrap().slip)
        .collect()
}

fn compile(repo: &Repo, slips: Vec<Slip>) -> Vec<Case> {
    let mut compilers = BTreeMap::new();
    for game in repo.games() {
        compilers.insert(game.name(), Compiler::unsealed(repo, game).unwrap());
    }
    let cases = jobs::map(jobs::threads(), &slips, |slip| {
        let step = Step::named(repo, &slip.step)?;
        let ours = only_src(step.files(repo)?);
        let files = edited(&ours, slip);
        let build = compilers[step.game.unwrap().name()].build(&files)?;
        let Some(error) = diagnostic::first_error(&build.diagnostics) else {
            panic!("{} compiles", slip.name);
        };
        Ok(Case {
            advice: advice::on(repo, error, &files, &ours).map(|advice| advice.text),
            error: error.clone(),
            slip: slip.clone(),
            files,
        })
    });
    cases.unwrap()
}

fn edited(ours: &Files, slip: &Slip) -> Files {
    let mut files = ours.clone();
    for edit in &slip.edit {
        let path = format!("src/{}", edit.file);
        let text = str::from_utf8(&files[&path]).unwrap();
        let count = text.matches(&edit.find).count();
        assert_eq!(count, 1, "{}: `find` must occur once in {path}", slip.name);
        files.insert(path, text.replace(&edit.find, &edit.becomes).into());
    }
    files
}

impl Case {
    fn has_fitting_advice(&self) -> bool {
        let wanted = &self.slip.advice;
        match &self.advice {
            Some(text) => !wanted.is_empty() && wanted.iter().all(|words| text.contains(words)),
            None => wanted.is_empty(),
        }
    }

    fn first_line(&self) -> &str {
        self.error.text.lines().next().unwrap()
    }

    fn place(&self) -> String {
        let (file, line) = self.error.place.as_ref().unwrap();
        format!("{file}:{line}")
    }
}

/// Whether the text is the template, with something in place of each placeholder.
fn is_from(template: &str, text: &str) -> bool {
    let mut pieces = template.split('$');
    let is_in_name = |c: char| c.is_ascii_lowercase();
    text.starts_with(pieces.next().unwrap())
        && pieces.all(|piece| text.contains(piece.trim_start_matches(is_in_name)))
}

#[test]
#[ignore = "compiles every slip"]
fn each_slip_gets_advice_that_fits_and_each_rule_has_a_slip() {
    let repo = &Repo::find().unwrap();
    let mut slips = read(repo, &CORPUS);
    slips.extend(read(repo, &[EXAMPLES]));
    let cases = compile(repo, slips);
    let mut faults = Vec::new();
    for case in &cases {
        let name = &case.slip.name;
        let advice = case.advice.as_deref().unwrap_or("No advice.");
        println!("{name}\n    {}\n    {advice}", case.first_line());
        if !case.has_fitting_advice() {
            faults.push(format!("{name} wants {:?}: {advice}", case.slip.advice));
        }
        let arrow = case.error.text.split_once("--> ").unwrap().1;
        if !arrow.starts_with(&format!("{}:", case.place())) {
            faults.push(format!("{name}'s arrow is not at {}", case.place()));
        }
    }
    for rule in advice::rules(repo).unwrap() {
        let mut given = cases.iter().filter_map(|case| case.advice.as_ref());
        if !given.any(|text| is_from(&rule.say, text)) {
            faults.push(format!("No slip gets: {}", rule.say));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
#[ignore = "needs tmux"]
fn a_small_screen_shows_the_error_its_place_the_advice_and_the_keys() {
    let repo = &Repo::find().unwrap();
    let mut cases = compile(repo, read(repo, &CORPUS));
    cases.sort_by(|a, b| a.slip.step.cmp(&b.slip.step));
    let terminal = &Terminal::new("learn_slips");
    // With a build folder in common, macroquad is built only once.
    let target = repo.target().unwrap();
    terminal.enter(&format!("export CARGO_TARGET_DIR='{}'", target.display()));
    for cases in cases.chunk_by(|a, b| a.slip.step == b.slip.step) {
        let step = &cases[0].slip.step;
        terminal.enter(&format!(
            "rm -rf \"$PROJECT\"; cargo course start {step} \"$PROJECT\" && \
             cargo course catch-up \"$PROJECT\" --answer; echo made {step} $?"
        ));
        terminal.shows(&[&format!("made {step} 0")]);
        for (index, case) in cases.iter().enumerate() {
            folder::write_all(&terminal.project, &case.files).unwrap();
            if index == 0 {
                terminal.enter("cargo course learn \"$PROJECT\" --no-window");
            }
            wait_for(terminal, case);
        }
        terminal.quit("q");
    }
}

fn wait_for(terminal: &Terminal, case: &Case) {
    let place = case.place();
    let mut wanted = vec![case.first_line(), &place, "q quit"];
    wanted.extend(case.advice.as_deref());
    wanted.extend(case.slip.advice.iter().map(String::as_str));
    let screen = terminal.shows(&wanted);
    println!("{}\n{screen}", case.slip.name);
}
