//! `cargo course make-checks`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use checker::Profile;
use checker::check::{self, Check};
use checker::judge::{self, Ruling, Verdict};
use checker::play::Game;
use course::scene::Script;

use crate::compiler::Compiler;
use crate::download;
use crate::results::claim;
use course::assignment::{Assignment, checks};
use course::names::count;
use course::repo::{self, Repo};
use course::step::Step;

const FLAG: &str = "make-checks";

#[derive(clap::Args)]
pub struct Args {
    /// A step's name, as `cargo course list` gives it
    step: String,
    /// The folder of checks. A new one gets a copy of ours
    dir: PathBuf,
    /// Your own solution, which decides what each scene is expected to print
    #[arg(long, value_name = "DIR")]
    from: Option<PathBuf>,
}

impl Args {
    pub fn run(self, repo: &Repo, out: &mut dyn Write) -> Result<()> {
        let assignment = Assignment::new(repo, Step::named(repo, &self.step)?, None)?;
        let solution = self.from.as_deref().map(download::read_one).transpose()?;
        let dir = self.dir.display();
        if repo::files_under(&self.dir).is_empty() {
            for (name, bytes) in checks::files(&assignment.checks)? {
                claim(&self.dir.join(name), FLAG, |_| false)?.write(&bytes)?;
            }
            writeln!(
                out,
                "Copied our {} to {dir}.",
                count(assignment.checks.len(), "check")
            )?;
        } else {
            ensure!(
                solution.is_some(),
                "{dir} has files already. To remake what they expect, add --from"
            );
        }
        let Some(solution) = solution else {
            return Ok(());
        };
        let built = Compiler::new(repo, assignment.game)?.build(&solution)?;
        let program = built.program.as_ref();
        let program =
            program.map_err(|error| anyhow!("your solution does not compile:\n{error}"))?;

        let profile = &assignment.game.profile();
        let mut remade = Vec::new();
        for name in check::scene_names(&self.dir)? {
            if !self.dir.join(format!("{name}.chance")).is_file()
                && !self.holds(program, &name, profile)?
            {
                let file = format!("{name}.expected");
                let output = claim(&self.dir.join(&file), FLAG, is_printed_state)?;
                remade.push((file, output, self.printed(program, &name)?));
            }
        }
        for (file, output, text) in &remade {
            output.write(text.as_bytes())?;
            writeln!(out, "Wrote {file}")?;
        }
        let checks = check::read_folder(&self.dir, &assignment.checks)?;
        for (check, verdict) in checks.iter().zip(judge::all(program, &checks, profile)?) {
            ensure!(
                verdict.holds(),
                "your solution fails `{}`, which cannot be remade. Change it, or take it out of {dir}",
                check.name
            );
        }
        let checks = count(checks.len(), "check");
        Ok(writeln!(
            out,
            "Your solution passes the {checks} in {dir}."
        )?)
    }

    fn holds(&self, program: &Path, name: &str, profile: &Profile) -> Result<bool> {
        Ok(match Check::read(&self.dir, name) {
            Ok(check) => judge::all(program, &[check], profile)?
                .iter()
                .all(Ruling::holds),
            Err(_) => false,
        })
    }

    /// What a scene prints, without any stray output.
    fn printed(&self, program: &Path, name: &str) -> Result<String> {
        let script = Script::parse(&check::read_text(&self.dir.join(format!("{name}.scene")))?);
        let levels = check::levels_file(&script, &self.dir)?;
        let game = Game {
            program,
            levels: levels.as_deref(),
        };
        let played = game.play(&script.to_string())?;
        if let Some(verdict) = judge::cut_short(&played, script.shows().len().max(1)) {
            let why = match verdict {
                Verdict::Unwired(why) | Verdict::Refuses(why) | Verdict::Panics(why) => why,
                verdict => verdict.label().to_owned(),
            };
            anyhow::bail!("your solution cannot play {name}.scene: {}", why.trim_end());
        }
        let parts = played.shows.iter().map(|shown| format!("{shown}\n"));
        Ok(parts.collect::<String>().trim_end().to_owned() + "\n")
    }
}

/// Whether a file holds only boards and fields, as an `.expected` file does.
fn is_printed_state(old: &[u8]) -> bool {
    let is_field = |line: &str| {
        let name = line.split_whitespace().next().unwrap_or_default();
        name.chars().all(|c| c.is_ascii_lowercase() || c == '_')
    };
    let mut in_board = false;
    files::decode_text(old).is_some_and(|text| {
        text.lines().all(|line| {
            in_board = line.trim() == "board" || in_board && line.trim() != "end";
            in_board || is_field(line)
        })
    })
}
