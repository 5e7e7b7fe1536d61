//! The elements and attributes of Tiled's XML that we read, and the values that each may have.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use dacapo_sim::fx;

use super::place::excerpt;
use super::values;
use crate::tiles::limits::{CELL_DISTANCE_MAX, DISTANCE_MAX, SIDE_MAX};
use Value::{Color, Flag, Ignored, Keyword, Name, Number, Only, Points, Text, Whole};

/// A name or a path is copied to each tile or sprite that has it.
const NAME_BYTES_MAX: usize = 255;

/// What an element may have.
pub struct Rule {
    pub attributes: &'static [&'static [(&'static str, Value)]],
    pub required: &'static [&'static str],
    /// The children of which it may have one each,
    pub single: &'static [&'static str],
    /// and those of which it may have many.
    pub repeated: &'static [&'static str],
}

/// What an attribute may be.
#[derive(Clone, Copy)]
pub enum Value {
    Text,
    /// Text that is short.
    Name,
    Flag,
    Color,
    Points,
    /// From the one to the other.
    Whole(i64, i64),
    Number(i32, i32),
    Keyword(&'static [&'static str]),
    /// Tiled has other values, which we do not support.
    Only(&'static [&'static str]),
    /// It means nothing outside the editor, or on an orthogonal map.
    Ignored,
}

/// Elements that mean nothing outside the editor.
pub const EDITOR_ONLY: &[&str] =
    &["editorsettings", "grid", "terraintypes", "transformations", "wangsets"];

const ID: Value = Whole(0, u32::MAX as i64);
const CELLS: Value = Whole(0, CELL_DISTANCE_MAX as i64);
const CELL_PLACE: Value = Whole(-CELL_DISTANCE_MAX as i64, CELL_DISTANCE_MAX as i64);
const PIXELS: Value = Whole(0, SIDE_MAX as i64);
const SIDE: Value = Whole(1, SIDE_MAX as i64);
const SHIFT: Value = Whole(-(SIDE_MAX as i64), SIDE_MAX as i64);
const DISTANCE: Value = Number(-DISTANCE_MAX, DISTANCE_MAX);
const LENGTH: Value = Number(0, DISTANCE_MAX);
const OPACITY: Value = Number(0, 1);
const PARALLAX: Value = Number(-1000, 1000);

const LAYERS: &[&str] = &["layer", "objectgroup", "imagelayer", "group"];
const CLASS: &[(&str, Value)] = &[("class", Name), ("type", Name)];
const VERSIONS: &[(&str, Value)] = &[("version", Ignored), ("tiledversion", Ignored)];

const MAP: &[(&str, Value)] = &[
    ("orientation", Only(&["orthogonal"])),
    ("renderorder", Keyword(&["right-down", "right-up", "left-down", "left-up"])),
    ("width", CELLS),
    ("height", CELLS),
    ("tilewidth", SIDE),
    ("tileheight", SIDE),
    ("infinite", Flag),
    ("backgroundcolor", Color),
    ("parallaxoriginx", DISTANCE),
    ("parallaxoriginy", DISTANCE),
    ("compressionlevel", Ignored),
    ("hexsidelength", Ignored),
    ("nextlayerid", Ignored),
    ("nextobjectid", Ignored),
    ("skewx", Ignored),
    ("skewy", Ignored),
    ("staggeraxis", Ignored),
    ("staggerindex", Ignored),
];

#[rustfmt::skip]
const ALIGNMENTS: &[&str] = &[
    "unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom",
    "bottomright",
];

const TILESET: &[(&str, Value)] = &[
    ("firstgid", Whole(1, 0x0fff_ffff)),
    ("source", Name),
    ("name", Name),
    ("tilewidth", PIXELS),
    ("tileheight", PIXELS),
    ("spacing", PIXELS),
    ("margin", PIXELS),
    ("objectalignment", Keyword(ALIGNMENTS)),
    ("tilerendersize", Only(&["tile"])),
    ("fillmode", Only(&["stretch"])),
    ("backgroundcolor", Ignored),
    // Like Tiled, we count the tiles by the size of their image.
    ("columns", Ignored),
    ("tilecount", Ignored),
];

