//! Checks a map and the files that it names, and writes the copies that the `tiled` crate reads.
//!
//! A copy has only what the schema knows. In place of a path it has a number, which is the name of
//! another copy, or the index of an image.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::mem;

use dacapo_sim::{ContentError, Invalid, Source};

use super::data::Format;
use super::images::NamedImage;
use super::numbering::Numbering;
use super::place::excerpt;
use super::schema::{self, EDITOR_ONLY, Rule, Value};
use super::xml::{self, Element};
use crate::tiles::limits::{CELL_DISTANCE_MAX, CELLS_MAX, LAYERS_MAX, OBJECTS_MAX};
use crate::tiles::validate::at_most;

/// The name of the map's own copy.
pub const MAP: &str = "map";

/// Of the map, its tilesets and its templates. A template counts each time that it is used, because
/// each object gets a copy.
const XML_BYTES_MAX: usize = 32 << 20;
const FILES_MAX: usize = 1024;
/// The `tiled` crate looks through them for each cell.
const TILESETS_MAX: usize = 128;
/// The `tiled` crate stores an infinite layer in squares with this many cells along a side.
const BLOCK_SIDE: i64 = 16;

/// All that the `tiled` crate will ask for, and the images that it will name.
#[derive(Default)]
pub struct Screened {
    pub documents: BTreeMap<String, String>,
    pub images: Vec<NamedImage>,
}

struct Screen<'a, 'b> {
    source: &'a mut Source<'b>,
    result: Screened,
    /// The name of the copy of each file that has been opened, by its path and its root element.
    names: BTreeMap<(String, &'static str), String>,
    xml_bytes: usize,
    cells: usize,
    layers: usize,
    objects: usize,
    tilesets: usize,
}

/// What an element needs to know of its file.
#[derive(Clone, Copy)]
struct File {
    /// The name of its root element.
    root: &'static str,
    is_infinite: bool,
    numbering: Numbering,
    /// Whether the element is in a tileset, whose objects are collision shapes.
    is_in_tileset: bool,
}

pub fn screen(source: &mut Source<'_>) -> Result<Screened, ContentError> {
    let bytes = source.bytes();
    let mut screen = Screen {
        source,
        result: Screened::default(),
        names: BTreeMap::new(),
        xml_bytes: 0,
        cells: 0,
        layers: 0,
        objects: 0,
        tilesets: 0,
    };
    screen.spend_bytes(bytes.len())?;
    let copy = screen.document(xml::parse(bytes, None)?, "map")?;
    screen.result.documents.insert(MAP.into(), copy);
    Ok(screen.result)
}

impl Screen<'_, '_> {
    fn document(&mut self, mut top: Element, root: &'static str) -> Result<String, ContentError> {
        if top.name != root {
            let found = excerpt(&top.name);
            return Err(top.place.error(format_args!("expected a <{root}>, found a <{found}>")));
        }
        // The crate needs a tileset before the layers and objects that use it.
        top.children.sort_by_key(|child| child.name != "tileset");
        let file = File {
            root,
            is_infinite: top.get("infinite").map(str::trim) == Some("1"),
            numbering: Numbering::of(&top)?,
            is_in_tileset: false,
        };
        if root == "template" && top.children.iter().all(|child| child.name != "object") {
            return Err(top.place.error("the template has no object"));
        }
        self.element(&mut top, file)?;
        let mut copy = String::new();
        top.write(&mut copy);
        Ok(copy)
    }

    /// Checks and cleans an element and all that is in it. It says whether the element is to be kept.
    fn element(&mut self, element: &mut Element, mut file: File) -> Result<bool, ContentError> {
        if element.name == "text" {
            let warning =
                "text objects are not supported; this one is a rectangle, and is not drawn";
            element.place.warn(self.source, warning);
            return Ok(false);
        }
        let rule = schema::rule(&element.name);
        self.attributes(element, &rule)?;
        let text = mem::take(&mut element.text);
        let is_kept = match element.name.as_str() {
            "image" => self.image(element)?,
            "property" | "item" => property(element, &text)?,
            _ => true,
        };
        match element.name.as_str() {
            "map" => element.set("version", "1.0"),
            "tileset" => {
                self.tileset(element, file)?;
                file = File { is_in_tileset: true, numbering: Numbering::NO_TILES, ..file };
            }
            "layer" | "objectgroup" | "imagelayer" | "group" => self.layer(element, file)?,
            "object" => self.object(element, file)?,
            _ => {}
        }
        self.children(element, &rule, file)?;
        Ok(is_kept)
    }

