//! The platform layer: the same functions for a desktop and for a browser.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod focus;
#[cfg(not(target_arch = "wasm32"))]
mod heartbeat;
#[cfg(not(target_arch = "wasm32"))]
mod screenshot;
#[cfg(not(target_arch = "wasm32"))]
mod silence;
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
pub(crate) use {desktop::*, heartbeat::*, screenshot::*, silence::*};
