//! Reads levels, menus and asset lists. `docs/orbit.md` describes them. The hashes of rules 1 depend on
//! `assets`, `level`, `menu` and `reader`.

mod assets;
pub mod course;
pub mod galaxy;
pub mod level;
pub mod menu;
pub mod reader;
mod settings;
