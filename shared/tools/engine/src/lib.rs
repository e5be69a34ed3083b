//! Builds a learner's project, gives its verdict, and changes it safely. It prints nothing: the
//! terminal, the playground and marking only present what it returns.
//!
//! ```text
//! files -> build -> program -> rules, its own tests, unseen boards -> Verdict
//! ```
//!
//! | to | see |
//! | --- | --- |
//! | judge some work | [`verdict`], with a [`build::Builder`] and [`unseen`] boards |
//! | do that for the project that a learner has open | [`lesson`] |
//! | make a project, move it on, or replace its code | [`project`] |
//! | read the course | [`repo`], [`game`], [`step`], [`task`], [`challenge`], [`exercise`], [`assignment`], [`checkpoint`], [`scene`] |
//! | judge an exercise, in a learner's own folder | [`practice`] |
//! | compare two versions of a program | [`code`] |
//! | run Cargo, and read what the compiler says | [`cargo`], [`diagnostic`] |

pub mod assignment;
pub mod browser_tools;
pub mod build;
pub mod cargo;
pub mod challenge;
pub mod checkpoint;
pub mod code;
pub mod diagnostic;
pub mod done;
pub mod exercise;
pub mod folder;
pub mod game;
pub mod hash;
pub mod html;
pub mod lesson;
pub mod names;
pub mod own_tests;
pub mod page;
pub mod practice;
pub mod process;
pub mod project;
pub mod repo;
pub mod scene;
pub mod starter;
pub mod step;
pub mod subject;
pub mod task;
pub mod unseen;
pub mod verdict;

pub use checker::jobs;

#[cfg(test)]
mod tests;
