//! Decodes the tile numbers of a layer or a chunk. The `tiled` crate would unpack any amount, and
//! would take too few or too many.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Write;
use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use dacapo_sim::ContentError;
use flate2::bufread::{GzDecoder, ZlibDecoder};

use super::numbering::Numbering;
use super::place::excerpt;
use super::xml::Element;

/// How a layer's `data` element says that its numbers are written.
#[derive(Clone, Copy)]
pub enum Format {
    /// One `tile` element each.
    Xml,
    Csv,
    Base64,
    Gzip,
    Zlib,
}

impl Format {
    pub fn of(data: &Element) -> Result<Self, String> {
        match (data.get("encoding"), data.get("compression").unwrap_or("")) {
            (None, "") => Ok(Self::Xml),
            (Some("csv"), "") => Ok(Self::Csv),
            (Some("base64"), "") => Ok(Self::Base64),
            (Some("base64"), "gzip") => Ok(Self::Gzip),
            (Some("base64"), "zlib") => Ok(Self::Zlib),
            (_, other) => Err(format!(
                "{other} compression is not supported here; in the map's properties, set the Tile \
                 Layer Format to CSV, or to Base64 with zlib"
            )),
        }
    }

    /// Checks that an element holds this many `cells`, and writes their numbers in it afresh.
    pub fn rewrite_as_csv(
        self,
        holder: &mut Element,
        cells: usize,
        numbering: Numbering,
    ) -> Result<(), ContentError> {
        let numbers = self.decode(holder, cells).map_err(|why| holder.place.error(why))?;
        holder.children.clear();
        holder.text.clear();
        for number in numbers {
            let number = numbering.clean(number).map_err(|why| holder.place.error(why))?;
            let _ = write!(holder.text, "{number},");
        }
        // The crate refuses a list of no numbers, and ignores a number too many.
        holder.text.push('0');
        Ok(())
    }

    fn decode(self, holder: &Element, count: usize) -> Result<Vec<u32>, String> {
        // One more than is wanted shows that there are too many.
        let most = count + 1;
        let numbers: Vec<_> = match self {
            Self::Xml => {
                let numbers = holder.children.iter().map(|tile| tile.get("gid").unwrap_or("0"));
                numbers.map(number).collect::<Result<_, _>>()?
            }
            Self::Csv => {
                let numbers = holder.text.trim().split_terminator(',');
                numbers.take(most).map(number).collect::<Result<_, _>>()?
            }
            Self::Base64 => words(&base64(&holder.text)?[..], most)?,
            Self::Gzip => words(GzDecoder::new(&base64(&holder.text)?[..]), most)?,
            Self::Zlib => words(ZlibDecoder::new(&base64(&holder.text)?[..]), most)?,
        };
        if numbers.len() == count {
            return Ok(numbers);
        }
        let found = if numbers.len() > count { "more".into() } else { numbers.len().to_string() };
        Err(format!("expected {count} cells, which is the width times the height, found {found}"))
    }
}

fn number(text: &str) -> Result<u32, String> {
    let text = text.trim();
    text.parse().map_err(|_| format!("expected the number of a tile, found `{}`", excerpt(text)))
}

fn base64(text: &str) -> Result<Vec<u8>, String> {
    let letters: String = text.split_whitespace().collect();
    STANDARD.decode(letters).map_err(|why| format!("the cells are not valid Base64: {why}"))
}

fn words(from: impl Read, most: usize) -> Result<Vec<u32>, String> {
    let mut bytes = Vec::new();
    let read = from.take(4 * most as u64).read_to_end(&mut bytes);
    read.map_err(|why| format!("the cells cannot be unpacked: {why}"))?;
    let (words, []) = bytes.as_chunks() else {
        return Err("the cells end in the middle of a number".into());
    };
    Ok(words.iter().copied().map(u32::from_le_bytes).collect())
}
