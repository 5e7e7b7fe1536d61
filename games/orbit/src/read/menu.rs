//! The rows of the home screen.

use dacapo_sim::text::{Row, TextError};
use dacapo_sim::{ContentError, Feat, Invalid, Vec2};

use super::reader::Reader;
use crate::content::PLACE;

#[derive(Clone, Copy)]
enum Keyword {
    Sky,
    Heading,
    Level,
}

const KEYWORDS: [(&str, Keyword); 3] =
    [("SKY", Keyword::Sky), ("HEADING", Keyword::Heading), ("LEVEL", Keyword::Level)];

impl Reader<'_, '_> {
    pub(super) fn menu(&mut self, bytes: &[u8]) -> Result<(), ContentError> {
        self.each_row(bytes, Self::menu_row)?;
        Ok(Invalid::when(self.universe.levels.is_empty(), "the menu has no LEVEL row")?)
    }

    fn menu_row(&mut self, row: &mut Row<'_>) -> Result<(), TextError> {
        match row.field("a keyword")?.keyword(&KEYWORDS)? {
            Keyword::Sky => self.universe.menu.sky = Some(self.sprite(row)?.0),
            Keyword::Heading => {
                let place =
                    Vec2::new(row.field("an x")?.number(PLACE)?, row.field("a y")?.number(PLACE)?);
                let size = row.field("a size")?.number(8..=200)?;
                self.universe.menu.headings.push((
                    row.words("some words")?.text().into(),
                    place,
                    size,
                ));
            }
            Keyword::Level if self.universe.menu.buttons.len() == Feat::LEVELS_MAX => {
                return Err(row.error(format!("a menu has at most {} levels", Feat::LEVELS_MAX)));
            }
            Keyword::Level => {
                let button = self.thing(row)?;
                self.universe.menu.buttons.push(button);
                self.include(row, Self::level)?;
            }
        }
        Ok(())
    }
}
