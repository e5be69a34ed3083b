//! `cargo course turns`: proves the chapters' turns, and counts the lines that they ask for.

use std::io::Write;

use anyhow::{Result, ensure};
use engine::build::rustc::Compiler;
use engine::checkpoint::chapter::Chapter;
use engine::checkpoint::turn::Turn;
use engine::code::puzzle::is_code;
use engine::game::Game;
use engine::repo::Repo;
use engine::step::Step;
use engine::{jobs, names};

use super::{indented, report};
use crate::turns::Prover;

const MIN_TURNS: usize = 90;
/// Of all the lines that a reader types.
const MIN_SHARE: f32 = 0.2;
/// In the book's first steps, the reader has seen too little Rust to write any.
const STEPS_WITHOUT_TURNS: usize = 2;

#[derive(clap::Args)]
pub struct Args {
    /// Only the steps with this in their name
    filter: Option<String>,
    /// Only count the turns and their lines, and build nothing
    #[arg(long)]
    count: bool,
}

#[derive(Default)]
struct Tally {
    text: String,
    turns: usize,
    written: usize,
    typed: usize,
    faults: usize,
}

pub fn run(args: &Args, repo: &Repo, out: &mut dyn Write) -> Result<()> {
    let all: Vec<Step> = repo.games().into_iter().flat_map(Game::steps).collect();
    let steps = names::filter("step", args.filter.as_deref(), all.clone(), |it| it.name())?;
    let mut compilers = Vec::new();
    for game in repo.games().into_iter().filter(|_| !args.count) {
        if steps.iter().any(|step| step.game == Some(game)) {
            compilers.push((game, Compiler::unsealed(repo, game)?));
        }
    }
    let mut total = Tally::default();
    jobs::each(
        &steps,
        |&step| {
            let compiler = compilers.iter().find(|(game, _)| step.game == Some(*game));
            let mut tally = Tally::default();
            let result = tally.fill(repo, step, compiler.map(|(_, it)| it));
            tally.check(result);
            if tally.turns == 0 && all[STEPS_WITHOUT_TURNS..].contains(&step) {
                tally.check(Err(anyhow::anyhow!("it needs a turn")));
            }
            Ok(tally)
        },
        |index, tally| {
            let Tally { written, typed, .. } = tally;
            let name = steps[index].name();
            report(
                out,
                format!("{name}: {written} of {typed} lines{}", tally.text),
            );
            total.turns += tally.turns;
            total.written += written;
            total.typed += typed;
            total.faults += tally.faults;
        },
    )?;
    let Tally {
        turns,
        written,
        typed,
        faults,
        ..
    } = total;
    let share = written as f32 / typed as f32;
    let percent = share * 100.0;
    let count = names::count(turns, "turn");
    report(
        out,
        format!("{count}: {written} of {typed} lines, which is {percent:.1}%."),
    );
    ensure!(faults == 0, "{}", names::count(faults, "fault"));
    ensure!(
        args.filter.is_some() || (turns >= MIN_TURNS && share >= MIN_SHARE),
        "the book needs {MIN_TURNS} turns, with {:.0}% of its lines in them",
        MIN_SHARE * 100.0
    );
    Ok(())
}

impl Tally {
    fn check(&mut self, result: Result<()>) {
        if let Err(error) = result {
            self.text += &format!("\n{}", indented(&format!("FAILED: {error:#}")));
            self.faults += 1;
        }
    }

    /// With no compiler, this only counts.
    fn fill(&mut self, repo: &Repo, step: Step, compiler: Option<&Compiler>) -> Result<()> {
        let chapter = Chapter::read(repo, step, None)?;
        let prover = compiler
            .map(|it| Prover::new(repo, &chapter, it))
            .transpose()?;
        self.typed = chapter.checkpoints.iter().map(|it| it.added).sum();
        for checkpoint in engine::checkpoint::of_step(repo, step)? {
            let Some(turn) = &checkpoint.turn else {
                continue;
            };
            let lines = written_lines(turn);
            self.turns += 1;
            self.written += lines;
            self.text += &format!("\n  {:>2}  +{lines:<3} {}", checkpoint.number, turn.title);
            if let Some(prover) = &prover {
                self.check(prover.fails_untouched(&checkpoint, turn));
            }
        }
        match prover {
            Some(prover) if self.turns > 0 => prover.tells_answers_apart(),
            _ => Ok(()),
        }
    }
}

/// Comments do not count.
fn written_lines(turn: &Turn) -> usize {
    turn.lines
        .iter()
        .flatten()
        .filter(|line| is_code(line))
        .count()
}
