//! Tetris in a real window.
