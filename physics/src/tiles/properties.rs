//! The custom properties of a map, a layer, a tile or an object.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use dacapo_sim::{Color, Fx, State, fx};

/// Custom properties, by name.
///
/// Tiled saves only those that have been set, and not the defaults of a class. So give your own:
/// `properties.number("speed").unwrap_or(fx(2))`.
#[derive(State, Clone, Debug, Default, PartialEq, Eq)]
pub struct Properties(pub(super) BTreeMap<String, Property>);

/// The value of a custom property, with the type that it has in Tiled.
#[derive(State, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Property {
    /// A `bool`.
    Bool(bool),
    /// An `int`, or an enum that is saved as a number.
    Int(i32),
    /// A `float`, to about seven digits.
    Number(Fx),
    /// A `string`, or an enum that is saved as one.
    Text(String),
    /// A `color`.
    Color(Color),
    /// A `file`: its path from the folder of the map, with `/` between folders. It has not been opened.
    File(String),
    /// An `object`: its [id](super::Object::id), or 0 for none.
    Object(u32),
    /// The name of a class, and those of its members that have been set.
    Class(String, Properties),
    /// A `list`.
    List(Vec<Property>),
}

impl Properties {
    /// The property of this name, whatever its type.
    pub fn get(&self, name: &str) -> Option<&Property> {
        self.0.get(name)
    }

    /// All of them, in the order of their names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Property)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// The property of this name, if it is a `bool`.
    pub fn bool(&self, name: &str) -> Option<bool> {
        if let Property::Bool(value) = self.get(name)? { Some(*value) } else { None }
    }

    /// The property of this name, if it is an `int`.
    pub fn int(&self, name: &str) -> Option<i32> {
        if let Property::Int(value) = self.get(name)? { Some(*value) } else { None }
    }

    /// The property of this name, if it is a `float` or an `int`.
    pub fn number(&self, name: &str) -> Option<Fx> {
        match self.get(name)? {
            Property::Number(value) => Some(*value),
            Property::Int(value) => Some(fx(*value)),
            _ => None,
        }
    }

    /// The property of this name, if it is a `string`.
    pub fn text(&self, name: &str) -> Option<&str> {
        if let Property::Text(value) = self.get(name)? { Some(value) } else { None }
    }

    /// The property of this name, if it is a `color`.
    pub fn color(&self, name: &str) -> Option<Color> {
        if let Property::Color(value) = self.get(name)? { Some(*value) } else { None }
    }

    /// The id in the property of this name, if it is an `object` that has been chosen.
    pub fn object(&self, name: &str) -> Option<u32> {
        if let Property::Object(id @ 1..) = self.get(name)? { Some(*id) } else { None }
    }
}
