//! `marks-record.json`: all that marking has found for one assignment, as plain data.
//!
//! Every output is made from this record and the teacher's [decisions](crate::decision), so a
//! later run needs only the work that is new.

mod judged;
mod written;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::diff::Diff;
use crate::download::Owner;
use crate::score::figure;

pub use judged::{digest_of, judge};
pub use written::{Cells, Table, Written};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Record {
    /// The version of this format.
    pub version: u32,
    /// The name of the step, the challenge or the topic.
    pub subject: String,
    /// There is none until the first run.
    pub settings: Option<Settings>,
    pub has_class_list: bool,
    /// Whether the teacher had typed anything in the sheet of decisions.
    pub has_decisions: bool,
    pub submissions: Vec<Handin>,
    /// Every share of the full mark that has been put into an upload, by the student's ID.
    pub uploaded: BTreeMap<String, Vec<f64>>,
    /// What the outputs held when they were written. A run adds its own before it writes them, and
    /// removes the others afterwards. So a run that is cut short leaves nothing unaccounted for.
    pub written: Vec<Written>,
}

/// How work is marked. All the marks in one record were made in the same way.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// A digest of the checks.
    pub checks: u32,
    /// If unseen boards are played: a digest of the teacher's solution, or 0 for our answer.
    pub unseen: Option<u32>,
    /// The parts and their weights, in words.
    pub parts: String,
    pub out_of: Option<f64>,
    /// What the gradebook's column is out of.
    pub upload_out_of: Option<f64>,
}

/// All that one student or group handed in.
#[derive(Default, Serialize, Deserialize)]
pub struct Handin {
    pub owner: Owner,
    /// The ID on the class list, for a row that was read from marks without a record.
    pub listed_id: String,
    pub projects: Vec<Project>,
    pub history: History,
}

/// What came before a submission.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct History {
    /// Whether `--update` added it, for someone who had handed in nothing.
    pub was_added: bool,
    pub is_resubmission: bool,
    /// The share of the full mark that the work before it earned.
    pub earlier_share: Option<f64>,
    /// The digests of the work that `--update` has replaced.
    pub replaced: Vec<u32>,
}

/// The result for one project.
#[derive(Default, Serialize, Deserialize)]
pub struct Project {
    /// Where it is within the submission, if that holds more than one project.
    pub place: String,
    /// A digest of its files. Marks without a record have none.
    pub digest: Option<u32>,
    /// As the `status` column shows it.
    pub status: String,
    /// "failed, 30 of 32".
    pub summary: String,
    /// Whether there was code to judge.
    pub was_marked: bool,
    pub is_right: bool,
    /// By the rule's name.
    pub rules: BTreeMap<String, Ruling>,
    /// Whether every unseen board was right, if they were played.
    pub passed_unseen: Option<bool>,
    /// Of the full mark, from 0 to 1, before any decision of the teacher's.
    #[serde(with = "exactly")]
    pub share: Option<f64>,
    pub notes: Vec<String>,
    /// A mark that has any is held back.
    pub doubts: Vec<String>,
    pub likeness: Likeness,
    /// The student's feedback, after its heading and its mark.
    pub feedback: String,
    /// The same, out of the gradebook's maximum, if that is another.
    pub upload_feedback: Option<String>,
    pub has_compile_error: bool,
    pub changes: Vec<Diff>,
}

/// What became of one rule.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Ruling {
    Holds,
    Fails,
    /// The game does not understand the scene, for this reason.
    Unwired(String),
    NotRun,
}

/// Whose code a project's is.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Likeness {
    #[default]
    Unknown,
    StartingCode,
    OurAnswer,
    /// Copies have the same fingerprint.
    Fingerprint(u64),
}

impl Record {
    pub fn new(subject: &str) -> Record {
        Record {
            version: VERSION,
            subject: subject.to_owned(),
            settings: None,
            has_decisions: false,
            has_class_list: false,
            submissions: Vec::new(),
            uploaded: BTreeMap::new(),
            written: Vec::new(),
        }
    }

    /// What the marks were out of when they were last written.
    pub fn out_of(&self) -> Option<f64> {
        self.written.last()?.marks.out_of
    }

    /// `path` is where the bytes came from.
    pub fn parse(bytes: &[u8], path: &Path) -> Result<Record> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let path = path.display();
        let damaged = || {
            format!(
                "{path} is damaged, or is not a file that grade wrote, so nothing was changed. \
                 Put back a copy of it, or give another --csv"
            )
        };
        let Versioned { version } = serde_json::from_slice(bytes).with_context(damaged)?;
        ensure!(
            version <= VERSION,
            "{path} is from a newer version of the course. Mark with that version"
        );
        serde_json::from_slice(bytes).with_context(damaged)
    }
}

impl Settings {
    /// How `self` differs from the way in which the earlier marks were made, if it does.
    pub fn difference(&self, earlier: &Settings) -> Option<String> {
        let maximum = |out_of: Option<f64>| out_of.map_or("no maximum".into(), figure);
        Some(if self.checks != earlier.checks {
            "other checks (see --checks)".into()
        } else if self.unseen != earlier.unseen {
            "other unseen boards (see --from and --no-unseen)".into()
        } else if self.parts != earlier.parts {
            "other weights (see --weight)".into()
        } else if self.out_of != earlier.out_of {
            format!("another --out-of ({})", maximum(earlier.out_of))
        } else if self.upload_out_of != earlier.upload_out_of {
            format!("another gradebook ({})", maximum(earlier.upload_out_of))
        } else {
            return None;
        })
    }
}

impl Handin {
    /// The school's number for its owner, which may be empty.
    pub fn id(&self) -> &str {
        self.owner.id.as_ref().map_or(&self.listed_id, |(_, id)| id)
    }

    /// A digest of all its projects.
    pub fn digest(&self) -> Option<u32> {
        let digests = self.projects.iter().map(|project| project.digest);
        digests.collect::<Option<Vec<u32>>>().map(joint_digest)
    }
}

impl Project {
    /// How many rules hold.
    pub fn passed(&self) -> usize {
        let rulings = self.rules.values();
        rulings.filter(|ruling| **ruling == Ruling::Holds).count()
    }
}

/// Stores a number as text. serde_json may read a long number back a little changed, and that can
/// be enough to round a mark the other way.
mod exactly {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(number: &Option<f64>, to: S) -> Result<S::Ok, S::Error> {
        number.map(|number| number.to_string()).serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<f64>, D::Error> {
        let text = Option::<String>::deserialize(from)?;
        let number = text.map(|text| text.parse()).transpose();
        number.map_err(D::Error::custom)
    }
}

/// A checksum of some pieces of text, which is the same on every system and in every version.
pub fn digest<B: AsRef<[u8]>>(pieces: impl IntoIterator<Item = B>) -> u32 {
    let mut checksum = flate2::Crc::new();
    for piece in pieces {
        checksum.update(piece.as_ref());
        checksum.update(&[0]);
    }
    checksum.sum()
}

/// The digest of a submission, from those of its projects.
pub fn joint_digest(mut digests: Vec<u32>) -> u32 {
    digests.sort();
    digest(digests.into_iter().map(u32::to_le_bytes))
}
