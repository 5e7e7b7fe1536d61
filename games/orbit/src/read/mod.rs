//! Reads levels, the menu and asset lists. `docs/orbit.md` describes them.

mod assets;
mod level;
mod menu;
mod reader;

use dacapo_sim::{ContentError, Source};
use reader::{Reader, built_in};

use crate::content::Universe;

/// A user's menu with its levels, if the name ends in `.menu`; or else one level.
pub fn file(source: &mut Source<'_>) -> Result<Universe, ContentError> {
    let (bytes, stem) = (source.bytes(), source.stem());
    let is_menu = source.name().to_lowercase().ends_with(".menu");
    let mut reader = Reader::new(source)?;
    if is_menu { reader.menu(bytes) } else { reader.level(bytes, stem) }?;
    Ok(reader.universe)
}

/// The built-in menu, and its levels.
impl Default for Universe {
    fn default() -> Self {
        file(&mut Source::new("home.menu", built_in("home.menu")))
            .expect("the built-in files are valid")
    }
}