const TILE: &[(&str, Value)] = &[
    ("id", ID),
    ("x", PIXELS),
    ("y", PIXELS),
    ("width", PIXELS),
    ("height", PIXELS),
    ("probability", Ignored),
    ("terrain", Ignored),
];

const IMAGE: &[(&str, Value)] =
    &[("source", Name), ("trans", Color), ("width", ID), ("height", ID), ("format", Ignored)];

const LAYER: &[(&str, Value)] = &[
    ("name", Name),
    ("visible", Flag),
    ("opacity", OPACITY),
    ("tintcolor", Color),
    ("offsetx", DISTANCE),
    ("offsety", DISTANCE),
    ("parallaxx", PARALLAX),
    ("parallaxy", PARALLAX),
    ("mode", Name),
    ("x", Only(&["0"])),
    ("y", Only(&["0"])),
    ("width", CELLS),
    ("height", CELLS),
    ("id", Ignored),
    ("locked", Ignored),
];

const OBJECT_LAYER: &[(&str, Value)] =
    &[("draworder", Keyword(&["topdown", "index"])), ("color", Ignored)];

const OBJECT: &[(&str, Value)] = &[
    ("id", ID),
    ("name", Name),
    ("template", Name),
    ("gid", ID),
    ("x", DISTANCE),
    ("y", DISTANCE),
    ("width", LENGTH),
    ("height", LENGTH),
    ("rotation", DISTANCE),
    ("opacity", OPACITY),
    ("visible", Flag),
];

const TYPES: &[&str] =
    &["string", "int", "float", "bool", "color", "file", "object", "class", "list"];
const PROPERTY: &[(&str, Value)] =
    &[("name", Name), ("type", Keyword(TYPES)), ("propertytype", Name), ("value", Text)];

const DATA: &[(&str, Value)] = &[("encoding", Keyword(&["csv", "base64"])), ("compression", Name)];
const CHUNK: &[(&str, Value)] =
    &[("x", CELL_PLACE), ("y", CELL_PLACE), ("width", CELLS), ("height", CELLS)];

const NOTHING: Rule = Rule { attributes: &[], required: &[], single: &[], repeated: &[] };

/// The rule for an element that its parent's rule allows.
pub fn rule(element: &str) -> Rule {
    match element {
        "map" => Rule {
            attributes: &[MAP, CLASS, VERSIONS],
            required: &["orientation", "width", "height", "tilewidth", "tileheight"],
            single: &["properties"],
            repeated: &["tileset", "layer", "objectgroup", "imagelayer", "group"],
        },
        "template" => Rule { single: &["tileset", "object"], ..NOTHING },
        "tileset" => Rule {
            attributes: &[TILESET, CLASS, VERSIONS],
            required: &[],
            single: &["image", "tileoffset", "properties"],
            repeated: &["tile"],
        },
        "tileoffset" => {
            Rule { attributes: &[&[("x", SHIFT), ("y", SHIFT)]], required: &["x", "y"], ..NOTHING }
        }
        "tile" => Rule {
            attributes: &[TILE, CLASS],
            required: &["id"],
            single: &["image", "properties", "objectgroup", "animation"],
            repeated: &[],
        },
        "animation" => Rule { repeated: &["frame"], ..NOTHING },
        "frame" => Rule {
            attributes: &[&[("tileid", ID), ("duration", ID)]],
            required: &["tileid", "duration"],
            ..NOTHING
        },
        "image" => Rule { attributes: &[IMAGE], ..NOTHING },
        "layer" => Rule {
            attributes: &[LAYER, CLASS],
            required: &["width", "height"],
            single: &["properties", "data"],
            repeated: &[],
        },
        "data" => Rule { attributes: &[DATA], ..NOTHING },
        "chunk" => {
            Rule { attributes: &[CHUNK], required: &["x", "y", "width", "height"], ..NOTHING }
        }
        "objectgroup" => Rule {
            attributes: &[LAYER, OBJECT_LAYER, CLASS],
            required: &[],
            single: &["properties"],
            repeated: &["object"],
        },
        "imagelayer" => Rule {
            attributes: &[LAYER, CLASS, &[("repeatx", Flag), ("repeaty", Flag)]],
            single: &["properties", "image"],
            ..NOTHING
        },
        "group" => Rule {
            attributes: &[LAYER, CLASS],
            required: &[],
            single: &["properties"],
            repeated: LAYERS,
        },
        "object" => Rule {
            attributes: &[OBJECT, CLASS],
            single: &["properties", "ellipse", "capsule", "point", "polygon", "polyline", "text"],
            ..NOTHING
        },
        "polygon" | "polyline" => {
            Rule { attributes: &[&[("points", Points)]], required: &["points"], ..NOTHING }
        }
        "properties" => Rule { repeated: &["property"], ..NOTHING },
        "property" | "item" => Rule {
            attributes: &[PROPERTY],
            required: if element == "item" { &[] } else { &["name"] },
            single: &["properties"],
            repeated: &["item"],
        },
        _ => NOTHING,
    }
}

