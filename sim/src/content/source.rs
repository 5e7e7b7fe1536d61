//! What a game's content reader is given, and what it can say.

use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use super::host::{Heard, Host};
use super::text::{Printable, Text, TextError};
use super::{BuiltIn, asset};
use crate::math::{Fx, Size, fx};

/// A content file, as the host hands it to [`Game::read_content`](crate::Game::read_content).
pub struct Source<'a> {
    name: &'a str,
    bytes: &'a [u8],
    pub(crate) built_in: [&'a [BuiltIn]; 2],
    host: Option<&'a mut dyn Host>,
    warnings: Vec<String>,
}

/// Content as a text file, to edit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Written {
    /// The file.
    pub text: String,
    /// The other files that it names, which must be found beside it.
    pub files: Vec<String>,
}

/// Why a file is not content. Whoever opened the file puts its name in front.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ContentError {
    /// Mistakes in a text file.
    Text(Vec<TextError>),
    /// A fault in a binary file.
    AtByte {
        /// From 0.
        offset: usize,
        /// What is wrong there.
        cause: String,
    },
    /// Something about the file as a whole.
    Whole(String),
}

/// What is wrong with content or a state, in words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Invalid(pub String);

/// Something that `check` reports about content.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fact {
    /// How many.
    Count(u64),
    /// How much.
    Number(Fx),
    /// A name.
    Text(String),
}

impl<'a> Source<'a> {
    /// A file with this `name`, which has no folder in it.
    pub fn new(name: &'a str, bytes: &'a [u8]) -> Self {
        Self { name, bytes, built_in: [&[]; 2], host: None, warnings: Vec::new() }
    }

    /// The same, with a host to find other files and to listen to recordings.
    pub fn with_host(self, host: &'a mut dyn Host) -> Self {
        Self { host: Some(host), ..self }
    }

    /// The file's name.
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// The file's name without its ending.
    pub fn stem(&self) -> &'a str {
        asset::stem(self.name)
    }

    /// What is in the file.
    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// A row that names rules counts only within this many bytes of the start, since the file may
    /// be a long song.
    pub const HEAD_BYTES: usize = 1 << 16;

    /// The rules version that a text file names, if its first row is such as `rules 2`.
    pub fn named_rules(&self) -> Option<u16> {
        let head = &self.bytes[..self.bytes.len().min(Self::HEAD_BYTES)];
        Text::decode(head).rows().next()?.named_rules()
    }

    /// The bytes of another file that this one names.
    pub fn file(&mut self, name: &str) -> Result<Vec<u8>, Invalid> {
        let found = self.host().and_then(|host| host.file(name));
        let built_in = self.built_in.into_iter().flatten().find(|file| file.name == name);
        found.or_else(|error| built_in.map(|file| file.bytes.to_vec()).ok_or(error))
    }

    /// The tempo and the onsets of recorded sound.
    pub fn listen(&mut self, bytes: &[u8]) -> Result<Heard, Invalid> {
        self.host()?.listen(bytes)
    }

    /// The width and height of a PNG or JPEG file; `None` if there is no host to ask.
    pub fn measure(&mut self, bytes: &[u8]) -> Option<Result<Size, Invalid>> {
        Some(self.host().ok()?.measure(bytes))
    }

    /// The same before a photo is turned upright. A crop that fits only this size is cut from the
    /// photo as it is stored.
    pub fn measure_as_stored(&mut self, bytes: &[u8]) -> Option<Size> {
        self.host().ok()?.measure_as_stored(bytes)
    }

    /// Tells the user of something odd that did not stop the reading.
    pub fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.push(warning.into());
    }

    /// What the reader warned of.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    fn host(&mut self) -> Result<&mut (dyn Host + 'a), Invalid> {
        let none = || Invalid("the source has no host to ask for other files or for sound".into());
        self.host.as_deref_mut().ok_or_else(none)
    }
}

impl ContentError {
    /// The error as the user should see it: a line for each mistake, with the `file` in front.
    pub fn in_file(&self, file: impl fmt::Display) -> impl fmt::Display {
        fmt::from_fn(move |f| match self {
            Self::Text(errors) => errors.iter().enumerate().try_for_each(|(index, error)| {
                write!(f, "{}{file}:{}", if index == 0 { "" } else { "\n" }, Printable(error))
            }),
            Self::AtByte { offset, cause } => {
                write!(f, "{file}: byte {offset}: {}", Printable(cause))
            }
            Self::Whole(cause) => write!(f, "{file}: {}", Printable(cause)),
        })
    }
}

impl fmt::Display for ContentError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.in_file("content").fmt(f)
    }
}

impl core::error::Error for ContentError {}

impl From<TextError> for ContentError {
    fn from(error: TextError) -> Self {
        Self::Text(vec![error])
    }
}

impl From<Invalid> for ContentError {
    fn from(Invalid(cause): Invalid) -> Self {
        Self::Whole(cause)
    }
}

impl Invalid {
    /// Fails unless a `rule` holds, which is worded as what is right.
    ///
    /// ```
    /// # use dacapo_sim::Invalid;
    /// let broken = Invalid::unless(2 == 1, "each crate has a goal");
    /// assert_eq!(broken.unwrap_err().0, "it must hold that each crate has a goal");
    /// ```
    #[inline]
    pub fn unless(holds: bool, rule: impl fmt::Display) -> Result<(), Self> {
        Self::when(!holds, format_args!("it must hold that {rule}"))
    }

    /// Fails when there is a `fault`, which is worded as what is wrong.
    #[inline]
    pub fn when(is_there: bool, fault: impl fmt::Display) -> Result<(), Self> {
        if is_there { Err(Self(fault.to_string())) } else { Ok(()) }
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Count(count) => count.fmt(f),
            Self::Number(number) if fx(number.floor()) == *number => number.fmt(f),
            Self::Number(number) => write!(f, "{number:.3}"),
            Self::Text(text) => text.fmt(f),
        }
    }
}
