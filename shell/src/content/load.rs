//! From a game, a file's name and a setup to a run at tick 0.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::io::ErrorKind;
use std::path::Path;

use dacapo_media::task::Progress;
use dacapo_replay::guarded;
use dacapo_sim::text::Printable;
use dacapo_sim::{About, AnyGame, BuiltIn, ContentError, Run, Setup, Source, StartError, Tick};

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

/// What decides the rules that a file is played under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RulesFrom {
    Setup,
    /// A file that was written for earlier rules keeps them. See `AnyGame::setup_for_file`.
    File,
}

/// Starts `game` on a file, on a built-in file of that name, or with `None` on its default content.
pub async fn load(
    game: AnyGame,
    file: Option<&Path>,
    setup: Setup,
    rules_from: RulesFrom,
    mut paths: AssetPaths,
    progress: &Progress,
) -> Result<Loaded> {
    let run = match file {
        Some(path) => start_file(game, path, setup, rules_from, &mut paths, progress).await?,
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
    let own_files = game.under(setup.rules()).about().files;
    let file = own_files.iter().find(|own| own.name == file.name).unwrap_or(file);
    let path = Path::new(file.name);
    let reading = Reading::of(game, path, file.bytes, setup, &mut paths, progress).await?;
    let run = reading.finish(path, &paths.platform)?;
    Ok(Loaded { run, paths })
}

/// Even if this fails, the `paths` know which files were consulted.
pub async fn start_file(
    game: AnyGame,
    path: &Path,
    asked: Setup,
    rules_from: RulesFrom,
    paths: &mut AssetPaths,
    progress: &Progress,
) -> Result<Box<dyn Run>> {
    paths.begin_reading(path);
    let (name, bytes) = find(game.under(asked.rules()).about(), path, &paths.platform)?;
    let path = &path.with_file_name(name);
    let name = name.to_string_lossy();
    let source = || Source::new(&name, &bytes);
    let setup = match rules_from {
        RulesFrom::Setup => asked.clone(),
        RulesFrom::File => guarded(Tick::ZERO, || game.setup_for_file(&source(), asked.clone()))?,
    };
    let (named, rules, newest) = (source().named_rules(), setup.rules(), asked.rules());
    if rules != newest {
        setup.validate(game.about()).map_err(|error| Error::of_file(path, error))?;
    }
    warn_of_other_rules(game.about(), path, named, rules, &paths.platform);

    let reading = Reading::of(game, path, &bytes, setup, paths, progress).await?;
    let may_be_newer = reading.mistakes() > 0 && rules != newest && named.is_none();
    let is_newer = may_be_newer
        && Reading::of(game, path, &bytes, asked, paths, progress).await?.mistakes()
            < reading.mistakes();
    let started = reading.finish(path, &paths.platform);
    started.map_err(|error| if is_newer { with_advice(&error, rules, newest) } else { error })
}

/// Warns if a file names rules that are not those of its run.
fn warn_of_other_rules(
    game: &About,
    path: &Path,
    named: Option<u16>,
    rules: u16,
    platform: &Platform,
) {
    if let Some(named) = named.filter(|&named| named != rules && game.rules_unnamed.is_some()) {
        let path = shown(path);
        platform.warn(format!("{path}: it names rules {named}, but this run has rules {rules}"));
    }
}

/// The error of a file that names no rules, and has fewer mistakes under the newest.
fn with_advice(error: &Error, rules: u16, newest: u16) -> Error {
    Error::new(format!(
        "{error}\nIt names no rules, and so was read by rules {rules}. Begin it with the row `rules {newest}`."
    ))
}

/// What a game has made of a file.
struct Reading {
    started: Result<Box<dyn Run>, StartError>,
    warnings: Vec<String>,
}

impl Reading {
    async fn of(
        game: AnyGame,
        path: &Path,
        bytes: &[u8],
        setup: Setup,
        paths: &mut AssetPaths,
        progress: &Progress,
    ) -> Result<Self> {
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
        Ok(Self { started: started.in_file(path)?, warnings })
    }

    fn mistakes(&self) -> usize {
        match &self.started {
            Ok(_) => 0,
            Err(StartError::Content(ContentError::Text(mistakes))) => mistakes.len(),
            Err(_) => 1,
        }
    }

    /// Passes on its warnings.
    fn finish(self, path: &Path, platform: &Platform) -> Result<Box<dyn Run>> {
        for warning in self.warnings {
            platform.warn(format!("{}: {}", shown(path), Printable(warning)));
        }
        self.started.map_err(|error| match error {
            StartError::Setup(error) => Error::new(error),
            StartError::Content(error) => Error::new(error.in_file(shown(path))),
            other => Error::of_file(path, Printable(other)),
        })
    }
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
