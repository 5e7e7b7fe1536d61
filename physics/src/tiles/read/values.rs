//! Turns the `tiled` crate's numbers, colours and properties into ours.
//!
//! The crate reads a number as an `f32`. We print that as the shortest decimal that gives it back, and
//! read the decimal as an `Fx`. Each step is exactly specified and does no arithmetic with floats, so all
//! machines agree. And 0.1 becomes the `Fx` nearest to 0.1, and not that nearest to the `f32`.

#![expect(clippy::disallowed_types, reason = "this is where floats end")]

use alloc::string::ToString;

use dacapo_sim::{Color, Fx, Vec2};
use tiled::PropertyValue;

use crate::tiles::properties::{Properties, Property};

/// What a number in a file will become, if it is a number that an `Fx` can hold.
pub fn parse_number(text: &str) -> Option<Fx> {
    text.parse::<f32>().ok()?.to_string().parse().ok()
}

/// The screening has refused the numbers that an `Fx` cannot hold.
pub fn number(float: f32) -> Fx {
    float.to_string().parse().unwrap_or_default()
}

pub fn point(x: f32, y: f32) -> Vec2 {
    Vec2::new(number(x), number(y))
}

pub fn color(tiled::Color { red, green, blue, alpha }: tiled::Color) -> Color {
    Color { r: red, g: green, b: blue, a: alpha }
}

pub fn properties(all: &tiled::Properties) -> Properties {
    Properties(all.iter().map(|(name, value)| (name.clone(), property(value))).collect())
}

fn property(value: &PropertyValue) -> Property {
    match value {
        PropertyValue::BoolValue(value) => Property::Bool(*value),
        PropertyValue::IntValue(value) => Property::Int(*value),
        PropertyValue::FloatValue(value) => Property::Number(number(*value)),
        PropertyValue::StringValue(text) => Property::Text(text.clone()),
        PropertyValue::ColorValue(value) => Property::Color(color(*value)),
        PropertyValue::FileValue(path) => Property::File(path.clone()),
        PropertyValue::ObjectValue(id) => Property::Object(*id),
        PropertyValue::ListValue(items) => Property::List(items.iter().map(property).collect()),
        PropertyValue::ClassValue { property_type, properties: members } => {
            Property::Class(property_type.clone(), properties(members))
        }
    }
}
