//! What a `Program` runs in: a process, or a web page.

#[cfg(target_arch = "wasm32")]
mod page;
#[cfg(not(target_arch = "wasm32"))]
mod process;

#[cfg(target_arch = "wasm32")]
pub use page::{Runtime, run};
#[cfg(not(target_arch = "wasm32"))]
pub use process::{Runtime, run};