    fn attributes(&mut self, element: &mut Element, rule: &Rule) -> Result<(), ContentError> {
        for (name, text) in mem::take(&mut element.attributes) {
            match rule.value_of(&name) {
                Some(Value::Ignored) => {}
                Some(value) => {
                    let text = value.clean(&name, &text).map_err(|why| element.place.error(why))?;
                    // The crate lets a template's `type` override the `class` of an object.
                    element.set(if name == "class" { "type" } else { &name }, text);
                }
                None => {
                    let name = excerpt(&name);
                    let warning =
                        format_args!("the attribute `{name}` is not known, and is ignored");
                    element.place.warn(self.source, warning);
                }
            }
        }
        element.require(rule.required)
    }

    fn children(
        &mut self,
        parent: &mut Element,
        rule: &Rule,
        file: File,
    ) -> Result<(), ContentError> {
        let mut seen = Vec::new();
        for mut child in mem::take(&mut parent.children) {
            let name = child.name.as_str();
            if let Some(single) = rule.single.iter().find(|single| **single == name) {
                if seen.contains(&single) {
                    let why = format_args!("a <{}> may have only one <{name}>", parent.name);
                    return Err(child.place.error(why));
                }
                seen.push(single);
            } else if !rule.repeated.contains(&name) {
                if !EDITOR_ONLY.contains(&name) {
                    let name = excerpt(name);
                    let warning = format_args!("a <{name}> is not known here, and is ignored");
                    child.place.warn(self.source, warning);
                }
                continue;
            }
            if name == "data" {
                self.data(&mut child, parent, file)?;
            } else if !self.element(&mut child, file)? {
                continue;
            }
            parent.children.push(child);
        }
        Ok(())
    }

    fn tileset(&mut self, tileset: &mut Element, file: File) -> Result<(), ContentError> {
        if file.root == "map" {
            count(&mut self.tilesets, 1, TILESETS_MAX, "tilesets", tileset)?;
        }
        if file.root != "tileset" && tileset.get("source").is_some() {
            tileset.attributes.retain(|(name, _)| name == "firstgid" || name == "source");
            tileset.children.clear();
            return self.follow(tileset, "source", "tileset");
        }
        // The crate makes room for `tilecount` tiles, and works out `columns` with no checks.
        tileset.set("tilecount", 0);
        tileset.set("columns", 0);
        tileset.require(&["tilewidth", "tileheight"])?;
        let is_sheet = tileset.children.iter().any(|child| child.name == "image");
        if is_sheet && tileset.whole("tilewidth").min(tileset.whole("tileheight")) == 0 {
            return Err(tileset.place.error("the tiles of this tileset have no size"));
        }
        Ok(())
    }

    fn layer(&mut self, layer: &mut Element, file: File) -> Result<(), ContentError> {
        if let Some(mode) = layer.take("mode").filter(|mode| mode != "normal") {
            let warning = format_args!("the blend mode `{mode}` is not supported, and is ignored");
            layer.place.warn(self.source, warning);
        }
        let layers = usize::from(!file.is_in_tileset);
        count(&mut self.layers, layers, LAYERS_MAX, "layers", layer)
    }

    fn object(&mut self, object: &mut Element, file: File) -> Result<(), ContentError> {
        count(&mut self.objects, 1, OBJECTS_MAX, "objects", object)?;
        if object.get("gid").is_some() {
            let number = file.numbering.clean(object.whole("gid") as u32);
            object.set("gid", number.map_err(|why| object.place.error(why))?);
        }
        if object.get("template").is_none() {
            return Ok(());
        }
        // Anywhere else, files could name each other in a circle.
        if file.root != "map" || file.is_in_tileset {
            let why = "only the objects of a map may have a template; detach this one in Tiled";
            return Err(object.place.error(why));
        }
        self.follow(object, "template", "template")?;
        let copy = object.get("template").and_then(|name| self.result.documents.get(name));
        self.spend_bytes(copy.map_or(0, String::len)).map_err(|why| object.place.error(why))
    }

    /// Tiled writes an image with no file for an image layer that has none yet.
    fn image(&mut self, image: &mut Element) -> Result<bool, ContentError> {
        if !image.children.is_empty() {
            return Err(image.place.error("embedded images are not supported; use an image file"));
        }
        let Some(path) = image.get("source").filter(|path| !path.is_empty()) else {
            return Ok(false);
        };
        self.result.images.push(NamedImage {
            path: image.place.resolve(path),
            place: image.place.clone(),
            stated_size: [image.whole("width"), image.whole("height")],
        });
        image.set("source", self.result.images.len() - 1);
        // The crate then gives a tile that is the whole image a width and a height of 0.
        image.set("width", 0);
        image.set("height", 0);
        Ok(true)
    }

