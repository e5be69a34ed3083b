//! How a mark adds up. `reference/the-mark.md` states this for teachers.

/// The parts of a task with what each earned, less some deductions.
#[derive(Clone, Default)]
pub struct Score {
    pub parts: Vec<PartScore>,
    pub deductions: Vec<Deduction>,
    /// The faults that cost marks, as paragraphs for the student.
    pub causes: Vec<String>,
}

#[derive(Clone)]
pub struct PartScore {
    pub title: String,
    pub weight: f64,
    /// Of what the part is worth, from 0 to 1.
    pub earned: f64,
    /// A few words on why it earned that.
    pub reason: String,
}

#[derive(Clone)]
pub struct Deduction {
    pub reason: String,
    /// Of the full mark.
    pub share: f64,
}

impl Score {
    /// Of the full mark, from 0 to 1.
    pub fn share(&self) -> f64 {
        let earned: f64 = self.parts.iter().map(|it| it.weight * it.earned).sum();
        let deducted: f64 = self.deductions.iter().map(|it| it.share).sum();
        (earned / self.total_weight() - deducted).max(0.0)
    }

    fn total_weight(&self) -> f64 {
        let total: f64 = self.parts.iter().map(|it| it.weight).sum();
        if total > 0.0 { total } else { 1.0 }
    }

    /// Takes off a share of the full mark, or all that is left if that is less.
    pub fn deduct(&mut self, share: f64, reason: impl Into<String>) {
        let share = share.min(self.share());
        if share > f64::EPSILON {
            let reason = reason.into();
            self.deductions.push(Deduction { reason, share });
        }
    }

    /// A line for each part and each deduction, and then the total.
    pub fn table(&self, out_of: f64) -> String {
        let mut rows = Vec::new();
        for part in &self.parts {
            let worth = out_of * part.weight / self.total_weight();
            let marks = format!("{} of {}", figure(worth * part.earned), figure(worth));
            rows.push((marks, format!("{}: {}", part.title, part.reason)));
        }
        for deduction in &self.deductions {
            let marks = format!("-{}", figure(out_of * deduction.share));
            rows.push((marks, deduction.reason.clone()));
        }
        let total = format!("{} of {}", figure(out_of * self.share()), figure(out_of));
        rows.push((total, "In all".into()));
        let width = rows.iter().map(|row| row.0.len()).max().unwrap_or(0);
        let line = |(marks, text): &(String, String)| format!("    {marks:>width$}  {text}\n");
        rows.iter().map(line).collect()
    }
}

/// Writes a mark to two decimal places at most, as gradebooks keep marks.
pub fn figure(mark: f64) -> String {
    ((mark * 100.0).round() / 100.0).to_string()
}

#[test]
fn a_mark_is_the_weighted_parts_less_the_deductions_and_never_negative() {
    let part = |title: &str, weight, earned| PartScore {
        title: title.into(),
        weight,
        earned,
        reason: "why".into(),
    };
    let mut score = Score {
        parts: vec![part("One", 3.0, 1.0), part("Two", 1.0, 0.4)],
        ..Score::default()
    };
    score.deduct(0.1, "A fix");
    let table = [
        "    7.5 of 7.5  One: why\n",
        "      1 of 2.5  Two: why\n",
        "            -1  A fix\n",
        "     7.5 of 10  In all\n",
    ];
    assert_eq!(score.table(10.0), table.concat());
    score.deduct(1.0, "Everything");
    assert!(
        score
            .table(10.0)
            .ends_with("-7.5  Everything\n       0 of 10  In all\n")
    );
}
