//! All that the kit asks of the system that it runs on.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod focus;
#[cfg(not(target_arch = "wasm32"))]
mod hush;
#[cfg(not(target_arch = "wasm32"))]
mod screenshot;
#[cfg(target_arch = "wasm32")]
pub(crate) mod web;
#[cfg(windows)]
mod win32;

pub(crate) use focus::Focus;
#[cfg(target_arch = "wasm32")]
pub(crate) use web::*;
#[cfg(windows)]
pub(crate) use win32::*;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use {desktop::*, hush::*, screenshot::*};
