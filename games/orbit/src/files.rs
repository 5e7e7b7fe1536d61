//! The built-in files. Those of rules 1 never change, since its hashes depend on them.

use dacapo_sim::BuiltIn;

macro_rules! built_in {
    ($($name:literal)*) => { &[$(BuiltIn::new($name, include_bytes!(concat!("../assets/", $name)))),*] };
}

pub const RULES_1: &[BuiltIn] = built_in! {
    "assets.list" "home.menu" "player.png" "portal.png" "sky.jpg"
    "levels/1.level" "levels/2.level" "levels/3.level" "levels/4.level" "levels/5.level" "levels/6.level"
    "animations/Star.png" "animations/bug.png" "animations/explosion.png" "animations/flag.png"
    "planets/moon.png" "planets/meadow.png" "planets/dunes.png" "planets/ice.png" "planets/lava.png"
    "planets/gas.png" "planets/comet.png"
};

const ADDED: &[BuiltIn] = built_in! {
    "worlds.list" "worlds.menu"
    "worlds/1-1.level" "worlds/1-2.level" "worlds/1-3.level" "worlds/1-4.level" "worlds/1-5.level"
    "worlds/2-1.level" "worlds/2-2.level" "worlds/2-3.level" "worlds/2-4.level" "worlds/2-5.level"
    "worlds/3-1.level" "worlds/3-2.level" "worlds/3-3.level" "worlds/3-4.level" "worlds/3-5.level"
};

/// A file of rules 2 can still name all those of rules 1.
pub const RULES_2: &[BuiltIn] = &{
    let mut all = [RULES_1[0]; RULES_1.len() + ADDED.len()];
    let (old, added) = all.split_at_mut(RULES_1.len());
    old.copy_from_slice(RULES_1);
    added.copy_from_slice(ADDED);
    all
};

/// The bytes of a built-in file, or none if there is no such file.
pub fn built_in(name: &str) -> &'static [u8] {
    RULES_2.iter().find(|file| file.name == name).map_or(&[], |file| file.bytes)
}