/// What the value of a custom property of this type may be.
pub fn property_value(kind: &str) -> Value {
    match kind {
        "int" => Whole(i32::MIN.into(), i32::MAX.into()),
        "float" => Number(-i32::MAX, i32::MAX),
        "bool" => Keyword(&["true", "false"]),
        "color" => Color,
        "file" => Name,
        "object" => ID,
        _ => Text,
    }
}

impl Rule {
    pub fn value_of(&self, attribute: &str) -> Option<Value> {
        let mut all = self.attributes.iter().copied().flatten();
        all.find(|(name, _)| *name == attribute).map(|(_, value)| *value)
    }
}

impl Value {
    /// The text as the `tiled` crate wants it, or what is wrong with it. The message names `subject`.
    pub fn clean(self, subject: &str, text: &str) -> Result<String, String> {
        let word = text.trim();
        let (is_right, expected) = match self {
            Text | Ignored => return Ok(text.into()),
            Name if text.len() <= NAME_BYTES_MAX => return Ok(text.into()),
            Name => return Err(format!("`{subject}` is longer than {NAME_BYTES_MAX} bytes")),
            Points => return clean_points(text),
            Only(words) if !words.contains(&word) => {
                let found = excerpt(word);
                return Err(format!(
                    "{subject}=\"{found}\" is not supported, only \"{}\"",
                    words[0]
                ));
            }
            Only(words) | Keyword(words) => (words.contains(&word), words.join(", ")),
            Flag => (matches!(word, "0" | "1"), "0 or 1".into()),
            Color => (word.parse::<tiled::Color>().is_ok(), "a colour such as #ff8800".into()),
            Whole(min, max) => match word.parse::<i64>() {
                Ok(whole) if (min..=max).contains(&whole) => return Ok(format!("{whole}")),
                _ => (false, format!("a whole number from {min} to {max}")),
            },
            Number(min, max) => match values::parse_number(word) {
                Some(number) if (fx(min)..=fx(max)).contains(&number) => return Ok(word.into()),
                _ => (false, format!("a number from {min} to {max}")),
            },
        };
        if is_right {
            return Ok(word.into());
        }
        Err(format!("expected {expected} for `{subject}`, found `{}`", excerpt(word)))
    }
}

fn clean_points(text: &str) -> Result<String, String> {
    let pairs: Vec<_> = text.split_whitespace().collect();
    for pair in if pairs.is_empty() { &[""][..] } else { &pairs } {
        let no_pair = || format!("expected a point such as 4,2.5, found `{}`", excerpt(pair));
        let (x, y) = pair.split_once(',').ok_or_else(no_pair)?;
        DISTANCE.clean("points", x).and(DISTANCE.clean("points", y))?;
    }
    Ok(pairs.join(" "))
}
