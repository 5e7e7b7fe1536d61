//! The files that are built into the game.

use dacapo_sim::{Asset, BuiltIn};

macro_rules! files {
    ($($name:literal),*) => {
        &[$(BuiltIn::new($name, include_bytes!(concat!("../assets/", $name)))),*]
    };
}

/// The arenas, which a command can name.
pub const MAPS: &[BuiltIn] = files!["harbour.tmx", "meadow.tmx", "yard.tmx"];

/// All else. A user's map can name these too.
#[rustfmt::skip]
pub const ALL: &[BuiltIn] = files![
    "tiles.tsx", "tiles.png", "fighters.png", "props.png", "logo.png", "font.png",
    "harbour-sky.png", "harbour-clouds.png", "harbour-coast.png",
    "meadow-sky.png", "meadow-clouds.png", "meadow-hills.png",
    "yard-sky.png", "yard-clouds.png", "yard-city.png", "yard-crane.png",
    "jump.wav", "land.wav", "swish.wav", "punch.wav", "grab.wav", "knock.wav",
    "clang.wav", "boing.wav", "splash.wav", "bell.wav", "cheer.wav"
];

/// This hashes the file, so keep the result.
pub fn asset(name: &str) -> Asset {
    ALL.iter().find(|file| file.name == name).expect("the file is in the list").asset()
}
