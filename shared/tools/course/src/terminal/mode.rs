//! What the keys mean at the moment: our actions, the answer to a question, or nothing.

pub enum Mode {
    Keys,
    Asking(Question),
    /// Something other than our keys is being typed.
    Ignoring,
}

pub struct Question {
    pub text: String,
    /// The label of the answer that goes ahead.
    pub yes: &'static str,
    pub action: Action,
    pub is_yes_chosen: bool,
}

/// Something that changes the project, and so may need a question first.
#[derive(Clone, Copy)]
pub enum Action {
    /// To our code at this checkpoint, or else for the whole step.
    CatchUp(Option<usize>),
    /// An exercise gets its starting text again.
    Reset,
    GoOn,
    Undo,
    Confirm(usize),
}
