//! From a game, a file's name and a setup to a run at tick 0.

use std::borrow::Cow;
use std::io::ErrorKind;
use std::path::Path;

use dacapo_replay::guarded;
use dacapo_sim::text::Printable;
use dacapo_sim::{About, AnyGame, Run, Setup, Source, StartError, Tick};

use super::terminal::warn;
use super::{Output, Shelves, read};
use crate::error::{Error, InFile, Result};
use crate::words::shown;

/// A run at tick 0, and where its assets are.
pub struct Loaded {
    pub run: Box<dyn Run>,
    pub shelves: Shelves,
}

impl Loaded {
    /// Where a command may write, which is over none of the run's own files.
    pub fn output(&self, path: &Path, forced: bool, inputs: &[&Path]) -> Result<Output> {
        let sources = self.shelves.sources(&*self.run);
        let inputs: Vec<_> = sources.iter().map(Path::new).chain(inputs.iter().copied()).collect();
        Output::new(path, forced, &inputs)
    }
}

/// Starts `game` on a file, on a built-in file of that name, or with `None` on its default content.
pub fn load(
    game: &AnyGame,
    file: Option<&Path>,
    setup: Setup,
    mut shelves: Shelves,
) -> Result<Loaded> {
    let run = match file {
        Some(path) => start_file(game, path, setup, &mut shelves)?,
        None => guarded(Tick::ZERO, || game.start(setup))?.map_err(Error::new)?,
    };
    Ok(Loaded { run, shelves })
}

/// Even if this fails, the shelves know which files were consulted.
pub(super) fn start_file(
    game: &AnyGame,
    path: &Path,
    setup: Setup,
    shelves: &mut Shelves,
) -> Result<Box<dyn Run>> {
    shelves.begin_reading(path);
    let (name, bytes) = find(game.about(), path)?;
    let mut source = Source::new(&name, &bytes).with_host(shelves);
    let started = guarded(Tick::ZERO, || game.start_file(&mut source, setup)).in_file(path)?;
    for warning in source.warnings() {
        warn(format!("{}: {}", shown(path), Printable(warning)));
    }
    started.map_err(|error| match error {
        StartError::Setup(error) => Error::new(error),
        StartError::Content(error) => Error::new(error.in_file(shown(path))),
        other => Error::of_file(path, Printable(other)),
    })
}

/// A file's name and bytes.
fn find<'a>(game: &About, path: &'a Path) -> Result<(Cow<'a, str>, Cow<'static, [u8]>)> {
    match read(path) {
        Ok(bytes) => Ok((path.file_name().unwrap_or_default().to_string_lossy(), bytes.into())),
        Err(error) if error.kind() == ErrorKind::NotFound && !game.files.is_empty() => {
            let mut files = game.files.iter();
            let found = files.find(|file| path == file.name || path == file.stem());
            found.map(|file| (file.name.into(), file.bytes.into())).ok_or_else(|| {
                let stems: Vec<_> = game.files.iter().map(|file| file.stem()).collect();
                let stems = stems.join(", ");
                Error::of_file(path, format!("there is no such file; built-in files: {stems}"))
            })
        }
        Err(error) => Err(Error::of_file(path, error)),
    }
}
