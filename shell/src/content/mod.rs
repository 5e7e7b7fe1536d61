//! From a player's files to a run at tick 0, and to the pictures and sounds that it needs.

mod assets;
mod host;
mod load;
mod paths;
mod sounds;
mod sprites;
mod watcher;

pub use assets::{AssetList, Assets, Graphics};
pub use load::{Loaded, RulesFrom, load, load_built_in};
pub use paths::AssetPaths;
pub use sounds::{ListedSamples, Sounds, read_soundfont};
pub use watcher::FileWatcher;
