//! A whole file of rules 2: a menu with its worlds and its ending, or one level.

use dacapo_sim::{ContentError, Game, Invalid, Source};

use super::menu;
use super::reader::Reader;
use crate::content::{ENDING_LINES_MAX, Galaxy};
use crate::files::built_in;
use crate::state::Orbit2;
use crate::things::Menu;
use crate::tuning::Tuning;

#[derive(Clone, Copy)]
enum Keyword {
    Shared(menu::Keyword),
    World,
    Ending,
}

/// A user's menu with its levels, if the name ends in `.menu`; or else one level.
pub fn file(source: &mut Source<'_>) -> Result<Galaxy, ContentError> {
    let (bytes, stem) = (source.bytes(), source.stem());
    let mut reader = Reader::new(source, &Orbit2::ABOUT)?;
    reader.asset_list(built_in("worlds.list"))?;
    let mut galaxy = Galaxy {
        courses: Vec::new(),
        menu: Menu::default(),
        ending: Vec::new(),
        library: Default::default(),
        tuning: Tuning::default(),
    };
    if reader.is_menu() {
        read_menu(&mut reader, bytes, &mut galaxy)?;
    } else {
        galaxy.courses.push(reader.course(bytes, stem, "")?);
    }
    Ok(Galaxy { library: reader.library, ..galaxy })
}

fn read_menu(
    reader: &mut Reader<'_, '_>,
    bytes: &[u8],
    galaxy: &mut Galaxy,
) -> Result<(), ContentError> {
    let Galaxy { courses, menu, ending, .. } = galaxy;
    let shared = menu::KEYWORDS.map(|(name, keyword)| (name, Keyword::Shared(keyword)));
    let keywords =
        [&shared[..], &[("WORLD", Keyword::World), ("ENDING", Keyword::Ending)]].concat();
    let mut world = String::new();
    reader.each_row(bytes, |reader, row| {
        let first = row.field("a keyword")?;
        match first.keyword(&keywords)? {
            Keyword::Shared(keyword) => {
                reader.menu_row(keyword, row, menu, |reader, bytes, name| {
                    reader.course(bytes, name, &world).map(|course| courses.push(course))
                })?;
            }
            Keyword::World => world = row.words("a name")?.text().into(),
            Keyword::Ending if ending.len() == ENDING_LINES_MAX => {
                return Err(first.error(format!("an ending has at most {ENDING_LINES_MAX} lines")));
            }
            Keyword::Ending => ending.push(row.words("some words")?.text().into()),
        }
        Ok(())
    })?;
    Ok(Invalid::when(courses.is_empty(), "the menu has no LEVEL row")?)
}

/// The three built-in worlds.
impl Default for Galaxy {
    fn default() -> Self {
        file(&mut Source::new("worlds.menu", built_in("worlds.menu")))
            .expect("the built-in files are valid")
    }
}
