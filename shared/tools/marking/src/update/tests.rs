//! What a later download does to the record.

use super::{Arrival, Plan};
use crate::download::Owner;
use crate::gradebook::ClassList;
use crate::record::{Handin, Project, joint_digest};

/// Some work that earned half marks. `work` stands for its files.
pub fn handin(name: &str, work: u32) -> Handin {
    let project = Project {
        digest: Some(work),
        was_marked: true,
        share: Some(0.5),
        ..Project::default()
    };
    Handin {
        owner: Owner {
            name: name.to_owned(),
            ..Owner::default()
        },
        projects: vec![project],
        ..Handin::default()
    }
}

/// A record, and the options of the next run.
#[derive(Default)]
struct Term {
    record: Vec<Handin>,
    list: Option<ClassList>,
    difference: Option<&'static str>,
}

impl Term {
    fn after(download: &[(&str, u32)], list: Option<&str>) -> Term {
        Term {
            record: download.iter().map(|it| handin(it.0, it.1)).collect(),
            list: list.map(|list| ClassList::parse(list.as_bytes()).unwrap()),
            difference: None,
        }
    }

    /// Says which work was kept and which was marked, or why the run was refused.
    fn run(&mut self, download: &[(&str, u32)], is_update: bool) -> String {
        let new = Term::after(download, None).record;
        let arrivals = new.iter().zip(download).map(|(new, (_, work))| Arrival {
            owner: &new.owner,
            digest: joint_digest(vec![*work]),
        });
        let arrivals: Vec<Arrival> = arrivals.collect();
        let earlier = serde_json::to_value(&self.record).unwrap();
        let earlier = serde_json::from_value(earlier).unwrap();
        let list = self.list.as_ref();
        let plan = match Plan::new(earlier, &arrivals, list, is_update, self.difference) {
            Ok(plan) => plan,
            Err(refusal) => return refusal.to_string(),
        };
        let kept: Vec<String> = plan.kept.iter().map(|it| it.owner.name.clone()).collect();
        self.record = plan.kept;
        let mut marked = Vec::new();
        for (at, history) in plan.to_mark {
            let (name, work) = download[at];
            marked.push(name);
            self.record.push(Handin {
                history,
                ..handin(name, work)
            });
        }
        format!("kept {}; marked {}", kept.join(" "), marked.join(" "))
    }
}

#[track_caller]
fn assert_loses(refusal: &str, names: &str) {
    let start = format!("this run would lose the marks of {names}. ");
    assert!(refusal.starts_with(&start), "{refusal}");
}

#[test]
fn a_late_copy_takes_no_one_elses_place() {
    let mut term = Term::after(&[("A", 1), ("B", 1), ("C", 2)], None);
    assert_loses(&term.run(&[("D", 1)], false), "A, B and C");
    assert_eq!(term.run(&[("D", 1)], true), "kept A B C; marked D");
    let all = [("A", 1), ("B", 3), ("C", 2), ("D", 1)];
    assert_eq!(term.run(&all, true), "kept A C D; marked B");
    assert_eq!(term.run(&all, false), "kept ; marked A B C D");
    let resubmitted = term.record.iter().map(|it| it.history.is_resubmission);
    assert_eq!(Vec::from_iter(resubmitted), [false, true, false, false]);
}

#[test]
fn an_old_download_does_not_undo_a_resubmission_under_another_name() {
    let first = [("One Pupil", 1), ("Two Pupil", 2)];
    let mut term = Term::after(&first, Some("name\nOne Pupil\nTwo Pupil\n"));
    let again = term.run(&[("pupil_one", 3)], true);
    assert_eq!(again, "kept Two Pupil; marked pupil_one");
    assert_loses(&term.run(&first, false), "pupil_one");
    assert_eq!(term.run(&first, true), "kept Two Pupil pupil_one; marked ");
}

#[test]
fn work_that_is_renamed_to_match_the_list_is_not_kept_twice() {
    for is_update in [false, true] {
        let mut term = Term::after(&[("my game", 1)], Some("name\nOne Pupil\n"));
        term.run(&[("One Pupil", 1)], is_update);
        let names: Vec<&str> = term.record.iter().map(|it| &*it.owner.name).collect();
        assert_eq!(names, ["One Pupil"]);
    }
}

#[test]
fn marks_that_were_made_in_different_ways_are_never_mixed() {
    let mut term = Term::after(&[("A", 1), ("B", 2)], None);
    term.difference = Some("other weights");
    let refusal = term.run(&[("A", 1)], true);
    assert!(refusal.starts_with("the marks of B were made with other weights"));
    assert_eq!(term.run(&[("A", 1), ("B", 2)], true), "kept ; marked A B");
}
