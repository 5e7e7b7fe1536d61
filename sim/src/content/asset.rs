//! Assets: files that are shown or played, and that the rules never read.

use alloc::string::String;

use crate::state::{self, State};

/// The name and hash of such a file. Content holds this in place of the file, so a replay stays
/// small, and verifies without it.
#[derive(State, Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Asset {
    name: String,
    hash: u64,
}

/// A file that is part of a game's program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BuiltIn {
    /// Its name, with its ending.
    pub name: &'static str,
    /// What is in it.
    pub bytes: &'static [u8],
}

impl Asset {
    /// The file with this name and these bytes.
    pub fn new(name: &str, bytes: &[u8]) -> Self {
        Self { name: name.into(), hash: state::hash(bytes) }
    }

    /// Its path from the folder of the content, with `/` between folders.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The XXH3-64 of its bytes.
    pub fn hash(&self) -> u64 {
        self.hash
    }
}

impl BuiltIn {
    /// A file, whose bytes usually come from `include_bytes!`.
    pub const fn new(name: &'static str, bytes: &'static [u8]) -> Self {
        Self { name, bytes }
    }

    /// Its name and hash. This reads all of its bytes, so keep the result.
    pub fn asset(&self) -> Asset {
        Asset::new(self.name, self.bytes)
    }

    /// Its name without its ending.
    pub fn stem(&self) -> &'static str {
        stem(self.name)
    }
}

pub(crate) fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
