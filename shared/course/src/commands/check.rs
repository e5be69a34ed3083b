//! `cargo course check`

use std::io::{IsTerminal, Write};

use anyhow::Result;
use checker::check;
use checker::judge::{self, Ruling};
use checker::report::Style;
use clap::{ArgMatches, Command, arg};

use super::{dir_arg, dir_in, report};
use crate::assignment::building::Site;
use crate::assignment::project::Project;
use crate::repo::Repo;
use crate::step::Step;
use crate::{cargo, names};

pub fn command() -> Command {
    Command::new("check")
        .about("Say which of its step's rules hold in a project")
        .arg(dir_arg())
        .arg(arg!([RULE] "Try only the rules with this in their names"))
        .arg(arg!(--hints "Give all of the failing rule's hints"))
}

pub fn run(args: &ArgMatches, repo: &Repo, out: &mut dyn Write) -> Result<()> {
    let dir = dir_in(args);
    let project = (!Project::is_own(&dir))
        .then(|| Project::open(repo, &dir))
        .transpose()?;
    let checks = check::read_folder(&dir.join(check::FOLDER), &[])?;
    let rule = args.get_one::<String>("RULE").map(String::as_str);
    let checks = names::filter("rule", rule, checks, |check| check.name.clone())?;
    let (folder, step) = (
        dir.display().to_string(),
        project.as_ref().map(|it| it.step),
    );
    if std::io::stderr().is_terminal() {
        eprintln!("Building {folder}, to check it...\n");
    }
    let site = project
        .map(|project| Site::of(repo, &project))
        .transpose()?;
    let build = match &site {
        Some(site) => cargo::build(&mut site.command())?,
        None => cargo::build(cargo::command(&dir).arg("build"))?,
    };
    let style = Style {
        step: &step.map(Step::name).unwrap_or_default(),
        folder: Some(&folder),
        every_hint: args.get_flag("hints"),
        more_hints: "Add --hints for more.",
    };
    if let Some(error) = build.diagnostics.iter().find(|message| message.is_error) {
        let lead = "It does not compile yet, so no rule could be tried. The first error is:";
        report(out, format!("{lead}\n\n{}", error.text));
    } else {
        let profile = step
            .and_then(|step| step.game)
            .map(|game| game.profile())
            .unwrap_or_default();
        let rulings = judge::all(build.program()?, &checks, &profile)?;
        report(
            out,
            (checker::report::write(&checks, &rulings, &style)
                + &checker::report::set_aside(&dir.join(check::FOLDER)))
                .trim_end(),
        );
        if rulings.iter().all(Ruling::holds) {
            return Ok(());
        }
    }
    // The report has said it all, and unfinished work is no error.
    let _ = out.flush();
    std::process::exit(1)
}
