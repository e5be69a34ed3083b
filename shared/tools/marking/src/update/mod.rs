//! Comparing a download with the record: what to mark, what to keep, and what would be lost.

#[cfg(test)]
pub mod tests;

use anyhow::{Result, bail, ensure};

use crate::class::match_handins;
use crate::download::Owner;
use crate::gradebook::{ClassList, Match, match_all};
use crate::names::{list_names, printable};
use crate::record::{Handin, History};

/// A submission in the download, before it is marked.
pub struct Arrival<'a> {
    pub owner: &'a Owner,
    pub digest: u32,
}

#[derive(Default)]
pub struct Plan {
    /// The arrivals to mark, by their places in the download.
    pub to_mark: Vec<(usize, History)>,
    /// The record's submissions that stay as they are.
    pub kept: Vec<Handin>,
    /// Those whose work in the download is older than their work in the record.
    pub outdated: Vec<String>,
}

impl Plan {
    /// `difference` says how this run's way of marking differs from the record's, if it does.
    pub fn new(
        earlier: Vec<Handin>,
        arrivals: &[Arrival],
        list: Option<&ClassList>,
        is_update: bool,
        difference: Option<&str>,
    ) -> Result<Plan> {
        let successors = successors(&earlier, arrivals, list, is_update);
        let was_added = is_update && !earlier.is_empty();
        let added = History {
            was_added,
            ..History::default()
        };
        let mut histories = vec![Some(added); arrivals.len()];
        let mut plan = Plan::default();
        let mut at_risk = Vec::new();
        for (mut old, successor) in earlier.into_iter().zip(successors) {
            let name = printable(&old.owner.name);
            let has_marks = old.projects.iter().any(|project| project.was_marked);
            let Some(at) = successor else {
                if has_marks {
                    at_risk.push(name);
                }
                plan.kept.extend(is_update.then_some(old));
                continue;
            };
            let new = &arrivals[at];
            let is_same = old.digest() == Some(new.digest);
            if !is_same && old.history.replaced.contains(&new.digest) {
                histories[at] = None;
                at_risk.push(name.clone());
                plan.outdated.push(name);
                plan.kept.push(old);
            } else if is_same && is_update && difference.is_none() {
                histories[at] = None;
                old.owner = new.owner.clone();
                plan.kept.push(old);
            } else if let Some(history) = &mut histories[at] {
                *history = history_after(&old, new, is_update);
                let has_a_share = old.projects.iter().any(|project| project.share.is_some());
                // Nothing can make these marks again, as they are from another formula.
                if old.digest().is_none() && has_a_share && !is_update {
                    at_risk.push(name);
                }
            }
        }
        if !at_risk.is_empty() {
            let names = list_names(&at_risk, "and");
            ensure!(
                is_update,
                "this run would lose the marks of {names}. Add --update to keep the marks that \
                 exist and add this work to them, or give another --csv"
            );
            if let Some(difference) = difference {
                bail!(
                    "the marks of {names} were made with {difference}, and their work is not in \
                     this download. Give the same options as before, or mark everyone's work again"
                );
            }
        }
        let histories = histories.into_iter().enumerate();
        plan.to_mark = histories.filter_map(|(at, it)| Some((at, it?))).collect();
        Ok(plan)
    }
}

fn history_after(old: &Handin, new: &Arrival, is_update: bool) -> History {
    let mut history = old.history.clone();
    if let Some(digest) = old.digest().filter(|digest| *digest != new.digest) {
        history.is_resubmission = true;
        history.earlier_share = old.projects.iter().find_map(|project| project.share);
        history.replaced.extend(is_update.then_some(digest));
    }
    history
}

/// For each of the record's submissions, the arrival that takes its place.
fn successors(
    earlier: &[Handin],
    arrivals: &[Arrival],
    list: Option<&ClassList>,
    is_update: bool,
) -> Vec<Option<usize>> {
    let owners: Vec<&Owner> = arrivals.iter().map(|new| new.owner).collect();
    let old_matches = list.map(|list| match_handins(earlier, list));
    let new_matches = list.map(|list| match_all(&owners, list));
    let is_same_work = |old: usize, new: usize| earlier[old].digest() == Some(arrivals[new].digest);
    let is_same_owner = |old: usize, new: usize| {
        let id = owners[new].id.as_ref().map_or("", |(_, id)| id);
        owners[new].name == earlier[old].owner.name && id == earlier[old].id()
    };
    // Work that matches no one is settled by giving it another name. Other work that arrives
    // under a new name is a copy.
    let is_renamed = |old: usize, new: usize| {
        let is_unmatched = old_matches.is_some() && students(&old_matches, old).is_empty();
        is_same_work(old, new) && is_unmatched
    };
    let is_same_students = |old: usize, new: usize| {
        let theirs = students(&old_matches, old);
        let authors = students(&new_matches, new);
        !theirs.is_empty() && theirs.iter().all(|student| authors.contains(student))
    };
    let ways: [&dyn Fn(usize, usize) -> bool; 4] = [
        &|old, new| is_same_owner(old, new) && is_same_work(old, new),
        &is_same_owner,
        &is_same_students,
        &is_renamed,
    ];
    let mut successors = vec![None; earlier.len()];
    let mut is_taken = vec![false; arrivals.len()];
    for way in ways {
        for (old, successor) in successors.iter_mut().enumerate() {
            let fits = |&new: &usize| !is_taken[new] && way(old, new);
            if successor.is_none()
                && let Some(new) = (0..arrivals.len()).find(fits)
            {
                *successor = Some(new);
                is_taken[new] = true;
            }
        }
    }
    // One arrival can replace several, as a group's does its members'. But under --update, work
    // that has been marked already replaces nothing more.
    let is_known = |new: usize| (0..earlier.len()).any(|old| is_same_work(old, new));
    for (old, successor) in successors.iter_mut().enumerate() {
        let fits = |&new: &usize| is_same_students(old, new) && !(is_update && is_known(new));
        *successor = successor.or_else(|| (0..arrivals.len()).find(fits));
    }
    successors
}

fn students(matches: &Option<Vec<Match>>, at: usize) -> &[usize] {
    match matches.as_ref().map(|matches| &matches[at]) {
        Some(Match::Students(places)) => places,
        _ => &[],
    }
}
