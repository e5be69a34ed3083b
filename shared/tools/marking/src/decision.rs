//! What a teacher has decided about one piece of work: a mark, a comment and some scores.

/// What the teacher has decided about one row of the marks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Decision {
    pub mark: Option<Given>,
    /// For the student.
    pub comment: String,
    pub scores: Vec<TeachersScore>,
    /// Whether the mark or a score is from before the work changed, and has not been confirmed.
    pub is_for_earlier_work: bool,
    /// Whether the comment is from before the work changed.
    pub is_earlier_comment: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Given {
    /// This share of the full mark, in place of ours.
    Share(f64),
    /// Our mark, whatever the doubts about it.
    Accept,
    /// No mark yet.
    Hold,
}

/// A score for something that only a person can judge. Its numbers are shares of the full mark.
#[derive(Clone, Debug, PartialEq)]
pub struct TeachersScore {
    pub what: String,
    pub worth: f64,
    pub earned: f64,
}

impl Decision {
    /// Takes from an earlier decision whatever this one leaves open.
    pub fn inherit(&mut self, earlier: Decision) {
        let is_open = self.mark.is_none();
        self.mark = self.mark.or(earlier.mark);
        self.is_for_earlier_work |= is_open && matches!(self.mark, Some(Given::Share(_)));
        if self.comment.is_empty() && !earlier.comment.is_empty() {
            self.comment = earlier.comment;
            self.is_earlier_comment = true;
        }
        for score in earlier.scores {
            if self.scores.iter().all(|own| own.what != score.what) {
                self.is_for_earlier_work |= is_open;
                self.scores.push(score);
            }
        }
    }

    /// Adds another row's decision on the same work. Returns whether the two agree.
    pub fn join(&mut self, other: Decision) -> bool {
        let mut agree = self.mark.zip(other.mark).is_none_or(|(a, b)| a == b);
        self.mark = self.mark.or(other.mark);
        if !self.comment.contains(&other.comment) {
            self.comment = format!("{} {}", self.comment, other.comment).trim().into();
        }
        for score in other.scores {
            match self.scores.iter().find(|own| own.what == score.what) {
                Some(own) => agree &= *own == score,
                None => self.scores.push(score),
            }
        }
        agree
    }
}
