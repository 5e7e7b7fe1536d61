//! The rows of the home screen that both rules versions have.

use dacapo_sim::text::{Row, TextError};
use dacapo_sim::{ContentError, Feat};

use super::reader::{Reader, place};
use crate::things::Menu;

#[derive(Clone, Copy)]
pub enum Keyword {
    Sky,
    Heading,
    Level,
}

pub const KEYWORDS: [(&str, Keyword); 3] =
    [("SKY", Keyword::Sky), ("HEADING", Keyword::Heading), ("LEVEL", Keyword::Level)];

impl Reader<'_, '_> {
    /// The rest of a row that began with this keyword. `level` reads the file that it may name.
    pub fn menu_row(
        &mut self,
        keyword: Keyword,
        row: &mut Row<'_>,
        menu: &mut Menu,
        level: impl FnOnce(&mut Self, &[u8], &str) -> Result<(), ContentError>,
    ) -> Result<(), TextError> {
        match keyword {
            Keyword::Sky => menu.sky = Some(self.sprite(row)?.0),
            Keyword::Heading => {
                let place = place(row)?;
                let size = row.field("a size")?.number(8..=200)?;
                menu.headings.push((row.words("some words")?.text().into(), place, size));
            }
            Keyword::Level if menu.buttons.len() == Feat::LEVELS_MAX => {
                return Err(row.error(format!("a menu has at most {} levels", Feat::LEVELS_MAX)));
            }
            Keyword::Level => {
                menu.buttons.push(self.thing(row)?);
                self.include(row, level)?;
            }
        }
        Ok(())
    }
}
