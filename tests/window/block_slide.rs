//! Block Slide in a real window.
