//! The state as text and back, for scenes and tests. Paste its changes: you need not study them.

use kit::Scene;

use crate::game::Game;

impl Scene for Game {}
