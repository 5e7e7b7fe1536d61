//! From a game, a file's name and a setup to a run at tick 0.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::io::ErrorKind;
use std::path::Path;

use dacapo_media::task::Progress;
use dacapo_replay::guarded;
use dacapo_sim::text::Printable;
use dacapo_sim::{About, AnyGame, BuiltIn, Run, Setup, Source, StartError, Tick};

use super::host::ContentHost;
use super::paths::AssetPaths;
use crate::error::{Error, InFile, Result};
use crate::platform::Platform;
use crate::words::shown;

/// A run at tick 0, and where its assets are.
pub struct Loaded {
    pub run: Box<dyn Run>,
    pub paths: AssetPaths,
}

/// Starts `game` on a file, on a built-in file of that name, or with `None` on its default content.
pub async fn load(
    game: AnyGame,
    file: Option<&Path>,
    setup: Setup,
    mut paths: AssetPaths,
    progress: &Progress,
) -> Result<Loaded> {
    let run = match file {
        Some(path) => start_file(game, path, setup, &mut paths, progress).await?,
        None => guarded(Tick::ZERO, || game.start(setup))?.map_err(Error::new)?,
    };
    Ok(Loaded { run, paths })
}

/// Starts `game` on one of its own files, whatever the player has under that name.
pub async fn load_built_in(
    game: AnyGame,
    file: &BuiltIn,
    setup: Setup,
    mut paths: AssetPaths,
    progress: &Progress,
) -> Result<Loaded> {
    let path = Path::new(file.name);
    let run = read(game, path, file.bytes, setup, &mut paths, progress).await?;
    Ok(Loaded { run, paths })
}

/// Even if this fails, the `paths` know which files were consulted.
pub async fn start_file(
    game: AnyGame,
    path: &Path,
    setup: Setup,
    paths: &mut AssetPaths,
    progress: &Progress,
) -> Result<Box<dyn Run>> {
    paths.begin_reading(path);
    let (name, bytes) = find(game.about(), path, &paths.platform)?;
    read(game, &path.with_file_name(name), &bytes, setup, paths, progress).await
}

async fn read(
    game: AnyGame,
    path: &Path,
    bytes: &[u8],
    setup: Setup,
    paths: &mut AssetPaths,
    progress: &Progress,
) -> Result<Box<dyn Run>> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let mut host = ContentHost::new(paths, bytes);
    let (started, warnings) = loop {
        let attempt = {
            let mut source = Source::new(&name, bytes).with_host(&mut host);
            let started = guarded(Tick::ZERO, || game.start_file(&mut source, setup.clone()));
            (started, source.warnings().to_vec())
        };
        if host.is_complete() {
            break attempt;
        }
        drop(attempt);
        host.catch_up(progress).await;
    };
    let started = started.in_file(path)?;
    for warning in warnings {
        paths.platform.warn(format!("{}: {}", shown(path), Printable(warning)));
    }
    started.map_err(|error| match error {
        StartError::Setup(error) => Error::new(error),
        StartError::Content(error) => Error::new(error.in_file(shown(path))),
        other => Error::of_file(path, Printable(other)),
    })
}

/// A file's name and bytes.
fn find<'a>(
    game: &About,
    path: &'a Path,
    platform: &Platform,
) -> Result<(&'a OsStr, Cow<'static, [u8]>)> {
    match platform.storage.read(path) {
        Ok(bytes) => Ok((path.file_name().unwrap_or_default(), bytes.into())),
        Err(error) if error.kind() == ErrorKind::NotFound && !game.files.is_empty() => {
            let mut files = game.files.iter();
            let found = files.find(|file| path == file.name || path == file.stem());
            found.map(|file| (OsStr::new(file.name), file.bytes.into())).ok_or_else(|| {
                let stems: Vec<_> = game.files.iter().map(|file| file.stem()).collect();
                let stems = stems.join(", ");
                Error::of_file(path, format!("there is no such file; built-in files: {stems}"))
            })
        }
        Err(error) => Err(Error::of_file(path, error)),
    }
}
