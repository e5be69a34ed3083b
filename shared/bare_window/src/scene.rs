//! The state as text and back, for scenes and tests. It is plumbing: you can skip this file.

use kit::Scene;

use crate::game::Game;

impl Scene for Game {}
