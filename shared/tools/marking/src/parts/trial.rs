//! How one version of a program does on every check and every unseen board.

use anyhow::Result;
use checker::judge::{self, Outcome, Ruling};
use engine::assignment::Assignment;
use engine::build::rustc::Compiler;
use engine::folder::Files;
use engine::unseen::{BoardResult, Unseen};
use engine::verdict::Verdict;

#[derive(Clone)]
pub struct Trial {
    pub outcomes: Vec<Outcome>,
    /// It is empty if none was played, as when the game had to be stopped.
    boards: Vec<BoardResult>,
    pub is_right: bool,
}

/// How many of some checks or boards a game gets right.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub right: usize,
    pub of: usize,
}

impl Tally {
    /// With nothing to get wrong, this is 1.
    pub fn share(self) -> f64 {
        match self.of {
            0 => 1.0,
            of => self.right as f64 / of as f64,
        }
    }
}

impl FromIterator<bool> for Tally {
    fn from_iter<I: IntoIterator<Item = bool>>(results: I) -> Tally {
        let mut tally = Tally::default();
        for is_right in results {
            tally.right += usize::from(is_right);
            tally.of += 1;
        }
        tally
    }
}

impl Trial {
    /// There is none if the code does not compile.
    pub fn of(
        code: &Files,
        compiler: &Compiler,
        assignment: &Assignment,
        unseen: Option<&Unseen>,
    ) -> Result<Option<Trial>> {
        let Some(program) = compiler.build(code)?.program else {
            return Ok(None);
        };
        let profile = assignment.subject.profile();
        let rulings = judge::all(program.path(), &assignment.checks, &profile)?;
        let mut is_right = rulings.iter().all(Ruling::holds);
        let outcomes: Vec<Outcome> = rulings.into_iter().map(|it| it.outcome).collect();
        let mut boards = Vec::new();
        if let Some(unseen) = unseen.filter(|_| !outcomes.iter().any(Outcome::is_runaway)) {
            boards = unseen.results(program.path())?;
            if is_right && boards.iter().any(|board| !board.holds) {
                is_right = unseen.first_failure(program.path())?.is_none();
            }
        }
        Ok(Some(Trial {
            outcomes,
            boards,
            is_right,
        }))
    }

    /// For a game that had to be stopped. It plays no boards, so its verdict says all that there is.
    pub fn of_runaway(verdict: &Verdict) -> Option<Trial> {
        let outcomes = verdict.rulings.iter().map(|it| it.outcome.clone());
        let outcomes: Vec<Outcome> = outcomes.collect();
        outcomes.iter().any(Outcome::is_runaway).then_some(Trial {
            outcomes,
            boards: Vec::new(),
            is_right: false,
        })
    }

    pub fn holds(&self, check: usize) -> bool {
        self.outcomes[check].holds()
    }

    fn holds_on_board(&self, board: usize) -> bool {
        self.boards.get(board).is_some_and(|board| board.holds)
    }

    /// How it does on the boards that need the work: those that `before` gets wrong, and that
    /// `after`, if there is one, gets right.
    pub fn on_boards(&self, before: &Trial, after: Option<&Trial>) -> Tally {
        let needs_the_work = |&board: &usize| {
            !before.holds_on_board(board) && after.is_none_or(|it| it.holds_on_board(board))
        };
        let boards = (0..self.boards.len()).filter(needs_the_work);
        boards.map(|board| self.holds_on_board(board)).collect()
    }

    /// Whether it passes a check, and fails most of the boards that are altered copies of it.
    pub fn passes_by_rote(&self, check: usize) -> bool {
        let copies = self.boards.iter().filter(|it| it.made_from == Some(check));
        self.holds(check) && Tally::from_iter(copies.map(|it| it.holds)).share() < 0.5
    }
}
