//! What the outputs held when they were written, so that a later run can tell what a teacher typed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::download::System;

/// What a run put in the places where a teacher might type.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Written {
    pub marks: Table,
    pub uploads: BTreeMap<System, Table>,
    /// A digest of each file of feedback, by its name.
    pub feedback: BTreeMap<String, u32>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub out_of: Option<f64>,
    /// In the marks, by the key, or by the name if there is none. In an upload, by the ID.
    pub rows: BTreeMap<String, Cells>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Cells {
    pub name: String,
    pub mark: String,
    /// An upload's comment. In the marks, the notes and any columns that the teacher has added.
    pub text: String,
}
