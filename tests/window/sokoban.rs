//! Sokoban in a real window.
