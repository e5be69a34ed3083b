//! Making every output from the record and the teacher's decisions.

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::Result;

use super::marking::Marked;
use super::{Run, report, summary};
use crate::class::Class;
use crate::gradebook::{Entry, Student, Upload};
use crate::ledger::{Ledger, Request};
use crate::report::About;
use crate::results::Contents;
use crate::{marks_csv, message};

impl Run<'_> {
    /// Puts the marked work in the record, writes the outputs, and prints what the teacher needs.
    pub fn finish(&self, mut ledger: Ledger, marked: Marked, out: &mut dyn Write) -> Result<()> {
        let Request {
            assignment,
            list,
            results,
            ..
        } = *self.request;
        let out_of = ledger.out_of;
        let mut handins = marked.handins;
        handins.sort_by_cached_key(|handin| handin.owner.name.to_lowercase());
        let mut class = Class::new(&handins, list);
        ledger.sheet.apply(&mut class, out_of)?;
        let older = "The download has work that later work replaced, so the later work counts";
        let outdated = marked.outdated.iter();
        class
            .queries
            .extend(outdated.map(|name| format!("{name}: {older}")));
        let decisions = results.decisions.file_name().unwrap_or_default();
        let decisions = decisions.to_string_lossy();
        if let Some(path) = results.unread_decisions() {
            let path = path.display();
            class.queries.push(format!(
                "{path}: Not read. Save it as CSV, over {decisions}"
            ));
        }

        let mut contents = Contents {
            decisions: ledger.sheet.bytes()?,
            out_of,
            ..Contents::default()
        };
        let mut advice = Vec::new();
        if let (Some(upload), Some(list)) = (self.upload, list) {
            let uploaded = &mut ledger.record.uploaded;
            let entries = self.entries(&class, &list.students, upload, uploaded);
            contents.upload = upload.table(&entries)?;
            contents.feedback_upload = upload.feedback(&entries)?;
            advice = upload.advice(&entries);
            for (student, share) in list.students.iter().zip(upload.shares_sent(&entries)) {
                let shares = uploaded.entry(student.ids[0].clone()).or_default();
                // This is the mark as the gradebook will hold it.
                let share =
                    share.map(|it| (it * upload.out_of * 100.0).round() / 100.0 / upload.out_of);
                let is_new = |share: &f64| shares.iter().all(|old| (old - share).abs() > 1e-9);
                shares.extend(share.filter(is_new));
            }
        }
        let about = About {
            out_of,
            unseen: self.unseen,
            skipped: self.skipped,
            advice: &advice,
            decisions: &decisions,
        };
        contents.report = crate::report::html(self.marker, &class, &about);
        let rules: Vec<&str> = assignment.checks.iter().map(|it| &*it.name).collect();
        let has_ids = list.is_some() || class.rows.iter().any(|row| !row.id.is_empty());
        contents.marks = marks_csv::csv(&rules, &class.rows, out_of, has_ids)?;
        let title = assignment.title();
        for row in class.rows.iter().filter(|row| row.has_feedback()) {
            let text = message::file(row, &title, out_of);
            contents.feedback.push((row.name.clone(), text));
        }
        let before = ledger.record.written.last().cloned().unwrap_or_default();
        let mut lines = ledger.taken;
        if !ledger.to_copy.is_empty() {
            let folder = results.keep_copies(&ledger.to_copy)?;
            lines.push(format!(
                "The files that were replaced are kept in {}.",
                folder.display()
            ));
        }
        lines.extend(summary::lines(self, &class, &before.marks, &about));

        ledger.record.submissions = handins;
        ledger.record.has_class_list = list.is_some();
        ledger.record.has_decisions = !ledger.sheet.is_empty();
        results.write(&mut ledger.record, contents)?;
        report(out, "");
        for line in lines {
            report(out, line);
        }
        for (what, path) in results.written() {
            report(out, format!("{what:<11}{}", path.display()));
        }
        for path in results.left_over() {
            let warning = "is not from this run, so do not upload it";
            report(out, format!("{} {warning}.", path.display()));
        }
        Ok(())
    }

    /// What each student on the list is sent.
    fn entries(
        &self,
        class: &Class,
        students: &[Student],
        upload: &Upload,
        uploaded: &BTreeMap<String, Vec<f64>>,
    ) -> Vec<Option<Entry>> {
        let title = self.request.assignment.title();
        let entry = |(at, student): (usize, &Student)| {
            let before = uploaded.get(&student.ids[0]).map_or(&[][..], Vec::as_slice);
            message::entry(
                class.row_of(at)?,
                &student.name,
                &title,
                upload.out_of,
                before,
            )
        };
        students.iter().enumerate().map(entry).collect()
    }
}
