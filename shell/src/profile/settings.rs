//! The player's settings, in a TOML file.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};

use dacapo_sim::text::{self, Printable};
use serde::Deserialize;
use serde::de::IgnoredAny;
use toml_edit::{Document, DocumentMut, Item, Table, TableLike, Value};

use crate::error::{Error, InFile, Result};
use crate::input::{Bindings, Mistake, entries};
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
    pub rumble: bool,
    pub fullscreen: bool,
    /// How many frames are drawn in a second. With 0, as many as the display shows, if that is known.
    pub frame_rate: i64,
    pub soundfont: Option<PathBuf>,
    /// What other players see online.
    pub name: String,
    /// The address that was last joined.
    pub address: String,
    /// The room server. If it is empty, the program's own is used.
    pub server: String,
    #[serde(skip)]
    pub(crate) bindings: Bindings,
    /// The launcher's value for an option, by the names of the game and the option.
    #[serde(skip)]
    pub(crate) choices: BTreeMap<(String, String), String>,
    /// These tables are read by hand, to name the place of each mistake.
    #[serde(rename = "keys")]
    _keys: IgnoredAny,
    #[serde(rename = "pad")]
    _pad: IgnoredAny,
    #[serde(rename = "choices")]
    _choices: IgnoredAny,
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
            rumble: true,
            fullscreen: false,
            frame_rate: 0,
            soundfont: None,
            name: String::new(),
            address: String::new(),
            server: String::new(),
            bindings: Bindings::default(),
            choices: BTreeMap::new(),
            _keys: IgnoredAny,
            _pad: IgnoredAny,
            _choices: IgnoredAny,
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
            ("frame_rate", 0..=500),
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
        let placed = |(span, cause): Mistake| mistake(span, &cause);
        let bindings = Bindings::read(document.get("keys"), document.get("pad")).map_err(placed)?;
        let choices = document.get("choices").map(read_choices).transpose().map_err(placed)?;
        Ok(Self { soundfont, bindings, choices: choices.unwrap_or_default(), ..settings })
    }

    /// The games that it has a table for.
    pub fn games(&self) -> impl Iterator<Item = &str> {
        self.bindings.games().chain(self.choices.keys().map(|(game, _)| game.as_str()))
    }

    /// Changes or removes the value at a `path` of keys, and keeps the rest as the user wrote it.
    pub(crate) fn store(
        &self,
        path: &[&str],
        value: Option<Value>,
        platform: &Platform,
    ) -> Result<()> {
        let file = &platform.folders.settings();
        let mut document: DocumentMut =
            read_text(file, platform)?.parse().map_err(|error| Error::of_file(file, error))?;
        document.entry("version").or_insert(toml_edit::value(self.version));
        put(document.as_table_mut(), path, value)
            .ok_or_else(|| Error::of_file(file, format!("`{}` is in no table", path.join("."))))?;
        platform.storage.write(file, document.to_string().as_bytes())
    }
}

/// `None` if something on the way is not a table.
fn put(table: &mut dyn TableLike, path: &[&str], value: Option<Value>) -> Option<()> {
    let (&key, rest) = path.split_first()?;
    if !rest.is_empty() {
        if !table.contains_key(key) {
            let mut inner = Table::new();
            inner.set_implicit(true);
            table.insert(key, inner.into());
        }
        return put(table.get_mut(key)?.as_table_like_mut()?, rest, value);
    }
    let written = table.iter().map(|(it, _)| it).find(|it| it.eq_ignore_ascii_case(key));
    let key = written.unwrap_or(key).to_owned();
    match (table.get_mut(&key).and_then(Item::as_value_mut), value) {
        (Some(old), Some(mut new)) => {
            new.decor_mut().clone_from(old.decor());
            *old = new;
        }
        (None, Some(new)) => _ = table.insert(&key, new.into()),
        (_, None) => _ = table.remove(&key),
    }
    Some(())
}

fn read_choices(item: &Item) -> Result<BTreeMap<(String, String), String>, Mistake> {
    let mut choices = BTreeMap::new();
    for (game, _, options) in entries(item)? {
        for (option, _, value) in entries(options)? {
            let text = match value.as_value() {
                Some(Value::String(word)) => word.value().clone(),
                Some(Value::Integer(number)) => number.value().to_string(),
                Some(Value::Float(number)) => number.value().to_string(),
                _ => return Err((value.span(), "expected a number, or a word in quotes".into())),
            };
            choices.insert((game.into(), option.into()), text);
        }
    }
    Ok(choices)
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
