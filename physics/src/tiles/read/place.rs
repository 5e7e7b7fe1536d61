//! Places in a map's files, and the paths by which those files name each other.

use alloc::format;
use alloc::rc::Rc;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use dacapo_sim::text::{Printable, TextError, clipped};
use dacapo_sim::{ContentError, Invalid, Source};

/// No more warnings than these are given, since a file could have one for each line.
const WARNINGS_MAX: usize = 50;

/// Where something is written.
#[derive(Clone, Debug)]
pub struct Place {
    /// From the map's folder. It is `None` for the map, whose name is added by whoever opened it.
    pub file: Option<Rc<str>>,
    pub line: u32,
    pub column: u32,
}

impl Place {
    pub fn error(&self, message: impl Display) -> ContentError {
        let error =
            TextError { line: self.line, column: self.column, message: message.to_string() };
        match &self.file {
            Some(file) => ContentError::Whole(format!("{file}:{error}")),
            None => error.into(),
        }
    }

    pub fn warn(&self, source: &mut Source<'_>, message: impl Display) {
        let file = self.file.as_deref().unwrap_or(source.name());
        warn(source, format_args!("{file}:{}:{}: {message}", self.line, self.column));
    }

    /// The path from the map's folder of a file that is named here. It has `/` between folders, and
    /// `..` only at its start. An absolute path stays absolute.
    pub fn resolve(&self, written: &str) -> String {
        let written = written.replace('\\', "/");
        if is_absolute(&written) {
            return written;
        }
        let mut parts: Vec<_> = self.file.iter().flat_map(|file| file.split('/')).collect();
        parts.pop();
        for part in written.split('/') {
            match part {
                "" | "." => {}
                ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
                _ => parts.push(part),
            }
        }
        parts.join("/")
    }

    /// Opens a file that is named here, and gives the path at which it was found.
    ///
    /// A host reads nothing above the map's folder. So `../art/a.png` is then looked for as `art/a.png`,
    /// which finds it among built-in files, or if the user has given the folder above with `--assets`.
    pub fn open<'a>(
        &self,
        path: &'a str,
        source: &mut Source<'_>,
    ) -> Result<(&'a str, Vec<u8>), ContentError> {
        let failure = |why: &str| self.error(format_args!("cannot open `{path}`: {why}"));
        if is_absolute(path) {
            return Err(failure("a path must lead from the map's own folder"));
        }
        let inside = path.trim_start_matches("../");
        match source.file(path) {
            Ok(bytes) => Ok((path, bytes)),
            Err(Invalid(why)) if inside == path => Err(failure(&why)),
            Err(_) => {
                let advice = format!(
                    "it is outside the map's folder; move it in, or give the folder that has \
                     `{inside}` with --assets"
                );
                let bytes = source.file(inside).map_err(|_| failure(&advice))?;
                let change = "is outside the map's folder, so it is taken from";
                self.warn(source, format_args!("`{path}` {change} `{inside}`"));
                Ok((inside, bytes))
            }
        }
    }
}

pub fn warn(source: &mut Source<'_>, message: impl Display) {
    match source.warnings().len() {
        ..WARNINGS_MAX => source.warn(Printable(message).to_string()),
        WARNINGS_MAX => source.warn("there are more warnings, which are not listed"),
        _ => {}
    }
}

/// As much of a text as a message should quote.
pub fn excerpt(text: &str) -> String {
    clipped(text, 40)
}

/// It begins at a root, a drive or a scheme.
fn is_absolute(path: &str) -> bool {
    path.starts_with('/') || path.split('/').next().is_some_and(|first| first.contains(':'))
}
