//! Marking the part of a download that the record lacks.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use engine::jobs;
use engine::names::count;
use engine::repo::Repo;

use super::{STOPPED, report};
use crate::download::{Download, Submission};
use crate::ledger::Request;
use crate::marker::Marker;
use crate::names::{printable, row_name};
use crate::record::{Handin, History, Record, Settings, digest_of, joint_digest, judge};
use crate::update::{Arrival, Plan};

pub struct Marked {
    /// Those that were kept from the record, and then those that were marked.
    pub handins: Vec<Handin>,
    pub kept: usize,
    /// Those whose work in the download is older than their work in the record.
    pub outdated: Vec<String>,
}

/// Prints each as it is done.
pub fn mark(
    repo: &Repo,
    request: &Request,
    download: &Download,
    earlier: Record,
    marker: &Marker,
    settings: &Settings,
    out: &mut dyn Write,
) -> Result<Marked> {
    let at_whose = |one: &Submission| format!("at {}", printable(&one.owner.name));
    let mut arrivals = Vec::new();
    for one in &download.submissions {
        let mut digests = Vec::new();
        // On a first run, there is nothing to compare the work with.
        if !earlier.submissions.is_empty() {
            let found = one.read(&marker.answer).with_context(|| at_whose(one));
            digests.extend(found.context(STOPPED)?.iter().map(digest_of));
        }
        arrivals.push(Arrival {
            owner: &one.owner,
            digest: joint_digest(digests),
        });
    }
    if request.is_update && earlier.submissions.is_empty() {
        let marks = request.results.marks.path().display();
        report(
            out,
            format!("{marks} has no marks to keep, so it is begun afresh."),
        );
    }
    let difference = earlier.settings.and_then(|old| settings.difference(&old));
    let plan = Plan::new(
        earlier.submissions,
        &arrivals,
        request.list,
        request.is_update,
        difference.as_deref(),
    )?;
    let kept = plan.kept.len();
    if kept > 0 {
        let submissions = count(kept, "submission");
        report(
            out,
            format!("Keeping the earlier results of {submissions}."),
        );
    }

    let private = private_folders(repo)?;
    let mark_one = |(at, history): &(usize, History)| -> Result<Handin> {
        let one = &download.submissions[*at];
        let found = one.read(&marker.answer).with_context(|| at_whose(one))?;
        let projects = found
            .into_iter()
            .map(|it| judge(it, marker, settings, &private));
        Ok(Handin {
            owner: one.owner.clone(),
            listed_id: String::new(),
            projects: projects
                .collect::<Result<_>>()
                .with_context(|| at_whose(one))?,
            history: history.clone(),
        })
    };
    let mut marked = Vec::new();
    let total = plan.to_mark.len();
    let print = |at: usize, handin: Handin| {
        for project in &handin.projects {
            let name = row_name(&handin.owner.name, &project.place);
            let done = marked.len() + 1;
            let mut line = format!("[{done}/{total}] {name}: {}", project.summary);
            for note in project.doubts.iter().chain(&project.notes) {
                line += &format!(". {}", printable(note));
            }
            report(out, line);
        }
        marked.push((at, handin));
    };
    jobs::each(&plan.to_mark, mark_one, print).context(STOPPED)?;
    marked.sort_by_key(|(at, _)| *at);
    let mut handins = plan.kept;
    handins.extend(marked.into_iter().map(|(_, handin)| handin));
    Ok(Marked {
        handins,
        kept,
        outdated: plan.outdated,
    })
}

/// The folders of this computer that a message from the compiler or a game might name.
fn private_folders(repo: &Repo) -> Result<Vec<PathBuf>> {
    let mut folders = vec![repo.root.clone(), repo.target()?, std::env::temp_dir()];
    folders.extend(std::env::home_dir());
    let tools = ["CARGO_HOME", "RUSTUP_HOME"].map(std::env::var_os);
    folders.extend(tools.into_iter().flatten().map(PathBuf::from));
    Ok(folders)
}
