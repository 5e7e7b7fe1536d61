//! The replay file. `docs/replay-format.md` is its specification.

mod framing;
mod header;
mod info;
pub mod limits;
mod packing;
mod payload;
mod reader;
mod turns;
mod writer;

pub use framing::{FORMAT_VERSION, is_replay};
pub(crate) use header::actions_of;
pub use header::{ContentHash, Header};
pub use info::Info;
pub use payload::{End, Entry, IndexEntry, Keyframe, Packed, Record, Summary};
pub use reader::{Place, Reader};
pub use writer::Writer;
