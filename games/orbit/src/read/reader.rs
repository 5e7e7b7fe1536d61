//! `Reader`: what the readers of levels, menus and asset lists share.

use std::collections::BTreeMap;
use std::fmt::Display;

use dacapo_sim::picture::{Crop, Size, Sprite};
use dacapo_sim::text::{Field, Row, Text, TextError};
use dacapo_sim::{About, Asset, ContentError, Source, Vec2};

use crate::files::built_in;
use crate::things::{Library, PLACE, RADIUS, ROWS_MAX, Thing};

const BYTES_MAX: usize = 1 << 20;
const ERRORS_MAX: usize = 100;
const SHEETS_MAX: usize = 100;
pub const SIDE_MAX: u16 = 4096;

/// A file that is being read, and what it has registered so far.
pub struct Reader<'a, 'b> {
    pub source: &'a mut Source<'b>,
    pub library: Library,
    /// Each image that has been named.
    pub sheets: BTreeMap<String, Sheet>,
    /// What warnings begin with, in a file that another has named.
    pub within: String,
}

#[derive(Clone)]
pub struct Sheet {
    pub asset: Asset,
    /// As it is shown, if that is known.
    pub size: Option<Size>,
    /// A crop may also be measured on a photo that still lies on its side.
    pub stored_size: Option<Size>,
}

/// An x and a y.
pub fn place(row: &mut Row<'_>) -> Result<Vec2, TextError> {
    Ok(Vec2::new(row.field("an x")?.number(PLACE)?, row.field("a y")?.number(PLACE)?))
}

pub fn path(field: Field<'_>) -> String {
    field.text().replace('\\', "/").trim_start_matches("./").into()
}

impl<'a, 'b> Reader<'a, 'b> {
    /// A reader that knows the built-in files of a game, and all that `assets.list` registers.
    pub fn new(source: &'a mut Source<'b>, about: &About) -> Result<Self, ContentError> {
        source.set_built_in(about);
        let library = Library::default();
        let mut reader = Self { source, library, sheets: BTreeMap::new(), within: String::new() };
        reader.asset_list(built_in("assets.list")).map(|()| reader)
    }

    /// Whether the user's file is a menu, and not a level.
    pub fn is_menu(&self) -> bool {
        self.source.name().to_lowercase().ends_with(".menu")
    }

    /// Reads another file that the rest of a row names.
    pub fn include(
        &mut self,
        row: &mut Row<'_>,
        read: impl FnOnce(&mut Self, &[u8], &str) -> Result<(), ContentError>,
    ) -> Result<(), TextError> {
        let field = row.words("a file")?;
        let name = path(field);
        let bytes =
            self.source.file(&name).map_err(|error| field.error(format!("{name}: {error}")))?;
        let outer = std::mem::replace(&mut self.within, format!("{name}: "));
        let result = read(self, &bytes, &name);
        self.within = outer;
        result.map_err(|error| field.error(error.in_file(&name).to_string().replace('\n', "; ")))
    }

    pub fn warn(&mut self, warning: impl Display) {
        self.source.warn(format!("{}{warning}", self.within));
    }

    /// Reads every row, and returns every mistake.
    pub fn each_row(
        &mut self,
        bytes: &[u8],
        mut read: impl FnMut(&mut Self, &mut Row<'_>) -> Result<(), TextError>,
    ) -> Result<(), ContentError> {
        if bytes.len() > BYTES_MAX {
            return Err(ContentError::Whole(format!(
                "it has {} bytes, and the limit is 1 MiB",
                bytes.len()
            )));
        }
        let text = Text::decode(bytes);
        if let Some(row) = text.rows().nth(ROWS_MAX) {
            return Err(row.error(format!("a file has at most {ROWS_MAX} rows")).into());
        }
        let errors = text
            .rows_after_rules()
            .filter_map(|mut row| read(self, &mut row).and_then(|()| row.finish()).err());
        let errors: Vec<_> = errors.take(ERRORS_MAX).collect();
        if errors.is_empty() { Ok(()) } else { Err(ContentError::Text(errors)) }
    }

    /// An image, a crop, a radius and a position.
    pub fn thing(&mut self, row: &mut Row<'_>) -> Result<Thing, TextError> {
        let sprite = self.sprite(row)?.0;
        let radius = row.field("a radius")?.number(RADIUS)?;
        let position = place(row)?;
        Ok(Thing { sprite, radius, position, animation: String::new() })
    }

    /// An image and a crop. It returns the size of the whole sheet too, if that is known.
    pub fn sprite(&mut self, row: &mut Row<'_>) -> Result<(Sprite, Option<Size>), TextError> {
        let image = row.field("an image")?;
        let Sheet { asset: sheet, size, stored_size } = self.sheet(image)?;
        let mut pixels = |what, least| row.field(what)?.number(least..=SIDE_MAX);
        let (x, y) = (pixels("the crop's x", 0)?, pixels("the crop's y", 0)?);
        let crop = Crop {
            x,
            y,
            width: pixels("the crop's width", 1)?,
            height: pixels("the crop's height", 1)?,
        };
        let fits = |size: &Size| x + crop.width <= size.width && y + crop.height <= size.height;
        match (size, size.into_iter().chain(stored_size).find(fits)) {
            (Some(Size { width, height }), None) => Err(image
                .error(format!("the crop goes beyond the image, which is {width} by {height}"))),
            (_, size) => Ok((Sprite { sheet, crop }, size)),
        }
    }

    /// A crop of a built-in image, for a row that names none.
    pub fn own_sprite(name: &str, side: u16) -> Sprite {
        let crop = Crop { x: 0, y: 0, width: side, height: side };
        Sprite { sheet: Asset::new(name, built_in(name)), crop }
    }

    pub fn sheet(&mut self, field: Field<'_>) -> Result<Sheet, TextError> {
        let name = &*path(field);
        if let Some(known) = self.sheets.get(name) {
            return Ok(known.clone());
        } else if name.parse::<dacapo_sim::Fx>().is_ok() {
            return Err(field.unexpected());
        } else if self.sheets.len() == SHEETS_MAX {
            return Err(field.error(format!("a level has at most {SHEETS_MAX} images")));
        }
        let sheet = match self.source.file(name) {
            Ok(bytes) => {
                let size = self.source.measure(&bytes).transpose();
                Sheet {
                    asset: Asset::new(name, &bytes),
                    size: size.map_err(|error| field.error(format!("{name}: {error}")))?,
                    stored_size: self.source.measure_as_stored(&bytes),
                }
            }
            Err(error) => {
                self.warn(field.error(format!("{name} is shown as a placeholder: {error}")));
                Sheet { asset: Asset::new(name, &[]), size: None, stored_size: None }
            }
        };
        self.sheets.insert(name.into(), sheet.clone());
        Ok(sheet)
    }
}
