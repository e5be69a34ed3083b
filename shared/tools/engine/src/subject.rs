//! What an assignment or a started project is about: a step, a challenge, or a topic of exercises.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use checker::Profile;
use checker::check::Check;

use crate::challenge::Challenge;
use crate::exercise::{self, Topic};
use crate::game::Game;
use crate::names;
use crate::repo::Repo;
use crate::step::Step;
use crate::task::{Task, checks, game_of};

#[derive(Clone)]
pub enum Subject {
    Step(Step),
    Challenge(Arc<Challenge>),
    /// This can be marked, but has no project to start.
    Topic(Arc<Topic>),
}

impl From<Step> for Subject {
    fn from(step: Step) -> Subject {
        Subject::Step(step)
    }
}

impl From<Challenge> for Subject {
    fn from(challenge: Challenge) -> Subject {
        Subject::Challenge(challenge.into())
    }
}

impl Subject {
    /// A mistyped name gets the nearest real one.
    pub fn named(repo: &Repo, name: &str) -> Result<Subject> {
        let no_step = match Step::named(repo, name) {
            Ok(step) => return Ok(step.into()),
            Err(error) => error,
        };
        ensure!(
            !Topic::exists(repo, name),
            "`{name}` is a topic of exercises. Type `cargo course practise {name}`"
        );
        let challenges = Challenge::names(repo);
        if challenges.iter().any(|it| it == name) {
            return Ok(Challenge::load(repo, name)?.into());
        }
        let steps = Step::all(repo).into_iter().map(Step::name);
        match names::nearest(name, steps.chain(challenges.clone())) {
            Some(near) if challenges.contains(&near) => {
                Err(names::unknown("challenge", name, challenges))
            }
            _ => Err(no_step),
        }
    }

    pub fn name(&self) -> String {
        match self {
            Subject::Step(step) => step.name(),
            Subject::Challenge(challenge) => challenge.name.clone(),
            Subject::Topic(topic) => topic.name.clone(),
        }
    }

    /// Its name in the record of what is [`done`](crate::done).
    pub fn id(&self) -> String {
        match self {
            Subject::Step(step) => format!("step/{}", step.name()),
            Subject::Challenge(challenge) => challenge.id(),
            Subject::Topic(topic) => format!("topic/{}", topic.name),
        }
    }

    pub fn step(&self) -> Option<Step> {
        match self {
            Subject::Step(step) => Some(*step),
            _ => None,
        }
    }

    /// For something that only a step has, which `what` names for the error.
    pub fn step_for(&self, what: &str) -> Result<Step> {
        self.step()
            .with_context(|| format!("a challenge has no {what}"))
    }

    /// The error says why there is none.
    pub fn next_step(&self) -> Result<Step> {
        self.step_for("next step")?.next().context(
            "this is the game's last step. `cargo course list challenges` has more to try, and \
             `cargo course learn --new` begins another game",
        )
    }

    /// There is none for a challenge that begins from the starter game.
    pub fn game(&self) -> Option<Game> {
        match self {
            Subject::Step(step) => step.game,
            Subject::Challenge(challenge) => challenge.game,
            Subject::Topic(_) => None,
        }
    }

    pub fn profile(&self) -> Profile {
        self.game().map(Game::profile).unwrap_or_default()
    }

    /// "GAME, step 4: TITLE", or "GAME challenge: TITLE".
    pub fn title(&self) -> String {
        let game = self.game().map_or("New game", Game::title);
        match self {
            Subject::Step(step) => {
                let title = step.game.map_or("", |it| it.step_title(step.number));
                format!("{game}, step {}: {title}", step.number)
            }
            Subject::Challenge(it) => format!("{game} challenge: {}", it.description.title),
            Subject::Topic(topic) => format!("Exercises: {}", topic.title),
        }
    }

    /// Its page within `book/src`, with any anchor.
    pub fn page(&self) -> (String, Option<String>) {
        match self {
            Subject::Step(step) => (step.chapter(), None),
            Subject::Challenge(it) => (it.page(), Some(it.name.clone())),
            Subject::Topic(topic) => (exercise::page(&topic.name), None),
        }
    }

    pub fn task(&self, repo: &Repo) -> Result<Task> {
        match self {
            Subject::Step(step) => {
                game_of(*step)?;
                Task::load(repo, *step)
            }
            Subject::Challenge(challenge) => Ok(challenge.task()),
            Subject::Topic(_) => Ok(Task {
                judge: vec![
                    "The code is clear, and uses the Rust that each exercise is about.".into(),
                ],
                ..Task::default()
            }),
        }
    }

    /// Our checks for it.
    pub fn checks(&self, repo: &Repo) -> Result<Vec<Check>> {
        match self {
            Subject::Step(step) => checks::ours(repo, *step),
            Subject::Challenge(challenge) => challenge.checks(repo),
            Subject::Topic(topic) => Ok(topic.checks()),
        }
    }
}
