//! A small tree of XML, whose elements know where they were written.

use alloc::format;
use alloc::rc::Rc;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use dacapo_sim::{ContentError, text};
use quick_xml::Reader;
use quick_xml::escape::escape;
use quick_xml::events::{BytesStart, Event};

use super::place::Place;

/// Groups and classes are read by recursion, here and in the `tiled` crate.
const DEPTH_MAX: usize = 32;
/// The most elements and attributes in one file.
const PARTS_MAX: usize = 1_000_000;
/// Of one element. The parser compares each with all of the others.
const ATTRIBUTES_MAX: usize = 32;

pub struct Element {
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
    pub place: Place,
}

/// Follows the parser through a text, and counts lines and columns.
struct Counter<'a> {
    text: &'a [u8],
    offset: usize,
    place: Place,
}

/// The root element of a file. No entity is expanded but XML's own, and no DTD is fetched.
pub fn parse(bytes: &[u8], file: Option<Rc<str>>) -> Result<Element, ContentError> {
    let text = text::decode(bytes);
    let place = Place { file, line: 1, column: 1 };
    if let Some(why) = why_it_is_not_xml(bytes, &text) {
        return Err(place.error(why));
    }
    let mut counter = Counter { text: text.as_bytes(), offset: 0, place };
    let mut reader = Reader::from_str(&text);
    let mut open: Vec<Element> = Vec::new();
    let mut root = None;
    let mut count = 0;
    loop {
        let place = counter.advance_to(reader.buffer_position());
        let broken = |why| place.error(format_args!("this is not valid XML: {why}"));
        let event = reader.read_event().map_err(broken)?;
        match &event {
            Event::Start(tag) | Event::Empty(tag) => {
                let element = Element::new(tag, place.clone())?;
                count += 1 + element.attributes.len();
                if let Some(why) = why_there_is_no_room(count, open.len(), root.is_some()) {
                    return Err(place.error(why));
                }
                open.push(element);
            }
            Event::Text(text) => add_text(&mut open, &text.unescape().map_err(broken)?, place)?,
            Event::CData(text) => add_text(&mut open, &String::from_utf8_lossy(text), place)?,
            Event::Eof => return root.ok_or_else(|| place.error("the file is cut short")),
            _ => {}
        }
        if matches!(event, Event::End(_) | Event::Empty(_)) {
            let closed = open.pop();
            match open.last_mut() {
                Some(parent) => parent.children.extend(closed),
                None => root = closed,
            }
        }
    }
}

fn why_it_is_not_xml(bytes: &[u8], text: &str) -> Option<&'static str> {
    match text.trim_start().chars().next() {
        Some('<') => None,
        None => Some("the file is empty"),
        Some('{') => Some(
            "Tiled's JSON formats are not supported; save a map as .tmx, a tileset as .tsx and a \
             template as .tx",
        ),
        _ if bytes.starts_with(b"\x1f\x8b") => {
            Some("the file is packed with gzip; unpack it first")
        }
        _ => Some("expected the XML of a file from Tiled, which begins with `<`"),
    }
}

fn why_there_is_no_room(count: usize, depth: usize, has_ended: bool) -> Option<String> {
    if has_ended {
        Some("expected the end of the file, found another element".into())
    } else if depth == DEPTH_MAX {
        Some(format!("elements are nested more than {DEPTH_MAX} deep"))
    } else {
        (count > PARTS_MAX)
            .then(|| format!("the file has more than {PARTS_MAX} elements and attributes"))
    }
}

fn add_text(open: &mut [Element], text: &str, place: &Place) -> Result<(), ContentError> {
    check_encoding(text, place)?;
    if let Some(element) = open.last_mut() {
        element.text.push_str(text);
    }
    Ok(())
}

fn check_encoding(text: &str, place: &Place) -> Result<(), ContentError> {
    if text.contains(char::REPLACEMENT_CHARACTER) {
        return Err(place.error("some bytes here are not text; save the file as UTF-8"));
    }
    Ok(())
}

impl Element {
    fn new(tag: &BytesStart<'_>, place: Place) -> Result<Self, ContentError> {
        let broken = |why| place.error(format_args!("this is not valid XML: {why}"));
        let mut attributes = Vec::new();
        for attribute in tag.attributes() {
            if attributes.len() == ATTRIBUTES_MAX {
                return Err(place.error(format_args!("more than {ATTRIBUTES_MAX} attributes")));
            }
            let attribute = attribute.map_err(|why| broken(why.into()))?;
            let value = attribute.unescape_value().map_err(broken)?;
            check_encoding(&value, &place)?;
            attributes.push((String::from_utf8_lossy(attribute.key.0).into(), value.into()));
        }
        let name = String::from_utf8_lossy(tag.name().0).into();
        Ok(Self { name, attributes, children: Vec::new(), text: String::new(), place })
    }

    pub fn get(&self, attribute: &str) -> Option<&str> {
        self.attributes.iter().find(|(name, _)| name == attribute).map(|(_, value)| value.as_str())
    }

    /// An attribute that the schema has found to be a whole number, or 0 if it is not there.
    pub fn whole(&self, attribute: &str) -> i64 {
        self.get(attribute).and_then(|value| value.parse().ok()).unwrap_or(0)
    }

    pub fn require(&self, attributes: &[&str]) -> Result<(), ContentError> {
        let Some(missing) = attributes.iter().find(|name| self.get(name).is_none()) else {
            return Ok(());
        };
        Err(self.place.error(format_args!("this <{}> has no `{missing}`", self.name)))
    }

    pub fn take(&mut self, attribute: &str) -> Option<String> {
        let index = self.attributes.iter().position(|(name, _)| name == attribute)?;
        Some(self.attributes.remove(index).1)
    }

    pub fn set(&mut self, attribute: &str, value: impl ToString) {
        self.take(attribute);
        self.attributes.push((attribute.into(), value.to_string()));
    }

    /// One with nothing in it closes itself. The `tiled` crate needs that of a tileset's reference.
    pub fn write(&self, out: &mut String) {
        out.extend(["<", &self.name]);
        for (name, value) in &self.attributes {
            out.extend([" ", name, "=\"", &escape(value), "\""]);
        }
        if self.children.is_empty() && self.text.is_empty() {
            out.push_str("/>");
        } else {
            out.extend([">", &escape(&self.text)]);
            self.children.iter().for_each(|child| child.write(out));
            out.extend(["</", &self.name, ">"]);
        }
    }
}

impl Counter<'_> {
    fn advance_to(&mut self, offset: usize) -> &Place {
        for byte in self.text.get(self.offset..offset).unwrap_or_default() {
            match byte {
                b'\n' => {
                    self.place.line += 1;
                    self.place.column = 1;
                }
                // The later bytes of a character.
                0x80..0xc0 => {}
                _ => self.place.column += 1,
            }
        }
        self.offset = offset;
        &self.place
    }
}