    fn data(
        &mut self,
        data: &mut Element,
        layer: &Element,
        file: File,
    ) -> Result<(), ContentError> {
        self.attributes(data, &schema::rule("data"))?;
        let format = Format::of(data).map_err(|why| data.place.error(why))?;
        data.attributes.clear();
        data.set("encoding", "csv");
        let is_chunk = |child: &Element| child.name == "chunk";
        if !file.is_infinite {
            if data.children.iter().any(is_chunk) {
                return Err(data.place.error("the layer has chunks, but the map is not infinite"));
            }
            let cells = (layer.whole("width") * layer.whole("height")) as usize;
            count(&mut self.cells, cells, CELLS_MAX, "cells in all layers", layer)?;
            return format.rewrite_as_csv(data, cells, file.numbering);
        }
        if !data.children.iter().all(is_chunk) || !data.text.trim().is_empty() {
            return Err(data.place.error("the map is infinite, but these cells are not in chunks"));
        }
        data.children.iter_mut().try_for_each(|chunk| self.chunk(chunk, format, file))
    }

    fn chunk(
        &mut self,
        chunk: &mut Element,
        format: Format,
        file: File,
    ) -> Result<(), ContentError> {
        self.attributes(chunk, &schema::rule("chunk"))?;
        let mut stored = 1;
        for (first, length) in [("x", "width"), ("y", "height")] {
            let first = chunk.whole(first);
            let last = first + chunk.whole(length).max(1) - 1;
            if last > i64::from(CELL_DISTANCE_MAX) {
                let why = format_args!("the chunk reaches past cell {CELL_DISTANCE_MAX}");
                return Err(chunk.place.error(why));
            }
            stored *= (last.div_euclid(BLOCK_SIDE) - first.div_euclid(BLOCK_SIDE) + 1) * BLOCK_SIDE;
        }
        count(&mut self.cells, stored as usize, CELLS_MAX, "cells in all layers", chunk)?;
        format.rewrite_as_csv(
            chunk,
            (chunk.whole("width") * chunk.whole("height")) as usize,
            file.numbering,
        )
    }

    /// Screens the file that an attribute names, unless that is done, and names its copy there instead.
    fn follow(
        &mut self,
        element: &mut Element,
        attribute: &str,
        root: &'static str,
    ) -> Result<(), ContentError> {
        let place = &element.place;
        let key = (place.resolve(element.get(attribute).unwrap_or("")), root);
        if !self.names.contains_key(&key) {
            let name = self.names.len().to_string();
            self.names.insert(key.clone(), name.clone());
            at_most(self.names.len(), FILES_MAX, "tilesets and templates")
                .map_err(|why| place.error(why))?;
            let (path, bytes) = place.open(&key.0, self.source)?;
            self.spend_bytes(bytes.len()).map_err(|why| place.error(why))?;
            let copy = self.document(xml::parse(&bytes, Some(path.into()))?, root)?;
            self.result.documents.insert(name, copy);
        }
        element.set(attribute, &self.names[&key]);
        Ok(())
    }

    fn spend_bytes(&mut self, bytes: usize) -> Result<(), Invalid> {
        self.xml_bytes = self.xml_bytes.saturating_add(bytes);
        at_most(
            self.xml_bytes,
            XML_BYTES_MAX,
            "bytes, with its tilesets and each use of a template",
        )
    }
}

/// Puts a property's value in its attribute, and says whether it has one: a colour may be unset.
fn property(property: &mut Element, text: &str) -> Result<bool, ContentError> {
    let value = property.take("value").unwrap_or_else(|| text.into());
    let kind = property.get("type").unwrap_or("string");
    if kind == "color" && value.is_empty() {
        return Ok(false);
    }
    let name = property.get("name").unwrap_or("value");
    let value = schema::property_value(kind).clean(name, &value);
    let value = value.map_err(|why| property.place.error(why))?;
    let is_path = kind == "file" && !value.is_empty();
    property.set("value", if is_path { property.place.resolve(&value) } else { value });
    Ok(true)
}

/// Adds to a total, and refuses the element that takes it past its limit.
fn count(
    total: &mut usize,
    more: usize,
    limit: usize,
    things: &str,
    element: &Element,
) -> Result<(), ContentError> {
    *total += more;
    at_most(*total, limit, things).map_err(|why| element.place.error(why))
}
