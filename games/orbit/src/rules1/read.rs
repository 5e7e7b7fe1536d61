//! Reads the levels and menus of rules 1.

use dacapo_sim::text::{Field, TextError};
use dacapo_sim::{ContentError, Game, Invalid, Source};

use crate::files::built_in;
use crate::read::level::{self, Draft};
use crate::read::reader::Reader;
use crate::read::{course, menu};
use crate::rules1::content::{Tuning, Universe};
use crate::rules1::state::Orbit;
use crate::things::{Level, Library, Menu};

/// A user's menu with its levels, if the name ends in `.menu`; or else one level.
pub fn file(source: &mut Source<'_>) -> Result<Universe, ContentError> {
    let (bytes, stem) = (source.bytes(), source.stem());
    let mut reader = Reader::new(source, &Orbit::ABOUT)?;
    let mut menu = Menu::default();
    let mut levels = Vec::new();
    if reader.is_menu() {
        reader.each_row(bytes, |reader, row| {
            let keyword = row.field("a keyword")?.keyword(&menu::KEYWORDS)?;
            reader.menu_row(keyword, row, &mut menu, |reader, bytes, name| {
                read_level(reader, bytes, name).map(|level| levels.push(level))
            })
        })?;
        Invalid::when(levels.is_empty(), "the menu has no LEVEL row")?;
    } else {
        levels.push(read_level(&mut reader, bytes, stem)?);
    }
    let Library { animations, sounds, tunes } = reader.library;
    Ok(Universe { levels, menu, animations, sounds, tunes, tuning: Tuning::default() })
}

fn read_level(
    reader: &mut Reader<'_, '_>,
    bytes: &[u8],
    title: &str,
) -> Result<Level, ContentError> {
    let keywords: Vec<_> = level::keywords().collect();
    let mut draft = Draft::default();
    reader.each_row(bytes, |reader, row| {
        let first = row.field("a keyword")?;
        let keyword = first.keyword(&keywords).map_err(|error| too_new(first).unwrap_or(error))?;
        reader.level_row((first, keyword), row, &mut draft, |_| false)
    })?;
    reader.finish_level(draft, title)
}

/// The error for a keyword that only rules 2 have.
fn too_new(first: Field<'_>) -> Option<TextError> {
    let (name, _) = course::KEYWORDS.iter().find(|(name, _)| first.is(name))?;
    Some(first.error(format!("{name} needs rules 2: begin the file with the row `rules 2`")))
}

/// The built-in menu, and its levels.
impl Default for Universe {
    fn default() -> Self {
        file(&mut Source::new("home.menu", built_in("home.menu")))
            .expect("the built-in files are valid")
    }
}
