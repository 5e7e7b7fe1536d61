//! The user's machine: folders, files, settings and the terminal.

mod assets;
mod best;
mod content;
#[cfg(feature = "online")]
mod ending;
mod feats;
mod folders;
mod input;
pub mod interrupt;
mod keys;
mod lookout;
mod output;
mod settings;
mod tape;
pub mod terminal;

pub use assets::{Shelves, warn_of_unlisted};
pub use best::Best;
pub use content::{Loaded, load};
#[cfg(feature = "online")]
pub use ending::conclude;
pub use feats::Feats;
pub use folders::Folders;
pub use input::{open, open_seekable, read, read_soundfont};
pub use keys::Keys;
pub use lookout::Lookout;
pub use output::{Output, numbered};
pub use settings::Settings;
pub use tape::Tape;
