//! Content, which the rules read and never write: its files, its text formats and its assets.

mod asset;
pub mod host;
mod source;
pub mod text;
pub mod tuning;

pub use asset::{Asset, BuiltIn};
pub use source::{ContentError, Fact, Invalid, Source, Written};
