//! `SaveFile`: what a game keeps from one run to the next.

use std::io::ErrorKind;
use std::path::PathBuf;

use dacapo_replay::guarded;
use dacapo_sim::{Game, Run, Setup, Simulation, State, TICKS_PER_SECOND, Tick, state};

use crate::error::{Error, InFile, Result};
use crate::platform::Platform;

/// What a game keeps from one run to the next, such as the levels that are unlocked.
///
/// The rules never see it. It reaches a run only through the setup, which the replay holds, so a replay
/// verifies without it. Ask for one with [`PlayRequest::save_file`](crate::PlayRequest::save_file).
pub trait SaveFile: State + Default + Send + 'static {
    /// The game that it belongs to.
    type Game: Game;

    /// Raise it to add a field, and mark that field `#[state(since = N)]`.
    const VERSION: u16 = 1;

    /// The setup for the next run.
    fn prepare(&self, setup: Setup) -> Setup;

    /// Takes note of a run, after each of its steps. What has changed is written within a second.
    fn note(&mut self, run: &Simulation<Self::Game>);
}

/// A save file of some game, which has been read.
pub trait OpenSave: Send {
    fn prepare(&self, setup: Setup) -> Result<Setup>;

    fn note(&mut self, run: &dyn Run) -> Result<()>;

    /// Writes it, if it has changed.
    fn write(&mut self);
}

struct Open<S> {
    save: S,
    /// As it was last read or written.
    bytes: Vec<u8>,
    path: PathBuf,
    platform: Platform,
}

/// The bytes of a file are this, with the hash of the state's bytes.
#[derive(State)]
struct Envelope {
    version: u16,
    hash: u64,
    state: Vec<u8>,
}

/// One that cannot be read is an error, so that it is never written over.
pub fn open_save<S: SaveFile>(platform: &Platform) -> Result<Box<dyn OpenSave>> {
    let path = platform.folders.save_file(S::Game::ABOUT.name);
    let save = match platform.storage.read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => S::default(),
        read => decode(&read.in_file(&path)?).map_err(|cause| Error::of_file(&path, cause))?,
    };
    Ok(Box::new(Open { bytes: encode(&save), save, path, platform: platform.clone() }))
}

impl<S: SaveFile> OpenSave for Open<S> {
    fn prepare(&self, setup: Setup) -> Result<Setup> {
        Ok(guarded(Tick::ZERO, || self.save.prepare(setup))?)
    }

    fn note(&mut self, run: &dyn Run) -> Result<()> {
        let typed = run.downcast().ok_or_else(|| Error::new("the save file is another game's"))?;
        guarded(run.tick(), || self.save.note(typed))?;
        if run.tick().0.is_multiple_of(TICKS_PER_SECOND) {
            self.write();
        }
        Ok(())
    }

    fn write(&mut self) {
        let bytes = encode(&self.save);
        if bytes != self.bytes {
            match self.platform.storage.write(&self.path, &bytes) {
                Ok(()) => self.bytes = bytes,
                Err(error) => self.platform.warn(format!("the game is not saved: {error}")),
            }
        }
    }
}

fn encode<S: SaveFile>(save: &S) -> Vec<u8> {
    let bytes = state::encode(save, S::VERSION);
    state::encode(&Envelope { version: S::VERSION, hash: state::hash(&bytes), state: bytes }, 1)
}

fn decode<S: SaveFile>(bytes: &[u8]) -> Result<S, String> {
    const DAMAGED: &str = "this save file is damaged; move it away to begin again";
    let envelope = state::decode::<Envelope>(bytes, 1).ok();
    let Envelope { version, state: bytes, .. } =
        envelope.filter(|it| state::hash(&it.state) == it.hash).ok_or(DAMAGED)?;
    if version > S::VERSION {
        return Err("this save file is from a newer version of the game".into());
    }
    state::decode(&bytes, version)
        .map_err(|cause| format!("{cause}; has its type changed without a new `VERSION`?"))
}
