//! All that the kit asks of the system that it runs on.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod focus;
#[cfg(not(target_arch = "wasm32"))]
mod hush;
#[cfg(target_arch = "wasm32")]
pub(crate) mod web;

pub(crate) use focus::Focus;
#[cfg(target_arch = "wasm32")]
pub(crate) use web::*;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use {desktop::*, hush::*};
