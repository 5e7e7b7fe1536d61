//! The user's disk: reading files, writing them without losing one, and the storage of the screens.

mod input;
mod output;
mod storage;

#[cfg(feature = "rooms")]
pub use input::read;
pub use input::{open, open_seekable};
pub use output::{Output, numbered};
pub use storage::{Disk, new_replay, user_folders};
