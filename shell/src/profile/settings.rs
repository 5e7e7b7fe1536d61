//! The player's settings, in a TOML file.

use std::io::ErrorKind;
use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};

use dacapo_sim::text::{self, Printable};
use serde::Deserialize;
use serde::de::IgnoredAny;
use toml_edit::{Document, DocumentMut, Value};

use super::keys::Keys;
use crate::error::{Error, InFile, Result};
use crate::platform::Platform;
use crate::words::shown;

const VERSION: i64 = 1;

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    version: i64,
    /// In percent, as are the next two.
    pub volume: i64,
    pub music_volume: i64,
    pub effects_volume: i64,
    /// How much later sound is heard than its device says.
    pub latency_ms: i64,
    pub reduce_flashing: bool,
    pub soundfont: Option<PathBuf>,
    #[serde(skip)]
    pub(crate) keys: Keys,
    /// That table is read by hand, to name the place of each mistake.
    #[serde(rename = "keys")]
    _keys: IgnoredAny,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            volume: 100,
            music_volume: 100,
            effects_volume: 100,
            latency_ms: 0,
            reduce_flashing: false,
            soundfont: None,
            keys: Keys::default(),
            _keys: IgnoredAny,
        }
    }
}

impl Settings {
    pub const LATENCY_MS: RangeInclusive<i64> = -500..=500;

    /// The defaults, if there is no such file.
    pub fn load(platform: &Platform) -> Result<Self> {
        let path = &platform.folders.settings();
        let text = read_text(path, platform)?;
        let mistake = |span: Option<Range<usize>>, cause: &str| {
            let (line, column) = place(&text, span.map_or(0, |span| span.start));
            Error::new(format!("{}:{line}:{column}: {}", shown(path), Printable(cause)))
        };
        let document =
            Document::parse(text.as_str()).map_err(|it| mistake(it.span(), it.message()))?;
        let limits = [
            ("version", 1..=VERSION),
            ("volume", 0..=100),
            ("music_volume", 0..=100),
            ("effects_volume", 0..=100),
            ("latency_ms", Self::LATENCY_MS),
        ];
        for (key, range) in limits {
            let Some(item) = document.get(key) else { continue };
            let cause = match item.as_integer() {
                Some(number) if range.contains(&number) => continue,
                Some(2..) if key == "version" => "these settings are a newer program's".into(),
                _ => format!("`{key}` is a whole number from {} to {}", range.start(), range.end()),
            };
            return Err(mistake(item.span(), &cause));
        }
        let settings: Self =
            toml_edit::de::from_str(&text).map_err(|it| mistake(it.span(), it.message()))?;
        let soundfont = settings.soundfont.clone().map(|name| path.with_file_name("").join(name));
        let keys = document.get("keys").map_or_else(|| Ok(Keys::default()), Keys::read);
        let keys = keys.map_err(|(span, cause)| mistake(span, &cause))?;
        Ok(Self { soundfont, keys, ..settings })
    }

    /// Changes one key in the file, and keeps the rest as the user wrote it.
    pub(crate) fn store(
        &self,
        key: &str,
        value: impl Into<Value>,
        platform: &Platform,
    ) -> Result<()> {
        let path = &platform.folders.settings();
        let mut document: DocumentMut =
            read_text(path, platform)?.parse().map_err(|error| Error::of_file(path, error))?;
        document.entry("version").or_insert(toml_edit::value(self.version));
        let mut value = value.into();
        if let Some(old) = document.get(key).and_then(|item| item.as_value()) {
            value.decor_mut().clone_from(old.decor());
        }
        document[key] = value.into();
        platform.storage.write(path, document.to_string().as_bytes())
    }
}

fn read_text(path: &Path, platform: &Platform) -> Result<String> {
    match platform.storage.read(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(String::new())
        }
        read => Ok(text::decode(&read.in_file(path)?)),
    }
}

/// The line and column of a byte, from 1.
fn place(text: &str, offset: usize) -> (usize, usize) {
    let before = text.get(..offset).unwrap_or(text);
    let line = before.rsplit('\n').next().unwrap_or_default();
    (before.matches('\n').count() + 1, line.chars().count() + 1)
}
