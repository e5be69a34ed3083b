//! `cargo course check`

use std::io::{IsTerminal, Write};

use anyhow::Result;
use checker::check;
use checker::judge::{self, Ruling};
use checker::report::Style;
use clap::{ArgMatches, Command, arg};

use super::{dir_arg, project_in, report};
use crate::assignment::building::Site;
use crate::repo::Repo;
use crate::{cargo, names};

pub fn command() -> Command {
    Command::new("check")
        .about("Say which of its step's rules hold in a project")
        .arg(dir_arg())
        .arg(arg!([RULE] "Try only the rules with this in their names"))
        .arg(arg!(--hints "Give all of the failing rule's hints"))
}

pub fn run(args: &ArgMatches, repo: &Repo, out: &mut dyn Write) -> Result<()> {
    let project = project_in(args, repo)?;
    let checks = check::read_folder(&project.dir.join(check::FOLDER), &[])?;
    let rule = args.get_one::<String>("RULE").map(String::as_str);
    let checks = names::filter("rule", rule, checks, |check| check.name.clone())?;
    let (folder, step) = (project.dir.display().to_string(), project.step.name());
    if std::io::stderr().is_terminal() {
        eprintln!("Building {folder}, to check it against {step}...\n");
    }
    let site = Site::of(repo, &project)?;
    let build = cargo::build(&mut site.command())?;
    let style = Style {
        step: &step,
        folder: Some(&folder),
        every_hint: args.get_flag("hints"),
        more_hints: "Add --hints for more.",
    };
    if let Some(error) = build.diagnostics.iter().find(|message| message.is_error) {
        let lead = "It does not compile yet, so no rule could be tried. The first error is:";
        report(out, format!("{lead}\n\n{}", error.text));
    } else {
        let profile = crate::assignment::game_of(project.step)?.profile();
        let rulings = judge::all(build.program()?, &checks, &profile)?;
        report(
            out,
            checker::report::write(&checks, &rulings, &style).trim_end(),
        );
        if rulings.iter().all(Ruling::holds) {
            return Ok(());
        }
    }
    // The report has said it all, and unfinished work is no error.
    let _ = out.flush();
    std::process::exit(1)
}
