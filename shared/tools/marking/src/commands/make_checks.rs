//! `cargo course make-checks`: makes a folder of checks from a teacher's own solution.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use checker::Profile;
use checker::check::{self, Check};
use checker::judge::{self, Outcome, Ruling};
use checker::play::Game;
use checker::report::wrap;
use engine::scene::Script;

use crate::download;
use crate::results::claim;
use engine::assignment::Assignment;
use engine::assignment::solution::Differences;
use engine::assignment::task_file::{self, TaskFile};
use engine::build::rustc::Compiler;
use engine::folder;
use engine::names::count;
use engine::repo::Repo;
use engine::subject::Subject;
use engine::task::checks;

const COMMAND: &str = "make-checks";

#[derive(clap::Args)]
pub struct Args {
    /// The name of a step or a challenge, as `cargo course list` gives it
    step: String,
    /// The folder of checks. A new one gets a copy of ours
    dir: PathBuf,
    /// Your own solution, which decides what each scene is expected to print
    #[arg(long, value_name = "DIR")]
    from: Option<PathBuf>,
}

impl Args {
    pub fn run(self, repo: &Repo, out: &mut dyn Write) -> Result<()> {
        let assignment = Assignment::new(repo, Subject::named(repo, &self.step)?, None)?;
        let solution = self.from.as_deref().map(download::read_one).transpose()?;
        let dir = self.dir.display();
        if folder::files_under(&self.dir).is_empty() {
            for (name, bytes) in checks::files(&assignment.checks)? {
                claim(&self.dir.join(name), COMMAND, |_| false)?.write(&bytes)?;
            }
            self.write_task(&task_file::first_text(
                &assignment.subject,
                &assignment.task,
            ))?;
            let checks = count(assignment.checks.len(), "check");
            let file = task_file::FILE;
            writeln!(
                out,
                "Copied our {checks} to {dir}, and our task to {file} there."
            )?;
        } else {
            ensure!(
                solution.is_some(),
                "{dir} has files already. To remake their expected output, add --from"
            );
        }
        let Some(solution) = solution else {
            return Ok(());
        };
        // A fault in the task's file is reported before anything is written.
        TaskFile::read(&self.dir, &assignment.subject)?;
        let compiler = Compiler::unsealed(repo, assignment.subject.game())?;
        let built = compiler.build(&solution)?;
        let built = built.into_program().context("your solution")?;
        let program = built.path();

        let profile = &assignment.subject.profile();
        let mut remade = Vec::new();
        for name in check::scene_names(&self.dir)? {
            if !self.dir.join(format!("{name}.chance")).is_file()
                && !self.holds(program, &name, profile)?
            {
                let file = format!("{name}.expected");
                let output = claim(&self.dir.join(&file), COMMAND, is_printed_state)?;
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
                "your solution fails `{}`, which cannot be remade. \
                 Change it, or take it out of {dir}",
                check.name
            );
        }
        let total = count(checks.len(), "check");
        writeln!(out, "Your solution passes the {total} in {dir}.")?;

        let answer = assignment.answer(repo)?;
        let ours = compiler
            .build(&answer)?
            .into_program()
            .context("our answer")?;
        // If our answer passes too, no rule has changed, however different the solution looks.
        if judge::all(ours.path(), &checks, profile)?
            .iter()
            .all(Ruling::holds)
        {
            return Ok(());
        }
        let differences = Differences::between(&assignment, &answer, &solution)?;
        self.update_task(repo, &assignment, &compiler, differences, out)?;
        self.list_old_words(repo, &assignment, out)
    }

    /// Makes the starting code agree with the solution.
    fn update_task(
        &self,
        repo: &Repo,
        ours: &Assignment,
        compiler: &Compiler,
        mut differences: Differences,
        out: &mut dyn Write,
    ) -> Result<()> {
        let file = task_file::FILE;
        let old = match TaskFile::read(&self.dir, &ours.subject)?.files.remove(file) {
            Some(bytes) => String::from_utf8(bytes)?,
            None => task_file::first_text(&ours.subject, &ours.task),
        };
        self.write_task(&differences.recorded_in(&old, ours)?)?;
        if !differences.constants.is_empty() && !self.starting_code_builds(repo, ours, compiler)? {
            differences.constants.clear();
            self.write_task(&differences.recorded_in(&old, ours)?)?;
            let text = format!(
                "The starting code does not compile with your constants, so it keeps ours. You \
                 can change it with [constants] and [[edit]] in {file}."
            );
            write!(out, "{}", wrap(&text))?;
        }
        let constants: Vec<String> = differences.constants.into_keys().collect();
        for (what, names) in [
            ("The starting code follows your constants", constants),
            (
                "These differ from ours, and have a TODO that you can reword",
                differences.functions,
            ),
        ] {
            if !names.is_empty() {
                write!(
                    out,
                    "{}",
                    wrap(&format!("{what}, in {file}: {}.", names.join(", ")))
                )?;
            }
        }
        Ok(())
    }

    fn starting_code_builds(
        &self,
        repo: &Repo,
        ours: &Assignment,
        compiler: &Compiler,
    ) -> Result<bool> {
        let theirs = Assignment::new(repo, ours.subject.clone(), Some(&self.dir))?;
        let mut versions = vec![theirs.starting_code(repo, false)?];
        if !theirs.task.gaps.is_empty() {
            versions.push(theirs.starting_code(repo, true)?);
        }
        for code in versions {
            if compiler.build(&code)?.into_program().is_err() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Says which of our words are still there, although the solution has changed a rule.
    fn list_old_words(&self, repo: &Repo, ours: &Assignment, out: &mut dyn Write) -> Result<()> {
        let theirs = Assignment::new(repo, ours.subject.clone(), Some(&self.dir))?;
        if theirs.has_usual_rules(repo)? {
            let text = format!(
                "To do: our answer fails your checks, but the task is still ours. Change `rules` \
                 in {}, and any of its `hints` that no longer fit.",
                self.dir.join(task_file::FILE).display()
            );
            write!(out, "{}", wrap(&text))?;
        }
        if !theirs.undescribed.is_empty() {
            let text = format!(
                "To do: these scenes have a new result, but their first comment still states our \
                 rule: {}. Rewrite their comments, and rename any whose name is now wrong. Until \
                 then, students get them with no description or hints.",
                theirs.undescribed.join(", ")
            );
            write!(out, "{}", wrap(&text))?;
        }
        Ok(())
    }

    fn write_task(&self, text: &str) -> Result<()> {
        folder::save(&self.dir.join(task_file::FILE), text)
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
            cancel: None,
        };
        let played = game.play(&script.to_string())?;
        if let Some(verdict) = judge::cut_short(&played, script.shows().len().max(1)) {
            let why = match verdict {
                Outcome::Unwired(why) | Outcome::Refuses(why) | Outcome::Panics(why) => why,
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
